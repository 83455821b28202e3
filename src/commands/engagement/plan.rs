//! How to run a phase: its steps in waves, and what each reads and writes.

use serde::Serialize;

use super::lacks::DueCheck;
use super::lanes::{self, Lane};
use super::material::Reading;
use super::method::{Member, Runs};
use super::progress::Progress;
use super::staleness::Stale;
use super::start::FOLLOWED_CONTRACT;
use super::state::Engagement;
use super::waves::{Wave, waves};
use crate::error::Result;
use crate::graph::Role;

/// Empty for any action but `run`.
#[derive(Default, Serialize)]
pub struct Plan {
    pub waves: Vec<Vec<String>>,
    pub steps: Vec<Step>,
    pub lanes: Vec<Lane>,
    /// The earlier contracts.
    pub inputs: Vec<String>,
    pub material: Vec<Reading>,
    pub draft: Option<String>,
}

#[derive(Serialize)]
pub struct Step {
    /// Counted from 1.
    pub wave: usize,
    pub skill: String,
    pub role: Role,
    /// The file to write, whether an earlier run has written it, and whether that is out of date.
    pub output: String,
    pub written: bool,
    pub stale: bool,
    /// The page to follow, for a step that is no skill of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sub_objectives: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<DueCheck>,
}

/// The lanes of a phase, and its skills but for those of a lane that no item takes.
pub struct Routing<'a> {
    pub members: Vec<&'a Member>,
    lanes: Vec<Lane>,
    warnings: Vec<String>,
}

impl Engagement {
    pub(super) fn plan(
        &self,
        progress: &Progress,
        stale: &[Stale],
        warnings: &mut Vec<String>,
    ) -> Result<Plan> {
        let (method, stage) = (&*self.method, &self.method.stages[progress.index]);
        let Routing { members, lanes, warnings: unrouted } = self.routing(progress);
        warnings.extend(unrouted);
        let waves = waves(method, &members, progress.index > 0)?;

        let mut plan = Plan::default();
        for (index, wave) in waves.iter().enumerate() {
            plan.waves.push(wave.skills.iter().map(|skill| skill.id.clone()).collect());
            for skill in &wave.skills {
                let output = if wave.writes_contract {
                    stage.draft()
                } else {
                    method.findings_of(stage, skill)
                };
                let lane = lane_of(&lanes, skill);
                let sub_objectives = self.share_of(skill, wave, &waves);
                let page =
                    skill.page.as_ref().map(|page| format!("{}/{page}", self.library_in_commands));
                plan.steps.push(Step {
                    wave: index + 1,
                    skill: skill.id.clone(),
                    role: skill.role,
                    written: self.workspace.has(&output),
                    stale: stale.iter().any(|stale| stale.path == output),
                    output: self.workspace.shown(&output),
                    page,
                    lane: lane.map(|lane| lane.lane.clone()),
                    items: lane.map(|lane| lane.items.clone()).unwrap_or_default(),
                    checks: self.checks_of(stage, [&skill.id].into_iter().chain(&sub_objectives)),
                    sub_objectives,
                });
            }
        }
        let earlier = method.stages[..progress.index].iter().map(|stage| self.contract_path(stage));
        let inputs = [FOLLOWED_CONTRACT.to_owned()].into_iter().chain(earlier);
        let inputs =
            inputs.filter(|path| self.workspace.text(path).is_ok_and(|text| text.is_some()));
        let inputs = inputs.map(|path| self.workspace.shown(&path)).collect();
        let draft = Some(self.workspace.shown(&stage.draft()));
        Ok(Plan { lanes, inputs, material: self.readings(stage), draft, ..plan })
    }

    pub(super) fn routing(&self, progress: &Progress) -> Routing<'_> {
        let phase = self.method.stages[progress.index].phase;
        let items = progress.earlier().iter().rev().find_map(|found| lanes::work_items(found.1));
        let lanes = lanes::lanes(&self.method, phase, items.as_deref().unwrap_or_default());
        let warnings = match &items {
            Some(items) => lanes::unroutable(&lanes, items),
            None if lanes::classes(&lanes).is_empty() => Vec::new(),
            None => vec!["no contract lists classified work items, so every lane runs".into()],
        };
        let has_work = |skill: &&Member| {
            items.is_none() || lane_of(&lanes, skill).is_none_or(|lane| !lane.items.is_empty())
        };
        Routing {
            members: self.method.members_in(phase).filter(has_work).collect(),
            lanes,
            warnings,
        }
    }

    /// A merged skill that runs twice leaves to its second wave what has to come last.
    fn share_of(&self, skill: &Member, wave: &Wave, waves: &[Wave]) -> Vec<String> {
        let runs = waves.iter().filter(|wave| wave.skills.iter().any(|it| it.id == skill.id));
        let is_last = |name: &String| self.method.declared.runs(name) == Some(Runs::Last);
        let is_split = skill.sub_objectives.iter().any(is_last) && runs.count() > 1;
        let is_here = |name: &&String| !is_split || is_last(name) == wave.writes_contract;
        skill.sub_objectives.iter().filter(is_here).cloned().collect()
    }
}

fn lane_of<'a>(lanes: &'a [Lane], skill: &Member) -> Option<&'a Lane> {
    lanes.iter().find(|lane| Some(&lane.lane) == skill.lane.as_ref())
}
