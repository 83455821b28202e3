//! The places that declare each plugin's version.

use rustc_hash::FxHashMap;

use super::plugins::{holder, offers};
use super::{Certainty, Library, Plugin};
use crate::client::shape::Shape;
use crate::paths;
use crate::summary::versions::versions;
use crate::syntax::Node;
use crate::wording::slug;
use crate::workspace::kind::PORT_MANIFESTS;
use crate::workspace::{File, Kind, Location};

#[derive(Debug, Clone)]
pub struct Declaration {
    /// Only the version, without quotes or a `v`.
    pub at: Location,
    pub source: Source,
    /// How surely it is this plugin's version and no other thing's.
    pub certainty: Certainty,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Its plugin.json, which the client goes by.
    Manifest,
    /// Its entry in a marketplace.
    Entry,
    /// Its manifest for another client.
    Port,
    Package,
    /// The marketplace's own version, if it offers nothing else.
    Marketplace,
    /// A badge or a version line in its README.
    Page,
}

impl Library {
    /// Each plugin with the places that declare its version, in the order of [`Source`].
    pub fn versions(&self) -> Vec<(&Plugin, Vec<Declaration>)> {
        let mut entries: FxHashMap<(String, &str), Vec<Declaration>> = FxHashMap::default();
        let mut own: FxHashMap<&str, Declaration> = FxHashMap::default();
        let mut sharers: FxHashMap<&str, usize> = FxHashMap::default();
        for file in self.files.iter().filter(|file| file.kind == Kind::Marketplace) {
            let offers = offers(file, &self.listing);
            for offer in &offers {
                let manifest = offer.manifest(self).filter(|_| offer.is_sole);
                let name = manifest.map_or(offer.entry, |(_, root)| root).get("name");
                let Some(key) = offer.folder.clone().zip(name.and_then(Node::text)) else {
                    continue;
                };
                let declared = declared(file, offer.entry, Source::Entry, Certainty::Certain);
                entries.entry(key).or_default().extend(declared);
            }
            if let ([offer], Ok(root)) = (&offers[..], file.doc.json())
                && offer.folder.as_deref() == Some(holder(file))
            {
                let holders = [Some(root), root.get("metadata")].into_iter().flatten();
                let mut found = holders
                    .filter_map(|it| declared(file, it, Source::Marketplace, Certainty::Possible));
                own.extend(found.next().map(|it| (holder(file), it)));
            }
        }
        let has_entries =
            |plugin: &Plugin| entries.contains_key(&(plugin.folder.clone(), &*plugin.name));
        let plugins = self.plugins.iter().filter(|it| it.manifest.is_some() || has_entries(it));
        plugins.clone().for_each(|plugin| *sharers.entry(&plugin.folder).or_default() += 1);
        let of = |plugin: &Plugin| {
            let manifest = plugin.manifest.map(|id| self.file(id));
            let mut found: Vec<Declaration> = Vec::new();
            found.extend(manifest.and_then(|it| {
                declared(it, it.doc.json().ok()?, Source::Manifest, Certainty::Certain)
            }));
            found.extend(
                entries.get(&(plugin.folder.clone(), &*plugin.name)).into_iter().flatten().cloned(),
            );
            if manifest.is_some() || sharers[&*plugin.folder] == 1 {
                let is_alone = sharers.len() == 1;
                found.extend(self.beside(plugin, own.get(&*plugin.folder), is_alone));
            }
            found
        };
        plugins.map(|plugin| (plugin, of(plugin))).collect()
    }

    /// What the files at the top of a plugin declare. The root's README speaks for a lone plugin.
    fn beside(
        &self,
        plugin: &Plugin,
        marketplace: Option<&Declaration>,
        is_alone: bool,
    ) -> Vec<Declaration> {
        let file = |folder: &str, name: &str| self.file_at(&paths::join(folder, name)?);
        let json =
            |name: &str| file(&plugin.folder, name).and_then(|it| Some((it, it.doc.json().ok()?)));
        let ports = PORT_MANIFESTS.iter().filter_map(|name| json(name));
        let mut found: Vec<Declaration> = ports
            .filter_map(|(file, root)| declared(file, root, Source::Port, Certainty::Likely))
            .collect();
        let package = json("package.json").and_then(|(file, root)| {
            let name = root.get("name").and_then(Node::text).unwrap_or_default();
            let is_published = root.get("private").and_then(Node::text) != Some("true");
            let is_same = is_published && slug(paths::name(name)) == slug(&plugin.name);
            declared(
                file,
                root,
                Source::Package,
                if is_same { Certainty::Likely } else { Certainty::Possible },
            )
        });
        let text = |at: &Location| self.file(at.file).doc.slice(&at.span);
        let others = package
            .as_ref()
            .filter(|it| it.certainty == Certainty::Possible)
            .map(|it| text(&it.at));
        found.extend(package.into_iter().chain(marketplace.cloned()));
        let root = (is_alone && !plugin.folder.is_empty()).then_some("");
        for page in [Some(&*plugin.folder), root]
            .into_iter()
            .flatten()
            .filter_map(|it| file(it, "README.md"))
        {
            found.extend(versions(&page.doc).into_iter().map(|span| {
                let is_ours = others != Some(page.doc.slice(&span));
                let certainty = if is_ours { Certainty::Likely } else { Certainty::Possible };
                Declaration { at: page.at(span), source: Source::Page, certainty }
            }));
        }
        found
    }
}

fn declared(
    file: &File,
    object: &Node,
    source: Source,
    certainty: Certainty,
) -> Option<Declaration> {
    let node = object
        .get("version")
        .filter(|node| Shape::of(node) == Some(Shape::Text) && node.text() != Some(""))?;
    Some(Declaration { at: file.at(node.inner_span()), source, certainty })
}

/// Orders versions by their numbers, with a release after its pre-releases.
pub fn rank(version: &str) -> (Vec<u64>, bool, Vec<u64>) {
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
    };
    let version = version.split('+').next().unwrap_or(version);
    let (release, preview) = version.split_once('-').unwrap_or((version, ""));
    (numbers(release), preview.is_empty(), numbers(preview))
}
