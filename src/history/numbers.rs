//! The past of each number in a file.

use std::sync::Arc;

use super::Renumbering;
use super::align::{Text, align};
use crate::syntax::{Document, Span};

#[derive(Debug, Clone)]
pub struct Number {
    /// With its sign and every dotted part.
    pub span: Span,
    /// Where it stood in the old library's file, if it is that old.
    pub origin: Option<Span>,
    /// Each change of its value, oldest first.
    pub edits: Vec<Edit>,
    /// False if the words around it were rewritten, so that it may now mean something else.
    pub is_firm: bool,
}

#[derive(Debug, Clone)]
pub struct Edit {
    /// Step 1 is the first commit after the old one, and the last step is the working tree.
    pub step: usize,
    /// Whether the new value is what the renumbering makes of the old.
    pub follows_renumbering: bool,
    before: Arc<Document>,
    span: Span,
}

impl Edit {
    pub fn was(&self) -> &str {
        self.before.slice(&self.span)
    }

    /// The line as it was before.
    pub fn line(&self) -> String {
        excerpt(&self.before, &self.span)
    }
}

/// The line around `span`, cut short if it is long.
pub fn excerpt(doc: &Document, span: &Span) -> String {
    let (before, after) = on_line(doc, span, 80);
    format!("{before}{}{after}", doc.slice(span)).trim().to_owned()
}

/// Up to `reach` bytes before and after `span` on its line, which is the unit that git compares.
pub(super) fn on_line<'a>(doc: &'a Document, span: &Span, reach: usize) -> (&'a str, &'a str) {
    let (text, line) = (&doc.text, doc.line_at(span.start));
    let from = text.ceil_char_boundary(span.start.saturating_sub(reach)).max(line.start);
    let to = text.floor_char_boundary(span.end + reach).min(line.end);
    (&text[from.min(span.start)..span.start], &text[span.end..to.max(span.end)])
}

/// The numbers of a file's first version.
pub(super) fn begin(doc: &Document, is_old: bool) -> Vec<Number> {
    Text::new(doc).numbers.into_iter().map(|span| Number::new(span, is_old)).collect()
}

/// The numbers of `after`, given those of `before`.
pub(super) fn carry(
    numbers: &[Number],
    before: &Arc<Document>,
    (step, after): (usize, &Document),
    renumbering: &Renumbering,
) -> Vec<Number> {
    let (old, new) = (Text::new(before), Text::new(after));
    let mut carried: Vec<Number> =
        new.numbers.iter().map(|span| Number::new(span.clone(), false)).collect();
    // A repair undoes the renumbering, and must not be taken for rows that moved up.
    let is_expected =
        |a: &str, b: &str| a == b || renumbering.explains(a, b) || renumbering.explains(b, a);
    for pair in align(&old, &new, is_expected) {
        let mut number = numbers[pair.old].clone();
        let span = std::mem::replace(&mut number.span, new.numbers[pair.new].clone());
        let (was, now) = (old.number(pair.old), new.number(pair.new));
        if was != now {
            let follows_renumbering = renumbering.explains(was, now);
            number.edits.push(Edit { step, follows_renumbering, before: before.clone(), span });
        }
        number.is_firm &= pair.is_firm;
        carried[pair.new] = number;
    }
    carried
}

impl Number {
    fn new(span: Span, is_old: bool) -> Self {
        Self { origin: is_old.then(|| span.clone()), span, edits: Vec::new(), is_firm: true }
    }

    /// The one of `numbers`, which are in order, that overlaps the start of `span`.
    pub fn at<'a>(numbers: &'a [Number], span: &Span) -> Option<&'a Number> {
        let index = numbers.partition_point(|number| number.span.end <= span.start);
        numbers.get(index).filter(|number| number.span.start < span.end)
    }
}
