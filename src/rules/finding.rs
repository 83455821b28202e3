//! What a rule reports.

use std::borrow::Cow;

use crate::library::Location;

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
    /// Whether it is the one provable answer.
    pub safe: bool,
    pub description: String,
    pub edits: Vec<(Location, String)>,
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

    /// Offers `text` in place of the finding's own range.
    pub fn replace(self, text: impl Into<String>, safe: bool) -> Self {
        let text = text.into();
        let fix = Fix {
            safe,
            description: format!("write `{text}`"),
            edits: vec![(self.at.clone(), text)],
        };
        self.fix(fix)
    }
}
