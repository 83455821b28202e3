//! Whether git ignores a path: by every ignore file up to the repository's top, unless it is tracked.
//!
//! The `ignore` crate's own walker opens whatever is called `.gitignore`, and so hangs on a pipe or on
//! a link to a device. Only its matcher is used here.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};

use super::repository::Repository;
use super::walk::MAX_FILE_SIZE;

pub(super) const IGNORE_FILE: &str = ".gitignore";
/// Stands for any skill's folder.
const ANY_FOLDER: &str = "any-skill";

/// What applies in one folder.
#[derive(Clone, Default)]
pub(super) struct Ignores {
    /// Outermost first.
    files: Vec<Arc<Gitignore>>,
    repository: Option<Arc<Repository>>,
    /// Whether the folder itself is ignored, so that only what is tracked in it counts.
    is_ignored: bool,
}

impl Ignores {
    /// What applies in `root` from above it. Outside a repository, that is from `outer` down. The
    /// user's own excludes count only if `personal`, so that a check is the same on every machine.
    pub fn above(root: &Path, outer: &Path, personal: bool) -> Self {
        let repository = root.ancestors().find_map(Repository::at).map(Arc::new);
        let top = match &repository {
            Some(repository) => &repository.top,
            None if root.starts_with(outer) => outer,
            None => root,
        };
        let mut folders: Vec<&Path> = root.ancestors().take_while(|it| *it != top).collect();
        folders.reverse();
        // A library that was asked for by name is read even where all of it is ignored, as a
        // package in an ignored `dist` is.
        let spared = || repository.as_ref().is_none_or(|it| !it.tracks(root));
        let read = |folder: &Path, path: &Path| {
            let whole = matcher(folder, path, |_| true)?;
            if !hides(&whole, root) || !spared() {
                return Some(whole);
            }
            let is_harmless = |line: &str| {
                let mut alone = GitignoreBuilder::new(folder);
                let _ = alone.add_line(None, line);
                alone.build().is_ok_and(|alone| !hides(&alone, root))
            };
            matcher(folder, path, is_harmless)
        };
        let own = repository.as_ref().filter(|_| personal);
        let own = own.and_then(|_| gitconfig_excludes_path()?.canonicalize().ok());
        let excludes = own.into_iter().chain(repository.as_ref().map(|it| it.excludes()));
        let files = excludes.filter_map(|path| read(top, &path)).collect();
        let mut ignores = Self { files, repository: repository.clone(), is_ignored: false };
        for folder in folders {
            let parent = folder.parent().unwrap_or(top);
            ignores.files.extend(read(parent, &parent.join(IGNORE_FILE)));
            ignores.is_ignored = ignores.matches(folder, true);
        }
        ignores
    }

    /// Takes in the ignore file of `folder`.
    pub fn add_file(&mut self, folder: &Path) {
        self.files.extend(matcher(folder, &folder.join(IGNORE_FILE), |_| true));
    }

    /// Takes in the repository that starts at `folder`, which tracks files of its own.
    pub fn add_repository(&mut self, folder: &Path) {
        let Some(inner) = Repository::at(folder) else { return };
        self.files.splice(0..0, matcher(folder, &inner.excludes(), |_| true));
        self.repository = Some(Arc::new(inner));
    }

    /// What applies in `path`, a child of this folder, or `None` if git leaves it out.
    pub fn admit(&self, path: &Path, is_folder: bool) -> Option<Admitted> {
        let is_ignored = self.matches(path, is_folder);
        let is_tracked = || self.repository.as_ref().is_some_and(|it| it.tracks(path));
        (!is_ignored || is_tracked()).then_some(Admitted { is_ignored })
    }

    pub fn inside(&self, folder: Admitted) -> Self {
        Self { is_ignored: folder.is_ignored, ..self.clone() }
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.files.iter().rev().map(|file| file.matched(path, is_folder));
        self.is_ignored || verdicts.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }
}

/// A path that git does not leave out.
#[derive(Clone, Copy)]
pub(super) struct Admitted {
    is_ignored: bool,
}

/// Whether `file` ignores every skill in `root`.
fn hides(file: &Gitignore, root: &Path) -> bool {
    let skill = root.join(ANY_FOLDER).join("SKILL.md");
    let mut below = skill.ancestors().take_while(|path| *path != file.path());
    below.any(|path| file.matched(path, path != skill).is_ignore())
}

/// Like git, this reads only a regular file, and passes over the lines that are no patterns.
fn matcher(folder: &Path, path: &Path, wanted: impl Fn(&str) -> bool) -> Option<Arc<Gitignore>> {
    path.symlink_metadata().ok().filter(|found| found.is_file() && found.len() <= MAX_FILE_SIZE)?;
    let bytes = std::fs::read(path).ok()?;
    let mut builder = GitignoreBuilder::new(folder);
    for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
        if wanted(line) {
            let _ = builder.add_line(None, line);
        }
    }
    builder.build().ok().map(Arc::new)
}
