//! Where each plugin of the sources lies in the package. Collapse writes its links for that place
//! too, so a polished skill needs no rewriting when it is packaged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Home;
use crate::graph::{Library, Plugin, Skill};
use crate::paths;
use crate::wording::slug;
use crate::workspace::Entry;
use crate::workspace::bundle::Shelf;

/// The folder of one plugin, or of several that share it.
pub struct Unit {
    /// `None` for the plugin that is made from skills outside any.
    pub from: Option<String>,
    pub to: String,
    pub name: String,
}

pub struct Layout<'a> {
    library: &'a Library,
    pub shelf: Shelf,
    pub units: Vec<Unit>,
    by_folder: FxHashMap<&'a str, usize>,
    /// The unit that takes what is in no plugin.
    loose: usize,
    /// The paths that a manifest names, and those that a plugin reaches by a symbolic link.
    claimed: FxHashSet<&'a str>,
    linked: FxHashSet<String>,
    /// The names of the skills that are in a plugin.
    taken: FxHashSet<&'a str>,
    /// Whether the package is one plugin, which then has the name that it was given.
    pub is_single: bool,
}

impl<'a> Layout<'a> {
    /// The library's plugin, if it has exactly one.
    pub fn sole(library: &Library) -> Option<&Plugin> {
        let mut all = present(library);
        let first = all.next()?;
        let others: Vec<&Plugin> = all.collect();
        // A marketplace may offer a plugin under another name than its own.
        let is_alias = |other: &Plugin| other.folder == first.folder && first.manifest.is_some();
        (others.len() <= 1 && others.into_iter().all(is_alias)).then_some(first)
    }

    pub fn is_several(library: &Library) -> bool {
        present(library).next().is_some() && Self::sole(library).is_none()
    }

    /// `name` is that of the one plugin, or else of the plugin for the skills outside any.
    pub fn new(library: &'a Library, name: &str) -> Self {
        let (is_single, own) = (!Self::is_several(library), format!("plugins/{name}"));
        let has_root = present(library).any(|plugin| plugin.folder.is_empty());
        let (mut units, mut by_folder) = (Vec::new(), FxHashMap::default());
        for plugin in present(library) {
            by_folder.entry(&*plugin.folder).or_insert_with(|| {
                let (to, name) = match plugin.folder.as_str() {
                    _ if is_single => (own.clone(), name),
                    // The marketplace's own files need the top for themselves.
                    folder if has_root => (within(&own, folder), &*plugin.name),
                    folder => (folder.to_owned(), &*plugin.name),
                };
                units.push(Unit { from: Some(plugin.folder.clone()), to, name: name.to_owned() });
                units.len() - 1
            });
        }
        let loose = units.iter().position(|unit| unit.to == own).unwrap_or_else(|| {
            units.push(Unit { from: None, to: own, name: name.to_owned() });
            units.len() - 1
        });
        let claimed =
            library.plugins.iter().flat_map(|it| &it.skill_paths).map(|it| &**it).collect();
        let (shelf, linked, taken) = (Shelf::new(library), <_>::default(), <_>::default());
        let mut layout =
            Self { library, shelf, units, by_folder, loose, claimed, linked, taken, is_single };
        let links = library.listing.iter().filter(|(_, entry)| *entry == Entry::Symlink);
        let links = links.filter(|(path, _)| layout.ships(path));
        layout.linked = links.filter_map(|(path, _)| layout.shelf.resolve(path).ok()).collect();
        let inside = library.skills.iter().filter(|skill| layout.ships(&skill.folder));
        layout.taken = inside.map(|skill| &*skill.id).collect();
        layout
    }

    /// A name for when no package is being made. No link spells it out.
    pub fn any_name(library: &Library) -> String {
        let stated = Self::sole(library).map(|plugin| plugin.name.clone());
        let folder = || slug(&library.root.file_name().unwrap_or_default().to_string_lossy());
        library.config.package.name.clone().or(stated).unwrap_or_else(folder)
    }

