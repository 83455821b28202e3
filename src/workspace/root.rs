//! Finds the root of the library that a path belongs to.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

pub const CONFIG_FILE: &str = "caf-lint.toml";

/// The canonical root for `path`, a file or a folder.
pub fn find_root(path: &Path) -> Result<PathBuf> {
    let path = path.canonicalize().map_err(|error| {
        Error::io("open", path, error)
            .help("Give the folder that holds the skills, or a file in it.")
    })?;
    let start = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
    let nearest = |names: &[&str]| {
        start.ancestors().find(|folder| names.iter().any(|name| folder.join(name).exists()))
    };
    let root = nearest(&[CONFIG_FILE])
        .or_else(|| nearest(&[".claude-plugin", ".git"]))
        .or_else(|| above_skills(start));
    Ok(root.unwrap_or(start).to_owned())
}

/// The marketplace or the repository around a plugin's `root`, whose other files may refer to it.
pub fn outer_root(root: &Path) -> Option<&Path> {
    let is_top =
        |folder: &Path| [CONFIG_FILE, ".git"].iter().any(|name| folder.join(name).exists());
    let mut above = root.ancestors().skip(1).filter(|_| !is_top(root));
    above.find(|folder| is_top(folder) || folder.join(".claude-plugin/marketplace.json").exists())
}

fn above_skills(start: &Path) -> Option<&Path> {
    // A library kept somewhere below an unrelated folder called `skills` is still its own root.
    if start.join("skills").is_dir() {
        return Some(start);
    }
    let parent = start.ancestors().find(|folder| folder.ends_with("skills"))?.parent()?;
    if parent.ends_with(".claude") { parent.parent() } else { Some(parent) }
}
