//! The plugins that a library's manifests declare.

use rustc_hash::FxHashMap;

use super::{Library, Skill};
use crate::paths;
use crate::syntax::Node;
use crate::workspace::{File, FileId, Kind, Listing, parts};

#[derive(Debug)]
pub struct Plugin {
    pub name: String,
    pub description: Option<String>,
    /// The folder that its paths start from.
    pub folder: String,
    /// Its plugin.json, unless only a marketplace entry declares it.
    pub manifest: Option<FileId>,
    /// The skills and groups of skills that its manifests name, from the library's root.
    pub skill_paths: Vec<String>,
}

/// An item of a marketplace's `plugins`.
pub struct Offer<'a> {
    pub entry: &'a Node,
    /// Where its `source` leads, if that is a path inside the library.
    pub folder: Option<String>,
    /// Whether no other entry has that source.
    pub is_sole: bool,
}

impl Library {
    /// The files of hooks, servers and monitors that Claude Code loads, each with its plugin.
    pub fn plugin_parts(&self) -> FxHashMap<FileId, &Plugin> {
        let mut found = FxHashMap::default();
        for plugin in self.plugins.iter().rev() {
            let manifest = plugin.manifest.map(|id| &*self.file(id).doc);
            let files =
                parts::of(&plugin.folder, manifest).filter_map(|(path, _)| self.file_at(&path));
            found.extend(files.map(|file| (file.id, plugin)));
        }
        found
    }

    /// The plugin of each skill, in the order of [`Library::skills`]. Where several plugins share a
    /// folder, the one that names the skill has it.
    pub fn plugins_of_skills(&self) -> Vec<Option<&Plugin>> {
        let plugins = || self.plugins.iter().rev();
        let by_folder: FxHashMap<&str, &Plugin> =
            plugins().map(|plugin| (plugin.folder.as_str(), plugin)).collect();
        let by_claim: FxHashMap<&str, &Plugin> = plugins()
            .flat_map(|plugin| plugin.skill_paths.iter().map(move |path| (path.as_str(), plugin)))
            .collect();
        let owner = |skill: &Skill| {
            let mut folders = paths::ancestors(&self.file(skill.file).path);
            folders.find_map(|folder| by_claim.get(folder).or(by_folder.get(folder))).copied()
        };
        self.skills.iter().map(owner).collect()
    }
}

impl Offer<'_> {
    /// The plugin.json at its source, if there is one and it parses.
    pub fn manifest<'a>(&self, library: &'a Library) -> Option<(&'a File, &'a Node)> {
        let path = paths::join(self.folder.as_ref()?, ".claude-plugin/plugin.json")?;
        let file = library.file_at(&path)?;
        Some((file, file.doc.json().ok()?))
    }
}

/// The folder that a manifest or hooks.json speaks for: the one above its own.
pub fn holder(file: &File) -> &str {
    paths::parent(paths::parent(&file.path))
}

/// A list's items, or a lone value as a list of one.
pub fn one_or_many(node: &Node) -> &[Node] {
    if node.text().is_some() { std::slice::from_ref(node) } else { node.items() }
}

/// The entries of a marketplace.
pub fn offers<'a>(marketplace: &'a File, listing: &Listing) -> Vec<Offer<'a>> {
    let Ok(root) = marketplace.doc.json() else { return Vec::new() };
    let plugin_root = root.get("metadata").and_then(|metadata| metadata.get("pluginRoot")?.text());
    let folder = |entry: &Node| {
        let source = entry.get("source")?.text()?;
        let direct = paths::join(holder(marketplace), source);
        match plugin_root {
            Some(base) if !direct.as_ref().is_some_and(|direct| listing.exists(direct)) => {
                paths::join(&paths::join(holder(marketplace), base)?, source)
            }
            _ => direct,
        }
    };
    let entries = root.get("plugins").map_or(&[][..], Node::items);
    let folders: Vec<Option<String>> = entries.iter().map(folder).collect();
    let mut sharers: FxHashMap<_, usize> = FxHashMap::default();
    folders.iter().for_each(|folder| *sharers.entry(folder).or_default() += 1);
    let offer = |(entry, folder): (_, &Option<String>)| Offer {
        entry,
        folder: folder.clone(),
        is_sole: sharers[folder] == 1,
    };
    entries.iter().zip(&folders).map(offer).collect()
}

pub(super) fn read(files: &[File], listing: &Listing) -> Vec<Plugin> {
    let of_kind = |kind| files.iter().filter(move |file| file.kind == kind);
    let manifests = of_kind(Kind::PluginManifest)
        .filter_map(|file| declared(file.doc.json().ok()?, holder(file), Some(file.id)));
    let offered = of_kind(Kind::Marketplace)
        .flat_map(|file| offers(file, listing))
        .filter_map(|offer| declared(offer.entry, &offer.folder?, None));
    let mut plugins: Vec<Plugin> = Vec::new();
    let mut seen: FxHashMap<(String, String), usize> = FxHashMap::default();
    for plugin in manifests.chain(offered) {
        let key = (plugin.name.clone(), plugin.folder.clone());
        let index = *seen.entry(key).or_insert(plugins.len());
        match plugins.get_mut(index) {
            Some(known) => {
                known.skill_paths.extend(plugin.skill_paths);
                known.description = known.description.take().or(plugin.description);
            }
            None => plugins.push(plugin),
        }
    }
    plugins
}

fn declared(node: &Node, folder: &str, manifest: Option<FileId>) -> Option<Plugin> {
    let text = |key| node.get(key)?.text().map(String::from);
    let skills = node.get("skills").map_or(&[][..], one_or_many);
    Some(Plugin {
        name: text("name")?,
        description: text("description"),
        folder: folder.to_owned(),
        manifest,
        skill_paths: skills.iter().filter_map(|path| paths::join(folder, path.text()?)).collect(),
    })
}