    /// Whether the one plugin has another name than in the sources, or had none.
    pub fn renames(&self) -> bool {
        self.is_single && Self::sole(self.library).is_none_or(|it| it.name != self.loose().name)
    }

    /// What stands for the `old` in `old:name`, where that name's skill goes to `home`.
    pub fn prefix<'s>(&'s self, old: &'s str, home: Option<&Home>) -> &'s str {
        let is_ours = self.is_single && Self::sole(self.library).is_none_or(|it| it.name == old);
        let joined = home.filter(|home| home.is_merged() && !self.is_single);
        let unit = joined.and_then(|home| self.units.iter().find(|unit| unit.to == home.plugin));
        if is_ours { &self.loose().name } else { unit.map_or(old, |unit| &unit.name) }
    }

    pub fn loose(&self) -> &Unit {
        &self.units[self.loose]
    }

    /// The innermost plugin that holds `path`, and the rest of the path.
    pub fn unit_of<'p>(&self, path: &'p str) -> Option<(&Unit, &'p str)> {
        let mut folders = std::iter::once(path).chain(paths::ancestors(path));
        folders
            .find_map(|it| Some((&self.units[*self.by_folder.get(it)?], paths::below(path, it)?)))
    }

    /// Where `path` lies in the package, if it is in a plugin.
    pub fn place(&self, path: &str) -> Option<String> {
        self.unit_of(path).map(|(unit, rest)| within(&unit.to, rest))
    }

    /// Whether `path` is part of a plugin, and not of the project that its authors work in.
    pub fn ships(&self, path: &str) -> bool {
        self.unit_of(path).is_some_and(|(_, rest)| {
            let mut folders = std::iter::once(path).chain(paths::ancestors(path));
            !is_projects_own(rest) || folders.any(|it| is_hidden(it) && self.claimed.contains(it))
        })
    }

    /// Whether `path`, which is in no plugin, is meant for one all the same.
    pub fn adopts(&self, path: &str) -> bool {
        let mut folders = std::iter::once(path).chain(paths::ancestors(path));
        self.by_folder.is_empty()
            || self.unit_of(path).is_none()
                && !is_hidden(path)
                && !folders.any(|folder| self.linked.contains(folder))
    }

    /// Where a skill goes if nothing is done to it. `None` leaves it out.
    pub fn home(&self, skill: &Skill) -> Option<Home> {
        if !self.ships(&skill.folder) {
            let is_copy = self.library.original(self.library.file(skill.file)).is_some();
            let is_wanted =
                self.adopts(&skill.folder) && !is_copy && !self.taken.contains(&*skill.id);
            return is_wanted.then(|| self.new_home(Some(skill), &skill.id));
        }
        let (unit, rest) = self.unit_of(&skill.folder)?;
        Some(Home::whole(&unit.to, within(&unit.to, rest)))
    }

    /// The folder for a skill called `name` that is made from `first` and others.
    pub fn new_home(&self, first: Option<&Skill>, name: &str) -> Home {
        let unit =
            first.and_then(|it| self.unit_of(&it.folder)).map_or(self.loose(), |(unit, _)| unit);
        Home::whole(&unit.to, format!("{}/skills/{name}", unit.to))
    }

    pub fn library(&self) -> &'a Library {
        self.library
    }
}

/// `rest`, which may be empty, in `folder`.
pub fn within(folder: &str, rest: &str) -> String {
    paths::join(folder, rest).unwrap_or_default()
}

fn present(library: &Library) -> impl Iterator<Item = &Plugin> {
    library.plugins.iter().filter(|it| library.listing.get(&it.folder) == Some(Entry::Folder))
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.'))
}

/// Of a path from a plugin's root.
fn is_projects_own(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    top.starts_with('.') && ![".claude-plugin", ".mcp.json", ".lsp.json"].contains(&top)
        || ["CLAUDE.md", ".claude-plugin/marketplace.json"].contains(&path)
}
