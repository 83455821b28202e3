//! Keeps symbolic links pointing at the same thing when it, or they, move.

use std::fs;

use super::{ChangeSet, FileChange};
use crate::paths;

impl ChangeSet {
    /// Records a new target for the link at `path`, if the moves call for one. The root must be
    /// canonical.
    pub fn repoint(&mut self, path: &str) {
        if !self.removes(path) && !self.links.contains_key(path) {
            self.retarget(path, |changes, before| changes.new_target(path, before));
        }
    }

    /// Makes the link at `path` lead to `target`, which is a path after the moves.
    pub fn redirect(&mut self, path: &str, target: &str) {
        let folder = self.destination(paths::parent(path));
        self.retarget(path, |_, _| Some(paths::relative(&folder, target)));
    }

    fn retarget(&mut self, path: &str, after: impl FnOnce(&Self, &str) -> Option<String>) {
        let Ok(before) = fs::read_link(self.root.join(path)) else { return };
        let Some(before) = before.to_str() else { return };
        if let Some(after) = after(self, before) {
            let (before, after) = (Some(before.into()), Some(after.into()));
            self.links.insert(path.to_owned(), FileChange { before, after, executable: false });
        }
    }

    /// Whether any link gets a new target.
    pub fn repoints(&self) -> bool {
        !self.links.is_empty()
    }

    /// Works with whole paths, since a link may climb out of the root.
    fn new_target(&self, path: &str, written: &str) -> Option<String> {
        let root = paths::slashed(&self.root);
        let is_absolute = written.starts_with('/');
        let base = |link: &str| match is_absolute {
            true => String::new(),
            false => format!("{root}/{}", paths::parent(link)),
        };
        let old = paths::join(&base(path), written)?;
        let new = match paths::below(&old, &root) {
            Some(within) => paths::join(&root, &self.destination(within))?,
            None => old,
        };
        let base = base(&self.destination(path));
        if paths::join(&base, written).as_ref() == Some(&new) {
            return None;
        }
        Some(if is_absolute { format!("/{new}") } else { paths::relative(&base, &new) })
    }
}
