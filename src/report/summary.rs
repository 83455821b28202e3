//! The closing lines of the formats for people.

use std::io::{self, Write};

use super::Report;
use crate::rules::Severity;
use crate::wording::count;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for fix in &report.fixed {
        writeln!(out, "fixed {}:{} [{}] {}", fix.path, fix.line, fix.rule, fix.description)?;
    }
    let (errors, warnings) = (
        count(report.count(Severity::Error), "error"),
        count(report.count(Severity::Warning), "warning"),
    );
    writeln!(
        out,
        "{errors} and {warnings} in {} ({}).",
        count(report.skills, "skill"),
        count(report.files, "file")
    )
}
