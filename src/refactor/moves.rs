//! Where folders and files go: renamed, renumbered, moved or lifted out of their groups.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mapping, Request, numbering};
use crate::error::{Error, Result};
use crate::graph::{Library, Noun, Skill, phase_folder};
use crate::paths;
use crate::workspace::Entry;

impl<'a> Mapping<'a> {
    pub(super) fn plan_moves(&mut self, request: &Request) -> Result<()> {
        self.move_folders(request.flatten)?;
        self.merge_groups();
        self.move_files();
        self.retire(request.force)?;
        self.move_links()?;
        self.refuse_collisions()
    }

    fn move_folders(&mut self, flatten: bool) -> Result<()> {
        let library = self.library;
        // Outer folders first, since what is inside them follows.
        let mut folders: Vec<(&str, String, Option<&str>)> = Vec::new();
        for (index, skill) in library.skills.iter().enumerate() {
            let name = self.skill_name(index, &skill.id);
            let is_placed = self.is_gone(index) || self.moved.contains_key(&index);
            if skill.folder.is_empty() && (name.is_some() || is_placed) {
                return Err(Error::new(format!(
                    "the skill `{}` is the library's own folder",
                    skill.id
                ))
                .help("Move or rename the folder and its `name` yourself."));
            }
            let holder = flat_holder(library, skill).filter(|_| flatten);
            folders.extend(
                (!is_placed)
                    .then(|| (&*skill.folder, name.unwrap_or(&skill.id).to_owned(), holder)),
            );
            folders.extend(
                numbering::group(skill, &self.phases).map(|(group, name)| (group, name, None)),
            );
        }
        for ((id, old), new) in &self.names {
            let symbol = library.symbol(*id);
            let is_skill = || library.skills.iter().any(|skill| skill.folder == symbol.home);
            if symbol.kind == Noun::Plugin && paths::name(&symbol.home) == *old && !is_skill() {
                folders.push((&symbol.home, new.clone(), None));
            }
        }
        folders.retain(|(folder, ..)| !folder.is_empty());
        folders.sort();
        folders.dedup_by_key(|(folder, ..)| *folder);
        self.dissolved = self.emptied_groups(&folders);
        let sent = self
            .moved
            .iter()
            .map(|(skill, to)| (library.skills[*skill].folder.clone(), to.clone()));
        self.changes.moves.extend(sent.clone());
        for (folder, name, holder) in folders {
            let holder = self.changes.destination(holder.unwrap_or(paths::parent(folder)));
            let to = paths::join(&holder, &name).unwrap_or(name);
            if !self.dissolved.contains(folder) && to != self.changes.destination(folder) {
                self.changes.moves.insert(folder.to_owned(), to);
            }
        }
        for (from, to) in sent {
            if let Some(outer) = library.skill_holding(&to).filter(|outer| !outer.folder.is_empty())
            {
                return Err(Error::new(format!("{to} lies inside the skill `{}`", outer.id)).help(
                    "Nothing was changed. Choose a folder beside other skills, or use --merge.",
                ));
            }
            // The group that it joins may be renamed in the same run.
            let group = self.changes.destination(paths::parent(&to));
            let to = paths::join(&group, paths::name(&to)).unwrap_or(to);
            self.changes.moves.remove(&from);
            if to != self.changes.destination(&from) {
                self.changes.moves.insert(from, to);
            }
        }
        Ok(())
    }

    /// An agent's or a command's file is called after it.
    fn move_files(&mut self) {
        let library = self.library;
        for ((id, old), new) in &self.names {
            let symbol = library.symbol(*id);
            let sites =
                symbol.sites.iter().filter(|_| matches!(symbol.kind, Noun::Agent | Noun::Command));
            for path in sites.map(|site| &library.file(*site).path) {
                if let Some(ending) =
                    paths::name(path).strip_prefix(old).filter(|it| it.starts_with('.'))
                {
                    let folder = self.changes.destination(paths::parent(path));
                    self.changes.moves.insert(path.clone(), format!("{folder}/{new}{ending}"));
                }
            }
        }
    }

    fn emptied_groups(&self, folders: &[(&'a str, String, Option<&'a str>)]) -> FxHashSet<&'a str> {
        let lifted: FxHashMap<&str, &str> =
            folders.iter().filter_map(|(folder, _, holder)| Some((*folder, (*holder)?))).collect();
        if lifted.is_empty() {
            return FxHashSet::default();
        }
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

    /// A link that bears the name of what it leads to, as in `.claude/skills/`, shares its fate. So
    /// does a folder that stands for a skill by a linked SKILL.md.
    fn move_links(&mut self) -> Result<()> {
        let library = self.library;
        for (link, real) in library.listing.symlinks() {
            let is_stand_in = [&link, &real].iter().all(|path| paths::name(path) == "SKILL.md")
                && paths::name(paths::parent(&link)) == paths::name(paths::parent(&real));
            let [named, place] =
                [&link, &real].map(|path| if is_stand_in { paths::parent(path) } else { path });
            let gone = self.gone.iter().find(|(skill, _)| library.skills[**skill].folder == place);
            let heir = gone.and_then(|(_, heir)| Some(&library.skills[(*heir)?].folder));
            let is_gone = gone.is_some();
            let to = self.destination(place);
            if let Some(heir) = heir.filter(|_| !is_stand_in)
                && self.pass_link(&link, place, heir)
            {
                continue;
            }
            if is_gone || self.is_removed(&real) {
                self.changes.remove_all(&link)?;
            } else if paths::name(named) == paths::name(place)
                && paths::name(&to) != paths::name(place)
            {
                let renamed =
                    paths::join(&self.destination(paths::parent(named)), paths::name(&to));
                self.changes.moves.extend(renamed.map(|to| (named.to_owned(), to)));
            }
        }
        Ok(())
    }

    /// Gives the link by which a client finds a merged skill to the survivor, unless that has one
    /// beside it. Tells whether it did.
    fn pass_link(&mut self, link: &str, old: &str, heir: &str) -> bool {
        let (shelf, target) = (paths::parent(link), self.destination(heir));
        let beside = paths::join(shelf, paths::name(heir));
        let Some(passed) = paths::join(&self.destination(shelf), paths::name(&target)) else {
            return false;
        };
        let is_free = beside.is_some_and(|path| !self.library.listing.exists(&path))
            && paths::name(link) == paths::name(old)
            && self.changes.moves.values().all(|to| *to != passed);
        if is_free {
            self.changes.moves.insert(link.to_owned(), passed);
            self.changes.redirect(link, &target);
        }
        is_free
    }

    fn refuse_collisions(&self) -> Result<()> {
        let collision = |from: &str, other: &str, to: &str| {
            Err(Error::new(format!("{from} cannot become {to}: {other}"))
                .help("Nothing was changed. Give one of them another name with --rename. A skill's new folder ends in its own name."))
        };
        // Some file systems do not tell upper from lower case.
        let mut sources: FxHashMap<String, &str> = FxHashMap::default();
        for (from, to) in &self.changes.moves {
            if let Some(other) = sources.insert(to.to_lowercase(), from) {
                return collision(from, &format!("so would {other}"), to);
            }
            if self.library.listing.exists(to)
                && self.destination(to) == *to
                && !self.is_removed(to)
            {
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
