//! Reads a request into a mapping, and refuses one that makes no sense.

use rustc_hash::FxHashSet;

use super::{Mapping, Request, lookup, merge};
use crate::client::name_flaw;
use crate::error::{Error, Result};
use crate::graph::{Noun, SymbolId};
use crate::paths;

impl<'a> Mapping<'a> {
    pub(super) fn read(&mut self, request: &'a Request) -> Result<()> {
        let library = self.library;
        let mut seen = FxHashSet::default();
        let mut once = |id, given: &str| match seen.insert(id) {
            true => Ok(()),
            false => Err(Error::new(format!("`{given}` is given two fates"))
                .help("Keep one. --move renames too, if the folder's last part differs.")),
        };
        for (old, new) in &request.renames {
            let (id, name) = lookup::symbol(library, old)?;
            once((id, name), old)?;
            self.rename(id, name, new)?;
        }
        let merges = request.merges.iter().map(|(old, heir)| (old, Some(heir)));
        for (old, heir) in merges.chain(request.removals.iter().map(|old| (old, None))) {
            lookup::skill(library, old)?;
            let (id, _) = lookup::symbol(library, old)?;
            once((id, &library.symbol(id).name), old)?;
            for copy in lookup::copies(library, id) {
                let heir = heir.map(|heir| self.counterpart(copy, heir)).transpose()?;
                self.gone.insert(copy, heir);
            }
        }
        for (old, folder) in &request.moves {
            let (index, (id, _)) = (lookup::skill(library, old)?, lookup::symbol(library, old)?);
            let name = library.skills[index].id.as_str();
            once((id, name), old)?;
            let inside =
                paths::join("", folder).filter(|to| !to.is_empty() && !folder.starts_with('/'));
            let folder = inside.ok_or_else(|| {
                Error::new(format!("`{folder}` is not a folder of the library")).help(
                    "Give the skill's new folder from the library's root, its own name included.",
                )
            })?;
            if paths::name(&folder) != name {
                self.rename(id, name, paths::name(&folder))?;
            }
            self.moved.insert(index, folder);
        }
        match self.gone.values().flatten().find(|heir| self.is_gone(**heir)) {
            Some(heir) => Err(Error::new(format!(
                "`{}` cannot both take a skill in and go",
                library.skills[*heir].id
            ))
            .help("Merge each skill into one that stays.")),
            None => Ok(()),
        }
    }

    fn rename(&mut self, id: SymbolId, old: &'a str, new: &str) -> Result<()> {
        if let Some(flaw) = name_flaw(new, self.library.config.target) {
            let kind = self.library.symbol(id).kind;
            let article = if kind == Noun::Agent { "an" } else { "a" };
            return Err(Error::new(format!(
                "`{new}` cannot be {article} {}'s name: it {flaw}",
                kind.word()
            ))
            .help("Nothing was changed. Use 1 to 64 lower-case letters, digits and hyphens."));
        }
        self.names.insert((id, old), new.to_owned());
        Ok(())
    }

    /// The copy of `heir` that takes in the skill or copy `old`.
    fn counterpart(&self, old: usize, heir: &str) -> Result<usize> {
        let (library, named) = (self.library, lookup::skill(self.library, heir)?);
        let (skill, (id, _)) = (&library.skills[old], lookup::symbol(library, heir)?);
        let is_beside = |copy: &usize| {
            paths::parent(&library.skills[*copy].folder) == paths::parent(&skill.folder)
        };
        let is_real = self.symbol(old).and_then(|id| library.skill_index(id)) == Some(old);
        let found = lookup::copies(library, id)
            .find(is_beside)
            .or(is_real.then_some(named))
            .ok_or_else(|| {
                Error::new(format!(
                    "the copy in {} has no copy of `{heir}` beside it",
                    skill.folder
                ))
                .help("Nothing was changed. Delete that copy, or add the other, and merge then.")
            })?;
        merge::check(self, skill, &library.skills[found])?;
        Ok(found)
    }

    pub(super) fn refuse_taken_names(&self) -> Result<()> {
        let library = self.library;
        let scope = |id: SymbolId| match (library.skill_index(id), library.symbol(id)) {
            (Some(skill), symbol) => (symbol.kind, self.plugin(skill)),
            (None, symbol) => (symbol.kind, symbol.plugin.filter(|_| symbol.kind != Noun::Plugin)),
        };
        let renamed = self.names.iter().map(|((id, _), new)| (*id, new.as_str()));
        let arrived = self.moved.iter().filter(|(skill, _)| self.changes_plugin(**skill));
        let arrived =
            arrived.filter_map(|(skill, to)| Some((self.symbol(*skill)?, paths::name(to))));
        for (id, new) in renamed.chain(arrived) {
            let keeps_it = |other: &&SymbolId| {
                **other != id
                    && scope(**other) == scope(id)
                    && !self.names.contains_key(&(**other, new))
                    && !library.skill_index(**other).is_some_and(|skill| self.is_gone(skill))
            };
            if let Some(other) = library.symbols_named(new).iter().find(keeps_it) {
                let holder = &library.file(library.symbol(*other).at.file).path;
                return Err(Error::new(format!("the name `{new}` is taken by {holder}"))
                    .help("Nothing was changed. Choose another name, or use --merge."));
            }
        }
        Ok(())
    }
}
