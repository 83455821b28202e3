//! Applies a change set: all of it or none, and only below its root.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::disk::{self, inside};
use super::journal::{self, Checkpoint, Journal, Plan, Step, digest};
use super::{ChangeSet, FileChange};
use crate::error::{Error, Result};
use crate::paths;

/// A change to one file or link.
struct Replacement<'a> {
    /// With links resolved.
    path: String,
    change: &'a FileChange,
    is_link: bool,
}

impl ChangeSet {
    pub fn apply(&self) -> Result<()> {
        self.apply_through(&|| Ok(()))
    }

    pub(super) fn apply_through(&self, checkpoint: Checkpoint) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        fs::create_dir_all(&self.root).map_err(|error| Error::io("create", &self.root, error))?;
        let root = self.real_root()?;
        journal::recover_through(&root, checkpoint)?;
        let replacements = self.replacements(&root)?;
        let plan = self.plan(&root, &replacements)?;
        let journal = Journal::begin(&root, checkpoint)?;
        let outcome = self
            .replace_files(&journal, &plan, &replacements)
            .and_then(|()| move_all(&journal, &plan))
            .and_then(|()| journal.commit());
        let Err(mut error) = outcome else { return Ok(()) };
        journal.roll_back()?;
        error.help.get_or_insert_with(|| {
            "Nothing was changed. Remove the cause and run the command again.".into()
        });
        Err(error)
    }

    fn replacements(&self, root: &Path) -> Result<Vec<Replacement<'_>>> {
        let files = self.files.par_iter().map(|entry| (entry, false));
        let links = self.links.par_iter().map(|entry| (entry, true));
        let resolved = files.chain(links).map(|((path, change), is_link)| {
            // Writing to a link's target keeps the link a link.
            let path = inside(root, path, !is_link && change.after.is_some())?;
            Ok(Replacement { path, change, is_link })
        });
        let mut replacements: Vec<Replacement> = resolved.collect::<Result<_>>()?;
        // Two links may reach one file. If they differ on its content, the second fails to verify.
        replacements.sort_by(|a, b| a.path.cmp(&b.path));
        replacements.dedup_by(|a, b| a.path == b.path && a.change.after == b.change.after);
        Ok(replacements)
    }

    fn plan(&self, root: &Path, replacements: &[Replacement]) -> Result<Plan> {
        let steps = replacements.par_iter().map(|Replacement { path, change, .. }| Step {
            path: path.clone(),
            existed: change.before.is_some(),
            after: change.after.as_deref().map(digest),
            new_folders: paths::ancestors(path)
                .take_while(|folder| change.before.is_none() && !root.join(folder).exists())
                .count(),
        });
        // The innermost source is lifted first.
        let moves = self.moves.iter().rev();
        let moves =
            moves.map(|(from, to)| Ok((inside(root, from, false)?, inside(root, to, false)?)));
        Ok(Plan::new(steps.collect(), moves.collect::<Result<_>>()?))
    }

    fn replace_files(&self, journal: &Journal, plan: &Plan, all: &[Replacement]) -> Result<()> {
        all.par_iter().enumerate().try_for_each(|(index, replacement)| {
            let target = journal.root.join(&replacement.path);
            self.verify(&target, replacement)?;
            stage(&target, replacement, journal, index)
                .map_err(|error| Error::io("write", &target, error))
        })?;
        journal.record(plan)?;
        for (index, replacement) in all.iter().enumerate() {
            let target = journal.root.join(&replacement.path);
            // Staging takes time, so look again at the last moment.
            self.verify(&target, replacement)?;
            match replacement.change.after {
                Some(_) => journal.rename(&journal.slot(index, "new"), &target),
                None => journal.remove(&target),
            }
            .map_err(|error| Error::io("write", &target, error))?;
        }
        Ok(())
    }

    fn verify(&self, target: &Path, replacement: &Replacement) -> Result<()> {
        let now = match replacement.change.after {
            Some(_) => disk::content(target).map_err(|error| Error::io("read", target, error))?,
            None => self.current(&replacement.path)?,
        };
        if now == replacement.change.before {
            return Ok(());
        }
        Err(Error::new(format!("{} changed while caf-lint was working", paths::display(target)))
            .help("Nothing was changed. Run the command again."))
    }
}

/// Puts the old and the new content beside each other in the journal, leaving only a rename to do.
fn stage(target: &Path, what: &Replacement, journal: &Journal, index: usize) -> io::Result<()> {
    (journal.checkpoint)()?;
    let (old, new, change) = (journal.slot(index, "old"), journal.slot(index, "new"), what.change);
    if what.is_link {
        return [(&change.before, old), (&change.after, new)].iter().try_for_each(|(to, slot)| {
            disk::symlink(&String::from_utf8_lossy(to.as_deref().unwrap_or_default()), slot)
        });
    }
    let mut permissions = None;
    if change.before.is_some() {
        let found = target.metadata()?.permissions();
        if found.readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        permissions = Some(found);
        fs::hard_link(target, &old).or_else(|_| fs::copy(target, &old).map(drop))?;
    }
    let Some(bytes) = &change.after else { return Ok(()) };
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if change.executable { 0o777 } else { 0o666 },
    );
    let mut file = options.write(true).create_new(true).open(new)?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.sync_all()
}

/// Lifts everything into the journal before setting anything down, so that two may swap.
fn move_all(journal: &Journal, plan: &Plan) -> Result<()> {
    for (index, (from, _)) in plan.moves.iter().enumerate() {
        let path = journal.root.join(from);
        journal
            .rename(&path, &journal.slot(index, "moving"))
            .map_err(|error| Error::io("move", &path, error))?;
    }
    journal.mark_lifted()?;
    journal.prune_vacated(plan);
    for (index, to) in plan.arrivals() {
        journal
            .set_down(index, to)
            .map_err(|error| Error::io("create", &journal.root.join(to), error))?;
    }
    Ok(())
}
