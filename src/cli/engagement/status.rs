//! One engagement's record, and the portfolio table, as text for a terminal.

use super::text::{lines, next_step};
use crate::commands::engagement::{Row, Status};
use crate::wording::list;

pub fn page(status: &Status) -> String {
    let about = &status.engagement;
    let terms = &status.terms;
    let through = terms.through.map(|phase| format!("Phase {phase}"));
    let demands: Vec<String> =
        terms.demands.iter().map(|it| format!("{it:?}").to_lowercase()).collect();
    let demands = (!demands.is_empty()).then(|| demands.join(", "));
    let facts = [
        ("Account lead", &about.account_lead),
        ("Framed from", &about.framing_source),
        ("Method version", &about.caf_version),
        ("Runs through", &through),
        ("Demands", &demands),
        ("Follows", &terms.follows),
        ("Deliverables", &Some(status.deliverables.join(", "))),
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
    let rulings = status.phases.iter().flat_map(|line| {
        let silent = Some(&line.missing_reviews).filter(|silent| !silent.is_empty());
        let silent = silent.map(|silent| format!("no review from {}", list(silent)));
        let said = line.rulings.iter().map(|ruling| ruling.describe()).chain(silent);
        said.map(|said| format!("Phase {}: {said}", line.phase))
    });
    let stale = status.next.stale.iter().map(|stale| [stale.path.clone(), stale.cause()]);
    [
        section(&format!("{} ({})", about.client, status.next.folder), columns(facts)),
        section("Phases", phases(status)),
        section("Open blockers", status.blockers.iter().map(|blocker| blocker.describe())),
        section("Approvals", columns(approvals)),
        section("Council", review.into_iter().chain(council.notes.clone()).chain(rulings)),
        section("Vetoes", status.vetoes.iter().map(|veto| veto.describe())),
        section("Stale", columns(stale)),
        section("Artifacts", columns(artifacts)),
        next_step(&status.next, Vec::new()),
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
            _ if line.stale => "stale",
            Some(true) => "passed",
            Some(false) => "failed",
            None => "",
        };
        [
            line.phase.to_string(),
            or_blank(&line.name),
            if line.in_scope { line.status.label() } else { "out of scope" }.to_owned(),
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
