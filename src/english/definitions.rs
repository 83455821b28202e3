//! How a sentence defines a term, a range or a set of classes. Terms are given in lower case.

use super::{ends_with, opens_with};
use crate::syntax::{Token, TokenKind};

const ARTICLES: &[&str] = &["a", "an", "the"];
const PRONOUNS: &[&str] = &[
    "this", "that", "it", "there", "here", "what", "which", "these", "each", "every", "your", "you",
];
/// What stands just before the first of several classes.
const CLASS_CUES: &[&str] = &[
    "as|into|among|either|conclude|graded|rated|marked|labelled|labeled|classed",
    "must|should be",
    "one of",
];
/// Verbs whose object comes before the classes, as in "mark beds sown, resting or spent".
const SORTING_VERBS: &[&str] = &["mark", "grade", "rate", "label", "tag", "class"];
const DEFINING_VERBS: &[&str] = &["means", "refers to", "is defined as", "counts as", "stands for"];
/// A list that ends in one of these gives examples.
const OPEN_ENDS: &[&str] = &["similar", "whatever", "anything", "something", "more", "so"];
const MAX_CLASS_WORDS: usize = 3;

/// The first word of each class in "... as light, heavy or waterlogged".
pub fn classes(tokens: &[Token]) -> Option<Vec<String>> {
    let comma = |at: &usize| tokens[*at].is(",");
    (0..tokens.len()).filter(comma).find_map(|comma| {
        let start = (comma.saturating_sub(MAX_CLASS_WORDS)..comma).rev().find(|&start| {
            let before = &tokens[..start];
            let is_sorted = before.len() >= 2 && before[start - 2].is_any(SORTING_VERBS);
            let is_cued = CLASS_CUES.iter().any(|cue| ends_with(before, cue))
                && !ends_with(before, "such as");
            is_cued
                || is_sorted
                || ends_with(before, "from") && before.iter().any(|it| it.is("one"))
        });
        if let Some(start) = start {
            return enumerated(&tokens[start..], ends_with(&tokens[..start], "from|among|of"));
        }
        // After a mere colon or bracket, phrases are a list of topics, and only single words classes.
        let start =
            comma.checked_sub(1).filter(|&it| it == 0 || tokens[it - 1].is_any(&[":", "("]))?;
        let classes = enumerated(&tokens[start..], false)?;
        let items = tokens[start..].iter().take_while(|it| !it.is("or")).filter(|it| !it.is_mark());
        (items.count() + 1 == classes.len()).then_some(classes)
    })
}

/// The words that may name the quantity in "... a vigour, on a scale of 1 to 5".
pub fn range(tokens: &[Token]) -> Option<Vec<String>> {
    let has_number = |at: usize| tokens[at..].iter().take(6).any(|it| it.kind == TokenKind::Number);
    let cue = (0..tokens.len()).find(|&at| {
        opens_with(&tokens[at..], "on a")
            && has_number(at)
            && tokens[at..].iter().take(7).any(|it| it.is("scale"))
    })?;
    let words = tokens[..cue]
        .iter()
        .rev()
        .filter(|it| !it.is_mark() && !it.is_any(ARTICLES) && !it.is_any(PRONOUNS));
    Some(words.take(2).map(|it| it.text.to_lowercase()).collect())
}

/// The term in "Tilth is the ..." or "A catch crop means ...".
pub fn defined<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a [Token<'b>]> {
    let start = usize::from(tokens.first()?.is_any(ARTICLES));
    // "The result is a list" speaks of one result, and not of what the word means.
    let is_general = !tokens[0].is("the");
    let verb = (start + 1..tokens.len().min(start + 4)).find(|&at| {
        DEFINING_VERBS.iter().any(|verb| opens_with(&tokens[at..], verb))
            || is_general && opens_with(&tokens[at..], "is a|an|the|what")
    })?;
    Some(&tokens[start..verb]).filter(|term| !term.iter().any(|word| word.is_any(PRONOUNS)))
}

/// What a clause opens with, as "loam" in "In loam, roots go deep".
pub fn subject(clause: &[Token]) -> Option<String> {
    let mut words =
        clause.iter().skip_while(|it| it.is_any(ARTICLES) || it.is_any(&["in", "for", "under"]));
    words
        .next()
        .filter(|it| !it.is_mark() && words.next().is_some())
        .map(|it| it.text.to_lowercase())
}

/// Three or more short items, of which the last follows "or", or "and" if `is_whole_set`.
fn enumerated(tokens: &[Token], is_whole_set: bool) -> Option<Vec<String>> {
    let last = tokens.iter().position(|it| it.is("or") || is_whole_set && it.is("and"))?;
    let items = tokens[..last].split(|it| it.is(",")).filter(|item| !item.is_empty());
    let first_word = |item: &[Token]| {
        let word = item.iter().find(|it| !it.is_any(ARTICLES)).filter(|it| !it.is_mark())?;
        Some(word.text.to_lowercase())
    };
    let is_short =
        |item: &[Token]| item.len() <= MAX_CLASS_WORDS && !item.iter().any(Token::is_mark);
    let classes = items.map(|item| first_word(item).filter(|_| is_short(item)));
    classes
        .chain([first_word(&tokens[last + 1..])])
        .collect::<Option<Vec<_>>>()
        .filter(|all| all.len() > 2 && !all.last().is_some_and(|it| OPEN_ENDS.contains(&&**it)))
}
