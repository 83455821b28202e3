//! A folder that we write and people may edit: what is ours in it, and what they have changed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::change::{self, ChangeSet, JOURNAL_PREFIX, NewFile, Stamp};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::workspace::bundle::{Content, Piece};
use crate::workspace::kind;

/// The digest of each file as we wrote it, by path.
pub type Digests = BTreeMap<String, String>;

pub struct Output {
    pub root: PathBuf,
    /// The regular files. Links are never followed, so nothing outside the folder is read.
    files: BTreeSet<String>,
    /// Links, pipes and the like.
    others: BTreeSet<String>,
    /// Each file as it was first read. Every decision rests on that, so that applying notices an
    /// edit made at any time since.
    seen: RefCell<BTreeMap<String, Option<Vec<u8>>>>,
    /// The same for files that are not held in memory.
    stamps: RefCell<BTreeMap<String, Option<Stamp>>>,
}

impl Output {
    /// Where `given` really is, or else the folder `default` in the library's root.
    pub fn locate(library_root: &Path, given: Option<&Path>, default: &str) -> Result<PathBuf> {
        if let Some(given) = given {
            return resolve(given);
        }
        let path = library_root.join(default);
        if path.is_symlink() {
            return Err(Error::io("use", &path, "it is a symbolic link")
                .help("Name the folder on the command line."));
        }
        Ok(path)
    }

    /// Lists `root`, which need not exist and must be apart from the sources.
    pub fn open(library: &Library, root: PathBuf) -> Result<Self> {
        if overlaps(library, &root) {
            return Err(Error::io("write to", &root, "it overlaps the library's own files")
                .help("Give --out a new or empty folder that is not among the skills."));
        }
        let mut output = Self {
            root,
            files: BTreeSet::new(),
            others: BTreeSet::new(),
            seen: RefCell::default(),
            stamps: RefCell::default(),
        };
        if output.root.is_dir() {
            output.list()?;
        } else if output.root.exists() {
            return Err(Error::io("write to", &output.root, "it is not a folder"));
        }
        Ok(output)
    }

    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        if !self.files.contains(path) {
            return Ok(None);
        }
        let mut seen = self.seen.borrow_mut();
        if !seen.contains_key(path) {
            seen.insert(path.to_owned(), ChangeSet::new(&self.root).current(path)?);
        }
        Ok(seen[path].clone())
    }

    /// Our record of the folder, which is `None` only while the folder is empty.
    pub fn record<T: DeserializeOwned>(&self, name: &str, newest: u64) -> Result<Option<T>> {
        let Some(bytes) = self.read(name)? else {
            return match self.others.iter().chain(&self.files).next() {
                Some(path) => Err(self.foreign(path)),
                None => Ok(None),
            };
        };
        let path = self.root.join(name);
        let invalid = |cause: serde_json::Error| {
            Error::io("read", &path, cause)
                .help("Restore the file from version control, or use another folder.")
        };
        let text = String::from_utf8_lossy(&bytes);
        let value: serde_json::Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(invalid)?;
        if let Some(version) = value["version"].as_u64().filter(|version| *version > newest) {
            let cause = format!("its format {version} is newer than this release's {newest}");
            return Err(Error::io("read", &path, cause).help("Update caf-lint."));
        }
        serde_json::from_value(value).map(Some).map_err(invalid)
    }

    /// Those of the files we wrote that someone has changed since.
    pub fn edited<'a>(&self, written: &'a Digests) -> Result<BTreeSet<&'a str>> {
        let mut edited = BTreeSet::new();
        for (path, was) in written {
            let is_same =
                !kind::is_read(path) && self.stamp(path)?.is_none_or(|it| it.digest == *was);
            if !is_same && self.read(path)?.is_some_and(|bytes| !is_checkout_of(&bytes, was)) {
                edited.insert(path.as_str());
            }
        }
        Ok(edited)
    }

    /// The change that writes `files` and removes the rest of `written`, and the digests of `files`.
    pub fn replace(&self, written: &Digests, files: Vec<Piece>) -> Result<(ChangeSet, Digests)> {
        let (mut changes, mut digests) = (ChangeSet::new(&self.root), Digests::new());
        for Piece { path, content, executable } in files {
            let is_other = |step: &&str| self.others.contains(*step);
            if let Some(link) =
                std::iter::once(&*path).chain(paths::ancestors(&path)).find(is_other)
            {
                return Err(self.foreign(link));
            }
            let digest = match content {
                Content::Held(bytes) => {
                    let (now, new) = (self.read(&path)?, digest(&bytes));
                    if now.as_ref().is_none_or(|now| digest(now) != new) {
                        changes.put_over(now, NewFile { path: path.clone(), bytes, executable });
                    }
                    new
                }
                // A script's line ends and mode decide whether it runs.
                Content::Streamed(stream, _) => {
                    let stamp = Stamp::of(&stream, executable)
                        .map_err(|error| Error::io("write", &self.root.join(&path), error))?;
                    changes.stream(&path, self.stamp(&path)?, Some((stream, stamp.clone())));
                    stamp.digest
                }
            };
            if changes.touches(&path) && self.files.contains(&path) && !written.contains_key(&path)
            {
                return Err(self.foreign(&path));
            }
            digests.insert(path, digest);
        }
        for path in written.keys().filter(|path| !digests.contains_key(*path)) {
            if kind::is_read(path) {
                changes.replace(path, self.read(path)?.as_deref(), None);
            } else {
                changes.stream(path, self.stamp(path)?, None);
            }
        }
        Ok((changes, digests))
    }

    /// Adds our record of the folder to `changes`.
    pub fn put_record(
        &self,
        changes: &mut ChangeSet,
        name: &str,
        record: &impl Serialize,
    ) -> Result<()> {
        changes.put_over(self.read(name)?, json_file(name, record)?);
        Ok(())
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains(path)
    }

    fn stamp(&self, path: &str) -> Result<Option<Stamp>> {
        let mut stamps = self.stamps.borrow_mut();
        if self.has(path) && !stamps.contains_key(path) {
            stamps.insert(path.to_owned(), ChangeSet::new(&self.root).stamp(path)?);
        }
        Ok(stamps.get(path).cloned().flatten())
    }

    fn foreign(&self, path: &str) -> Error {
        Error::io("use", &self.root, format!("it holds {path}, which caf-lint did not write"))
            .help("Nothing was changed. Move that away, or give --out a new or empty folder.")
    }

    fn list(&mut self) -> Result<()> {
        let mut walk = ignore::WalkBuilder::new(&self.root);
        walk.standard_filters(false).filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            name != ".git" && name != ".DS_Store" && !name.starts_with(JOURNAL_PREFIX)
        });
        for entry in walk.build() {
            let entry = entry.map_err(|error| Error::io("list", &self.root, error))?;
            let path = paths::slashed(entry.path().strip_prefix(&self.root).unwrap_or(&self.root));
            match entry.file_type() {
                Some(kind) if kind.is_dir() => {}
                Some(kind) if kind.is_file() => drop(self.files.insert(path)),
                _ => drop(self.others.insert(path)),
            }
        }
        Ok(())
    }
}

