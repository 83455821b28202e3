//! What a git repository tracks and excludes, read from its files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::index;
use crate::paths;

/// An index of a million files has about 100 MiB.
const MAX_GIT_FILE: u64 = 256 << 20;

pub(super) struct Repository {
    pub top: PathBuf,
    /// The git folder of this work tree, and the one that it shares with the others.
    own: PathBuf,
    common: PathBuf,
    /// Read only once something is ignored.
    tracked: OnceLock<Vec<String>>,
}

impl Repository {
    /// The repository whose top is `top`. In a linked worktree or a submodule, `.git` is a file
    /// that names the folder.
    pub fn at(top: &Path) -> Option<Self> {
        let mark = top.join(".git");
        let own = if mark.is_dir() {
            mark
        } else {
            top.join(text(&mark)?.strip_prefix("gitdir:")?.trim())
        };
        let common = text(&own.join("commondir")).map_or(own.clone(), |it| own.join(it.trim()));
        Some(Self { top: top.to_owned(), own, common, tracked: OnceLock::new() })
    }

    pub fn excludes(&self) -> PathBuf {
        self.common.join("info/exclude")
    }

    /// Whether it tracks `path` or something below it.
    pub fn tracks(&self, path: &Path) -> bool {
        let Ok(path) = path.strip_prefix(&self.top).map(paths::slashed) else { return false };
        let tracked = self.tracked.get_or_init(|| self.read_index().unwrap_or_default());
        let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
        let next = tracked.get(tracked.partition_point(|other| *other < folder));
        next.is_some_and(|other| other.starts_with(&folder)) || tracked.binary_search(&path).is_ok()
    }

    fn read_index(&self) -> Option<Vec<String>> {
        let settings = text(&self.common.join("config")).unwrap_or_default().to_lowercase();
        let is_sha256 = |line: &str| line.contains("objectformat") && line.contains("sha256");
        let id_bytes = if settings.lines().any(is_sha256) { 32 } else { 20 };
        let read = |name: &str| bytes(&self.own.join(name));
        index::paths(&read("index")?, id_bytes, read)
    }
}

/// Only a regular file is opened, since a pipe would never answer.
fn bytes(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|found| found.is_file() && found.len() <= MAX_GIT_FILE)?;
    fs::read(path).ok()
}

fn text(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&bytes(path)?).into_owned())
}
