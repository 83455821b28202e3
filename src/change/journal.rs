//! The folder that makes a change to many files undoable after a kill.
//!
//! A journal holds the new and old content of each file and, once those are complete, the plan.
//! From then on every step is one rename, so the disk itself shows how far a run got. Removing the
//! plan commits the change. The plan is distrusted like any other file in a library.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::apply::rename;
use crate::error::{Error, Result};
use crate::paths;

pub const JOURNAL_PREFIX: &str = ".caf-lint-journal-";
const VERSION: u32 = 1;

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
}

impl Plan {
    pub fn new(steps: Vec<Step>, moves: Vec<(String, String)>) -> Self {
        Self { version: VERSION, steps, moves }
    }
}

pub(super) struct Journal {
    root: PathBuf,
    folder: PathBuf,
    /// Held while the run lives, which tells a journal in use from an abandoned one.
    lock: File,
}

/// Rolls back the runs that were interrupted in `root`. Returns whether there were any.
pub fn recover(root: &Path) -> Result<bool> {
    let journals = abandoned(root);
    let any = !journals.is_empty();
    journals.into_iter().try_for_each(Journal::roll_back)?;
    Ok(any)
}

/// Whether a run was interrupted in `root`.
pub fn interrupted(root: &Path) -> bool {
    !abandoned(root).is_empty()
}

fn abandoned(root: &Path) -> Vec<Journal> {
    let Ok(root) = root.canonicalize() else { return Vec::new() };
    let entries = fs::read_dir(&root).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(JOURNAL_PREFIX))
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .filter_map(|entry| Journal::open(&root, entry.path()).ok())
        .collect()
}

impl Journal {
    pub fn begin(root: &Path) -> Result<Self> {
        tempfile::Builder::new()
            .prefix(JOURNAL_PREFIX)
            .tempdir_in(root)
            .and_then(|folder| Ok((Self::open(root, folder.path().to_owned())?, folder.keep()).0))
            .map_err(|error| Error::io("write in", root, error))
    }

    fn open(root: &Path, folder: PathBuf) -> io::Result<Self> {
        let path = folder.join("lock");
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("the lock is not a regular file"));
        }
        let lock = File::options().create(true).append(true).open(path)?;
        lock.try_lock()?;
        Ok(Self { root: root.to_owned(), folder, lock })
    }

    pub fn slot(&self, index: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("{index}.{kind}"))
    }

    pub fn record(&self, plan: &Plan) -> Result<()> {
        let write = || {
            let mut file = File::create_new(self.folder.join("plan.part"))?;
            file.write_all(&serde_json::to_vec(plan)?)?;
            file.sync_all()?;
            fs::rename(self.folder.join("plan.part"), self.folder.join("plan.json"))
        };
        write().map_err(|error| Error::io("write in", &self.root, error))
    }

    /// Notes that everything to be moved is in the journal, so an empty slot now means "arrived".
    pub fn mark_lifted(&self) -> Result<()> {
        File::create_new(self.folder.join("lifted"))
            .map(drop)
            .map_err(|error| Error::io("write in", &self.root, error))
    }

    pub fn finish(self, plan: &Plan) -> Result<()> {
        let removed = plan.steps.iter().filter(|step| step.after.is_none()).map(|step| &step.path);
        removed.chain(plan.moves.iter().map(|(from, _)| from)).for_each(|path| self.prune(path));
        self.close()
    }

    pub fn roll_back(self) -> Result<()> {
        let path = self.folder.join("plan.json");
        if path.is_file() {
            let undo = || {
                let plan: Plan = serde_json::from_slice(&fs::read(&path)?)?;
                if plan.version != VERSION {
                    return Err(io::Error::other("a newer caf-lint wrote it"));
                }
                self.undo_moves(&plan)?;
                self.undo_steps(&plan)
            };
            undo().map_err(|error| {
                Error::io("roll back the unfinished change in", &self.folder, error)
                    .help("That folder holds the earlier files. Remove the cause and run the command again.")
            })?;
        }
        self.close()
    }

    fn undo_moves(&self, plan: &Plan) -> io::Result<()> {
        let lifted = self.folder.join("lifted");
        if exists(&lifted) {
            for (index, (_, to)) in plan.moves.iter().enumerate().rev() {
                if !exists(&self.slot(index, "moving")) {
                    fs::rename(self.target(to)?, self.slot(index, "moving"))?;
                }
                self.prune(to);
            }
            fs::remove_file(lifted)?;
        }
        for (index, (from, _)) in plan.moves.iter().enumerate() {
            if exists(&self.slot(index, "moving")) {
                rename(&self.slot(index, "moving"), &self.target(from)?)?;
            }
        }
        Ok(())
    }

    fn undo_steps(&self, plan: &Plan) -> io::Result<()> {
        for (index, step) in plan.steps.iter().enumerate() {
            let target = self.target(&step.path)?;
            let now = target.is_file().then(|| fs::read(&target)).transpose()?;
            // Anything but our own content is the old file or somebody's later edit, and stays.
            if exists(&self.slot(index, "new")) || now.as_deref().map(digest) != step.after {
                continue;
            }
            if exists(&self.slot(index, "old")) {
                rename(&self.slot(index, "old"), &target)?;
            } else if !step.existed {
                fs::remove_file(&target)?;
                self.prune(&step.path);
            }
        }
        Ok(())
    }

    fn target(&self, path: &str) -> io::Result<PathBuf> {
        inside(&self.root, path, false).map(|path| self.root.join(path)).map_err(io::Error::other)
    }

    /// Removes the folders above `path` that are now empty.
    fn prune(&self, path: &str) {
        let folders = paths::ancestors(path).filter(|folder| !folder.is_empty());
        let _ = folders.into_iter().try_for_each(|folder| fs::remove_dir(self.target(folder)?));
    }

    fn close(self) -> Result<()> {
        let Self { folder, lock, .. } = self;
        let plan = folder.join("plan.json");
        if exists(&plan) {
            fs::remove_file(&plan).map_err(|error| Error::io("remove", &plan, error))?;
        }
        drop(lock);
        // What is left is inert without its plan, and the next run clears it.
        let _ = fs::remove_dir_all(folder);
        Ok(())
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(super) fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Resolves the symbolic links in `path`, the last name only if `follow`, and refuses a result that
/// is outside `root` or in a `.git` folder. `root` must be canonical.
pub(super) fn inside(root: &Path, path: &str, follow: bool) -> Result<String> {
    let full = root.join(path);
    let refuse = || Error::io("write", &full, format!("it leads outside {}", paths::display(root)));
    if path.is_empty()
        || !Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
    {
        return Err(refuse());
    }
    let existing =
        full.ancestors().skip(usize::from(!follow)).find(|path| exists(path)).ok_or_else(refuse)?;
    let real = existing.canonicalize().map_err(|error| Error::io("write", &full, error))?;
    let real = real.join(full.strip_prefix(existing).map_err(|_| refuse())?);
    let real = paths::slashed(real.strip_prefix(root).map_err(|_| refuse())?);
    if real.split('/').any(|name| name.eq_ignore_ascii_case(".git")) {
        return Err(Error::io("write", &full, "it belongs to git"));
    }
    Ok(real)
}
