//! A Code Insights report for Bitbucket Cloud, as request bodies that keep within its limits.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::json::write_value;
use super::text::{shortened, visible};
use super::{Entry, Report, summary};
use crate::rules::Severity;

const PER_REPORT: usize = 1000;
const PER_REQUEST: usize = 100;
const SUMMARY: usize = 450;
const DETAILS: usize = 2000;

#[derive(Serialize)]
struct Requests<'a> {
    report: serde_json::Value,
    annotations: Vec<Vec<Annotation<'a>>>,
}

#[derive(Serialize)]
struct Annotation<'a> {
    external_id: String,
    annotation_type: &'a str,
    severity: &'a str,
    path: &'a str,
    line: usize,
    summary: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    details: String,
}

/// All the bodies in one JSON object.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_value(&requests(report), out)
}

/// A file for each body. Batches that this run does not need are `None`, so that none of an
/// earlier run is left to be posted.
pub(super) fn files(report: &Report) -> io::Result<Vec<(String, Option<Vec<u8>>)>> {
    let requests = requests(report);
    let mut files = vec![("report.json".to_owned(), Some(serde_json::to_vec(&requests.report)?))];
    for index in 0..PER_REPORT / PER_REQUEST {
        let body = requests.annotations.get(index).map(serde_json::to_vec).transpose()?;
        files.push((format!("annotations-{:02}.json", index + 1), body));
    }
    Ok(files)
}

fn requests(report: &Report) -> Requests<'_> {
    let mut details = summary::verdict(report).join(" ");
    if report.entries.len() > PER_REPORT {
        details += &format!(" Only the {PER_REPORT} gravest are annotated.");
    }
    let number = |title, value| json!({"title": title, "type": "NUMBER", "value": value});
    let overview = json!({
        "title": "caf-lint",
        "reporter": "caf-lint",
        "report_type": "BUG",
        "result": if report.passes() { "PASSED" } else { "FAILED" },
        "details": details,
        "data": [
            number("Errors", report.count(Severity::Error)),
            number("Warnings", report.count(Severity::Warning)),
            number("Known findings", report.known),
            number("Skills", report.skills),
        ],
    });
    let numbered: Vec<_> = report.gravest(PER_REPORT).into_iter().zip(1..).collect();
    let batches = numbered.chunks(PER_REQUEST).map(|batch| batch.iter().map(annotation).collect());
    Requests { report: overview, annotations: batches.collect() }
}

fn annotation<'a>(&(entry, number): &(&'a Entry, usize)) -> Annotation<'a> {
    let (annotation_type, severity) = match entry.severity {
        Severity::Error => ("BUG", "HIGH"),
        Severity::Warning => ("CODE_SMELL", "MEDIUM"),
        Severity::Info => ("CODE_SMELL", "LOW"),
    };
    Annotation {
        external_id: format!("caf-lint-{number}"),
        annotation_type,
        severity,
        path: &entry.place.path,
        line: entry.place.start.line,
        summary: shortened(&format!("{}: {}", entry.rule, visible(&entry.message)), SUMMARY).into(),
        details: shortened(&entry.details().collect::<Vec<_>>().join("\n"), DETAILS).into(),
    }
}
