//! What a rule reports.

use std::borrow::Cow;

use crate::graph::Certainty;
use crate::workspace::{Location, Workspace};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Advice, hidden unless asked for.
    Info,
    /// Very likely wrong.
    Warning,
    /// Provably wrong, or breaks loading.
    Error,
}

#[derive(Debug, Clone)]
pub struct Finding {
    /// Filled in by the engine.
    pub rule: Cow<'static, str>,
    pub severity: Severity,
    pub at: Location,
    pub message: String,
    /// The facts that the text contradicts.
    pub evidence: Vec<(Location, String)>,
    /// What a person should check, when there is no safe fix.
    pub help: Option<String>,
    pub fix: Option<Fix>,
}

/// Edits that are made together or not at all.
#[derive(Debug, Clone)]
pub struct Fix {
    pub description: String,
    pub edits: Vec<(Location, String)>,
    /// What gives the new text. Without one the fix is a suggestion.
    pub proof: Option<Proof>,
    /// Whether `--fix` makes it. Only `check/` sets this.
    pub safe: bool,
}

/// Why an edit is the only right one. A near spelling, or a lone file of the same name, is no proof.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// git shows the rename, or the value before the damage.
    History,
    /// The target exists, and only letter case or separators differ.
    Spelling,
    /// A link reaches the same file or heading, by a corrected way.
    Route,
    /// A folder, a frontmatter or a manifest declares the value.
    Declaration,
    /// A known renumbering explains the difference.
    Shift,
    /// The name or the step differs only in its number, and its neighbours leave one choice.
    Numbering,
    /// The text is one that caf-lint generates.
    Generated,
    /// The wording counts a whole group, and nothing narrows it.
    ClosedCount,
    /// Only the notation changes, and the text reads back as its author meant it.
    Syntax,
    /// The library's own rule gives the replacement.
    Configured,
}

impl Proof {
    pub fn when(self, holds: bool) -> Option<Self> {
        holds.then_some(self)
    }
}

impl Fix {
    pub fn new(
        description: impl Into<String>,
        edits: Vec<(Location, String)>,
        proof: impl Into<Option<Proof>>,
    ) -> Self {
        Self { description: description.into(), edits, proof: proof.into(), safe: false }
    }
}

impl From<Certainty> for Severity {
    fn from(certainty: Certainty) -> Self {
        match certainty {
            Certainty::Certain => Self::Error,
            Certainty::Likely => Self::Warning,
            Certainty::Possible => Self::Info,
        }
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Finding {
    pub fn new(severity: Severity, at: Location, message: impl Into<String>) -> Self {
        Self {
            rule: Cow::Borrowed(""),
            severity,
            at,
            message: message.into(),
            evidence: Vec::new(),
            help: None,
            fix: None,
        }
    }

    pub fn error(at: Location, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, at, message)
    }

    pub fn warning(at: Location, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, at, message)
    }

    pub fn evidence(mut self, at: Location, message: impl Into<String>) -> Self {
        self.evidence.push((at, message.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fix = Some(fix);
        self
    }

    /// Masks the credentials that its wording quotes. A fix that would write one out is withdrawn.
    pub fn mask(&mut self, workspace: &Workspace) {
        let doc = |at: &Location| &workspace.file(at.file).doc;
        self.fix.take_if(|fix| {
            fix.edits.iter().any(|(at, text)| {
                let mut masked = text.clone();
                doc(at).mask(&mut masked);
                masked != *text
            })
        });
        let description = self.fix.as_mut().map(|fix| &mut fix.description);
        let wording =
            [Some(&mut self.message), self.help.as_mut(), description].into_iter().flatten();
        wording.for_each(|text| doc(&self.at).mask(text));
        self.evidence.iter_mut().for_each(|(at, text)| doc(at).mask(text));
    }

    /// Offers `text` in place of the finding's own range.
    pub fn replace(self, text: impl Into<String>, proof: impl Into<Option<Proof>>) -> Self {
        let text = text.into();
        let fix = Fix::new(format!("write `{text}`"), vec![(self.at.clone(), text)], proof);
        self.fix(fix)
    }
}
