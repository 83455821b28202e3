//! Finds given names wherever they stand alone, also as plain words.

use aho_corasick::AhoCorasick;

use crate::summary::names::is_name_character;
use crate::syntax::Span;

const LONGEST_NAME: usize = 256;

pub struct Search(Option<AhoCorasick>);

impl Search {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut names: Vec<&String> =
            names.into_iter().filter(|name| (1..=LONGEST_NAME).contains(&name.len())).collect();
        names.sort_unstable();
        names.dedup();
        Self((!names.is_empty()).then(|| AhoCorasick::new(names).ok()).flatten())
    }

    /// In order. Of names that overlap, the first and longest.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        let found = self.0.iter().flat_map(|names| names.find_overlapping_iter(text));
        let mut spans: Vec<Span> =
            found.map(|found| found.range()).filter(|span| stands_alone(text, span)).collect();
        spans.sort_by_key(|span| (span.start, usize::MAX - span.end));
        spans.dedup_by(|later, kept| later.start < kept.end);
        spans
    }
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
