//! Files that are written without being held in memory, such as the copy of a large one.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::resolve::Resolver;
use super::{ChangeSet, disk};
use crate::error::{Error, Result};

/// Writes a file's content, the same each time that it is called.
pub type Stream = Arc<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync>;

/// What tells one state of a file from another.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    pub digest: String,
    pub executable: bool,
}

pub(super) struct StreamChange {
    /// `None` for a new file. Applying fails if the disk says otherwise.
    pub before: Option<Stamp>,
    /// `None` removes the file.
    pub after: Option<(Stream, Stamp)>,
}

/// Takes the digest of what passes through it.
struct Digesting<W>(W, Sha256);

impl ChangeSet {
    /// Records that `path` goes from `before` to `after`, unless content and mode are the same.
    pub fn stream(&mut self, path: &str, before: Option<Stamp>, after: Option<(Stream, Stamp)>) {
        if before.as_ref() != after.as_ref().map(|(_, stamp)| stamp) {
            self.streams.insert(path.to_owned(), StreamChange { before, after });
        }
    }

    /// Whether it writes or removes the file at `path`.
    pub fn touches(&self, path: &str) -> bool {
        self.files.contains_key(path) || self.streams.contains_key(path)
    }

    /// As [`Self::current`], without the content.
    pub fn stamp(&self, path: &str) -> Result<Option<Stamp>> {
        if !disk::exists(&self.root.join(path)) {
            return Ok(None);
        }
        let root = self.real_root()?;
        let path = root.join(Resolver::new(&root).inside(path, true)?);
        Stamp::of_file(&path).map(Some).map_err(|error| Error::io("read", &path, error))
    }
}

impl Stamp {
    pub fn of(stream: &Stream, executable: bool) -> io::Result<Self> {
        Ok(Self { digest: pour(&**stream, io::sink())?, executable })
    }

    pub(super) fn of_file(path: &Path) -> io::Result<Self> {
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(path)?, out).map(drop);
        Ok(Self { digest: pour(&copy, io::sink())?, executable: is_executable(path) })
    }
}

/// Writes `stream` to `out`, and gives its digest.
pub(super) fn pour(
    stream: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    out: impl Write,
) -> io::Result<String> {
    let mut out = Digesting(out, Sha256::new());
    stream(&mut out)?;
    Ok(out.1.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|found| found.permissions().mode() & 0o100 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(_: &Path) -> bool {
    false
}

impl<W: Write> Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl std::fmt::Debug for StreamChange {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} to {:?}", self.before, self.after.as_ref().map(|it| &it.1))
    }
}
