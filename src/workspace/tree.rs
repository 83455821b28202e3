//! Lists the paths below a root, less the git-ignored ones, without following links.
//!
//! The `ignore` crate's own walker opens whatever is called `.gitignore`, and so hangs on a pipe or on
//! a link to a device. Only its matcher is used here.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Entry;
use super::walk::MAX_FILE_SIZE;
use crate::change::JOURNAL_PREFIX;

const DEPENDENCY_FOLDERS: &[&str] =
    &[".git", "node_modules", ".venv", "site-packages", "__pycache__", ".tox"];

#[derive(Default)]
pub(super) struct Tree {
    pub entries: FxHashMap<String, Entry>,
    /// The folders that could not be listed.
    pub failures: Vec<(String, io::Error)>,
}

/// The ignore files that apply in a folder, outermost first.
type Ignores = Vec<Arc<Gitignore>>;

/// Nothing above `root` or in the user's own git settings counts, so every machine sees the same.
pub(super) fn list(root: &Path) -> Tree {
    let mut tree = Tree::default();
    let excludes: Ignores =
        ignore_file(root, &root.join(".git/info/exclude")).into_iter().collect();
    let mut level = vec![(String::new(), excludes)];
    while !level.is_empty() {
        let listed: Vec<_> = level
            .par_drain(..)
            .map(|(folder, ignores)| (children(root, &folder, ignores), folder))
            .collect();
        for (children, folder) in listed {
            match children {
                Ok((children, ignores)) => {
                    let folders = children.iter().filter(|(_, entry)| *entry == Entry::Folder);
                    level.extend(folders.map(|(path, _)| (path.clone(), ignores.clone())));
                    tree.entries.extend(children);
                }
                Err(error) => tree.failures.push((folder, error)),
            }
        }
    }
    tree
}

fn children(
    root: &Path,
    folder: &str,
    mut ignores: Ignores,
) -> io::Result<(Vec<(String, Entry)>, Ignores)> {
    let on_disk = root.join(folder);
    let mut children = Vec::new();
    for child in fs::read_dir(&on_disk)? {
        let child = child?;
        let name = child.file_name();
        let name = name.to_string_lossy();
        if name == ".gitignore" {
            ignores.extend(ignore_file(&on_disk, &child.path()));
        }
        if !DEPENDENCY_FOLDERS.contains(&&*name) && !name.starts_with(JOURNAL_PREFIX) {
            let path =
                if folder.is_empty() { name.into_owned() } else { [folder, &name].join("/") };
            children.push((path, entry(child.file_type()?)));
        }
    }
    children.retain(|(path, entry)| {
        let verdicts = ignores
            .iter()
            .rev()
            .map(|ignore| ignore.matched(root.join(path), *entry == Entry::Folder));
        verdicts
            .into_iter()
            .find(|verdict| !verdict.is_none())
            .is_none_or(|verdict| verdict.is_whitelist())
    });
    Ok((children, ignores))
}

/// Like git, this reads only a regular file, and passes over the lines that are no patterns.
fn ignore_file(folder: &Path, path: &Path) -> Option<Arc<Gitignore>> {
    path.symlink_metadata().ok().filter(|found| found.is_file() && found.len() <= MAX_FILE_SIZE)?;
    let mut builder = GitignoreBuilder::new(folder);
    builder.add(path);
    builder.build().ok().map(Arc::new)
}

fn entry(kind: fs::FileType) -> Entry {
    match kind {
        _ if kind.is_dir() => Entry::Folder,
        _ if kind.is_file() => Entry::File,
        _ if kind.is_symlink() => Entry::Symlink,
        _ => Entry::Special,
    }
}
