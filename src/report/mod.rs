//! The output formats. They own their types and know no rule.

mod bitbucket;
mod concise;
mod entry;
mod excerpt;
mod full;
mod github;
mod json;
mod junit;
mod markdown;
mod place;
mod sarif;
mod summary;
mod text;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use entry::{About, Entry, Repair};
pub use json::write_value as write_json;
use place::{Place, Places};
pub use text::inert;

use crate::change::{ChangeSet, NewFile};
use crate::check::{Applied, Selection};
use crate::commands::gate;
use crate::commands::gate::identity::{self, Identity};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::rules::{Finding, Severity};
use crate::workspace::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Source excerpts with the evidence
    Full,
    /// A line per finding
    Concise,
    /// For programs
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations and a job summary for GitHub Actions
    Github,
    /// That job summary alone
    Markdown,
    /// JUnit XML with a failure per finding
    Junit,
    /// A Code Insights report and its annotations
    Bitbucket,
}

/// The outcome of checking one or more libraries.
#[derive(Default)]
pub struct Report {
    /// Whether warnings fail the run.
    strict: bool,
    /// Whether a format that it will be written in shows fingerprints, which take time to make.
    has_fingerprints: bool,
    /// How many findings were left out because a baseline or the base branch has them.
    pub known: usize,
    /// The baseline's entries that no longer apply.
    pub stale: Vec<Identity>,
    skills: usize,
    files: usize,
    entries: Vec<Entry>,
    /// The rules that have findings.
    rules: BTreeMap<String, About>,
    /// The fixes that were made, with paths from the current folder.
    fixed: Vec<Applied>,
}

impl Report {
    /// A report that will be written in `formats`.
    pub fn new(strict: bool, mut formats: impl Iterator<Item = Format>) -> Self {
        let has_fingerprints = formats.any(|it| matches!(it, Format::Sarif | Format::Junit));
        Self { strict, has_fingerprints, ..Self::default() }
    }

    pub fn add(
        &mut self,
        library: &Library,
        selection: &Selection,
        findings: Vec<Finding>,
        fixed: Vec<Applied>,
    ) {
        let checked = || {
            library.files.iter().filter(|file| file.kind != Kind::Other && selection.covers(file))
        };
        self.skills += checked()
            .filter(|file| file.kind == Kind::Skill && library.original(file).is_none())
            .count();
        self.files += checked().count();
        let shown = |path: &str| paths::display(&library.root.join(path));
        self.fixed.extend(fixed.into_iter().map(|fix| Applied { path: shown(&fix.path), ..fix }));
        let identities = self.has_fingerprints.then(|| identity::of(library, &findings));
        let mut fingerprints = identities.iter().flatten().map(Identity::fingerprint);
        let places = Places::new(library);
        for finding in findings {
            if !self.rules.contains_key(&*finding.rule) {
                let about = About::rule(&finding.rule, library);
                self.rules.extend(about.map(|about| (finding.rule.to_string(), about)));
            }
            self.entries.push(Entry::new(
                finding,
                fingerprints.next().unwrap_or_default(),
                &places,
            ));
        }
    }

    pub fn passes(&self) -> bool {
        self.count(Severity::Error) == 0 && (!self.strict || self.count(Severity::Warning) == 0)
    }

    pub fn write(&self, format: Format, colour: bool, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Full => full::write(self, colour, out).and_then(|()| summary::write(self, out)),
            Format::Concise => concise::write(self, out).and_then(|()| summary::write(self, out)),
            Format::Json => json::write(self, out),
            Format::Sarif => sarif::write(self, out),
            Format::Github => github::write(self, out),
            Format::Markdown => markdown::write(self, out),
            Format::Junit => junit::write(self, out),
            Format::Bitbucket => bitbucket::write(self, out),
        }
    }

    /// The counts by rule, without the findings.
    pub fn write_statistics(&self, out: &mut dyn Write) -> io::Result<()> {
        summary::statistics(self, out)
    }

    /// What `--fix` would do, for a run that only shows the patch.
    pub fn forecast(&self) -> String {
        summary::forecast(self)
    }

    /// The report as a file at `path`, or for Bitbucket as a folder. With `append`, it follows
    /// what the file holds.
    pub fn saved(&self, format: Format, path: &Path, append: bool) -> Result<ChangeSet> {
        let (mut changes, name) = gate::locate(path)?;
        let failed = |error| Error::io("write", path, error);
        if format == Format::Bitbucket {
            for (file, body) in bitbucket::files(self).map_err(failed)? {
                let file = format!("{name}/{file}");
                changes.replace(&file, changes.current(&file)?.as_deref(), body.as_deref());
            }
        } else {
            let before = changes.current(&name)?;
            let mut bytes = before.clone().filter(|_| append).unwrap_or_default();
            self.write(format, false, &mut bytes).map_err(failed)?;
            changes.put_over(before, NewFile::new(name, bytes));
        }
        Ok(changes)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.entries.iter().filter(|entry| entry.severity == severity).count()
    }

    /// For a format with room for only so many findings.
    fn gravest(&self, limit: usize) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries.iter().collect();
        entries.sort_by_key(|entry| Reverse(entry.severity));
        entries.truncate(limit);
        entries
    }
}
