//! Finds what is written like a link or a path, without asking where it leads.

use super::Form;
use crate::syntax::{Context, Document, Span};
use crate::wording::{offset_in, pattern};

/// A destination with any anchor.
pub(super) struct Written {
    pub span: Span,
    pub form: Form,
    pub in_code_block: bool,
}

pattern!(ATTRIBUTE = r#"(?i-u:\b(?:href|src))[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)')"#);

/// What [`marked`] could find, going by the raw text. Samples in code blocks are among them.
pub(super) fn unparsed(text: &str, is_telling: fn(&str) -> bool) -> impl Iterator<Item = Written> {
    let written = move |part: &str, form| {
        let start = offset_in(text, part);
        Written { span: start..start + part.len(), form, in_code_block: false }
    };
    let line_before = move |at: usize| {
        let near = &text[text.ceil_char_boundary(at.saturating_sub(1000))..at];
        memchr::memrchr(b'\n', near.as_bytes()).map_or(near, |newline| &near[newline + 1..])
    };
    let destination = move |at: usize| {
        let rest = match text.as_bytes()[at..] {
            [b']', b'(', ..] => &text[at + 2..],
            [b']', b':', ..]
                if line_before(at).trim_start_matches([' ', '>', '-', '*']).starts_with('[') =>
            {
                &text[at + 2..]
            }
            [b'=', ..] if is_attribute(&text[..at]) => {
                text[at + 1..].trim_start_matches([' ', '"', '\''])
            }
            _ => return None,
        };
        let rest = rest.trim_start();
        rest[..rest.floor_char_boundary(1000)].split([')', ' ', '"', '\r', '\n']).next()
    };
    let code_path = move |slash: usize| {
        let before = Some(line_before(slash)).filter(|before| before.contains('`'))?;
        let start = offset_in(text, before) + before.trim_end_matches(is_path_character).len();
        paths(&text[start..text.floor_char_boundary(slash + 1000)]).next()
    };
    let links = memchr::memchr2_iter(b']', b'=', text.as_bytes()).filter_map(destination);
    let paths = telling_slashes(text, is_telling).filter_map(code_path);
    links
        .map(move |link| written(link, Form::Link))
        .chain(paths.map(move |path| written(path, Form::Code)))
}

/// The slashes of `text` after a folder that `is_telling`, which is given all the text before each.
pub(super) fn telling_slashes(
    text: &str,
    is_telling: fn(&str) -> bool,
) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'/', text.as_bytes()).filter(move |slash| is_telling(&text[..*slash]))
}

fn is_attribute(before: &str) -> bool {
    let name = before.as_bytes().trim_ascii_end();
    [&b"href"[..], b"src"]
        .iter()
        .any(|wanted| name[name.len().saturating_sub(wanted.len())..].eq_ignore_ascii_case(wanted))
}

/// Links, and the paths in the code spans that `is_wanted` accepts, in order.
pub(super) fn marked(doc: &Document, is_wanted: impl Fn(&str) -> bool) -> Vec<Written> {
    let markdown = doc.markdown();
    let written = |span, form| Written { span, form, in_code_block: false };
    let mut found = Vec::new();
    for link in &markdown.links {
        found.push(written(link.target.clone(), if link.image { Form::Image } else { Form::Link }));
    }
    for html in markdown.html.iter().map(|span| doc.slice(span)) {
        if html.contains('=') && !html.trim_start().starts_with("<!--") {
            let values = ATTRIBUTE.captures_iter(html).filter_map(|at| at.get(1).or(at.get(2)));
            found.extend(values.map(|value| written(doc.span_of(value.as_str()), Form::Html)));
        }
    }
    for code in markdown.code_spans.iter().filter(|code| is_wanted(doc.slice(code))) {
        found.extend(paths(doc.slice(code)).map(|path| written(doc.span_of(path), Form::Code)));
    }
    found.sort_by_key(|written| written.span.start);
    found
}

/// Every link and path, in order.
pub(super) fn all(doc: &Document) -> Vec<Written> {
    let mut found = marked(doc, |_| true);
    let is_new = |bare: &Written| {
        let next = found.partition_point(|known| known.span.end <= bare.span.start);
        found.get(next).is_none_or(|known| known.span.start >= bare.span.end)
    };
    let bare: Vec<Written> = plain(&doc.text).filter(is_new).collect();
    found.extend(bare.into_iter().map(|bare| Written {
        in_code_block: doc.context(bare.span.start) == Context::CodeBlock,
        ..bare
    }));
    found.sort_by_key(|written| written.span.start);
    found
}

pub(super) fn plain(text: &str) -> impl Iterator<Item = Written> {
    paths(text).map(move |path| {
        let start = offset_in(text, path);
        Written { span: start..start + path.len(), form: Form::Bare, in_code_block: false }
    })
}

/// The words of `text` that hold a slash or a dot.
fn paths(text: &str) -> impl Iterator<Item = &str> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let hit = from + memchr::memchr2(b'/', b'.', &text.as_bytes()[from..])?;
            let start = from + text[from..hit].trim_end_matches(is_path_character).len();
            from = text.len() - text[hit..].trim_start_matches(is_path_character).len();
            if text[from..].starts_with("://")
                || text[..start].ends_with(':') && text[start..].starts_with("//")
            {
                from += text[from..].find(ends_address).unwrap_or(text.len() - from);
                continue;
            }
            // What follows a placeholder or a wildcard is only the tail of a path.
            let is_tail = text[..start].ends_with(['>', '*', ']', ')', '\\', '<'])
                && text[start..].starts_with(['/', '-', '_']);
            let word = trimmed(&text[start..from]);
            if !is_tail && word.contains(['/', '.']) && word.contains(char::is_alphanumeric) {
                return Some(word);
            }
        }
    })
}

fn is_path_character(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '/' | '.' | '-' | '_' | '~' | '@' | '+' | '%' | '#' | '$' | '{' | '}')
        // Scripts that are written without spaces would glue their sentence to the path.
        || c.is_alphanumeric() && c < '\u{0e00}'
}

fn ends_address(c: char) -> bool {
    c.is_whitespace() || matches!(c, ')' | '"' | '\'' | '`' | '>' | ']')
}

/// Without the `@` of an import and the full stop of a sentence.
fn trimmed(word: &str) -> &str {
    word.trim_start_matches('@').trim_end_matches(['.', '#'])
}
