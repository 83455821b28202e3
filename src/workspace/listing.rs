//! The paths below a library's root, so that links are resolved without asking the disk.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::change::ChangeSet;
use crate::paths;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
    Symlink,
    /// A pipe, socket or device, which is never opened.
    Special,
}

#[derive(Debug, Default, Clone)]
pub struct Listing {
    /// `None` for a library that exists only in memory.
    pub(super) disk: Option<PathBuf>,
    pub(super) entries: FxHashMap<String, Entry>,
    /// Paths that a pending change takes away, though the disk still has them.
    gone: FxHashSet<String>,
    /// The outermost paths that git ignores and does not track.
    ignored: FxHashSet<String>,
    /// The other paths that the walk did not go into. `None` after a change, when the disk has more.
    unseen: Option<FxHashSet<String>>,
    /// What each symbolic link leads to after a pending change, which the disk does not know of.
    linked: FxHashMap<String, String>,
}

impl Listing {
    pub(super) fn new(
        root: &Path,
        entries: FxHashMap<String, Entry>,
        ignored: FxHashSet<String>,
        unseen: FxHashSet<String>,
    ) -> Self {
        Self {
            disk: Some(root.to_owned()),
            entries,
            ignored,
            unseen: Some(unseen),
            ..Self::default()
        }
    }

    /// What the walk saw at `path`, letter case included. Git-ignored paths are not listed.
    pub fn get(&self, path: &str) -> Option<Entry> {
        if path.is_empty() { Some(Entry::Folder) } else { self.entries.get(path).copied() }
    }

    /// All paths, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Entry)> {
        self.entries.iter().map(|(path, entry)| (path.as_str(), *entry))
    }

    /// Whether `path` exists, even if it is git-ignored or behind a symbolic link. Only such paths
    /// reach the disk, which may ignore letter case.
    pub fn exists(&self, path: &str) -> bool {
        if self.get(path).is_some_and(|entry| entry != Entry::Symlink) {
            return true;
        }
        if self.is_surely_absent(path) {
            return false;
        }
        let through = |link: &str| paths::join(self.linked.get(link)?, paths::below(path, link)?);
        let mut links = std::iter::once(path).chain(paths::ancestors(path));
        let real = links.find_map(through);
        if real.as_ref().is_some_and(|real| self.get(real).is_some()) {
            return true;
        }
        let path = real.as_deref().unwrap_or(path);
        let gone = self.gone.contains(path)
            || paths::ancestors(path).any(|folder| self.gone.contains(folder));
        !gone
            && self
                .disk
                .as_ref()
                .map_or(self.entries.contains_key(path), |root| root.join(path).exists())
    }

    /// Whether the walk saw all of the folder in which the way to `path` ends.
    fn is_surely_absent(&self, path: &str) -> bool {
        let Some(unseen) = &self.unseen else { return false };
        let mut ways = std::iter::once(path).chain(paths::ancestors(path));
        let verdict = |way: &str| match self.get(way) {
            _ if unseen.contains(way) || self.ignored.contains(way) => Some(false),
            None if matches!(paths::name(way), "" | "." | "..") => Some(false),
            entry => entry.map(|entry| entry != Entry::Symlink),
        };
        ways.find_map(verdict) == Some(true)
    }

    /// Whether `path` exists only as something that git ignores and does not track, so that no
    /// clone has it.
    pub fn is_ignored(&self, path: &str) -> bool {
        let mut names = std::iter::once(path).chain(paths::ancestors(path));
        self.get(path).is_none() && names.any(|it| self.ignored.contains(it)) && self.exists(path)
    }

    pub fn add_file(&mut self, path: &str, entry: Entry) {
        for folder in paths::ancestors(path).filter(|folder| !folder.is_empty()) {
            self.entries.entry(folder.to_owned()).or_insert(Entry::Folder);
        }
        self.entries.entry(path.to_owned()).or_insert(entry);
    }

    /// The listing as it would be after `changes`.
    pub(super) fn after(&self, changes: &ChangeSet) -> Self {
        let removed =
            |path: &str| changes.files.get(path).is_some_and(|change| change.after.is_none());
        let mut after = Self {
            disk: self.disk.clone(),
            entries: FxHashMap::default(),
            gone: self.gone.clone(),
            ignored: self.ignored.clone(),
            unseen: None,
            linked: (self.symlinks().into_iter().filter(|(link, _)| !removed(link)))
                .map(|(link, real)| (changes.destination(&link), changes.destination(&real)))
                .collect(),
        };
        let written = changes.files.keys().map(|path| (path.as_str(), Entry::File));
        // Folders come back with their files, so one that the change empties disappears.
        for (path, entry) in self
            .iter()
            .chain(written)
            .filter(|(path, entry)| *entry != Entry::Folder && !removed(path))
        {
            after.add_file(&changes.destination(path), entry);
        }
        let vacated = changes.files.keys().filter(|path| removed(path));
        after.gone.extend(vacated.chain(changes.moves.keys()).cloned());
        after
    }
}
