//! A number that says how many entries follow: "There are three ways:", "Ideas (7)".

use super::words::{HAVING, HEDGES, may_qualify, names_by_number};
use crate::english::{ends_with, find, numbers, opens_with};
use crate::syntax::Token;
use crate::wording::{has_any, is_any, words};

/// What is measured rather than listed.
const UNITS: &[&str] = &[
    "seconds", "minutes", "mins", "hours", "hrs", "days", "weeks", "months", "years", "times",
    "words", "lines", "characters", "chars", "tokens", "bytes", "sentences", "paragraphs", "pages",
    "points", "pts", "ms", "stars", "credits", "slides", "attempts", "retries", "levels", "tests",
];
/// These say that the list is not the whole of what was counted, or not of those things.
const OPEN: &[&str] = &[
    "including", "e.g", "example", "examples", "such", "like", "plus", "each", "per", "if",
    "unless", "except", "by", "grouped", "organized", "organised", "across", "optional",
    "optionally", "not",
];

/// The number in a sentence that announces what follows it, with the noun that it counts.
pub fn announced<'a>(sentence: &[Token<'a>]) -> Option<(Token<'a>, Token<'a>)> {
    let is_number = |at: &usize| numbers::parse(sentence[*at].text).is_some_and(|value| value > 1);
    let is_name = |at: &usize| *at > 0 && names_by_number(&sentence[at - 1]);
    let mut found = (0..sentence.len()).filter(is_number).filter(|at| !is_name(at));
    let at = found.next().filter(|_| found.next().is_none())?;
    let (before, after) = (&sentence[..at], &sentence[at + 1..]);
    let noun = plural(after)?;
    let rest = &after[noun + 1..];
    let is_pointed = ends_with(before, "these|following|all");
    // In "the five commands share these flags" the flags follow, and "5 Whys" is a name.
    let is_outdone = rest.iter().any(|word| word.is_any(&["these", "following"]))
        || after[noun].text.starts_with(char::is_uppercase) && rest.iter().any(Token::is_word);
    let is_stated = before.last().is_none_or(|word| {
        word.is_any(HAVING) && !word.is_any(HEDGES)
            || word.is("the") && before.len() == 1
            || word.is_any(&["of", "in", "into", "on", "through", "supports", "uses", "follows"])
    });
    let is_open = sentence.iter().any(|word| word.is_any(OPEN))
        || opens_with(sentence, "after|once|when|before")
        || find(rest, &["and|with|(|,|+"]).is_some() && !ends_with(before, "these|following")
        || opens_with(rest, "and|or|of");
    ((is_pointed || is_stated) && !is_open && !is_outdone).then(|| (sentence[at], after[noun]))
}

/// The number in the brackets of a title, with its noun if it has one: "(7)", "(7 ideas, in order)".
pub fn bracketed<'a>(title: &[Token<'a>]) -> Option<(Token<'a>, Option<Token<'a>>)> {
    let open = title.iter().rposition(|token| token.is("("))?;
    let (number, after) = title[open + 1..].split_first()?;
    numbers::parse(number.text)?;
    let noun = plural(after);
    let rest = &after[noun.map_or(0, |at| at + 1)..];
    let is_alone = opens_with(rest, ")") || opens_with(rest, "total )");
    let is_remarked = noun.is_some()
        && opens_with(rest, ",")
        && rest.iter().all(|word| numbers::parse(word.text).is_none());
    (is_alone || is_remarked).then(|| (*number, noun.map(|at| after[at])))
}

pub(super) fn is_unit(word: &Token) -> bool {
    word.is_any(UNITS)
}

/// Where the plural noun stands that `tokens` open with, after its adjectives.
fn plural(tokens: &[Token]) -> Option<usize> {
    let is_plural = |word: &Token| {
        word.text.ends_with(['s', 'S'])
            && !["ss", "us", "is"].iter().any(|it| word.text.ends_with(it))
            || word.is("criteria")
    };
    let at = tokens.iter().take(3).take_while(|word| may_qualify(word)).position(is_plural)?;
    let is_some = tokens[..at].iter().any(|word| word.is_any(&["more", "most", "additional"]));
    (!is_unit(&tokens[at]) && !is_some).then_some(at)
}

/// Whether a row with this first cell sums up those above it.
pub fn is_total_label(text: &str) -> bool {
    let mut words = words(text).map(|(_, word)| word);
    words.next().is_some_and(|first| is_any(first, &["total", "totals", "sum", "all"]))
        && words.all(super::is_general)
}

/// Whether the total of a column with this header is the sum of its cells.
pub fn is_sum_header(text: &str) -> bool {
    !text.contains('%')
        && !has_any(
            text,
            &[
                "weight", "average", "avg", "mean", "median", "unique", "distinct", "rate",
                "percent", "score", "per", "users", "p50", "p95",
            ],
        )
}
