//! Missing material, evidence and reviews: each a warning, unless it is demanded.

use serde::Serialize;

use super::council::Ruling;
use super::method::{Demand, Member, Stage};
use super::progress::Progress;
use super::state::Engagement;

/// A check that a step asks for.
#[derive(Serialize)]
pub struct DueCheck {
    /// The skill that declares it, which may be a sub-objective of the step.
    pub skill: String,
    pub command: String,
    /// From the current folder.
    pub evidence: String,
    pub written: bool,
    #[serde(skip)]
    pub path: String,
}

#[derive(Default)]
pub struct Lacks {
    pub demanded: Vec<String>,
    pub warnings: Vec<String>,
}

impl Engagement {
    /// What the current phase lacks. Reviews are looked for only if its `rulings` are given.
    pub(super) fn lacks(&self, progress: &Progress, rulings: Option<&[Ruling]>) -> Lacks {
        let stage = &self.method.stages[progress.index];
        let material = self.missing_material(stage).into_iter().map(|it| (Demand::Material, it));
        let evidence = self.checks(progress).into_iter().filter_map(|check| {
            let fault = if !check.written {
                "has left no evidence at"
            } else if self.has_failed(&check) {
                "failed: see"
            } else {
                return None;
            };
            Some((
                Demand::Evidence,
                format!("the check of {} {fault} {}", check.skill, check.evidence),
            ))
        });
        let silent = rulings.map(|it| self.missing_reviews(stage, it)).unwrap_or_default();
        let reviews = (!silent.is_empty()).then(|| {
            (Demand::Reviews, format!("there is no review from {}", crate::wording::list(&silent)))
        });

        let mut lacks = Lacks::default();
        for (demand, text) in material.chain(evidence).chain(reviews) {
            let is_demanded = self.method.declared.demands.contains(&demand)
                || self.fields().caf_lint.demands.contains(&demand);
            if is_demanded { &mut lacks.demanded } else { &mut lacks.warnings }.push(text);
        }
        lacks
    }

    pub(super) fn missing_material(&self, stage: &Stage) -> Vec<String> {
        let missing = self.readings(stage).into_iter().filter(|reading| reading.missing);
        missing
            .map(|it| {
                format!(
                    "phase {} has no {} ({}): use `{}`",
                    stage.phase, it.kind, it.holds, it.command
                )
            })
            .collect()
    }

    /// The checks of the skills that run in the current phase.
    pub(super) fn checks(&self, progress: &Progress) -> Vec<DueCheck> {
        let names = self.routing(progress).members.into_iter().flat_map(Member::names);
        self.checks_of(&self.method.stages[progress.index], names)
    }

    pub(super) fn checks_of<'a>(
        &self,
        stage: &Stage,
        skills: impl Iterator<Item = &'a String>,
    ) -> Vec<DueCheck> {
        let due = |skill: &String| {
            let check = self.method.declared.skills.get(skill)?.check.as_ref()?;
            let path = format!("{}/{}", stage.findings(), check.evidence);
            let (evidence, size) =
                (self.workspace.shown(&path), self.workspace.folder().join(&path).metadata());
            Some(DueCheck {
                skill: skill.clone(),
                command: check.line(&self.library_in_commands, &evidence),
                written: size.is_ok_and(|found| found.is_file() && found.len() > 0),
                evidence,
                path,
            })
        };
        skills.filter_map(due).collect()
    }

    /// Evidence may be in any format. Only JSON can say that its check failed.
    fn has_failed(&self, check: &DueCheck) -> bool {
        let text = self.workspace.text(&check.path).ok().flatten().unwrap_or_default();
        serde_json::from_str::<serde_json::Value>(text.trim_start_matches('\u{feff}'))
            .is_ok_and(|evidence| evidence["passed"] == false)
    }
}
