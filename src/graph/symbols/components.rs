//! Skills, agents, commands and plugins as symbols. The copies of one for several clients are one
//! symbol with several sites.

use rustc_hash::FxHashMap;

use super::{Library, Plugin, Skill};
use crate::client::{self, Client};
pub use crate::english::names::Noun;
use crate::paths;
use crate::syntax::Node;
use crate::wording::{has_any, slug};
use crate::workspace::{File, FileId, Kind, Location};

/// An index into [`Library::symbols`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub usize);

#[derive(Debug)]
pub struct Symbol {
    pub kind: Noun,
    /// What the client calls it: a skill's folder, an agent's `name`, a command's file.
    pub name: String,
    /// Its other name: a skill's or a command's `name`, or an agent's file.
    pub alias: Option<String>,
    /// An index into [`Library::plugins`].
    pub plugin: Option<usize>,
    /// The folder of that plugin, or the root.
    pub home: String,
    /// The file that defines it, then those of its copies.
    pub sites: Vec<FileId>,
    /// Where its name is declared.
    pub at: Location,
}

#[derive(Default)]
pub(super) struct Index {
    /// Each list is in order of home.
    by_name: FxHashMap<String, Vec<SymbolId>>,
    by_file: FxHashMap<FileId, SymbolId>,
}

impl Library {
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0]
    }

    pub fn symbols_named(&self, name: &str) -> &[SymbolId] {
        self.index.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Every name that a symbol goes by, once.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.index.by_name.keys()
    }

    /// The skill, agent or command that `file` defines, is a copy of, or is bundled with.
    pub fn symbol_of(&self, file: &File) -> Option<SymbolId> {
        let of = |id| self.index.by_file.get(&id).copied();
        of(file.id).or_else(|| of(self.skill_of(file)?.file))
    }

    /// The index in [`Library::skills`] of a skill's real folder.
    pub fn skill_index(&self, id: SymbolId) -> Option<usize> {
        let symbol = self.symbol(id);
        self.file(symbol.sites[0]).skill.filter(|_| symbol.kind == Noun::Skill)
    }

    pub fn count_of(&self, kind: Noun) -> usize {
        self.symbols.iter().filter(|symbol| symbol.kind == kind).count()
    }

    /// The file of which `file` is a copy, if it is one.
    pub fn original(&self, file: &File) -> Option<&File> {
        let real = self.file(self.symbol(self.symbol_of(file)?).sites[0]);
        let within = |copy: &Skill| paths::below(&file.path, &copy.folder);
        let found =
            match self.skill_of(file).and_then(within).filter(|_| file.kind == Kind::Bundled) {
                Some(within) => self.file_at(&paths::join(paths::parent(&real.path), within)?)?,
                None => real,
            };
        (found.id != file.id).then_some(found)
    }
}

pub(super) fn read(library: &Library) -> (Vec<Symbol>, Index) {
    let position = |plugin: &Plugin| library.plugins.element_offset(plugin);
    let owners = library.plugins_of_skills();
    let skills = library.skills.iter().zip(owners).map(|(skill, plugin)| {
        let names = (skill.id.as_str(), skill.name.as_deref());
        symbol(library, Noun::Skill, names, plugin.and_then(position), skill.at.clone())
    });
    let callable = library.files.iter().filter_map(|file| {
        let kind = match file.kind {
            Kind::Agent => Noun::Agent,
            Kind::Command => Noun::Command,
            _ => return None,
        };
        let stem = client::stem(paths::name(&file.path));
        let declared = file.doc.field("name");
        let names = match declared.and_then(Node::text).map(str::trim) {
            Some(name) if kind == Noun::Agent && !name.contains(' ') => (name, Some(stem)),
            name => (stem, name),
        };
        let at = file.at(declared.map_or_else(|| file.doc.line(1), Node::inner_span));
        Some(symbol(library, kind, names, library.plugin_of(&file.path).and_then(position), at))
    });
    let mut symbols = merged(library, skills.chain(callable).collect());
    let mut index = Index::default();
    for (id, symbol) in symbols.iter().enumerate() {
        index.by_file.extend(symbol.sites.iter().map(|site| (*site, SymbolId(id))));
    }
    let marketplace = library.files.iter().find(|file| file.kind == Kind::Marketplace);
    symbols.extend(library.plugins.iter().enumerate().filter_map(|(number, plugin)| {
        let file = plugin.manifest.map(|id| library.file(id)).or(marketplace)?;
        let name = file.doc.json().ok()?.get("name").filter(|_| plugin.manifest.is_some());
        let at = file.at(name.map_or_else(|| file.doc.line(1), Node::inner_span));
        Some(symbol(library, Noun::Plugin, (&plugin.name, None), Some(number), at))
    }));
    for (id, symbol) in symbols.iter().enumerate() {
        for name in std::iter::once(&symbol.name).chain(&symbol.alias) {
            let named = index.by_name.entry(name.clone());
            named.or_insert_with(|| Vec::with_capacity(1)).push(SymbolId(id));
        }
    }
    index.by_name.values_mut().for_each(|ids| ids.sort_by_key(|id| &symbols[id.0].home));
    symbols.shrink_to_fit();
    (symbols, index)
}

