//! The file of known findings: a line with the format's version, then a sorted line per finding.
//! No line depends on another, so git can merge two branches' changes to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::identity::{self, Identity};
use super::{Comparison, compare, locate};
use crate::change::ChangeSet;
use crate::check::Selection;
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::rules::{Finding, Rule, Severity};
use crate::syntax::Document;

pub const FILE: &str = "caf-lint-baseline.jsonl";
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(rename = "caf-lint-baseline")]
    version: u32,
}

pub struct Baseline {
    pub path: PathBuf,
    /// The file as it was read, if there was one.
    stored: Option<Document>,
    entries: Vec<Identity>,
    /// It stays 1 for as long as an entry of that format does.
    version: u32,
}

impl Baseline {
    /// Reads the baseline at `path`, which is empty if there is no file.
    pub fn read(path: &Path) -> Result<Self> {
        let (folder, name) = locate(path)?;
        let text = folder.current(&name)?.map(String::from_utf8).transpose();
        let stored = text
            .map_err(|_| {
                Error::io("read", path, "it is not UTF-8").help("Name a baseline, saved as UTF-8.")
            })?
            .map(Document::new);
        let empty = Ok((VERSION, Vec::new()));
        let (version, entries) = stored.as_ref().map_or(empty, |doc| parse(path, doc))?;
        Ok(Self { path: path.to_owned(), stored, entries, version })
    }

    pub fn exists(&self) -> bool {
        self.stored.is_some()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// An entry counts as unmatched only if this run would have found it.
    pub fn compare(
        &self,
        library: &Library,
        selection: &Selection,
        found: &[Identity],
    ) -> Comparison {
        let mut comparison = compare(library, found, &self.entries);
        if self.version == 1 {
            match_by_text(found, &mut comparison);
        }
        comparison.unmatched.retain(|entry| was_looked_for(entry, library, selection));
        comparison
    }

    /// Puts `findings` in place of the entries that this run looked for. Advice never fails a run,
    /// so it is not recorded.
    pub fn record(&mut self, library: &Library, selection: &Selection, findings: &[Finding]) {
        self.entries.retain(|entry| !was_looked_for(entry, library, selection));
        if self.entries.is_empty() {
            self.version = VERSION;
        }
        let found = identity::of(library, findings).into_iter().zip(findings);
        self.entries.extend(
            found.filter(|(_, finding)| finding.severity > Severity::Info).map(|(entry, _)| entry),
        );
        self.entries.sort();
        self.entries.dedup();
    }

    /// `stale` must be sorted, as `compare` returns it.
    pub fn prune(&mut self, stale: &[Identity]) {
        self.entries.retain(|entry| stale.binary_search(entry).is_err());
    }

    pub fn changes(&self) -> Result<ChangeSet> {
        let lines = std::iter::once(serde_json::to_string(&Header { version: self.version }))
            .chain(self.entries.iter().map(serde_json::to_string));
        let lines: Vec<String> = lines
            .collect::<Result<_, _>>()
            .map_err(|error| Error::io("write", &self.path, error))?;
        let newline = self.stored.as_ref().map_or("\n", Document::newline);
        let (mut changes, name) = locate(&self.path)?;
        let before = self.stored.as_ref().map(|doc| doc.text.as_bytes());
        changes.replace(&name, before, Some((lines.join(newline) + newline).as_bytes()));
        Ok(changes)
    }
}

/// The ids of format 1 depend on where lines end and on the words of a message. An entry that no id
/// matches stands for one finding on the same text of the same file.
fn match_by_text(found: &[Identity], comparison: &mut Comparison) {
    let key = |entry: &Identity| {
        let is_name = ["unknown-agent", "unknown-command", "unportable-path", "broken-link"]
            .contains(&&*entry.rule);
        let rule = if is_name { "unknown-skill" } else { &entry.rule };
        (entry.path.clone(), rule.to_owned(), entry.text.clone())
    };
    let mut waiting: FxHashMap<_, Vec<Identity>> = FxHashMap::default();
    for entry in comparison.unmatched.drain(..) {
        waiting.entry(key(&entry)).or_default().push(entry);
    }
    for (identity, is_known) in found.iter().zip(&mut comparison.is_known).filter(|it| !*it.1) {
        *is_known = waiting.get_mut(&key(identity)).and_then(Vec::pop).is_some();
    }
    comparison.unmatched = waiting.into_values().flatten().collect();
    comparison.unmatched.sort();
}

fn was_looked_for(entry: &Identity, library: &Library, selection: &Selection) -> bool {
    let is_a_rule = Rule::named(&entry.rule).is_some()
        || library.config.custom.iter().any(|rule| *rule.id.get_ref() == entry.rule);
    let ran = selection.is_enabled(&entry.rule)
        && (entry.rule != "collateral-edit" || selection.history.is_some());
    (ran || !is_a_rule) && library.file_at(&entry.path).is_none_or(|file| selection.covers(file))
}

fn parse(path: &Path, doc: &Document) -> Result<(u32, Vec<Identity>)> {
    let error =
        |line: &str, message: String| Error::new(message).at(path, &doc.text, doc.span_of(line));
    let mut lines = doc.text[doc.start()..].lines().filter(|line| !line.trim().is_empty());
    let Some(first) = lines.next() else { return Ok((VERSION, Vec::new())) };
    let Ok(Header { version }) = serde_json::from_str(first) else {
        return Err(error(first, "this file is not a caf-lint baseline".into())
            .help("Give a file that --write-baseline made, or a new name. Paths to check go before the option."));
    };
    if !(1..=VERSION).contains(&version) {
        return Err(error(
            first,
            format!(
                "this baseline has format {version}, and this caf-lint reads up to format {VERSION}"
            ),
        )
        .help("Upgrade caf-lint. The file was not changed."));
    }
    let entry = |line: &str| {
        serde_json::from_str(line).map_err(|_| {
            error(line, "this line is not a baseline entry".into())
                .help("Remove the line. After a merge conflict, keep the entries of both sides and run --prune-baseline.")
        })
    };
    lines
        .map(entry)
        .collect::<Result<BTreeSet<Identity>>>()
        .map(|all| (version, Vec::from_iter(all)))
}
