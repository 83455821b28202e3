//! The text around a token.

use std::borrow::Cow;

use super::Reader;
use super::tokens::{Form, Token};
use crate::wording::bare;

/// How many bytes of a wrapped sentence to read on either side.
const REACH: usize = 160;

impl Reader<'_> {
    /// The text on the token's line before its keyword and after its number.
    pub(super) fn around(&self, token: &Token) -> (&str, &str) {
        self.file.doc.around(&token.whole)
    }

    /// The text between two tokens.
    pub(super) fn between(&self, first: &Token, second: &Token) -> &str {
        self.file.doc.text.get(first.whole.end..second.whole.start).unwrap_or("\n\n")
    }

    /// As [`Self::around`], but reaching into the lines that a paragraph is wrapped over.
    pub(super) fn in_paragraph(&self, token: &Token) -> (&str, &str) {
        self.file.doc.in_paragraph(&token.whole, REACH).unwrap_or_else(|| self.around(token))
    }

    /// The line before the token, joined to the line above if that breaks off in mid-sentence.
    pub(super) fn unwrapped_before(&self, token: &Token) -> Cow<'_, str> {
        let line = self.around(token).0;
        let above = self.in_paragraph(token).0.rsplit('\n').nth(1).map(str::trim_end);
        let is_broken_off = |above: &&str| {
            above.ends_with(|c: char| c.is_lowercase() || c == ',') && above.split(' ').count() > 5
        };
        match above.filter(is_broken_off) {
            Some(above) => format!("{above} {}", line.trim_start_matches([' ', '>'])).into(),
            None => line.into(),
        }
    }

    /// Whether the token opens, or is inside, a list such as "Phases 2, 3 and 4".
    pub(super) fn is_continued(&self, position: usize) -> bool {
        self.tokens.get(position + 1).is_some_and(|next| next.form == Form::Continued)
    }

    pub(super) fn column_title(&self, token: &Token) -> Option<&str> {
        let (table, _, column) = self.file.doc.markdown().cell_at(token.span.start)?;
        Some(bare(self.file.doc.slice(&table.header.cells[column])))
    }
}
