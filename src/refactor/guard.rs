//! Stops a migration that would build on damage or cause any.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Migration, Request};
use crate::change::ChangeSet;
use crate::check::{self, Selection};
use crate::error::{Error, Result};
use crate::graph::{Graph, Library};
use crate::paths;
use crate::rules::{Finding, Severity};
use crate::wording::count;
use crate::workspace::Entry;

const SHOWN: usize = 10;

/// Renumbering a wrong number would hide what shows it to be wrong.
pub(super) fn refuse_drift(graph: &Graph) -> Result<()> {
    let library = graph.library;
    let drift = errors(graph, Some(&["phase-drift", "contract-drift"]))?;
    if drift.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!(
        "cannot renumber over unrepaired phase drift:{}",
        shown(library, &drift)
    ))
    .help(
        "Nothing was changed. Run `caf-lint --fix`, repair by hand what is left, and migrate then.",
    ))
}

pub(super) fn refuse_new_errors(
    library: &Library,
    after: &Library,
    migration: &Migration,
    request: &Request,
) -> Result<()> {
    let changes = &migration.changes;
    let mut new = errors(&Graph::new(after), None)?;
    // What the request leaves for a person to write is no surprise.
    let tasks = migration.listed.iter().filter(|listed| listed.reason.is_task());
    let tasks: FxHashSet<_> =
        tasks.map(|it| (changes.destination(&it.path), it.line_after)).collect();
    new.retain(|error| {
        let (rule, path, line) = place(after, error);
        let is_expected =
            tasks.contains(&(path, Some(line))) || rule == "step-drift" && request.insert.is_some();
        !is_expected
    });
    if new.is_empty() {
        return Ok(());
    }
    let rules: Vec<&str> =
        new.iter().map(|error| &*error.rule).collect::<FxHashSet<_>>().into_iter().collect();
    let graph = Graph::new(library);
    let old = errors(&graph, Some(&rules))?;
    let moved = |error| {
        let (rule, path, line) = place(library, error);
        (rule, changes.destination(&path), line)
    };
    let known: FxHashSet<_> =
        old.iter().map(moved).chain(unlisted_links(&graph, changes)).collect();
    // Counted by file too, since deleted rows and a regenerated catalog move the lines below them.
    let mut growth: FxHashMap<(String, String), isize> = FxHashMap::default();
    let places = old.iter().map(|error| (moved(error), -1));
    for ((rule, path, _), change) in places.chain(new.iter().map(|error| (place(after, error), 1)))
    {
        *growth.entry((rule.to_owned(), path)).or_default() += change;
    }
    new.retain(|error| {
        let (rule, path, line) = place(after, error);
        !known.contains(&(rule, path.clone(), line)) && growth[&(rule.to_owned(), path)] > 0
    });
    if new.is_empty() {
        return Ok(());
    }
    let remedy = match migration.listed.iter().any(|it| it.becomes.is_some() && !it.is_made) {
        true => {
            "If these are mentions that could not be proven, try --unsafe-fixes --diff, or --plan."
        }
        false => "Choose other numbers or names, or reword those places first.",
    };
    Err(Error::new(format!(
        "the migration would cause {}:{}",
        count(new.len(), "new error"),
        shown(after, &new)
    ))
    .help(format!("Nothing was changed. {remedy}")))
}

/// The errors by the configured rules, or by those of them that are among `only`.
fn errors(graph: &Graph, only: Option<&[&str]>) -> Result<Vec<Finding>> {
    let library = graph.library;
    let mut selection = Selection::configured(library)?;
    if let Some(only) = only {
        let rules: Vec<String> =
            only.iter().filter(|it| selection.is_enabled(it)).map(|it| it.to_string()).collect();
        if rules.is_empty() {
            return Ok(Vec::new());
        }
        selection = Selection::new(library, &rules, &[])?;
    }
    let mut findings = check::check_graph(graph, &selection);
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

fn shown(library: &Library, findings: &[Finding]) -> String {
    let line = |finding: &Finding| {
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
