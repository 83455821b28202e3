//! marketplace.json and its entries.

use rustc_hash::FxHashMap;

use super::Manifest;
use crate::client::claude::is_reserved_marketplace;
use crate::client::claude::marketplace::{COMPONENTS, ENTRY, ROOT};
use crate::client::schema::{Leads, Loss};
use crate::client::shape::Shape;
use crate::graph::plugins::{Offer, holder, offers};
use crate::paths;
use crate::rules::loading::opening;
use crate::rules::loading::paths::{Given, is_plain};
use crate::rules::loading::schema::fault;
use crate::rules::{Finding, Proof, Severity};
use crate::syntax::Node;

impl Manifest<'_> {
    pub(super) fn marketplace(&mut self, root: &Node) {
        self.has_type("", root, &ROOT, Loss::Marketplace);
        if let Some(value) = root.get("name")
            && let Some(name) = value.text().filter(|name| is_reserved_marketplace(name))
        {
            let what = format!("the name `{name}` is reserved for the client's maker");
            let finding = fault(opening(self.file, value), &what, Loss::Marketplace);
            // This may be the maker's own library.
            self.findings.push(Finding { severity: Severity::Warning, ..finding });
        }
        let has_base =
            root.get("metadata").is_some_and(|metadata| metadata.get("pluginRoot").is_some());
        let library = self.paths.library;
        let offers = offers(self.file, &library.listing);
        for offer in &offers {
            self.has_type("plugins", offer.entry, &ENTRY, Loss::Entry);
            self.findings.extend(self.source(offer, has_base));
            let folder = offer.folder.as_deref().filter(|folder| library.listing.exists(folder));
            self.plugin_keys(offer.entry, folder, Some(Loss::Entry));
            let own = offer.manifest(library);
            let own_name = own.and_then(|(_, manifest)| manifest.get("name")?.text());
            if let Some(name) = offer.entry.get("name").filter(|name| name.text() != own_name) {
                self.reserved_plugin(name);
            }
            if let Some((file, manifest)) = own {
                let at = opening(file, manifest);
                self.findings.extend(
                    self.conflict(offer.entry)
                        .map(|it| it.evidence(at, "the plugin's own manifest")),
                );
            }
        }
        self.entry_names(&offers);
    }

    /// What is wrong with a `source` that is a string. With `has_base` it may be a bare name.
    fn source(&self, offer: &Offer, has_base: bool) -> Option<Finding> {
        let node = offer.entry.get("source").filter(|it| Shape::of(it) == Some(Shape::Text))?;
        let (written, top, loss) = (node.text()?, holder(self.file), Loss::Entry);
        let at = self.file.at(node.inner_span());
        if written.contains(':') {
            let finding = fault(at, "a `source` that is a string must be a path", loss);
            return Some(
                finding.help("For a repository, write `{\"source\": \"url\", \"url\": ...}`."),
            );
        }
        let found = offer.folder.as_deref().filter(|it| self.paths.library.listing.exists(it));
        if let Some(found) = found.filter(|_| has_base) {
            if !written.contains('/') {
                return None;
            } else if paths::join(top, written).as_deref() != Some(found) {
                let way = format!("./{}", paths::relative(top, found));
                let finding = fault(at, "`pluginRoot` applies only to a name without `/`", loss);
                return Some(finding.replace(
                    &way,
                    Proof::Declaration.when(is_plain(&way) && !way.contains("..")),
                ));
            }
        }
        let (file, folder, leads) = (self.file, Some(top), Leads::Folder);
        self.paths.judge(&Given { file, node, folder, leads, malformed: loss, missing: loss })
    }

    /// An entry that is not strict stands in for plugin.json, and may not compete with one.
    fn conflict(&self, entry: &Node) -> Option<Finding> {
        let strict = entry.get("strict").filter(|strict| strict.text() == Some("false"))?;
        let key = COMPONENTS.iter().find(|key| entry.get(key).is_some())?;
        let what = format!(
            "an entry that is not `strict` has `{key}` though the plugin has a plugin.json"
        );
        let finding = fault(self.file.at(strict.span.clone()), &what, Loss::Plugin);
        Some(finding.help(format!("Remove `\"strict\": false`, or `{key}`.")))
    }

    /// Reports an entry's `hooks` that is a path or a list, and says whether it is.
    pub(super) fn misplaces_hooks(&mut self, hooks: &Node) -> bool {
        let is_unread = matches!(Shape::of(hooks), Some(Shape::Text | Shape::List));
        if is_unread {
            let message = "an entry's `hooks` must be written in place, so these are not read";
            let finding = Finding::warning(opening(self.file, hooks), message);
            self.findings.push(
                finding.help("Name the file in plugin.json, or move it to `hooks/hooks.json`."),
            );
        }
        is_unread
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
                && ![name, own_name].iter().any(|name| name.is_empty() || name.contains(' '))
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
