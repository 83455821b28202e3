//! The fair ways of counting a group's symbols.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Group, Owner, Thing};
use crate::english::counts::{is_attic, is_retiring};
use crate::english::is_sample_folder;
use crate::graph::plugins::{holder, offers};
use crate::graph::{Library, Noun, Symbol, SymbolId, fact};
use crate::paths;
use crate::wording::is_any;
use crate::workspace::{Entry, File, Kind};

pub(super) struct Facts<'a> {
    library: &'a Library,
    /// How many files below each folder look like a thing and are not loaded, such as a `skill.md`.
    strays: FxHashMap<(&'a str, Thing), usize>,
    /// How many entries, and how many local ones, the marketplace of a folder has.
    offered: FxHashMap<&'a str, (usize, usize)>,
    /// The folders of the plugins that a marketplace offers.
    on_offer: FxHashSet<String>,
    /// How many folders there are in each that holds a plugin.
    folders: FxHashMap<&'a str, usize>,
    /// The skills and groups of skills that manifests name.
    picked: FxHashSet<&'a str>,
}

impl Library {
    /// Whether a symbol is deprecated, or for the maintainers alone.
    pub fn is_retired(&self, symbol: &Symbol) -> bool {
        let description = match symbol.plugin.filter(|_| symbol.kind == Noun::Plugin) {
            Some(plugin) => self.plugins[plugin].description.as_deref(),
            None => self.fact_of(symbol, "description"),
        };
        let is_set = |key| self.fact_of(symbol, key).is_some_and(|it| is_any(it, &["true"]));
        let readme = (symbol.kind == Noun::Plugin)
            .then(|| self.file_at(&paths::join(&symbol.home, "README.md")?));
        let opening = readme
            .flatten()
            .and_then(|it| Some(it.doc.slice(&it.doc.markdown().paragraphs.first()?.span)));
        is_set("deprecated")
            || is_set("internal")
            || [description, opening].into_iter().flatten().any(is_retiring)
    }

    pub fn is_user_facing(&self, symbol: &Symbol) -> bool {
        self.fact_of(symbol, "user-invocable").is_none_or(|it| !is_any(it, &["false"]))
    }

    /// Whether it lies in another skill's folder, or in a folder below that of its kind.
    pub fn is_nested(&self, symbol: &Symbol) -> bool {
        let folder = paths::parent(&self.file(symbol.sites[0]).path);
        match symbol.kind {
            Noun::Skill => self.skill_holding(folder).is_some(),
            Noun::Agent | Noun::Command => Thing::of(paths::name(folder)).is_none(),
            Noun::Plugin => symbol.home.is_empty(),
        }
    }

    fn fact_of(&self, symbol: &Symbol, key: &str) -> Option<&str> {
        fact(self.file(symbol.sites[0]), key)?.text()
    }
}

impl<'a> Facts<'a> {
    pub fn new(library: &'a Library) -> Self {
        let picked = library.plugins.iter().flat_map(|it| &it.skill_paths).map(String::as_str);
        let (strays, offered, on_offer) = Default::default();
        let mut folders: FxHashMap<&str, usize> =
            library.plugins.iter().map(|it| (paths::parent(&it.folder), 0)).collect();
        for (path, entry) in library.listing.iter() {
            if entry == Entry::Folder && !is_put_away(paths::name(path)) {
                folders.entry(paths::parent(path)).and_modify(|count| *count += 1);
            }
        }
        let mut facts =
            Self { library, strays, offered, on_offer, folders, picked: picked.collect() };
        for file in &library.files {
            if let Some(thing) = stray(file) {
                for folder in paths::ancestors(&file.path) {
                    *facts.strays.entry((folder, thing)).or_default() += 1;
                }
            } else if file.kind == Kind::Marketplace {
                let offers = offers(file, &library.listing);
                let local = offers.iter().filter(|offer| offer.folder.is_some()).count();
                facts.offered.entry(holder(file)).or_insert((offers.len(), local));
                facts.on_offer.extend(offers.into_iter().filter_map(|offer| offer.folder));
            }
        }
        facts
    }

