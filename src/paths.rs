//! Paths inside a library are strings relative to its root, with `/`. The root itself is "".

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

static CURRENT: LazyLock<PathBuf> =
    LazyLock::new(|| Path::new(".").canonicalize().unwrap_or_default());

pub fn parent(path: &str) -> &str {
    &path[..last_slash(path).unwrap_or(0)]
}

pub fn name(path: &str) -> &str {
    &path[last_slash(path).map_or(0, |slash| slash + 1)..]
}

fn last_slash(path: &str) -> Option<usize> {
    memchr::memrchr(b'/', path.as_bytes())
}

/// The folders above `path`, nearest first, ending with the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path))).skip(1)
}

/// `path` relative to `folder`, if it is that folder or lies below it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Resolves `relative` from `folder` without the disk. `None` if it climbs out of the root.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut path = String::with_capacity(folder.len() + relative.len() + 1);
    for part in folder.split(['/']).chain(relative.split(['/'])) {
        match part {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(parent(&path).len()),
            _ if path.is_empty() => path.push_str(part),
            _ => path.extend(["/", part]),
        }
    }
    Some(path)
}

/// The way from `folder` to `target`, as a link would spell it.
pub fn relative(folder: &str, target: &str) -> String {
    let from: Vec<&str> = folder.split('/').filter(|part| !part.is_empty()).collect();
    let to: Vec<&str> = target.split('/').filter(|part| !part.is_empty()).collect();
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let mut parts = vec![".."; from.len() - shared];
    parts.extend(&to[shared..]);
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}

/// A path of the file system, with `/` between its names.
pub fn slashed(path: &Path) -> String {
    let names = path.components().filter(|part| !matches!(part, Component::CurDir));
    let names = names.filter(|part| !matches!(part, Component::RootDir));
    names.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// How to show a path of the file system to the user: relative to the current folder.
pub fn display(path: &Path) -> String {
    if path.is_absolute() {
        relative(&slashed(&CURRENT), &slashed(path))
    } else {
        path.display().to_string()
    }
}
