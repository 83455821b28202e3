//! A generated catalog that no longer matches the skills.

use rustc_hash::FxHashMap;

use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::generated::catalog;
use crate::graph::{Graph, Library};
use crate::syntax::Span;
use crate::workspace::File;

pub const RULE: Rule = rule!("stale-catalog", Severity::Error, Check::File(check));

/// Drops what other rules found in generated text. It repeats the skills, where any fault is
/// reported already, and an edit there would be undone.
pub fn drop_echoes(library: &Library, findings: &mut Vec<Finding>) {
    let mut generated: FxHashMap<_, Vec<Span>> = FxHashMap::default();
    findings.retain(|finding| {
        let file = library.file(finding.at.file);
        let regions = generated.entry(file.id).or_insert_with(|| {
            catalog::regions(&file.doc)
                .ok()
                .filter(|_| catalog::can_hold_one(file))
                .unwrap_or_default()
        });
        !regions.iter().any(|region| region.contains(&finding.at.span.start))
    });
}

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !catalog::can_hold_one(file) {
        return;
    }
    let regions = match catalog::regions(&file.doc) {
        Ok(regions) => regions,
        Err(stray) => {
            let help = stray.help();
            return findings.push(Finding::error(file.at(stray.span), stray.message).help(help));
        }
    };
    for (region, text) in catalog::edits(graph.library, &file.path, &file.doc, regions) {
        let marker = file.at(region.start - catalog::START.len()..region.start);
        let mut finding = Finding::error(marker, "the catalog no longer matches the skills");
        if let Some(line) = first_outdated_line(file.doc.slice(&region), &text) {
            finding = finding.evidence(file.at(file.doc.span_of(line)), "this is out of date");
        }
        let edits = vec![(file.at(region), text)];
        findings.push(finding.fix(Fix::new("generate it again", edits, Proof::Generated)));
    }
}

fn first_outdated_line<'a>(old: &'a str, new: &str) -> Option<&'a str> {
    let mut pairs = old.trim().lines().zip(new.trim().lines());
    pairs.find(|(old, new)| old != new).map(|(old, _)| old)
}
