//! The words that the rules about loading go by.

use super::{ends_with, find, opens_with};
use crate::syntax::{Sentence, Span, Token};
use crate::wording::{has_any, is_any};

const BEFORE_MONEY: &[&str] = &["cost|costs|worth|spent", "priced|starts|starting at"];
const HEDGES: &[&str] = &["only", "about", "just", "~"];
const AFTER_MONEY: &[&str] = &[
    "thousand|million|billion|trillion|usd|dollar|dollars",
    "a|an|per hour|day|week|month|year",
    "per seat|user|run|call|request|click|lead|unit|item|million|thousand|gb|1k|1m",
];
/// What a price is given per, after a slash.
const RATES: &[&str] = &[
    "mo", "month", "yr", "year", "day", "hr", "hour", "user", "seat", "k", "m", "1k", "1m", "mtok",
];
const NEGATIONS: &[&str] = &[
    "not|never|cannot|can't|don't|won't|doesn't|no|instead|without|unlike|refuses|fails|blocked|disable-model-invocation",
];

/// Whether the `$` and digit at `span` of `text` are an amount of money.
pub fn is_money(text: &str, sentence: &Sentence, span: &Span) -> bool {
    let rest = &text[span.end..];
    // `$1-2` may be a range of arguments, but not `$5-20` or `$1-$15`.
    let top = rest.strip_prefix(['-', '–']).map(|top| top.trim_start_matches('$').as_bytes());
    let is_range = matches!(top, Some([b'0'..=b'9', b'0'..=b'9' | b'K' | b'k' | b'M' | b'B', ..]))
        || rest.strip_prefix('–').is_some_and(|top| top.starts_with(|c: char| c.is_ascii_digit()));
    let rate = rest.strip_prefix('/').and_then(|rate| rate.split(|c: char| !c.is_alphanumeric()).next());
    let is_rate = rate.is_some_and(|rate| {
        let after = rest[1 + rate.len()..].trim_start_matches(['.', '-', '_']);
        is_any(rate, RATES) && !after.starts_with(char::is_alphanumeric)
    });
    let before = sentence.before(span);
    let hedges = before.iter().rev().take_while(|token| token.is_any(HEDGES)).count();
    is_range
        || is_rate
        || BEFORE_MONEY.iter().any(|phrase| ends_with(&before[..before.len() - hedges], phrase))
        || AFTER_MONEY.iter().any(|phrase| opens_with(sentence.after(span), phrase))
}

/// Whether a sentence says that something is not done, or cannot be.
pub fn forbids(tokens: &[Token]) -> bool {
    find(tokens, NEGATIONS).is_some()
}

pub fn speaks_of_skills(text: &str) -> bool {
    has_any(text, &["skill", "skills"])
}

/// Whether a file with this stem introduces or seeds what lies beside it.
pub fn is_about_its_folder(stem: &str) -> bool {
    is_any(stem, &["readme", "index", "template"])
}
