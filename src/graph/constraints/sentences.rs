//! Splits running text into sentences, and joins those that cannot stand apart.

use crate::wording::{is_any, offset_in, pattern, words};

const ABBREVIATIONS: &[&str] = &["e.g", "i.e", "vs", "cf", "approx", "incl", "dr", "mr", "ms"];
/// Words with which a sentence leans on the one before it.
const LEANING: &[&str] = &[
    "otherwise", "instead", "unless", "except", "exception", "then", "else", "it", "its", "they",
    "them", "their", "these", "those", "that", "such", "doing",
];

pattern!(
    LABELLED_LINE = r"^(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|[A-Z][A-Za-z -]{0,30}: |[\x{2600}-\x{27BF}\x{1F300}-\x{1FAFF}•])"
);
pattern!(
    LEANS = r"(?i)^(?:if (?:so|not|it|they|that|this)|(?:do|in) (?:this|that|so)|this (?:is|means|applies|holds|includes|rule|limit)|(?:never|do not|don't|always) (?:do (?:this|that|so)|[a-z]+ (?:it|them))|[a-z]+ (?:it|them))(?-u:\b)"
);

/// The sentences of `text`, trimmed. With `by_line`, as in a code block, a line that does not
/// continue in lower case starts one too.
pub fn sentences(text: &str, by_line: bool) -> impl DoubleEndedIterator<Item = &str> {
    let mut found = Vec::new();
    let (mut start, mut is_code, mut is_bold, mut depth) = (0, false, false, 0usize);
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        match c {
            '`' => is_code = !is_code,
            _ if is_code => {}
            '*' if previous == '*' => is_bold = !is_bold,
            '[' | '(' | '“' => depth += 1,
            ']' | ')' | '”' => depth = depth.saturating_sub(1),
            ' ' | '\t' | '\r' | '\n' if at > start && !previous.is_whitespace() => {
                let next = skip_margin(&text[at..]);
                let is_new_line = text[at..offset_in(text, next)].contains('\n');
                let is_free = !is_bold && depth == 0 && !next.starts_with(char::is_lowercase);
                let starts_line = is_new_line && (by_line || LABELLED_LINE.is_match(next));
                if is_free && (starts_line || is_finished(&text[start..at])) {
                    found.push(&text[start..at]);
                    start = offset_in(text, next);
                }
            }
            _ => {}
        }
        previous = c;
    }
    found.push(&text[start..]);
    found.into_iter().map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// `text` on one line, without the margins of a block quote.
pub fn unwrap(text: &str) -> String {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let later = rest.lines().map(|line| line.trim_start_matches([' ', '\t', '>']));
    let lines = std::iter::once(first).chain(later).map(str::trim);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Runs of sentences that belong together, such as a rule and its "Otherwise, ...".
pub(super) fn statements(text: &str, by_line: bool) -> Vec<&str> {
    let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
    let (mut is_listing, mut is_answer) = (false, false);
    for sentence in sentences(text, by_line) {
        let start = offset_in(text, sentence);
        match spans.last_mut() {
            Some(last) if is_listing || is_answer || leans(sentence) => {
                last.end = start + sentence.len();
            }
            _ => spans.push(start..start + sentence.len()),
        }
        let end = unclosed(sentence);
        is_listing |= end.ends_with(':');
        is_answer = end.ends_with('?') || sentence.starts_with("**") && sentence.ends_with("**");
    }
    spans.into_iter().map(|span| &text[span]).collect()
}

/// `text` without the emphasis, quotation marks and brackets that close after its last stop.
pub(super) fn unclosed(text: &str) -> &str {
    text.trim_end().trim_end_matches(['*', '_', '"', '\'', '”', '’', ')'])
}

/// The text of a list item without its check box.
pub(super) fn unticked(text: &str) -> &str {
    let boxes = ["[ ] ", "[x] ", "[X] "];
    boxes.iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text).trim_start()
}

fn leans(sentence: &str) -> bool {
    words(sentence).next().is_some_and(|(_, word)| is_any(word, LEANING))
        || LEANS.is_match(sentence)
}

fn is_finished(text: &str) -> bool {
    let Some(rest) = unclosed(text).strip_suffix(['.', '!', '?']) else { return false };
    let last = rest.rsplit([' ', '(', '\n']).next().unwrap_or(rest);
    let is_list_number = last.len() == rest.len() && last.parse::<u8>().is_ok();
    !is_any(last, ABBREVIATIONS) && !is_list_number
}

/// What follows the white space at the start of `text` and any quote marks that begin a line.
fn skip_margin(text: &str) -> &str {
    let rest = text.trim_start();
    if text[..offset_in(text, rest)].contains('\n') {
        rest.trim_start_matches([' ', '\t', '>'])
    } else {
        rest
    }
}
