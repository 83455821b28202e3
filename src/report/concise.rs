//! A line per finding, as editors and grep expect it.

use std::io::{self, Write};

use super::Report;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for entry in &report.entries {
        let (line, column) = entry.place.start();
        writeln!(
            out,
            "{}:{line}:{column}: {}[{}] {}",
            entry.place.path,
            entry.severity.name(),
            entry.rule,
            entry.message
        )?;
    }
    Ok(())
}
