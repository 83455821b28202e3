//! The sets of skills that a document may count or list.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Library, Role};
use crate::paths;
use crate::wording::slug;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Group {
    /// For a message: "phase 2", "the library".
    pub title: String,
    /// Indexes into the library's skills, in order.
    pub skills: Vec<usize>,
}

pub struct Groups {
    /// What the library offers: each skill once, without the maintainers' own in hidden folders.
    pub shipped: Group,
    pub council: Group,
    phases: BTreeMap<i32, Group>,
    folders: FxHashMap<String, Group>,
    /// The folders by their names and their plugins' names, as slugs.
    named: FxHashMap<String, Vec<String>>,
}

impl Groups {
    pub(super) fn new(library: &Library) -> Self {
        let group = |title: String| Group { title, skills: Vec::new() };
        let mut groups = Self {
            shipped: Group { title: "the library".into(), skills: shipped(library) },
            council: group("the council".into()),
            phases: BTreeMap::new(),
            folders: FxHashMap::default(),
            named: FxHashMap::default(),
        };
        for &index in &groups.shipped.skills {
            let skill = &library.skills[index];
            if let Some(number) = skill.phase_number() {
                groups
                    .phases
                    .entry(number)
                    .or_insert_with(|| group(format!("phase {number}")))
                    .skills
                    .push(index);
            } else if skill.role == Role::Council {
                groups.council.skills.push(index);
            }
            for folder in paths::ancestors(&skill.folder).filter(|folder| !folder.is_empty()) {
                groups
                    .folders
                    .entry(folder.into())
                    .or_insert_with(|| group(format!("`{folder}`")))
                    .skills
                    .push(index);
            }
        }
        let folders = groups.folders.keys().map(|folder| (paths::name(folder), folder));
        let plugins = library.plugins.iter().map(|plugin| (plugin.name.as_str(), &plugin.folder));
        for (name, folder) in
            folders.chain(plugins).filter(|(name, _)| !matches!(*name, "skills" | "plugins"))
        {
            let known = groups.named.entry(slug(name)).or_default();
            if !known.contains(folder) {
                known.push(folder.clone());
            }
        }
        groups
    }

    pub fn phase(&self, number: i32) -> Option<&Group> {
        self.phases.get(&number)
    }

    /// The skills below `folder`.
    pub fn below(&self, folder: &str) -> Option<&Group> {
        if folder.is_empty() { Some(&self.shipped) } else { self.folders.get(folder) }
    }

    /// The skills of the one plugin or folder whose name has this slug, unless that is all of them.
    pub fn named(&self, slug: &str) -> Option<&Group> {
        match &self.named.get(slug)?[..] {
            [folder] => {
                self.below(folder).filter(|group| group.skills.len() < self.shipped.skills.len())
            }
            _ => None,
        }
    }

    /// The skills that a document or manifest at `path` is about: the nearest ones.
    pub fn around(&self, path: &str) -> &Group {
        paths::ancestors(path).find_map(|folder| self.below(folder)).unwrap_or(&self.shipped)
    }
}

fn shipped(library: &Library) -> Vec<usize> {
    let folder = |index: &usize| library.skills[*index].folder.as_str();
    let mut skills: Vec<usize> = (0..library.skills.len()).collect();
    // A filter applies only if it leaves most, so a library may live in `.claude/skills`.
    let mut prefer = |keep: &dyn Fn(&str) -> bool| {
        if skills.iter().filter(|index| keep(folder(index))).count() * 2 >= skills.len() {
            skills.retain(|index| keep(folder(index)));
        }
    };
    prefer(&|folder| !folder.split('/').any(|part| part.starts_with(['.', '_'])));
    prefer(&|folder| folder.split('/').any(|part| part == "skills"));
    // A copy for another client is the same skill. A namesake in another plugin is not.
    let mut seen = FxHashSet::default();
    skills.retain(|index| {
        let plugin = library.plugin_of(folder(index)).map(|plugin| &plugin.name);
        seen.insert((plugin, &library.skills[*index].id))
    });
    skills
}
