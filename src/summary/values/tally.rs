//! How many of something a page says there are: "12 checks", "a 90-point rubric"; and which
//! version of a format it gives.

use super::Amount;
use crate::english::quantities::{ABOVE, BELOW, UNITS, is_link, is_plural};
use crate::english::values::{LOOSE, unit};
use crate::syntax::{Document, Span, Token, TokenKind};
use crate::wording::pattern;

pattern!(VERSION = r#"(?-u)([a-z]+_version)"?: *"?(\d+(?:\.\d+)?)(?:["`,\s]|$)"#);

/// Smaller numbers are as often a part as the whole.
const LEAST: f64 = 4.0;

/// Each in `span`, with what it counts as its unit.
pub fn tallies(doc: &Document, span: &Span) -> Vec<Amount> {
    if !doc.slice(span).bytes().any(|byte| byte.is_ascii_digit()) {
        return Vec::new();
    }
    let prose: Vec<Token> =
        doc.tokens(span).into_iter().filter(|token| token.kind != TokenKind::Code).collect();
    let tokens = doc.parts(&prose);
    let tally =
        |(at, number): (usize, &Token)| {
            let value = number.value().filter(|value| *value >= LEAST && value.fract() == 0.0)?;
            let is_loose =
                |word: &Token| [LOOSE, ABOVE, BELOW].iter().any(|list| word.is_any(list));
            let is_hyphenated = doc.text[number.span().end..].starts_with('-');
            let mut next =
                tokens[at + 1..].iter().take(2).take_while(|word| word.is_word() && !is_link(word));
            let noun = next.find(|word| is_hyphenated || is_plural(word) || word.is_any(UNITS))?;
            let counted = unit(noun.text);
            let is_measure = noun.is_any(UNITS) && counted != unit("points");
            let quotes =
                tokens[..at].iter().rev().take(30).filter(|mark| mark.is_any(&["\"", "“", "”"]));
            let is_quoted = quotes.count() % 2 == 1 && doc.data_at(number.start).is_none();
            (!is_measure && !is_quoted && !tokens[..at].last().is_some_and(is_loose))
                .then(|| Amount { span: number.span(), ends: [value; 2], unit: counted })
        };
    tokens.iter().enumerate().filter_map(tally).collect()
}

/// Each `schema_version: "1.2"` in `span`, with its key as its unit.
pub fn versions(doc: &Document, span: &Span) -> Vec<Amount> {
    let version = |(key, number): (&str, &str)| {
        Some(Amount {
            span: doc.span_of(number),
            ends: [number.parse().ok()?; 2],
            unit: key.to_owned(),
        })
    };
    let found = VERSION.captures_iter(doc.slice(span)).map(|found| found.extract::<2>().1);
    found.filter_map(|[key, number]| version((key, number))).collect()
}
