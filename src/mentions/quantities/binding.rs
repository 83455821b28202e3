//! Ties a number to the quantity that it is a value of.
//!
//! Nearness is not enough: "confidence in skill 2.7" and "confidence interval (z = 1.96)" have both.
//! Only linking words may stand between the two, and at most one short phrase such as "for the handoff".

use super::Comparison;
use super::vocabulary::{LIMITS, MEASURES};
use crate::document::{Document, Span};
use crate::wording::{is_any, words};

pub(super) struct Binding<'a> {
    pub name: &'a str,
    pub comparison: Option<Comparison>,
}

const BELOW: &[&str] =
    &["<", "≤", "lt", "below", "under", "beneath", "less", "lower", "most", "misses", "short"];
const ABOVE: &[&str] = &[
    ">", "≥", "gt", "above", "over", "exceed", "exceeds", "exceeding", "tops", "greater", "higher",
    "more", "least", "reach", "reaches", "reaching", "clears", "clear", "meet", "meets", "passes",
    "surpasses", "hits", "hit", "beyond", "past",
];
const LINKS: &[&str] = &[
    ":", "=", "is", "are", "was", "be", "been", "being", "has", "of", "at", "to", "than", "or",
    "not", "no", "never", "must", "should", "shall", "may", "can", "cannot", "needs", "does",
    "equal", "equals", "exactly", "between", "within", "in", "from", "about", "around", "roughly",
    "only", "still", "stay", "stays", "remain", "remains", "fall", "falls", "fell", "falling",
    "drop", "drops", "dropped", "dip", "dips", "sink", "sinks", "slips", "rise", "rises", "climbs",
    "goes", "gets", "sits", "lies", "lands", "comes", "stands", "scoring", "scored", "set",
    "capped", "the", "a", "an", "up", "down", "out", "strictly", "reported", "recorded", "rated",
    "kept", "that", "reads",
];
/// Words that leave the quantity before them what it is: "confidence score".
const SUFFIXES: &[&str] = &[
    "score", "scores", "level", "levels", "rating", "ratio", "rate", "index", "values", "estimate",
    "coefficient", "bands", "ratings",
];
const PREPOSITIONS: &[&str] =
    &["in", "for", "of", "on", "across", "to", "with", "between", "per", "against"];
const CLAUSE_WORDS: &[&str] = &[
    "when", "if", "where", "while", "and", "or", "with", "whose", "that", "which", "unless", "but",
    "by", "after", "is", "are",
];
const UNITS: &[&str] = &[
    "x", "times", "percent", "pp", "point", "points", "pts", "stars", "sigma", "sd", "standard",
    "ms", "s", "sec", "second", "seconds", "min", "minute", "minutes", "h", "hour", "hours", "day",
    "days", "week", "weeks", "month", "months", "year", "years", "kb", "mb", "gb", "k", "m",
    "million", "billion", "mm", "cm", "km", "meters", "metres", "px", "degrees", "db", "fte", "kg",
    "g", "mg", "ml", "per",
];

/// Whether the number, or the range that it opens, is followed by a unit.
pub(super) fn has_unit(after: &str) -> bool {
    let rest = after.trim_start_matches([' ', '*', '`']);
    let partner = rest
        .strip_prefix(['-', '–'])
        .or_else(|| rest.strip_prefix("to "))
        .or_else(|| rest.strip_prefix("and "))
        .map(str::trim_start);
    let partner = partner.filter(|partner| partner.starts_with(|c: char| c.is_ascii_digit()));
    let rest = partner.map_or(rest, |partner| {
        partner.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start_matches(' ')
    });
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    rest.starts_with(['%', '×', '°'])
        || after.starts_with(":1")
        || is_any(word, UNITS) && !rest[word.len()..].starts_with('_')
}

/// The quantity that a label such as "Minimum confidence (0-1)" or `min_confidence` is about.
pub(super) fn head<'a>(label: &'a str, is_known: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let label = label.split('(').next()?;
    let mut parts = words(label).rev().map(|(_, word)| last_hump(word));
    parts
        .find(|word| is_known(word) || !is_any(word, LIMITS) && !is_any(word, SUFFIXES))
        .filter(|word| is_known(word))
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

