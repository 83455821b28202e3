//! Shows a change set as a patch that `git apply` accepts.

use std::collections::BTreeSet;
use std::fmt::Write;

use similar::{Algorithm, ChangeTag, udiff::UnifiedHunkHeader};

use super::ChangeSet;
use crate::paths;

impl ChangeSet {
    /// Paths are relative to the current folder, or to the root when that lies above it, since
    /// `git apply` refuses `..`.
    pub fn diff(&self) -> String {
        let root = paths::display(&self.root);
        let shown = |path: &str| paths::join(&root, path).unwrap_or_else(|| path.to_owned());
        let mut touched: BTreeSet<String> = self.files.keys().cloned().collect();
        touched.extend(self.moves.iter().flat_map(|(from, _)| self.files_below(from)));
        let mut patch = String::new();
        for path in &touched {
            let (old, new) = (shown(path), shown(&self.destination(path)));
            let change = self.files.get(path);
            // git reads its own headers from the top of a repository and plain ones from the
            // current folder, so plain ones are used whenever they can say everything.
            if !self.moves.is_empty() {
                let _ = writeln!(patch, "diff --git a/{old} b/{new}");
                match change {
                    Some(change) if change.before.is_none() => {
                        patch.push_str("new file mode 100644\n")
                    }
                    Some(change) if change.after.is_none() => {
                        patch.push_str("deleted file mode 100644\n")
                    }
                    _ if old != new => drop(writeln!(patch, "rename from {old}\nrename to {new}")),
                    _ => {}
                }
            }
            let Some(change) = change else { continue };
            let old = label("a", &old, change.before.is_some());
            let new = label("b", &new, change.after.is_some());
            let [before, after] = [&change.before, &change.after]
                .map(|bytes| str::from_utf8(bytes.as_deref().unwrap_or_default()));
            let _ = match (before, after) {
                (Ok(before), Ok(after)) => {
                    write!(patch, "--- {old}\n+++ {new}\n{}", hunks(before, after))
                }
                _ => writeln!(patch, "Binary files {old} and {new} differ"),
            };
        }
        patch
    }

    fn files_below(&self, path: &str) -> impl Iterator<Item = String> {
        ignore::WalkBuilder::new(self.root.join(path))
            .standard_filters(false)
            .build()
            .flatten()
            .filter(|entry| entry.file_type().is_some_and(|kind| !kind.is_dir()))
            .filter_map(|entry| entry.path().strip_prefix(&self.root).ok().map(paths::slashed))
    }
}

fn label(side: &str, path: &str, exists: bool) -> String {
    if !exists {
        return "/dev/null".into();
    }
    // A tab marks where a name with spaces ends.
    format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" })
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
