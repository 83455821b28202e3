//! Finds each number that follows "step" or "phase".

use std::sync::LazyLock;

use regex::Regex;

use super::{Citation, Noun, Ordinal};
use crate::english::steps::{LIST_JOINTS, RANGE_JOINTS, TOTAL_JOINTS};
use crate::syntax::{BlockKind, Document, Span, Token, tokens};
use crate::wording::{BLANKS, words};

/// How many bytes a list of numbers, or the decoration before an entry, can have.
const REACH: usize = 60;

pub(super) fn find(doc: &Document) -> Vec<Citation> {
    static NOUNS: LazyLock<Regex> = LazyLock::new(|| {
        let words = Noun::ALL.map(Noun::word).join("|");
        Regex::new(&format!("(?i-u){words}")).expect("plain words are a pattern")
    });
    let phrases = NOUNS.find_iter(&doc.text).filter_map(|word| {
        let is_it = |noun: &Noun| word.as_str().eq_ignore_ascii_case(noun.word());
        phrase(doc, Noun::ALL.into_iter().find(is_it)?, word.start())
    });
    let mut phrases: Vec<Vec<Citation>> = phrases.collect();
    // A file that has a "Step 3-1" writes parts with a hyphen, and so its "Step 1-2" is no range.
    let hyphenated = |phrase: &[Citation]| {
        let first = phrase.first().filter(|it| {
            doc.text.as_bytes()[it.phrase.start + it.noun.word().len()].is_ascii_whitespace()
        })?;
        Ordinal::at(doc, doc.span_of(doc.text[first.ordinal.end..].strip_prefix('-')?).start)
    };
    let is_part = |phrase: &Vec<Citation>| {
        hyphenated(phrase).is_some_and(|part| part.number <= phrase[0].ordinal.number)
    };
    if phrases.iter().any(is_part) {
        for phrase in &mut phrases {
            if let Some(part) = hyphenated(phrase) {
                phrase.truncate(1);
                let first = &mut phrase[0];
                (first.ordinal.end, first.phrase.end, first.is_listed) =
                    (part.end, part.end, false);
                first.is_entry = opens_entry(doc, &first.phrase);
            }
        }
    }
    phrases.into_iter().flatten().collect()
}

/// The numbers after the noun at `start`.
fn phrase(doc: &Document, noun: Noun, start: usize) -> Option<Vec<Citation>> {
    let rest = &doc.text[start + noun.word().len()..];
    let gap = rest.strip_prefix(['s', 'S']).unwrap_or(rest);
    let digits = gap.trim_start_matches(|c| BLANKS.contains(&c) || matches!(c, '\r' | '\n' | '>'));
    let first = Ordinal::at(doc, doc.span_of(digits).start).filter(|_| digits.len() < gap.len())?;
    let block = doc.block_at(start);
    let is_joined = doc.text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-');
    if is_joined || first.end > block.span.end {
        return None;
    }
    let end = doc.text.floor_char_boundary(first.end + REACH).min(block.span.end);
    let (numbers, total) = further(doc, first, end, gap.len() < rest.len());
    let phrase = start..total.as_ref().or(numbers.last())?.end;
    let is_entry = opens_entry(doc, &phrase);
    let is_listed = numbers.len() > 1;
    let citation = |ordinal| Citation {
        noun,
        ordinal,
        phrase: phrase.clone(),
        is_listed,
        total: total.clone(),
        is_entry,
    };
    Some(numbers.into_iter().map(citation).collect())
}

/// All the numbers of "2, 3 and 4" or "2-4", and the total of "2 of 6".
fn further(
    doc: &Document,
    first: Ordinal,
    end: usize,
    is_plural: bool,
) -> (Vec<Ordinal>, Option<Ordinal>) {
    let mut numbers = vec![first];
    while let Some(last) = numbers.last().filter(|last| last.end < end) {
        let mut ahead = tokens(&doc.text, last.end..end).peekable();
        let Some(mut joint) = ahead.next() else { break };
        if joint.is(",") {
            joint =
                ahead.next_if(|word| word.is_word() && word.is_any(LIST_JOINTS)).unwrap_or(joint);
        }
        let Some(next) = ahead.next().and_then(|next| Ordinal::at(doc, next.start)) else { break };
        let stands_alone = ahead.next().is_none_or(|after| !is_counted(doc, &next, after));
        if !is_plural && joint.is_any(TOTAL_JOINTS) && numbers.len() == 1 && !next.is_part() {
            let is_pair = joint.is_mark() && next.number == last.number + 1;
            if !is_pair {
                return (numbers, Some(next));
            }
        }
        let is_tight = joint.is_mark() && joint.start == last.end && !joint.is(",");
        let is_joined = joint.is_any(RANGE_JOINTS) || joint.is_any(LIST_JOINTS);
        if !is_joined || next.number < last.number || !(is_plural || is_tight || stands_alone) {
            break;
        }
        numbers.push(next);
    }
    (numbers, None)
}

/// Whether a word follows `number`, as in "in Step 2, 3 files are read".
fn is_counted(doc: &Document, number: &Ordinal, after: Token) -> bool {
    after.is_word() || doc.text[number.end..].starts_with('-')
}

fn opens_entry(doc: &Document, phrase: &Span) -> bool {
    let block = doc.block_at(phrase.start);
    let lead = doc.text.get(block.span.start..phrase.start).filter(|lead| lead.len() <= REACH);
    lead.is_some_and(|lead| words(lead).all(|(_, word)| word.len() == 1))
        && (block.kind == BlockKind::Heading
            || doc.text.get(phrase.end..block.span.end).is_some_and(is_set_off))
}

/// Whether what follows a number is a title or nothing, and not the rest of a sentence.
fn is_set_off(after: &str) -> bool {
    let next = after.trim_start_matches(|c: char| c.is_whitespace() || c == '*' || c == ']');
    !next.starts_with(|c: char| c.is_lowercase() || matches!(c, ',' | '\'' | '’' | ')' | '`'))
}
