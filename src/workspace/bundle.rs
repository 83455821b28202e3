//! Finds the files that go along with a skill.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ignores::Ignores;
use super::{CONFIG_FILE, Entry, Unreadable, Workspace, kind, tree};
use crate::change::{self, MAX_FILE_MIB, NewFile, Stream};
use crate::error::{Error, Result};
use crate::paths;

/// Links to folders of links multiply what they reach.
const MAX_LINKS_FOLLOWED: usize = 10_000;

/// The files that a folder would commit, in order: none that git ignores, that the configuration
/// excludes or that belongs to another library.
pub struct Shelf {
    root: PathBuf,
    paths: Vec<(String, Entry)>,
    /// The outermost paths that git ignores, and the folders of installed dependencies, in order.
    pub withheld: Vec<String>,
    /// The files that the configuration excludes.
    pub excluded: Vec<String>,
}

/// A file of an output folder.
#[derive(Clone)]
pub struct Piece {
    pub path: String,
    pub content: Content,
    pub executable: bool,
}

#[derive(Clone)]
pub enum Content {
    /// Text that we make or rewrite, whose line ends do not matter.
    Held(Vec<u8>),
    /// Read only when it is written. The number is its size, or a guess at that.
    Streamed(Stream, u64),
}

impl Shelf {
    pub fn new(library: &Workspace) -> Self {
        let mut shelf = match library.listing.disk {
            Some(_) => Self::of_folder(&library.root, library),
            None => Self::of(&library.root, library.listing.entries.clone(), Vec::new()),
        };
        let in_other_library = |path: &str| {
            paths::ancestors(path)
                .any(|folder| library.listing.get(&format!("{folder}/{CONFIG_FILE}")).is_some())
        };
        shelf.paths.retain(|(path, _)| path != CONFIG_FILE && !in_other_library(path));
        let excluded = shelf.paths.extract_if(.., |(path, _)| library.config.exclude.matches(path));
        shelf.excluded = excluded.map(|(path, _)| path).collect();
        shelf
    }

    /// The files of `folder`, which holds output made from `library`.
    pub fn of_folder(folder: &Path, library: &Workspace) -> Self {
        let tree = tree::list(folder, Ignores::above(folder, &library.root, true));
        Self::of(folder, tree.entries, tree.ignored.into_iter().chain(tree.dependencies).collect())
    }

    /// The file at `path`, or the files below it. A symbolic link counts as a file.
    pub fn at<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
        let later = &self.paths[self.paths.partition_point(|(other, _)| *other < folder)..];
        let below = &later[..later.partition_point(|(other, _)| other.starts_with(&folder))];
        self.get(path).into_iter().chain(below).map(|(path, _)| path.as_str())
    }

    /// Whether `path` is here, or lies behind a symbolic link that is.
    pub fn reaches(&self, path: &str) -> bool {
        self.at(path).next().is_some() || self.is_linked(path)
    }

    /// Where `path` really is.
    pub fn resolve(&self, path: &str) -> Result<String> {
        if !self.is_linked(path) {
            return Ok(path.to_owned());
        }
        let link = self.root.join(path);
        let real = link.canonicalize().map_err(|error| Error::io("read", &link, error))?;
        let real = real.strip_prefix(&self.root).map(paths::slashed).ok();
        real.filter(|real| self.at(real).next().is_some()).ok_or_else(|| leads_outside(&link))
    }

    /// The file at `from` as it is, for the path `to`. A link to a folder gives that folder's files.
    pub fn copy(&self, from: &str, to: &str) -> Result<Vec<Piece>> {
        self.copy_if(from, to, |_| true)
    }

    /// As [`Self::copy`], but only the files whose real path is `wanted`.
    pub fn copy_if(
        &self,
        from: &str,
        to: &str,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Piece>> {
        let (mut pieces, mut pending) = (Vec::new(), vec![(from.to_owned(), to.to_owned())]);
        for _ in 0..MAX_LINKS_FOLLOWED {
            let Some((link, to)) = pending.pop() else { return Ok(pieces) };
            let real = self.resolve(&link)?;
            if real != link && paths::below(&link, &real).is_some() {
                break;
            }
            for path in self.at(&real).filter(|path| wanted(path)) {
                let to = format!("{to}{}", &path[real.len()..]);
                if self.is_linked(path) {
                    pending.push((path.to_owned(), to));
                } else {
                    pieces.push(self.regular(path, to)?);
                }
            }
        }
        Err(Error::io("copy", &self.root.join(from), "it leads round in a loop of links")
            .help("Remove the link, or name it under `exclude` in caf-lint.toml."))
    }

    fn of(
        root: &Path,
        entries: impl IntoIterator<Item = (String, Entry)>,
        mut withheld: Vec<String>,
    ) -> Self {
        let is_file = |(path, entry): &(String, Entry)| {
            matches!(entry, Entry::File | Entry::Symlink) && paths::name(path) != ".DS_Store"
        };
        let mut paths: Vec<_> = entries.into_iter().filter(is_file).collect();
        paths.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        withheld.sort_unstable();
        Self { root: root.to_owned(), paths, withheld, excluded: Vec::new() }
    }

    fn get(&self, path: &str) -> Option<&(String, Entry)> {
        let found = self.paths.binary_search_by(|(other, _)| other.as_str().cmp(path));
        found.ok().map(|index| &self.paths[index])
    }

    fn is_linked(&self, path: &str) -> bool {
        let mut names = std::iter::once(path).chain(paths::ancestors(path));
        names.any(|path| self.get(path).is_some_and(|(_, entry)| *entry == Entry::Symlink))
    }

    fn regular(&self, from: &str, path: String) -> Result<Piece> {
        let source = self.root.join(from);
        if from.contains(char::REPLACEMENT_CHARACTER) && !source.exists() {
            return Err(Error::io("copy", &source, "its name is not UTF-8")
                .help("Rename it, or name it under `exclude` in caf-lint.toml."));
        }
        let fail = |cause| Error::io("read", &source, cause);
        let size = File::open(&source).and_then(|file| file.metadata()).map_err(fail)?.len();
        if size > MAX_FILE_MIB << 20 {
            return Err(fail(io::Error::other(format!("it is larger than {MAX_FILE_MIB} MiB"))));
        }
        let executable = change::is_executable(&source);
        let content = if kind::is_read(&path) {
            Content::Held(std::fs::read(&source).map_err(fail)?)
        } else {
            let copy = move |out: &mut dyn io::Write| io::copy(&mut File::open(&source)?, out);
            Content::Streamed(Arc::new(move |out| copy(out).map(drop)), size)
        };
        Ok(Piece { path, content, executable })
    }
}

impl Piece {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), content: Content::Held(bytes.into()), executable: false }
    }

    /// The same file inside `folder`.
    pub fn under(self, folder: &str) -> Self {
        Self { path: paths::join(folder, &self.path).unwrap_or(self.path), ..self }
    }

    /// Its content if a library would read it, and else nothing.
    pub fn held(&self) -> &[u8] {
        if let Content::Held(bytes) = &self.content { bytes } else { &[] }
    }

    pub fn size(&self) -> u64 {
        if let Content::Streamed(_, size) = self.content { size } else { self.held().len() as u64 }
    }

    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        match &self.content {
            Content::Held(bytes) => out.write_all(bytes),
            Content::Streamed(stream, _) => stream(out),
        }
    }
}

impl From<NewFile> for Piece {
    fn from(NewFile { path, bytes, executable }: NewFile) -> Self {
        Self { path, content: Content::Held(bytes), executable }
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
