//! Sending a contract back, and what has been sent back before.

use serde::Serialize;
use serde_json::json;

use super::Stop;
use super::contract::Handover;
use super::manifest::PhaseStatus;
use super::method::Stage;
use super::progress::{Gate, Progress};
use super::state::Engagement;

/// A veto, a person's rejection, or a ruling that stood against a contract at its submission.
#[derive(Serialize)]
pub struct Veto {
    pub phase: i32,
    pub by: String,
    pub reason: String,
    pub at: Option<String>,
    pub overruled_by: Option<String>,
    /// The contract that it bars. A ruling bars none: it ends when its skill rules again.
    pub sha256: Option<String>,
    pub copy: Option<String>,
    #[serde(skip)]
    is_ruling: bool,
}

impl Veto {
    pub fn describe(&self) -> String {
        let end = self.overruled_by.as_ref().map(|by| format!(" (overruled by {by})"));
        format!("Phase {}, {}: {}{}", self.phase, self.by, self.reason, end.unwrap_or_default())
    }
}

impl Engagement {
    /// Reopens `phase`, by default the current one. Later contracts are kept, but rested on the
    /// vetoed work and so need approving again.
    pub fn veto(&mut self, by: &str, reason: &str, phase: Option<i32>) -> Result<String, Stop> {
        self.send_back("veto", by, reason, phase)
    }

    /// A person's veto, of a contract that has been submitted.
    pub fn reject(&mut self, by: &str, reason: &str, phase: Option<i32>) -> Result<String, Stop> {
        let (by, progress) = (self.person("--by", by)?, Progress::of(self));
        let current = self.method.stages[progress.index].phase;
        if phase.is_none_or(|phase| phase == current) && matches!(progress.gate, Gate::Open(_)) {
            let remedy = "To send back one that was approved, name its phase with --phase.";
            return Err(Stop::refused("no contract is waiting for approval", remedy));
        }
        self.send_back("reject", &by, reason, phase)
    }

    /// Every veto so far, oldest first.
    pub(super) fn vetoes(&self) -> Vec<Veto> {
        let mut vetoes: Vec<Veto> = Vec::new();
        for (index, event) in self.log.iter().enumerate() {
            let Some(phase) = event.phase else { continue };
            let new = |by: &String, reason: &String| Veto {
                phase,
                by: by.clone(),
                reason: reason.clone(),
                at: event.at.clone(),
                overruled_by: None,
                sha256: None,
                copy: None,
                is_ruling: true,
            };
            if let ("veto" | "reject", Some(by), Some(reason)) =
                (&*event.event, &event.by, &event.reason)
            {
                // The first release logged no digest with a veto.
                let submitted = || {
                    let last = self.log[..index].iter().rfind(|it| it.is("submit", phase))?;
                    last.verdict.as_ref().filter(|it| it.passed).map(|it| it.sha256.clone())
                };
                let (sha256, copy) = (event.sha256.clone().or_else(submitted), event.copy.clone());
                vetoes.push(Veto { sha256, copy, is_ruling: false, ..new(by, reason) });
            }
            // The first release let a vetoed contract back in.
            let submitted = event.verdict.as_ref().map(|verdict| &verdict.sha256);
            for veto in vetoes
                .iter_mut()
                .filter(|it| submitted.is_some() && it.sha256.as_ref() == submitted)
            {
                (veto.sha256, veto.copy) = (None, None);
            }
            for ruling in event.rulings.iter().filter(|ruling| ruling.stands()) {
                let reason = ruling.reason.as_ref().unwrap_or(&ruling.ruling);
                let is_same =
                    |it: &Veto| (it.phase, &it.by, &it.reason) == (phase, &ruling.skill, reason);
                if !vetoes.iter().any(is_same) {
                    vetoes.push(new(&ruling.skill, reason));
                }
            }
            for (is_ruling, is_ended) in
                [(true, !event.rulings.is_empty()), (false, event.ends_veto)]
            {
                let is_meant = |it: &&mut Veto| {
                    (it.phase, Some(&it.by), it.is_ruling)
                        == (phase, event.skill.as_ref(), is_ruling)
                        && it.overruled_by.is_none()
                };
                if let Some(veto) = vetoes.iter_mut().rfind(is_meant).filter(|_| is_ended) {
                    veto.overruled_by = event.by.clone();
                }
            }
        }
        vetoes
    }

    /// Refuses a contract that says nothing but what a vetoed one said.
    pub(super) fn refuse_if_vetoed(&self, stage: &Stage, contract: &Handover) -> Result<(), Stop> {
        let bars = |veto: &&Veto| {
            let copy = veto.copy.as_ref().and_then(|copy| self.contract_at(copy).ok());
            veto.sha256.as_ref() == Some(&contract.sha256)
                || copy.is_some_and(|copy| contract.changes_from(&copy).is_empty())
        };
        let vetoes = self.vetoes();
        let mut standing =
            vetoes.iter().filter(|veto| veto.phase == stage.phase && veto.overruled_by.is_none());
        let Some(veto) = standing.rfind(bars) else { return Ok(()) };
        let overrule = self.overruling(&veto.by);
        let remedy = format!("Change it to meet the objection, or have a person use `{overrule}`.");
        let reason = format!("this very contract was vetoed by {}: {}", veto.by, veto.reason);
        Err(Stop::refused(reason, remedy))
    }

    pub(super) fn overruling(&self, skill: &str) -> String {
        let skill = shlex::try_quote(skill).unwrap_or_default();
        self.command("overrule", &format!("{skill} --by NAME --reason TEXT"))
    }

    fn send_back(
        &mut self,
        event: &str,
        by: &str,
        reason: &str,
        phase: Option<i32>,
    ) -> Result<String, Stop> {
        self.refuse_if_closed()?;
        let (veto, method, progress) =
            (self.new_hold(by, reason)?, self.method.clone(), Progress::of(self));
        let current = method.stages[progress.index].phase;
        let phase = phase.unwrap_or(current);
        let reopened = &method.stages[method.index_of(phase)?..];
        if phase > current {
            let remedy = format!("Veto phase {current} or an earlier one, or halt the engagement.");
            return Err(Stop::refused(format!("phase {phase} has not started"), remedy));
        }
        // The council reads the draft, before anything is submitted.
        let is_drafted = phase == current && matches!(progress.gate, Gate::Open(_));
        let path = if is_drafted { reopened[0].draft() } else { self.contract_path(&reopened[0]) };
        let mut details = json!({"phase": phase, "by": veto.by, "reason": veto.reason});
        if let Ok(contract) = self.contract_at(&path) {
            let copy = self.workspace.archive(&reopened[0].stored(), contract.text.as_bytes())?;
            (details["sha256"], details["copy"]) = (contract.sha256.into(), copy.into());
        }
        self.manifest.set(&["contract_validation", &reopened[0].contract_key(), "veto"], &veto);
        for stage in reopened {
            self.manifest.set(&["status", &stage.phase_key()], PhaseStatus::NotStarted);
        }
        if event == "veto" {
            self.manifest.set(&["meta_council", "last_review_phase"], current);
        }
        self.save(event, details)?;
        Ok(format!("Reopened phase {phase}."))
    }
}
