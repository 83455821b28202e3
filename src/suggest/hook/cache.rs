//! Keeps the router of a library that is not packaged, so that a hook need not read the library.
//!
//! The file holds a line of JSON and then the index. It serves until a watched path changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::{self, DAY};
use crate::error::Result;
use crate::library::config::routing::SuggestConfig;
use crate::library::registry::{REGISTRY_FILE, Registry, read_file};
use crate::library::{CONFIG_FILE, Library, find_root};
use crate::paths;
use crate::suggest::Router;
use crate::suggest::ranking::{Index, MAX_INDEX_SIZE};

#[derive(Serialize, Deserialize)]
struct Header {
    /// From the library's root.
    watched: Vec<PathBuf>,
    fingerprint: String,
    settings: SuggestConfig,
    registry: Registry,
}

pub(super) fn router(folder: &Path, registry: Option<&Path>) -> Result<Router> {
    let root = find_root(folder)?;
    let given = registry.map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let name = store::digest(&[store::bytes(&root), given.as_deref().map_or(&[], store::bytes)]);
    let folder = store::folder("libraries");
    if let Some(router) = folder.as_ref().and_then(|folder| read(&folder.join(&name), &root)) {
        return Ok(router);
    }
    let library = Library::load(&root)?;
    let watched: Vec<PathBuf> =
        watched(&library).into_iter().map(PathBuf::from).chain(given).collect();
    let fingerprint = fingerprint(&root, &watched);
    let Router { registry, settings, index } =
        Router::new(&library, Router::registry_of(&library, registry)?);
    let header = Header { watched, fingerprint, settings, registry };
    if let (Some(folder), Ok(line)) = (folder, serde_json::to_string(&header)) {
        store::expire(&folder, DAY);
        let _ = store::write(&folder.join(name), &[&line, "\n", index.text()]);
    }
    Ok(Router { registry: header.registry, settings: header.settings, index })
}

fn read(path: &Path, root: &Path) -> Option<Router> {
    // What is not watched, such as bundled documents, is caught up with daily.
    if store::is_older(path, DAY) {
        return None;
    }
    let text = read_file(path, MAX_INDEX_SIZE).ok()?;
    let (line, _) = text.split_once('\n')?;
    let header: Header = serde_json::from_str(line).ok()?;
    if header.fingerprint != fingerprint(root, &header.watched) {
        return None;
    }
    let start = line.len() + 1;
    Some(Router {
        registry: header.registry,
        settings: header.settings,
        index: Index::within(text, start)?,
    })
}

/// The skills, the folders in which new ones would appear, and the files of hints.
fn watched(library: &Library) -> BTreeSet<&str> {
    let skills = library.skills.iter().flat_map(|skill| {
        let above = paths::ancestors(&skill.folder).filter(|folder| !folder.is_empty());
        [library.file(skill.file).path.as_str(), paths::parent(&skill.folder)]
            .into_iter()
            .chain(above)
    });
    let registry = library.registry_file().map(|file| file.path.as_str());
    skills.chain(registry).chain([CONFIG_FILE, REGISTRY_FILE, "skills", ".claude/skills"]).collect()
}

fn fingerprint(root: &Path, watched: &[PathBuf]) -> String {
    let stamp = |path: &PathBuf| {
        let found = root.join(path).metadata().ok()?;
        let modified = found.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
        Some([modified.as_nanos(), found.len().into()])
    };
    let stamps = watched.iter().flat_map(|path| stamp(path).unwrap_or_default());
    let stamps: Vec<u8> = stamps.flat_map(u128::to_le_bytes).collect();
    store::digest(&[env!("CARGO_PKG_VERSION").as_bytes(), &stamps])
}
