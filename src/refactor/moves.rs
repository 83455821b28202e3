//! Where folders go: renamed, renumbered, merged or lifted out of their groups.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mapping, numbering};
use crate::error::{Error, Result};
use crate::graph::{Library, Skill, phase_folder};
use crate::paths;
use crate::workspace::Entry;

impl<'a> Mapping<'a> {
    pub(super) fn plan_moves(&mut self, flatten: bool) -> Result<()> {
        self.move_folders(flatten)?;
        self.merge_groups();
        self.move_links();
        self.refuse_collisions()
    }

    fn move_folders(&mut self, flatten: bool) -> Result<()> {
        let library = self.library;
        // Outer folders first, since what is inside them follows.
        let mut folders: Vec<(&str, String, Option<&str>)> = Vec::new();
        for (index, skill) in library.skills.iter().enumerate() {
            let name = self.name(index, &skill.id);
            if skill.folder.is_empty() && name.is_some() {
                return Err(Error::new(format!(
                    "the skill `{}` is the library's own folder",
                    skill.id
                ))
                .help("Rename the folder and its `name` yourself."));
            }
            let holder = flat_holder(library, skill).filter(|_| flatten);
            folders.push((&skill.folder, name.unwrap_or_else(|| skill.id.clone()), holder));
            folders.extend(
                numbering::group(skill, &self.phases).map(|(group, name)| (group, name, None)),
            );
        }
        folders.retain(|(folder, ..)| !folder.is_empty());
        folders.sort();
        folders.dedup_by_key(|(folder, ..)| *folder);
        self.dissolved = self.emptied_groups(&folders);
        for (folder, name, holder) in folders {
            let holder = self.changes.destination(holder.unwrap_or(paths::parent(folder)));
            let to = paths::join(&holder, &name).unwrap_or(name);
            if !self.dissolved.contains(folder) && to != self.changes.destination(folder) {
                self.changes.moves.insert(folder.to_owned(), to);
            }
        }
        Ok(())
    }

    fn emptied_groups(&self, folders: &[(&'a str, String, Option<&'a str>)]) -> FxHashSet<&'a str> {
        let lifted: FxHashMap<&str, &str> =
            folders.iter().filter_map(|(folder, _, holder)| Some((*folder, (*holder)?))).collect();
        let between = |(&folder, &holder): (&&'a str, &&'a str)| {
            paths::ancestors(folder).take_while(move |group| *group != holder)
        };
        let mut groups: FxHashSet<&str> = lifted.iter().flat_map(between).collect();
        for (path, _) in self.library.listing.iter().filter(|(_, entry)| *entry != Entry::Folder) {
            if !paths::ancestors(path).any(|folder| lifted.contains_key(folder)) {
                for folder in paths::ancestors(path) {
                    groups.remove(folder);
                }
            }
        }
        groups
    }

    /// Where phases merge, a `phaseN` folder cannot take the other's place, so its content joins it.
    fn merge_groups(&mut self) {
        let library = self.library;
        let is_group = |path: &str| {
            phase_folder(paths::name(path)).is_some()
                && library.skill_holding(&format!("{path}/")).is_none()
        };
        let moves = &mut self.changes.moves;
        let mut taken = FxHashSet::default();
        let mut merging = FxHashMap::default();
        for (from, to) in moves.iter().filter(|(from, _)| is_group(from)) {
            let stays = library.listing.get(to).is_some() && !moves.contains_key(to);
            if !taken.insert(to) || stays {
                merging.insert(from.clone(), to.clone());
            }
        }
        for (path, _) in library.listing.iter() {
            if let Some(to) = merging.get(paths::parent(path)) {
                moves
                    .entry(path.to_owned())
                    .or_insert_with(|| format!("{to}/{}", paths::name(path)));
            }
        }
        moves.retain(|from, _| !merging.contains_key(from));
    }

    /// A link that bears the name of the skill that it leads to, as in `.claude/skills/`, keeps it.
    fn move_links(&mut self) {
        let library = self.library;
        let links = library.listing.iter().filter(|(_, entry)| *entry == Entry::Symlink);
        let renamed = links.filter_map(|(path, _)| {
            let real = library.root.join(path).canonicalize().ok()?;
            let skill = library.skills_named(paths::name(path)).find(|skill| {
                skill.id == paths::name(path) && library.root.join(&skill.folder) == real
            })?;
            let name = self.name(library.file(skill.file).skill?, &skill.id)?;
            Some((path.to_owned(), paths::join(&self.destination(paths::parent(path)), &name)?))
        });
        let renamed: Vec<_> = renamed.collect();
        self.changes.moves.extend(renamed);
    }

    fn refuse_collisions(&self) -> Result<()> {
        let collision = |from: &str, other: &str, to: &str| {
            Err(Error::new(format!("{from} cannot become {to}: {other}"))
                .help("Nothing was changed. Give one of them another name with --rename."))
        };
        // Some file systems do not tell upper from lower case.
        let mut sources: FxHashMap<String, &str> = FxHashMap::default();
        for (from, to) in &self.changes.moves {
            if let Some(other) = sources.insert(to.to_lowercase(), from) {
                return collision(from, &format!("so would {other}"), to);
            }
            if self.library.listing.exists(to) && self.destination(to) == *to {
                return collision(from, "it already exists", to);
            }
        }
        Ok(())
    }
}

/// The folder in which the client would find a skill that is kept in a group.
fn flat_holder<'a>(library: &Library, skill: &'a Skill) -> Option<&'a str> {
    let group = paths::parent(&skill.folder);
    let is_bundled =
        library.skill_holding(&skill.folder).is_some_and(|outer| outer.file != skill.file);
    let skills = paths::ancestors(&skill.folder).find(|folder| paths::name(folder) == "skills");
    let holder = skills.or_else(|| phase_folder(paths::name(group)).map(|_| paths::parent(group)));
    holder.filter(|holder| *holder != group && !is_bundled)
}
