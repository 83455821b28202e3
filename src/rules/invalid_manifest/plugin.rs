//! The keys of plugin.json, which a marketplace's entry may have too.

use super::Manifest;
use crate::client::claude::is_reserved_plugin;
use crate::client::shape::Shape::{self, Boolean, List, Map, Number, Text};
use crate::client::shape::mismatch;
use crate::graph::plugins::one_or_many;
use crate::paths;
use crate::rules::loading::{misspelling_of, quote};
use crate::rules::{Finding, Proof};
use crate::syntax::Node;
use crate::workspace::{Entry, Kind};

const VALUES: &[(&str, &[Shape])] = &[
    ("displayName", &[Text]),
    ("version", &[Text]),
    ("description", &[Text]),
    ("homepage", &[Text]),
    ("repository", &[Text]),
    ("license", &[Text]),
    ("keywords", &[List]),
    ("dependencies", &[List]),
    ("defaultEnabled", &[Boolean]),
    ("userConfig", &[Map]),
];

/// Keys that take a path or a list of them. Some also take their content in place.
const PATHS: &[(&str, &[Shape])] = &[
    ("skills", &[Text, List]),
    ("agents", &[Text, List]),
    ("outputStyles", &[Text, List]),
    ("commands", &[Text, List, Map]),
    ("hooks", &[Text, List, Map]),
    ("mcpServers", &[Text, List, Map]),
    ("lspServers", &[Text, List, Map]),
];

impl Manifest<'_> {
    /// `folder` is where its paths start, if the library has the plugin.
    pub(super) fn plugin(&mut self, object: &Node, folder: Option<&str>) {
        if let Some((value, name)) = self.name(object)
            && self.file.kind == Kind::PluginManifest
            && is_reserved_plugin(name)
        {
            self.reserved(value, name);
        }
        for (key, value) in object.entries() {
            let name = key.text().unwrap_or_default();
            match VALUES.iter().chain(PATHS).find(|(known, _)| *known == name) {
                Some((_, shapes)) => self.value(name, value, shapes),
                None if name == "author" => self.person(name, value),
                None => self.unknown_key(object, key),
            }
            if let Some(folder) = folder.filter(|_| PATHS.iter().any(|(known, _)| *known == name)) {
                one_or_many(value).iter().for_each(|path| self.path(name, path, folder));
            }
        }
    }

    fn value(&mut self, key: &str, value: &Node, shapes: &[Shape]) {
        let text = value.text().unwrap_or_default();
        if let Some(message) = mismatch(key, value, shapes) {
            let finding = self.error(value, message);
            let lacks_quotes = shapes == [Text] && Shape::of(value) == Some(Number);
            self.findings.push(if lacks_quotes { quote(finding, text, true) } else { finding });
        } else if key == "homepage" && !text.contains(':') {
            self.findings.push(self.error(value, "`homepage` must be a URL, with its `https://`"));
        }
    }

    fn unknown_key(&mut self, object: &Node, key: &Node) {
        let name = key.text().unwrap_or_default();
        let known = VALUES.iter().chain(PATHS).map(|(known, _)| *known).chain(["author"]);
        if let Some(known) = misspelling_of(name, known).filter(|known| object.get(known).is_none())
        {
            let message = format!("`{name}` is ignored: the key is `{known}`");
            self.findings.push(
                Finding::warning(self.file.at(key.inner_span()), message).replace(known, None),
            );
        }
    }

    fn path(&mut self, key: &str, node: &Node, folder: &str) {
        let is_path = |text: &&str| Shape::of(node) == Some(Text) && !text.contains("://");
        let Some(written) = node.text().filter(is_path) else { return };
        if let Some(finding) = self.paths.judge(self.file, node, folder) {
            return self.findings.push(finding);
        }
        let entry =
            paths::join(folder, written).and_then(|path| self.paths.library.listing.get(&path));
        let at = self.file.at(node.inner_span());
        self.findings.extend(match (key, entry) {
            ("skills", Some(Entry::File)) => {
                let finding = Finding::error(at, "`skills` takes folders, and this is a file");
                Some(
                    match written.strip_suffix("/SKILL.md").filter(|folder| !folder.contains('"')) {
                        Some(folder) => finding.replace(folder, Proof::Declaration),
                        None => finding,
                    },
                )
            }
            ("agents", Some(Entry::Folder)) => Some(
                Finding::error(at, "`agents` takes Markdown files, and this is a folder")
                    .help("List each file, or remove the key: `agents/` is read without it."),
            ),
            _ => None,
        });
    }
}
