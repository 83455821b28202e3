//! A plugin whose marketplace entry and plugin.json give different versions.

use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::client::shape::Shape;
use crate::graph::plugins::{Offer, offers};
use crate::graph::{Graph, Library};
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("version-mismatch", Severity::Warning, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    for file in library.files.iter().filter(|file| file.kind == Kind::Marketplace) {
        let offers = offers(file, &library.listing);
        findings.extend(offers.iter().filter_map(|offer| compare(library, file, offer)));
    }
}

fn compare(library: &Library, marketplace: &File, offer: &Offer) -> Option<Finding> {
    let (file, manifest) = offer.manifest(library)?;
    let name = offer.entry.get("name")?.text()?;
    let ((listed_at, listed), (own_at, own)) = (version(offer.entry)?, version(manifest)?);
    let is_same_plugin = offer.is_sole || manifest.get("name").and_then(Node::text) == Some(name);
    if listed == own || !is_same_plugin {
        return None;
    }
    let (listed_at, own_at) =
        (marketplace.at(listed_at.inner_span()), file.at(own_at.inner_span()));
    let message = format!("`{name}` is {listed} in marketplace.json but {own} in plugin.json");
    // The client goes by plugin.json, so copying from it changes nothing that users get, while
    // raising it makes a release.
    let (behind, ahead, safe) = match rank(listed) < rank(own) {
        true => (listed_at, own_at, true),
        false => (own_at, listed_at, false),
    };
    let later = library.file(ahead.file).doc.slice(&ahead.span);
    Some(
        Finding::warning(behind, message)
            .evidence(ahead, "the later version")
            .replace(later, Proof::Declaration.when(safe)),
    )
}

fn version(object: &Node) -> Option<(&Node, &str)> {
    let node = object.get("version").filter(|node| Shape::of(node) == Some(Shape::Text))?;
    Some((node, node.text()?))
}

/// Orders versions by their numbers, with a release after its pre-releases.
fn rank(version: &str) -> (Vec<u64>, bool, Vec<u64>) {
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
    };
    let (release, preview) = version.split_once('-').unwrap_or((version, ""));
    (numbers(release), preview.is_empty(), numbers(preview))
}
