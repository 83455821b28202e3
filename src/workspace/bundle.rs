//! Finds and copies the files that go along with a skill.

use std::path::Path;

use super::{CONFIG_FILE, Entry, Unreadable, Workspace};
use crate::change::NewFile;
use crate::error::{Error, Result};
use crate::paths;

/// The files that the library would commit, in order: none that git ignores, that the
/// configuration excludes or that belongs to another library.
pub struct Shelf<'a> {
    library: &'a Workspace,
    paths: Vec<&'a str>,
}

impl<'a> Shelf<'a> {
    pub fn new(library: &'a Workspace) -> Self {
        let in_other_library = |path| {
            paths::ancestors(path)
                .any(|folder| library.listing.get(&format!("{folder}/{CONFIG_FILE}")).is_some())
        };
        let mut paths: Vec<&str> = library
            .listing
            .iter()
            .filter(|(_, entry)| matches!(entry, Entry::File | Entry::Symlink))
            .map(|(path, _)| path)
            .filter(|path| *path != CONFIG_FILE && paths::name(path) != ".DS_Store")
            .filter(|path| !library.config.exclude.matches(path) && !in_other_library(path))
            .collect();
        paths.sort_unstable();
        Self { library, paths }
    }

    /// The file at `path`, or the files below it.
    pub fn at(&self, path: &str) -> impl Iterator<Item = &'a str> {
        let later = &self.paths[self.paths.partition_point(|other| *other < path)..];
        let alike = later.iter().copied().take_while(move |other| other.starts_with(path));
        alike.filter(move |other| paths::below(other, path).is_some())
    }

    /// The file at `from` as it is, for the path `to`. A link to a folder gives that folder's files.
    pub fn copy(&self, from: &str, to: &str) -> Result<Vec<NewFile>> {
        if self.library.listing.get(from) != Some(Entry::Symlink) {
            return Ok(vec![self.regular(from, to)?]);
        }
        let link = self.library.root.join(from);
        let real = link.canonicalize().map_err(|error| Error::io("read", &link, error))?;
        let target = real.strip_prefix(&self.library.root).map(paths::slashed).ok();
        let Some(target) = target.filter(|target| self.at(target).next().is_some()) else {
            return Err(leads_outside(&link));
        };
        let regular = |path: &&str| self.library.listing.get(path) == Some(Entry::File);
        let copy = |path| self.regular(path, &format!("{to}{}", &path[target.len()..]));
        self.at(&target).filter(regular).map(copy).collect()
    }

    fn regular(&self, from: &str, to: &str) -> Result<NewFile> {
        let source = self.library.root.join(from);
        if from.contains(char::REPLACEMENT_CHARACTER) && !source.exists() {
            return Err(Error::io("copy", &source, "its name is not UTF-8")
                .help("Rename it, or name it under `exclude` in caf-lint.toml."));
        }
        let (bytes, executable) = (self.library.read(from)?, is_executable(&source));
        Ok(NewFile { path: to.to_owned(), bytes, executable })
    }
}

/// Refuses to take "every skill" from a library that links to one outside itself, or has one that
/// cannot be opened.
pub fn require_all_inside(library: &Workspace) -> Result<()> {
    library.files.iter().try_for_each(|file| match &file.unreadable {
        Some(Unreadable::LeadsOutside) => Err(leads_outside(&library.root.join(&file.path))),
        Some(Unreadable::Io(cause)) if paths::name(&file.path) == "SKILL.md" => {
            Err(Error::io("read", &library.root.join(&file.path), cause))
        }
        _ => Ok(()),
    })
}

fn leads_outside(link: &Path) -> Error {
    Error::io("copy", link, "it leads outside the library's files")
        .help("Put a copy in its place, or name it under `exclude` in caf-lint.toml.")
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}
