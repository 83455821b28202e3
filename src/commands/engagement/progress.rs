//! How far an engagement has come. It is worked out from the verdicts, the approvals and the
//! contracts as they are now, so editing `current_phase` or a contract opens no gate.

use super::contract::{Earlier, Handover, Verdict, broken, changed_on_the_way};
use super::lanes::{lanes, unroutable, work_items};
use super::manifest::{Approval, PhaseStatus};
use super::method::Stage;
use super::state::Engagement;
use crate::error::{Error, Result};

pub struct Progress {
    /// The first stage that is not approved, or else the last that the engagement runs.
    pub index: usize,
    pub gate: Gate,
    /// The stored contracts up to and including that stage, with their numbers.
    contracts: Vec<(i32, Result<Handover>)>,
}

pub enum Gate {
    /// No passing contract yet. Holds what is wrong with the last one.
    Open(Vec<String>),
    /// A contract has passed and waits for a person.
    Waiting {
        verdict: Verdict,
        /// What has changed since it was approved.
        edits: Vec<String>,
    },
    Approved,
}

impl Progress {
    pub fn of(engagement: &Engagement) -> Self {
        let mut progress = Self { index: 0, gate: Gate::Approved, contracts: Vec::new() };
        for (index, stage) in
            engagement.method.stages[..=engagement.last_index()].iter().enumerate()
        {
            progress.index = index;
            progress
                .contracts
                .push((stage.contract, engagement.contract_at(&engagement.contract_path(stage))));
            progress.gate = progress.gate_of(engagement, stage);
            if !matches!(progress.gate, Gate::Approved) {
                break;
            }
        }
        progress
    }

    /// The stored contract of the current stage.
    pub fn contract(&self) -> Result<&Handover, &Error> {
        self.contracts[self.index].1.as_ref()
    }

