//! The folder that makes a change to many files undoable after a kill.
//!
//! A journal holds the new and old content of each file and, once those are complete, the plan.
//! From then on every step is one rename, so the disk itself shows how far a run got. Removing the
//! plan commits the change. The plan is distrusted like any other file in a library.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::disk::{self, exists, inside};
use crate::error::{Error, Result};
use crate::paths;

pub const JOURNAL_PREFIX: &str = ".caf-lint-journal-";
const VERSION: u32 = 1;
const PLAN: &str = "plan.json";

/// Passed before each step that changes the disk, which lets tests fail or kill a run there.
pub(super) type Checkpoint<'a> = &'a (dyn Fn() -> io::Result<()> + Sync);

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    version: u32,
    steps: Vec<Step>,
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
    folder: PathBuf,
    /// Held while the run lives, which tells a journal in use from an abandoned one.
    lock: File,
}

/// Rolls back the runs that were interrupted in `root`. Returns whether any had changed a file.
pub fn recover(root: &Path) -> Result<bool> {
    recover_through(root, &|| Ok(()))
}

/// Whether a run was interrupted in `root` after it began to change files.
pub fn interrupted(root: &Path) -> bool {
    abandoned(root, &|| Ok(())).iter().any(Journal::has_plan)
}

pub(super) fn recover_through(root: &Path, checkpoint: Checkpoint) -> Result<bool> {
    let journals = abandoned(root, checkpoint);
    let any = journals.iter().any(Journal::has_plan);
    journals.iter().try_for_each(Journal::roll_back)?;
    Ok(any)
}

fn abandoned<'a>(root: &Path, checkpoint: Checkpoint<'a>) -> Vec<Journal<'a>> {
    let Ok(root) = root.canonicalize() else { return Vec::new() };
    let entries = fs::read_dir(&root).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(JOURNAL_PREFIX))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .filter_map(|entry| Journal::open(&root, entry.path(), checkpoint).ok())
        .collect()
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
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        (self.checkpoint)()?;
        fs::rename(from, to)
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        (self.checkpoint)()?;
        fs::remove_file(path)
    }

    /// Puts what was lifted at `path`, and never over something else.
    pub fn set_down(&self, index: usize, path: &str) -> io::Result<()> {
        let target = self.target(path)?;
        if exists(&target) {
            return Err(io::Error::other(format!("{path} already exists")));
        }
        self.rename(&self.slot(index, "moving"), &target)
    }

    /// Removes the folders that moves and removals have emptied.
    pub fn prune_vacated(&self, plan: &Plan) {
        let removed = plan.steps.iter().filter(|step| step.after.is_none()).map(|step| &step.path);
        for path in removed.chain(plan.moves.iter().map(|(from, _)| from)) {
            self.prune(path, usize::MAX);
        }
    }

    pub fn commit(&self) -> Result<()> {
        if self.has_plan() {
            let plan = self.folder.join(PLAN);
            self.remove(&plan).map_err(|error| Error::io("remove", &plan, error))?;
        }
        // What is left is inert without its plan, and the next run clears it.
        let _ = fs::remove_dir_all(&self.folder);
        Ok(())
    }

    pub fn roll_back(&self) -> Result<()> {
        let undo = || {
            let Some(plan) = disk::content(&self.folder.join(PLAN))? else { return Ok(()) };
            let plan: serde_json::Value = serde_json::from_slice(&plan)?;
            if plan["version"] != VERSION {
                return Err(io::Error::other("a newer caf-lint wrote it"));
            }
            let plan: Plan = serde_json::from_value(plan)?;
            self.undo_moves(&plan)?;
            self.undo_steps(&plan)
        };
        undo().map_err(|error| {
            Error::io("roll back the unfinished change in", &self.folder, error).help(
                "That folder holds the earlier files. Remove the cause and run the command again, \
                 or delete the folder if you have restored them yourself.",
            )
        })?;
        self.commit()
    }

    fn open(root: &Path, folder: PathBuf, checkpoint: Checkpoint<'a>) -> io::Result<Self> {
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

    fn has_plan(&self) -> bool {
        exists(&self.folder.join(PLAN))
    }

    fn undo_moves(&self, plan: &Plan) -> io::Result<()> {
        let lifted = self.folder.join("lifted");
        if exists(&lifted) {
            for (index, to) in plan.arrivals().into_iter().rev() {
                let (arrived, slot) = (self.target(to)?, self.slot(index, "moving"));
                if !exists(&slot) && exists(&arrived) {
                    self.rename(&arrived, &slot)?;
                }
            }
            plan.moves.iter().for_each(|(_, to)| self.prune(to, usize::MAX));
            self.remove(&lifted)?;
        }
        for (index, (from, _)) in plan.moves.iter().enumerate().rev() {
            if exists(&self.slot(index, "moving")) {
                self.set_down(index, from)?;
            }
        }
        Ok(())
    }

    fn undo_steps(&self, plan: &Plan) -> io::Result<()> {
        for (index, step) in plan.steps.iter().enumerate() {
            let (target, old) = (self.target(&step.path)?, self.slot(index, "old"));
            // Anything but our own content is the old file or somebody's later edit, and stays.
            let is_ours = !exists(&self.slot(index, "new"))
                && disk::content(&target).is_ok_and(|now| now.as_deref().map(digest) == step.after);
            if is_ours && exists(&old) {
                self.rename(&old, &target)?;
            } else if is_ours && !step.existed {
                self.remove(&target)?;
            }
            self.prune(&step.path, step.new_folders);
        }
        Ok(())
    }

    fn target(&self, path: &str) -> io::Result<PathBuf> {
        inside(&self.root, path, false).map(|path| self.root.join(path)).map_err(io::Error::other)
    }

    /// Removes those of the nearest `levels` folders above `path` that are empty.
    fn prune(&self, path: &str, levels: usize) {
        for folder in paths::ancestors(path).take(levels) {
            let _ = self.target(folder).and_then(fs::remove_dir);
        }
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
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
