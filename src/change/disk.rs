//! Looks at the disk without being led astray by symbolic links.

use std::fs;
use std::io;
use std::path::Path;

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

/// Each file and link at or below `path`, and each folder after what it holds, without following links.
pub(super) fn tree(root: &Path, path: &str) -> io::Result<Vec<(String, fs::FileType)>> {
    let kind = root.join(path).symlink_metadata()?.file_type();
    let mut found = Vec::new();
    if kind.is_dir() {
        for entry in fs::read_dir(root.join(path))? {
            found.extend(tree(root, &format!("{path}/{}", entry?.file_name().display()))?);
        }
    }
    found.push((path.to_owned(), kind));
    Ok(found)
}

/// Whether so many files are better flushed with one [`flush_all`] than one by one.
pub(super) fn is_batch(files: usize) -> bool {
    cfg!(target_os = "linux") && files > 64
}

/// Flushes the file system that holds `file`.
#[cfg(target_os = "linux")]
pub(super) fn flush_all(file: &fs::File) -> io::Result<()> {
    Ok(rustix::fs::syncfs(file)?)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn flush_all(file: &fs::File) -> io::Result<()> {
    file.sync_all()
}

#[cfg(unix)]
pub(super) fn symlink(target: &str, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(not(unix))]
pub(super) fn symlink(_target: &str, _link: &Path) -> io::Result<()> {
    Err(io::Error::other("symbolic links are re-pointed only on Unix"))
}
