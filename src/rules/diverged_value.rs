mod cited;
mod named;
mod series;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Check, Finding, Rule, Severity, rule};
use crate::english::{Page, Stance};
use crate::graph::Graph;
use crate::summary::values::Amount;
use crate::workspace::{File, Kind, Location};

pub const RULE: Rule = rule!("diverged-value", Severity::Warning, Check::Both(in_file, check));

/// Pages that speak of one thing, the leading one first: a skill's, one agent or command, or the
/// documents of a plugin. Two skills rightly have limits of their own.
struct Subject<'a> {
    /// Where its scripts are.
    folder: &'a str,
    files: Vec<&'a File>,
}

fn is_compared(file: &File) -> bool {
    file.is_current_markdown() && file.page() != Page::Sample
}

fn in_file(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !is_compared(file) {
        return;
    }
    let values = &graph.library.summary(file).values;
    values.settings(&file.doc);
    if file.kind == Kind::Document || graph.library.pages_with(file).nth(1).is_some() {
        values.series(&file.doc);
    }
    findings.extend(cited::check(graph, file));
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let mut subjects: BTreeMap<(Option<usize>, &str), Subject> = BTreeMap::new();
    for file in library.files.iter().filter(|file| is_compared(file)) {
        let folder = match library.skill_of(file) {
            Some(skill) => crate::paths::parent(&library.file(skill.file).path),
            None => library.plugin_of(&file.path).map_or("", |plugin| &plugin.folder),
        };
        let own =
            if matches!(file.kind, Kind::Agent | Kind::Command) { &file.path } else { folder };
        let files = &mut subjects
            .entry((file.skill, own))
            .or_insert(Subject { folder, files: Vec::new() })
            .files;
        files.insert(if file.kind == Kind::Skill { 0 } else { files.len() }, file);
    }
    let scripts = named::Scripts::new(library);
    findings.par_extend(subjects.par_iter().flat_map_iter(|(_, subject)| {
        let mut found = named::check(graph, subject, &scripts);
        // A list of constants is a series too.
        let named: FxHashSet<_> = found.iter().map(|it| (it.at.file, it.at.span.start)).collect();
        let is_named = |at: &Location| named.contains(&(at.file, at.span.start));
        let series = series::check(graph, subject).into_iter();
        found.extend(series.filter(|it| !is_named(&it.at) && !is_named(&it.evidence[0].0)));
        found
    }));
}

fn is_asserted(graph: &Graph, file: &File, amount: &Amount) -> bool {
    graph.stance(file, &amount.span) == Stance::Asserted
}

/// `here` contradicts `there`.
fn finding(
    severity: Severity,
    name: &str,
    here: (&File, &Amount),
    there: (&File, &Amount),
) -> Finding {
    let [own, other] = [here, there].map(|(file, amount)| file.doc.slice(&amount.span));
    Finding::new(
        severity,
        here.0.at(here.1.span.clone()),
        format!("`{name}` is {own} here, but {other} elsewhere"),
    )
    .evidence(there.0.at(there.1.span.clone()), format!("{other} here"))
    .help("Check which of the two is out of date. If both hold, say what each is for.")
}
