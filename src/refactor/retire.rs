//! The folders of the skills that are removed or merged, and who still needs them.

use super::{Draft, Mapping, Reason};
use crate::error::{Error, Result};
use crate::graph::names::Form;
use crate::paths;
use crate::summary::names::Written;
use crate::workspace::{Entry, File, Kind};

const SHOWN: usize = 10;

impl Mapping<'_> {
    /// Whether `path` lies in a skill that is removed.
    pub(super) fn is_removed(&self, path: &str) -> bool {
        let mut removed = self.gone.iter().filter(|(_, heir)| heir.is_none());
        removed.any(|(skill, _)| paths::below(path, &self.library.skills[*skill].folder).is_some())
    }

    /// Whether nothing is left of a plugin: its folder goes, or only a marketplace's entry made it
    /// and all that it picked leaves.
    pub(super) fn is_plugin_gone(&self, index: usize) -> bool {
        let (library, plugin) = (self.library, &self.library.plugins[index]);
        let leaves = |skill: usize| self.is_gone(skill) || self.changes_plugin(skill);
        let mut changed = self.gone.keys().chain(self.moved.keys()).filter(|skill| leaves(**skill));
        if !changed.any(|skill| self.old_plugin(*skill) == Some(index)) {
            return false;
        }
        let goes = |path: &str| self.holder(path).is_some_and(leaves);
        let mut files = library.listing.iter().filter(|(_, entry)| *entry != Entry::Folder);
        let is_picked = |path: &String| goes(&format!("{path}/"));
        let is_shared =
            library.plugins.iter().filter(|other| other.folder == plugin.folder).count() > 1;
        match is_shared && plugin.manifest.is_none() {
            true => !plugin.skill_paths.is_empty() && plugin.skill_paths.iter().all(is_picked),
            false => {
                files.all(|(path, _)| paths::below(path, &plugin.folder).is_none() || goes(path))
            }
        }
    }

    pub(super) fn retire(&mut self, force: bool) -> Result<()> {
        let library = self.library;
        for (index, heir) in self.gone.clone() {
            let skill = &library.skills[index];
            let is_inside = |other: &usize| {
                *other != index
                    && paths::below(&library.skills[*other].folder, &skill.folder).is_some()
            };
            let inner = (0..library.skills.len()).filter(is_inside).find(|inner| match heir {
                Some(heir) => heir == *inner,
                None => {
                    !self.is_gone(*inner) && !force
                        || self.moved.contains_key(inner)
                        || self.heir(*inner).is_some()
                }
            });
            if let Some(inner) = inner {
                return Err(Error::new(format!(
                    "{} holds the skill `{}`",
                    skill.folder, library.skills[inner].id
                ))
                .help("Nothing was changed. Move that one out first."));
            }
            match heir {
                Some(heir) => self.move_under(index, heir),
                None => self.changes.remove_all(&skill.folder)?,
            }
        }
        // Git cannot bring these back.
        let is_ignored =
            |path: &&String| library.listing.get(path).is_none() && !path.contains("__pycache__");
        match self.changes.files.keys().find(is_ignored).filter(|_| !force) {
            Some(path) => {
                Err(Error::new(format!("{path} is ignored by git, and would be lost for good"))
                    .help("Nothing was changed. Move it away, or use --force."))
            }
            None => Ok(()),
        }
    }

    /// The folder keeps its layout, so that its scripts find each other.
    fn move_under(&mut self, index: usize, heir: usize) {
        let library = self.library;
        let (skill, heir) = (&library.skills[index], &library.skills[heir]);
        let free = |folder: &str, ending: &str| {
            let names = (1..).map(|count| {
                format!(
                    "{}{}{ending}",
                    skill.id,
                    if count > 1 { format!("-{count}") } else { String::new() }
                )
            });
            names
                .take(100)
                .find(|name| !library.listing.exists(&format!("{folder}/{name}")))
                .unwrap_or_default()
        };
        let shelf = format!("{}/references", heir.folder);
        let folder = format!("{}/{}", self.destination(&shelf), free(&shelf, ""));
        let page = format!("{folder}/{}", free(&skill.folder, ".md"));
        self.changes.moves.extend([
            (library.file(skill.file).path.clone(), page),
            (skill.folder.clone(), folder),
        ]);
    }
}

/// Refuses to remove a skill that another one invokes, or whose files it uses.
pub(super) fn refuse_if_used(mapping: &Mapping, drafts: &[Draft]) -> Result<()> {
    let (library, graph) = (mapping.library, mapping.graph);
    let is_loaded = |file: &&File| {
        matches!(file.kind, Kind::Skill | Kind::Bundled | Kind::Agent | Kind::Command | Kind::Hooks)
    };
    let mut uses = Vec::new();
    for file in library
        .files
        .iter()
        .filter(is_loaded)
        .filter(|it| it.unreadable.is_none() && !it.is_record())
    {
        let edits = &drafts[file.id.0].edits;
        let is_left = |start: usize| {
            edits.iter().any(|it| it.reason == Some(Reason::Reword) && it.span.contains(&start))
        };
        let calls = graph.names(file).iter().filter(|name| {
            name.skill(library).is_some_and(|skill| mapping.is_gone(skill))
                && (name.form == Form::Key
                    && !mapping.is_removed(&file.path)
                    && name.skill(library).is_some_and(|it| mapping.heir(it).is_none())
                    || is_left(name.span.start)
                        && (matches!(name.form, Form::Slash | Form::Qualified)
                            || Written::at(&file.doc.text, name.span.clone())
                                .is_invoked(&file.doc.text)))
        });
        let reads = graph.links(file).iter().filter(|link| {
            let is_deleted = |edit: &super::Edit| {
                edit.is_made
                    && edit.span.contains(&link.span.start)
                    && file.doc.slice(&edit.span).contains('\n')
            };
            link.exists
                && !mapping.is_removed(&file.path)
                && link.target.as_deref().is_some_and(|target| mapping.is_removed(target))
                && !edits.iter().any(is_deleted)
        });
        let waits = library
            .skill_of(file)
            .filter(|it| it.file == file.id && !mapping.is_removed(&file.path));
        let waits = waits.into_iter().flat_map(|skill| &skill.waits_for).filter(|(name, at)| {
            at.file == file.id
                && library.skills_named(name).any(|other| mapping.is_removed(&other.folder))
        });
        let starts = calls
            .map(|it| it.span.start)
            .chain(reads.map(|it| it.span.start))
            .chain(waits.map(|it| it.1.span.start));
        let place = paths::display(&library.root.join(&file.path));
        uses.extend(starts.map(|start| format!("\n{place}:{}", file.doc.line_number(start))));
    }
    uses.dedup();
    if uses.is_empty() {
        return Ok(());
    }
    let more = (uses.len() > SHOWN).then(|| format!("\nand {} more", uses.len() - SHOWN));
    let places: String = uses.into_iter().take(SHOWN).chain(more).collect();
    Err(Error::new(format!("what would be removed is still invoked, or its files are used:{places}"))
        .help("Nothing was changed. Reword those places first, use --merge, or use --force to have them listed."))
}
