//! The plugins that a library's manifests declare.

use super::{File, FileId, Kind, Listing};
use crate::paths;

#[derive(Debug)]
pub struct Plugin {
    pub name: String,
    /// The folder that holds `.claude-plugin/`.
    pub folder: String,
    /// Its plugin.json, unless only a marketplace entry declares it.
    pub manifest: Option<FileId>,
}

pub(super) fn read(files: &[File], _listing: &Listing) -> Vec<Plugin> {
    let name_in = |node: &crate::document::Node| node.get("name")?.text().map(String::from);
    let holder = |file: &File| paths::parent(paths::parent(&file.path)).to_owned();
    let of_kind = |kind| files.iter().filter(move |file| file.kind == kind);
    let mut plugins: Vec<Plugin> = of_kind(Kind::PluginManifest)
        .filter_map(|file| {
            Some(Plugin {
                name: name_in(file.doc.json().ok()?)?,
                folder: holder(file),
                manifest: Some(file.id),
            })
        })
        .collect();
    for file in of_kind(Kind::Marketplace) {
        let entries = file
            .doc
            .json()
            .ok()
            .and_then(|root| root.get("plugins"))
            .map_or(&[][..], |list| list.items());
        for entry in entries {
            let folder =
                entry.get("source").and_then(|source| paths::join(&holder(file), source.text()?));
            if let Some((name, folder)) = name_in(entry).zip(folder)
                && !plugins.iter().any(|plugin| plugin.name == name)
            {
                plugins.push(Plugin { name, folder, manifest: None });
            }
        }
    }
    plugins
}
