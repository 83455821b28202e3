//! Joins the sentences that cannot be carried apart.

use crate::english::constraints::leans;
use crate::syntax::{self, Span};
use crate::wording::{offset_in, unclosed};

/// The sentences of `text`, none of them cut inside emphasis or a link. With `by_line`, as in a
/// code block, a line that does not continue in lower case starts one too.
pub fn sentences(text: &str, by_line: bool) -> Vec<&str> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let continues =
        |_: &&str, next: &&str| !by_line || next.trim_start().starts_with(char::is_lowercase);
    let mut spans: Vec<Span> = Vec::new();
    for run in lines.chunk_by(continues) {
        let start = offset_in(text, run[0]);
        let run = &text[start..start + run.iter().map(|line| line.len()).sum::<usize>()];
        let (mut is_bold, mut depth) = (false, 0usize);
        for sentence in syntax::sentences(run) {
            let span = start + sentence.span.start..start + sentence.span.end;
            match spans.last_mut().filter(|_| is_bold || depth > 0) {
                Some(last) => last.end = span.end,
                None => spans.push(span.clone()),
            }
            for prose in text[span].split('`').step_by(2) {
                is_bold ^= prose.matches("**").count() % 2 == 1;
                depth =
                    (depth + prose.matches('[').count()).saturating_sub(prose.matches(']').count());
            }
        }
    }
    spans.into_iter().map(|span| &text[span]).collect()
}

/// Runs of sentences that belong together, such as a rule and its "Otherwise, ...".
pub(super) fn statements(text: &str, by_line: bool) -> Vec<&str> {
    let mut spans: Vec<Span> = Vec::new();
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

/// The text of a list item without its check box.
pub(super) fn unticked(text: &str) -> &str {
    let boxes = ["[ ] ", "[x] ", "[X] "];
    boxes.iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text).trim_start()
}
