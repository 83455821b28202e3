//! Keeps the router of a library that is not packaged, so that a hook need not read the library.
//!
//! The file holds a line of JSON and then the index, once a prompt has needed one. It serves until
//! a watched path changes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, read_to_string};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::{self, DAY};
use crate::commands::suggest::Router;
use crate::commands::suggest::examples::{self, Examples};
use crate::commands::suggest::meaning::Model;
use crate::commands::suggest::ranking::Index;
use crate::error::Result;
use crate::graph::Library;
use crate::graph::registry::{REGISTRY_FILE, Registry};
use crate::paths;
use crate::workspace::config::routing::SuggestConfig;
use crate::workspace::{CONFIG_FILE, find_root};

#[derive(Serialize, Deserialize)]
struct Header {
    /// From the library's root.
    watched: Vec<PathBuf>,
    fingerprint: String,
    settings: SuggestConfig,
    registry: Registry,
}

pub(super) fn router(
    folder: &Path,
    registry: Option<&Path>,
    with_index: bool,
) -> Result<(Router, Option<Model>)> {
    let root = find_root(folder)?;
    let given = registry.and_then(|path| std::path::absolute(path).ok());
    let name = store::digest(&[store::bytes(&root), given.as_deref().map_or(&[], store::bytes)]);
    let folder = store::folder("libraries");
    let kept = folder.as_ref().and_then(|folder| read(&folder.join(&name), &root, with_index));
    let model =
        |settings: &SuggestConfig| with_index.then(|| super::model(settings, &root)).flatten();
    if let Some(router) = kept {
        let model = model(&router.settings);
        if model.as_ref().is_none_or(|model| router.index.is_embedded_by(model)) {
            return Ok((router, model));
        }
    }
    let library = Library::load(&root)?;
    let examples = if with_index { Examples::of(&library) } else { Examples::default() };
    let homes = library.skills.iter().map(|skill| Path::new(&skill.folder).join(examples::FOLDER));
    let watched = watched(&library, &examples).into_iter().map(PathBuf::from);
    let watched: Vec<_> = watched.chain(homes).chain(given).collect();
    let header = Header {
        fingerprint: fingerprint(&root, &watched),
        watched,
        settings: library.config.suggest.clone(),
        registry: Router::registry_of(&library, registry)?,
    };
    let mut index = if with_index {
        Index::build(&library, &header.registry, &examples.all)
    } else {
        Index::default()
    };
    let model = model(&header.settings);
    let model = model.filter(|model| index.embed(&library, &header.registry, model).is_ok());
    if let (Some(folder), Ok(line)) = (folder, serde_json::to_string(&header)) {
        store::expire(&folder, DAY);
        let _ = store::write(&folder.join(name), &[&line, "\n", index.text()]);
    }
    Ok((Router { registry: header.registry, settings: header.settings, index }, model))
}

fn read(path: &Path, root: &Path, with_index: bool) -> Option<Router> {
    // What is not watched, such as bundled documents, is caught up with daily.
    if store::is_older(path, DAY) {
        return None;
    }
    let (mut file, mut line) = (BufReader::new(File::open(path).ok()?), String::new());
    file.read_line(&mut line).ok()?;
    let header: Header = serde_json::from_str(&line).ok()?;
    if header.fingerprint != fingerprint(root, &header.watched) {
        return None;
    }
    let index =
        if with_index { Index::parse(read_to_string(file).ok()?)? } else { Index::default() };
    Some(Router { registry: header.registry, settings: header.settings, index })
}

/// The skills, the folders in which new ones would appear, and the files of hints and examples.
fn watched<'a>(library: &'a Library, examples: &'a Examples) -> BTreeSet<&'a str> {
    let skills = library.skills.iter().flat_map(|skill| {
        let above = paths::ancestors(&skill.folder).filter(|folder| !folder.is_empty());
        [library.file(skill.file).path.as_str(), paths::parent(&skill.folder)]
            .into_iter()
            .chain(above)
    });
    let registry = library.registry_file().map(|file| file.path.as_str());
    let usual = [CONFIG_FILE, REGISTRY_FILE, "skills", ".claude/skills", examples::FOLDER];
    skills.chain(registry).chain(examples.paths.iter().map(String::as_str)).chain(usual).collect()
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
