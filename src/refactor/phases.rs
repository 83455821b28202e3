//! New text for phase numbers and dotted ids.

use super::{Edit, Mapping, numbering};
use crate::graph::phases::{Basis, Meaning, PhaseMention, Proof};
use crate::graph::{Graph, SkillNumber};
use crate::workspace::File;

pub(super) fn edits(mapping: &Mapping, text: &str, found: &[PhaseMention]) -> Vec<Edit> {
    found.iter().filter_map(|mention| edit(mapping, text, mention)).collect()
}

/// The lines with a number that would have changed, had it been taken for a phase of the library.
pub(super) fn passed_over(graph: &Graph, mapping: &Mapping) -> Vec<(String, Vec<usize>)> {
    let is_passed_over = |mention: &&PhaseMention| {
        matches!(mention.meaning, Meaning::Foreign)
            && mapping.library.phases.get(mention.number).is_some()
            && mapping.phases.apply(mention.number) != mention.number
    };
    let in_file = |file: &File| {
        let found = graph.phases(file).iter().filter(is_passed_over);
        let mut lines: Vec<usize> =
            found.map(|mention| file.doc.line_number(mention.span.start)).collect();
        lines.dedup();
        (!lines.is_empty()).then(|| (file.path.clone(), lines))
    };
    mapping.library.files.iter().filter(|file| !file.is_history).filter_map(in_file).collect()
}

fn edit(mapping: &Mapping, text: &str, mention: &PhaseMention) -> Option<Edit> {
    let proof = match &mention.meaning {
        Meaning::Foreign => return None,
        Meaning::Proven(proof) if proof.phase == mention.number => Some(proof),
        _ => None,
    };
    let id = mention
        .id
        .as_ref()
        .and_then(|span| Some((span, SkillNumber::parse(&text[span.clone()], b".")?.0)));
    if let Some((span, old)) = id
        && let Some(new) = mapping.new_id(&old)
    {
        let keeps_place = *new == SkillNumber { phase: new.phase, ..old };
        return Some(match new.phase.filter(|_| keeps_place) {
            Some(phase) => Edit::new(mention.span.clone(), phase, proof.is_some()),
            None => Edit::new(span.clone(), new, proof.is_some()),
        });
    }
    let phase = proof
        .and_then(|proof| by_skill(mapping, proof))
        .unwrap_or(mapping.phases.apply(mention.number));
    let spelt = numbering::spell(&text[mention.span.clone()], phase);
    (phase != mention.number).then(|| Edit::new(mention.span.clone(), spelt, proof.is_some()))
}

/// The new phase of the skill whose phase is meant, which a new name may move alone.
fn by_skill(mapping: &Mapping, proof: &Proof) -> Option<i32> {
    let library = mapping.library;
    let declared = || {
        let index =
            library.file(proof.at.file).skill.filter(|_| proof.basis == Basis::Declaration)?;
        (library.skills[index].phase.as_ref()?.at == proof.at).then_some(index)
    };
    mapping.own_phase(proof.skill.or_else(declared)?)
}
