//! The keys of plugin.json, which a marketplace's entry may have too.

use super::Manifest;
use crate::client::claude::is_reserved_plugin;
use crate::client::claude::plugin::KEYS;
use crate::client::schema::Loss;
use crate::rules::Finding;
use crate::rules::loading::paths::Given;
use crate::rules::loading::schema::{fault, validate};
use crate::rules::loading::{misspelling_of, opening};
use crate::syntax::Node;

impl Manifest<'_> {
    pub(super) fn plugin(&mut self, root: &Node, folder: &str) {
        match root.get("name") {
            Some(name) => self.reserved_plugin(name),
            None => self.findings.push(fault(
                opening(self.file, root),
                "the file has no `name`",
                Loss::Plugin,
            )),
        }
        self.plugin_keys(root, Some(folder), None);
        if let Some(servers) = root.get("mcpServers") {
            self.undeclared_options(servers, Some(root));
        }
    }

    /// `folder` is where its paths start, if the library has the plugin. In an entry, any invalid
    /// value has the same `cost`.
    pub(super) fn plugin_keys(&mut self, object: &Node, folder: Option<&str>, cost: Option<Loss>) {
        for (key, value) in object.entries() {
            let name = key.text().unwrap_or_default();
            let Some((_, of, loss)) = KEYS.iter().find(|(known, ..)| *known == name) else {
                self.unknown_key(object, key);
                continue;
            };
            // An entry has a stricter type for its name, and takes hooks only in place.
            if cost.is_some() && (name == "name" || name == "hooks" && self.misplaces_hooks(value))
            {
                continue;
            }
            let malformed = cost.unwrap_or(*loss);
            let mut found = validate(self.file, name, value, of, malformed);
            self.findings.append(&mut found.findings);
            self.findings.extend(found.paths.into_iter().filter_map(|(node, leads)| {
                let missing = Loss::Part("that part");
                self.paths.judge(&Given {
                    file: self.file,
                    node,
                    folder,
                    leads,
                    malformed,
                    missing,
                })
            }));
        }
    }

    pub(super) fn reserved_plugin(&mut self, value: &Node) {
        if let Some(name) = value.text().filter(|name| is_reserved_plugin(name)) {
            let what = format!("the name `{name}` is reserved for the client's maker");
            let finding = fault(opening(self.file, value), &what, Loss::Validation);
            self.findings.push(finding.help("Name the plugin for what it does."));
        }
    }

    fn unknown_key(&mut self, object: &Node, key: &Node) {
        let name = key.text().unwrap_or_default();
        let known = misspelling_of(name, KEYS.iter().map(|(known, ..)| *known));
        if let Some(known) =
            known.filter(|known| object.get(known).is_none() && *known != "$schema")
        {
            let message = format!("`{name}` is ignored: the key is `{known}`");
            self.findings.push(
                Finding::warning(self.file.at(key.inner_span()), message).replace(known, None),
            );
        }
    }
}
