//! Follows each file from commit to commit through renames and moves. git's own detection is no
//! help here: it loses a short file in which a renumbering touched most lines.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::align::without_numbers;
use crate::graph::Library;
use crate::paths;
use crate::syntax::Document;
use crate::workspace::FileId;

/// One file through time.
pub(super) struct Lineage {
    /// The file in the old library, unless it was added since.
    pub origin: Option<FileId>,
    /// Each text that it has had, with the step that wrote it. Never empty.
    pub versions: Vec<(usize, Arc<Document>)>,
    pub first_moved: Option<usize>,
}

/// The files of the library after some step, by path.
pub(super) struct Lineages {
    pub by_path: BTreeMap<String, Lineage>,
    /// Lines that many files share, which say nothing of which file this is.
    boilerplate: FxHashSet<u64>,
}

type Version<'a> = (&'a str, &'a Document);

impl Lineages {
    pub fn new(old: &Library) -> Self {
        let mut holders: FxHashMap<u64, usize> = FxHashMap::default();
        let skill_files = old.skills.iter().map(|skill| &old.file(skill.file).doc);
        for line in skill_files.flat_map(|doc| fingerprint(doc)) {
            *holders.entry(line).or_default() += 1;
        }
        let boilerplate = holders.into_iter().filter(|(_, files)| *files > 1).map(|(line, _)| line);
        let by_path = old.files.iter().filter(|file| file.unreadable.is_none()).map(|file| {
            let versions = vec![(0, file.doc.clone())];
            (file.path.clone(), Lineage { origin: Some(file.id), versions, first_moved: None })
        });
        Self { by_path: by_path.collect(), boilerplate: boilerplate.collect() }
    }

    /// Takes one step, in which each path of `changes` got a new text or went away.
    pub fn advance(&mut self, step: usize, changes: Vec<(String, Option<Arc<Document>>)>) {
        let before: Vec<(String, Lineage)> =
            changes.iter().filter_map(|(path, _)| self.by_path.remove_entry(path)).collect();
        let after: Vec<_> =
            changes.into_iter().filter_map(|(path, doc)| Some((path, doc?))).collect();
        let sources = self.pair(
            &before
                .iter()
                .map(|(path, lineage)| (&**path, &**lineage.latest()))
                .collect::<Vec<_>>(),
            &after.iter().map(|(path, doc)| (&**path, &**doc)).collect::<Vec<_>>(),
        );
        let mut before: Vec<_> = before.into_iter().map(Some).collect();
        for ((path, doc), source) in after.into_iter().zip(sources) {
            let (old_path, mut lineage) =
                source.and_then(|index| before[index].take()).unwrap_or_else(|| {
                    (
                        path.clone(),
                        Lineage { origin: None, versions: Vec::new(), first_moved: None },
                    )
                });
            lineage.first_moved = lineage.first_moved.or((old_path != path).then_some(step));
            lineage.versions.push((step, doc));
            self.by_path.insert(path, lineage);
        }
    }

    /// For each of `after`, the index of the one of `before` that it continues.
    fn pair(&self, before: &[Version], after: &[Version]) -> Vec<Option<usize>> {
        let same_content = self.by_content(before, after);
        let same_path = by_key(before, after, str::to_owned);
        let same_but_numbers = by_key(before, after, |path| {
            let name = format!("{}/{}", paths::name(paths::parent(path)), paths::name(path));
            without_numbers(&name)
        });
        let mut sources = vec![None; after.len()];
        let mut taken = FxHashSet::default();
        // Content comes first, since after a renumbering a path may hold its neighbour's file.
        for candidates in [same_content, same_path, same_but_numbers] {
            for (source, candidate) in sources.iter_mut().zip(candidates) {
                *source = source.or_else(|| candidate.filter(|index| taken.insert(*index)));
            }
        }
        sources
    }

    /// Pairs files that share more than half of the lines that are theirs alone.
    fn by_content(&self, before: &[Version], after: &[Version]) -> Vec<Option<usize>> {
        let lines = |(_, doc): &Version| {
            fingerprint(doc).into_iter().filter(|line| !self.boilerplate.contains(line))
        };
        let owners = unique(
            before
                .iter()
                .enumerate()
                .flat_map(|(index, old)| lines(old).map(move |line| (line, index))),
        );
        let mut sizes = vec![0; before.len()];
        owners.values().flatten().for_each(|&index| sizes[index] += 1);
        let source = |new: &Version| {
            let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
            for owner in lines(new).filter_map(|line| *owners.get(&line)?) {
                *votes.entry(owner).or_default() += 1;
            }
            votes
                .into_iter()
                .filter(|&(index, shared)| shared * 2 > sizes[index])
                .max_by_key(|vote| vote.1)
        };
        let best: Vec<_> = after.iter().map(source).collect();
        // A file that was copied continues in neither copy, unless one kept its path.
        let heirs = unique(
            best.iter().enumerate().filter_map(|(heir, vote)| Some((vote.as_ref()?.0, heir))),
        );
        best.into_iter().map(|vote| Some(vote?.0).filter(|index| heirs[index].is_some())).collect()
    }
}

impl Lineage {
    pub fn latest(&self) -> &Arc<Document> {
        &self.versions[self.versions.len() - 1].1
    }
}

fn by_key(
    before: &[Version],
    after: &[Version],
    key: impl Fn(&str) -> String,
) -> Vec<Option<usize>> {
    let owners = unique(before.iter().enumerate().map(|(index, (path, _))| (key(path), index)));
    after.iter().map(|(path, _)| *owners.get(&key(path))?).collect()
}

/// The value of each key, or `None` for a key that comes twice.
pub(super) fn unique<K: std::hash::Hash + Eq>(
    entries: impl Iterator<Item = (K, usize)>,
) -> FxHashMap<K, Option<usize>> {
    let mut found = FxHashMap::default();
    for (key, value) in entries {
        found.entry(key).and_modify(|value| *value = None).or_insert(Some(value));
    }
    found
}

/// The lines with words in them, but for a skill's `name`, which a rename changes.
fn fingerprint(doc: &Document) -> FxHashSet<u64> {
    let lines = doc
        .text
        .lines()
        .filter(|line| line.contains(char::is_alphabetic) && !line.starts_with("name:"));
    lines.map(|line| FxBuildHasher.hash_one(without_numbers(line))).collect()
}
