//! A deliverable as one sheet: its sections below each other, with an empty row between them.

use super::blocks::{Block, Cell};
use super::{DRAFT_NOTICE, Report};
use crate::generated::catalog::escape::printable;

/// What makes a spreadsheet take a cell for a formula, in narrow and in wide characters.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

impl Report {
    pub fn csv(&self) -> String {
        let mut rows = vec![vec![text(&self.title)], vec![text(&self.byline())]];
        rows.extend(self.draft.then(|| vec![text(&format!("Draft. {DRAFT_NOTICE}"))]));
        for part in &self.parts {
            let mark = if part.draft { " (draft)" } else { "" };
            rows.extend([Vec::new(), vec![text(&format!("{}{mark}", part.title))]]);
            rows.extend(part.blocks.iter().flat_map(block));
        }
        if !self.basis.is_empty() {
            rows.extend([Vec::new(), vec![text("Basis")]]);
            rows.extend(self.basis.iter().map(|line| vec![text(line)]));
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let line = |mut row: Vec<String>| {
            row.resize(width, String::new());
            row.join(",") + "\r\n"
        };
        // Without the mark, Excel reads the file in the system's code page.
        rows.into_iter().map(line).fold("\u{feff}".to_owned(), |sheet, line| sheet + &line)
    }
}

fn block(block: &Block) -> Vec<Vec<String>> {
    match block {
        Block::Heading(line) | Block::Text(line) => vec![vec![text(line)]],
        Block::List(items) => items.iter().map(|item| vec![text(item)]).collect(),
        Block::Facts(facts) => {
            facts.iter().map(|(label, it)| vec![text(label), field(it)]).collect()
        }
        Block::Table(table) => {
            let body =
                table.rows.iter().chain(&table.total).map(|row| row.iter().map(field).collect());
            [table.header.iter().map(|title| text(title)).collect()]
                .into_iter()
                .chain(body)
                .collect()
        }
    }
}

fn field(cell: &Cell) -> String {
    match cell.number {
        Some(_) => cell.lines.concat().replace(',', ""),
        None => text(&cell.lines.join("; ")),
    }
}

/// Always quoted, and with an apostrophe where a spreadsheet would else start to calculate. One that
/// splits at semicolons may start a cell after any of them.
fn text(text: &str) -> String {
    let inert = |piece: &str| match piece.find(|c| !matches!(c, ' ' | '"')) {
        Some(at) if piece[at..].starts_with(FORMULA_SIGNS) => {
            format!("{}'{}", &piece[..at], &piece[at..])
        }
        _ => piece.to_owned(),
    };
    let text: String = printable(text).split_inclusive(';').map(inert).collect();
    format!("\"{}\"", text.replace('"', "\"\""))
}
