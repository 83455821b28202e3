//! The walk, the configuration and the files. The only reader of a library. Interprets no prose.

pub mod bundle;
pub mod config;
mod file;
mod ignores;
mod index;
pub mod kind;
mod layout;
mod listing;
mod load;
mod page;
pub mod parts;
mod repository;
mod root;
mod symlinks;
mod tree;
pub mod walk;
mod watch;

use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub use config::Config;
pub use file::{File, FileId, Loaded, Location, Unreadable};
pub use kind::Kind;
pub use listing::{Entry, Listing};
pub use load::read_file;
pub use root::{CONFIG_FILE, find_root, outer_root};
pub use walk::foreign_folders;
pub use watch::watch;

/// The files of a library, as they are on disk, at a commit or after a pending change.
pub struct Workspace {
    /// Canonical.
    pub root: PathBuf,
    pub config: Arc<Config>,
    /// Every path below the root, read or not.
    pub listing: Arc<Listing>,
    /// The Markdown, manifests and configuration, in order of path.
    pub files: Vec<File>,
    /// The first file whose path has each hash.
    by_hash: FxHashMap<u64, FileId>,
}

impl Workspace {
    pub fn new(
        root: PathBuf,
        config: Arc<Config>,
        listing: Arc<Listing>,
        mut loaded: Vec<Loaded>,
    ) -> Self {
        loaded.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        let mut files = kind::classify(loaded, &config, &listing);
        page::follow_neighbours(&mut files);
        let by_hash =
            files.iter().rev().map(|file| (FxBuildHasher.hash_one(&file.path), file.id)).collect();
        Self { root, config, listing, files, by_hash }
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0]
    }

    pub fn file_at(&self, path: &str) -> Option<&File> {
        let first = self.file(*self.by_hash.get(&FxBuildHasher.hash_one(path))?);
        if first.path == path {
            return Some(first);
        }
        let found = self.files.binary_search_by(|file| file.path.as_str().cmp(path));
        found.ok().map(|index| &self.files[index])
    }

    /// The folders that could not be listed, each with the cause.
    pub fn unlisted_folders(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().filter_map(|file| match &file.unreadable {
            Some(Unreadable::Io(cause)) if self.listing.get(&file.path) == Some(Entry::Folder) => {
                Some((file.path.as_str(), cause.as_str()))
            }
            _ => None,
        })
    }
}
