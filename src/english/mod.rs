//! Every list of English words, and what a sentence or a page says of its own standing. Knows no
//! library.

pub mod constraints;
pub mod counts;
pub mod definitions;
mod loading;
pub mod names;
pub mod numbers;
pub mod orders;
pub mod packages;
mod page;
pub mod paths;
pub mod phases;
pub mod prose;
pub mod quantities;
pub mod sections;
mod setting;
mod stance;
pub mod steps;
pub mod triggers;
pub mod values;

pub use loading::{
    forbids, given_to, is_about_its_folder, is_money, may_be_money, speaks_of_skills,
};
pub use page::{
    Page, is_record_name, is_sample_folder, is_sample_name, shows_origin, shows_record,
};
pub use stance::{Reading, Scope, Stance, stance};

use crate::syntax::{Token, TokenKind};

/// Whether `tokens` open with `phrase`, whose words are parted by spaces and may have `a|b` choices.
pub fn opens_with(tokens: &[Token], phrase: &str) -> bool {
    let mut tokens = tokens.iter();
    phrase
        .as_bytes()
        .split(|byte| *byte == b' ')
        .all(|choices| tokens.next().is_some_and(|token| is_choice(token, choices)))
}

/// Whether `tokens` end with `phrase`, written as for [`opens_with`].
pub fn ends_with(tokens: &[Token], phrase: &str) -> bool {
    let mut tokens = tokens.iter().rev();
    phrase
        .as_bytes()
        .rsplit(|byte| *byte == b' ')
        .all(|choices| tokens.next().is_some_and(|token| is_choice(token, choices)))
}

/// Where the first of `phrases` stands in `tokens`.
pub fn find(tokens: &[Token], phrases: &[&str]) -> Option<usize> {
    // The first word's choices are taken apart once, not once for each place.
    let first = |phrase: &&str| {
        let opening = phrase.as_bytes().split(|byte| *byte == b' ').next()?;
        let place = |choice: &[u8]| {
            let opens = |at: &usize| choice.eq_ignore_ascii_case(tokens[*at].text.as_bytes());
            (0..tokens.len()).filter(opens).find(|at| opens_with(&tokens[*at..], phrase))
        };
        opening.split(|byte| *byte == b'|').filter_map(place).min()
    };
    phrases.iter().filter_map(first).min()
}

/// On bytes, since every cue is tried on every token and splitting a `str` is several times slower.
fn is_choice(token: &Token, choices: &[u8]) -> bool {
    let is_it = |choice: &[u8]| choice.eq_ignore_ascii_case(token.text.as_bytes());
    token.kind != TokenKind::Code && choices.split(|byte| *byte == b'|').any(is_it)
}
