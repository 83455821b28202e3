//! What a request makes of the symbols: each phase, each name, each folder.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Request, numbering};
use crate::change::ChangeSet;
use crate::error::{Error, Result};
use crate::graph::{Graph, Library, Skill, SkillNumber, SymbolId};
use crate::history::Renumbering;
use crate::paths;

pub(super) struct Mapping<'a> {
    pub graph: &'a Graph<'a>,
    pub library: &'a Library,
    pub phases: Renumbering,
    /// So far, the moves and the removals.
    pub changes: ChangeSet,
    /// By the symbol and one of its old names. Only those that change.
    pub names: FxHashMap<(SymbolId, &'a str), String>,
    /// The skills that go, copies included, each with the one that survives it.
    pub gone: BTreeMap<usize, Option<usize>>,
    /// The skills that are sent to a folder, with that.
    pub moved: BTreeMap<usize, String>,
    /// The plugins of which nothing is left.
    pub gone_plugins: Vec<usize>,
    /// The groups that flattening leaves empty.
    pub dissolved: FxHashSet<&'a str>,
    /// The plugin of each skill afterwards.
    plugins: Vec<Option<usize>>,
    ids: FxHashMap<SkillNumber, SkillNumber>,
}

impl<'a> Mapping<'a> {
    pub fn new(graph: &'a Graph<'a>, request: &'a Request) -> Result<Self> {
        let library = graph.library;
        let (phases, changes) =
            (numbering::requested(library, request)?, ChangeSet::new(&library.root));
        let (names, gone, moved, gone_plugins, dissolved, plugins, ids) = Default::default();
        let mut mapping = Self {
            graph,
            library,
            phases,
            changes,
            names,
            gone,
            moved,
            gone_plugins,
            dissolved,
            plugins,
            ids,
        };
        mapping.read(request)?;
        for (index, name, new) in numbering::skill_names(library, &mapping.phases)? {
            if let Some(id) = mapping.symbol(index).filter(|_| !mapping.is_gone(index)) {
                mapping.names.entry((id, name)).or_insert(new);
            }
        }
        mapping.names.retain(|(_, old), new| old != new);
        mapping.plugins =
            (0..library.skills.len()).map(|skill| mapping.new_plugin(skill)).collect();
        mapping.plan_moves(request)?;
        mapping.gone_plugins =
            (0..library.plugins.len()).filter(|it| mapping.is_plugin_gone(*it)).collect();
        mapping.map_ids()?;
        mapping.refuse_taken_names()?;
        Ok(mapping)
    }

    pub fn renumbers(&self) -> bool {
        self.library.phases.all.iter().any(|phase| self.phases.apply(phase.number) != phase.number)
    }

    /// Whether skills leave their lists.
    pub fn reshapes(&self) -> bool {
        !self.gone.is_empty() || !self.moved.is_empty()
    }

    pub fn symbol(&self, skill: usize) -> Option<SymbolId> {
        self.library.symbol_of(self.library.file(self.library.skills[skill].file))
    }

    /// Whether two skills are one, or copies of one.
    pub fn is_same(&self, a: usize, b: usize) -> bool {
        self.symbol(a) == self.symbol(b)
    }

    /// What `name` of a skill becomes, if it changes.
    pub fn skill_name(&self, skill: usize, name: &'a str) -> Option<&str> {
        self.names.get(&(self.symbol(skill)?, name)).map(String::as_str)
    }

    pub fn is_gone(&self, skill: usize) -> bool {
        self.gone.contains_key(&skill)
    }

    pub fn heir(&self, skill: usize) -> Option<usize> {
        *self.gone.get(&skill)?
    }

    pub fn plugin(&self, skill: usize) -> Option<usize> {
        self.plugins[skill]
    }

    pub fn changes_plugin(&self, skill: usize) -> bool {
        self.moved.contains_key(&skill) && self.plugin(skill) != self.old_plugin(skill)
    }

