//! The words that the rules about loading go by.

use super::{ends_with, find, opens_with};
use crate::syntax::{Sentence, Span, Token, TokenKind};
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
/// What stands between a tool and the name that it is given.
const LINKS: &[&str] = &[
    "the", "skill", "name", "via", "with", "using", "through", "to", "for", "on", "invoke", "call",
    "run", "load", "launch",
];
const NEGATIONS: &[&str] = &[
    "not|never|cannot|can't|don't|won't|doesn't|no|instead|without|unlike|refuses|fails|blocked|disable-model-invocation",
];

/// Whether the `$` and digit at `span` of `text` are an amount of money.
pub fn is_money(text: &str, sentence: &Sentence, span: &Span, takes_arguments: bool) -> bool {
    let rest = &text[span.end..];
    let top = rest.strip_prefix(['-', '–']).map(|top| top.trim_start_matches('$').as_bytes());
    let is_range = match top {
        Some([b'0'..=b'9', b'0'..=b'9' | b'K' | b'k' | b'M' | b'B', ..]) => true,
        // `$1-2` may be a range of arguments.
        Some([b'0'..=b'9', ..]) => !takes_arguments,
        _ => false,
    };
    let rate =
        rest.strip_prefix('/').and_then(|rate| rate.split(|c: char| !c.is_alphanumeric()).next());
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

/// Whether what follows a `$` and digit reads like a price, but may as well follow an argument.
pub fn may_be_money(after: &[Token]) -> bool {
    opens_with(after, "per") && !opens_with(after, "per the|a|an|its|our|your|this|these")
}

/// The code spans that a sentence gives to the tool at `tool`: "run `x` with the tool", or "use the
/// tool to run `x`". The one who calls it is not among them.
pub fn given_to<'a>(sentence: &'a Sentence, tool: &Span) -> impl Iterator<Item = &'a Token<'a>> {
    let (before, after) = sentence.clause(tool);
    let is_link =
        |token: &&Token| token.kind != TokenKind::Code && (token.is_mark() || token.is_any(LINKS));
    let is_means =
        ends_with(before, "via|with|using|through|to the") || ends_with(before, "via|with|using");
    let earlier = before.iter().rev().filter(|_| is_means).find(|token| !is_link(token));
    let later = after.iter().find(|token| !is_link(token) || token.is_any(&[",", "."]));
    earlier.into_iter().chain(later).filter(|token| token.kind == TokenKind::Code)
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
