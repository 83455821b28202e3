//! The JSON report. Its keys are a public interface.

use std::io::{self, Write};

use serde::Serialize;

use super::text::inert;
use super::{Entry, Report};
use crate::check::Applied;
use crate::rules::Severity;

#[derive(Serialize)]
struct Output<'a> {
    version: u32,
    summary: Summary,
    findings: Vec<Finding<'a>>,
    fixed: Vec<Fixed<'a>>,
    stale_baseline: Vec<Stale<'a>>,
}

#[derive(Serialize)]
struct Summary {
    skills: usize,
    files: usize,
    errors: usize,
    warnings: usize,
    fixed: usize,
    known: usize,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    message: &'a str,
    help: Option<&'a str>,
    evidence: Vec<Evidence<'a>>,
    fix: Option<Fix<'a>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    path: &'a str,
    line: usize,
    message: &'a str,
}

#[derive(Serialize)]
struct Fix<'a> {
    safe: bool,
    description: &'a str,
}

#[derive(Serialize)]
struct Fixed<'a> {
    rule: &'a str,
    path: &'a str,
    line: usize,
    was: &'a str,
    description: &'a str,
}

#[derive(Serialize)]
struct Stale<'a> {
    rule: &'a str,
    path: &'a str,
    text: &'a str,
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let summary = Summary {
        skills: report.skills,
        files: report.files,
        errors: report.count(Severity::Error),
        warnings: report.count(Severity::Warning),
        fixed: report.fixed.len(),
        known: report.known,
    };
    let findings = report.entries.iter().map(finding).collect();
    let fixed = report.fixed.iter().map(fixed).collect();
    let stale = report.stale.iter().map(|entry| Stale {
        rule: &entry.rule,
        path: &entry.path,
        text: &entry.text,
    });
    write_value(
        &Output { version: 1, summary, findings, fixed, stale_baseline: stale.collect() },
        out,
    )
}

/// Writes any value as JSON that is safe to show on a terminal.
pub fn write_value(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", inert(&serde_json::to_string_pretty(value)?))
}

fn finding(entry: &Entry) -> Finding<'_> {
    let place = &entry.place;
    let evidence = entry.evidence.iter();
    Finding {
        rule: &entry.rule,
        severity: entry.severity.name(),
        path: &place.path,
        line: place.start.line,
        column: place.start.column,
        end_line: place.end.line,
        end_column: place.end.column,
        message: &entry.message,
        help: entry.help.as_deref(),
        evidence: evidence
            .map(|(at, message)| Evidence { path: &at.path, line: at.start.line, message })
            .collect(),
        fix: entry.fix.as_ref().map(|fix| Fix { safe: fix.safe, description: &fix.description }),
    }
}

fn fixed(fix: &Applied) -> Fixed<'_> {
    Fixed {
        rule: &fix.rule,
        path: &fix.path,
        line: fix.line,
        was: &fix.was,
        description: &fix.description,
    }
}
