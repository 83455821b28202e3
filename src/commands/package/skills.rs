//! The skills that go into the plugin, with paths from its root.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::change::NewFile;
use crate::commands::collapse::output::Output;
use crate::commands::collapse::relocate::{Home, Layout, Place, Relocation};
use crate::commands::collapse::{self, Draft, Ledger, Scope, settings};
use crate::error::{Error, Result};
use crate::graph::{Graph, Library, Skill};
use crate::paths;
use crate::workspace::Kind;
use crate::workspace::bundle::{self, Piece, Shelf};

pub struct Skills {
    pub files: Vec<Piece>,
    /// The caf-lint.toml that goes with them.
    pub settings: NewFile,
    pub notes: Vec<String>,
}

/// A collapse of the library, with the polish that `folder` holds unless it is to be `fresh`.
pub fn collapsed(library: &Library, folder: PathBuf, fresh: bool) -> Result<Skills> {
    let output = Output::open(library, folder)?;
    let place = paths::display(&output.root);
    let ledger = if fresh { None } else { Ledger::read(&output)? };
    let mut draft = match ledger {
        None => collapse::afresh(library, &[Scope::All])?,
        Some(ledger) => {
            let scope = (!library.phases.is_empty()).then_some(Scope::All);
            if let Some(first) = collapse::check(library, &output, scope)?.problems.first() {
                return Err(Error::new(format!("{place} fails `collapse --check`: {first}")).help(
                    "Nothing was written. Mend it, or pass --fresh to package without the polish.",
                ));
            }
            let mut draft = collapse::redraft(library, &ledger)?;
            polish(&mut draft, library, &output, &ledger)?;
            draft.notes.push(format!("Took the skills in {place}."));
            draft
        }
    };
    if library.files.iter().any(|it| matches!(it.kind, Kind::Command | Kind::Agent | Kind::Hooks)) {
        draft.notes.push(
            "Left out the library's commands, agents and hooks, which expect the old skills."
                .into(),
        );
    }
    let files = draft.files.into_iter().map(|file| file.under("skills")).collect();
    Ok(Skills { files, settings: draft.settings, notes: draft.notes })
}

/// Lays what people have edited or added in `output` over `draft`.
fn polish(draft: &mut Draft, library: &Library, output: &Output, ledger: &Ledger) -> Result<()> {
    let (shelf, edited) = (Shelf::of_folder(&output.root, library), output.edited(&ledger.files)?);
    let mut files: BTreeMap<_, _> = draft.files.drain(..).map(|it| (it.path.clone(), it)).collect();
    for path in draft.skills.iter().flat_map(|skill| shelf.at(&skill.name)) {
        if edited.contains(path) || !ledger.files.contains_key(path) {
            files.extend(shelf.copy(path, path)?.into_iter().map(|it| (it.path.clone(), it)));
        }
    }
    let ignored = shelf.withheld.iter().filter(|path| !files.contains_key(*path));
    draft.notes.extend(ignored.map(|path| {
        format!("Left out {}, which git ignores.", paths::display(&output.root.join(path)))
    }));
    draft.files = files.into_values().collect();
    Ok(())
}

/// Every skill, command and agent of the library, with the files that they refer to.
pub fn as_they_are(library: &Library, plugin: &str) -> Result<Skills> {
    bundle::require_all_inside(library)?;
    require_distinct_names(library)?;
    let graph = Graph::new(library);
    let folder = |skill: &Skill| format!("skills/{}", skill.id);
    let homes = library
        .skills
        .iter()
        .map(|skill| (skill, Home { folder: folder(skill), sub_objective: None }));
    let mut relocation = Relocation::new(&graph, homes, Layout::Plugin(plugin));
    for skill in &library.skills {
        relocation.bring(&skill.folder, &Place::folder(&folder(skill)));
    }
    let mut notes = Vec::new();
    let mut taken = BTreeMap::new();
    for file in &library.files {
        let top = match file.kind {
            _ if file.client != crate::client::Client::Claude => continue,
            Kind::Command => "commands",
            Kind::Agent => "agents",
            Kind::Hooks => {
                notes.push(format!("Left out {}: a library's hooks are not packaged.", file.path));
                continue;
            }
            _ => continue,
        };
        let rest = file.path.rsplit_once(&format!("{top}/")).map_or("", |(_, rest)| rest);
        let path = format!("{top}/{rest}");
        let first = *taken.entry(path.clone()).or_insert(file);
        if first.id == file.id {
            relocation.bring(&file.path, &Place { home: String::new(), path });
        } else if first.doc.text != file.doc.text {
            notes.push(format!("Left out {}: {} has its name.", file.path, first.path));
        }
    }
    let kept = library
        .skills
        .iter()
        .map(|skill| (skill, skill.waits_for.iter().map(|(name, _)| name.as_str()).collect()));
    let settings = settings::file(library, kept, toml::Table::new());
    let (files, dropped) = relocation.finish()?;
    notes.extend(dropped);
    Ok(Skills { files, settings, notes })
}

fn require_distinct_names(library: &Library) -> Result<()> {
    if library.skills.is_empty() {
        return Err(Error::new(format!("no skills in {}", paths::display(&library.root)))
            .help("A skill is a folder with a SKILL.md."));
    }
    let mut folders = BTreeMap::new();
    for skill in &library.skills {
        if let Some(first) = folders.insert(&skill.id, &skill.folder) {
            let message = format!("{first} and {} would be one skill in the plugin", skill.folder);
            return Err(Error::new(message)
                .help("Rename one, or name it under `exclude` in caf-lint.toml."));
        }
    }
    Ok(())
}
