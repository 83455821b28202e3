//! Applies a change set: all of it or none, and only below its root.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;

use super::journal::{Checkpoint, Journal, Plan, Step, digest};
use super::resolve::Resolver;
use super::streams::{self, Stamp, StreamChange};
use super::{ChangeSet, FileChange, disk, interrupt, undo};
use crate::error::{Error, Result};
use crate::paths;

/// A change to one file or link.
struct Replacement<'a> {
    /// With links resolved.
    path: String,
    what: What<'a>,
    existed: bool,
    /// The digest of the new content; `None` for a removal.
    after: Option<String>,
}

#[derive(Clone, Copy)]
enum What<'a> {
    File(&'a FileChange),
    Link(&'a FileChange),
    Stream(&'a StreamChange),
}

impl ChangeSet {
    pub fn apply(&self) -> Result<()> {
        interrupt::deferred(|| self.apply_through(&interrupt::check))
    }

    pub(super) fn apply_through(&self, checkpoint: Checkpoint) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        fs::create_dir_all(&self.root).map_err(|error| Error::io("create", &self.root, error))?;
        let root = self.real_root()?;
        undo::recover_through(&root, checkpoint)?;
        let mut resolver = Resolver::new(&root);
        let replacements = self.replacements(&mut resolver)?;
        let plan = self.plan(&root, &mut resolver, &replacements)?;
        let mut journal = Journal::begin(&root, checkpoint)?;
        let outcome = replace_files(&journal, &plan, &replacements)
            .and_then(|()| move_all(&journal, &plan, &self.emptied))
            .and_then(|()| journal.commit());
        let Err(mut error) = outcome else { return Ok(()) };
        // What stopped the change must not stop its undoing.
        journal.checkpoint = &|| Ok(());
        match journal.roll_back()?.remark() {
            Some(remark) => error.help = Some(format!("The change was rolled back. {remark}")),
            None => drop(error.help.get_or_insert_with(|| {
                "Nothing was changed. Remove the cause and run the command again.".into()
            })),
        }
        Err(error)
    }

    fn replacements(&self, resolver: &mut Resolver) -> Result<Vec<Replacement<'_>>> {
        let files = self.files.par_iter().map(|(path, change)| (path, What::File(change)));
        let links = self.links.par_iter().map(|(path, change)| (path, What::Link(change)));
        let streams = self.streams.par_iter().map(|(path, change)| (path, What::Stream(change)));
        let digested = files.chain(links).chain(streams).map(|(path, what)| {
            let (existed, after) = match what {
                What::File(it) | What::Link(it) => {
                    (it.before.is_some(), it.after.as_deref().map(digest))
                }
                What::Stream(it) => {
                    (it.before.is_some(), it.after.as_ref().map(|(_, stamp)| stamp.digest.clone()))
                }
            };
            Replacement { path: path.clone(), what, existed, after }
        });
        let mut replacements: Vec<Replacement> = digested.collect();
        for Replacement { path, what, after, .. } in &mut replacements {
            // Writing to a link's target keeps the link a link.
            *path = resolver.inside(path, !matches!(what, What::Link(_)) && after.is_some())?;
        }
        // Two links may reach one file. If they differ on its content, the second fails to verify.
        replacements.sort_by(|a, b| a.path.cmp(&b.path));
        replacements.dedup_by(|a, b| a.path == b.path && a.after == b.after);
        Ok(replacements)
    }

    fn plan(&self, root: &Path, resolver: &mut Resolver, all: &[Replacement]) -> Result<Plan> {
        let steps = all.par_iter().map(|Replacement { path, existed, after, .. }| Step {
            path: path.clone(),
            existed: *existed,
            after: after.clone(),
            new_folders: paths::ancestors(path)
                .take_while(|folder| !existed && !root.join(folder).exists())
                .count(),
        });
        // The innermost source is lifted first.
        let moves = self.moves.iter().rev();
        let moves = moves
            .map(|(from, to)| Ok((resolver.inside(from, false)?, resolver.inside(to, false)?)));
        Ok(Plan::new(steps.collect(), moves.collect::<Result<_>>()?))
    }
}

