//! A plugin's files of hooks, servers and monitors: those in the usual places, and those that its
//! manifest names, whatever they are called.

use rustc_hash::FxHashMap;

use super::{Kind, Loaded};
use crate::paths;
use crate::syntax::{Document, Node};

/// Each kind, its key in plugin.json and its usual place.
const PARTS: [(Kind, &str, &str); 4] = [
    (Kind::Hooks, "hooks", "hooks/hooks.json"),
    (Kind::McpServers, "mcpServers", ".mcp.json"),
    (Kind::LanguageServers, "lspServers", ".lsp.json"),
    (Kind::Monitors, "monitors", "monitors/monitors.json"),
];

/// The paths of the plugin in `folder`. They need not exist.
pub fn of<'a>(
    folder: &'a str,
    manifest: Option<&'a Document>,
) -> impl Iterator<Item = (String, Kind)> {
    let root = manifest.and_then(|doc| doc.json().ok());
    PARTS.into_iter().flat_map(move |(kind, key, usual)| {
        let value = root
            .and_then(|root| root.get(key).or(root.get("experimental").and_then(|it| it.get(key))));
        let named = value.into_iter().flat_map(|value| value.items().iter().chain([value]));
        let named = named.filter_map(Node::text).filter(|path| path.ends_with(".json"));
        named.chain([usual]).filter_map(move |path| Some((paths::join(folder, path)?, kind)))
    })
}

/// The paths of every plugin whose manifest is among `loaded`.
pub(super) fn of_all(loaded: &[Loaded]) -> FxHashMap<String, Kind> {
    let folder = |file: &'_ Loaded| {
        let above = file.path.strip_suffix(".claude-plugin/plugin.json")?;
        Some(of(above, Some(&file.doc)).collect::<Vec<_>>())
    };
    loaded.iter().filter_map(folder).flatten().collect()
}
