//! What a request makes of the facts: each phase, each skill's names and each folder.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Request, numbering};
use crate::change::ChangeSet;
use crate::client::name_flaw;
use crate::error::{Error, Result};
use crate::graph::{Library, Skill, SkillNumber, phase_folder};
use crate::history::Renumbering;
use crate::paths;
use crate::wording::nearest;

pub(super) struct Mapping<'a> {
    pub library: &'a Library,
    pub phases: Renumbering,
    /// So far, the moves.
    pub changes: ChangeSet,
    /// By the skill's index and its old folder name or `name`. Only those that change.
    names: FxHashMap<(usize, &'a str), String>,
    ids: FxHashMap<SkillNumber, SkillNumber>,
    /// The groups that flattening leaves empty.
    pub dissolved: FxHashSet<&'a str>,
}

impl<'a> Mapping<'a> {
    pub fn new(library: &'a Library, request: &'a Request) -> Result<Self> {
        let phases = numbering::requested(library, request)?;
        let mut names = FxHashMap::default();
        for (old, new) in &request.renames {
            check_name(library, new)?;
            if names.insert(find(library, old)?, new.clone()).is_some() {
                return Err(
                    Error::new(format!("`{old}` is renamed twice")).help("Keep one --rename.")
                );
            }
        }
        for (index, skill) in library.skills.iter().enumerate() {
            for name in std::iter::once(&skill.id).chain(&skill.name) {
                if let Some(new) = numbering::skill_name(name, skill, &phases) {
                    names.entry((index, name.as_str())).or_insert(new);
                }
            }
        }
        names.retain(|(_, old), new| old != new);
        let changes = ChangeSet::new(&library.root);
        let (ids, dissolved) = Default::default();
        let mut mapping = Self { library, phases, changes, names, ids, dissolved };
        mapping.plan_moves(request.flatten)?;
        mapping.map_ids()?;
        Ok(mapping)
    }

    pub fn renumbers(&self) -> bool {
        self.library.phases.all.iter().any(|phase| self.phases.apply(phase.number) != phase.number)
    }

    /// What `name` of the skill with this index becomes, if it changes.
    pub fn name(&self, skill: usize, name: &str) -> Option<String> {
        self.names.get(&(skill, name)).cloned()
    }

    /// What a dotted id becomes, if it changes.
    pub fn new_id(&self, old: &SkillNumber) -> Option<&SkillNumber> {
        self.ids.get(old)
    }

    /// The phase in the new name of the skill with this index.
    pub fn own_phase(&self, skill: usize) -> Option<i32> {
        let name = self.name(skill, &self.library.skills[skill].id)?;
        let numbered = numbering::leading_phase(&name, &self.library.skills[skill]);
        numbered.map(|(phase, _)| phase).or_else(|| Some(phase_folder(&name)?.0))
    }

    /// Where a link to `path` should lead afterwards.
    pub fn destination(&self, path: &str) -> String {
        let mut kept = std::iter::once(path).chain(paths::ancestors(path));
        self.changes.destination(kept.find(|path| !self.dissolved.contains(path)).unwrap_or(path))
    }

    fn new_number(&self, index: usize) -> Option<SkillNumber> {
        let skill = &self.library.skills[index];
        if skill.number_key.is_none() {
            let name = self.name(index, &skill.id);
            return Some(SkillNumber::of_folder(name.as_ref().unwrap_or(&skill.id))?.0);
        }
        let phase = self.own_phase(index).unwrap_or(self.phases.apply(skill.phase_number()?));
        Some(SkillNumber { phase: Some(phase), ..skill.number.clone()? })
    }

    /// Refuses to let two ids become one, as a merge may.
    fn map_ids(&mut self) -> Result<()> {
        let mut holders: FxHashMap<SkillNumber, &Skill> = FxHashMap::default();
        for (index, skill) in self.library.skills.iter().enumerate() {
            let Some((old, number)) = skill.number.as_ref().zip(self.new_number(index)) else {
                continue;
            };
            if *old != number {
                self.ids.insert(old.clone(), number.clone());
            }
            let other = holders.insert(number.clone(), skill);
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

/// The index of the skill called `given`, or kept in that folder, and the name that is meant.
fn find<'a>(library: &'a Library, given: &'a str) -> Result<(usize, &'a str)> {
    let folder = paths::join("", given).filter(|_| given.contains('/'));
    let name = folder.as_ref().map_or(given, |_| paths::name(given.trim_end_matches('/')));
    let mut found: Vec<&Skill> = library.skills_named(name).collect();
    found.retain(|skill| folder.as_ref().is_none_or(|folder| skill.folder == *folder));
    if let [skill] = found[..]
        && let Some(index) = library.file(skill.file).skill
    {
        return Ok((index, name));
    }
    Err(match found.first() {
        Some(first) => Error::new(format!("{} skills are called `{given}`", found.len()))
            .help(format!("Give the folder of one, such as `--rename {}=NEW`.", first.folder)),
        None => Error::new(format!("no skill is called `{given}`")).help(
            match nearest(name, library.skills.iter().map(|skill| skill.id.as_str())) {
                Some(near) => format!("Did you mean `{near}`?"),
                None => "Give the name of a skill's folder.".into(),
            },
        ),
    })
}

fn check_name(library: &Library, name: &str) -> Result<()> {
    match name_flaw(name, library.config.target) {
        Some(flaw) => Err(Error::new(format!("`{name}` cannot be a skill's name: it {flaw}"))
            .help("Nothing was changed. Use 1 to 64 lower-case letters, digits and hyphens.")),
        None => Ok(()),
    }
}
