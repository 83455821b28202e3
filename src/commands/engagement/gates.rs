//! Submitting a contract and approving it.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::Stop;
use super::contract::{Handover, Verdict};
use super::manifest::{Approval, FORMAT_VERSION, PhaseStatus};
use super::method::Stage;
use super::progress::{Gate, Progress};
use super::state::{Engagement, one_line};
use super::waves::is_reviewer;
use super::workspace::{file_inside, read_asset, read_text};
use super::yaml::to_yaml;
use crate::error::Result;
use crate::graph::integer;
use crate::paths;
use crate::wording::slug;

#[derive(Serialize)]
pub struct Submitted {
    pub contract: i32,
    pub stored: String,
    #[serde(flatten)]
    pub verdict: Verdict,
}

#[derive(Serialize)]
pub struct Approved {
    pub phase: i32,
    pub contract: i32,
    #[serde(flatten)]
    pub approval: Approval,
    pub note: Option<String>,
    /// The contract as it was approved, from the engagement's folder.
    pub copy: String,
}

impl Engagement {
    /// Stores the contract in `file` and its verdict, whether or not it passes.
    pub fn submit(&mut self, file: &Path) -> Result<Submitted, Stop> {
        let contract = Handover::parse(file, read_text(file)?)?;
        let (method, progress) = (self.method.clone(), self.progress_to_advance()?);
        let stage = &method.stages[progress.index];
        self.check_addressed(&contract, stage)?;

        let mut verdict = progress.judge(&method, &contract);
        for (name, path) in contract.assets() {
            verdict.add_problems(self.register_asset(&name, &path, file)?);
        }
        let (key, stored) = (stage.contract_key(), stage.stored());
        self.workspace.supersede(&stored, contract.text.as_bytes())?;
        self.manifest.set(&["artifacts", &key], &stored);
        self.manifest.merge(&["contract_validation", &key], &verdict);
        self.manifest.unset(&["contract_validation", &key], "veto");
        self.note_findings(stage);
        let details = json!({"phase": stage.phase, "contract": stage.contract, "verdict": verdict});
        self.save("submit", details)?;
        Ok(Submitted { contract: stage.contract, stored: self.workspace.shown(&stored), verdict })
    }

    /// Approves the contract that is waiting. With `phase`, only if it is that phase's.
    pub fn approve(
        &mut self,
        by: &str,
        phase: Option<i32>,
        note: Option<&str>,
    ) -> Result<Approved, Stop> {
        let approved_by = one_line("--by", by)?;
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

        let gate = format!("{}-signoff", stage.phase_key());
        let (at, sha256) = (Some(self.now.clone()), Some(verdict.sha256.clone()));
        let approved = Approved {
            phase: stage.phase,
            contract: stage.contract,
            approval: Approval { gate, approved_by, at, sha256 },
            note,
            copy: self.workspace.archive(&stage.stored(), contract.text.as_bytes())?,
        };
        self.write_record(&approved)?;
        self.manifest.push(&["hitl_approvals"], &approved.approval);
        self.manifest.merge(&["contract_validation", &stage.contract_key()], verdict);
        self.manifest.set(&["status", &stage.phase_key()], PhaseStatus::Complete);
        self.save("approve", json!(approved))?;
        Ok(approved)
    }

    pub(super) fn refuse_as_done(&self) -> Stop {
        let veto = self.command("halt", "--veto --phase N --by NAME --reason TEXT");
        Stop::refused("every phase is approved", format!("To reopen one, use `{veto}`."))
    }

    fn progress_to_advance(&self) -> Result<Progress, Stop> {
        if let Some(hold) = self.hold() {
            let reason =
                format!("the engagement is {}: {}", hold.action.label(), hold.reasons.join("; "));
            return Err(Stop::refused(reason, format!("{} Use `{}`.", hold.summary, hold.command)));
        }
        let progress = Progress::of(self);
        if matches!(progress.gate, Gate::Approved) {
            Err(self.refuse_as_done())
        } else {
            Ok(progress)
        }
    }

    /// A contract need not say whose or which it is, but one that does must be right.
    fn check_addressed(&self, contract: &Handover, stage: &Stage) -> Result<(), Stop> {
        let remedy = format!("`{}` prints the contract that is due.", self.command("template", ""));
        let ours = [slug(&self.workspace.slug()), slug(&self.fields().engagement.client)];
        if let Some(client) =
            contract.scalar("client").filter(|client| !ours.contains(&slug(client)))
        {
            return Err(Stop::refused(
                format!("this contract is for another client, {client}"),
                remedy,
            ));
        }
        let label = contract.scalar("contract").unwrap_or_default();
        let number = integer(label.trim_start_matches(|c: char| !c.is_ascii_digit()));
        match number.filter(|(number, _)| *number != stage.contract) {
            Some((number, _)) => {
                let reason =
                    format!("this is contract {number}, and contract {} is due", stage.contract);
                Err(Stop::refused(reason, remedy))
            }
            None => Ok(()),
        }
    }

    /// Registers an asset, copying it in if it lies beside a contract from elsewhere. Returns the
    /// problem that prevents that.
    fn register_asset(
        &mut self,
        name: &str,
        path: &str,
        contract: &Path,
    ) -> Result<Option<String>> {
        if self.method.stages.iter().any(|stage| stage.contract_key() == name) {
            return Ok(Some(format!(
                "the asset name {name} belongs to a contract: choose another"
            )));
        }
        let given = paths::below(path, &self.workspace.shown("")).unwrap_or(path);
        let Some(given) = paths::join("", given).filter(|_| !Path::new(path).has_root()) else {
            return Ok(Some(format!("the asset {path} must be a relative path without `..`")));
        };
        let inside = format!("assets/{}", paths::below(&given, "assets").unwrap_or(&given));
        let beside = Path::new(".").join(contract.parent().unwrap_or(Path::new("")));
        if let Some(source) = file_inside(&beside, &given)? {
            let is_in_place = source.canonicalize().ok()
                == self.workspace.folder().join(&inside).canonicalize().ok();
            if !is_in_place {
                self.workspace.supersede(&inside, &read_asset(&source)?)?;
            }
        } else if file_inside(self.workspace.folder(), &inside)?.is_none() {
            let expected = self.workspace.shown(&inside);
            return Ok(Some(format!(
                "the asset {path} is neither beside the contract nor at {expected}"
            )));
        }
        self.manifest.set(&["artifacts", name], inside);
        Ok(None)
    }

    /// Records what the phase's skills and the council left behind.
    fn note_findings(&mut self, stage: &Stage) {
        if self.workspace.has(&stage.findings()) {
            let name = format!("{}-findings", stage.phase_key());
            self.manifest.set(&["artifacts", &name], stage.findings());
        }
        let mut reviewers = self.method.library.skills.iter().filter(|skill| is_reviewer(skill));
        if reviewers.any(|skill| self.workspace.has(&stage.findings_of(skill))) {
            self.manifest.set(&["meta_council", "last_review_phase"], stage.phase);
        }
    }

    /// Each approval gets a file of its own, and none is ever replaced.
    fn write_record(&mut self, approved: &Approved) -> Result<()> {
        let paths = (1..).map(|round| format!("hitl/{}-{round}.yaml", approved.approval.gate));
        let path = paths.into_iter().find(|path| !self.workspace.has(path)).unwrap_or_default();
        self.workspace.put(&path, format!("version: {FORMAT_VERSION}\n{}", to_yaml(approved)?))
    }
}
