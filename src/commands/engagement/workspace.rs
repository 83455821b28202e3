//! One engagement's folder: its lock, and reading that cannot leave it.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::change::{self, ChangeSet, NewFile};
use crate::error::{Error, Result};
use crate::paths;

/// For manifests, contracts and rosters.
const MAX_TEXT_MIB: u64 = 4;
const MAX_ASSET_MIB: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

pub struct Workspace {
    /// What is to be written. Its root is the folder, as the user would type it.
    changes: ChangeSet,
    /// Of files on disk, which may be large and are asked for often.
    digests: RefCell<FxHashMap<String, Option<String>>>,
    /// Held until the workspace is dropped.
    _lock: Option<File>,
}

impl Workspace {
    /// Waits for any other command on `folder`, then undoes whatever a killed one left half done.
    pub fn open(folder: &Path, access: Access) -> Result<Self> {
        let path = folder.join(".lock");
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::io("lock", &path, "it is not a regular file").help("Remove it."));
        }
        let lock = if access == Access::Write || change::interrupted(folder) {
            let file = fs::create_dir_all(folder)
                .and_then(|()| File::options().create(true).append(true).open(&path));
            Some(file.map_err(|error| Error::io("write in", folder, error))?)
        } else {
            // Without a lock file nobody has written here, and reading should leave no trace.
            File::open(&path).ok()
        };
        if let Some(lock) = &lock {
            lock.lock().map_err(|error| Error::io("lock", &path, error))?;
            change::recover(folder)?;
        }
        Ok(Self { changes: ChangeSet::new(folder), digests: RefCell::default(), _lock: lock })
    }

    pub fn folder(&self) -> &Path {
        &self.changes.root
    }

    /// The folder's name, which every command accepts for the client.
    pub fn slug(&self) -> String {
        self.folder().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A path of the engagement as seen from the current folder.
    pub fn shown(&self, path: &str) -> String {
        paths::slashed(&self.folder().join(path))
    }

    pub fn has(&self, path: &str) -> bool {
        self.folder().join(path).exists()
    }

    /// The text at `path`, as it will be once the pending changes are applied.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        match self.changes.files.get(path).and_then(|change| change.after.as_ref()) {
            Some(bytes) => Ok(Some(String::from_utf8_lossy(bytes).into_owned())),
            None => file_inside(self.folder(), path)?.map(|path| read_text(&path)).transpose(),
        }
    }

    /// The [`plain_digest`] of the file at `path`, if it can be read.
    pub fn digest(&self, path: &str) -> Option<String> {
        if let Some(change) = self.changes.files.get(path) {
            return change.after.as_deref().map(plain_digest);
        }
        let read = || self.bytes(path).ok().flatten().as_deref().map(plain_digest);
        self.digests.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// The paths of the visible files directly in `folder`, in order.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.folder().join(folder)).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        let mut paths: Vec<String> = names
            .filter(|name| !name.starts_with('.'))
            .map(|name| format!("{folder}/{name}"))
            .collect();
        paths.sort();
        paths
    }

    pub fn put(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.changes.put(NewFile::new(path, bytes))
    }

    /// Replaces a text that was read earlier. Applying fails if somebody has edited it since.
    pub fn replace(&mut self, path: &str, before: Option<&str>, after: &str) {
        self.changes.replace(path, before.map(str::as_bytes), Some(after.as_bytes()));
    }

    /// Writes a file, and keeps whatever it replaces.
    pub fn supersede(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let earlier = self.bytes(path)?;
        if let Some(earlier) = earlier.as_ref().filter(|earlier| *earlier != bytes) {
            self.archive(path, earlier)?;
        }
        self.changes.replace(path, earlier.as_deref(), Some(bytes));
        Ok(())
    }

    /// Keeps one version of the file at `path` in `history/`, and returns where.
    pub fn archive(&mut self, path: &str, bytes: &[u8]) -> Result<String> {
        let copy = format!("history/{}-{}", &change::digest(bytes)[..12], paths::name(path));
        self.put(&copy, bytes)?;
        Ok(copy)
    }

    /// Adds a line to the end of a file.
    pub fn append(&mut self, path: &str, line: &str) -> Result<()> {
        let earlier = self.bytes(path)?;
        let mut bytes = earlier.clone().unwrap_or_default();
        if bytes.last().is_some_and(|last| *last != b'\n') {
            bytes.push(b'\n');
        }
        bytes.extend(line.bytes().chain([b'\n']));
        self.changes.replace(path, earlier.as_deref(), Some(&bytes));
        Ok(())
    }

    /// Applies the pending changes: all of them or none.
    pub fn commit(&mut self) -> Result<()> {
        self.digests.get_mut().clear();
        let next = ChangeSet::new(self.folder());
        std::mem::replace(&mut self.changes, next).apply()
    }

    pub fn bytes(&self, path: &str) -> Result<Option<Vec<u8>>> {
        file_inside(self.folder(), path)?.map(|path| read_asset(&path)).transpose()
    }
}

/// With LF line ends and no byte-order mark, so that an approval survives a checkout on another
/// system.
pub fn plain_digest(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let is_kept = |at: &usize| !bytes[*at..].starts_with(b"\r\n");
    change::digest(&(0..bytes.len()).filter(is_kept).map(|at| bytes[at]).collect::<Vec<_>>())
}

/// The regular file at `path` in `folder`, if it exists. One that leads outside is refused.
pub fn file_inside(folder: &Path, path: &str) -> Result<Option<PathBuf>> {
    let given = folder.join(path);
    let real = match given.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        found => found.map_err(|error| Error::io("read", &given, error))?,
    };
    if real.is_file() && folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)) {
        return Ok(Some(given));
    }
    let cause = format!("it is not a regular file inside {}", paths::display(folder));
    Err(Error::io("read", &given, cause).help("Put a copy of the file in its place."))
}

pub fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read_at_most(path, MAX_TEXT_MIB)?).map_err(|_| {
        Error::io("read", path, "it is not UTF-8 text")
            .help("Save it as UTF-8. A spreadsheet calls that \"CSV UTF-8\".")
    })
}

pub fn read_asset(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, MAX_ASSET_MIB)
}

fn read_at_most(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    use std::io::Read;
    // Opening a pipe would block.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error::io("read", path, "it is not a regular file"));
    }
    let (limit, mut bytes) = (mebibytes << 20, Vec::new());
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::io("read", path, error))?;
    if bytes.len() as u64 > limit {
        return Err(Error::io("read", path, format!("it is larger than {mebibytes} MiB")));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_somebody_adds_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        fs::write(&log, "first\n").unwrap();
        let mut workspace = Workspace::open(folder.path(), Access::Write).unwrap();
        workspace.append("log", "ours").unwrap();

        fs::write(&log, "first\ntheirs\n").unwrap();
        assert!(workspace.commit().is_err());
        assert_eq!(fs::read_to_string(&log).unwrap(), "first\ntheirs\n");
    }
}
