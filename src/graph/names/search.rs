//! Finds given names wherever they stand alone, also as plain words.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::summary::names::{is_name_character, key};
use crate::syntax::{Span, triples};

const LONGEST_NAME: usize = 256;

pub struct Search {
    /// Whether a name opens with each byte.
    opens: [bool; 256],
    names: FxHashSet<Box<str>>,
    /// For the key of each [`head`], the lengths of the names that open with it, longest first.
    lengths: FxHashMap<u32, Vec<usize>>,
}

impl Search {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut search =
            Self { opens: [false; 256], names: Default::default(), lengths: Default::default() };
        for name in names.into_iter().filter(|name| (1..=LONGEST_NAME).contains(&name.len())) {
            search.opens[usize::from(name.as_bytes()[0])] = true;
            search.names.insert(name.as_str().into());
            let lengths = search.lengths.entry(key(head(name))).or_default();
            if let Err(at) = lengths.binary_search_by(|other| name.len().cmp(other)) {
                lengths.insert(at, name.len());
            }
        }
        search
    }

    /// In order. Of names that overlap, the first and longest.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        if self.names.is_empty() {
            return Vec::new();
        }
        let bytes = text.as_bytes();
        // `\n` in a string ends a word too.
        let ends_word = |[before, last, next]: [u8; 3]| {
            (next > b' ') & (!last.is_ascii_alphanumeric() | (before == b'\\') | (next >= 0xc0))
        };
        let later = triples(bytes, ends_word).map(|last| last + 1);
        let starts = (0..bytes.len().min(2)).chain(later);
        let mut spans: Vec<Span> = Vec::new();
        for start in starts.filter(|start| self.opens[usize::from(bytes[*start])]) {
            if spans.last().is_none_or(|last| last.end <= start) {
                spans.extend(self.name_at(text, start));
            }
        }
        spans
    }

    fn name_at(&self, text: &str, start: usize) -> Option<Span> {
        let lengths = self.lengths.get(&key(head(&text[start..])))?;
        lengths.iter().map(|length| start..start + length).find(|span| {
            text.get(span.clone()).is_some_and(|name| self.names.contains(name))
                && stands_alone(text, span)
        })
    }
}

/// The plain letters and digits that `text` opens with, or else its first character.
fn head(text: &str) -> &str {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    &text[..text.ceil_char_boundary(plain.max(1))]
}

/// Hyphens and underscores join only when a letter follows them, so `a-->b` and `_a_` hold `a`.
fn stands_alone(text: &str, span: &Span) -> bool {
    let joins = |mut side: &mut dyn Iterator<Item = char>| match (side.next(), (&mut side).next()) {
        (Some('-' | '_'), Some(next)) => next.is_alphanumeric() || matches!(next, '{' | '}' | '$'),
        (Some(next), _) => next != '-' && next != '_' && is_name_character(next),
        (None, _) => false,
    };
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_option = before.ends_with(" --") || before.ends_with("`--");
    let is_escaped = before.ends_with("\\n") || before.ends_with("\\t");
    (is_escaped || !joins(&mut before.chars().rev()))
        && !joins(&mut after.chars())
        && !is_option
        && !after.starts_with("-*")
}
