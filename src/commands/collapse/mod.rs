//! Collapses many prescriptive skills into a few objective ones, and proves that no constraint was
//! lost on the way.
//!
//! `plan` groups the skills, `draft` builds the output from the sources alone, and `audit` looks
//! for each constraint in what will really be on disk, which may be a polished form of the draft.

mod audit;
mod carried;
mod catalog;
mod check;
mod choices;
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

pub use catalog::summary;
pub use check::{Checked, check};
pub use draft::Draft;
pub use ledger::{FILE as LEDGER_FILE, Ledger};
pub use plan::Scope;

use crate::change::ChangeSet;
use crate::client::{Target, description_flaw};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::rules::RULES;
use audit::Auditor;
use choices::Choices;
use draft::Extent;
use ledger::Entry;
use output::Output;
use relocate::Layout;

pub const DEFAULT_OUT: &str = "collapsed";

#[derive(Default)]
pub struct Request {
    /// What to add to the output folder. Without one, it is only brought up to date.
    pub scope: Option<Scope>,
    /// Whether to overwrite edits within the scope.
    pub force: bool,
    /// For the first skill of the scope.
    pub description: Option<String>,
    /// The place of a constraint to give up, and the reason.
    pub waive: Option<(String, String)>,
}

pub struct Collapsed {
    pub changes: ChangeSet,
    pub ledger: Ledger,
    /// The files that people have edited, which stay as they are.
    pub polished: Vec<String>,
    pub notes: Vec<String>,
}

/// Adds to what the output folder holds, and brings the rest of it up to date.
pub fn collapse(library: &Library, output: &Output, request: Request) -> Result<Collapsed> {
    let mut previous = match request.scope {
        Some(_) => Ledger::read(output)?.unwrap_or_default(),
        None => Ledger::require(output)?,
    };
    let asked = request.scope.as_ref().map(|scope| names(library, scope)).transpose()?;
    let scopes = scopes_with(library, &previous, request.scope);
    let groups = plan::groups(library, &scopes)?;
    drift::refuse(library, &groups)?;
    let layout = Layout::new(library, &Layout::any_name(library));
    let draft = |choices: &Choices| Draft::new(&layout, &groups, choices, Extent::Collapsed);

    let choices = &mut previous.choices;
    if let Some((text, name)) = request.description.zip(asked.iter().flatten().next()) {
        choices.descriptions.insert(name.clone(), valid_description(&text)?);
    }
    if let Some((place, reason)) = &request.waive {
        choices.waive(library, &draft(choices)?, place, reason)?;
    }
    let draft = draft(choices)?;
    let lapsed = choices.refresh(library, &draft);
    let Draft { pages, mut files, settings, mut sizes, conflicts, mut notes, homes, .. } = draft;
    notes.extend(lapsed);

    let mut polished = output.edited(&previous.files)?;
    polished.retain(|path| {
        let top = path.split('/').next().unwrap_or(path);
        let is_asked = asked.as_ref().is_none_or(|asked| asked.iter().any(|name| name == top));
        !request.force || !is_asked && homes.contains_key(top)
    });
    let auditor = Auditor::new(library, &previous);
    for skill in &mut sizes {
        if auditor.is_old(&skill.name) && polished.contains(&*format!("{}/SKILL.md", skill.name)) {
            skill.format = ledger::FIRST_VERSION;
        }
    }
    let mut ledger = Ledger {
        version: ledger::VERSION,
        scopes,
        choices: previous.choices.clone(),
        skills: sizes,
        constraints: trace(&auditor, &pages, output, &polished)?,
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
    // The old digest of an edited file stays, so that it still counts as edited next time. An old
    // skill that was edited also keeps the files that it may link to.
    let old: BTreeSet<&str> =
        ledger.skills.iter().filter(|it| it.format < ledger::VERSION).map(|it| &*it.name).collect();
    let stays = |path: &str| {
        let is_olds = path.split_once('/').is_some_and(|(top, _)| old.contains(top));
        polished.contains(path) || is_olds && !wanted.contains(path)
    };
    let (kept, written): (output::Digests, _) =
        previous.files.clone().into_iter().partition(|(path, _)| stays(path));
    files.retain(|file| !polished.contains(file.path.as_str()));
    let (mut changes, digests) = output.replace(&written, files)?;
    ledger.files = digests.into_iter().chain(kept).collect();
    output.put_record(&mut changes, ledger::FILE, &ledger)?;
    let polished = polished.into_iter().map(String::from).collect();
    Ok(Collapsed { changes, ledger, polished, notes })
}

/// All that a package holds of the library, collapsed as `ledger` records.
pub fn for_package(layout: &Layout, ledger: &Ledger) -> Result<Draft> {
    let groups = plan::groups(layout.library(), &ledger.scopes)?;
    Draft::new(layout, &groups, &ledger.choices, Extent::Package)
}

/// The same, with every phase collapsed.
pub fn afresh_for_package(layout: &Layout) -> Result<Draft> {
    let groups = plan::groups(layout.library(), &[Scope::All])?;
    drift::refuse(layout.library(), &groups)?;
    Draft::new(layout, &groups, &Choices::default(), Extent::Package)
}

/// The rules that find a reference to something that is not there.
pub fn reference_rules() -> Vec<String> {
    let ids = [
        "broken-link", "unknown-skill", "unknown-agent", "unknown-command", "invalid-wait",
        "invalid-hook",
    ];
    RULES.iter().filter(|rule| ids.contains(&rule.id)).map(|rule| rule.id.to_owned()).collect()
}

fn valid_description(text: &str) -> Result<String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let flaw = match () {
        () if text.is_empty() => Some("is empty".into()),
        () if text.contains("---") => Some("holds `---`, where the client would cut it".into()),
        () => description_flaw(&text, Target::Spec),
    };
    flaw.map_or(Ok(text), |flaw| Err(Error::new(format!("the description {flaw}"))))
}

