//! The sections that are long enough for a copy of them to be no coincidence.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::syntax::{Document, Span};

pub struct Passage {
    /// The same for sections with one heading and one first line.
    pub key: u64,
    /// Up to the next heading of any level.
    pub body: Span,
}

pub(super) fn read(doc: &Document) -> impl Iterator<Item = Passage> {
    let headings = &doc.markdown().headings;
    headings.iter().enumerate().filter_map(move |(index, heading)| {
        let end = headings.get(index + 1).map_or(doc.text.len(), |next| next.span.start);
        let body = doc.text.get(heading.span.end..end)?.trim().trim_end_matches('-').trim_end();
        let first = memchr::memchr(b'\n', body.as_bytes()).filter(|_| body.len() >= 120)?;
        let key = FxBuildHasher.hash_one((doc.slice(&heading.text), body[..first].trim_end()));
        Some(Passage { key, body: doc.span_of(body) })
    })
}
