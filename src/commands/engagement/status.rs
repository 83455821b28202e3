//! All that is on record of an engagement.

use serde::Serialize;

use super::council::Ruling;
use super::manifest::{About, Approval, Blocker, Council, Own, PhaseStatus};
use super::next::Next;
use super::progress::Progress;
use super::state::Engagement;
use super::vetoes::Veto;
use crate::error::Result;

#[derive(Serialize)]
pub struct Status {
    pub engagement: About,
    pub terms: Own,
    pub phases: Vec<PhaseLine>,
    pub blockers: Vec<Blocker>,
    pub approvals: Vec<Approval>,
    pub council: Council,
    pub vetoes: Vec<Veto>,
    pub artifacts: Vec<Artifact>,
    pub deliverables: Vec<String>,
    pub next: Next,
}

#[derive(Serialize)]
pub struct PhaseLine {
    pub phase: i32,
    pub name: Option<String>,
    pub status: PhaseStatus,
    pub contract: i32,
    /// The recorded verdict; `None` before a contract is submitted.
    pub passed: Option<bool>,
    pub vetoed: bool,
    pub completeness: Option<f64>,
    pub confidence: Option<f64>,
    pub missing: Vec<String>,
    /// Whether the engagement runs as far as this phase.
    pub in_scope: bool,
    /// Whether its contract was built on one that has changed since.
    pub stale: bool,
    pub rulings: Vec<Ruling>,
    /// The members of the council that have not ruled on a submitted contract.
    pub missing_reviews: Vec<String>,
}

#[derive(Serialize)]
pub struct Artifact {
    pub name: String,
    /// From the engagement's folder.
    pub path: String,
    pub exists: bool,
}

impl Engagement {
    pub fn status(&self) -> Result<Status> {
        let (fields, next) = (self.fields(), self.next()?);
        let statuses = Progress::of(self).statuses(self);
        let phases =
            self.method.stages.iter().zip(statuses).enumerate().map(|(index, (stage, status))| {
                let record = fields
                    .contract_validation
                    .get(&stage.contract_key())
                    .cloned()
                    .unwrap_or_default();
                let rulings = self.rulings(stage);
                let missing_reviews =
                    record.sha256.as_ref().map(|_| self.missing_reviews(stage, &rulings));
                PhaseLine {
                    phase: stage.phase,
                    name: stage.name.clone(),
                    status,
                    contract: stage.contract,
                    passed: (record.passed || record.completeness.is_some())
                        .then_some(record.passed),
                    vetoed: record.veto.is_some(),
                    completeness: record.completeness,
                    confidence: record.confidence,
                    missing: record.missing,
                    in_scope: index <= self.last_index(),
                    stale: next.stale.iter().any(|stale| stale.path == self.contract_path(stage)),
                    rulings,
                    missing_reviews: missing_reviews.unwrap_or_default(),
                }
            });
        let artifacts = fields.artifacts.iter().filter_map(|(name, path)| {
            let path = path.clone()?;
            Some(Artifact { name: name.clone(), exists: self.workspace.has(&path), path })
        });
        Ok(Status {
            engagement: fields.engagement.clone(),
            terms: fields.caf_lint.clone(),
            phases: phases.collect(),
            blockers: fields.open_blockers.clone(),
            approvals: fields.hitl_approvals.clone(),
            council: fields.meta_council.clone(),
            artifacts: artifacts.collect(),
            vetoes: self.vetoes(),
            deliverables: self.deliverables(),
            next,
        })
    }
}