pub(super) fn in_sentence<'a>(
    doc: &'a Document,
    span: &Span,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    // The sentence may have been wrapped, so look past the start of the line.
    let before = &doc.text[doc.text.ceil_char_boundary(span.start.saturating_sub(160))..span.start];
    let after = doc.around(span).1;
    let opens_range = range_partner(after).is_some();
    let mut tokens = Backwards(before).peekable();
    let mut closes_range = false;
    if tokens.peek().is_some_and(|joint| ["-", "–", "to", "and", ","].contains(joint)) {
        let mut ahead = tokens.clone();
        let is_pair = ahead.next() != Some(",") || after.starts_with(']');
        if ahead.next().is_some_and(|partner| partner.parse::<f64>().is_ok()) && is_pair {
            (tokens, closes_range) = (ahead, true);
        }
    }
    let is_range = opens_range || closes_range;
    let (mut links, mut comparison, mut is_negated) = (0, None, false);
    while let Some(link) = tokens.next_if(|token| {
        !is_known(token)
            && (is_link(token)
                || (is_range || comparison.is_some()) && ["(", "["].contains(token)
                || is_range && *token == "," && links == 1)
    }) {
        links += 1;
        is_negated |= is_any(link, &["not", "no", "never", "cannot"]);
        comparison = comparison.or(direction(link));
    }
    let trailing = after
        .trim_start_matches(['*', '`', ' '])
        .strip_prefix("or ")
        .and_then(|rest| direction(words(rest).next()?.1));
    let comparison = comparison.or(trailing).filter(|_| !is_negated && !is_range);
    let is_title = after.strip_prefix(' ').is_some_and(|rest| {
        rest.starts_with(char::is_uppercase) && rest.chars().nth(1).is_some_and(char::is_lowercase)
    });
    // An aside between commas: "confidence, averaged over runs, is under".
    if comparison.is_some() && links > 1 && tokens.peek() == Some(&",") {
        let mut beyond = tokens.clone();
        if beyond
            .by_ref()
            .skip(1)
            .take(7)
            .take_while(|token| *token != ".")
            .any(|token| token == ",")
            && beyond.peek().is_some_and(|token| is_known(token))
        {
            tokens = beyond;
        }
    }
    let is_event = |token: &&str| {
        comparison.is_some() && is_any(token, &["probability", "likelihood"]) && is_known(token)
    };
    let clause: Vec<&str> = tokens
        .clone()
        .take(10)
        .take_while(|token| {
            token.starts_with(char::is_alphabetic)
                && !is_any(token, &["when", "if", "and", "where"])
        })
        .collect();
    let of_event =
        clause.windows(2).find(|pair| pair[0] == "that" && is_event(&pair[1])).map(|pair| pair[1]);
    let name = if is_title { None } else { subject(tokens, links, is_known).or(of_event) };
    // "0.5 ≤ confidence"
    let name = name.or_else(|| {
        words(after.trim_start().strip_prefix(['≤', '<'])?)
            .next()
            .map(|(_, word)| word)
            .filter(|word| is_known(word))
    });
    let name = name.or_else(|| {
        name_after(range_partner(after).unwrap_or(after), is_known).filter(|_| links > 0)
    })?;
    Some(Binding { name, comparison })
}

/// The quantity that the linking words hang on: directly, or over a phrase such as "in its fit".
fn subject<'a>(
    tokens: impl Iterator<Item = &'a str>,
    links: usize,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    let mut previous = "";
    for (distance, token) in tokens.take(7).enumerate() {
        if is_known(token) {
            let is_tied = distance == 0 || links > 0 && is_any(previous, PREPOSITIONS);
            return is_tied.then_some(token);
        }
        if links == 0
            || !token.starts_with(char::is_alphabetic) && token != "'"
            || is_any(token, CLAUSE_WORDS)
        {
            return None;
        }
        // "confidence score for the plan" ties as "confidence for the plan" does.
        if !(is_any(token, SUFFIXES) && is_any(previous, PREPOSITIONS)) {
            previous = token;
        }
    }
    None
}

