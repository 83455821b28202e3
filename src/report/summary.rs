//! The closing lines of the formats for people.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::Report;
use super::text::{shortened, visible};
use crate::rules::Severity;
use crate::wording::{count, list};

/// The findings of one rule, and how many of them have a safe or an unsafe fix.
#[derive(Default)]
pub(super) struct Tally {
    pub found: usize,
    pub safe: usize,
    pub likely: usize,
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for fix in &report.fixed {
        let (path, description) = (visible(&fix.path), visible(&fix.description));
        write!(out, "{path}:{}: fixed[{}] {description}", fix.line, fix.rule)?;
        match fix.was.trim() {
            "" => writeln!(out)?,
            was => writeln!(out, " (was `{}`)", visible(&shortened(was, 60)))?,
        }
    }
    for entry in &report.stale {
        let line = format!("{}: no longer found[{}] `{}`", entry.path, entry.rule, entry.text);
        writeln!(out, "{}", visible(&line))?;
    }
    if !report.fixed.is_empty() || !report.stale.is_empty() {
        writeln!(out)?;
    }
    statistics(report, out)
}

/// The table of rules and the verdict.
pub(super) fn statistics(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rules = by_rule(report);
    if let Some(width) = rules.iter().map(|(rule, _)| rule.len().max(4)).max() {
        writeln!(out, "{:width$}  found  safe fix  unsafe fix", "rule")?;
        for (rule, Tally { found, safe, likely }) in rules {
            writeln!(out, "{rule:width$}  {found:5}  {safe:8}  {likely:10}")?;
        }
        writeln!(out)?;
    }
    verdict(report).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// The rules with findings, the busiest first.
pub(super) fn by_rule(report: &Report) -> Vec<(&str, Tally)> {
    let mut rules: BTreeMap<&str, Tally> = BTreeMap::new();
    for entry in &report.entries {
        let tally = rules.entry(&entry.rule).or_default();
        tally.found += 1;
        match &entry.fix {
            Some(fix) if fix.safe => tally.safe += 1,
            Some(_) => tally.likely += 1,
            None => {}
        }
    }
    let mut rules: Vec<_> = rules.into_iter().collect();
    rules.sort_by_key(|(_, tally)| Reverse(tally.found));
    rules
}

/// What was fixed, what was found and what can be done about it, a sentence each.
pub(super) fn verdict(report: &Report) -> Vec<String> {
    let checked = format!("{} ({})", count(report.skills, "skill"), count(report.files, "file"));
    let mut lines = match fixed(report) {
        Some(fixed) => {
            vec![format!("Fixed {fixed}."), format!("Left: {} in {checked}.", found(report))]
        }
        None => vec![format!("Found {} in {checked}.", found(report))],
    };
    lines.extend(fixable(report));
    if report.known > 0 {
        lines.push(format!("Not shown: {}.", count(report.known, "known finding")));
    }
    if !report.stale.is_empty() {
        let stale = count(report.stale.len(), "finding");
        lines.push(format!(
            "The baseline has {stale} no longer found; --prune-baseline updates it."
        ));
    }
    lines
}

pub(super) fn forecast(report: &Report) -> String {
    let fixed = fixed(report).unwrap_or_else(|| "nothing".into());
    let lines = [Some(format!("Would fix {fixed} and leave {}.", found(report))), fixable(report)];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn fixed(report: &Report) -> Option<String> {
    let files: BTreeSet<&str> = report.fixed.iter().map(|fix| fix.path.as_str()).collect();
    (!files.is_empty()).then(|| {
        format!("{} in {}", count(report.fixed.len(), "finding"), count(files.len(), "file"))
    })
}

fn found(report: &Report) -> String {
    if report.entries.is_empty() {
        return if report.known > 0 { "no new problems" } else { "no problems" }.into();
    }
    let kinds =
        [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
    let counts = kinds.map(|(severity, noun)| (report.count(severity), noun));
    list(counts.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)))
}

fn fixable(report: &Report) -> Option<String> {
    let fixes = || report.entries.iter().filter_map(|entry| entry.fix.as_ref());
    let safe = fixes().filter(|fix| fix.safe).count();
    match (safe, fixes().count() - safe) {
        (0, 0) => None,
        (_, 0) => Some(format!("--fix repairs {safe}.")),
        (0, likely) => Some(format!("--fix --unsafe-fixes repairs {likely}.")),
        (_, likely) => {
            Some(format!("--fix repairs {safe}, and {likely} more with --unsafe-fixes."))
        }
    }
}