    pub fn earlier(&self) -> Vec<Earlier<'_>> {
        let stored = self.contracts[..self.index].iter();
        stored.filter_map(|(number, contract)| Some((*number, contract.as_ref().ok()?))).collect()
    }

    /// Why earlier contracts cannot be read. Only a phase recorded by hand gets past that.
    pub fn gaps(&self) -> impl Iterator<Item = &Error> {
        self.contracts[..self.index].iter().filter_map(|(_, contract)| contract.as_ref().err())
    }

    /// Judges `contract` as the one that is due.
    pub fn judge(&self, engagement: &Engagement, contract: &Handover) -> Verdict {
        let (mut verdict, broken) = self.judge_apart(engagement, contract);
        verdict.add_problems(broken);
        verdict
    }

    /// The verdict without the gate rules, and the problems that those add.
    fn judge_apart(&self, engagement: &Engagement, contract: &Handover) -> (Verdict, Vec<String>) {
        let (method, earlier, began) = (&engagement.method, self.earlier(), engagement.revision());
        let stage = &method.stages[self.index];
        let mut verdict = Verdict::of(contract, stage, &earlier, began);
        verdict.method_revision = method.declared.revision;
        if let Some((next, items)) = method.stages.get(self.index + 1).zip(work_items(contract)) {
            verdict.add_problems(unroutable(&lanes(method, next.phase, &items), &items));
        }
        (verdict, broken(contract, stage, &earlier, began))
    }

    /// The status of each stage. A later one keeps its approval while an earlier one is settled.
    pub fn statuses(&self, engagement: &Engagement) -> Vec<PhaseStatus> {
        let fields = engagement.fields();
        let status = |(index, stage): (usize, &Stage)| {
            let recorded = fields.status.get(&stage.phase_key()).copied();
            if index > self.index {
                recorded
                    .filter(|status| *status == PhaseStatus::Complete)
                    .unwrap_or(PhaseStatus::NotStarted)
            } else if index < self.index || matches!(self.gate, Gate::Approved) {
                PhaseStatus::Complete
            } else if fields.open_blockers.is_empty() && !fields.meta_council.active_halt {
                PhaseStatus::InProgress
            } else {
                PhaseStatus::Blocked
            }
        };
        engagement.method.stages.iter().enumerate().map(status).collect()
    }

    fn gate_of(&self, engagement: &Engagement, stage: &Stage) -> Gate {
        let fields = engagement.fields();
        let Some(record) = fields.contract_validation.get(&stage.contract_key()) else {
            return Gate::Open(Vec::new());
        };
        if let Some(veto) = &record.veto {
            return Gate::Open(vec![format!("vetoed by {}: {}", veto.by, veto.reason)]);
        }
        if !record.passed && record.problems.is_empty() {
            return Gate::Open(
                record.missing.iter().map(|kind| format!("missing: {kind}")).collect(),
            );
        }
        if !record.passed {
            return Gate::Open(record.problems.clone());
        }
        let is_complete = fields.status.get(&stage.phase_key()) == Some(&PhaseStatus::Complete);
        let approvals =
            fields.hitl_approvals.iter().filter(|found| found.phase() == Some(stage.phase));
        let approval = approvals.rev().find(|approval| approval.sha256.is_some());
        let approved_hash = approval.and_then(|approval| approval.sha256.as_ref());
        // A phase that was recorded by hand has no hash to hold its contract to.
        if is_complete && record.sha256.is_none() && approved_hash.is_none() {
            return Gate::Approved;
        }
        let contract = match self.contract() {
            Ok(contract) => contract,
            Err(error) => return Gate::Open(vec![error.message.clone()]),
        };
        // An approval outlasts a stricter library, but not a change to what the contract copied.
        let is_as_approved = approved_hash == Some(&contract.sha256);
        let is_faithful = changed_on_the_way(contract, stage, &self.earlier()).is_empty();
        let edits = match approval {
            Some(approval) if is_as_approved => engagement.changed_assets(approval),
            Some(_) => vec!["it has changed since it was approved".to_owned()],
            None => Vec::new(),
        };
        if is_complete && is_as_approved && is_faithful && edits.is_empty() {
            return Gate::Approved;
        }
        let (mut verdict, mut broken) = self.judge_apart(engagement, contract);
        // What passed under an earlier revision is not failed by what that revision did not ask.
        if record.method_revision.is_none_or(|judged| judged < verdict.method_revision) {
            if is_faithful && record.sha256.as_ref() == Some(&contract.sha256) {
                verdict.warnings.append(&mut verdict.problems);
            }
            verdict.warnings.append(&mut broken);
        }
        verdict.add_problems(broken);
        if !verdict.passed {
            return Gate::Open(verdict.problems);
        }
        Gate::Waiting { verdict, edits }
    }
}

impl Engagement {
    /// Where the manifest says that a stage's contract is, from the engagement's folder.
    pub(super) fn contract_path(&self, stage: &Stage) -> String {
        let registered = self.fields().artifacts.get(&stage.contract_key()).cloned().flatten();
        registered.unwrap_or_else(|| stage.stored())
    }

    /// The index of the last stage that it is to run.
    pub(super) fn last_index(&self) -> usize {
        let through = self.fields().caf_lint.through.and_then(|it| self.method.index_of(it).ok());
        through.unwrap_or(self.method.stages.len() - 1)
    }

    fn changed_assets(&self, approval: &Approval) -> Vec<String> {
        let changed = approval.asset_sha256.iter().filter_map(|(path, approved)| {
            match self.workspace.digest(path) {
                Some(now) if now == *approved => None,
                Some(_) => Some(format!("{path} has changed since it was approved")),
                None => Some(format!("{path} has gone since it was approved")),
            }
        });
        changed.collect()
    }

    pub(super) fn contract_at(&self, path: &str) -> Result<Handover> {
        let missing = || Error::new(format!("{} is missing", self.workspace.shown(path)));
        let text = self.workspace.text(path)?.ok_or_else(missing)?;
        Handover::parse(&self.workspace.folder().join(path), text)
    }
}
