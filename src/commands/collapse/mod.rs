//! Collapses many prescriptive skills into a few objective ones, and proves that no constraint was
//! lost on the way.
//!
//! `plan` groups the skills, `draft` builds the output from the sources alone, and `audit` looks
//! for each constraint in what will really be on disk, which may be a polished form of the draft.

mod audit;
mod carried;
mod catalog;
mod conflicts;
mod draft;
mod drift;
mod ledger;
pub mod output;
mod plan;
pub mod relocate;
mod render;
pub mod settings;
mod verify;

use std::collections::BTreeSet;

pub use audit::Problem;
pub use catalog::summary;
pub use draft::Draft;
pub use ledger::Ledger;
pub use plan::Scope;

use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use audit::{Auditor, Fault};
use ledger::Entry;
use output::Output;

pub const DEFAULT_OUT: &str = "collapsed";

pub struct Collapsed {
    pub changes: ChangeSet,
    pub ledger: Ledger,
    /// The files that people have edited, which stay as they are.
    pub polished: Vec<String>,
    /// What was left out.
    pub notes: Vec<String>,
}

pub struct Checked {
    pub constraints: usize,
    pub problems: Vec<Problem>,
}

/// Adds `scope` to what the output folder holds, and brings the rest of it up to date. With
/// `force`, edits within `scope` are overwritten.
pub fn collapse(
    library: &Library,
    output: &Output,
    scope: Scope,
    force: bool,
) -> Result<Collapsed> {
    let previous = Ledger::read(output)?.unwrap_or_default();
    let asked = names(library, &scope)?;
    let scopes = scopes_with(library, &previous, scope);
    let Draft { skills, mut files, settings, sizes, conflicts, notes } = afresh(library, &scopes)?;

    let mut polished = output.edited(&previous.files)?;
    polished.retain(|path| {
        let top = path.split('/').next().unwrap_or(path);
        !force || !asked.contains(top) && skills.iter().any(|skill| skill.name == top)
    });
    let constraints = trace(&Auditor::new(library, &previous), &skills, output, &polished)?;
    let mut ledger = Ledger {
        version: ledger::VERSION,
        scopes,
        skills: sizes,
        constraints,
        conflicts,
        files: output::Digests::new(),
    };
    files.extend([settings.into(), catalog::file(&ledger).into()]);

    let wanted: BTreeSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
    if let Some(path) = polished.difference(&wanted).next() {
        return Err(Error::new(format!(
            "{path} has been edited, but is no longer part of the output"
        ))
        .help("Nothing was changed. Move it away, or pass --force to remove it."));
    }
    // The old digest of an edited file stays, so that it still counts as edited next time.
    let (edited, written): (output::Digests, _) =
        previous.files.clone().into_iter().partition(|(path, _)| polished.contains(&**path));
    files.retain(|file| !polished.contains(file.path.as_str()));
    let (mut changes, digests) = output.replace(&written, files)?;
    ledger.files = digests.into_iter().chain(edited).collect();
    output.put_record(&mut changes, ledger::FILE, &ledger)?;
    let polished = polished.into_iter().map(String::from).collect();
    Ok(Collapsed { changes, ledger, polished, notes })
}

/// Compares the output with the sources as they are now: within `scope`, or else all of it.
pub fn check(library: &Library, output: &Output, scope: Option<Scope>) -> Result<Checked> {
    let Some(ledger) = Ledger::read(output)? else {
        return Err(Error::new(format!(
            "{} has no {}",
            paths::display(&output.root),
            ledger::FILE
        ))
        .help("Run `caf-lint collapse` without --check first."));
    };
    let asked = scope.as_ref().map(|scope| names(library, scope)).transpose()?;
    let scopes = scope.map_or(ledger.scopes.clone(), |scope| scopes_with(library, &ledger, scope));
    let draft = Draft::new(library, &plan::groups(library, &scopes)?)?;
    let auditor = Auditor::new(library, &ledger);
    let mut checked = Checked { constraints: 0, problems: Vec::new() };
    let is_asked = |name: &String| asked.as_ref().is_none_or(|asked| asked.contains(name));
    for skill in draft.skills.iter().filter(|skill| is_asked(&skill.name)) {
        checked.constraints += skill.constraints.len();
        let Some(bytes) = output.read(&skill.path)? else {
            checked.problems.push(Problem { path: skill.path.clone(), fault: Fault::Absent });
            continue;
        };
        let mut audit = auditor.audit(skill, &String::from_utf8_lossy(&bytes));
        audit.missed.retain(|lost| audit.gained.iter().all(|new| new.source() != lost.source()));
        checked.problems.extend(audit.missed.into_iter().chain(audit.gained));
    }
    let is_gone = |path: &&String| ledger.files.contains_key(*path) && !output.has(path);
    let bundled = draft.files.iter().map(|file| &file.path).filter(is_gone);
    for path in bundled.filter(|path| paths::name(path) != "SKILL.md") {
        checked.problems.push(Problem { path: path.clone(), fault: Fault::Absent });
    }
    Ok(checked)
}

/// The output for `scopes`, whatever is on disk.
pub fn afresh(library: &Library, scopes: &[Scope]) -> Result<Draft> {
    let groups = plan::groups(library, scopes)?;
    drift::refuse(library, &groups)?;
    Draft::new(library, &groups)
}

/// What the output folder was asked to hold, made from the sources as they are now.
pub fn redraft(library: &Library, ledger: &Ledger) -> Result<Draft> {
    Draft::new(library, &plan::groups(library, &ledger.scopes)?)
}

fn names(library: &Library, scope: &Scope) -> Result<BTreeSet<String>> {
    Ok(scope.groups(library)?.into_iter().map(|group| group.name).collect())
}

/// The earlier scopes that the library can still supply, and `scope`.
fn scopes_with(library: &Library, previous: &Ledger, scope: Scope) -> Vec<Scope> {
    let mut scopes = previous.scopes.clone();
    scopes.retain(|old| *old == scope || !scope.replaces(old) && old.groups(library).is_ok());
    if !scopes.iter().any(|old| old.replaces(&scope)) {
        scopes.push(scope);
    }
    scopes
}

/// Where each constraint stands once the run is over.
fn trace(
    auditor: &Auditor,
    skills: &[draft::Drafted],
    output: &Output,
    polished: &BTreeSet<&str>,
) -> Result<Vec<Entry>> {
    let (mut entries, mut missed) = (Vec::new(), String::new());
    for skill in skills {
        let edited = if polished.contains(&*skill.path) { output.read(&skill.path)? } else { None };
        let text = edited.as_deref().map_or(skill.text.as_str().into(), String::from_utf8_lossy);
        let audit = auditor.audit(skill, &text);
        if let (None, Some(problem)) = (&edited, audit.missed.first()) {
            return Err(Error::new(format!("cannot carry a constraint faithfully: {problem}"))
                .help("Simplify the Markdown around that line of the source."));
        }
        entries.extend(audit.entries);
        missed.extend(audit.missed.iter().map(|problem| format!("\n{problem}")));
    }
    if missed.is_empty() {
        return Ok(entries);
    }
    Err(Error::new(format!("the output would lack constraints that the sources have{missed}")).help(
        "Nothing was changed. Put them into the edited skills word for word, or pass --force to \
         overwrite the edits.",
    ))
}
