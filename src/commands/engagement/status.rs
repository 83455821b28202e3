//! The hand-over page: all that a colleague needs to take an engagement on.

use serde::Serialize;

use super::manifest::{About, Approval, Blocker, Council, PhaseStatus};
use super::next::Next;
use super::progress::Progress;
use super::state::Engagement;
use crate::error::Result;

#[derive(Serialize)]
pub struct Status {
    pub engagement: About,
    pub phases: Vec<PhaseLine>,
    pub blockers: Vec<Blocker>,
    pub approvals: Vec<Approval>,
    pub council: Council,
    pub artifacts: Vec<Artifact>,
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
        let fields = self.fields();
        let statuses = Progress::of(self).statuses(self);
        let phases = self.method.stages.iter().zip(statuses).map(|(stage, status)| {
            let record =
                fields.contract_validation.get(&stage.contract_key()).cloned().unwrap_or_default();
            PhaseLine {
                phase: stage.phase,
                name: stage.name.clone(),
                status,
                contract: stage.contract,
                passed: (record.passed || record.completeness.is_some()).then_some(record.passed),
                vetoed: record.veto.is_some(),
                completeness: record.completeness,
                confidence: record.confidence,
                missing: record.missing,
            }
        });
        let artifacts = fields.artifacts.iter().filter_map(|(name, path)| {
            let path = path.clone()?;
            Some(Artifact { name: name.clone(), exists: self.workspace.has(&path), path })
        });
        Ok(Status {
            engagement: fields.engagement.clone(),
            phases: phases.collect(),
            blockers: fields.open_blockers.clone(),
            approvals: fields.hitl_approvals.clone(),
            council: fields.meta_council.clone(),
            artifacts: artifacts.collect(),
            next: self.next()?,
        })
    }
}
