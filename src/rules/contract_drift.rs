use super::phase_drift::contradicted;
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::{Contract, Graph};
use crate::workspace::File;

pub const RULE: Rule = rule!("contract-drift", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let contracts = &graph.library.contracts;
    if !graph.library.declares_contracts(file) {
        return;
    }
    let ends = graph
        .phase_claims(file)
        .iter()
        .filter(|it| it.contradiction().is_some_and(|proof| proof.is_of_contract()));
    findings.extend(ends.filter_map(|mention| contradicted(graph, file, mention)));
    // A heading that is already being corrected is the cause of its gaps.
    let is_corrected = |contract: &Contract| {
        let in_its_file = graph.phases(graph.library.file(contract.file));
        in_its_file.iter().any(|mention| {
            contract.heading.contains(&mention.span.start) && mention.contradiction().is_some()
        })
    };
    for pair in contracts.windows(2).filter(|pair| pair[1].file == file.id) {
        findings.extend(gap(&pair[0], &pair[1]).filter(|_| !pair.iter().any(is_corrected)));
    }
}

fn gap(previous: &Contract, next: &Contract) -> Option<Finding> {
    let (number, ends) = (previous.number, previous.to.phase);
    let finding = if next.number == number {
        Finding::error(next.at.clone(), format!("contract {number} is declared twice"))
            .evidence(previous.at.clone(), "first declared here")
    } else if next.number > number + 1 {
        Finding::error(
            next.at.clone(),
            format!("contract {} is missing from the chain", number + 1),
        )
        .evidence(previous.at.clone(), "the contract before")
    } else if next.from.phase != ends && next.from.phase != previous.from.phase {
        // Two contracts may leave one phase, as at a fork.
        let message = format!(
            "contract {} starts at phase {}, but contract {number} ends at phase {ends}",
            next.number, next.from.phase
        );
        Finding::error(next.from.at.clone(), message)
            .evidence(previous.to.at.clone(), format!("contract {number} ends here"))
    } else {
        return None;
    };
    Some(finding.help("Correct the heading, or add the contract that is missing."))
}
