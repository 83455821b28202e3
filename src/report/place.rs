//! Turns byte ranges into the paths, lines and columns that people see.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::graph::Library;
use crate::paths;
use crate::syntax::{Document, Span};
use crate::workspace::Location;

/// How many bytes apart the running counts of a file's characters are.
const STRIDE: usize = 1024;

pub struct Place {
    /// From the current folder.
    pub path: Arc<str>,
    /// With any credentials masked.
    pub doc: Arc<Document>,
    pub span: Span,
    pub start: Position,
    pub end: Position,
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Works out places in one library, at a cost that does not grow with the length of a line.
pub(super) struct Places<'a> {
    library: &'a Library,
    shown: Vec<OnceCell<Arc<str>>>,
    running_counts: Vec<OnceCell<Vec<usize>>>,
}

impl<'a> Places<'a> {
    pub fn new(library: &'a Library) -> Self {
        let files = library.files.len();
        Self {
            library,
            shown: vec![OnceCell::new(); files],
            running_counts: vec![OnceCell::new(); files],
        }
    }

    pub fn of(&self, at: Location) -> Place {
        let (file, index) = (self.library.file(at.file), at.file.0);
        let path = self.shown[index]
            .get_or_init(|| paths::display(&self.library.root.join(&file.path)).into());
        let position = |offset| position(&file.doc, offset, &self.running_counts[index]);
        let (start, end) = (position(at.span.start), position(at.span.end));
        Place { path: path.clone(), doc: file.doc.masked().clone(), span: at.span, start, end }
    }
}

fn position(doc: &Document, offset: usize, running_counts: &OnceCell<Vec<usize>>) -> Position {
    let (bytes, line) = (doc.text.as_bytes(), doc.line_number(offset));
    let start = doc.line_starts()[line - 1].min(offset);
    if offset - start < STRIDE {
        return Position { line, column: characters(&bytes[start..offset]) + 1 };
    }
    let counts = running_counts.get_or_init(|| {
        let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += characters(chunk);
            Some(*total)
        });
        std::iter::once(0).chain(totals).collect()
    });
    let before = |at: usize| counts[at / STRIDE] + characters(&bytes[at - at % STRIDE..at]);
    Position { line, column: before(offset) - before(start) + 1 }
}

/// How many characters start in `bytes`.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_on_long_lines_agree_with_counting_from_the_start() {
        let doc = Document::new(format!("\u{feff}é\r\n{}\nend", "aé語🙂".repeat(512)));
        let counts = OnceCell::new();
        for offset in (0..=doc.text.len()).filter(|&offset| doc.text.is_char_boundary(offset)) {
            let found = position(&doc, offset, &counts);
            assert_eq!((found.line, found.column), doc.position(offset));
        }
    }
}
