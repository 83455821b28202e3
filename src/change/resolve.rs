//! Turns a path below a root into the one that it really is, and refuses those that lead astray.

use std::path::{Component, Path};

use rustc_hash::FxHashMap;

use super::JOURNAL_PREFIX;
use crate::error::{Error, Result};
use crate::paths;

/// Looks at each folder once, so it must not outlive a step that moves folders or links away.
pub(super) struct Resolver<'a> {
    /// Canonical.
    root: &'a Path,
    folders: FxHashMap<String, String>,
}

impl<'a> Resolver<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, folders: FxHashMap::default() }
    }

    /// Resolves the symbolic links in `path`, the last name only if `follow`, and refuses a result
    /// that is outside the root or in the folder of git or of a journal.
    pub fn inside(&mut self, path: &str, follow: bool) -> Result<String> {
        let is_plain =
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let plain = paths::join("", path).filter(|plain| is_plain && !plain.is_empty());
        let real = self.real(&plain.ok_or_else(|| self.outside(path))?, follow)?;
        let is_reserved = |name: &str| name == ".git" || name.starts_with(JOURNAL_PREFIX);
        if real.to_lowercase().split('/').any(is_reserved) {
            let cause = "it belongs to git or to an unfinished change";
            return Err(Error::io("write", &self.root.join(path), cause));
        }
        Ok(real)
    }

    fn real(&mut self, path: &str, follow: bool) -> Result<String> {
        let folder = self.folder(paths::parent(path))?;
        let real = paths::join(&folder, paths::name(path)).ok_or_else(|| self.outside(path))?;
        let full = self.root.join(&real);
        if !follow || !full.is_symlink() {
            return Ok(real);
        }
        let target = full.canonicalize().map_err(|error| Error::io("write", &full, error))?;
        target.strip_prefix(self.root).map(paths::slashed).map_err(|_| self.outside(path))
    }

    fn folder(&mut self, folder: &str) -> Result<String> {
        if folder.is_empty() {
            return Ok(String::new());
        }
        if let Some(real) = self.folders.get(folder) {
            return Ok(real.clone());
        }
        let real = self.real(folder, true)?;
        self.folders.insert(folder.to_owned(), real.clone());
        Ok(real)
    }

    fn outside(&self, path: &str) -> Error {
        let cause = format!("it leads outside {}", paths::display(self.root));
        Error::io("write", &self.root.join(path), cause)
            .help("Nothing was changed. Put a real file or folder in place of the link.")
    }
}