fn replace_files(journal: &Journal, plan: &Plan, all: &[Replacement]) -> Result<()> {
    let is_batch = disk::is_batch(all.len());
    all.par_iter().enumerate().try_for_each(|(index, replacement)| {
        let target = journal.root.join(&replacement.path);
        verify(&target, replacement)?;
        stage(&target, replacement, journal, index)
            .and_then(|file| file.filter(|_| !is_batch).map_or(Ok(()), |file| file.sync_all()))
            .map_err(|error| Error::io("write", &target, error))
    })?;
    if is_batch {
        journal.flush()?;
    }
    journal.record(plan)?;
    for (index, replacement) in all.iter().enumerate() {
        let target = journal.root.join(&replacement.path);
        // Staging takes time, so look again at the last moment.
        verify(&target, replacement)?;
        match replacement.after {
            Some(_) => journal.rename(&journal.slot(index, "new"), &target),
            None => journal.remove(&target),
        }
        .map_err(|error| Error::io("write", &target, error))?;
    }
    Ok(())
}

fn verify(target: &Path, replacement: &Replacement) -> Result<()> {
    let is_as_it_was = match replacement.what {
        What::Stream(change) => {
            let now = disk::exists(target).then(|| Stamp::of_file(target)).transpose();
            now.map(|now| now == change.before)
        }
        What::File(change) | What::Link(change) => {
            disk::content(target).map(|now| now == change.before)
        }
    };
    if is_as_it_was.map_err(|error| Error::io("read", target, error))? {
        return Ok(());
    }
    Err(Error::new(format!("{} changed while caf-lint was working", paths::display(target)))
        .help("Nothing was changed. Run the command again."))
}

/// Puts the old and the new content beside each other in the journal, leaving only a rename to do.
/// Returns the new file, which is not yet flushed.
fn stage(
    target: &Path,
    what: &Replacement,
    journal: &Journal,
    index: usize,
) -> io::Result<Option<fs::File>> {
    (journal.checkpoint)()?;
    let (old, new) = (journal.slot(index, "old"), journal.slot(index, "new"));
    if let What::Link(change) | What::File(change) = what.what
        && (matches!(what.what, What::Link(_)) || change.after.is_none() && target.is_symlink())
    {
        for (to, slot) in [(&change.before, old), (&change.after, new)] {
            to.iter().try_for_each(|to| disk::symlink(&String::from_utf8_lossy(to), &slot))?;
        }
        return Ok(None);
    }
    let mut permissions = None;
    if what.existed {
        let found = target.metadata()?.permissions();
        if found.readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        permissions = Some(found);
        fs::hard_link(target, &old).or_else(|_| fs::copy(target, &old).map(drop))?;
    }
    let file = match what.what {
        What::File(FileChange { after: Some(bytes), executable, .. }) => {
            let mut file = create(&new, *executable)?;
            file.write_all(bytes)?;
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            file
        }
        What::Stream(StreamChange { after: Some((stream, stamp)), .. }) => {
            let file = create(&new, stamp.executable)?;
            if streams::pour(&**stream, &file)? != stamp.digest {
                return Err(io::Error::other("its source changed while caf-lint was working"));
            }
            file
        }
        _ => return Ok(None),
    };
    Ok(Some(file))
}

fn create(path: &Path, executable: bool) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if executable { 0o777 } else { 0o666 });
    options.write(true).create_new(true).open(path)
}

/// Lifts everything into the journal before setting anything down, so that two may swap.
fn move_all(journal: &Journal, plan: &Plan, emptied: &[String]) -> Result<()> {
    for (index, (from, _)) in plan.moves.iter().enumerate() {
        let path = journal.root.join(from);
        journal
            .rename(&path, &journal.slot(index, "moving"))
            .map_err(|error| Error::io("move", &path, error))?;
    }
    journal.mark_lifted()?;
    let removed = plan.steps.iter().filter(|step| step.after.is_none()).map(|step| &step.path);
    let vacated = removed.chain(plan.moves.iter().map(|(from, _)| from));
    journal.prune(
        vacated
            .flat_map(|path| paths::ancestors(path))
            .chain(emptied.iter().map(|folder| &**folder)),
    );
    let mut resolver = Resolver::new(&journal.root);
    for (index, to) in plan.arrivals() {
        journal
            .set_down(&mut resolver, index, to)
            .map_err(|error| Error::io("create", &journal.root.join(to), error))?;
    }
    Ok(())
}
