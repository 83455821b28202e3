use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::Graph;
use crate::graph::copies::{self, Difference, Family, Text};
use crate::wording::count;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("diverged-copy", Severity::Warning, Check::Both(read, check));

/// More variants than this are a form that each file fills in, not copies.
const MOST_VARIANTS: usize = 8;
const PLACES_SHOWN: usize = 4;

fn read(graph: &Graph, file: &File, _: &mut Vec<Finding>) {
    copies::passages(graph.library, file);
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let files = copies::of_files(graph.library);
    findings.par_extend(files.par_iter().flat_map_iter(|family| in_family(graph, family, true)));
    let compared: FxHashSet<_> = files
        .iter()
        .flat_map(|family| family.variants.iter().flatten())
        .map(|text| text.file.id)
        .collect();
    let mut sections = copies::of_sections(graph.library);
    sections.retain(|family| {
        family.variants.iter().flatten().any(|text| !compared.contains(&text.file.id))
    });
    findings
        .par_extend(sections.par_iter().flat_map_iter(|family| in_family(graph, family, false)));
}

fn in_family(graph: &Graph, family: &Family, is_file: bool) -> Vec<Finding> {
    let Some((usual, others)) =
        family.variants.split_first().filter(|it| it.1.len() < MOST_VARIANTS)
    else {
        return Vec::new();
    };
    let is_declared = !is_file && usual[0].is_declared_shared();
    // One stands against several that agree to the letter.
    let is_outvoted =
        others.len() == 1 && others[0].len() == 1 && usual.len() >= if is_file { 3 } else { 5 };
    let judge = |odd: &Vec<Text>| {
        let mirror = usual.iter().find(|text| is_file && text.mirrors(&odd[0], graph.library));
        if !(is_declared || is_outvoted || mirror.is_some() || is_file && usual.len() > 1) {
            return None;
        }
        let texts = [&odd[0], mirror.unwrap_or(&usual[0])];
        let difference = Difference::between(texts)?;
        let is_copy = is_declared
            || is_file && (mirror.is_some() || is_outvoted) && difference.likeness >= 0.6;
        let severity =
            if is_copy && !difference.is_port { Severity::Warning } else { Severity::Info };
        finding(texts, &difference, severity, if is_file { "file" } else { "section" }, usual.len())
    };
    others.iter().filter_map(judge).collect()
}

fn finding(
    texts: [&Text; 2],
    difference: &Difference,
    severity: Severity,
    noun: &str,
    agreeing: usize,
) -> Option<Finding> {
    let own = texts.iter().position(|text| text.file.kind != Kind::Other)?;
    let (file, other) = (texts[own].file, texts[1 - own].file);
    let (first, later) = difference.places.split_first()?;
    let places = count(difference.places.len(), "place");
    let message = format!("this {noun} differs from its copy in `{}`, in {places}", other.path);
    let fact = match agreeing {
        2.. if own == 0 => format!("as {agreeing} copies have it"),
        _ => "as the copy has it".to_owned(),
    };
    let finding = Finding::new(severity, file.at(first[own].clone()), message)
        .evidence(other.at(first[1 - own].clone()), fact);
    let finding = later.iter().take(PLACES_SHOWN - 1).fold(finding, |finding, place| {
        finding.evidence(file.at(place[own].clone()), "differs too")
    });
    Some(finding.help("Carry the change over to the copy that lacks it."))
}
