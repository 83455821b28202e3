//! A phase and its contract, and where their files lie in an engagement.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::graph::{Contract, Information, Phase};

#[derive(Serialize, Deserialize)]
pub struct Stage {
    pub phase: i32,
    pub name: Option<String>,
    pub objective: Option<String>,
    pub contract: i32,
    /// Never empty.
    pub information: Vec<Information>,
    /// Whether the library has a section for the contract that names nothing we could read.
    pub is_unread: bool,
    /// The keys that this or an earlier contract marks as passing unchanged.
    pub bound: BTreeSet<String>,
    pub min_completeness: f64,
    pub min_confidence: f64,
}

impl Stage {
    /// Where the library is silent, a phase hands over a summary and everything asked for is needed.
    pub(super) fn new(
        phase: &Phase,
        contract: Option<&Contract>,
        spare_number: i32,
        bound: BTreeSet<String>,
    ) -> Self {
        let mut requires = contract.map(|found| found.requires.clone()).unwrap_or_default();
        let is_silent = requires.information.is_empty();
        if is_silent {
            requires
                .information
                .push(Information::new("summary", "What this phase found and decided"));
        }
        Self {
            phase: phase.number,
            name: phase.name.clone(),
            objective: phase.objective.clone(),
            contract: contract.map_or(spare_number, |found| found.number),
            information: requires.information,
            is_unread: is_silent && contract.is_some(),
            bound,
            min_completeness: requires.min_completeness.unwrap_or(1.0),
            min_confidence: requires.min_confidence.unwrap_or(0.0),
        }
    }

    pub fn row(&self, key: &str) -> Option<&Information> {
        self.information.iter().find(|kind| kind.key == key)
    }

    /// "Phase 2 (Survey)".
    pub fn title(&self) -> String {
        let name = self.name.as_ref().map(|name| format!(" ({name})"));
        format!("Phase {}{}", self.phase, name.unwrap_or_default())
    }

    /// The manifest's key for the phase.
    pub fn phase_key(&self) -> String {
        format!("phase-{}", self.phase)
    }

    /// The manifest's key for the contract.
    pub fn contract_key(&self) -> String {
        format!("contract-{}", self.contract)
    }

    /// Where the phase's skills leave their findings, from the engagement's folder.
    pub fn findings(&self) -> String {
        format!("assets/{}", self.phase_key())
    }

    /// Where the contract is kept once it is submitted.
    pub fn stored(&self) -> String {
        format!("contracts/{}.yaml", self.contract_key())
    }

    /// Where the contract is written before it is submitted.
    pub fn draft(&self) -> String {
        format!("{}/{}.draft.yaml", self.findings(), self.contract_key())
    }
}
