//! The words around a numbered step.

use super::{ends_with, opens_with};
use crate::syntax::{Token, TokenKind};
use crate::wording::{has_any, is_any, words};

/// What a procedure calls its parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Noun {
    Step,
    Phase,
}

/// Where an instruction sends its reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Onward,
    Back,
}

impl Noun {
    pub const ALL: [Self; 2] = [Self::Step, Self::Phase];

    pub fn word(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Phase => "phase",
        }
    }
}

/// What joins the two ends of "Steps 2 to 4".
pub const RANGE_JOINTS: &[&str] = &["-", "–", "to", "through", "thru"];
/// What joins the numbers of "Steps 2, 3 and 4".
pub const LIST_JOINTS: &[&str] = &[",", "and", "or", "&", "+", "/", "→", "->"];
/// What joins the numbers of "Step 2 of 6".
pub const TOTAL_JOINTS: &[&str] = &["of", "/"];

/// Words that can stand before "Step 3" without saying whose it is, as "wizard" would.
const UNOWNING: &[&str] = &[
    "in", "to", "from", "at", "see", "for", "after", "before", "and", "or", "if", "by", "of", "as",
    "during", "when", "with", "without", "into", "per", "on", "so", "between", "via", "until",
    "through", "but", "because", "once", "then", "unless", "since", "while", "where", "the",
    "only", "not", "skip", "skips", "repeat", "redo", "run", "re-run", "rerun", "retry", "do",
    "follow", "complete", "finish", "start", "begin", "execute", "perform", "use", "using",
    "apply", "enter", "re-enter", "reach", "revisit", "is", "are", "all", "both", "whether",
    "than", "like", "inside",
];
/// Words between an owner's name and its step: "the x skill's Step 3".
const HOLDERS: &str = "skill|skill's|skill’s|command|command's|agent|agent's|workflow|'|’|s|§";
const BRANCHES: &[&str] = &[
    "continued", "cont", "alternative", "alternate", "alternatively", "alt", "option", "variant",
    "fallback", "again", "revised", "repeat", "retry", "detail", "details", "detailed",
];
const ALTERNATIVES: &[&str] = &["or", "else", "otherwise"];
const CONDITIONS: &[&str] = &["if", "when", "for"];
const FILLERS: &[&str] = &[
    "a", "an", "the", "and", "or", "of", "to", "for", "in", "on", "with", "from", "your", "all",
    "step", "phase", "above", "below", "it", "is", "if", "by", "as", "at",
];

/// Whether nothing in `before` may give the step that follows an owner.
pub fn leaves_unowned(before: &[Token]) -> bool {
    match before {
        [.., last, mark] if mark.is_any(&["(", ",", "§", ":", "→", "—"]) && is_name(last) => {
            false
        }
        [.., last] => last.is_mark() || last.is_any(UNOWNING),
        [] => true,
    }
}

/// The token that may name the owner in "x Step 3" or "the x skill's Step 3".
pub fn owner_before<'a>(mut before: &[Token<'a>]) -> Option<Token<'a>> {
    while ends_with(before, HOLDERS) {
        before = &before[..before.len() - 1];
    }
    before.last().filter(|last| !last.is_mark() && !last.is_any(UNOWNING)).copied()
}

/// The tokens that may name the owner in "Step 3 of the x skill". None for "of this skill".
pub fn owner_after<'a, 't>(after: &'a [Token<'t>]) -> Option<&'a [Token<'t>]> {
    let is_own = opens_with(after, "of|in|from this|parallel|order|full|sequence|here|above|below");
    let rest = after.get(1..).filter(|_| opens_with(after, "of|in|from|under") && !is_own)?;
    Some(&rest[usize::from(opens_with(rest, "the"))..])
}

/// Whether a token has the shape of a file's or a skill's name.
pub fn is_name(token: &Token) -> bool {
    token.kind == TokenKind::Code || token.is_word() && token.text.contains(['-', '.', '/', '_'])
}

pub fn direction(before: &[Token]) -> Option<Direction> {
    let is = |phrases: &[&str]| phrases.iter().any(|phrase| ends_with(before, phrase));
    if is(&["go|loop|jump back to"]) {
        Some(Direction::Back)
    } else {
        let onward = [
            "proceed|skip|jump|advance|continue to",
            "proceed|skip|jump|move|go|continue on|ahead|directly|straight|forward to",
        ];
        is(&onward).then_some(Direction::Onward)
    }
}

/// Whether two titles say that their steps share a number: one is a variant, or both are cases.
pub fn are_branches(first: &str, second: &str) -> bool {
    let opens_with =
        |title, choices| words(title).next().is_some_and(|(_, it)| is_any(it, choices));
    has_any(first, BRANCHES)
        || has_any(second, BRANCHES)
        || opens_with(second, ALTERNATIVES)
        || opens_with(first, CONDITIONS) && opens_with(second, CONDITIONS)
}

/// The telling words of a title, cut so that "validate" and "validation" are one.
pub fn stems(title: &str) -> Vec<String> {
    let telling = words(title).filter(|(_, word)| !is_any(word, FILLERS));
    let stem = |word: &str| {
        let word = word.to_lowercase();
        let root = ["ing", "ed", "es", "s", "e"].iter().find_map(|end| word.strip_suffix(end));
        root.filter(|root| root.len() > 2).unwrap_or(&word).chars().take(5).collect()
    };
    telling.map(|(_, word)| stem(word)).collect()
}
