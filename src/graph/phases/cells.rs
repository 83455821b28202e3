//! Phase numbers in tables, where a title or a label stands for the word "Phase".

use super::handoff::side;
use super::tokens::{Form, Token, number};
use crate::graph::phase_label;
use crate::syntax::{Document, Row, Span, Table};
use crate::wording::{bare, has_any, is_any, words};

pub(super) fn find(doc: &Document, table: &Table) -> Vec<Token> {
    let mut tokens: Vec<Token> = table.rows.iter().filter_map(|row| field(doc, row)).collect();
    for (column, title) in table.header.cells.iter().enumerate() {
        if holds_phases(doc, table, column) {
            let starts = table.rows.iter().filter_map(|row| digits(doc, &row.cells[column]));
            tokens.extend(starts.filter_map(|at| number(doc, at, at, Form::Cell(title.clone()))));
        }
    }
    tokens
}

/// A row of a table of fields and values: "| Phase | 2 |" or "| Receiving phase | 2 |".
fn field(doc: &Document, row: &Row) -> Option<Token> {
    let [key, value] = &row.cells[..] else { return None };
    let (label, at) = (bare(doc.slice(key)), digits(doc, value)?);
    let (_, last) = words(label).next_back().filter(|(_, last)| is_any(last, &["phase"]))?;
    let start =
        if last == label { key.start } else { side(label).map(|_| doc.span_of(last).start)? };
    number(doc, start, at, Form::Key(key.clone()))
}

fn holds_phases(doc: &Document, table: &Table, column: usize) -> bool {
    let mut titles = table.header.cells.iter().map(|cell| doc.slice(cell));
    let title = bare(doc.slice(&table.header.cells[column]));
    if is_any(title, &["from", "to", "producer", "consumer"]) {
        return titles.any(|other| has_any(other, &["contract", "handoff"]));
    }
    if is_any(title, &["#", "no", "no.", "number"]) {
        return column == 0 && titles.nth(1).is_some_and(|next| has_any(next, &["phase"]));
    }
    words(title).count() <= 3
        && has_any(title, &["phase"])
        && !has_any(title, &["name", "count", "skills", "weeks", "days"])
}

/// Where the number of a cell such as "2" or "Phase 2: Planting" starts.
pub(super) fn digits(doc: &Document, cell: &Span) -> Option<usize> {
    phase_label(doc.slice(cell)).map(|(_, digits, _)| cell.start + digits.start)
}
