//! The numbers after "phase", its short forms, and the words for a contract's ends.

use super::{Form, Written};
use crate::english::phases as say;
use crate::syntax::{Document, Span};
use crate::wording::{BLANKS, pattern};

pattern!(WORD = say::PHASE_WORD);
pattern!(AFTER_KEY = say::AFTER_KEY);
pattern!(CONTINUATION = say::CONTINUATION);
pattern!(END_KEY = say::END_KEY);
pattern!(CONTRACT_PAIR = say::CONTRACT_PAIR);
pattern!(SHORTENED = r"(?-u:\b)(?:Ph\.\s?|P)(-?[0-9])");

pub fn worded(doc: &Document) -> Vec<Written> {
    let phrases = WORD.find_iter(&doc.text).filter_map(|word| {
        let is_plural = doc.text[word.end()..].starts_with(['s', 'S']);
        let first = after_word(doc, word.range(), is_plural)?;
        Some(std::iter::successors(Some(first), move |last| continued(doc, last, is_plural)))
    });
    phrases.flatten().collect()
}

/// "Ph. 3" and "P3".
pub fn shortened(doc: &Document) -> impl Iterator<Item = Written> {
    SHORTENED.captures_iter(&doc.text).filter_map(|found| {
        let form = if found[0].starts_with("Ph") { Form::Word } else { Form::Initial };
        Written::at(doc, found.get_match().start(), found.get(1)?.start(), form)
            .filter(|it| it.id.is_none())
    })
}

/// "Contract 1: 2 → 3".
pub fn contract_pairs(doc: &Document) -> impl Iterator<Item = Written> {
    let ends = CONTRACT_PAIR.captures_iter(&doc.text).flat_map(|pair| [pair.get(1), pair.get(2)]);
    ends.flatten().filter_map(|end| Written::at(doc, end.start(), end.start(), Form::Word))
}

/// `from: 2`, `to: 3`.
pub fn keyed_ends(doc: &Document) -> impl Iterator<Item = Written> {
    END_KEY.captures_iter(&doc.text).filter_map(|found| {
        let key = found.get(1)?.range();
        Written::at(doc, key.start, found.get(2)?.start(), Form::Key(key))
    })
}

fn after_word(doc: &Document, word: Span, is_plural: bool) -> Option<Written> {
    let (before, after) = (&doc.text[..word.start], ahead(doc, word.end, 200));
    if let Some(joint) = AFTER_KEY.find(after) {
        let stem =
            before.bytes().rev().take(60).take_while(|c| c.is_ascii_alphanumeric() || *c == b'_');
        let rest = after.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(0);
        let key = word.start - stem.count()..word.end + rest;
        let is_count =
            is_plural && !joint.as_str().ends_with('[') || say::COUNT_KEYS.in_text(doc.slice(&key));
        return Written::at(doc, key.start, word.end + joint.end(), Form::Key(key))
            .filter(|_| !is_count);
    }
    if before.ends_with(|c: char| c.is_ascii_alphanumeric()) || is_in_path(before, after) {
        return None;
    }
    let rest = &after[usize::from(is_plural)..];
    let is_gap = |c| BLANKS.contains(&c) || matches!(c, '\r' | '\n');
    let digits = rest.strip_prefix('-').unwrap_or_else(|| rest.trim_start_matches(is_gap));
    let digits =
        if rest.starts_with(['\r', '\n']) { digits.trim_start_matches(['>', ' ']) } else { digits };
    Written::at(doc, word.start, doc.span_of(digits).start, Form::Word)
        .filter(|it| is_one_block(doc, &it.whole))
}

/// The next number of "Phases 2, 3 and 4" or of "Phases 2 (Planting) and 3".
fn continued(doc: &Document, last: &Written, is_plural: bool) -> Option<Written> {
    let rest = ahead(doc, last.whole.end, 120);
    let aside = rest.trim_start().strip_prefix('(').and_then(|aside| aside.split_once(')'));
    let rest = aside.filter(|_| is_plural).map_or(rest, |(_, rest)| rest);
    let joint = CONTINUATION.find(rest)?;
    let at = doc.span_of(rest).start + joint.end();
    let next = Written::at(doc, at, at, Form::Continued)?;
    // "in Phase 2, 3 people" is no list, but "Phases 2, 3" is.
    let is_wordy = joint.as_str().contains(|c: char| c == ',' || c.is_ascii_alphabetic());
    let ends_phrase = || {
        let after = ahead(doc, next.whole.end, 20).trim_start();
        !after.starts_with(char::is_alphanumeric)
            || !is_one_block(doc, &(at..doc.span_of(after).start + 1))
    };
    let is_listed = is_plural
        || !is_wordy
        || matches!(last.form, Form::Word | Form::Continued) && ends_phrase();
    (is_listed && is_one_block(doc, &(last.span.start..next.span.end))).then_some(next)
}

/// Whether `span` lies on one line, or is wrapped within a paragraph or a value.
fn is_one_block(doc: &Document, span: &Span) -> bool {
    !doc.text.as_bytes()[span.clone()].contains(&b'\n')
        || span.end <= doc.block_at(span.start).span.end
}

fn ahead(doc: &Document, from: usize, length: usize) -> &str {
    &doc.text[from..doc.text.floor_char_boundary(from + length)]
}

fn is_in_path(before: &str, after: &str) -> bool {
    let is_joined = after.starts_with(|c: char| !c.is_whitespace() && !matches!(c, 's' | 'S'));
    let rest =
        after.trim_start_matches(['-', '_']).trim_start_matches(|c: char| c.is_ascii_digit());
    is_joined
        && (before.ends_with(['/', '-', '_', '#', '.'])
            || rest.starts_with(['/', '-', '_'])
            || rest.starts_with(".md"))
}
