//! Fits phrases from the sources into sentences.

use crate::wording::{list, pattern};

pattern!(
    /// Where the main part of a noun phrase ends.
    TAIL = r"[,;:(—]| (?:-|with|for (?:each|every)|that|which|who|to|in|from|by|on|against|and (?:what|how|why|where|who|its|their|the)) "
);
pattern!(LINK = r"!?\[([^\]]*)\]\([^)]*\)");

/// `phrase` for the middle of a sentence. A name such as "Contract 2" or "SOQL" keeps its capital.
pub fn lowered(phrase: &str) -> String {
    let (first, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    let is_article = matches!(first, "A" | "An" | "The" | "One" | "Each");
    let is_name = first.chars().skip(1).any(char::is_uppercase)
        || rest.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
    if is_name && !is_article {
        return phrase.to_owned();
    }
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// "a and b", or another joint for phrases that have an "and" or a comma of their own.
pub fn series(phrases: &[String]) -> String {
    let is_compound = |it: &String| [",", " and ", " with "].iter().any(|joint| it.contains(joint));
    match phrases {
        _ if !phrases.iter().any(is_compound) => list(phrases),
        [first, second] => format!("{first}, plus {second}"),
        _ => phrases.join("; "),
    }
}

/// "ranked list" of "a ranked list, with reasons".
pub fn head(phrase: &str) -> &str {
    let main = TAIL.split(phrase).next().unwrap_or(phrase).trim();
    let articles = ["a ", "an ", "the ", "one "];
    articles.iter().find_map(|article| main.strip_prefix(article)).unwrap_or(main)
}

/// `text` without links and emphasis, for a description.
pub fn unmarked(text: &str) -> String {
    LINK.replace_all(text, "$1").replace(['*', '`'], "")
}

/// `text` with a full stop, unless it has its own ending.
pub fn stopped(text: &str) -> String {
    let text = text.trim().trim_end_matches(':');
    if text.ends_with(['.', '?', '!']) { text.to_owned() } else { format!("{text}.") }
}
