//! The skills that go into the plugin, with paths from its root.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::change::NewFile;
use crate::commands::collapse::output::Output;
use crate::commands::collapse::relocate::{Home, Layout, Place, Relocation};
use crate::commands::collapse::{self, Ledger, Scope, settings};
use crate::error::{Error, Result};
use crate::graph::{Graph, Library, Skill};
use crate::paths;
use crate::workspace::bundle::{self, Shelf};
use crate::workspace::{CONFIG_FILE, Kind};

pub struct Skills {
    pub files: Vec<NewFile>,
    /// The caf-lint.toml that goes with them.
    pub settings: NewFile,
    pub notes: Vec<String>,
}

/// The polished skills in `folder` if they pass the check, or else a fresh collapse.
pub fn collapsed(library: &Library, folder: PathBuf) -> Result<Skills> {
    let output = Output::open(library, folder)?;
    let place = paths::display(&output.root);
    let mut notes = Vec::new();
    if library.files.iter().any(|it| matches!(it.kind, Kind::Command | Kind::Agent | Kind::Hooks)) {
        notes.push(
            "Left out the library's commands, agents and hooks, which expect the old skills."
                .into(),
        );
    }
    if Ledger::read(&output)?.is_some() {
        let scope = (!library.phases.is_empty()).then_some(Scope::All);
        let problems = collapse::check(library, &output, scope)?.problems;
        let Some(first) = problems.first() else {
            notes.push(format!("Took the skills in {place}."));
            return copied(&Library::load(&output.root)?, notes);
        };
        notes.push(format!(
            "Collapsed afresh, without the edits in {place}, which fails `collapse --check`: {first}"
        ));
    }
    let draft = collapse::afresh(library, &[Scope::All])?;
    let moved = |file: NewFile| NewFile { path: format!("skills/{}", file.path), ..file };
    let files = draft.files.into_iter().map(moved).collect();
    Ok(Skills { files, settings: draft.settings, notes })
}

/// The folders of a collapsed library. They refer only to each other, so no text needs to change.
fn copied(collapsed: &Library, notes: Vec<String>) -> Result<Skills> {
    let shelf = Shelf::new(collapsed);
    let mut files = Vec::new();
    for path in collapsed.skills.iter().flat_map(|skill| shelf.at(&skill.folder)) {
        files.extend(shelf.copy(path, &format!("skills/{path}"))?);
    }
    let settings = collapsed.file_at(CONFIG_FILE).map_or("", |file| &file.doc.text);
    Ok(Skills { files, settings: NewFile::new(CONFIG_FILE, settings), notes })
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
    Ok(Skills { files: relocation.finish()?, settings, notes })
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
