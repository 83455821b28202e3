//! Rolls back a change that failed or was killed, going by its journal.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{self, exists};
use super::journal::{Checkpoint, JOURNAL_PREFIX, Journal, PLAN, Plan, VERSION, digest};
use super::resolve::Resolver;
use crate::error::{Error, Result};
use crate::paths;
use crate::wording::list;

#[derive(Debug, Default)]
pub struct RolledBack {
    /// The files that somebody edited after the change had replaced them, and that still hold it.
    pub kept: Vec<String>,
}

impl RolledBack {
    /// A sentence on what was not restored.
    pub fn remark(&self) -> Option<String> {
        let files = list(&self.kept);
        (!files.is_empty()).then(|| format!("Edited since, and so left with the change: {files}."))
    }
}

/// Rolls back the runs that were interrupted in `root`. `None` if none had changed a file.
pub fn recover(root: &Path) -> Result<Option<RolledBack>> {
    recover_through(root, &|| Ok(()))
}

/// Whether a run was interrupted in `root` after it began to change files.
pub fn interrupted(root: &Path) -> bool {
    abandoned(root, &|| Ok(())).iter().any(Journal::has_plan)
}

pub(super) fn recover_through(root: &Path, checkpoint: Checkpoint) -> Result<Option<RolledBack>> {
    let journals = abandoned(root, checkpoint);
    let any = journals.iter().any(Journal::has_plan);
    let mut all = RolledBack::default();
    for journal in &journals {
        all.kept.extend(journal.roll_back()?.kept);
    }
    Ok(any.then_some(all))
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

impl Journal<'_> {
    pub fn roll_back(&self) -> Result<RolledBack> {
        let undo = || {
            let Some(plan) = disk::content(&self.folder.join(PLAN))? else { return Ok(Vec::new()) };
            let plan: serde_json::Value = serde_json::from_slice(&plan)?;
            if plan["version"] != VERSION {
                return Err(io::Error::other("a newer caf-lint wrote it"));
            }
            let plan: Plan = serde_json::from_value(plan)?;
            self.undo_moves(&plan)?;
            self.undo_steps(&plan)
        };
        let kept = undo().map_err(|error| {
            Error::io("roll back the unfinished change in", &self.folder, error).help(
                "That folder holds the earlier files. Remove the cause and run the command again, \
                 or delete the folder if you have restored them yourself.",
            )
        })?;
        self.commit()?;
        Ok(RolledBack { kept })
    }

    fn undo_moves(&self, plan: &Plan) -> io::Result<()> {
        let lifted = self.folder.join("lifted");
        if exists(&lifted) {
            for (index, to) in plan.arrivals().into_iter().rev() {
                let (arrived, slot) = (self.as_it_is_now(to)?, self.slot(index, "moving"));
                if !exists(&slot) && exists(&arrived) {
                    self.rename(&arrived, &slot)?;
                }
            }
            self.prune(plan.moves.iter().flat_map(|(_, to)| paths::ancestors(to)));
            self.remove(&lifted)?;
        }
        for (index, (from, _)) in plan.moves.iter().enumerate().rev() {
            if exists(&self.slot(index, "moving")) {
                self.set_down(&mut Resolver::new(&self.root), index, from)?;
            }
        }
        Ok(())
    }

    /// Returns the files that keep the change.
    fn undo_steps(&self, plan: &Plan) -> io::Result<Vec<String>> {
        let mut kept = Vec::new();
        for (index, step) in plan.steps.iter().enumerate() {
            let (target, old) = (self.as_it_is_now(&step.path)?, self.slot(index, "old"));
            let (was_replaced, now) = (!exists(&self.slot(index, "new")), disk::content(&target));
            // Anything but our own content is the old file or somebody's later edit, and stays.
            let is_ours =
                was_replaced && now.is_ok_and(|now| now.as_deref().map(digest) == step.after);
            if is_ours && exists(&old) {
                self.rename(&old, &target)?;
            } else if is_ours && !step.existed {
                self.remove(&target)?;
            } else if was_replaced
                && step.after.is_some()
                && exists(&target)
                && (exists(&old) || !step.existed)
            {
                kept.push(paths::display(&target));
            }
            self.prune(paths::ancestors(&step.path).take(step.new_folders));
        }
        Ok(kept)
    }

    /// Any step of a plan may have put a link in the way, so nothing that was resolved is reused.
    fn as_it_is_now(&self, path: &str) -> io::Result<PathBuf> {
        self.target(&mut Resolver::new(&self.root), path)
    }
}
