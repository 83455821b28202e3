//! What changed in a contract, and what was built on it before it did.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::Stop;
use super::contract::{Change, Handover};
use super::log::Event;
use super::method::Stage;
use super::state::{Engagement, one_line};
use crate::wording::{count, list};

/// A contract or a step's file.
#[derive(Serialize)]
pub struct Stale {
    pub phase: i32,
    /// From the engagement's folder.
    pub path: String,
    /// The earlier contracts that have changed since it was written.
    pub built_on: Vec<i32>,
}

impl Stale {
    pub fn cause(&self) -> String {
        format!("built on an earlier version of contract {}", list(&self.built_on))
    }
}

impl Engagement {
    /// Records that the stale work of `phase`, or all of it, still holds.
    pub fn confirm(
        &mut self,
        by: &str,
        phase: Option<i32>,
        note: Option<&str>,
    ) -> Result<String, Stop> {
        let by = self.person("--by", by)?;
        let note = note.map(|note| one_line("--note", note)).transpose()?;
        self.refuse_if_closed()?;
        let limit = phase.map_or(Ok(self.method.stages.len()), |it| self.method.index_of(it))?;
        if let Some(stage) = self.method.stages[..limit].iter().find(|it| self.is_edited(it)) {
            let reason = format!("the change to contract {} is not approved", stage.contract);
            return Err(Stop::refused(reason, format!("See `{}`.", self.command("next", ""))));
        }
        let stale =
            self.stale().into_iter().filter(|it| phase.is_none_or(|phase| it.phase == phase));
        let files: Vec<String> = stale.map(|stale| stale.path).collect();
        if files.is_empty() {
            let remedy = format!("See `{}`.", self.command("status", ""));
            return Err(Stop::refused("there is nothing stale to confirm", remedy));
        }
        self.save("confirm", json!({"phase": phase, "by": by, "note": note, "files": files}))?;
        Ok(format!("Confirmed {}.", count(files.len(), "file")))
    }

    /// How `contract` differs from the version that was last approved, or else last vetoed.
    pub(super) fn changes(&self, stage: &Stage, contract: &Handover) -> Vec<Change> {
        let kept =
            || self.log.iter().filter(|it| it.phase == Some(stage.phase) && it.copy.is_some());
        let last = kept().rfind(|it| it.event == "approve").or_else(|| kept().next_back());
        let earlier = last.and_then(|it| self.contract_at(it.copy.as_ref()?).ok());
        earlier.map(|earlier| contract.changes_from(&earlier)).unwrap_or_default()
    }

    pub(super) fn stale(&self) -> Vec<Stale> {
        let stages = &self.method.stages;
        let mut stale = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let confirms = |it: &Event| {
                it.is("approve", stage.phase)
                    || it.event == "confirm" && it.phase.is_none_or(|phase| phase == stage.phase)
            };
            let mut add = |path: String, has_changed: &dyn Fn(&Stage) -> bool| {
                let changed = stages[..index].iter().filter(|earlier| has_changed(earlier));
                let built_on: Vec<i32> = changed.map(|earlier| earlier.contract).collect();
                stale.extend((!built_on.is_empty()).then_some(Stale {
                    phase: stage.phase,
                    path,
                    built_on,
                }));
            };
            if let Some(submitted) = self.log.iter().rposition(|it| it.is("submit", stage.phase)) {
                let settled = self.log.iter().rposition(confirms).unwrap_or(0).max(submitted);
                add(self.contract_path(stage), &|earlier| {
                    self.differs(earlier, &self.log[..settled])
                });
            }
            let since = self.log.iter().rposition(confirms).map_or(0, |last| last + 1);
            for path in self.workspace.files_in(&stage.findings()) {
                let is_as_left = |it: &Event| {
                    it.outdated
                        .get(&path)
                        .is_some_and(|left| self.workspace.digest(&path).as_ref() == Some(left))
                };
                add(path.clone(), &|earlier| {
                    let mut approvals =
                        self.log[since..].iter().filter(|it| it.is("approve", earlier.phase));
                    self.is_edited(earlier) || approvals.any(is_as_left)
                });
            }
        }
        stale
    }

    /// The step files that approving the stage at `index` would leave out of date. No command sees
    /// them written, so their digests are the only way to tell later that they were redone.
    pub(super) fn outdated_by(&self, index: usize) -> BTreeMap<String, String> {
        let later = self.method.stages[index + 1..]
            .iter()
            .filter(|_| self.is_edited(&self.method.stages[index]));
        let paths = later.flat_map(|stage| self.workspace.files_in(&stage.findings()));
        paths.filter_map(|path| Some((path.clone(), self.workspace.digest(&path)?))).collect()
    }

    fn is_edited(&self, stage: &Stage) -> bool {
        self.differs(stage, &self.log)
    }

    /// Whether the stage's contract is not the one that `log` last approved.
    fn differs(&self, stage: &Stage, log: &[Event]) -> bool {
        let approved = log.iter().rfind(|it| it.is("approve", stage.phase));
        let approved = approved.and_then(|event| event.sha256.as_ref());
        approved.is_some_and(|it| {
            self.workspace.digest(&self.contract_path(stage)).as_ref() != Some(it)
        })
    }
}
