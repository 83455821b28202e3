//! Words by which a sentence depends on its neighbours.

use crate::english::opens_with;
use crate::syntax::{Token, tokens};
use crate::wording::has_any;

const LEANING: &[&str] = &[
    "otherwise|instead|unless|except|exception|then|else|it|its|it's|they|them|their|these|those|that|that's|such|doing",
    "if so|not|it|they|that|this",
    "do|in this|that|so",
    "this is|means|applies|holds|includes|rule|limit",
];

/// Whether `sentence` cannot be understood without the one before it.
pub fn leans(sentence: &str) -> bool {
    let opening: Vec<Token> = tokens(sentence, 0..sentence.len()).take(7).collect();
    let negation = [("do not", 2), ("never|don't|don’t|always", 1)];
    let skipped = negation.iter().find(|(phrase, _)| opens_with(&opening, phrase));
    let order = &opening[skipped.map_or(0, |(_, length)| *length)..];
    LEANING.iter().any(|phrase| opens_with(&opening, phrase))
        || opens_with(order, "do this|that|so")
        || matches!(order, [verb, object, ..] if verb.is_word() && object.is_any(&["it", "them"]))
        // "Do not move the file." does not say which.
        || !opens_with(&opening, "always") && skipped.is_some() && matches!(order, [_, the, _, end] if the.is("the") && end.is("."))
}

pub fn points_ahead(sentence: &str) -> bool {
    has_any(sentence, &["following", "these", "below"])
}
