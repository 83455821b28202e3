//! Reads what a skill says of its purpose and its products, and fits such phrases into sentences.

use crate::wording::{is_any, list, pattern};

pattern!(
    /// Where the main part of a noun phrase ends.
    TAIL = r"[,;:(—]| (?:-|with|for (?:each|every)|that|which|who|to|in|from|by|on|against|and (?:what|how|why|where|who|its|their|the)) "
);
pattern!(LINK = r"!?\[([^\]]*)\]\([^)]*\)");
pattern!(
    PRODUCES = r"(?i)^(?:expected |key )?(?:produces|outputs?|deliverables?|delivers|returns|yields|hands (?:back|over)|what (?:it|you|this skill) (?:produces?|delivers?|returns?|get))$"
);
pattern!(
    INPUTS = r"(?i)^(?:required |expected )?(?:inputs?(?: required)?|reads|receives|takes|what (?:it|you|this skill) (?:needs?|reads?))$"
);
pattern!(
    FORMAT = r"(?i)^(?:outputs?|(?:output|report|response|result|deliverable)s? (?:format|template|structure|schema)s?)$"
);
pattern!(
    TRIGGER = r"(?i)^(?:also |always |(?:make|be) sure to |(?:this skill )?(?:should|must) be |you must )?(?:use|trigger|invoke|activate|apply|when)[sd]?(?-u:\b)"
);
pattern!(WHEN = r"(?i)^.*?(?-u:\b)when(?:ever)?:? ");
pattern!(THIS_SKILL = r"(?i)this skill");
pattern!(OWN_SUBJECT = r"(?i)^(\**)this skill (?:is )?([a-z*])");

/// Words that stand before a quantity without saying whose it is.
const FILLERS: &[&str] = &[
    "a", "an", "the", "its", "their", "whose", "with", "when", "if", "while", "where", "unless",
    "until", "of", "on", "at", "and", "or", "any", "minimum", "maximum", "requires", "require",
    "needs", "overall",
];

/// Of a heading, a label or a key.
pub fn names_products(label: &str) -> bool {
    PRODUCES.is_match(label)
}

pub fn names_inputs(label: &str) -> bool {
    INPUTS.is_match(label)
}

/// Whether a heading stands above a model of the output.
pub fn names_format(heading: &str) -> bool {
    FORMAT.is_match(heading)
}

/// Whether the values under a key of a sample input are themselves names of inputs.
pub fn gathers(key: &str) -> bool {
    is_any(key, &["findings", "inputs", "reads", "needs", "requires"])
}

/// Whether a key of a sample only says who wrote it.
pub fn is_bookkeeping(key: &str) -> bool {
    is_any(key, &["skill", "skill_id", "id", "phase", "contract"])
}

/// Whether a key of a sample says how far the rest can be trusted.
pub fn is_assurance(key: &str) -> bool {
    is_any(key, &["confidence", "provenance"])
}

pub fn is_filler(word: &str) -> bool {
    is_any(word, FILLERS)
}

/// Whether a sentence of a description says when to use the skill.
pub fn is_trigger(sentence: &str) -> bool {
    TRIGGER.is_match(sentence)
}

/// "it rains" of "Use when it rains."
pub fn condition(trigger: &str) -> Option<&str> {
    Some(trigger[WHEN.find(trigger)?.end()..].trim_end_matches('.'))
}

pub fn speaks_of_itself(text: &str) -> bool {
    THIS_SKILL.is_match(text)
}

/// "Barred from:" for "This skill is barred from:".
pub fn without_own_subject(lead: &str) -> String {
    let headless = |found: &regex::Captures| found[1].to_owned() + &found[2].to_uppercase();
    OWN_SUBJECT.replace(lead, headless).into_owned()
}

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
