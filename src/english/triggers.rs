//! The sentences of a description that say when to use a skill.

use crate::syntax::Token;

const CUES: &[&str] = &[
    "when|whenever|trigger|triggers|triggered|keywords",
    "use|invoke|load for|if|to|before|after|on",
];
const REFUSALS: &[&str] = &["not|never|don't"];

pub fn is_trigger(tokens: &[Token]) -> bool {
    super::find(tokens, CUES).is_some()
}

/// Whether it says what the skill is not for, which the skill that it joins may well be for.
pub fn is_refusal(tokens: &[Token]) -> bool {
    super::find(&tokens[..tokens.len().min(3)], REFUSALS).is_some()
}
