//! The places where a page gives the present version of what it is about.

use crate::english::counts::is_version_label;
use crate::syntax::{Document, Span};

/// The `1.2.0` of each badge and of each line such as "Version: v1.2.0".
pub fn versions(doc: &Document) -> Vec<Span> {
    let markdown = doc.markdown();
    let badges =
        super::badges(doc).filter(|(label, _)| is_version_label(&label.replace("%20", " "), true));
    let mut found: Vec<Span> = badges.filter_map(|(_, message)| number(doc, message)).collect();
    let sections = markdown.headings.iter().filter(|heading| heading.level > 1);
    let opening = sections.map(|heading| heading.span.start).next().unwrap_or(doc.text.len());
    for at in memchr::memmem::find_iter(doc.text.as_bytes(), "ersion") {
        let sentence = doc.sentence_at(at);
        let (before, after) = (sentence.before(&(at..at)), sentence.after(&(at..at + 1)));
        let field = before.rsplit(|it| it.is_any(&["|", "·", "•", "!", "\"", ":"])).next();
        let start = field.and_then(<[_]>::first).map_or(at.saturating_sub(1), |first| first.start);
        let label = doc.text.get(start..at + "ersion".len()).unwrap_or_default();
        let (value, rest) = match after {
            [colon, value, rest @ ..] if colon.is(":") => (value, rest),
            [value, rest @ ..] => (value, rest),
            [] => continue,
        };
        let ends = rest.first().is_none_or(|next| next.is_mark() && !next.is_any(&["+", "-"]));
        if ends && is_version_label(label, at < opening) {
            found.extend(number(doc, value.text));
        }
    }
    found.retain(|span| markdown.code_block_at(span.start).is_none());
    found.sort_by_key(|span| span.start);
    found
}

fn number(doc: &Document, text: &str) -> Option<Span> {
    let number = text.strip_prefix('v').unwrap_or(text);
    let is_whole = |part: &str| part.parse::<u32>().is_ok();
    (number.split('.').count() == 3 && number.split('.').all(is_whole)).then(|| doc.span_of(number))
}
