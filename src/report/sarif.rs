//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeMap;
use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::json;

use super::text::visible;
use super::{About, Entry, Place, Repair, Report, json::write_value};
use crate::rules::Severity;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// GitHub refuses a run with more results, and shows no more locations for one.
const MAX_RESULTS: usize = 25_000;
const MAX_RELATED: usize = 99;
const NOT_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'a str,
    version: &'a str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: serde_json::Value,
    column_kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    invocations: Option<serde_json::Value>,
    results: Vec<Outcome<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome<'a> {
    rule_id: &'a str,
    level: &'a str,
    message: Text,
    locations: [Location; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_locations: Vec<Location>,
    partial_fingerprints: Fingerprints<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixes: Option<[Fix; 1]>,
}

#[derive(Serialize)]
struct Fingerprints<'a> {
    #[serde(rename = "cafLint/v1")]
    first: &'a str,
    /// The only one that GitHub reads.
    #[serde(rename = "primaryLocationLineHash")]
    github: &'a str,
}

#[derive(Serialize)]
struct Text {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    physical_location: Physical,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Text>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Physical {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fix {
    description: Text,
    artifact_changes: Vec<Change>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    artifact_location: Artifact,
    replacements: Vec<Replacement>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replacement {
    deleted_region: Region,
    inserted_content: Text,
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rules: Vec<_> = report.rules.iter().map(|(id, about)| rule(id, about)).collect();
    let tool = json!({"driver": {"name": "caf-lint", "version": env!("CARGO_PKG_VERSION"), "rules": rules}});
    let left_out = report.entries.len().saturating_sub(MAX_RESULTS);
    let results = match left_out {
        0 => report.entries.iter().map(outcome).collect(),
        _ => report.gravest(MAX_RESULTS).into_iter().map(outcome).collect(),
    };
    let invocations = (left_out > 0).then(|| {
        let text = format!(
            "Only the {MAX_RESULTS} gravest findings are here, and {left_out} more are not."
        );
        let notice = json!({"level": "warning", "message": {"text": text}});
        json!([{"executionSuccessful": true, "toolExecutionNotifications": [notice]}])
    });
    let run = Run { tool, column_kind: "unicodeCodePoints", invocations, results };
    write_value(&Log { schema: SCHEMA, version: "2.1.0", runs: [run] }, out)
}

fn rule(id: &str, about: &About) -> serde_json::Value {
    let summary = message(&about.summary);
    let help = match about.page.map(doubled_braces) {
        Some(page) => json!({"text": page, "markdown": page}),
        None => json!(summary),
    };
    json!({
        "id": id,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": help,
        "defaultConfiguration": {"level": level(about.severity)},
    })
}

fn outcome(entry: &Entry) -> Outcome<'_> {
    let related = entry.evidence.iter().zip(1..=MAX_RELATED).map(|((place, text), id)| Location {
        id: Some(id),
        message: Some(message(text)),
        ..location(place)
    });
    let help =
        entry.help.as_ref().map(|help| format!("{}. {help}", entry.message.trim_end_matches('.')));
    Outcome {
        rule_id: &entry.rule,
        level: level(entry.severity),
        message: message(help.as_ref().unwrap_or(&entry.message)),
        locations: [location(&entry.place)],
        related_locations: related.collect(),
        partial_fingerprints: Fingerprints {
            first: &entry.fingerprint,
            github: &entry.fingerprint,
        },
        fixes: entry.fix.as_ref().map(|repair| [fix(repair)]),
    }
}

fn fix(repair: &Repair) -> Fix {
    let mut by_file: BTreeMap<&str, Vec<Replacement>> = BTreeMap::new();
    for (place, text) in &repair.edits {
        let replacement = Replacement {
            deleted_region: region(place),
            inserted_content: Text { text: text.clone() },
        };
        by_file.entry(&place.path).or_default().push(replacement);
    }
    let changes = by_file
        .into_iter()
        .map(|(path, replacements)| Change { artifact_location: artifact(path), replacements });
    Fix { description: message(&repair.label()), artifact_changes: changes.collect() }
}

fn location(place: &Place) -> Location {
    let physical_location =
        Physical { artifact_location: artifact(&place.path), region: region(place) };
    Location { id: None, physical_location, message: None }
}

fn artifact(path: &str) -> Artifact {
    Artifact { uri: utf8_percent_encode(path, NOT_IN_PATHS).to_string() }
}

fn region(Place { start, end, .. }: &Place) -> Region {
    Region {
        start_line: start.line,
        start_column: start.column,
        end_line: end.line,
        end_column: end.column,
    }
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { severity.name() }
}

/// Even in a plain message `[text](target)` is a link.
fn message(text: &str) -> Text {
    let text = doubled_braces(&visible(text));
    if !text.contains("](") {
        return Text { text };
    }
    Text { text: text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") }
}

/// A single brace would open a placeholder.
fn doubled_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
