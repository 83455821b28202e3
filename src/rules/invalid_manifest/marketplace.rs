//! marketplace.json and its entries.

use rustc_hash::FxHashMap;

use super::{Manifest, is_well_formed};
use crate::client::claude::is_reserved_marketplace;
use crate::client::shape::Shape::{self, List, Map, Text};
use crate::graph::plugins::{Offer, holder, offers};
use crate::rules::Finding;
use crate::syntax::Node;

impl Manifest<'_> {
    pub(super) fn marketplace(&mut self, root: &Node) {
        if let Some((value, name)) = self.name(root)
            && is_reserved_marketplace(name)
        {
            self.reserved(value, name);
        }
        match root.get("owner") {
            Some(owner) => self.person("owner", owner),
            None => self.findings.push(self.error(root, "`owner` is missing")),
        }
        self.required(root, "plugins", &[List]);
        let has_base =
            root.get("metadata").is_some_and(|metadata| metadata.get("pluginRoot").is_some());
        let offers = offers(self.file, &self.paths.library.listing);
        for offer in &offers {
            if Shape::of(offer.entry) == Some(Map) {
                let folder = self.source(offer, has_base);
                self.plugin(offer.entry, folder);
            } else {
                self.findings.push(
                    self.error(offer.entry, "an entry must be an object with `name` and `source`"),
                );
            }
        }
        self.entry_names(&offers);
    }

    /// The plugin's folder, if it is there. With `has_base`, a source may be a bare name.
    fn source<'o>(&mut self, offer: &'o Offer, has_base: bool) -> Option<&'o str> {
        let source = self.required(offer.entry, "source", &[Text, Map])?;
        let folder =
            offer.folder.as_deref().filter(|folder| self.paths.library.listing.exists(folder));
        if source.text()?.contains(':') {
            let finding = self.error(source, "a `source` that is a string must be a path");
            self.findings.push(
                finding.help("For a repository, write `{\"source\": \"url\", \"url\": ...}`."),
            );
        } else if !has_base || folder.is_none() {
            self.findings.extend(self.paths.judge(self.file, source, holder(self.file)));
        }
        folder
    }

    fn entry_names(&mut self, offers: &[Offer]) {
        let mut seen = FxHashMap::default();
        for offer in offers {
            let Some(value) = offer.entry.get("name") else { continue };
            let (Some(name), at) = (value.text(), self.file.at(value.inner_span())) else {
                continue;
            };
            if let Some(first) = seen.insert(name, at.clone()) {
                let finding = Finding::error(at, format!("the plugin `{name}` is listed twice"));
                self.findings.push(finding.evidence(first, "the other entry"));
            } else if let Some((file, manifest)) = offer.manifest(self.paths.library)
                && let Some(own) = manifest.get("name")
                && let Some(own_name) = own.text().filter(|own| *own != name && offer.is_sole)
                && is_well_formed(name)
                && is_well_formed(own_name)
            {
                let message =
                    format!("the entry is named `{name}`, but its plugin is `{own_name}`");
                self.findings.push(
                    Finding::warning(at, message)
                        .evidence(file.at(own.inner_span()), "the plugin's own name")
                        .help("Users install by the first name and call skills by the second. Choose one."),
                );
            }
        }
    }
}
