//! Engagements as text for a terminal.

use crate::commands::engagement::{Action, Next, Row, Status, Submitted};
use crate::wording::list;

/// Joins lines. A value from a manifest stays on its own line, whatever it holds.
pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines
        .into_iter()
        .map(|line| line.replace(char::is_control, " ").trim_end().to_owned() + "\n")
        .collect()
}

pub fn next(next: &Next) -> String {
    let name = next.phase_name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    let mut page = vec![
        format!("Next for {}, in phase {}{name}: {}", next.client, next.phase, next.action.label()),
        format!("  {}", next.summary),
    ];
    page.extend(next.reasons.iter().map(|reason| format!("  - {reason}")));
    page.extend(next.warnings.iter().map(|warning| format!("  Warning: {warning}")));
    for lane in next.plan.lanes.iter().filter(|lane| !lane.items.is_empty()) {
        page.push(format!("  Lane {}: {}", lane.lane, lane.items.join(", ")));
    }
    for wave in next.plan.steps.chunk_by(|a, b| a.wave == b.wave) {
        page.push(format!("  Wave {}", wave[0].wave));
        for step in wave {
            let on = if step.items.is_empty() { "" } else { " on " };
            let written = if step.written { " (written)" } else { "" };
            page.push(format!("    {}{on}{}{written}", step.skill, step.items.join(", ")));
            page.extend(step.sub_objectives.iter().map(|objective| format!("      {objective}")));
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

pub fn status(status: &Status) -> String {
    let about = &status.engagement;
    let facts = [
        ("Account lead", &about.account_lead),
        ("Framed from", &about.framing_source),
        ("Method version", &about.caf_version),
        ("Started", &about.created),
        ("Last updated", &about.last_updated),
    ];
    let facts =
        facts.into_iter().filter_map(|(label, value)| Some([label.to_owned(), value.clone()?]));
    let approvals = status.approvals.iter().map(|approval| {
        let hash = approval.sha256.iter().flat_map(|hash| hash.chars().take(12)).collect();
        [approval.gate.clone(), approval.approved_by.clone(), or_blank(&approval.at), hash]
    });
    let artifacts = status.artifacts.iter().map(|artifact| {
        let note = if artifact.exists { "" } else { "(not found)" };
        [artifact.name.clone(), artifact.path.clone(), note.to_owned()]
    });
    let council = &status.council;
    let review = council.last_review_phase.map(|phase| format!("Last reviewed phase {phase}."));
    [
        section(&format!("{} ({})", about.client, status.next.folder), columns(facts)),
        section("Phases", phases(status)),
        section("Open blockers", status.blockers.iter().map(|blocker| blocker.describe())),
        section("Approvals", columns(approvals)),
        section("Council", review.into_iter().chain(council.notes.clone())),
        section("Artifacts", columns(artifacts)),
        next(&status.next),
    ]
    .join("\n")
}

pub fn portfolio(rows: &[Row]) -> String {
    if rows.is_empty() {
        return "No engagements here. Start one with `caf-lint engagement init CLIENT`.\n".into();
    }
    let header = ["Client", "Phase", "Action", "Lead", "Updated", "Detail"].map(String::from);
    let rows = rows.iter().map(|row| {
        let reasons = Some(row.reasons.join("; ")).filter(|reasons| !reasons.is_empty());
        let detail = or_blank(&row.error.clone().or(reasons).or(row.summary.clone()));
        [
            row.client.clone(),
            or_blank(&row.phase),
            row.action.map_or("error", |action| action.label()).to_owned(),
            or_blank(&row.account_lead),
            or_blank(&row.last_updated).chars().take("2000-01-01".len()).collect(),
            if row.created { format!("New. {detail}") } else { detail },
        ]
    });
    lines(columns(std::iter::once(header).chain(rows)))
}

fn phases(status: &Status) -> Vec<String> {
    let header = ["#", "Name", "Status", "Contract", "Completeness", "Confidence", "Missing"];
    let rows = status.phases.iter().map(|line| {
        let verdict = match line.passed {
            _ if line.vetoed => "vetoed",
            Some(true) => "passed",
            Some(false) => "failed",
            None => "",
        };
        [
            line.phase.to_string(),
            or_blank(&line.name),
            line.status.label().to_owned(),
            format!("{} {verdict}", line.contract),
            or_blank(&line.completeness),
            or_blank(&line.confidence),
            line.missing.join(", "),
        ]
    });
    columns(std::iter::once(header.map(String::from)).chain(rows))
}

fn section(title: &str, body: impl IntoIterator<Item = String>) -> String {
    let body = lines(body.into_iter().map(|line| format!("  {line}")));
    lines([title.to_owned()]) + if body.is_empty() { "  None\n" } else { &body }
}

fn columns<const N: usize>(rows: impl Iterator<Item = [String; N]>) -> Vec<String> {
    /// One long cell should not push the rest of every row out of sight.
    const WIDEST: usize = 60;
    let rows: Vec<[String; N]> = rows.collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST)
    });
    let line = |row: &[String; N]| {
        row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect()
    };
    rows.iter().map(line).collect()
}

fn or_blank(value: &Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}
