//! A plugin whose version is not the same wherever it is declared.

use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::english::Stance;
use crate::graph::versions::{Declaration, Source, rank};
use crate::graph::{Certainty, Graph, Plugin};
use crate::paths;
use crate::workspace::Location;

pub const RULE: Rule = rule!("version-mismatch", Severity::Warning, Check::Library(check));

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    for (plugin, places) in graph.library.versions() {
        if let [own, others @ ..] = &places[..]
            && own.certainty == Certainty::Certain
        {
            findings.extend(
                others.iter().filter_map(|other| compare(graph, plugin, own, other, others)),
            );
        }
    }
}

fn compare(
    graph: &Graph,
    plugin: &Plugin,
    own: &Declaration,
    other: &Declaration,
    all: &[Declaration],
) -> Option<Finding> {
    let library = graph.library;
    let text = |at: &Location| library.file(at.file).doc.slice(&at.span);
    let (file, stated, real) = (library.file(other.at.file), text(&other.at), text(&own.at));
    let is_behind = rank(stated) < rank(real);
    let is_same = match other.source {
        Source::Entry => stated == real,
        Source::Page => rank(stated).0 == rank(real).0,
        _ => rank(stated) == rank(real),
    };
    let is_likely = match other.source {
        _ if is_same => return None,
        // One that stays behind is the marketplace's own. One that moves alone was meant as a release.
        Source::Marketplace if is_behind || stated == "1.0.0" => return None,
        Source::Marketplace => all.iter().all(|place| place.source != Source::Entry),
        Source::Package | Source::Page if other.certainty == Certainty::Possible => return None,
        // A package that was never raised is not published.
        Source::Package => rank(stated).0.first() == rank(real).0.first(),
        Source::Page => graph.stance(file, &other.at.span) == Stance::Asserted,
        _ => true,
    };
    let home = |at: &Location| {
        let path = &library.file(at.file).path;
        match other.source {
            Source::Port => paths::below(path, &plugin.folder).unwrap_or(path),
            _ => paths::name(path),
        }
    };
    let (name, here, there) = (&plugin.name, home(&other.at), home(&own.at));
    let message = format!("`{name}` is {stated} in {here} but {real} in {there}");
    let severity = if is_likely { Severity::Warning } else { Severity::Info };
    if !is_behind && matches!(other.source, Source::Entry | Source::Marketplace) {
        let finding = Finding::new(severity, own.at.clone(), message);
        return Some(finding.evidence(other.at.clone(), "the later version").replace(stated, None));
    }
    // Copying from plugin.json changes nothing that users get. Raising a manifest makes a release.
    let is_proven = match other.source {
        Source::Entry => own.source == Source::Manifest,
        Source::Page => {
            is_behind
                && rank(stated).0.first() == rank(real).0.first()
                && is_alone(graph, other, all, real)
        }
        _ => false,
    };
    let finding = Finding::new(severity, other.at.clone(), message);
    Some(
        finding
            .evidence(own.at.clone(), "what users get")
            .replace(real, Proof::Declaration.when(is_proven)),
    )
}

/// Whether a page's version stands with no date, note or link that belongs to the old release.
fn is_alone(graph: &Graph, place: &Declaration, all: &[Declaration], real: &str) -> bool {
    let (doc, span) = (&graph.library.file(place.at.file).doc, &place.at.span);
    let places = all
        .iter()
        .filter(|it| it.at.file == place.at.file && doc.slice(&it.at.span) == doc.slice(span));
    let is_badge = doc.text[span.end..].starts_with(['-', ']', '"']);
    let is_last = || doc.sentence_at(span.start).after(span).iter().all(|token| token.is_mark());
    !real.contains('-')
        && doc.text.matches(doc.slice(span)).count() == places.count()
        && (is_badge || is_last())
}
