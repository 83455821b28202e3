//! Replays git's history from the old commit to the working tree.

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::git::{Entry, Repository, Tree};
use super::lineage::{Lineage, Lineages};
use super::{History, Number, Renumbering, Sweeps, Trace, numbers};
use crate::error::{Error, Result};
use crate::graph::{Library, Skill};
use crate::paths;
use crate::syntax::Document;
use crate::workspace::{self, CONFIG_FILE, Config, File, Loaded, Workspace, kind, walk};

/// A path and its text, unless it is gone or is not one that a library reads.
type Version = (String, Option<Arc<Document>>);
type Texts<'a> = FxHashMap<&'a str, Arc<Document>>;

impl Library {
    /// What git remembers of the library at `revision` and since.
    pub fn history(&self, revision: &str) -> Result<History> {
        let repository = Repository::open(&self.root)?;
        repository.require_full_history()?;
        let commits = repository.commits_from(&repository.commit(revision)?)?;
        let mut steps = vec![repository.tree(&commits[0])?.entries];
        steps.extend(repository.changes(&commits)?);
        self.keep_own(&mut steps);
        let texts = read_texts(self, &repository, &steps)?;
        let old = self.old_library(with_texts(&steps[0], &texts))?;
        if old.files.is_empty() {
            return Err(Error::new(format!(
                "{} held no library at `{revision}`",
                paths::display(&self.root)
            ))
            .help("Give a commit that has the library in the same folder."));
        }
        let mut lineages = Lineages::new(&old);
        for (step, changes) in steps.iter().enumerate().skip(1) {
            let changes = with_texts(changes, &texts);
            lineages.advance(step, changes.filter(|(path, _)| kind::is_read(path)).collect());
        }
        lineages.advance(commits.len(), self.uncommitted(&lineages));
        Ok(History::new(old, self, &lineages, commits))
    }

    /// The library as it was where the current branch left `revision`. Empty if there was none.
    pub fn at_branch_point(&self, revision: &str) -> Result<Library> {
        let repository = Repository::open(&self.root)?;
        let versions = match repository.branch_point(revision)? {
            Some(commit) => self.files_at(&repository, &commit, "")?,
            None => Vec::new(),
        };
        let old = self.old_library(versions.iter().cloned())?;
        // git has no text for a link or an unreadable file, so today's stands in for it.
        let tracked: FxHashSet<&str> = versions.iter().map(|(path, _)| path.as_str()).collect();
        let textless = self.files.iter().filter(|file| {
            tracked.contains(&*file.path)
                && file.path != CONFIG_FILE
                && old.file_at(&file.path).is_none()
        });
        let (mut listing, mut loaded) = ((*old.listing).clone(), Vec::new());
        for File { path, doc, unreadable, .. } in old.files.iter().chain(textless) {
            listing.add_file(path, workspace::Entry::File);
            loaded.push(Loaded {
                path: path.clone(),
                doc: doc.clone(),
                unreadable: unreadable.clone(),
            });
        }
        Ok(Library::new(Workspace::new(
            old.root.clone(),
            old.config.clone(),
            Arc::new(listing),
            loaded,
        )))
    }

