//! The few shapes in which a number can be replaced and its sentence is then true.

use super::Subject;
use super::find::{Shape, Written};
use super::sentence::Sentence;
use super::vocabulary::{DEFINITE, HAVING, NEUTRAL, SPREADS};
use crate::syntax::Context;
use crate::wording::{is_any, words};
use crate::workspace::File;

pub(super) fn is_closed(
    file: &File,
    count: &Written,
    sentence: &Sentence,
    subject: &Subject,
) -> bool {
    let &Sentence { before, after, previous, next, .. } = sentence;
    let is_fenced = file.is_markdown() && file.doc.context(count.span.start) == Context::CodeBlock;
    let is_plain = words(file.doc.slice(&count.adjectives)).all(|(_, word)| is_any(word, NEUTRAL));
    let has_members = after.trim_start_matches(['*', ' ', ')']).starts_with([':', '(', '—']);
    let is_fraction = previous == "of"
        && words(before)
            .rev()
            .nth(1)
            .is_some_and(|(_, word)| super::numbers::parse(word).is_some());
    let is_bracketed = before.ends_with('(') && after.starts_with(')');
    let is_heading =
        file.is_markdown() && file.doc.markdown().heading_at(count.span.start).is_some();
    let is_shaped = match (count.shape, subject) {
        (Shape::Trailing | Shape::Tally | Shape::Position, _) => true,
        (_, Subject::Phases) => true,
        _ if is_fenced => before.contains("skills/"),
        (_, Subject::Group(_)) => is_heading && is_bracketed || is_any(previous, HAVING),
        _ => {
            (is_any(previous, HAVING) || is_any(previous, DEFINITE) || previous == "with")
                && (is_any(next, &["", "and", "in", "into", "that"]) || is_any(next, SPREADS))
        }
    };
    is_shaped && is_plain && !has_members && !is_fraction && count.value > 1
}
