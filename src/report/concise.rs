//! A line per finding, as editors and grep expect it.

use std::io::{self, Write};

use super::Report;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for entry in &report.entries {
        match &entry.fix {
            Some(fix) => writeln!(out, "{} ({})", entry.headline(), fix.label())?,
            None => writeln!(out, "{}", entry.headline())?,
        }
    }
    if report.entries.is_empty() { Ok(()) } else { writeln!(out) }
}
