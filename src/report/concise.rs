//! A line per finding, as editors and grep expect it.

use std::io::{self, Write};

use super::Report;
use super::text::visible;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for entry in &report.entries {
        let (path, start) = (visible(&entry.place.path), entry.place.start);
        let (severity, message) = (entry.severity.name(), visible(&entry.message));
        write!(
            out,
            "{path}:{}:{}: {severity}[{}] {message}",
            start.line, start.column, entry.rule
        )?;
        match &entry.fix {
            Some(fix) => writeln!(out, " ({}: {})", fix.name(), visible(&fix.description))?,
            None => writeln!(out)?,
        }
    }
    if report.entries.is_empty() { Ok(()) } else { writeln!(out) }
}
