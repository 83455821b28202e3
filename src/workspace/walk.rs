//! Reads the files that belong to a library, in parallel.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::ignores::Ignores;
use super::{CONFIG_FILE, Config, Entry, Listing, Loaded, Unreadable, kind, parts, tree};
use crate::paths;
use crate::syntax::{Document, nesting};

/// Real skills stay under half a megabyte.
pub const MAX_FILE_SIZE: u64 = 16 << 20;

pub(super) fn walk(root: &Path, config: &Config) -> (Listing, Vec<Loaded>) {
    let tree::Tree { entries, ignored, dependencies, skipped, failures } =
        tree::list(root, Ignores::above(root, root, false));
    let unlisted =
        failures.iter().map(|(folder, error)| unread(folder, Unreadable::Io(error.to_string())));
    let mut loaded: Vec<Loaded> = unlisted.collect();
    let unseen = failures.into_iter().map(|(folder, _)| folder).chain(dependencies).chain(skipped);
    let listing = Listing::new(root, entries, ignored, unseen.collect());
    let foreign = foreign_folders(&listing);
    let is_ours = |path: &str| {
        path == CONFIG_FILE
            || !config.exclude.matches(path)
                && !paths::ancestors(path).any(|folder| foreign.contains(folder))
    };
    loaded.retain(|file| is_ours(&file.path));
    let wanted = listing.entries.par_iter().filter(|(path, entry)| match entry {
        Entry::Folder => false,
        Entry::Symlink => is_ours(path),
        _ => kind::is_read(path) && is_ours(path),
    });
    let (linked, regular): (Vec<_>, Vec<_>) =
        wanted.partition(|(_, entry)| **entry == Entry::Symlink);
    let linked: Vec<_> =
        linked.into_iter().filter_map(|(path, _)| through_link(root, &listing, path)).collect();
    let stand_ins: FxHashSet<&String> =
        linked.iter().filter_map(|(_, target)| target.as_ref()).collect();
    loaded.par_extend(regular.into_par_iter().filter(|(path, _)| !stand_ins.contains(path)).map(
        |(path, entry)| match entry {
            Entry::File => read(root, path),
            _ => unread(path, Unreadable::Io("it is not a regular file".into())),
        },
    ));
    loaded.extend(linked.into_iter().map(|(file, _)| file));
    let named = parts::of_all(&loaded).into_keys().filter(|path| !kind::is_read(path));
    let named = named.filter(|path| listing.get(path) == Some(Entry::File) && is_ours(path));
    loaded.extend(named.map(|path| read(root, &path)));
    (listing, loaded)
}

fn relative(root: &Path, path: &Path) -> String {
    paths::slashed(path.strip_prefix(root).unwrap_or(path))
}

/// Other libraries (which our own output is), virtual environments and engagement workspaces.
pub fn foreign_folders(listing: &Listing) -> FxHashSet<&str> {
    let has = |folder: &str, name: &str| listing.get(&format!("{folder}/{name}")).is_some();
    let marks = listing.iter().map(|(path, _)| (paths::parent(path), paths::name(path)));
    marks
        .filter(|(folder, name)| match *name {
            CONFIG_FILE | "pyvenv.cfg" => !folder.is_empty(),
            "manifest.yaml" => {
                has(folder, "hitl") || paths::name(paths::parent(folder)) == "engagements"
            }
            _ => false,
        })
        .map(|(folder, _)| folder)
        .collect()
}

/// What a symbolic link adds to the library, and the file that it stands in for. Most add nothing,
/// since the walk finds their target anyway.
fn through_link(root: &Path, listing: &Listing, path: &str) -> Option<(Loaded, Option<String>)> {
    let is_skill_file = paths::name(path) == "SKILL.md";
    let Ok(target) = root.join(path).canonicalize() else {
        return is_skill_file
            .then(|| (unread(path, Unreadable::Io("it is a link to nothing".into())), None));
    };
    if !target.starts_with(root) {
        let hides_skill =
            is_skill_file || target.join("SKILL.md").exists() || paths::name(path) == "skills";
        return hides_skill.then(|| (unread(path, Unreadable::LeadsOutside), None));
    }
    if !is_skill_file || !target.is_file() || target.ends_with("SKILL.md") {
        return None;
    }
    let target = relative(root, &target);
    // Git's own files and those that it ignores may hold secrets, and are no part of the library.
    Some(match listing.get(&target) {
        Some(_) => (read(root, path), Some(target)),
        None => (unread(path, Unreadable::LeadsOutside), None),
    })
}

fn read(root: &Path, path: &str) -> Loaded {
    let read = || {
        let file = std::fs::File::open(root.join(path))?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_SIZE {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(size).read_to_end(&mut bytes)?;
        std::io::Result::Ok(Some(bytes))
    };
    match read() {
        Ok(Some(bytes)) => decode(path, bytes),
        Ok(None) => unread(path, Unreadable::TooLarge { limit: MAX_FILE_SIZE }),
        Err(error) => unread(path, Unreadable::Io(error.to_string())),
    }
}

pub(super) fn decode(path: &str, bytes: Vec<u8>) -> Loaded {
    let (text, unreadable) = match String::from_utf8(bytes) {
        Ok(text) => match fault(path, &text) {
            Some((at, why)) => (text[..at].to_owned(), Some(why)),
            None => (text, None),
        },
        Err(error) => {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            (String::from_utf8_lossy(valid).into_owned(), Some(Unreadable::NotUtf8))
        }
    };
    Loaded { path: path.to_owned(), doc: Arc::new(Document::new(text)), unreadable }
}

/// Where a text stops being readable, and why.
fn fault(path: &str, text: &str) -> Option<(usize, Unreadable)> {
    if kind::is_markdown(path) && !text.contains('\n') && text.trim_end().contains('\r') {
        return text.find('\r').map(|at| (at, Unreadable::CarriageReturns));
    }
    nesting::too_deep(text).map(|at| (at, Unreadable::TooDeep))
}

fn unread(path: &str, why: Unreadable) -> Loaded {
    Loaded { path: path.to_owned(), doc: Arc::default(), unreadable: Some(why) }
}
