//! Applies a change set: all of it or none, and only below its root.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::journal::{self, Journal, Plan, Step, digest, inside};
use super::{ChangeSet, FileChange};
use crate::error::{Error, Result};
use crate::paths;

impl ChangeSet {
    pub fn apply(&self) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        fs::create_dir_all(&self.root).map_err(|error| Error::io("create", &self.root, error))?;
        let root =
            self.root.canonicalize().map_err(|error| Error::io("open", &self.root, error))?;
        journal::recover(&root)?;
        let plan = self.plan(&root)?;
        let journal = Journal::begin(&root)?;
        match self.carry_out(&root, &journal, &plan) {
            Ok(()) => journal.finish(&plan),
            Err(error) => {
                journal.roll_back()?;
                Err(if error.help.is_some() {
                    error
                } else {
                    error.help("Nothing was changed. Remove the cause and run the command again.")
                })
            }
        }
    }

    fn plan(&self, root: &Path) -> Result<Plan> {
        let steps = self.files.par_iter().map(|(path, change)| {
            // Writing to the link's target keeps a symbolic link a link.
            let path = inside(root, path, change.after.is_some())?;
            Ok(Step {
                path,
                existed: change.before.is_some(),
                after: change.after.as_deref().map(digest),
            })
        });
        let moves = self
            .moves
            .iter()
            .map(|(from, to)| Ok((inside(root, from, false)?, inside(root, to, false)?)));
        Ok(Plan::new(steps.collect::<Result<_>>()?, moves.collect::<Result<_>>()?))
    }

    fn carry_out(&self, root: &Path, journal: &Journal, plan: &Plan) -> Result<()> {
        let changes: Vec<_> = self.files.values().zip(&plan.steps).enumerate().collect();
        changes.par_iter().try_for_each(|(index, (change, step))| {
            let target = root.join(&step.path);
            self.verify(&step.path, change)?;
            stage(&target, change, journal, *index)
                .map_err(|error| Error::io("write", &target, error))
        })?;
        journal.record(plan)?;
        for (index, (change, step)) in &changes {
            let target = root.join(&step.path);
            // Staging takes time, so look again at the last moment.
            self.verify(&step.path, change)?;
            match change.after {
                Some(_) => rename(&journal.slot(*index, "new"), &target),
                None => fs::remove_file(&target),
            }
            .map_err(|error| Error::io("write", &target, error))?;
        }
        for (index, (from, _)) in plan.moves.iter().enumerate() {
            let from = root.join(from);
            fs::rename(&from, journal.slot(index, "moving"))
                .map_err(|error| Error::io("move", &from, error))?;
        }
        journal.mark_lifted()?;
        for (index, (_, to)) in plan.moves.iter().enumerate() {
            let to = root.join(to);
            if to.symlink_metadata().is_ok() {
                return Err(Error::io("create", &to, "it already exists"));
            }
            rename(&journal.slot(index, "moving"), &to)
                .map_err(|error| Error::io("create", &to, error))?;
        }
        Ok(())
    }

    fn verify(&self, path: &str, change: &FileChange) -> Result<()> {
        if self.current(path)? == change.before {
            return Ok(());
        }
        let path = paths::display(&self.root.join(path));
        Err(Error::new(format!("{path} changed while caf-lint was working"))
            .help("Nothing was changed. Run the command again."))
    }
}

/// Puts the old and the new content beside each other in the journal, leaving only a rename to do.
fn stage(target: &Path, change: &FileChange, journal: &Journal, index: usize) -> io::Result<()> {
    let mut permissions = None;
    if change.before.is_some() {
        let found = target.metadata()?.permissions();
        if found.readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        permissions = Some(found);
        let backup = journal.slot(index, "old");
        fs::hard_link(target, &backup).or_else(|_| fs::copy(target, &backup).map(drop))?;
    }
    let Some(bytes) = &change.after else { return Ok(()) };
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if change.executable { 0o777 } else { 0o666 },
    );
    let mut file = options.write(true).create_new(true).open(journal.slot(index, "new"))?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.sync_all()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(from, to)
}
