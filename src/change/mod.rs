//! Changes as data. Every command that writes builds a [`ChangeSet`]; one piece of code shows it
//! as a diff and one applies it. Knows nothing of skills.

mod apply;
mod diff;
mod disk;
mod interrupt;
mod journal;
mod links;
mod lock;
mod resolve;
mod streams;
#[cfg(test)]
mod tests;
mod undo;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use disk::MAX_FILE_MIB;
pub use journal::{JOURNAL_PREFIX, digest};
pub use lock::lock;
pub use streams::{Stamp, Stream, is_executable};
pub use undo::{interrupted, recover};

use crate::error::{Error, Result};
use crate::paths;
use crate::syntax::Span;
use resolve::Resolver;

/// Edits, new files, removals and moves below one folder.
#[derive(Debug)]
pub struct ChangeSet {
    pub root: PathBuf,
    /// By path as it is before any move.
    pub files: BTreeMap<String, FileChange>,
    /// Where files or folders go. They move together after `files`, so two may swap, and one that
    /// lies inside another goes its own way.
    pub moves: BTreeMap<String, String>,
    /// Symbolic links that get a new target, which is their content here.
    links: BTreeMap<String, FileChange>,
    /// The folders that go with the removed files, inner ones first.
    emptied: Vec<String>,
    /// Files that are not held in memory. None of them moves.
    streams: BTreeMap<String, streams::StreamChange>,
}

#[derive(Debug)]
pub struct FileChange {
    /// What was read; `None` for a new file. Applying fails if the disk says otherwise.
    pub before: Option<Vec<u8>>,
    /// `None` removes the file.
    pub after: Option<Vec<u8>>,
    /// Only for a new file: an existing one keeps its mode.
    pub executable: bool,
}

/// A whole file that a command produces.
#[derive(Debug, Clone)]
pub struct NewFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub executable: bool,
}

impl NewFile {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), executable: false }
    }
}

impl ChangeSet {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            files: BTreeMap::new(),
            moves: BTreeMap::new(),
            links: BTreeMap::new(),
            emptied: Vec::new(),
            streams: BTreeMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.moves.is_empty() && self.streams.is_empty()
    }

    /// Records that `path` goes from `before` to `after`, unless they are the same.
    pub fn replace(&mut self, path: &str, before: Option<&[u8]>, after: Option<&[u8]>) {
        if before != after {
            let (before, after) = (before.map(Vec::from), after.map(Vec::from));
            self.files.insert(path.to_owned(), FileChange { before, after, executable: false });
        }
    }

    /// Records a file in place of whatever is at its path now. If that was read earlier, use
    /// [`Self::put_over`], so that an edit made since is not overwritten.
    pub fn put(&mut self, file: NewFile) -> Result<()> {
        self.put_over(self.current(&file.path)?, file);
        Ok(())
    }

    /// Records a file in place of `before`, unless they are the same.
    pub fn put_over(&mut self, before: Option<Vec<u8>>, file: NewFile) {
        if before.as_ref() != Some(&file.bytes) {
            let change =
                FileChange { before, after: Some(file.bytes), executable: file.executable };
            self.files.insert(file.path, change);
        }
    }

    /// Records the removal of a file, of a link but not what it leads to, or of a whole folder.
    pub fn remove_all(&mut self, path: &str) -> Result<()> {
        let root = self.real_root()?;
        let mut resolver = Resolver::new(&root);
        let unreadable = |path: &str, error| Error::io("remove", &root.join(path), error);
        let real = resolver.inside(path, false)?;
        for (path, kind) in disk::tree(&root, &real).map_err(|error| unreadable(path, error))? {
            resolver.inside(&path, false)?;
            if kind.is_dir() {
                self.emptied.push(path);
                continue;
            }
            let before =
                disk::content(&root.join(&path)).map_err(|error| unreadable(&path, error))?;
            self.files.insert(path, FileChange { before, after: None, executable: false });
        }
        Ok(())
    }

    pub fn removes(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|change| change.after.is_none())
    }

    /// What the disk holds at `path` now. A path that leads outside the root is refused, so that a
    /// diff cannot show an outside file.
    pub fn current(&self, path: &str) -> Result<Option<Vec<u8>>> {
        if !disk::exists(&self.root.join(path)) {
            return Ok(None);
        }
        let root = self.real_root()?;
        let path = root.join(Resolver::new(&root).inside(path, true)?);
        disk::content(&path).map_err(|error| Error::io("read", &path, error))
    }

    /// Where `path` is after the moves.
    pub fn destination(&self, path: &str) -> String {
        let moved = std::iter::once(path)
            .chain(paths::ancestors(path))
            .find_map(|from| Some(format!("{}{}", self.moves.get(from)?, &path[from.len()..])));
        moved.unwrap_or_else(|| path.to_owned())
    }

    fn real_root(&self) -> Result<PathBuf> {
        self.root.canonicalize().map_err(|error| Error::io("open", &self.root, error))
    }
}

/// Replaces ranges of `text`. They must be in order and must not overlap.
pub fn splice<'a>(text: &str, edits: impl IntoIterator<Item = (Span, &'a str)>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut kept = 0;
    for (span, replacement) in edits {
        result.push_str(&text[kept..span.start]);
        result.push_str(replacement);
        kept = span.end;
    }
    result + &text[kept..]
}
