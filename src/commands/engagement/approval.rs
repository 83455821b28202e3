//! A person's approval of the contract that waits.

use serde::Serialize;
use serde_json::json;

use super::Stop;
use super::contract::{Change, parking};
use super::council::Ruling;
use super::manifest::{Approval, Closure, FORMAT_VERSION, OWN, Outcome, PhaseStatus};
use super::progress::Gate;
use super::state::{Engagement, one_line};
use super::yaml::to_yaml;
use crate::error::Result;

#[derive(Serialize)]
pub struct Approved {
    pub phase: i32,
    pub contract: i32,
    #[serde(flatten)]
    pub approval: Approval,
    pub note: Option<String>,
    /// The contract as it was approved, from the engagement's folder.
    pub copy: String,
    /// Since the version that was last approved or vetoed.
    pub changes: Vec<Change>,
    pub rulings: Vec<Ruling>,
    /// What the approver was warned of.
    pub warnings: Vec<String>,
}

impl Engagement {
    /// Approves the contract that is waiting. With `phase`, only if it is that phase's.
    pub fn approve(
        &mut self,
        by: &str,
        phase: Option<i32>,
        note: Option<&str>,
    ) -> Result<Approved, Stop> {
        let approved_by = self.person("--by", by)?;
        let note = note.map(|note| one_line("--note", note)).transpose()?;
        let (method, progress) = (self.method.clone(), self.progress_to_advance()?);
        let stage = &method.stages[progress.index];
        if let Some(phase) = phase.filter(|phase| *phase != stage.phase) {
            let reason = format!("the engagement is at phase {}, not {phase}", stage.phase);
            return Err(Stop::refused(reason, format!("See `{}`.", self.command("next", ""))));
        }
        let (Gate::Waiting { verdict, .. }, Ok(contract)) = (&progress.gate, progress.contract())
        else {
            let problems = self.next_in_brief().reasons;
            let reason = format!("contract {} has not passed", stage.contract);
            let reason = if problems.is_empty() {
                reason
            } else {
                format!("{reason}: {}", problems.join("; "))
            };
            let remedy =
                format!("Submit one that passes with `{}`.", self.command("submit", "FILE"));
            return Err(Stop::refused(reason, remedy));
        };
        self.refuse_if_vetoed(stage, contract)?;
        let next = self.next_in_brief();
        let (against, lacks) = (
            next.rulings.iter().filter(|it| it.stands()),
            self.lacks(&progress, Some(&next.rulings)),
        );
        let objections: Vec<String> =
            against.clone().map(Ruling::describe).chain(lacks.demanded).collect();
        if !objections.is_empty() {
            let reject = self.command("reject", "--by NAME --reason TEXT");
            let remedy = match against.clone().next() {
                Some(first) => format!(
                    "Send it back with `{reject}`, or use `{}`.",
                    self.overruling(&first.skill)
                ),
                None => "Supply it: the library or this engagement demands it.".into(),
            };
            return Err(Stop::refused(objections.join("; "), remedy));
        }

        let assets =
            contract.assets().into_iter().filter_map(|(_, path)| Some(self.asset_paths(&path)?.1));
        let covered = assets.chain(self.checks(&progress).into_iter().map(|check| check.path));
        let asset_sha256 = covered
            .filter_map(|path| Some((path.clone(), self.workspace.digest(&path)?)))
            .collect();
        let gate = format!("{}-signoff", stage.phase_key());
        let (at, sha256) = (Some(self.now.clone()), Some(verdict.sha256.clone()));
        let approved = Approved {
            phase: stage.phase,
            contract: stage.contract,
            approval: Approval { gate, approved_by, at, sha256, asset_sha256 },
            note,
            copy: self.workspace.archive(&stage.stored(), contract.text.as_bytes())?,
            changes: next.changes,
            rulings: next.rulings,
            warnings: next.warnings,
        };
        self.write_record(&approved)?;
        self.manifest.push(&["hitl_approvals"], &approved.approval);
        self.manifest.merge(&["contract_validation", &stage.contract_key()], verdict);
        self.manifest.set(&["status", &stage.phase_key()], PhaseStatus::Complete);
        if let Some(reason) = parking(contract, stage) {
            let Approval { approved_by: by, at, .. } = approved.approval.clone();
            self.manifest
                .set(&[OWN, "closed"], Closure { outcome: Outcome::Deferred, by, reason, at });
        }
        let mut details = json!(approved);
        details["outdated"] = json!(self.outdated_by(progress.index));
        self.save("approve", details)?;
        Ok(approved)
    }

    /// Each approval gets a file of its own, and none is ever replaced.
    fn write_record(&mut self, approved: &Approved) -> Result<()> {
        let paths = (1..).map(|round| format!("hitl/{}-{round}.yaml", approved.approval.gate));
        let path = paths.into_iter().find(|path| !self.workspace.has(path)).unwrap_or_default();
        self.workspace.put(&path, format!("version: {FORMAT_VERSION}\n{}", to_yaml(approved)?))
    }
}
