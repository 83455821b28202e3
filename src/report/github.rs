//! Workflow commands, which GitHub Actions shows as annotations. None of a library's words can
//! start a line or stand outside one of our own commands.

use std::io::{self, Write};

use super::text::visible;
use super::{Report, summary};
use crate::rules::Severity;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for entry in &report.entries {
        let (start, end) = (entry.place.start, entry.place.end);
        let level = if entry.severity == Severity::Info { "notice" } else { entry.severity.name() };
        let path = visible(&entry.place.path);
        write!(
            out,
            "::{level} title={},file={},line={},endLine={}",
            entry.rule,
            property(&path),
            start.line,
            end.line
        )?;
        // GitHub takes columns only within one line.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        // The log shows only the message, so the place is repeated in it.
        let lines = std::iter::once(entry.headline()).chain(entry.details());
        writeln!(out, "::{}", data(&lines.collect::<Vec<_>>().join("\n")))?;
    }
    summary::verdict(report).iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn data(line: &str) -> String {
    line.replace('%', "%25").replace('\n', "%0A")
}

fn property(value: &str) -> String {
    data(value).replace(':', "%3A").replace(',', "%2C")
}
