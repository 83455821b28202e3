//! A phase number that the tree cannot prove, and that the renumbering missed or took twice.

use crate::graph::Graph;
use crate::graph::phases::{Meaning, Strength};
use crate::history::{Compared, History, Number, each_file};
use crate::rules::{Finding, Proof};

pub fn check(graph: &Graph, history: &History, findings: &mut Vec<Finding>) {
    findings.extend(each_file(graph, history, |compared| {
        if compared.history.renumbering.phases.is_empty() || !compared.file.is_current_markdown() {
            return Vec::new();
        }
        compared.numbers.iter().filter_map(|number| judge(compared, number)).collect()
    }));
}

fn judge(compared: &Compared, number: &Number) -> Option<Finding> {
    let history = compared.history;
    let (Some(old), Some(new)) = compared.phases(number) else { return None };
    let is_proven_now =
        matches!(&new.meaning, Meaning::Proven(proof) if proof.strength >= Strength::Likely);
    let is_foreign = [old, new].iter().any(|mention| matches!(mention.meaning, Meaning::Foreign));
    let was_set_by_hand = !number.edits.iter().all(|edit| history.is_swept(edit));
    if is_proven_now || is_foreign || was_set_by_hand || old.contradiction().is_some() {
        return None;
    }
    let right =
        *history.renumbering.phases.get(&old.number).filter(|right| **right != new.number)?;
    let fault =
        if new.number == old.number { "was never renumbered" } else { "was renumbered twice" };
    let message = format!("phase {} became phase {right}, but this {fault}", old.number);
    let at = compared.file.at(new.span.clone());
    // Further afield, "Phase 2" is as often some plan's, which was right to stay.
    let file = compared.file;
    let speaks_for_library = match compared.graph.library.skill_of(file) {
        Some(skill) => skill.phase.is_some(),
        None => !file.path.contains('/'),
    };
    let was_ours =
        matches!(old.meaning, Meaning::Proven(_)) || speaks_for_library && new.id.is_none();
    let is_sure = number.is_firm && (was_ours || !number.edits.is_empty());
    let mut finding = match is_sure {
        true => Finding::error(at, message),
        false => Finding::warning(at, message)
            .help("Check that it means the library's phase, and the same one as before."),
    };
    finding.evidence.extend(compared.originally(number));
    let phase = compared.graph.library.phases.get(right);
    finding.evidence.extend(phase.map(|phase| (phase.at.clone(), format!("phase {right} today"))));
    Some(finding.replace(right.to_string(), Proof::History.when(is_sure)))
}
