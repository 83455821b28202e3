//! The one thing to do now.

use serde::Serialize;

use super::Stop;
use super::contract::template;
use super::lanes::{self, Lane};
use super::method::Stage;
use super::progress::{Gate, Progress};
use super::state::Engagement;
use super::waves::waves;
use crate::error::Result;
use crate::graph::{Role, Skill, fact};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Run,
    Approve,
    Blocked,
    Halted,
    Done,
}

#[derive(Serialize)]
pub struct Next {
    pub action: Action,
    pub client: String,
    pub slug: String,
    pub folder: String,
    pub phase: i32,
    pub phase_name: Option<String>,
    pub objective: Option<String>,
    pub contract: i32,
    /// One sentence.
    pub summary: String,
    /// The command that ends this action.
    pub command: Option<String>,
    /// What stands in the way: the halts, the blockers or the faults of the last contract.
    pub reasons: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(flatten)]
    pub plan: Plan,
}

/// How to run a phase. Empty for any other action.
#[derive(Default, Serialize)]
pub struct Plan {
    pub waves: Vec<Vec<String>>,
    pub steps: Vec<Step>,
    pub lanes: Vec<Lane>,
    /// The earlier contracts.
    pub inputs: Vec<String>,
    pub draft: Option<String>,
}

#[derive(Serialize)]
pub struct Step {
    /// Counted from 1.
    pub wave: usize,
    pub skill: String,
    pub role: Role,
    /// The file to write, and whether an earlier run has written it.
    pub output: String,
    pub written: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sub_objectives: Vec<String>,
}

impl Engagement {
    pub fn next(&self) -> Result<Next> {
        let progress = Progress::of(self);
        let mut next = self.next_without_plan(&progress);
        if next.action == Action::Run {
            next.plan = self.plan(&progress, &mut next.warnings)?;
        }
        Ok(next)
    }

    /// [`Self::next`] without the plan of a phase.
    pub fn next_in_brief(&self) -> Next {
        self.next_without_plan(&Progress::of(self))
    }

    /// The contract that is due.
    pub fn template(&self) -> Result<String, Stop> {
        let progress = Progress::of(self);
        if matches!(progress.gate, Gate::Approved) {
            return Err(self.refuse_as_done());
        }
        let stages = &self.method.stages[progress.index..];
        let lanes = stages.get(1).map(|next| lanes::lanes(&self.method.library, next.phase, &[]));
        let classes = lanes.as_deref().map(lanes::classes).unwrap_or_default();
        Ok(template(&stages[0], &self.workspace.slug(), &progress.earlier(), &classes)?)
    }

    fn next_without_plan(&self, progress: &Progress) -> Next {
        let stage = &self.method.stages[progress.index];
        let (action, summary, command, reasons) = match self.hold() {
            Some(hold) => (hold.action, hold.summary, Some(hold.command), hold.reasons),
            None => self.at_gate(stage, &progress.gate),
        };
        Next {
            action,
            client: self.fields().engagement.client.clone(),
            slug: self.workspace.slug(),
            folder: self.workspace.shown(""),
            phase: stage.phase,
            phase_name: stage.name.clone(),
            objective: stage.objective.clone(),
            contract: stage.contract,
            summary,
            command,
            reasons,
            warnings: progress.gaps().map(|error| error.message.clone()).collect(),
            plan: Plan::default(),
        }
    }

    fn at_gate(&self, stage: &Stage, gate: &Gate) -> (Action, String, Option<String>, Vec<String>) {
        let Stage { phase, contract, .. } = stage;
        match gate {
            Gate::Open(problems) => {
                let summary = format!("Run phase {phase} and submit contract {contract}.");
                let command = self.command("submit", &self.workspace.shown(&stage.draft()));
                (Action::Run, summary, Some(command), problems.clone())
            }
            Gate::Waiting { was_edited, .. } => {
                let file = self.workspace.shown(&self.contract_path(stage));
                let summary = format!("A person must read and approve {file}.");
                let edited = was_edited.then(|| "it has changed since it was approved".to_owned());
                let command = self.command("approve", "--by NAME");
                (Action::Approve, summary, Some(command), edited.into_iter().collect())
            }
            Gate::Approved => (Action::Done, "Every phase is approved.".into(), None, Vec::new()),
        }
    }

    fn plan(&self, progress: &Progress, warnings: &mut Vec<String>) -> Result<Plan> {
        let (library, stage) = (&self.method.library, &self.method.stages[progress.index]);
        let items = progress.earlier().iter().rev().find_map(|found| lanes::work_items(found.1));
        let lanes = lanes::lanes(library, stage.phase, items.as_deref().unwrap_or_default());
        match &items {
            Some(items) => warnings.extend(lanes::unroutable(&lanes, items)),
            None if lanes::classes(&lanes).is_empty() => {}
            None => {
                warnings.push("no contract lists classified work items, so every lane runs".into())
            }
        }
        let lane_of =
            |skill: &Skill| lanes.iter().find(|lane| Some(&lane.lane) == lanes::lane_name(skill));
        let has_work = |skill: &&Skill| {
            items.is_none() || lane_of(skill).is_none_or(|lane| !lane.items.is_empty())
        };
        let members: Vec<&Skill> = library.skills_in(stage.phase).filter(has_work).collect();

        let mut plan = Plan::default();
        for (index, wave) in waves(library, &members)?.iter().enumerate() {
            plan.waves.push(wave.skills.iter().map(|skill| skill.id.clone()).collect());
            for skill in &wave.skills {
                let output =
                    if wave.writes_contract { stage.draft() } else { stage.findings_of(skill) };
                let listed =
                    fact(library.file(skill.file), "sub-objectives").and_then(|node| node.text());
                plan.steps.push(Step {
                    wave: index + 1,
                    skill: skill.id.clone(),
                    role: skill.role,
                    written: self.workspace.has(&output),
                    output: self.workspace.shown(&output),
                    lane: lane_of(skill).map(|lane| lane.lane.clone()),
                    items: lane_of(skill).map(|lane| lane.items.clone()).unwrap_or_default(),
                    sub_objectives: listed
                        .unwrap_or_default()
                        .split_whitespace()
                        .map(String::from)
                        .collect(),
                });
            }
        }
        let earlier =
            self.method.stages[..progress.index].iter().map(|stage| self.contract_path(stage));
        let inputs =
            earlier.filter(|path| self.workspace.text(path).is_ok_and(|text| text.is_some()));
        let inputs = inputs.map(|path| self.workspace.shown(&path)).collect();
        Ok(Plan { lanes, inputs, draft: Some(self.workspace.shown(&stage.draft())), ..plan })
    }
}

impl Action {
    pub fn label(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Approve => "approve",
            Self::Blocked => "blocked",
            Self::Halted => "halted",
            Self::Done => "done",
        }
    }
}
