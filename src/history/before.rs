//! Which of several pieces of a file came first.

use super::git::Repository;
use crate::graph::Library;

/// The last commit at which a file did not yet hold all of some texts.
pub struct Before<'a> {
    repository: Repository<'a>,
    commit: String,
    /// The index of the text that it held, if that was only one.
    pub sole: Option<usize>,
}

impl<'a> Before<'a> {
    /// `None` without git, or if the file has held them all from its start.
    pub fn all_of(library: &'a Library, path: &str, texts: &[&str]) -> Option<Self> {
        let repository = Repository::open(&library.root).ok()?;
        let changed = repository.commits_of(path).ok()?.into_iter().map(|commit| commit + "^");
        let (commit, held) = std::iter::once("HEAD".to_owned())
            .chain(changed)
            .map_while(|commit| {
                let old = text(&repository, &commit, path)?;
                Some((
                    commit,
                    (0..texts.len()).filter(|it| old.contains(texts[*it])).collect::<Vec<_>>(),
                ))
            })
            .find(|(_, held)| held.len() < texts.len())?;
        Some(Self { repository, commit, sole: held.first().copied().filter(|_| held.len() == 1) })
    }

    /// Whether the file at `path` had `line` then.
    pub fn held(&self, path: &str, line: &str) -> bool {
        text(&self.repository, &self.commit, path).is_some_and(|old| old.contains(line.trim()))
    }
}

fn text(repository: &Repository, commit: &str, path: &str) -> Option<String> {
    String::from_utf8(repository.contents(&[&format!("{commit}:./{path}")]).ok()?.pop()?).ok()
}
