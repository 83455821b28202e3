//! The one thing to do now.

use serde::Serialize;

use super::Stop;
use super::contract::{Change, parking, template};
use super::council::Ruling;
use super::holds::Standstill;
use super::lanes;
use super::method::Stage;
use super::plan::Plan;
use super::progress::{Gate, Progress};
use super::staleness::Stale;
use super::state::Engagement;
use super::vetoes::Veto;
use crate::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Run,
    Approve,
    Blocked,
    Halted,
    Done,
    Closed,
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
    /// What stands in the way: the halts, the blockers, the rulings or the last contract's faults.
    pub reasons: Vec<String>,
    pub warnings: Vec<String>,
    /// The rulings and earlier vetoes of this phase.
    pub rulings: Vec<Ruling>,
    pub vetoes: Vec<Veto>,
    /// How the contract that waits differs from the one that was approved or vetoed.
    pub changes: Vec<Change>,
    pub stale: Vec<Stale>,
    #[serde(flatten)]
    pub plan: Plan,
}

impl Engagement {
    pub fn next(&self) -> Result<Next> {
        let progress = Progress::of(self);
        let mut next = self.next_without_plan(&progress);
        if next.action == Action::Run {
            next.plan = self.plan(&progress, &next.stale, &mut next.warnings)?;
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
        let lanes = stages.get(1).map(|next| lanes::lanes(&self.method, next.phase, &[]));
        let classes = lanes.as_deref().map(lanes::classes).unwrap_or_default();
        let slug = self.workspace.slug();
        Ok(template(&stages[0], &slug, &progress.earlier(), &classes, self.revision())?)
    }

    fn next_without_plan(&self, progress: &Progress) -> Next {
        let stage = &self.method.stages[progress.index];
        let mut next = Next {
            action: Action::Done,
            client: self.fields().engagement.client.clone(),
            slug: self.workspace.slug(),
            folder: self.workspace.shown(""),
            phase: stage.phase,
            phase_name: stage.name.clone(),
            objective: stage.objective.clone(),
            contract: stage.contract,
            summary: "Every phase is approved.".into(),
            command: None,
            reasons: Vec::new(),
            warnings: progress.gaps().map(|error| error.message.clone()).collect(),
            rulings: self.rulings(stage),
            vetoes: self.vetoes().into_iter().filter(|veto| veto.phase == stage.phase).collect(),
            changes: Vec::new(),
            stale: self.stale(),
            plan: Plan::default(),
        };
        next.warnings.extend(self.notes.iter().cloned());
        let followed = self.fields().caf_lint.followed_by.as_ref();
        next.warnings
            .extend(followed.map(|slug| format!("the engagement {slug} follows this one")));
        match (self.hold(), &progress.gate) {
            (Some(Standstill { action, summary, command, reasons }), _) => {
                Next { action, summary, command: Some(command), reasons, ..next }
            }
            (_, Gate::Open(problems)) => self.to_run(stage, problems, next),
            (_, Gate::Waiting { verdict, edits }) => {
                next.warnings.extend(verdict.warnings.iter().cloned());
                self.to_approve(progress, Next { reasons: edits.clone(), ..next })
            }
            (_, Gate::Approved) if progress.index + 1 < self.method.stages.len() => Next {
                summary: format!("Every phase through {} is approved.", stage.phase),
                ..next
            },
            (_, Gate::Approved) => next,
        }
    }

    fn to_run(&self, stage: &Stage, problems: &[String], mut next: Next) -> Next {
        let Stage { phase, contract, .. } = stage;
        let missing = self.missing_material(stage);
        let verb = if missing.is_empty() { "Run" } else { "Add the missing material, then run" };
        next.warnings.extend(missing.into_iter().filter(|it| !problems.contains(it)));
        next.warnings.extend(stage.is_unread.then(|| {
            format!(
                "the library's section on contract {contract} could not be understood, so only a \
                 summary is asked for: name its information in a table or a list"
            )
        }));
        Next {
            action: Action::Run,
            summary: format!("{verb} phase {phase} and submit contract {contract}."),
            command: Some(self.command("submit", &self.workspace.shown(&stage.draft()))),
            reasons: problems.to_vec(),
            ..next
        }
    }

    fn to_approve(&self, progress: &Progress, mut next: Next) -> Next {
        let stage = &self.method.stages[progress.index];
        let file = self.workspace.shown(&self.contract_path(stage));
        let lacks = self.lacks(progress, Some(&next.rulings));
        let against: Vec<&Ruling> = next.rulings.iter().filter(|it| it.stands()).collect();
        let (summary, command) = match against.first() {
            Some(first) => (
                format!("A person must reject {file}, or overrule each ruling against it."),
                self.overruling(&first.skill),
            ),
            None => (
                format!("A person must read and approve {file}."),
                self.command("approve", "--by NAME"),
            ),
        };
        next.reasons.extend(against.iter().map(|it| it.describe()).chain(lacks.demanded));
        next.warnings.extend(lacks.warnings);
        if let Ok(contract) = progress.contract() {
            next.changes = self.changes(stage, contract);
            let parks = parking(contract, stage);
            next.warnings
                .extend(parks.map(|cause| format!("{cause}, so approving parks the engagement")));
        }
        Next { action: Action::Approve, summary, command: Some(command), ..next }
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
            Self::Closed => "closed",
        }
    }
}