/// A file of indented JSON.
pub fn json_file(path: &str, value: &impl Serialize) -> Result<NewFile> {
    let text = serde_json::to_string_pretty(value)
        .map_err(|error| Error::io("write", Path::new(path), error))?;
    Ok(NewFile::new(path, text + "\n"))
}

/// Blind to the line ends of text, which git changes on checkout.
fn digest(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => change::digest(text.replace("\r\n", "\n").as_bytes()),
        Err(_) => change::digest(bytes),
    }
}

/// Whether `bytes` have the digest `was`, with either kind of line end.
fn is_checkout_of(bytes: &[u8], was: &str) -> bool {
    let with_returns = |text: &str| text.replace("\r\n", "\n").replace('\n', "\r\n");
    digest(bytes) == was
        || str::from_utf8(bytes).is_ok_and(|it| change::digest(with_returns(it).as_bytes()) == was)
}

/// The canonical form of a path whose last names may not exist yet.
fn resolve(given: &Path) -> Result<PathBuf> {
    let fail = |cause: &dyn std::fmt::Display| Error::io("use", given, cause);
    let full = std::path::absolute(given).map_err(|error| fail(&error))?;
    let existing = full.ancestors().find(|folder| folder.exists()).unwrap_or(&full);
    let rest = full.strip_prefix(existing).map_err(|error| fail(&error))?;
    if rest.iter().any(|name| name == "..") {
        return Err(fail(&"it leads through a folder that does not exist"));
    }
    let mut real = existing.canonicalize().map_err(|error| fail(&error))?;
    real.extend(rest);
    Ok(real)
}

fn overlaps(library: &Library, out: &Path) -> bool {
    let Ok(inside) = out.strip_prefix(&library.root) else { return library.root.starts_with(out) };
    let inside = paths::slashed(inside);
    let is_below = |folder: &str| !folder.is_empty() && paths::below(&inside, folder).is_some();
    is_below(".git")
        || library.files.iter().any(|file| paths::below(&file.path, &inside).is_some())
        || library
            .skills
            .iter()
            .any(|skill| is_below(&skill.folder) || is_below(paths::parent(&skill.folder)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_made_after_the_folder_was_judged_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("page.md");
        std::fs::write(&page, "ours").unwrap();
        let output = Output::open(&Library::of(&[]), folder.path().to_owned()).unwrap();
        let written = Digests::from([("page.md".into(), digest(b"ours"))]);
        assert!(output.edited(&written).unwrap().is_empty());

        std::fs::write(&page, "theirs").unwrap();
        let (changes, _) = output.replace(&written, vec![Piece::new("page.md", "new")]).unwrap();
        assert!(changes.apply().is_err());
        assert_eq!(std::fs::read_to_string(&page).unwrap(), "theirs");
    }
}
