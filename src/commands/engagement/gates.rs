//! Submitting a contract.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::Stop;
use super::contract::{Handover, Verdict};
use super::method::Stage;
use super::progress::{Gate, Progress};
use super::state::Engagement;
use super::workspace::{file_inside, read_asset, read_text};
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

impl Engagement {
    /// Stores the contract in `file` and its verdict, whether or not it passes.
    pub fn submit(&mut self, file: &Path) -> Result<Submitted, Stop> {
        let contract = Handover::parse(file, read_text(file)?)?;
        let (method, progress) = (self.method.clone(), self.progress_to_advance()?);
        let stage = &method.stages[progress.index];
        self.check_addressed(&contract, stage)?;
        self.refuse_if_vetoed(stage, &contract)?;

        let (mut verdict, lacks) = (progress.judge(self, &contract), self.lacks(&progress, None));
        verdict.add_problems(lacks.demanded);
        verdict.warnings.extend(lacks.warnings);
        for (name, path) in contract.assets() {
            verdict.add_problems(self.register_asset(&name, &path, file)?);
        }
        let (key, stored) = (stage.contract_key(), stage.stored());
        self.workspace.supersede(&stored, contract.text.as_bytes())?;
        self.manifest.set(&["artifacts", &key], &stored);
        self.manifest.merge(&["contract_validation", &key], &verdict);
        self.manifest.unset(&["contract_validation", &key], "veto");
        self.note_findings(stage);
        let details = json!({"phase": stage.phase, "contract": stage.contract, "verdict": verdict, "rulings": self.rulings(stage)});
        self.save("submit", details)?;
        Ok(Submitted { contract: stage.contract, stored: self.workspace.shown(&stored), verdict })
    }

    pub(super) fn refuse_as_done(&self) -> Stop {
        let veto = self.command("reject", "--phase N --by NAME --reason TEXT");
        Stop::refused("every phase is approved", format!("To reopen one, use `{veto}`."))
    }

    pub(super) fn progress_to_advance(&self) -> Result<Progress, Stop> {
        self.refuse_if_closed()?;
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
        let Some((given, inside)) = self.asset_paths(path) else {
            return Ok(Some(format!("the asset {path} must be a relative path without `..`")));
        };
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

    /// Where an asset may lie beside its contract, and where it belongs in the engagement.
    pub(super) fn asset_paths(&self, path: &str) -> Option<(String, String)> {
        let given = paths::below(path, &self.workspace.shown("")).unwrap_or(path);
        let given = paths::join("", given).filter(|_| !Path::new(path).has_root())?;
        let inside = format!("assets/{}", paths::below(&given, "assets").unwrap_or(&given));
        Some((given, inside))
    }

    /// Records what the phase's skills and the council left behind.
    fn note_findings(&mut self, stage: &Stage) {
        if self.workspace.has(&stage.findings()) {
            let name = format!("{}-findings", stage.phase_key());
            self.manifest.set(&["artifacts", &name], stage.findings());
        }
        let mut reviewers =
            self.method.members.iter().filter(|it| it.is_reviewer() && !self.method.opens(it));
        if reviewers.any(|skill| self.workspace.has(&self.method.findings_of(stage, skill))) {
            self.manifest.set(&["meta_council", "last_review_phase"], stage.phase);
        }
    }
}
