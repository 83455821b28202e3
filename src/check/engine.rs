//! Runs the selected rules, then applies suppression and severity.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Selection, safety, suppression};
use crate::graph::{Graph, Library};
use crate::rules::{Check, Finding, RULES, SINCE, Severity};
use crate::workspace::{File, FileId};

/// Rules that judge one token, so that a second finding on it would be the same fault again.
const TOKEN_RULES: &[&str] = &[
    "collateral-edit", "contract-drift", "phase-drift", "weight-sum", "threshold-range",
    "broken-link", "invalid-wait", "unknown-skill", "unknown-agent", "unknown-command",
    "stale-count", "step-drift",
];

/// The findings in order of file and position, whatever the number of threads.
pub fn check(library: &Library, selection: &Selection) -> Vec<Finding> {
    check_graph(&Graph::new(library).with_gone(&selection.gone), selection)
}

/// As [`check`], for a caller that has the graph already.
pub fn check_graph(graph: &Graph, selection: &Selection) -> Vec<Finding> {
    let library = graph.library;
    let historical = SINCE.iter().map(|(id, check)| (*id, check));
    let checks = historical.chain(RULES.iter().map(|rule| (rule.id, &rule.check)));
    let checks: Vec<(&'static str, &Check)> =
        checks.filter(|(id, _)| selection.is_enabled(id)).collect();
    let needs_names = checks.iter().any(|(_, check)| matches!(check, Check::Names(_)));
    let in_file = |file: &File| {
        let passing = selection.is_last_check.then(|| file.passing());
        let (file, mut findings) = (passing.as_ref().unwrap_or(file), Vec::new());
        if needs_names && file.is_current_markdown() {
            library.summary(file).names(file);
        }
        if file.unreadable.is_none() && selection.covers(file) {
            for (id, check) in &checks {
                if let Check::File(check) | Check::Both(check, _) = check {
                    under(id, &mut findings, |findings| check(graph, file, findings));
                }
            }
            selection.custom.check(library, file, &mut findings);
        }
        findings
    };
    let in_library = |(id, check): &(&'static str, &Check)| {
        let mut findings = Vec::new();
        match (check, &selection.history) {
            (Check::Library(check) | Check::Both(_, check) | Check::Names(check), _) => {
                under(id, &mut findings, |found| check(graph, found))
            }
            (Check::History(check), Some(history)) => {
                under(id, &mut findings, |found| check(graph, history, found));
            }
            (Check::Demand(check), _) => {
                let branch = selection.branch.iter();
                under(id, &mut findings, |found| branch.for_each(|it| check(graph, it, found)));
                if !selection.named.iter().any(|named| named == id) {
                    findings.iter_mut().for_each(|finding| finding.severity = Severity::Info);
                }
            }
            _ => {}
        }
        findings
    };
    let mut findings: Vec<Finding> = library.files.par_iter().flat_map_iter(in_file).collect();
    if needs_names {
        graph.dead_names();
    }
    findings.par_extend(checks.par_iter().flat_map_iter(in_library));
    crate::rules::stale_catalog::drop_echoes(library, &mut findings);
    findings.iter_mut().for_each(|finding| safety::judge(graph, finding));
    findings = one_per_token(findings);
    suppression::apply(library, selection, &mut findings);
    findings.retain_mut(|finding| {
        let severity = selection.severity(library, &finding.rule, finding.severity);
        finding.severity = severity.unwrap_or(finding.severity);
        finding.fix.take_if(|fix| {
            fix.edits.iter().any(|(at, _)| !selection.covers(library.file(at.file)))
        });
        severity.is_some()
            && selection.applies(library, &finding.rule, library.file(finding.at.file))
    });
    once_for_copies(library, &mut findings);
    findings.iter_mut().for_each(|finding| finding.mask(library));
    findings.sort_by_key(|finding| (finding.at.file, finding.at.span.start));
    findings
}

/// Runs a check and marks what it adds with the rule's id.
fn under(id: &'static str, findings: &mut Vec<Finding>, check: impl FnOnce(&mut Vec<Finding>)) {
    let start = findings.len();
    check(findings);
    findings[start..].iter_mut().for_each(|finding| finding.rule = id.into());
}

/// Drops from a copy what is reported at its original. Once that is repaired, the copy is next.
fn once_for_copies(library: &Library, findings: &mut Vec<Finding>) {
    let likeness = |finding: &Finding, file: FileId| {
        (file, finding.rule.clone(), library.file(finding.at.file).doc.slice(&finding.at.span))
    };
    let reported: FxHashSet<_> = findings.iter().map(|it| likeness(it, it.at.file)).collect();
    findings.retain(|finding| {
        let original = library.original(library.file(finding.at.file));
        original.is_none_or(|original| !reported.contains(&likeness(finding, original.id)))
    });
}

/// Of findings on one token, keeps the first with a safe fix, else the first of the gravest.
fn one_per_token(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| {
        (!finding.fix.as_ref().is_some_and(|fix| fix.safe), Reverse(finding.severity))
    });
    let mut taken: BTreeMap<(FileId, usize), usize> = BTreeMap::new();
    findings.retain(|finding| {
        let (file, span) = (finding.at.file, &finding.at.span);
        if span.is_empty() || !TOKEN_RULES.contains(&&*finding.rule) {
            return true;
        }
        let overlaps = taken
            .range((file, 0)..(file, span.end))
            .next_back()
            .is_some_and(|(_, end)| *end > span.start);
        !overlaps && taken.insert((file, span.start), span.end).is_none()
    });
    findings
}
