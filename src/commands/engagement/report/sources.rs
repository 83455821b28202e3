//! Where a deliverable's content comes from, and whether it is approved.

use serde_json::json;
use serde_yaml::Value;

use crate::commands::engagement::contract::{Handover, is_real, under};
use crate::commands::engagement::method::Stage;
use crate::commands::engagement::next::{Action, Next};
use crate::commands::engagement::progress::{Gate, Progress};
use crate::commands::engagement::state::Engagement;
use crate::error::{Error, Result};
use crate::wording::list;

/// The row under which a deliverable finds the engagement's own state.
pub const ENGAGEMENT_ROW: &str = "engagement";

pub struct Sources<'a> {
    state: Value,
    contracts: Vec<Source<'a>>,
}

struct Source<'a> {
    stage: &'a Stage,
    contract: Handover,
    is_approved: bool,
    /// Who approved it, or why it is a draft.
    standing: String,
    is_used: bool,
}

impl<'a> Sources<'a> {
    pub fn of(engagement: &'a Engagement) -> Result<Self> {
        let (progress, next) = (Progress::of(engagement), engagement.next_in_brief());
        let approved = progress.index + usize::from(matches!(progress.gate, Gate::Approved));
        let mut contracts = Vec::new();
        for (index, stage) in engagement.method.stages.iter().enumerate() {
            let stored = engagement.contract_path(stage);
            let Some(path) =
                [stored, stage.draft()].into_iter().find(|it| engagement.workspace.has(it))
            else {
                continue;
            };
            // A draft that a model is still writing should not keep the other content from a reader.
            let contract = match engagement.contract_at(&path) {
                Err(_) if path == stage.draft() => continue,
                contract => contract?,
            };
            let is_stale = next.stale.iter().any(|stale| stale.path == path);
            let is_approved = index < approved && !is_stale && path != stage.draft();
            let mut approvals = engagement.fields().hitl_approvals.iter();
            let standing = match approvals.rfind(|it| it.phase() == Some(stage.phase)) {
                _ if is_stale => {
                    "written before an earlier phase changed, and not yet confirmed".into()
                }
                _ if !is_approved => "not approved".into(),
                Some(approval) => {
                    let on = approval.at.as_deref().map(|at| format!(" on {}", day(at)));
                    format!("approved by {}{}", approval.approved_by, on.unwrap_or_default())
                }
                None => "approved".into(),
            };
            contracts.push(Source { stage, contract, is_approved, standing, is_used: false });
        }
        let state = serde_yaml::to_value(state(engagement, &progress, &next))
            .map_err(|error| Error::new(format!("cannot describe the engagement: {error}")))?;
        Ok(Self { state, contracts })
    }

    /// The content at the first path of `source` that has any, and whether it is approved.
    pub fn find(&mut self, source: &str) -> Option<(Value, bool)> {
        source.split('|').find_map(|path| {
            let mut keys = path.trim().split('.');
            let row = keys.next()?;
            let follow = |from: &Value| {
                let found = keys.clone().try_fold(from, |value, key| under(value, &[key]));
                found.filter(|value| is_real(value)).cloned()
            };
            if row == ENGAGEMENT_ROW {
                return Some((follow(&self.state)?, true));
            }
            let mut stating = self.contracts.iter_mut().filter(|it| it.states(row).is_some());
            let first = stating.next()?;
            // What passes unchanged is only copied by the later contracts.
            let source = if first.stage.bound.contains(row) {
                first
            } else {
                stating.last().unwrap_or(first)
            };
            let value = follow(source.states(row)?)?;
            source.is_used = true;
            Some((value, source.is_approved))
        })
    }

    pub fn basis(&self) -> Vec<String> {
        let used = self.contracts.iter().filter(|source| source.is_used);
        used.map(|source| format!("{}: {}.", source.stage.title(), source.standing)).collect()
    }
}

impl Source<'_> {
    fn states(&self, row: &str) -> Option<&Value> {
        self.contract.content(self.stage.row(row)?)
    }
}

/// "3 March 2027" for a time in the manifest.
pub fn day(at: &str) -> String {
    let date = at.get(.."2000-01-01".len()).and_then(|date| date.parse::<jiff::civil::Date>().ok());
    date.map_or(at.to_owned(), |date| date.strftime("%-d %B %Y").to_string())
}

fn state(engagement: &Engagement, progress: &Progress, next: &Next) -> serde_json::Value {
    let (fields, stages) = (engagement.fields(), &engagement.method.stages);
    let (stage, handover) = (&stages[progress.index], fields.caf_lint.handover.as_ref());
    let (title, objective) = (stage.title(), stage.objective.as_deref().unwrap_or_default());
    let next_step = match next.action {
        Action::Run => format!("Start or continue {title}. {objective}"),
        Action::Approve => format!("Decide on the result of {title}."),
        Action::Blocked | Action::Halted => format!("Settle the open points, then resume {title}."),
        Action::Closed => format!("None: the engagement is {}.", next.reasons.join("; ")),
        Action::Done => format!("None. {}", next.summary),
    };
    json!({
        "client": fields.engagement.client,
        "lead": fields.engagement.account_lead,
        "previous_lead": handover.and_then(|it| it.from.as_ref()),
        "note": handover.and_then(|it| it.note.as_ref()),
        "framing_source": fields.engagement.framing_source,
        "last_phase": fields.caf_lint.through.map(|_| stages[engagement.last_index()].title()),
        "next_step": next_step,
        "open_points": open_points(engagement, progress, next),
    })
}

fn open_points(engagement: &Engagement, progress: &Progress, next: &Next) -> Vec<String> {
    let (fields, stages) = (engagement.fields(), &engagement.method.stages[..=progress.index]);
    let halts = fields.meta_council.halts.iter().filter(|_| fields.meta_council.active_halt);
    let mut points: Vec<String> =
        halts.map(|it| format!("Halted by {}: {}", it.by, it.reason)).collect();
    points.extend(fields.open_blockers.iter().map(|it| format!("Blocked: {}", it.describe())));
    for stage in stages {
        let (phase, record) = (stage.phase, fields.contract_validation.get(&stage.contract_key()));
        let veto = record.and_then(|record| record.veto.as_ref());
        points.extend(
            veto.map(|it| format!("Phase {phase} was sent back by {}: {}", it.by, it.reason)),
        );
        let gaps = list(record.iter().flat_map(|it| &it.missing).map(|key| key.replace('_', " ")));
        points
            .extend((!gaps.is_empty()).then(|| format!("Phase {phase} did not establish: {gaps}")));
        let rulings = engagement.rulings(stage).into_iter().filter(|it| it.stops);
        points.extend(rulings.map(|it| format!("On phase {phase}, {}", it.describe())));
    }
    let mut stale: Vec<i32> = next.stale.iter().map(|stale| stale.phase).collect();
    stale.dedup();
    points.extend(
        stale.iter().map(|phase| format!("Phase {phase} rests on work that has since changed")),
    );
    if next.action == Action::Run {
        let missing =
            engagement.readings(&stages[progress.index]).into_iter().filter(|it| it.missing);
        points.extend(missing.map(|it| format!("Still to be gathered: {}", it.holds)));
    }
    points
}
