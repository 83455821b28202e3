//! Runs the selected rules, then applies suppression and severity.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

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

/// How many bytes of text each thread checks before their structure is freed.
const BATCH: usize = 1 << 20;

/// The findings in order of file and position, whatever the number of threads.
pub fn check(library: &Library, selection: &Selection) -> Vec<Finding> {
    check_graph(&Graph::new(library).with_gone(&selection.gone), selection)
}

/// As [`check`], for a caller that has the graph already.
pub fn check_graph(graph: &Graph, selection: &Selection) -> Vec<Finding> {
    conclude(graph, selection, in_files(graph, selection, &graph.library.files))
}

/// As [`check`], in less memory, for a library that will not be checked again. What was worked out
/// for a file is freed as the check moves on, except the structure that its findings are judged in.
pub fn check_once(library: &mut Library, selection: &Selection) -> Vec<Finding> {
    let (mut known, mut findings) = (Graph::new(library).suspend(), Vec::new());
    for batch in batches(&library.files) {
        let graph = Graph::resume(library, known).with_gone(&selection.gone);
        let found = in_files(&graph, selection, &library.files[batch.clone()]);
        known = graph.suspend();
        let faulty: FxHashSet<FileId> = (found.iter())
            .filter(|finding| selection.show_info || finding.severity > Severity::Info)
            .map(|finding| finding.at.file)
            .collect();
        // The rules of `--since` come last, and go over every file again.
        let done = batch.map(FileId).filter(|_| selection.history.is_none());
        for file in done {
            known.release(file);
            library.release_summary(file);
            if !faulty.contains(&file) {
                library.release_structure(file);
            }
        }
        findings.extend(found);
    }
    conclude(&Graph::resume(library, known).with_gone(&selection.gone), selection, findings)
}

/// Runs of files that part no skill, since its pages cite one another.
fn batches(files: &[File]) -> Vec<Range<usize>> {
    let (mut batches, mut start, mut size) = (Vec::new(), 0, 0);
    for skill in files.chunk_by(|a, b| a.skill.is_some() && a.skill == b.skill) {
        size += skill.iter().map(|file| file.doc.text.len()).sum::<usize>();
        let end = skill[0].id.0 + skill.len();
        if size >= BATCH * rayon::current_num_threads() || end == files.len() {
            batches.push(start..end);
            (start, size) = (end, 0);
        }
    }
    batches
}

fn enabled(selection: &Selection) -> Vec<(&'static str, &'static Check)> {
    let historical = SINCE.iter().map(|(id, check)| (*id, check));
    let checks = historical.chain(RULES.iter().map(|rule| (rule.id, &rule.check)));
    checks.filter(|(id, _)| selection.is_enabled(id)).collect()
}

fn needs_names(checks: &[(&str, &Check)]) -> bool {
    checks.iter().any(|(_, check)| matches!(check, Check::Names(_)))
}

fn in_files(graph: &Graph, selection: &Selection, files: &[File]) -> Vec<Finding> {
    let (library, checks) = (graph.library, enabled(selection));
    let needs_names = needs_names(&checks);
    let in_file = |file: &File| {
        let mut findings = Vec::new();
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
        (file.id, findings)
    };
    // The longest go first, so that no thread is left alone with one at the end.
    let mut queue: Vec<&File> = files.iter().collect();
    queue.sort_unstable_by_key(|file| Reverse(file.doc.text.len()));
    let mut found: Vec<_> = queue.into_iter().par_bridge().map(in_file).collect();
    found.sort_unstable_by_key(|(file, _)| *file);
    found.into_iter().flat_map(|(_, findings)| findings).collect()
}

/// Adds the findings of the rules that judge the library as a whole, and settles them all.
fn conclude(graph: &Graph, selection: &Selection, mut findings: Vec<Finding>) -> Vec<Finding> {
    let (library, checks) = (graph.library, enabled(selection));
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
    // No thread may wait for the dead names while they are being found, so their rules come after.
    let is_apart = |check: &(_, &Check)| !matches!(check.1, Check::Names(_));
    let apart = || checks.par_iter().with_max_len(1).map(|it| is_apart(it).then(|| in_library(it)));
    let (apart, _): (Vec<_>, _) =
        rayon::join(|| apart().collect(), || needs_names(&checks).then(|| graph.dead_names()));
    for (check, found) in checks.iter().zip(apart) {
        findings.extend(found.unwrap_or_else(|| in_library(check)));
    }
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
