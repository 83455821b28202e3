//! The edits to one text, and which of them are made.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Reason;
use crate::change::splice;
use crate::syntax::{Document, Span};

#[derive(Debug, Clone)]
pub struct Edit {
    /// In the text as it was read.
    pub span: Span,
    /// `None` only points at the place.
    pub text: Option<String>,
    /// Why a person should look. `None` for an edit that is proven.
    pub reason: Option<Reason>,
    pub is_made: bool,
}

pub struct Draft {
    /// As it is before any move.
    pub path: String,
    pub doc: Arc<Document>,
    /// In order. Those that are made do not overlap.
    pub edits: Vec<Edit>,
}

impl Edit {
    pub fn new(span: Span, text: impl ToString, reason: Option<Reason>) -> Self {
        Self { span, text: Some(text.to_string()), reason, is_made: reason.is_none() }
    }

    pub fn sure(span: Span, text: impl ToString) -> Self {
        Self::new(span, text, None)
    }

    pub fn remark(span: Span, reason: Reason) -> Self {
        Self { span, text: None, reason: Some(reason), is_made: false }
    }

    /// The same edit, left to a person if it was not already.
    pub fn doubted(self, reason: Reason) -> Self {
        Self { reason: self.reason.or(Some(reason)), is_made: false, ..self }
    }

    /// Turns the text at `span` into `new`, touching no more than differs.
    pub fn between(doc: &Document, span: Span, new: &str) -> Self {
        let old = doc.slice(&span);
        let same = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
        let start: usize = old.chars().zip(new.chars()).map_while(same).sum();
        let tails = old[start..].chars().rev().zip(new[start..].chars().rev());
        let end: usize = tails.map_while(same).sum();
        Self::sure(span.start + start..span.end - end, &new[start..new.len() - end])
    }

    fn new_text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

impl Draft {
    pub fn new(path: &str, doc: &Arc<Document>, edits: Vec<Edit>) -> Self {
        let mut draft = Self { path: path.to_owned(), doc: doc.clone(), edits: Vec::new() };
        draft.add(edits);
        draft
    }

    /// Of edits that overlap, the wider one stays, and of equal ones the proven or else the earlier.
    pub fn add(&mut self, edits: impl IntoIterator<Item = Edit>) {
        self.edits.extend(edits);
        self.edits.sort_by_key(|edit| {
            (edit.span.start, !edit.span.is_empty(), Reverse(edit.span.end), !edit.is_made)
        });
        let (mut made, mut is_deleted, mut listed) = (0..0, false, None);
        self.edits.retain(|edit| {
            let is_covered = edit.span.start < made.end;
            if edit.is_made && !is_covered {
                (made, is_deleted) = (edit.span.clone(), edit.new_text().is_empty());
                return true;
            }
            let is_moot = is_covered && (edit.text.is_some() || is_deleted);
            !is_moot && listed.replace(edit.span.clone()).as_ref() != Some(&edit.span)
        });
    }

    pub fn made(&self) -> impl Iterator<Item = &Edit> {
        self.edits.iter().filter(|edit| edit.is_made)
    }

    pub fn text(&self) -> String {
        self.part(&(0..self.doc.text.len()))
    }

    /// What becomes of the text at `span`.
    pub fn part(&self, span: &Span) -> String {
        let later = &self.edits[self.edits.partition_point(|it| it.span.start < span.start)..];
        let near = later.iter().take_while(|it| it.span.start <= span.end);
        let within = near.filter(|it| it.is_made && it.span.end <= span.end);
        let shifted = |edit: &Edit| edit.span.start - span.start..edit.span.end - span.start;
        splice(self.doc.slice(span), within.map(|edit| (shifted(edit), edit.new_text())))
    }

    /// Where the text at `offset` afterwards is now, unless an edit writes it.
    pub fn origin(&self, offset: usize) -> Option<usize> {
        let (mut added, mut taken) = (0, 0);
        for edit in self.made() {
            let start = edit.span.start + added - taken;
            if offset < start + edit.new_text().len() {
                return (offset < start).then(|| offset + taken - added);
            }
            (added, taken) = (added + edit.new_text().len(), taken + edit.span.len());
        }
        Some(offset + taken - added)
    }

    /// The line on which each of `offsets`, which must be in order, is afterwards.
    pub fn lines_after(&self, offsets: impl Iterator<Item = usize>) -> Vec<usize> {
        let lines = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let (mut made, mut added, mut taken) = (self.made().peekable(), 0, 0);
        let place = |offset: usize| {
            while let Some(edit) = made.next_if(|edit| edit.span.end <= offset) {
                added += lines(edit.new_text());
                taken += lines(self.doc.slice(&edit.span));
            }
            self.doc.line_number(offset) + added - taken
        };
        offsets.map(place).collect()
    }
}

/// What to delete so that the `items` that are gone leave a list, with their separators.
pub(super) fn cuts(items: &[(Span, bool)]) -> Vec<Span> {
    let last_kept = items.iter().rposition(|(_, is_gone)| !is_gone);
    let gone = items.iter().enumerate().filter(|(_, (_, is_gone))| *is_gone);
    gone.map(|(index, (span, _))| match index {
        _ if last_kept > Some(index) => span.start..items[index + 1].0.start,
        0 => span.clone(),
        _ => items[index - 1].0.end..span.end,
    })
    .collect()
}

/// From the start of the line on which `span` starts to that of the line after it.
pub(super) fn whole_lines(doc: &Document, span: &Span) -> Span {
    let last = span.start + doc.slice(span).trim_end().len().saturating_sub(1);
    let next = doc.line_starts().get(doc.line_number(last));
    doc.line_at(span.start).start..next.copied().unwrap_or(doc.text.len())
}
