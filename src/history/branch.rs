//! What a branch has changed.

use super::git::Repository;
use crate::error::Result;
use crate::graph::Library;

pub struct Branch {
    /// The library where the branch left the other.
    pub base: Library,
    /// In order. Of what is not yet committed, only the files that a library reads.
    pub changed: Vec<String>,
}

impl Branch {
    pub fn new(base: Library, now: &Library, revision: &str) -> Result<Self> {
        let mut changed = Vec::new();
        let repository = Repository::open(&now.root)?;
        if let Some(start) = repository.branch_point(revision)?.filter(|_| !base.files.is_empty()) {
            let ends = [start, repository.commit("HEAD")?];
            changed.extend(repository.changes(&ends)?.into_iter().flatten().map(|(path, _)| path));
        }
        for (one, other) in [(&base, now), (now, &base)] {
            // git may have changed the line ends on checkout.
            let is_same = |file: &&crate::workspace::File| {
                other.file_at(&file.path).is_some_and(|it| {
                    it.doc.text == file.doc.text || it.doc.text.lines().eq(file.doc.text.lines())
                })
            };
            changed.extend(
                one.files.iter().filter(|file| !is_same(file)).map(|file| file.path.clone()),
            );
        }
        changed.sort_unstable();
        changed.dedup();
        Ok(Self { base, changed })
    }
}
