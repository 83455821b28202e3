//! A plugin's folder that its marketplace omits.

use rustc_hash::FxHashSet;

use super::{Check, Finding, Rule, Severity, rule};
use crate::english::is_sample_name;
use crate::graph::plugins::{holder, offers};
use crate::graph::{Graph, Noun, Symbol};
use crate::paths;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("unlisted-plugin", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let root = (file.kind == Kind::Marketplace).then(|| file.doc.json().ok()).flatten();
    let Some((key, _)) =
        root.and_then(|it| it.entries().iter().rfind(|(key, _)| key.text() == Some("plugins")))
    else {
        return;
    };
    let offers = offers(file, &library.listing);
    let folders: FxHashSet<&str> =
        offers.iter().filter_map(|offer| offer.folder.as_deref()).collect();
    let shelves: FxHashSet<&str> =
        folders.iter().filter(|it| **it != holder(file)).map(|it| paths::parent(it)).collect();
    let names: FxHashSet<&str> =
        offers.iter().filter_map(|it| it.entry.get("name").and_then(Node::text)).collect();
    // A marketplace at the top of one plugin offers that one.
    if shelves.is_empty() {
        return;
    }
    let is_omitted = |symbol: &&Symbol| {
        let (folder, name) = (symbol.home.as_str(), paths::name(&symbol.home));
        symbol.kind == Noun::Plugin
            && paths::below(folder, holder(file)).is_some_and(|way| !way.is_empty())
            && shelves.contains(paths::parent(folder))
            && !folders.contains(folder)
            && !names.contains(&*symbol.name)
            && !name.starts_with(['.', '_'])
            && !is_sample_name(name)
            && !library.is_retired(symbol)
    };
    let omitted: Vec<&Symbol> = library.symbols.iter().filter(is_omitted).collect();
    // One that offers the lesser part is a selection.
    let is_selection = omitted.len() > offers.len();
    for symbol in omitted {
        let folder = symbol.home.as_str();
        let has_own_marketplace = paths::join(folder, ".claude-plugin/marketplace.json")
            .is_some_and(|it| library.listing.exists(&it));
        let severity =
            if is_selection || has_own_marketplace { Severity::Info } else { Severity::Warning };
        let message =
            format!("the marketplace does not offer `{}`, which is in `{folder}`", symbol.name);
        findings.push(
            Finding::new(severity, file.at(key.inner_span()), message)
                .evidence(symbol.at.clone(), "the plugin")
                .help("Add an entry for it, or say in its description that it is deprecated or internal."),
        );
    }
}
