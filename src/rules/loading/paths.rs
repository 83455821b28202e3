//! The paths that manifests and hooks give from a plugin's folder.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::schema::fault;
use crate::client::schema::{Leads, Loss};
use crate::graph::Library;
use crate::paths;
use crate::rules::{Finding, Proof};
use crate::syntax::Node;
use crate::workspace::{Entry, File};

pub struct Paths<'a> {
    pub library: &'a Library,
    by_name: OnceCell<FxHashMap<String, Vec<String>>>,
}

/// A path in a manifest.
pub struct Given<'a> {
    pub file: &'a File,
    pub node: &'a Node,
    /// Where it starts, if the library has that folder.
    pub folder: Option<&'a str>,
    pub leads: Leads,
    /// What it costs if its form is invalid, and if nothing fitting is there.
    pub malformed: Loss,
    pub missing: Loss,
}

impl<'a> Paths<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, by_name: OnceCell::new() }
    }

    pub fn judge(&self, given: &Given) -> Option<Finding> {
        let (written, at) = (given.node.text()?, given.file.at(given.node.inner_span()));
        let is_dotted = written.starts_with("./") || written == "." && given.leads == Leads::Folder;
        let loss = if is_dotted { given.missing } else { given.malformed };
        let finding = |what: &str, loss| fault(at.clone(), &format!("`{written}` {what}"), loss);
        if let Leads::File(endings) = given.leads {
            if !endings.iter().any(|ending| written.ends_with(ending)) {
                let what = format!("must be a file whose name ends in `{}`", endings[0]);
                let help = "Name each file, or remove the key: the usual place is read without it.";
                return Some(finding(&what, given.malformed).help(help));
            } else if written.contains("://") && !written.ends_with(endings[0]) {
                return None;
            }
        }
        if written.is_empty()
            || written.starts_with('/')
            || written.split(['/', '\\']).any(|part| part == "..")
        {
            let finding = finding("does not stay inside the plugin", loss);
            return Some(finding.help("Give a path that starts with `./` and has no `..`."));
        }
        let slashed = written.replace('\\', "/");
        let target = given.folder.and_then(|folder| paths::join(folder, &slashed));
        if let Some((folder, target)) = given.folder.zip(target.as_ref())
            && !self.library.listing.exists(target)
        {
            return Some(self.suggest(finding("does not exist", loss), written, folder, "./"));
        }
        if !is_dotted || slashed != written {
            let inner = slashed.trim_start_matches("./");
            let proper = format!("./{}", if inner == "." { "" } else { inner });
            let finding = finding("must start with `./` and use `/`", loss);
            return Some(
                finding
                    .replace(&proper, Proof::Spelling.when(target.is_some() && is_plain(&proper))),
            );
        }
        match (given.leads, self.library.listing.get(&target?)?) {
            (Leads::Folder, Entry::File) => {
                let finding = finding("is a file where a folder is needed", loss);
                let marks = ["/SKILL.md", "/.claude-plugin/plugin.json"];
                Some(match marks.iter().find_map(|mark| written.strip_suffix(mark)) {
                    Some(folder) => {
                        finding.replace(folder, Proof::Declaration.when(is_plain(folder)))
                    }
                    None => finding,
                })
            }
            (Leads::FolderOr(ending), Entry::File) if !written.ends_with(ending) => {
                Some(finding(&format!("does not end in `{ending}`"), loss))
            }
            _ => None,
        }
    }

    /// Adds to a finding about a path to nothing. If one thing of that name lies below `folder`,
    /// the fix writes the way to it after `prefix`. Only a slip of letter case is proven.
    pub fn suggest(&self, finding: Finding, written: &str, folder: &str, prefix: &str) -> Finding {
        let written = written.trim_start_matches("./").trim_end_matches('/');
        let namesakes = self.by_name().get(&paths::name(written).to_lowercase());
        let mut ways =
            namesakes.into_iter().flatten().filter_map(|path| paths::below(path, folder));
        match (ways.next(), ways.next()) {
            (Some(way), None) if is_plain(way) => {
                let proof = Proof::Spelling.when(way.eq_ignore_ascii_case(written));
                finding.replace(format!("{prefix}{way}"), proof)
            }
            _ => finding.help("Correct the path, or remove the entry."),
        }
    }

    fn by_name(&self) -> &FxHashMap<String, Vec<String>> {
        self.by_name.get_or_init(|| {
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (path, _) in self.library.listing.iter() {
                by_name.entry(paths::name(path).to_lowercase()).or_default().push(path.to_owned());
            }
            by_name
        })
    }
}

/// Whether `path` needs no quoting in JSON or in a shell.
pub fn is_plain(path: &str) -> bool {
    path.chars().all(|c| c.is_alphanumeric() || "/.-_".contains(c))
}
