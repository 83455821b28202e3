//! The sets that a page may count or list: what a folder, a plugin or a phase holds.

mod hooks;
mod sizes;

use rustc_hash::FxHashMap;

use super::plugins::holder;
use super::{Library, Role, SymbolId};
pub use crate::english::counts::Thing;
use crate::paths;
use crate::wording::slug;
use crate::workspace::{Kind, Location};

/// Whose things are meant.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Owner {
    /// The root is the library.
    Folder(String),
    /// A plugin that shares its folder with others, and picks its skills by path.
    Bundle(String),
    Phase(i32),
    Council,
}

#[derive(Debug, Clone)]
pub struct Group {
    /// For a message: "phase 2", "the library".
    pub title: String,
    /// What it offers, in order of path. Hooks and phases are no symbols, so they have none.
    pub members: Vec<SymbolId>,
    /// How many there are by each fair way of counting, in an order that is fixed for each kind of
    /// thing. The first is the plainest.
    pub sizes: Vec<usize>,
    /// False if the files leave doubt about the plainest size.
    pub is_exact: bool,
    /// One of them.
    pub at: Location,
}

pub struct Groups {
    groups: FxHashMap<Owner, Vec<(Thing, Group)>>,
    /// The plugins and the folders by their names, as slugs. `None` if several have it.
    named: FxHashMap<String, Option<Owner>>,
    /// The folders of the plugins.
    homes: FxHashMap<String, usize>,
    /// For each kind of thing, the plugin that has most of the library's, if one does.
    main: FxHashMap<Thing, Owner>,
}

impl Groups {
    pub(super) fn new(library: &Library) -> Self {
        let mut homes: FxHashMap<String, usize> = FxHashMap::default();
        library.plugins.iter().for_each(|it| *homes.entry(it.folder.clone()).or_default() += 1);
        let mut held: FxHashMap<(Owner, Thing), Vec<SymbolId>> = FxHashMap::default();
        let mut bundles: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        for plugin in library.plugins.iter().filter(|plugin| homes[&plugin.folder] > 1) {
            for path in &plugin.skill_paths {
                bundles.entry(path).or_default().push(&plugin.name);
            }
        }
        for (id, symbol) in library.symbols.iter().enumerate() {
            let (id, thing) = (SymbolId(id), Thing::from(symbol.kind));
            let mut owners: Vec<Owner> = Vec::new();
            let sites = symbol.sites.iter().map(|site| library.file(*site).path.as_str());
            for path in sites.filter(|_| thing != Thing::Plugin) {
                // A skill's own folder is no group, unless it is a plugin too.
                let is_own = |folder: &str| thing == Thing::Skill && folder == paths::parent(path);
                let folders =
                    paths::ancestors(path).filter(|it| !is_own(it) || homes.contains_key(*it));
                owners.extend(folders.map(|folder| Owner::Folder(folder.into())));
                let pickers = paths::ancestors(path).filter_map(|it| bundles.get(it)).flatten();
                owners.extend(pickers.map(|name| Owner::Bundle((*name).into())));
            }
            if thing == Thing::Plugin {
                let above = paths::ancestors(&symbol.home).chain([""]);
                owners.extend(above.map(|folder| Owner::Folder(folder.into())));
            }
            if let Some(skill) = library.skill_index(id).map(|index| &library.skills[index]) {
                let council = (skill.role == Role::Council).then_some(Owner::Council);
                owners.extend(skill.phase_number().map(Owner::Phase).or(council));
            }
            for owner in owners {
                let members = held.entry((owner, thing)).or_default();
                members.extend((members.last() != Some(&id)).then_some(id));
            }
        }
        let facts = sizes::Facts::new(library);
        let mut groups: FxHashMap<Owner, Vec<(Thing, Group)>> = FxHashMap::default();
        let symbols = held.keys().map(|key| (key.0.clone(), key.1, facts.group(key, &held)));
        for (owner, thing, group) in symbols.chain(hooks::groups(library)).chain(phases(library)) {
            groups.entry(owner).or_default().push((thing, group));
        }
        let named = names(library, &homes, groups.keys());
        let mut all = Self { groups, named, homes, main: FxHashMap::default() };
        for thing in Thing::ALL {
            let size = |owner: &Owner| all.of(owner, thing).map_or(0, |group| group.sizes[0]);
            let plugins =
                all.homes.keys().filter(|it| !it.is_empty()).map(|it| Owner::Folder(it.clone()));
            let main = plugins
                .filter(|it| size(it) * 2 > size(&Owner::library()))
                .min_by_key(Owner::title);
            all.main.extend(main.map(|owner| (thing, owner)));
        }
        all
    }

