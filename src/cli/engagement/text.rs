//! The next action as text for a terminal.

use crate::commands::engagement::{Action, Next, Submitted};
use crate::wording::{count, list};

const MAX_CHANGES: usize = 40;

/// Joins lines. A value from a manifest stays on its own line, whatever it holds.
pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(|line| line.replace(char::is_control, " ").trim_end().to_owned() + "\n")
        .collect()
}

pub fn next(next: &Next) -> String {
    let rulings = next.rulings.iter().filter(|ruling| !next.reasons.contains(&ruling.describe()));
    let mut record: Vec<String> =
        rulings.map(|it| format!("  Ruling: {}", it.describe())).collect();
    let is_shown =
        |reason: &String| next.reasons.iter().chain(&record).any(|it| it.contains(reason));
    let earlier = next.vetoes.iter().filter(|veto| !is_shown(&veto.reason));
    record
        .extend(earlier.map(|it| format!("  Earlier veto: {}", it.describe())).collect::<Vec<_>>());
    for stale in next.stale.chunk_by(|a, b| a.phase == b.phase) {
        let (phase, files) = (stale[0].phase, count(stale.len(), "file"));
        record.push(format!("  Stale: {files} of phase {phase}, {}", stale[0].cause()));
    }
    next_step(next, record)
}

/// The action, with the lines of `record` below its reasons.
pub fn next_step(next: &Next, record: Vec<String>) -> String {
    let name = next.phase_name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let mut page = vec![
        format!("Next for {}, in phase {}{name}: {}", next.client, next.phase, next.action.label()),
        format!("  {}", next.summary),
    ];
    page.extend(next.reasons.iter().map(|reason| format!("  - {reason}")));
    page.extend(next.warnings.iter().map(|warning| format!("  Warning: {warning}")));
    page.extend(record);
    page.extend(
        next.changes.iter().take(MAX_CHANGES).map(|it| format!("  Changed: {}", it.describe())),
    );
    if let Some(more) = next.changes.len().checked_sub(MAX_CHANGES).filter(|more| *more > 0) {
        page.push(format!("  `--format json` gives the other {}.", count(more, "change")));
    }
    for lane in next.plan.lanes.iter().filter(|lane| !lane.items.is_empty()) {
        page.push(format!("  Lane {}: {}", lane.lane, lane.items.join(", ")));
    }
    for wave in next.plan.steps.chunk_by(|a, b| a.wave == b.wave) {
        page.push(format!("  Wave {}", wave[0].wave));
        for step in wave {
            let on = if step.items.is_empty() { "" } else { " on " };
            let written = match (step.stale, step.written) {
                (true, _) => " (stale)",
                (_, true) => " (written)",
                _ => "",
            };
            page.push(format!("    {}{on}{}{written}", step.skill, step.items.join(", ")));
            page.extend(step.sub_objectives.iter().map(|objective| format!("      {objective}")));
            for check in &step.checks {
                let written = if check.written { " (written)" } else { "" };
                page.push(format!("      Check{written}: {}", check.command));
            }
        }
    }
    if next.action == Action::Run {
        let first = if next.plan.draft.is_some() { "template" } else { "next" };
        page.push(format!("  $ caf-lint engagement {first} {}", next.slug));
    }
    page.extend(next.command.iter().map(|command| format!("  $ {command}")));
    lines(page)
}

pub fn submitted(submitted: &Submitted) -> String {
    let Submitted { contract, stored, verdict } = submitted;
    let result = if verdict.passed { "passed" } else { "failed" };
    let gaps = if verdict.missing.is_empty() {
        String::new()
    } else {
        format!(" It lacks {}.", list(&verdict.missing))
    };
    format!(
        "Contract {contract} {result} with completeness {}, and is kept in {stored}.{gaps}",
        verdict.completeness
    )
}
