//! The folder that makes a change to many files undoable after a kill.
//!
//! A journal holds the new and old content of each file and, once those are complete, the plan.
//! From then on every step is one rename, so the disk itself shows how far a run got. Removing the
//! plan commits the change. The plan is distrusted like any other file in a library.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::disk::{self, exists};
use super::resolve::Resolver;
use crate::error::{Error, Result};

pub const JOURNAL_PREFIX: &str = ".caf-lint-journal-";
pub(super) const VERSION: u32 = 1;
pub(super) const PLAN: &str = "plan.json";

/// Passed before each step that changes the disk, which lets tests fail or kill a run there.
pub(super) type Checkpoint<'a> = &'a (dyn Fn() -> io::Result<()> + Sync);

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    version: u32,
    pub steps: Vec<Step>,
    pub moves: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Step {
    pub path: String,
    pub existed: bool,
    /// The digest of the new content; `None` for a removal.
    pub after: Option<String>,
    /// How many of the folders above it have to be created.
    pub new_folders: usize,
}

pub(super) struct Journal<'a> {
    pub root: PathBuf,
    pub checkpoint: Checkpoint<'a>,
    pub folder: PathBuf,
    /// Held while the run lives, which tells a journal in use from an abandoned one.
    lock: File,
}

impl Plan {
    pub fn new(steps: Vec<Step>, moves: Vec<(String, String)>) -> Self {
        Self { version: VERSION, steps, moves }
    }

    /// The index and destination of each move, a folder before what goes inside it.
    pub fn arrivals(&self) -> Vec<(usize, &str)> {
        let mut arrivals: Vec<_> = self.moves.iter().map(|(_, to)| &**to).enumerate().collect();
        arrivals.sort_by_key(|(_, to)| *to);
        arrivals
    }
}

impl<'a> Journal<'a> {
    pub fn begin(root: &Path, checkpoint: Checkpoint<'a>) -> Result<Self> {
        let attempt = || {
            let folder = tempfile::Builder::new().prefix(JOURNAL_PREFIX).tempdir_in(root)?;
            let journal = Self::open(root, folder.path().to_owned(), checkpoint)?;
            fs::write(folder.path().join(".gitignore"), "*\n")?;
            let _ = folder.keep();
            io::Result::Ok(journal)
        };
        // Until it is locked, another run may take a new journal for an abandoned one and clear it.
        attempt()
            .or_else(|_| attempt())
            .or_else(|_| attempt())
            .map_err(|error| Error::io("write in", root, error))
    }

    pub fn slot(&self, index: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("{index}.{kind}"))
    }

    /// Makes all that was staged last through a loss of power.
    pub fn flush(&self) -> Result<()> {
        disk::flush_all(&self.lock).map_err(|error| Error::io("write in", &self.root, error))
    }

    pub fn record(&self, plan: &Plan) -> Result<()> {
        let write = || {
            let part = self.folder.join("plan.part");
            let mut file = File::create_new(&part)?;
            file.write_all(&serde_json::to_vec(plan)?)?;
            file.sync_all()?;
            self.rename(&part, &self.folder.join(PLAN))
        };
        write().map_err(|error| Error::io("write in", &self.root, error))
    }

    /// Notes that everything to be moved is in the journal, so an empty slot now means "arrived".
    pub fn mark_lifted(&self) -> Result<()> {
        (self.checkpoint)()
            .and_then(|()| File::create_new(self.folder.join("lifted")).map(drop))
            .map_err(|error| Error::io("write in", &self.root, error))
    }

    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        (self.checkpoint)()?;
        match fs::rename(from, to) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                to.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::rename(from, to)
            }
            outcome => outcome,
        }
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        (self.checkpoint)()?;
        fs::remove_file(path)
    }

    /// Puts what was lifted at `path`, and never over something else.
    pub fn set_down(&self, resolver: &mut Resolver, index: usize, path: &str) -> io::Result<()> {
        let target = self.target(resolver, path)?;
        if exists(&target) {
            return Err(io::Error::other(format!("{path} already exists")));
        }
        self.rename(&self.slot(index, "moving"), &target)
    }

    pub fn commit(&self) -> Result<()> {
        if self.has_plan() {
            let plan = self.folder.join(PLAN);
            self.remove(&plan).map_err(|error| Error::io("remove", &plan, error))?;
        }
        // What is left is inert without its plan, and the next run clears it.
        self.clear_earlier_files();
        let _ = fs::remove_dir_all(&self.folder);
        Ok(())
    }

    /// Freeing a file's blocks may wait for the device, so many are freed at once.
    fn clear_earlier_files(&self) {
        const WAITERS: usize = 16;
        let all =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let earlier: Vec<PathBuf> =
            all.filter(|path| path.extension().is_some_and(|it| it == "old")).collect();
        let pool = (earlier.len() > WAITERS)
            .then(|| ThreadPoolBuilder::new().num_threads(WAITERS).build());
        if let Some(Ok(pool)) = pool {
            pool.install(|| earlier.par_iter().for_each(|path| drop(fs::remove_file(path))));
        }
    }

    pub fn open(root: &Path, folder: PathBuf, checkpoint: Checkpoint<'a>) -> io::Result<Self> {
        let path = folder.join("lock");
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("the lock is not a regular file"));
        }
        let lock = File::options().create(true).append(true).open(&path)?;
        lock.try_lock()?;
        // The last holder may have cleared the folder since it was opened.
        path.symlink_metadata()?;
        Ok(Self { root: root.to_owned(), checkpoint, folder, lock })
    }

    pub fn has_plan(&self) -> bool {
        exists(&self.folder.join(PLAN))
    }

    /// Removes those of `folders` that are empty, inner ones first.
    pub fn prune<'f>(&self, folders: impl Iterator<Item = &'f str>) {
        let mut resolver = Resolver::new(&self.root);
        for folder in folders.collect::<BTreeSet<_>>().into_iter().rev() {
            let _ = self.target(&mut resolver, folder).and_then(fs::remove_dir);
        }
    }

    pub fn target(&self, resolver: &mut Resolver, path: &str) -> io::Result<PathBuf> {
        resolver.inside(path, false).map(|path| self.root.join(path)).map_err(io::Error::other)
    }
}

impl Drop for Journal<'_> {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started holds a copy.
        let _ = self.lock.unlock();
    }
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    let halves = Sha256::digest(bytes).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    halves.filter_map(|half| char::from_digit(half.into(), 16)).collect()
}