/// "at 0.5 confidence", "0.6 on similarity"; but not the heading "2.7 Confidence checks".
fn name_after<'a>(after: &'a str, is_known: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let rest = after.trim_start_matches(['*', '`', '+']).strip_prefix(' ')?;
    let rest = ["or higher ", "or more ", "or better ", "on ", "in "]
        .iter()
        .fold(rest, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    let mut following =
        rest.split(' ').map(|word| word.trim_end_matches(['.', ',', ';', ':', ')']));
    let name =
        following.next().filter(|word| word.starts_with(char::is_lowercase) && is_known(word))?;
    following
        .next()
        .is_none_or(|next| {
            !is_any(
                next,
                &["interval", "intervals", "checks", "report", "multiplier", "weight", "boost"],
            )
        })
        .then_some(name)
}

/// What follows the other end of the range that the number opens.
fn range_partner(after: &str) -> Option<&str> {
    let rest = after.trim_start();
    let rest = rest
        .strip_prefix(['-', '–'])
        .or_else(|| rest.strip_prefix("to "))
        .or_else(|| rest.strip_prefix(',').filter(|list| list.contains(']')))?
        .trim_start();
    let length = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    rest.starts_with(|c: char| c.is_ascii_digit())
        .then(|| &rest[rest[..length].trim_end_matches('.').len()..])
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
    let mut tokens = Backwards(gap).peekable();
    let compares = tokens.next_if(|token| direction(token).is_some()).is_some();
    let is_joined = tokens.next().is_some_and(|joint| is_any(joint, &["and", "or", "but", ","]));
    is_joined
        && (compares
            || tokens.next().is_none()
                && !doc.around(span).1.trim_start().starts_with(char::is_uppercase))
}

fn is_link(token: &str) -> bool {
    [LINKS, BELOW, ABOVE, LIMITS, SUFFIXES].iter().any(|list| is_any(token, list))
}

fn direction(token: &str) -> Option<Comparison> {
    if is_any(token, BELOW) {
        Some(Comparison::Below)
    } else {
        is_any(token, ABOVE).then_some(Comparison::Above)
    }
}

/// "Confidence" of `minConfidence`.
fn last_hump(word: &str) -> &str {
    let hump = word
        .as_bytes()
        .windows(2)
        .rposition(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    hump.map_or(word, |at| &word[at + 1..])
}

/// The words, numbers and signs of a text from its end, without emphasis, quotes or asides in
/// brackets. It stops at the start of a block or of a sample's line.
#[derive(Clone)]
struct Backwards<'a>(&'a str);

impl<'a> Iterator for Backwards<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let text = self.0.trim_end_matches([
                ' ', '\t', '\u{a0}', '*', '_', '`', '"', '“', '”', '~', '\\', '&', ';',
            ]);
            let last = text.chars().next_back()?;
            let is_entity = self.0[text.len()..].contains(';')
                && (text.ends_with("&lt") || text.ends_with("&gt"));
            if self.0[text.len()..].contains(';') && !is_entity {
                return None;
            }
            let start = match last {
                '\n' => {
                    self.0 = Some(text.trim_end_matches('\n').trim_end_matches('\r')).filter(
                        |above| {
                            above.len() + 2 >= text.len()
                                && !text.ends_with("\n\n")
                                && is_wrapped(above)
                        },
                    )?;
                    continue;
                }
                '>' if text.trim_end_matches(['>', ' ']).ends_with('\n') => {
                    self.0 = text.trim_end_matches(['>', ' ']);
                    continue;
                }
                '-' if text[..text.len() - 1].ends_with(char::is_alphabetic) => {
                    self.0 = &text[..text.len() - 1];
                    continue;
                }
                ')' => {
                    self.0 = text
                        .rsplit_once('(')
                        .filter(|(_, aside)| aside.len() <= 24 && !aside.contains('\n'))?
                        .0;
                    continue;
                }
                '0'..='9' => {
                    text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.').len()
                }
                _ if last.is_alphabetic() => {
                    text.len()
                        - last_hump(&text[text.trim_end_matches(char::is_alphanumeric).len()..])
                            .len()
                }
                _ => text.len() - last.len_utf8(),
            };
            self.0 = &text[..start];
            return Some(&text[start..]);
        }
    }
}

/// Whether the last line of `above` is prose that runs on into the next.
fn is_wrapped(above: &str) -> bool {
    let line = above.rsplit('\n').next().unwrap_or_default();
    line.len() > 50 && line.ends_with(char::is_alphabetic) && !line.starts_with('#')
}