fn names(library: &Library, scope: &Scope) -> Result<Vec<String>> {
    Ok(scope.groups(library)?.into_iter().map(|group| group.name).collect())
}

/// The earlier scopes that the library can still supply, and `scope`.
fn scopes_with(library: &Library, previous: &Ledger, scope: Option<Scope>) -> Vec<Scope> {
    let mut scopes = previous.scopes.clone();
    let Some(scope) = scope else { return scopes };
    scopes.retain(|old| *old == scope || !scope.replaces(old) && old.groups(library).is_ok());
    if !scopes.iter().any(|old| old.replaces(&scope)) {
        scopes.push(scope);
    }
    scopes
}

/// Where each constraint stands once the run is over.
fn trace(
    auditor: &Auditor,
    pages: &[draft::Drafted],
    output: &Output,
    polished: &BTreeSet<&str>,
) -> Result<Vec<Entry>> {
    let (mut entries, mut missed) = (Vec::new(), String::new());
    for page in pages {
        let edited = if polished.contains(&*page.path) { output.read(&page.path)? } else { None };
        let text = edited.as_deref().map_or(page.text.as_str().into(), String::from_utf8_lossy);
        let is_old = edited.is_some() && page.is_skill_file() && auditor.is_old(&page.name);
        let audit = auditor.audit(page, &text, is_old);
        if let (None, Some(problem)) = (&edited, audit.missed.first()) {
            return Err(Error::new(format!("cannot carry a constraint faithfully: {problem}"))
                .help("Simplify the Markdown around that line of the source, or give it up with --waive."));
        }
        entries.extend(audit.entries);
        missed.extend(audit.missed.iter().map(|problem| format!("\n{problem}")));
    }
    if missed.is_empty() {
        return Ok(entries);
    }
    Err(Error::new(format!("the output would lack constraints that the sources have{missed}"))
        .help(
            "Nothing was changed. Put them into the edited skills word for word, give them up with \
         --waive, or pass --force to overwrite the edits.",
        ))
}