    pub fn main_plugin(&self, thing: Thing) -> Option<&Owner> {
        self.main.get(&thing)
    }

    pub fn of(&self, owner: &Owner, thing: Thing) -> Option<&Group> {
        let groups = self.groups.get(owner)?;
        groups.iter().find(|(held, _)| *held == thing).map(|(_, group)| group)
    }

    pub fn is_owner(&self, owner: &Owner) -> bool {
        self.groups.contains_key(owner)
    }

    /// The one plugin, or else the one folder, whose name has this slug.
    pub fn named(&self, slug: &str) -> Option<&Owner> {
        self.named.get(slug)?.as_ref()
    }

    pub fn is_plugin(&self, owner: &Owner) -> bool {
        matches!(owner, Owner::Folder(folder) if self.homes.contains_key(folder))
            || matches!(owner, Owner::Bundle(_))
    }

    /// Whether a page lies deep among the documents, where papers are kept and not kept true.
    pub fn is_shelved(&self, path: &str) -> bool {
        let Owner::Folder(top) = self.around(path) else { return false };
        paths::below(path, &top).is_some_and(|way| way.matches('/').count() > 1)
    }

    /// The folder that a page at `path` is about: the nearest that is a plugin or holds anything.
    pub fn around(&self, path: &str) -> Owner {
        let mut owners = paths::ancestors(path).map(|folder| Owner::Folder(folder.into()));
        let found = owners.find(|owner| self.is_owner(owner) || self.is_plugin(owner));
        found.unwrap_or_else(Owner::library)
    }
}

impl Owner {
    pub fn library() -> Self {
        Self::Folder(String::new())
    }

    pub fn is_phased(&self) -> bool {
        matches!(self, Self::Phase(_) | Self::Council)
    }

    pub fn title(&self) -> String {
        match self {
            Self::Folder(folder) if folder.is_empty() => "the library".into(),
            Self::Folder(name) | Self::Bundle(name) => format!("`{name}`"),
            Self::Phase(number) => format!("phase {number}"),
            Self::Council => "the council".into(),
        }
    }
}

/// Where few skills have a phase, the pages count the phases of other things as well.
fn phases(library: &Library) -> Option<(Owner, Thing, Group)> {
    let (phases, is_declared) = (&library.phases.all, library.phases.taxonomy.is_some());
    let placed = library.skills.iter().filter(|skill| skill.phase.is_some()).count();
    let at =
        phases.last().filter(|_| is_declared || placed * 2 >= library.skills.len())?.at.clone();
    let from_one = phases.len() - usize::from(phases[0].number == 0 && !is_declared);
    let (title, sizes) = (Owner::library().title(), vec![phases.len(), from_one]);
    let group = Group { title, members: Vec::new(), sizes, is_exact: true, at };
    Some((Owner::library(), Thing::Phase, group))
}

fn names<'a>(
    library: &Library,
    homes: &FxHashMap<String, usize>,
    owners: impl Iterator<Item = &'a Owner>,
) -> FxHashMap<String, Option<Owner>> {
    let index = |entries: Vec<(&str, Owner)>| {
        let mut index: FxHashMap<String, Option<Owner>> = FxHashMap::default();
        for (name, owner) in entries {
            let known = index.entry(slug(name)).or_insert_with(|| Some(owner.clone()));
            known.take_if(|known| *known != owner);
        }
        index
    };
    let folders = owners.filter_map(|owner| match owner {
        Owner::Folder(folder) => Some((paths::name(folder), owner.clone())),
        _ => None,
    });
    let folders = folders.filter(|(name, _)| !name.is_empty() && Thing::of(name).is_none());
    let plugins = library.plugins.iter().map(|plugin| match homes[&plugin.folder] {
        1 => (plugin.name.as_str(), Owner::Folder(plugin.folder.clone())),
        _ => (plugin.name.as_str(), Owner::Bundle(plugin.name.clone())),
    });
    let markets =
        library.files.iter().filter(|file| file.kind == Kind::Marketplace).filter_map(|file| {
            Some((file.doc.json().ok()?.get("name")?.text()?, Owner::Folder(holder(file).into())))
        });
    let mut named = index(markets.collect());
    named.extend(index(folders.collect()));
    named.extend(index(plugins.collect()).into_iter().filter(|(_, owner)| owner.is_some()));
    named
}
