//! The words that tie a number to the quantity that it is a value of.

use super::Comparison;
use super::backwards::{Backwards, last_hump};
use super::units::{UNITS, has_unit};
use super::vocabulary::{EXTREMES, LEVELS, LIMITS, MEASURES};
use crate::syntax::{Document, Span};
use crate::wording::{is_any, words};

pub(super) struct Binding<'a> {
    pub name: &'a str,
    pub comparison: Option<Comparison>,
}

const BELOW: &[&str] = &[
    "<", "≤", "lt", "below", "under", "beneath", "less", "lower", "most", "misses", "short",
    "south",
];
const ABOVE: &[&str] = &[
    ">", "≥", "gt", "above", "over", "exceed", "exceeds", "exceeding", "tops", "greater", "higher",
    "more", "least", "reach", "reaches", "reaching", "clears", "clear", "meet", "meets", "passes",
    "surpasses", "hits", "hit", "beyond", "past", "reached", "exceeded", "met", "top", "beats",
    "attains", "attain", "north",
];
const LINKS: &[&str] = &[
    ":", "=", "is", "are", "was", "be", "been", "being", "has", "of", "at", "to", "than", "or",
    "not", "no", "never", "must", "should", "shall", "may", "can", "cannot", "needs", "does",
    "equal", "equals", "exactly", "between", "within", "in", "from", "about", "around", "roughly",
    "only", "still", "stay", "stays", "remain", "remains", "fall", "falls", "fell", "falling",
    "drop", "drops", "dropped", "dip", "dips", "sink", "sinks", "slips", "rise", "rises", "climbs",
    "goes", "gets", "sits", "lies", "lands", "comes", "stands", "scoring", "scored", "set",
    "capped", "the", "a", "an", "up", "down", "out", "strictly", "reported", "recorded", "rated",
    "kept", "that", "reads", "have", "runs", "ranges", "cut", "off", "go", "slide", "slides",
    "slip", "ends", "found", "averages", "averaging", "declines", "grows", "sink", "rise", "climb",
    "lie", "sit", "hold", "holds", "proves", "measures", "fallen", "risen", "decline", "limited",
    "anywhere", "full", "excess", "put", "estimated", "assessed",
];
/// Words that leave the quantity before them what it is: "confidence score".
pub(super) const SUFFIXES: &[&str] = &[
    "score", "scores", "level", "levels", "rating", "ratio", "rate", "index", "values", "estimate",
    "coefficient", "bands", "ratings",
];
pub(super) const PREPOSITIONS: &[&str] =
    &["in", "for", "of", "on", "across", "to", "with", "between", "per", "against"];
pub(super) const CLAUSE_WORDS: &[&str] = &[
    "when", "if", "where", "while", "and", "or", "with", "whose", "that", "which", "unless", "but",
    "by", "after", "is", "are",
];
/// The quantity that a label such as "Minimum confidence (0-1)" or `min_confidence` is about.
pub(super) fn head<'a>(label: &'a str, is_known: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let label = label.split('(').next()?;
    let mut parts = words(label).rev().map(|(_, word)| last_hump(word));
    parts
        .find(|word| is_known(word) || !is_any(word, LIMITS) && !is_any(word, SUFFIXES))
        .filter(|word| is_known(word))
}

/// The quantity of a column such as "Coverage of rows", "Probability from" or "Lowest recall we take".
pub(super) fn qualified_head<'a>(
    title: &'a str,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    let bounded = [" from", " up to", " to", " at least", " above", " below"]
        .iter()
        .find_map(|bound| title.trim_end().strip_suffix(bound));
    let owned = || title.split_once(" of ").filter(|_| !title.contains('(')).map(|(lead, _)| lead);
    let limited = || {
        let mut opening = words(title).map(|(_, word)| word);
        opening.next().filter(|word| is_any(word, EXTREMES)).and(opening.next())
    };
    head(bounded.or_else(limited).or_else(owned)?, is_known)
}

/// Whether `cell` holds only numbers and linking words; if so, the comparison that `before` ends in.
pub(super) fn only_numbers(cell: &str, before: &str) -> Option<Option<Comparison>> {
    let is_plain = words(cell).all(|(_, word)| {
        word.bytes().all(|byte| byte.is_ascii_digit()) || is_link(word) || word == "and"
    });
    is_plain.then(|| {
        Backwards(before)
            .next()
            .and_then(direction)
            .or_else(|| Backwards(before).nth(1).and_then(direction))
    })
}

/// Whether `word` could name a quantity on a scale: it is no grammar, unit or open-ended measure.
pub(super) fn could_be_name(word: &str) -> bool {
    let is_other = is_link(word)
        || [PREPOSITIONS, CLAUSE_WORDS, UNITS, MEASURES].iter().any(|list| is_any(word, list));
    word.len() > 2 && word.starts_with(char::is_alphabetic) && !is_other
}

/// Whether a number is another value of the one before it: "0.6, 0.7 or 0.8", or "above 0.8 as high
/// and below 0.5 as low".
pub(super) fn continues(doc: &Document, previous: &Span, span: &Span) -> bool {
    let gap = &doc.text[previous.end..span.start];
    if gap.len() > 60 || gap.contains(['.', '\n', '|', ':']) || has_unit(doc.around(span).1) {
        return false;
    }
    if opens_next_level(gap) {
        return true;
    }
    let mut tokens = Backwards(gap).peekable();
    let compares = tokens.next_if(|token| direction(token).is_some()).is_some();
    let is_joined = tokens.next().is_some_and(|joint| is_any(joint, &["and", "or", "but", ","]));
    is_joined
        && (compares
            || tokens.next().is_none()
                && !doc.around(span).1.trim_start().starts_with(char::is_uppercase))
}

/// What parts the numbers of "high (above 0.8), medium (0.5-0.8)": a level's name, or a dash.
fn opens_next_level(gap: &str) -> bool {
    let mut between = words(gap).map(|(_, word)| word);
    let is_level = gap.starts_with(')') && between.next().is_some_and(|word| is_any(word, LEVELS));
    is_level && between.all(is_link) || ["-", "–"].contains(&gap)
}

pub(super) fn is_link(token: &str) -> bool {
    [LINKS, BELOW, ABOVE, LIMITS, SUFFIXES].iter().any(|list| is_any(token, list))
}

pub(super) fn direction(token: &str) -> Option<Comparison> {
    if is_any(token, BELOW) {
        Some(Comparison::Below)
    } else {
        is_any(token, ABOVE).then_some(Comparison::Above)
    }
}
