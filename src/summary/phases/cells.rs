//! Phase numbers in tables, where a title or a label stands for the word "Phase".

use super::{Form, Written, phase_label};
use crate::english::phases::{self as say, side};
use crate::syntax::{Document, Row, Span, Table};
use crate::wording::{bare, words};

pub(super) fn find(doc: &Document, table: &Table) -> Vec<Written> {
    let mut found: Vec<Written> = table.rows.iter().filter_map(|row| field(doc, row)).collect();
    for column in 0..table.header.cells.len() {
        if holds_phases(doc, table, column) {
            let starts = table.rows.iter().filter_map(|row| digits(doc, &row.cells[column]));
            found.extend(starts.filter_map(|at| Written::at(doc, at, at, Form::Cell)));
        }
    }
    found
}

/// A row of a table of fields and values: "| Phase | 2 |" or "| Receiving phase | 2 |".
fn field(doc: &Document, row: &Row) -> Option<Written> {
    let [key, value] = &row.cells[..] else { return None };
    let (label, at) = (bare(doc.slice(key)), digits(doc, value)?);
    let (_, last) = words(label).next_back().filter(|(_, last)| say::PHASE.is(last))?;
    let start =
        if last == label { key.start } else { side(label).map(|_| doc.span_of(last).start)? };
    Written::at(doc, start, at, Form::Key(key.clone()))
}

fn holds_phases(doc: &Document, table: &Table, column: usize) -> bool {
    let mut titles = table.header.cells.iter().map(|cell| doc.slice(cell));
    let title = bare(doc.slice(&table.header.cells[column]));
    if say::END_COLUMNS.is(title) {
        return titles.any(|other| say::CONTRACT.in_text(other));
    }
    if say::NUMBER.is(title) {
        return column == 0 && titles.nth(1).is_some_and(|next| say::PHASE.in_text(next));
    }
    words(title).count() <= 3 && say::PHASE.in_text(title) && !say::MEASURE_COLUMNS.in_text(title)
}

/// Where the number of a cell such as "2" or "Phase 2: Planting" starts.
pub fn digits(doc: &Document, cell: &Span) -> Option<usize> {
    phase_label(doc.slice(cell)).map(|(_, digits, _)| cell.start + digits.start)
}