    /// What a dotted id becomes, if it changes.
    pub fn new_id(&self, old: &SkillNumber) -> Option<&SkillNumber> {
        self.ids.get(old)
    }

    pub fn is_gone_id(&self, id: &SkillNumber) -> bool {
        self.gone.keys().any(|skill| self.library.skills[*skill].number.as_ref() == Some(id))
    }

    /// The phase in the new name of a skill.
    pub fn own_phase(&self, index: usize) -> Option<i32> {
        let skill = &self.library.skills[index];
        numbering::phase_in(self.skill_name(index, &skill.id)?, skill)
    }

    /// Where a link to `path` should lead afterwards.
    pub fn destination(&self, path: &str) -> String {
        let mut kept = std::iter::once(path).chain(paths::ancestors(path));
        self.changes.destination(kept.find(|path| !self.dissolved.contains(path)).unwrap_or(path))
    }

    pub fn old_plugin(&self, skill: usize) -> Option<usize> {
        self.library.symbol(self.symbol(skill)?).plugin
    }

    /// Plugins may share a folder, so a moved skill goes by its new neighbours where it has any.
    fn new_plugin(&self, skill: usize) -> Option<usize> {
        let library = self.library;
        let from = &library.skills[skill].folder;
        // A skill that is a plugin too takes that with it.
        let is_plugin = || library.plugins.iter().any(|plugin| plugin.folder == *from);
        let stays = |to: &&String| paths::parent(to) == paths::parent(from) || is_plugin();
        let Some(to) = self.moved.get(&skill).filter(|to| !stays(to)) else {
            return self.old_plugin(skill);
        };
        let neighbour =
            library.skills.iter().position(|it| paths::parent(&it.folder) == paths::parent(to));
        let around =
            library.plugin_of(to).and_then(|plugin| library.plugins.element_offset(plugin));
        let folder = |plugin: Option<usize>| plugin.map(|plugin| &library.plugins[plugin].folder);
        let own = self.old_plugin(skill);
        let by_neighbour =
            neighbour.map(|it| self.old_plugin(it)).filter(|it| folder(*it) == folder(around));
        by_neighbour.unwrap_or(if folder(own) == folder(around) { own } else { around })
    }

    fn new_number(&self, index: usize) -> Option<SkillNumber> {
        if let Some(heir) = self.gone.get(&index) {
            return self.new_number((*heir)?);
        }
        let skill = &self.library.skills[index];
        if skill.number_key.is_none() {
            return Some(
                SkillNumber::of_folder(self.skill_name(index, &skill.id).unwrap_or(&skill.id))?.0,
            );
        }
        let phase = self.own_phase(index).unwrap_or(self.phases.apply(skill.phase_number()?));
        Some(SkillNumber { phase: Some(phase), ..skill.number.clone()? })
    }

    /// Refuses to let two ids become one, as a merge of phases may.
    fn map_ids(&mut self) -> Result<()> {
        let mut holders: FxHashMap<SkillNumber, &Skill> = FxHashMap::default();
        for (index, skill) in self.library.skills.iter().enumerate() {
            let Some((old, number)) = skill.number.as_ref().zip(self.new_number(index)) else {
                continue;
            };
            if *old != number {
                self.ids.insert(old.clone(), number.clone());
            }
            let other =
                (!self.is_gone(index)).then(|| holders.insert(number.clone(), skill)).flatten();
            if let Some(other) = other.filter(|other| other.number != skill.number) {
                return Err(Error::new(format!(
                    "`{}` and `{}` would both be skill {number}",
                    other.id, skill.id
                ))
                .help(match skill.number_key {
                    Some(key) => format!("Nothing was changed. Give one of them a free `{key}`."),
                    None => {
                        "Nothing was changed. Add a --rename that gives one of them a free number."
                            .into()
                    }
                }));
            }
        }
        Ok(())
    }
}
