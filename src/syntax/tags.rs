//! Tags such as `<objective>`, which prompts use as headings.

use std::borrow::Cow;

use crate::wording::is_any;

/// The elements of four letters or more that people put on a line of their own in Markdown.
const HTML: &[&str] = &[
    "details", "summary", "table", "thead", "tbody", "center", "picture", "script", "style",
    "blockquote", "video", "figure", "span", "source", "iframe", "textarea",
];

/// `body` with spaces in place of each such tag that has a line to itself. CommonMark would take what
/// follows for HTML, a fence's opening included, while the model that reads the page does not.
pub(super) fn without_section_tags(body: &str) -> Cow<'_, str> {
    let mut result = Cow::Borrowed(body);
    let opening = body.starts_with('<').then_some(0);
    let later = memchr::memmem::find_iter(body.as_bytes(), "\n<").map(|at| at + 1);
    for start in opening.into_iter().chain(later) {
        let line = body[start..].lines().next().unwrap_or_default().trim_end();
        let Some(inner) = line[1..].strip_suffix('>').filter(|it| !it.contains(['<', '>'])) else {
            continue;
        };
        let name = inner.trim_start_matches('/').split(' ').next().unwrap_or_default();
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
        if name.len() >= 4 && is_word && !is_any(name, HTML) {
            result.to_mut().replace_range(start..start + line.len(), &" ".repeat(line.len()));
        }
    }
    result
}