    /// The `wanted` files where the current branch left `revision`, whether or not a library reads them.
    pub fn bytes_at_branch_point(
        &self,
        revision: &str,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<FxHashMap<String, Vec<u8>>> {
        let repository = Repository::open(&self.root)?;
        let Some(commit) = repository.branch_point(revision)? else {
            return Ok(Default::default());
        };
        let entries =
            repository.tree(&commit)?.entries.into_iter().filter(|(path, _)| wanted(path));
        let (paths, ids): (Vec<String>, Vec<String>) =
            entries.filter_map(|(path, id)| Some((path, id?))).unzip();
        let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
        Ok(paths.into_iter().zip(repository.contents(&ids)?).collect())
    }

    /// The files of `commit` in the repository at `folder`, with those of its submodules.
    fn files_at(
        &self,
        repository: &Repository,
        commit: &str,
        folder: &str,
    ) -> Result<Vec<Version>> {
        let Tree { entries, submodules } = repository.tree(commit)?;
        let placed = |(path, id): Entry| Some((paths::join(folder, &path)?, id));
        let mut steps = [entries.into_iter().filter_map(placed).collect()];
        self.keep_own(&mut steps);
        let mut versions: Vec<Version> =
            with_texts(&steps[0], &read_texts(self, repository, &steps)?).collect();
        for (path, commit) in submodules {
            let is_there = |path: &String| self.listing.get(path) == Some(workspace::Entry::Folder);
            let Some(inner) = paths::join(folder, &path).filter(is_there) else { continue };
            let root = self.root.join(&inner);
            let checkout = self.listing.iter().filter(|(path, entry)| {
                *entry != workspace::Entry::Folder && paths::below(path, &inner).is_some()
            });
            let checkout: Vec<Version> =
                checkout.map(|(path, _)| (path.to_owned(), None)).collect();
            if !checkout.is_empty() {
                versions.retain(|(path, _)| *path != inner);
                // If the submodule's clone lacks that commit, its files count as unchanged.
                let then =
                    Repository::open(&root).and_then(|it| self.files_at(&it, &commit, &inner));
                versions.extend(then.unwrap_or(checkout));
            }
        }
        Ok(versions)
    }

    /// Drops the paths that are excluded or belong to another library.
    fn keep_own(&self, steps: &mut [Vec<Entry>]) {
        let all = steps.iter().flatten().map(|(path, _)| path.as_str());
        let configs = all.filter(|path| paths::name(path) == CONFIG_FILE && *path != CONFIG_FILE);
        let foreign: FxHashSet<String> =
            configs.map(|path| paths::parent(path).to_owned()).collect();
        let is_own = |path: &str| {
            let is_passed_over = kind::is_read(path) && self.listing.get(path).is_some();
            self.file_at(path).is_some()
                || !is_passed_over
                    && !self.config.exclude.matches(path)
                    && !paths::ancestors(path).any(|folder| foreign.contains(folder))
        };
        steps.iter_mut().for_each(|entries| entries.retain(|(path, _)| is_own(path)));
    }

    fn old_library(&self, files: impl Iterator<Item = Version>) -> Result<Library> {
        let mut files: Vec<Version> = files.collect();
        // An old mistake in the configuration is nothing that the user can mend.
        files.retain(|(path, doc)| match doc {
            Some(doc) => path != CONFIG_FILE || Config::parse(&self.root, &doc.text).is_ok(),
            None => !self.reads(path),
        });
        let files =
            files.iter().map(|(path, doc)| (path, doc.as_ref().map_or("", |doc| &doc.text)));
        Library::in_memory(&self.root, files)
    }

    pub(super) fn uncommitted(&self, committed: &Lineages) -> Vec<Version> {
        let written = self.files.iter().filter(|file| {
            committed.by_path.get(&file.path).is_none_or(|past| past.latest().text != file.doc.text)
        });
        let written = written
            .map(|file| (file.path.clone(), file.unreadable.is_none().then(|| file.doc.clone())));
        let removed = committed.by_path.keys().filter(|path| self.file_at(path).is_none());
        written.chain(removed.map(|path| (path.clone(), None))).collect()
    }
}

impl History {
    fn new(old: Library, now: &Library, lineages: &Lineages, commits: Vec<String>) -> Self {
        let origin = |skill: &Skill| {
            let lineage = lineages.by_path.get(&now.file(skill.file).path)?;
            old.skill_of(old.file(lineage.origin?)).filter(|was| Some(was.file) == lineage.origin)
        };
        let kept: Vec<(&Skill, &Skill)> =
            now.skills.iter().filter_map(|skill| Some((origin(skill)?, skill))).collect();
        let renumbering = Renumbering::read(&old, now, &kept);
        let traces: FxHashMap<String, Trace> = lineages
            .by_path
            .par_iter()
            .map(|(path, lineage)| (path.clone(), trace(lineage, &renumbering)))
            .collect();
        let renumbered_in = |(was, skill): &(&Skill, &Skill)| {
            let (from, placed) = (was.phase_number()?, skill.phase.as_ref()?);
            renumbering.phases.get(&from).filter(|to| **to != from && **to == placed.number)?;
            let path = &now.file(placed.at.file).path;
            let number =
                traces.get(path)?.numbers.as_ref().and_then(|all| Number::at(all, &placed.at.span));
            number
                .and_then(|number| Some(number.edits.first()?.step))
                .or(lineages.by_path.get(path)?.first_moved)
        };
        let of_facts: BTreeSet<usize> = kept.iter().filter_map(renumbered_in).collect();
        let sweeps = Sweeps::find(&traces.values().collect::<Vec<_>>(), of_facts);
        let heirs =
            kept.iter().map(|(was, skill)| (was.file, now.file(skill.file).path.clone())).collect();
        let when = format!("at commit {:.7}", commits[0]);
        let gone = super::gone::tombstones(&old, now, lineages, &when);
        Self { old, renumbering, gone, commits, traces, sweeps, heirs }
    }
}

/// The text of each version of the files that a library reads, by id.
fn read_texts<'a>(
    library: &Library,
    repository: &Repository,
    steps: &'a [Vec<Entry>],
) -> Result<Texts<'a>> {
    let read = steps.iter().flatten().filter(|(path, _)| library.reads(path));
    let ids: BTreeSet<&str> = read.filter_map(|(_, id)| id.as_deref()).collect();
    let ids: Vec<&str> = ids.into_iter().collect();
    let contents = ids.iter().zip(repository.contents(&ids)?);
    Ok(contents
        .filter(|(_, bytes)| bytes.len() as u64 <= walk::MAX_FILE_SIZE)
        .filter_map(|(id, bytes)| {
            Some((*id, Arc::new(Document::new(String::from_utf8(bytes).ok()?))))
        })
        .collect())
}

fn with_texts(entries: &[Entry], texts: &Texts) -> impl Iterator<Item = Version> {
    entries
        .iter()
        .map(|(path, id)| (path.clone(), id.as_deref().and_then(|id| texts.get(id).cloned())))
}

fn trace(lineage: &Lineage, renumbering: &Renumbering) -> Trace {
    let numbers = (lineage.versions.len() > 1).then(|| {
        let first = numbers::begin(&lineage.versions[0].1, lineage.origin.is_some());
        lineage.versions.windows(2).fold(first, |numbers, two| {
            numbers::carry(&numbers, &two[0].1, (two[1].0, &two[1].1), renumbering)
        })
    });
    Trace { origin: lineage.origin, doc: lineage.latest().clone(), numbers }
}
