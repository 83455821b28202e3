//! A Markdown summary, for a job's page or a comment on a pull request.

use std::io::{self, Write};

use super::Report;
use super::summary::{self, Tally};
use super::text::{shortened, visible};

/// With the limit on a cell, this keeps the summary under the 1 MiB that GitHub accepts.
const ROWS: usize = 200;
const CELL: usize = 300;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = if report.passes() { "passed" } else { "failed" };
    writeln!(out, "## caf-lint {outcome}\n\n{}", summary::verdict(report).join(" "))?;
    if report.entries.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n| Rule | Found | Safe fix | Unsafe fix |\n|---|--:|--:|--:|")?;
    for (rule, Tally { found, safe, likely }) in summary::by_rule(report) {
        writeln!(out, "| {rule} | {found} | {safe} | {likely} |")?;
    }
    writeln!(out, "\n| Severity | Rule | Place | Finding |\n|---|---|---|---|")?;
    for entry in report.gravest(ROWS) {
        let place = literal(&format!("{}:{}", entry.place.path, entry.place.start.line));
        writeln!(
            out,
            "| {} | {} | {place} | {} |",
            entry.severity.name(),
            entry.rule,
            literal(&entry.message)
        )?;
    }
    if report.entries.len() > ROWS {
        writeln!(out, "\nThese are the {ROWS} gravest of {} findings.", report.entries.len())?;
    }
    Ok(())
}

/// A code span for a table's cell. Only there are addresses and @names not made into links.
fn literal(text: &str) -> String {
    let text = shortened(&visible(text), CELL)
        .replace('`', "'")
        .replace("\\|", "\\ |")
        .replace('|', "\\|");
    format!("` {text} `")
}
