//! The ways to come by a workspace: from disk, from memory, or from another one and a change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{CONFIG_FILE, Config, Entry, Kind, Listing, Loaded, Workspace, kind, parts, walk};
use crate::change::{ChangeSet, MAX_FILE_MIB};
use crate::error::{Error, Result};
use crate::paths;

impl Workspace {
    /// Reads the library whose canonical root is `root`.
    pub fn load(root: &Path) -> Result<Self> {
        let config = Config::load(root)?;
        let (listing, loaded) = walk::walk(root, &config);
        let library = Self::new(root.to_owned(), Arc::new(config), Arc::new(listing), loaded);
        if library.files.iter().all(|file| {
            let is_idle = matches!(file.kind, Kind::Config | Kind::McpServers | Kind::Other);
            file.unreadable.is_none() && is_idle && !kind::is_misnamed_skill(&file.path)
        }) {
            return Err(Error::new(format!(
                "no skills or documents found in {}",
                paths::display(root)
            ))
            .help(
                "A skill is a folder with a SKILL.md. Git-ignored and excluded paths are not read.",
            ));
        }
        library.config.check_against(&library)?;
        Ok(library)
    }

    /// A library that is not on disk, such as one about to be written to `root`.
    pub fn in_memory<P: AsRef<str>, B: AsRef<[u8]>>(
        root: impl Into<PathBuf>,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self> {
        let (mut listing, mut loaded) = (Listing::default(), Vec::new());
        for (path, bytes) in files {
            listing.add_file(path.as_ref(), Entry::File);
            if kind::is_read(path.as_ref()) || path.as_ref().ends_with(".json") {
                loaded.push(walk::decode(path.as_ref(), bytes.as_ref().to_vec()));
            }
        }
        let named = parts::of_all(&loaded);
        loaded.retain(|file| kind::is_read(&file.path) || named.contains_key(&file.path));
        Self::with_own_config(root.into(), Arc::new(listing), loaded)
    }

    /// This library as it would be after `changes`, which must have the same root. Unchanged files
    /// are not parsed again.
    pub fn after(&self, changes: &ChangeSet) -> Result<Self> {
        let kept =
            self.files.iter().filter(|file| !changes.files.contains_key(&file.path)).map(|file| {
                Loaded {
                    path: changes.destination(&file.path),
                    doc: file.doc.clone(),
                    unreadable: file.unreadable.clone(),
                }
            });
        let written = changes.files.iter().filter(|(path, _)| self.reads(path));
        let written = written.filter_map(|(path, change)| {
            Some(walk::decode(&changes.destination(path), change.after.clone()?))
        });
        let only_edits = changes.moves.is_empty()
            && changes
                .files
                .values()
                .all(|change| change.before.is_some() && change.after.is_some());
        let listing =
            if only_edits { self.listing.clone() } else { Arc::new(self.listing.after(changes)) };
        Self::with_own_config(self.root.clone(), listing, kept.chain(written).collect())
    }

    /// Whether the file at `path` is read, for its name or because a manifest names it.
    pub fn reads(&self, path: &str) -> bool {
        kind::is_read(path) || self.file_at(path).is_some()
    }

    /// The bytes of any regular file of the library. One that leads outside it is refused.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        if let Some(file) = self.file_at(path).filter(|file| file.unreadable.is_none()) {
            return Ok(file.doc.text.clone().into_bytes());
        }
        let given = self.root.join(path);
        let real = given.canonicalize().map_err(|error| Error::io("read", &given, error))?;
        if !real.starts_with(&self.root)
            || !real.is_file()
            || real.components().any(|part| part.as_os_str() == ".git")
        {
            return Err(Error::io("read", &given, "it is not a regular file inside the library")
                .help("Put a copy of the file in its place."));
        }
        if real.metadata().is_ok_and(|found| found.len() > MAX_FILE_MIB << 20) {
            let cause = format!("it is larger than {MAX_FILE_MIB} MiB");
            return Err(Error::io("read", &given, cause));
        }
        std::fs::read(real).map_err(|error| Error::io("read", &given, error))
    }

    fn with_own_config(root: PathBuf, listing: Arc<Listing>, loaded: Vec<Loaded>) -> Result<Self> {
        let text =
            loaded.iter().find(|file| file.path == CONFIG_FILE).map_or("", |file| &file.doc.text);
        let config = Config::parse(&root.join(CONFIG_FILE), text)?;
        Ok(Self::new(root, Arc::new(config), listing, loaded))
    }
}

/// The text of a regular file of at most `limit` bytes. A pipe is never opened, as it would block.
pub fn read_file(path: &Path, limit: u64) -> Result<String> {
    let found = path.metadata().map_err(|error| Error::io("read", path, error))?;
    if !found.is_file() || found.len() > limit {
        let cause = format!("it must be a regular file of at most {} MiB", limit >> 20);
        return Err(Error::io("read", path, cause));
    }
    std::fs::read_to_string(path).map_err(|error| Error::io("read", path, error))
}
