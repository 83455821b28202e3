//! The paths that manifests and hooks give from a plugin's folder.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::graph::Library;
use crate::paths;
use crate::rules::{Finding, Proof};
use crate::syntax::Node;
use crate::workspace::{File, Location};

pub struct Paths<'a> {
    pub library: &'a Library,
    by_name: OnceCell<FxHashMap<String, Vec<String>>>,
}

impl<'a> Paths<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, by_name: OnceCell::new() }
    }

    /// What is wrong with a path that a manifest gives from `folder`.
    pub fn judge(&self, file: &File, node: &Node, folder: &str) -> Option<Finding> {
        let (written, at) = (node.text()?, file.at(node.inner_span()));
        if written.starts_with('/') || written.split(['/', '\\']).any(|part| part == "..") {
            let finding =
                Finding::error(at, format!("`{written}` may not be absolute or use `..`"));
            return Some(finding.help("Give a path that starts with `./` and stays inside."));
        }
        let slashed = written.replace('\\', "/");
        let target = paths::join(folder, &slashed)?;
        if !self.library.listing.exists(&target) {
            return Some(self.missing(at, written, folder, "./"));
        }
        let proper = format!("./{}", slashed.trim_start_matches("./"));
        (written != proper && written != ".").then(|| {
            Finding::error(at, format!("`{written}` must start with `./` and use `/`"))
                .replace(proper, Proof::Spelling)
        })
    }

    /// A finding for a path to nothing. If one thing of that name lies below `folder`, the fix
    /// writes the way to it after `prefix`.
    pub fn missing(&self, at: Location, written: &str, folder: &str, prefix: &str) -> Finding {
        let finding = Finding::error(at, format!("`{written}` does not exist"));
        let name = paths::name(written.trim_end_matches('/'));
        let namesakes = self.by_name().get(name).into_iter().flatten();
        let mut ways = namesakes.filter_map(|path| paths::below(path, folder));
        let needs_no_quoting =
            |way: &str| way.chars().all(|c| c.is_alphanumeric() || "/.-_".contains(c));
        match (ways.next(), ways.next()) {
            (Some(way), None) if needs_no_quoting(way) => {
                // A skill or plugin is known by its folder's name; any other namesake is a guess.
                let is_proven = ["SKILL.md", ".claude-plugin"].into_iter().any(|mark| {
                    paths::join(folder, &format!("{way}/{mark}"))
                        .is_some_and(|path| self.library.listing.get(&path).is_some())
                });
                finding.replace(format!("{prefix}{way}"), Proof::Spelling.when(is_proven))
            }
            _ => finding.help("Correct the path, or remove the entry."),
        }
    }

    fn by_name(&self) -> &FxHashMap<String, Vec<String>> {
        self.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (path, _) in self.library.listing.iter() {
                by_name.entry(paths::name(path).to_owned()).or_default().push(path.to_owned());
            }
            by_name
        })
    }
}
