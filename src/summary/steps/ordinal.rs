//! A step's number.

use crate::syntax::{Document, Span};

/// `3`, `3b` or `4.5`.
#[derive(Debug, Clone)]
pub struct Ordinal {
    /// The digits of the whole step.
    pub span: Span,
    pub number: u32,
    /// Where the `b` or `.5` ends, if there is one, and else the digits.
    pub end: usize,
}

impl Ordinal {
    pub(super) fn at(doc: &Document, start: usize) -> Option<Self> {
        let bytes = &doc.text.as_bytes()[start..];
        let digits = bytes.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
        let number = doc.text[start..start + digits].parse().ok().filter(|_| digits <= 2)?;
        let goes_on = |at: &usize| match bytes[*at..] {
            [b'.', next, ..] => next.is_ascii_digit() || is_lone_letter(&bytes[at + 1..]),
            [byte, ..] => byte.is_ascii_alphanumeric(),
            [] => false,
        };
        let length = digits + (digits..).take(12).take_while(goes_on).count();
        let is_measure = bytes.get(length) == Some(&b'%');
        (!is_measure).then_some(Self { span: start..start + digits, number, end: start + length })
    }

    pub fn is_part(&self) -> bool {
        self.end > self.span.end
    }

    /// `number` with as many digits as this has, if it is padded with a zero.
    pub fn respell(&self, doc: &Document, number: u32) -> String {
        let is_padded = self.span.len() > 1 && doc.slice(&self.span).starts_with('0');
        format!("{number:00$}", if is_padded { self.span.len() } else { 1 })
    }
}

fn is_lone_letter(bytes: &[u8]) -> bool {
    bytes.iter().take(2).take_while(|byte| byte.is_ascii_alphabetic()).count() == 1
}
