//! Lists of the phases that never say "phase": headings such as "## 2. Planting", or a column of
//! numbers beside a column of names. Only the names, most of them together, show what they are.

use super::names::{Named, Names};
use crate::english::phases::NUMBER;
use crate::graph::{Library, phase_label};
use crate::summary::phases::{Form, Written, digits};
use crate::syntax::{Document, Span, Table};
use crate::wording::bare;
use crate::workspace::{File, Kind};

pub(super) fn find(library: &Library, file: &File, names: &Names) -> Vec<Written> {
    if file.kind != Kind::Document {
        return Vec::new();
    }
    let (doc, markdown) = (&*file.doc, file.doc.markdown());
    let headings = markdown.headings.iter().filter_map(|heading| {
        let (_, _, title) = phase_label(doc.slice(&heading.text))?;
        entry(doc, names, &heading.text, title.split(" (").next()?)
    });
    let tables = markdown.tables.iter().map(|table| in_table(doc, names, table));
    let rosters = tables.chain([headings.collect()]);
    rosters.filter(|roster| is_roster(library, roster)).flatten().collect()
}

fn in_table(doc: &Document, names: &Names, table: &Table) -> Vec<Written> {
    let mut titles = table.header.cells.iter().map(|title| bare(doc.slice(title)));
    let Some(column) = titles.position(|title| NUMBER.is(title)) else {
        return Vec::new();
    };
    let in_row = |cells: &[Span]| {
        cells.iter().take(3).find_map(|name| entry(doc, names, &cells[column], doc.slice(name)))
    };
    table.rows.iter().filter_map(|row| in_row(&row.cells)).collect()
}

fn entry(doc: &Document, names: &Names, label: &Span, title: &str) -> Option<Written> {
    let Named::Phase(phase) = names.exactly(title)?.named[0] else { return None };
    let at = digits(doc, label)?;
    Written::at(doc, at, at, Form::Roster(phase))
}

/// Entries numbered 1, 2, 3 may only be counted, whatever the phases' own numbers are.
fn is_roster(library: &Library, entries: &[Written]) -> bool {
    let is_counted = entries.iter().zip(1..).all(|(entry, place)| entry.number == place);
    let agrees = entries.iter().all(|entry| entry.form == Form::Roster(entry.number));
    entries.len() >= 3 && entries.len() * 2 > library.phases.all.len() && (agrees || !is_counted)
}
