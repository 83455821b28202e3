//! Source excerpts, with the evidence labelled in its own file.

use std::io::{self, Write};

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFiles;
use codespan_reporting::term::{self, termcolor};

use super::Report;
use crate::rules::Severity;

pub(super) fn write(report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    for entry in &report.entries {
        let mut files = SimpleFiles::new();
        let own = files.add(entry.place.path.as_str(), entry.place.doc.text.as_str());
        let mut labels = vec![Label::primary(own, entry.place.span.clone())];
        for (place, message) in &entry.evidence {
            let file = if place.path == entry.place.path {
                own
            } else {
                files.add(&place.path, &place.doc.text)
            };
            labels.push(Label::secondary(file, place.span.clone()).with_message(message));
        }
        let diagnostic = match entry.severity {
            Severity::Error => Diagnostic::error(),
            Severity::Warning => Diagnostic::warning(),
            Severity::Info => Diagnostic::note(),
        };
        let fix = entry.fix.iter().map(|fix| {
            format!("{}: {}", if fix.safe { "fix" } else { "unsafe fix" }, fix.description)
        });
        let notes = fix.chain(entry.help.iter().map(|help| format!("help: {help}"))).collect();
        let diagnostic = diagnostic
            .with_code(&entry.rule)
            .with_message(&entry.message)
            .with_labels(labels)
            .with_notes(notes);
        let mut buffer =
            if colour { termcolor::Buffer::ansi() } else { termcolor::Buffer::no_color() };
        term::emit_to_write_style(&mut buffer, &term::Config::default(), &files, &diagnostic)
            .map_err(io::Error::other)?;
        out.write_all(buffer.as_slice())?;
    }
    Ok(())
}