    pub fn group(
        &self,
        key: &(Owner, Thing),
        held: &FxHashMap<(Owner, Thing), Vec<SymbolId>>,
    ) -> Group {
        let (library, (owner, thing), all) = (self.library, key, &held[key]);
        let folder = if let Owner::Folder(folder) = owner { Some(folder.as_str()) } else { None };
        let members = self.shipped(all);
        let symbols = || members.iter().map(|id| library.symbol(*id));
        let count = |keep: &dyn Fn(&Symbol) -> bool| symbols().filter(|it| keep(it)).count();
        let (size, unnested) = (members.len(), count(&|it| !library.is_nested(it)));
        let is_picked = |symbol: &Symbol| {
            let picks = symbol.plugin.is_some_and(|it| !library.plugins[it].skill_paths.is_empty());
            let mut folders = paths::ancestors(&library.file(symbol.sites[0]).path);
            !picks || *thing != Thing::Skill || folders.any(|it| self.picked.contains(it))
        };
        let distinct = symbols().map(|it| &it.name).collect::<FxHashSet<_>>().len();
        // Two namesakes that were taken for copies may be counted as two.
        let sites =
            symbols().flat_map(|it| &it.sites).map(|site| library.file(*site).path.as_str());
        let files = sites.filter(|path| !path.split('/').any(is_put_away)).count();
        let mut sizes = vec![
            size,
            all.len(),
            files,
            unnested,
            distinct,
            count(&|it| library.is_user_facing(it)),
            count(&|it| !library.is_retired(it)),
            count(&|it| self.on_offer.contains(&it.home)),
            count(&is_picked),
            count(&|it| self.is_placed(it)),
        ];
        let strays = folder.and_then(|it| self.strays.get(&(it, *thing))).map_or(0, |it| *it);
        sizes.push(size + strays);
        let mut is_exact = strays == 0 && unnested == size && distinct * 10 >= size * 9;
        match thing {
            // A user calls a skill as a command, so people count them together.
            Thing::Command => {
                let skills = held.get(&(owner.clone(), Thing::Skill)).map(|all| self.shipped(all));
                let skills = skills.iter().flatten().map(|id| library.symbol(*id));
                let callable: Vec<_> = skills.filter(|it| library.is_user_facing(it)).collect();
                let names: FxHashSet<_> =
                    symbols().chain(callable.clone()).map(|it| &it.name).collect();
                sizes.extend([callable.len(), size + callable.len(), names.len()]);
            }
            Thing::Plugin => {
                let offered = folder.and_then(|it| self.offered.get(it)).copied();
                let (entries, local) = offered.unwrap_or((size, size));
                sizes.splice(..0, [entries, local]);
                // People count the folders, whether or not each is offered or has its manifest right.
                let shelf = paths::parent(&library.symbol(members[0]).home);
                let folders = self.folders.get(shelf).filter(|_| !shelf.is_empty());
                sizes.push(folders.copied().unwrap_or(size));
                is_exact = entries == size && folders.is_none_or(|folders| *folders <= size);
            }
            _ => sizes.push(count(&|it| library.fact_of(it, "description").is_some())),
        }
        let at = library.symbol(members[size - 1]).at.clone();
        Group { title: owner.title(), members, sizes, is_exact, at }
    }

    /// Without those in hidden folders or archives, and strays outside `skills/`. A filter applies
    /// only if it leaves most, or a plugin's, so a library may live in `.claude/skills`.
    fn shipped(&self, all: &[SymbolId]) -> Vec<SymbolId> {
        let library = self.library;
        let has_folder = |id: &SymbolId, test: fn(&str) -> bool| {
            let symbol = library.symbol(*id);
            let path = &library.file(symbol.sites[0]).path;
            // A skill's own folder is named for what it does.
            let path = match symbol.kind {
                Noun::Plugin => &symbol.home,
                Noun::Skill if !paths::name(paths::parent(path)).starts_with(['.', '_']) => {
                    paths::parent(paths::parent(path))
                }
                _ => paths::parent(path),
            };
            path.split('/').any(test)
        };
        let is_shown = |id: &SymbolId| !has_folder(id, is_put_away);
        let mut kept: Vec<SymbolId> = all.iter().copied().filter(is_shown).collect();
        let is_in_plugin = |id: &SymbolId| library.symbol(*id).plugin.is_some();
        let is_hidden = |id: &&SymbolId| has_folder(id, |name| name.starts_with(['.', '_']));
        let is_home = kept.len() < all.iter().filter(is_hidden).count();
        if kept.is_empty() || is_home && !kept.iter().any(is_in_plugin) {
            kept = all.to_vec();
        }
        let is_placed = |id: &SymbolId| self.is_placed(library.symbol(*id));
        if kept.iter().filter(|id| is_placed(id)).count() * 4 >= kept.len() * 3 {
            kept.retain(is_placed);
        }
        kept
    }

    /// Whether it lies where its plugin loads it from or, without one, in a folder of its kind.
    fn is_placed(&self, symbol: &Symbol) -> bool {
        let folder = paths::parent(&self.library.file(symbol.sites[0]).path);
        let way = paths::below(folder, &symbol.home).unwrap_or(folder);
        let mut names = way.split('/').take(if symbol.plugin.is_some() { 1 } else { usize::MAX });
        symbol.kind == Noun::Plugin
            || symbol.kind == Noun::Skill && !way.contains('/')
            // It is laid out as a plugin of its own, though no manifest says so yet.
            || way == format!("{0}/skills/{0}", symbol.name)
            || names.any(|name| Noun::of_plural(name) == Some(symbol.kind))
            || paths::ancestors(folder).chain([folder]).any(|it| self.picked.contains(it))
    }
}

fn is_put_away(folder: &str) -> bool {
    folder.starts_with(['.', '_']) || is_attic(folder)
}

/// What a file looks like by its name and place, though no client loads it as one.
fn stray(file: &File) -> Option<Thing> {
    let (name, folder) = (paths::name(&file.path), paths::parent(&file.path));
    let is_unloaded = !matches!(file.kind, Kind::Skill | Kind::Agent | Kind::Command);
    let thing = match Noun::of_plural(paths::name(folder)) {
        _ if name.eq_ignore_ascii_case("SKILL.md") => Thing::Skill,
        Some(noun @ (Noun::Agent | Noun::Command)) if file.kind == Kind::Other => noun.into(),
        _ => return None,
    };
    let is_aside =
        |name: &str| is_put_away(name) || is_sample_folder(name) || name.starts_with("test");
    let is_shown = file.skill.is_none() && !folder.split('/').any(is_aside);
    (is_unloaded
        && is_shown
        && file.is_markdown()
        && !name.eq_ignore_ascii_case("README.md")
        && !folder.is_empty())
    .then_some(thing)
}
