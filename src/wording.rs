//! Small helpers for comparing words and writing messages.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// "1 skill", "2 skills".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "12,345".
pub fn thousands(number: i64) -> String {
    match number {
        -999..=999 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), (number % 1000).abs()),
    }
}

/// How many bytes of Markdown make a token, roughly.
pub const TOKEN_BYTES: usize = 4;

/// An estimate of the tokens in `texts`, whatever their line ends.
pub fn tokens<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    let bytes = |text: &str| text.len() - memchr::memchr_iter(b'\r', text.as_bytes()).count();
    texts.into_iter().map(bytes).sum::<usize>() / TOKEN_BYTES
}

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The runs of letters and digits in `text`, each with its byte offset.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> + Clone {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(|word| (offset_in(text, word), word))
}

/// What people put between two words of a line.
pub const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

/// Where `part`, which must be a slice of `whole`, starts.
#[inline]
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Whether `word` is one of `choices`, ignoring ASCII case.
#[inline]
pub fn is_any(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

/// Whether one of the words of `text` is one of `choices`, ignoring ASCII case.
pub fn has_any(text: &str, choices: &[&str]) -> bool {
    words(text).any(|(_, word)| is_any(word, choices))
}

/// The words of `text` in lower case, joined by hyphens.
pub fn slug(text: &str) -> String {
    words(&composed(text)).map(|(_, word)| word).collect::<Vec<_>>().join("-").to_lowercase()
}

/// `text` with each accent joined to its letter, as keyboards write it. macOS may store the two apart.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// `text` without surrounding space and emphasis, code or quotation marks.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | '`' | '"' | '\''))
}

/// As [`bare`], and without the emoji that it opens with.
pub fn undecorated(text: &str) -> &str {
    bare(bare(text).trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphanumeric() && c != '−'))
}

/// `text` on one line, without the margins of a block quote.
pub fn unwrap(text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let later = rest.lines().map(|line| line.trim_start_matches([' ', '\t', '>']));
    let lines = std::iter::once(first).chain(later).map(str::trim);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `text` without the emphasis, quotation marks and brackets that close after its last stop.
pub fn unclosed(text: &str) -> &str {
    text.trim_end().trim_end_matches(['*', '_', '"', '\'', '”', '’', ')'])
}

/// Declares a regular expression that is compiled on first use.
macro_rules! pattern {
    ($(#[$doc:meta])* $vis:vis $name:ident = $source:expr) => {
        $(#[$doc])*
        $vis static $name: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($source).expect("built-in patterns compile")
        });
    };
}
pub(crate) use pattern;
