//! The JSON report. Its keys are a public interface.

use std::io::{self, Write};

use serde_json::json;

use super::{Entry, Report};
use crate::rules::Severity;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let summary = json!({
        "skills": report.skills,
        "files": report.files,
        "errors": report.count(Severity::Error),
        "warnings": report.count(Severity::Warning),
    });
    let findings: Vec<_> = report.entries.iter().map(finding).collect();
    serde_json::to_writer_pretty(
        &mut *out,
        &json!({"version": 1, "summary": summary, "findings": findings}),
    )?;
    writeln!(out)
}

fn finding(entry: &Entry) -> serde_json::Value {
    let ((line, column), (end_line, end_column)) = (entry.place.start(), entry.place.end());
    let evidence = entry.evidence.iter().map(
        |(place, message)| json!({"path": place.path, "line": place.start().0, "message": message}),
    );
    json!({
        "rule": entry.rule,
        "severity": entry.severity.name(),
        "path": entry.place.path,
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "message": entry.message,
        "help": entry.help,
        "evidence": evidence.collect::<Vec<_>>(),
        "fix": entry.fix.as_ref().map(|fix| json!({"safe": fix.safe, "description": fix.description})),
    })
}
