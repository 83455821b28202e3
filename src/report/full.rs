//! Source excerpts, with the evidence labelled in its own file and the suggested edit.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use codespan_reporting::diagnostic::{Diagnostic, Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::Buffer};
use rayon::prelude::*;

use super::excerpt::{self, Excerpt};
use super::text::visible;
use super::{Entry, Place, Repair, Report};
use crate::rules::Severity;
use crate::syntax::Span;
use crate::wording::count;

/// How many places of a fix are shown.
const HUNKS: usize = 3;
/// How many findings are drawn at once, in parallel, before they are written.
const BATCH: usize = 1024;

pub(super) fn write(report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    let config = term::Config::default();
    for batch in report.entries.chunks(BATCH) {
        let drawn: Result<Vec<_>, _> =
            batch.par_iter().map(|entry| draw(entry, &config, colour)).collect();
        drawn
            .map_err(io::Error::other)?
            .iter()
            .try_for_each(|buffer| out.write_all(buffer.as_slice()))?;
    }
    Ok(())
}

fn draw(entry: &Entry, config: &term::Config, colour: bool) -> Result<Buffer, Error> {
    let mut excerpts = Excerpts(Vec::new());
    let mut labels = vec![excerpts.label(LabelStyle::Primary, &entry.place)];
    for (place, message) in &entry.evidence {
        labels.push(excerpts.label(LabelStyle::Secondary, place).with_message(visible(message)));
    }
    let help = entry.help.iter().map(|help| format!("help: {}", visible(help)));
    let fix = entry.fix.iter().map(|fix| suggestion(entry, fix, colour));
    let diagnostic = match entry.severity {
        Severity::Error => Diagnostic::error(),
        Severity::Warning => Diagnostic::warning(),
        Severity::Info => Diagnostic::note(),
    };
    let diagnostic = diagnostic
        .with_code(&entry.rule)
        .with_message(visible(&entry.message))
        .with_labels(labels)
        .with_notes(help.chain(fix).collect());
    let mut buffer = if colour { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, config, &excerpts, &diagnostic)?;
    Ok(buffer)
}

fn suggestion(entry: &Entry, fix: &Repair, colour: bool) -> String {
    let (red, green, plain) =
        if colour { ("\x1b[31m", "\x1b[32m", "\x1b[0m") } else { ("", "", "") };
    let mut note = fix.label();
    let mut hunks = excerpt::hunks(&fix.edits);
    for hunk in hunks.by_ref().take(HUNKS) {
        if hunk.place.path != entry.place.path || hunk.place.start.line != entry.place.start.line {
            let _ = write!(note, "\n{}:{}", visible(&hunk.place.path), hunk.place.start.line);
        }
        note.extend(hunk.old.iter().map(|line| format!("\n{red}- {line}{plain}")));
        note.extend(hunk.new.iter().map(|line| format!("\n{green}+ {line}{plain}")));
    }
    match hunks.count() {
        0 => note,
        rest => format!("{note}\nand {}", count(rest, "more place")),
    }
}

/// Each excerpt poses as a file of one line, so that drawing never reads the rest of the real one.
struct Excerpts<'a>(Vec<Excerpt<'a>>);

impl<'a> Excerpts<'a> {
    fn label(&mut self, style: LabelStyle, place: &'a Place) -> Label<usize> {
        let index = self.0.iter().position(|excerpt| excerpt.shows(place)).unwrap_or_else(|| {
            self.0.push(Excerpt::new(place));
            self.0.len() - 1
        });
        Label::new(style, index, self.0[index].range_of(place))
    }
}

impl<'a> Files<'a> for Excerpts<'_> {
    type FileId = usize;
    type Name = Cow<'a, str>;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<Self::Name, Error> {
        Ok(visible(&self.0[id].place.path))
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].text)
    }

    fn line_index(&'a self, _: usize, _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_range(&'a self, id: usize, _: usize) -> Result<Span, Error> {
        Ok(0..self.0[id].text.len())
    }

    fn line_number(&'a self, id: usize, _: usize) -> Result<usize, Error> {
        Ok(self.0[id].place.start.line)
    }

    fn column_number(&'a self, id: usize, _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.0[id].place.start.column)
    }
}
