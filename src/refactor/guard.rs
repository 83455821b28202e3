//! Stops a migration that would build on damage or cause any.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::change::ChangeSet;
use crate::check::{self, Selection};
use crate::error::{Error, Result};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::rules::{Finding, Severity};
use crate::wording::count;
use crate::workspace::Entry;

const SHOWN: usize = 10;

pub(super) struct Guard<'a> {
    library: &'a Library,
    errors: Vec<Finding>,
}

impl<'a> Guard<'a> {
    pub fn new(library: &'a Library) -> Result<Self> {
        Ok(Self { library, errors: errors(library)? })
    }

    /// Renumbering a wrong number would hide what shows it to be wrong.
    pub fn refuse_drift(&self) -> Result<()> {
        let is_drift = |error: &&Finding| matches!(&*error.rule, "phase-drift" | "contract-drift");
        let drift: Vec<&Finding> = self.errors.iter().filter(is_drift).collect();
        if drift.is_empty() {
            return Ok(());
        }
        Err(Error::new(format!("cannot renumber over unrepaired phase drift:{}", shown(self.library, &drift)))
            .help("Nothing was changed. Run `caf-lint --fix`, repair by hand what is left, and migrate then."))
    }

    pub fn refuse_new_errors(
        &self,
        graph: &Graph,
        changes: &ChangeSet,
        any_left: bool,
    ) -> Result<()> {
        let after = self.library.after(changes)?;
        let errors = errors(&after)?;
        let moved = |error| {
            let (rule, path, line) = place(self.library, error);
            (rule, changes.destination(&path), line)
        };
        let known: FxHashSet<_> =
            self.errors.iter().map(moved).chain(unlisted_links(graph, changes)).collect();
        // Counted by file too, since a regenerated catalog moves the lines below it.
        let mut growth: FxHashMap<(&str, String), isize> = FxHashMap::default();
        let places = self.errors.iter().map(|error| (moved(error), -1));
        for ((rule, path, _), change) in
            places.chain(errors.iter().map(|error| (place(&after, error), 1)))
        {
            *growth.entry((rule, path)).or_default() += change;
        }
        let is_new = |error: &&Finding| {
            let (rule, path, line) = place(&after, error);
            !known.contains(&(rule, path.clone(), line)) && growth[&(rule, path)] > 0
        };
        let new: Vec<&Finding> = errors.iter().filter(is_new).collect();
        if new.is_empty() {
            return Ok(());
        }
        let remedy = match any_left {
            true => "If these are mentions that could not be proven, try --unsafe-fixes --diff.",
            false => "Choose other numbers or names, or reword those places first.",
        };
        Err(Error::new(format!(
            "the migration would cause {}:{}",
            count(new.len(), "new error"),
            shown(&after, &new)
        ))
        .help(format!("Nothing was changed. {remedy}")))
    }
}

fn errors(library: &Library) -> Result<Vec<Finding>> {
    let mut findings = check::check(library, &Selection::configured(library)?);
    findings.retain(|finding| finding.severity == Severity::Error);
    Ok(findings)
}

fn place<'a>(library: &Library, finding: &'a Finding) -> (&'a str, String, usize) {
    let file = library.file(finding.at.file);
    (&finding.rule, file.path.clone(), file.doc.line_number(finding.at.span.start))
}

/// Only the disk knows git-ignored and linked paths, so links to them look broken until it changes.
fn unlisted_links<'a>(graph: &Graph, changes: &ChangeSet) -> Vec<(&'a str, String, usize)> {
    let library = graph.library;
    let mut places = Vec::new();
    for file in library.files.iter().filter(|file| file.unreadable.is_none()) {
        for link in graph.links(file).iter().filter(|link| link.exists) {
            let entry = link.target.as_ref().and_then(|target| library.listing.get(target));
            if entry.is_none_or(|entry| entry == Entry::Symlink) {
                places.push((
                    "broken-link",
                    changes.destination(&file.path),
                    file.doc.line_number(link.span.start),
                ));
            }
        }
    }
    places
}

fn shown(library: &Library, findings: &[&Finding]) -> String {
    let line = |finding: &&Finding| {
        let (rule, path, line) = place(library, finding);
        format!(
            "\n{}:{line}: {rule}: {}",
            paths::display(&library.root.join(path)),
            finding.message
        )
    };
    let more = (findings.len() > SHOWN).then(|| format!("\nand {} more", findings.len() - SHOWN));
    findings.iter().take(SHOWN).map(line).chain(more).collect()
}