fn symbol(
    library: &Library,
    kind: Noun,
    (name, alias): (&str, Option<&str>),
    plugin: Option<usize>,
    at: Location,
) -> Symbol {
    // A `name` may carry the prefix that users type before it.
    let last = |name: &str| name.rsplit(':').next().unwrap_or(name).to_owned();
    let (name, alias) = (last(name), alias.map(last));
    let alias = alias.filter(|alias| *alias != name && !alias.is_empty());
    let home = plugin.map(|plugin| library.plugins[plugin].folder.clone()).unwrap_or_default();
    Symbol { kind, name, alias, plugin, home, sites: vec![at.file], at }
}

/// A namesake is a copy if it is kept for another client, or says the same of itself within the same
/// plugin. In two plugins side by side it is another symbol.
fn merged(library: &Library, mut found: Vec<Symbol>) -> Vec<Symbol> {
    let file = |symbol: &Symbol| library.file(symbol.sites[0]);
    let description = |symbol: &Symbol| file(symbol).doc.field("description").and_then(Node::text);
    let port = |path| port(library, path);
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    found.iter().for_each(|symbol| *uses.entry(&symbol.name).or_default() += 1);
    let is_shared: Vec<bool> = found.iter().map(|symbol| uses[&*symbol.name] > 1).collect();
    let mut is_shared = is_shared.into_iter();
    let mut shared: Vec<Symbol> =
        found.extract_if(.., |_| is_shared.next() == Some(true)).collect();
    shared.sort_by_cached_key(|it| (port(&file(it).path), file(it).path.matches('/').count()));
    let mut by_home: FxHashMap<(Noun, String, String), Vec<usize>> = FxHashMap::default();
    let mut by_text = FxHashMap::default();
    for symbol in shared {
        let (path, said) = (&file(&symbol).path, description(&symbol));
        let text = (symbol.kind, symbol.name.clone(), said.map(slug));
        let key = |home: &str| (symbol.kind, symbol.name.clone(), home.to_owned());
        let nearby = paths::ancestors(path).filter_map(|home| by_home.get(&key(home))).flatten();
        let is_same = |real: &&usize| {
            let real = &found[**real];
            port(&file(real).path) != port(path)
                || said.is_some()
                    && description(real) == said
                    && paths::parent(&file(real).path) != paths::parent(path)
        };
        match nearby.take(16).find(is_same).or(by_text.get(&text).filter(|_| port(path).is_some()))
        {
            Some(&real) => found[real].sites.extend(symbol.sites),
            None => {
                by_home.entry(key(&symbol.home)).or_default().push(found.len());
                by_text.entry(text).or_insert(found.len());
                found.push(symbol);
            }
        }
    }
    found.sort_by_key(|symbol| symbol.sites[0]);
    found
}

/// The folder that keeps `path` for one client: a hidden one, or one named after a client. A plugin
/// with such a name is about that client, and not for it.
fn port<'a>(library: &Library, path: &'a str) -> Option<(bool, &'a str)> {
    let is_named = |name: &str| Client::ALL.iter().any(|it| has_any(name, it.profile().ports));
    let is_plugin =
        |folder| library.listing.get(&format!("{folder}/.claude-plugin/plugin.json")).is_some();
    let folders = paths::ancestors(paths::parent(path)).map(|folder| (folder, paths::name(folder)));
    let (_, name) = folders
        .filter(|(folder, name)| name.starts_with('.') || is_named(name) && !is_plugin(*folder))
        .last()?;
    Some((name != Client::Claude.profile().folder, name))
}
