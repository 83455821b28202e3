//! Lists the paths below a root, less the git-ignored ones, without following links.

use std::fs;
use std::io;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Entry;
use super::ignores::{IGNORE_FILE, Ignores};
use crate::change::JOURNAL_PREFIX;

const DEPENDENCY_FOLDERS: &[&str] =
    &["node_modules", ".venv", "site-packages", "__pycache__", ".tox"];

#[derive(Default)]
pub(super) struct Tree {
    pub entries: FxHashMap<String, Entry>,
    /// The outermost paths that git ignores and does not track.
    pub ignored: FxHashSet<String>,
    /// The folders of installed dependencies, which are not entered.
    pub dependencies: Vec<String>,
    /// Git's own folders, journals and the like, which are not entered either.
    pub skipped: Vec<String>,
    /// The folders that could not be listed.
    pub failures: Vec<(String, io::Error)>,
}

/// What one folder holds.
#[derive(Default)]
struct Children {
    entries: Vec<(String, Entry)>,
    ignored: Vec<String>,
    dependencies: Vec<String>,
    skipped: Vec<String>,
    folders: Vec<(String, Ignores)>,
}

/// `ignores` are those from above `root`.
pub(super) fn list(root: &Path, ignores: Ignores) -> Tree {
    let mut tree = Tree::default();
    let mut level = vec![(String::new(), ignores)];
    while !level.is_empty() {
        let listed: Vec<_> = level
            .par_drain(..)
            .map(|(folder, ignores)| (children(root, &folder, ignores), folder))
            .collect();
        for (children, folder) in listed {
            match children {
                Ok(children) => {
                    level.extend(children.folders);
                    tree.entries.extend(children.entries);
                    tree.ignored.extend(children.ignored);
                    tree.dependencies.extend(children.dependencies);
                    tree.skipped.extend(children.skipped);
                }
                Err(error) => tree.failures.push((folder, error)),
            }
        }
    }
    tree
}

fn children(root: &Path, folder: &str, mut ignores: Ignores) -> io::Result<Children> {
    let on_disk = root.join(folder);
    let mut found = Vec::new();
    for child in fs::read_dir(&on_disk)? {
        let child = child?;
        let name = child.file_name().to_string_lossy().into_owned();
        match &*name {
            IGNORE_FILE => ignores.add_file(&on_disk),
            ".git" if !folder.is_empty() => ignores.add_repository(&on_disk),
            _ => {}
        }
        found.push((name, entry(child.file_type()?)));
    }
    let mut children = Children::default();
    for (name, entry) in found {
        // macOS keeps a file's attributes in `._NAME` on other systems' disks and in archives.
        let is_sidecar = name.starts_with("._") || name == "__MACOSX";
        let is_skipped = name == ".git" || is_sidecar || name.starts_with(JOURNAL_PREFIX);
        let is_dependency = DEPENDENCY_FOLDERS.contains(&&*name);
        let admitted = ignores.admit(&on_disk.join(&name), entry == Entry::Folder);
        let path = if folder.is_empty() { name } else { [folder, &name].join("/") };
        match admitted {
            _ if is_skipped => children.skipped.push(path),
            None => children.ignored.push(path),
            Some(_) if is_dependency => children.dependencies.push(path),
            Some(admitted) => {
                if entry == Entry::Folder {
                    children.folders.push((path.clone(), ignores.inside(admitted)));
                }
                children.entries.push((path, entry));
            }
        }
    }
    Ok(children)
}

fn entry(kind: fs::FileType) -> Entry {
    match kind {
        _ if kind.is_dir() => Entry::Folder,
        _ if kind.is_file() => Entry::File,
        _ if kind.is_symlink() => Entry::Symlink,
        _ => Entry::Special,
    }
}
