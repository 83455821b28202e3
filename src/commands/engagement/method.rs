//! A library read as a method: its phases in order, each with the contract that it writes.

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::graph::{Contract, Information, Library, Phase, Skill};
use crate::paths;

pub struct Method {
    pub library: Library,
    /// In order, and never empty.
    pub stages: Vec<Stage>,
}

/// A phase and its contract.
pub struct Stage {
    pub phase: i32,
    pub name: Option<String>,
    pub objective: Option<String>,
    pub contract: i32,
    /// Never empty.
    pub information: Vec<Information>,
    /// The keys that this or an earlier contract marks as passing unchanged.
    pub bound: BTreeSet<String>,
    pub min_completeness: f64,
    pub min_confidence: f64,
}

impl Method {
    pub fn new(library: Library) -> Result<Self> {
        let root = paths::display(&library.root);
        if library.phases.is_empty() {
            return Err(Error::new(format!("the library in {root} has no phases"))
                .help("Give a library whose skills have phases, or its plugin, with --library."));
        }
        if library.contracts.is_empty() {
            return Err(Error::new(format!("the library in {root} declares no contracts")).help(
                "Add a CONTRACTS.md with a heading such as `## Contract 0: Phase 1 → Phase 2` \
                 for each phase, and below it a list of the information that must cross.",
            ));
        }
        check_contracts(&library)?;
        let mut spare = library.contracts.iter().map(|found| found.number).max().unwrap_or(0);
        let mut bound = BTreeSet::new();
        let stages = library.phases.all.iter().map(|phase| {
            let declared = library.contracts.iter().find(|found| found.from.phase == phase.number);
            spare += i32::from(declared.is_none());
            let kinds = declared.iter().flat_map(|found| &found.requires.information);
            bound.extend(kinds.filter(|kind| kind.unchanged).map(|kind| kind.key.clone()));
            Stage::new(phase, declared, spare, bound.clone())
        });
        Ok(Self { stages: stages.collect(), library })
    }

    /// The index of the stage of `phase`.
    pub fn index_of(&self, phase: i32) -> Result<usize> {
        self.stages.iter().position(|stage| stage.phase == phase).ok_or_else(|| {
            let phases = crate::wording::list(self.stages.iter().map(|stage| stage.phase));
            let root = paths::display(&self.library.root);
            Error::new(format!("the library in {root} has no phase {phase}"))
                .help(format!("Its phases are {phases}."))
        })
    }

    /// The version in the library's plugin manifest, if it has one.
    pub fn version(&self) -> Option<&str> {
        let manifest = self.library.file(self.library.plugins.first()?.manifest?);
        manifest.doc.json().ok()?.get("version")?.text()
    }
}

impl Stage {
    /// Where the library is silent, a phase hands over a summary and everything asked for is needed.
    fn new(
        phase: &Phase,
        contract: Option<&Contract>,
        spare_number: i32,
        bound: BTreeSet<String>,
    ) -> Self {
        let mut requires = contract.map(|found| found.requires.clone()).unwrap_or_default();
        if requires.information.is_empty() {
            requires.information.push(Information {
                key: "summary".into(),
                description: "What this phase found and decided".into(),
                unchanged: false,
            });
        }
        Self {
            phase: phase.number,
            name: phase.name.clone(),
            objective: phase.objective.clone(),
            contract: contract.map_or(spare_number, |found| found.number),
            information: requires.information,
            bound,
            min_completeness: requires.min_completeness.unwrap_or(1.0),
            min_confidence: requires.min_confidence.unwrap_or(0.0),
        }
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

    pub fn findings_of(&self, skill: &Skill) -> String {
        format!("{}/{}.yaml", self.findings(), skill.id)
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

/// A gate built from a damaged contract could never open, or would guard the wrong phase.
fn check_contracts(library: &Library) -> Result<()> {
    for (index, contract) in library.contracts.iter().enumerate() {
        let floors = [contract.requires.min_completeness, contract.requires.min_confidence];
        let clashes = |other: &Contract| {
            other.number == contract.number || other.from.phase == contract.from.phase
        };
        let fault = if library.phases.get(contract.from.phase).is_none() {
            format!("comes from phase {}, which does not exist", contract.from.phase)
        } else if library.contracts[..index].iter().any(clashes) {
            "has the number or the phase of another contract".to_owned()
        } else if let Some(floor) = floors.into_iter().flatten().find(|floor| *floor > 1.0) {
            format!("has a floor of {floor}, which nothing can reach on a scale of 0 to 1")
        } else {
            continue;
        };
        let file = library.file(contract.file);
        return Err(Error::new(format!("contract {} {fault}", contract.number))
            .at(&library.root.join(&file.path), &file.doc.text, contract.heading.clone())
            .help("Repair the library first: `caf-lint check` shows what is wrong in it."));
    }
    Ok(())
}
