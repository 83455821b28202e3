//! Looks at the disk without being led astray by symbolic links.

use std::fs;
use std::io;
use std::path::{Component, Path};

use super::JOURNAL_PREFIX;
use crate::error::{Error, Result};
use crate::paths;

/// For a file that is replaced or copied, which is held in memory.
pub const MAX_FILE_MIB: u64 = 128;

/// Whether anything is at `path`, be it only a dangling link.
pub(super) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The bytes of a regular file, or the target of a symbolic link.
pub(super) fn content(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match path.symlink_metadata() {
        Ok(found) if found.is_file() && found.len() > MAX_FILE_MIB << 20 => {
            Err(io::Error::other(format!("it is larger than {MAX_FILE_MIB} MiB")))
        }
        Ok(found) if found.is_file() => fs::read(path).map(Some),
        Ok(found) if found.is_symlink() => {
            Ok(Some(fs::read_link(path)?.into_os_string().into_encoded_bytes()))
        }
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(_) => Ok(None),
    }
}

/// Resolves the symbolic links in `path`, the last name only if `follow`, and refuses a result that
/// is outside `root` or in the folder of git or of a journal. `root` must be canonical.
pub(super) fn inside(root: &Path, path: &str, follow: bool) -> Result<String> {
    let full = root.join(path);
    let refuse = || {
        Error::io("write", &full, format!("it leads outside {}", paths::display(root)))
            .help("Nothing was changed. Put a real file or folder in place of the link.")
    };
    if path.is_empty()
        || !Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
    {
        return Err(refuse());
    }
    let existing =
        full.ancestors().skip(usize::from(!follow)).find(|path| exists(path)).ok_or_else(refuse)?;
    let real = existing.canonicalize().map_err(|error| Error::io("write", &full, error))?;
    let real = real.join(full.strip_prefix(existing).map_err(|_| refuse())?);
    let real = paths::slashed(real.strip_prefix(root).map_err(|_| refuse())?);
    let is_reserved = |name: &str| name == ".git" || name.starts_with(JOURNAL_PREFIX);
    if real.to_lowercase().split('/').any(is_reserved) {
        return Err(Error::io("write", &full, "it belongs to git or to an unfinished change"));
    }
    Ok(real)
}

#[cfg(unix)]
pub(super) fn symlink(target: &str, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(not(unix))]
pub(super) fn symlink(_target: &str, _link: &Path) -> io::Result<()> {
    Err(io::Error::other("symbolic links are re-pointed only on Unix"))
}
