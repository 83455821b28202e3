use super::{Check, Finding, Rule, Severity, drift, rule};
use crate::graph::phases::Basis;
use crate::graph::{Contract, Graph};
use crate::workspace::File;

pub const RULE: Rule = rule!("contract-drift", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let contracts = &graph.library.contracts;
    if !contracts.iter().any(|contract| contract.file == file.id) {
        return;
    }
    for mention in graph.phases(file) {
        let proof = mention
            .contradiction()
            .filter(|proof| matches!(proof.basis, Basis::Contract(_) | Basis::Chain(_)));
        findings.extend(proof.and_then(|proof| drift::contradicted(graph, file, mention, proof)));
    }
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

#[cfg(test)]
mod tests {
    use crate::check::testing::{fixed, flagged, messages, skill};

    const CHAIN: &str = "## Contract 0: Phase 1 → Phase 2\n\n## Contract 1: Phase 2 → Phase 3\n\nBODY\n\n## Contract 2: Phase 3 → Phase 4\n\n## Contract 3: Phase 4 → Phase 1\n";

    fn with<T>(contracts: &str, run: impl Fn(&str, &[(&str, &str)]) -> T) -> T {
        let names = ["1-1-survey", "2-1-prune", "3-1-graft", "4-1-harvest"]
            .map(|name| (format!("skills/{name}/SKILL.md"), skill(name, "")));
        let mut files = vec![("CONTRACTS.md", contracts)];
        files.extend(names.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        run("contract-drift", &files)
    }

    fn repaired(contracts: &str) -> String {
        with(contracts, |rule, files| fixed(rule, files, false))
    }

    #[test]
    fn a_body_follows_its_heading() {
        for body in [
            "- **Producer:** Phase A\n- **Consumer:** Phase B",
            "This contract hands Phase A over to Phase B.",
            "**Upstream phase**: A\n**Downstream phase**: B",
            "Sent by: Phase A. Recipient: Phase B.",
            "Written by Phase A and read by Phase B.",
            "The sender is Phase A and the recipient is Phase B.",
            "| Term | Value |\n|---|---|\n| Sending phase | A |\n| Receiving phase | B |",
            "```json\n{\n  \"contract\": 1,\n  \"fromPhase\": A,\n  \"toPhase\": B\n}\n```",
            "| Field | Value |\n|---|---|\n| From | Phase A |\n| To | Phase B |",
        ] {
            let text =
                |from, to| CHAIN.replace("BODY", &body.replace(" A", from).replace(" B", to));
            assert_eq!(repaired(&text(" 4", " 5")), text(" 2", " 3"));
        }
    }

    #[test]
    fn a_damaged_heading_follows_the_chain_and_spares_its_body() {
        let right = CHAIN.replace("BODY", "From: Phase 2");
        assert_eq!(repaired(&right.replace("Phase 2 → Phase 3", "Phase 4 → Phase 5")), right);
    }

    #[test]
    fn headings_that_were_all_left_behind_follow_the_phases() {
        let stale = "## Contract 0: Phase -1 → Phase 0\n\n## Contract 1: Phase 0 → Phase 1\n\nBODY\n\n## Contract 2: Phase 1 → Phase 2\n\n## Contract 3: Phase 2 → Phase -1\n";
        assert_eq!(repaired(stale), CHAIN);
    }

    #[test]
    fn other_phases_in_a_section_are_left_alone() {
        let text =
            CHAIN.replace("BODY", "Tags travel from Phase 1 to Phase 4. They are read in Phase 4.");
        assert!(with(&text, flagged).is_empty());
    }

    #[test]
    fn a_shift_confirms_only_the_first_loose_pair_of_a_section() {
        let repaired = |body: &str| {
            with(&CHAIN.replace("BODY", body), |rule, files| {
                fixed(rule, &[files, &[("caf-lint.toml", "migration.shift = 1")]].concat(), false)
            })
        };
        let right = "Phase 2 passes the map to\nPhase 3. Tags live on from Phase 3 to Phase 4.";
        let wrong = right.replace("\nPhase 3", "\nPhase 4").replace("Phase 2", "Phase 3");
        assert_eq!(repaired(&wrong), CHAIN.replace("BODY", right));
    }

    #[test]
    fn a_missing_contract_is_one_finding() {
        let text = CHAIN.replace("## Contract 1: Phase 2 → Phase 3", "");
        assert_eq!(with(&text, messages), ["contract 1 is missing from the chain"]);
    }
}
