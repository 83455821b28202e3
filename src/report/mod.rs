//! The output formats. They own their types and know no rule.

mod concise;
mod excerpt;
mod full;
mod json;
mod place;
mod summary;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

pub use json::write_value as write_json;
use place::{Place, Places};
pub use text::inert;

use crate::library::{Kind, Library, Location};
use crate::paths;
use crate::rules::{Applied, Finding, Selection, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Source excerpts with the evidence
    Full,
    /// A line per finding
    Concise,
    /// For programs
    Json,
}

/// The outcome of checking one or more libraries.
#[derive(Default)]
pub struct Report {
    pub skills: usize,
    pub files: usize,
    pub entries: Vec<Entry>,
    /// The fixes that were made, with paths from the current folder.
    pub fixed: Vec<Applied>,
}

/// A finding, cut loose from its library.
pub struct Entry {
    pub rule: Cow<'static, str>,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub evidence: Vec<(Place, String)>,
    pub help: Option<String>,
    pub fix: Option<Repair>,
}

pub struct Repair {
    pub safe: bool,
    pub description: String,
    pub edits: Vec<(Place, String)>,
}

impl Report {
    pub fn add(
        &mut self,
        library: &Library,
        selection: &Selection,
        findings: Vec<Finding>,
        fixed: Vec<Applied>,
    ) {
        let shown = |path: &str| paths::display(&library.root.join(path));
        let places = Places::new(library);
        let place = |at: Location| places.of(at);
        let placed = |pairs: Vec<(Location, String)>| {
            pairs.into_iter().map(|(at, text)| (place(at), text)).collect()
        };
        let checked = || {
            library.files.iter().filter(|file| file.kind != Kind::Other && selection.covers(file))
        };
        self.skills += checked().filter(|file| file.kind == Kind::Skill).count();
        self.files += checked().count();
        self.fixed.extend(fixed.into_iter().map(|fix| Applied { path: shown(&fix.path), ..fix }));
        self.entries.extend(findings.into_iter().map(|finding| Entry {
            rule: finding.rule,
            severity: finding.severity,
            place: place(finding.at),
            message: finding.message,
            evidence: placed(finding.evidence),
            help: finding.help,
            fix: finding.fix.map(|fix| Repair {
                safe: fix.safe,
                description: fix.description,
                edits: placed(fix.edits),
            }),
        }));
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.entries.iter().filter(|entry| entry.severity == severity).count()
    }

    /// What `--fix` would do, for a run that only shows the patch.
    pub fn forecast(&self) -> String {
        summary::forecast(self)
    }

    pub fn write(&self, format: Format, colour: bool, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Full => full::write(self, colour, out).and_then(|()| summary::write(self, out)),
            Format::Concise => concise::write(self, out).and_then(|()| summary::write(self, out)),
            Format::Json => json::write(self, out),
        }
    }
}

impl Repair {
    fn name(&self) -> &'static str {
        if self.safe { "fix" } else { "unsafe fix" }
    }
}
