//! Shows a change set as a patch that `git apply` accepts, unless it has a credential to mask.

use std::collections::BTreeMap;
use std::fmt::Write;

use similar::{Algorithm, ChangeTag, udiff::UnifiedHunkHeader};

use super::resolve::Resolver;
use super::streams::StreamChange;
use super::{ChangeSet, FileChange, Stamp, disk};
use crate::paths;
use crate::syntax::secrets::masked;

const LINK_MODE: &str = "120000";

impl ChangeSet {
    /// Paths are as `git apply` wants them in the current folder, or else relative to the root.
    pub fn diff(&self) -> String {
        // git reads its own headers from the top of a repository and plain ones from the current
        // folder, so plain ones are used whenever they can say everything.
        let removes_link = |path: &str| self.removes(path) && self.root.join(path).is_symlink();
        let is_extended = !self.moves.is_empty()
            || self.files.iter().any(|(path, change)| needs_header(change) || removes_link(path))
            || !self.streams.is_empty();
        let prefix = is_extended.then(|| self.root_in_repository()).flatten();
        let prefix = prefix.unwrap_or_else(|| paths::display(&self.root));
        let shown = |path: &str| paths::join(&prefix, path).unwrap_or_else(|| path.to_owned());
        let mut patch = String::new();
        for (path, change) in self.touched() {
            let (old, new) = (shown(&path), shown(&self.destination(&path)));
            if let Some(link) = self.links.get(&path) {
                // git patches a link by removing it and making it again.
                let [before, after] = [&link.before, &link.after].map(Option::as_deref);
                patch += &(header(&old, "deleted", LINK_MODE) + &body(&old, &old, before, None));
                patch += &(header(&new, "new", LINK_MODE) + &body(&new, &new, None, after));
                continue;
            }
            if removes_link(&path) {
                patch += &header(&old, "deleted", LINK_MODE);
            } else if is_extended {
                patch += &file_header(&old, &new, change);
            }
            if let Some(FileChange { before, after, .. }) = change {
                patch += &body(&old, &new, before.as_deref(), after.as_deref());
            }
        }
        for (path, change) in &self.streams {
            patch += &self.streamed(path, &shown(path), change);
        }
        patch
    }

    /// Holds one file at a time in memory.
    fn streamed(&self, path: &str, shown: &str, change: &StreamChange) -> String {
        let mode = |stamp: &Stamp| if stamp.executable { "100755" } else { "100644" };
        let header = match (&change.before, &change.after) {
            (None, Some((_, new))) => header(shown, "new", mode(new)),
            (Some(old), None) => header(shown, "deleted", mode(old)),
            (Some(old), Some((_, new))) if old.executable != new.executable => {
                format!("{}old mode {}\nnew mode {}\n", names(shown, shown), mode(old), mode(new))
            }
            _ => names(shown, shown),
        };
        let before = self.current(path).ok().flatten();
        let after = change.after.as_ref().and_then(|(stream, _)| {
            let mut bytes = Vec::new();
            stream(&mut bytes).ok().map(|()| bytes)
        });
        if before == after {
            return header;
        }
        header + &body(shown, shown, before.as_deref(), after.as_deref())
    }

    /// Each file that changes or moves, by the path that it really has.
    fn touched(&self) -> BTreeMap<String, Option<&FileChange>> {
        let moved = self.moves.keys().flat_map(|from| self.files_below(from));
        let unedited = moved.filter(|path| self.destination(path) != *path);
        let unedited = unedited.chain(self.links.keys().cloned()).map(|path| (path, None));
        let root = self.real_root().ok();
        let mut resolver = root.as_deref().map(Resolver::new);
        let edited = self.files.iter().map(|(path, change)| {
            let follow = change.after.is_some();
            let real = resolver.as_mut().and_then(|resolver| resolver.inside(path, follow).ok());
            (real.unwrap_or_else(|| path.clone()), Some(change))
        });
        unedited.chain(edited).collect()
    }

    fn files_below(&self, path: &str) -> impl Iterator<Item = String> {
        let found = disk::tree(&self.root, path).into_iter().flatten();
        found.filter(|(_, kind)| !kind.is_dir()).map(|(path, _)| path)
    }

    /// The root's path from the top of the repository that holds the current folder.
    fn root_in_repository(&self) -> Option<String> {
        let current = std::env::current_dir().ok()?.canonicalize().ok()?;
        let top = current.ancestors().find(|folder| folder.join(".git").exists())?;
        current.join(&self.root).strip_prefix(top).ok().map(paths::slashed)
    }
}

/// Whether a plain patch cannot say it: a mode, or a file that comes or goes without a line.
fn needs_header(change: &FileChange) -> bool {
    match (&change.before, &change.after) {
        (None, Some(bytes)) => change.executable || bytes.is_empty(),
        (Some(bytes), None) => bytes.is_empty(),
        _ => false,
    }
}

fn file_header(old: &str, new: &str, change: Option<&FileChange>) -> String {
    match change {
        Some(FileChange { before: None, executable, .. }) => {
            header(new, "new", if *executable { "100755" } else { "100644" })
        }
        Some(FileChange { after: None, .. }) => header(old, "deleted", "100644"),
        _ if old == new => names(old, new),
        _ => format!("{}rename from {}\nrename to {}\n", names(old, new), quoted(old), quoted(new)),
    }
}

fn header(path: &str, fate: &str, mode: &str) -> String {
    format!("{}{fate} file mode {mode}\n", names(path, path))
}

fn names(old: &str, new: &str) -> String {
    format!("diff --git {} {}\n", quoted(&format!("a/{old}")), quoted(&format!("b/{new}")))
}

fn body(old: &str, new: &str, before: Option<&[u8]>, after: Option<&[u8]>) -> String {
    let (old, new) = (label("a", old, before.is_some()), label("b", new, after.is_some()));
    match [before, after].map(|bytes| str::from_utf8(bytes.unwrap_or_default())) {
        [Ok(""), Ok("")] => String::new(),
        [Ok(before), Ok(after)] => {
            format!("--- {old}\n+++ {new}\n{}", hunks(&masked(before), &masked(after)))
        }
        _ => format!("Binary files {old} and {new} differ\n"),
    }
}

fn label(side: &str, path: &str, exists: bool) -> String {
    if !exists {
        return "/dev/null".into();
    }
    // A tab marks where a name with spaces ends.
    quoted(&format!("{side}/{path}")) + if path.contains(' ') { "\t" } else { "" }
}

/// A name as git writes it, so that no name can pass for more lines of the patch.
fn quoted(name: &str) -> String {
    let is_special = |c: char| c.is_ascii_control() || matches!(c, '"' | '\\');
    if !name.contains(is_special) {
        return name.to_owned();
    }
    let escaped = |c| if is_special(c) { format!("\\{:03o}", c as u8) } else { c.to_string() };
    format!("\"{}\"", name.chars().map(escaped).collect::<String>())
}

/// Lines end at `\n` alone: to git a lone `\r` is an ordinary character.
fn hunks(before: &str, after: &str) -> String {
    let [old, new] = [before, after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let operations = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
    let mut text = String::new();
    for group in similar::group_diff_ops(operations, 3) {
        let _ = writeln!(text, "{}", UnifiedHunkHeader::new(&group));
        for change in group.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            text.push(match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            });
            text.push_str(change.value());
            if !text.ends_with('\n') {
                text.push_str("\n\\ No newline at end of file\n");
            }
        }
    }
    text
}
