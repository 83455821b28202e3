//! What is written like a link or a path, wherever it may lead.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag};

use crate::syntax::{Alphabet, Document, Span};
use crate::wording::{offset_in, pattern};

/// A destination with any anchor.
#[derive(Debug, Clone)]
pub struct Written {
    pub span: Span,
    pub form: Form,
    pub in_code_block: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An inline link or a link definition.
    Link,
    Image,
    /// An `href` or `src` attribute.
    Html,
    /// A path inside an inline code span.
    Code,
    /// A path in prose, frontmatter or a code block.
    Bare,
}

static PATH: Alphabet = Alphabet::with(b"/.-_~@+%#${}");

pattern!(ATTRIBUTE = r#"(?i-u:\s(?:href|src)\s*=\s*)(?:"([^"\n]*)"|'([^'\n]*)'|([^ \r\n"'>]+))"#);

impl Form {
    /// Whether a reader can click it, so that it must resolve from its own file.
    pub fn is_link(self) -> bool {
        matches!(self, Self::Link | Self::Image | Self::Html)
    }
}

/// The links of a Markdown file, its words with a slash, and the pages that it names in code, in
/// order. Other words with a dot are too many to keep, and [`all`] has them.
pub(super) fn slashed(doc: &Document) -> Vec<Written> {
    let spans = doc.markdown().code_spans.iter().map(|code| doc.slice(code));
    let pages = spans.filter(|code| code.ends_with(".md") && !code.contains('/'));
    let pages = pages.filter(|code| PATH.leading(code) == *code);
    with_links(doc, words(&doc.text, b'/').chain(pages))
}

/// Every link and path of a Markdown file, in order.
pub fn all(doc: &Document) -> Vec<Written> {
    with_links(doc, words(&doc.text, b'.'))
}

/// The paths in a text that is not Markdown.
pub fn plain(text: &str) -> impl Iterator<Item = Written> {
    words(text, b'.').map(move |path| {
        let start = offset_in(text, path);
        Written { span: start..start + path.len(), form: Form::Bare, in_code_block: false }
    })
}

/// A destination as a browser gets it: without CommonMark's escapes and entities, or a URL's.
pub fn decoded(written: &str) -> Cow<'_, str> {
    if memchr::memchr3(b'%', b'\\', b'&', written.as_bytes()).is_none() {
        return written.into();
    }
    if !written.contains(['\\', '&']) {
        return percent_decode_str(written).decode_utf8_lossy();
    }
    let link = format!("[](<{written}>)");
    let read = Parser::new(&link).find_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    percent_decode_str(read.as_deref().unwrap_or(written)).decode_utf8_lossy().into_owned().into()
}

/// The few letters after the last dot of a file's name.
pub fn extension(path: &str) -> Option<&str> {
    let length = path.bytes().rev().take(8).take_while(u8::is_ascii_alphanumeric).count();
    let (stem, extension) = path.split_at(path.len() - length);
    (stem.ends_with('.') && extension.starts_with(char::is_alphabetic)).then_some(extension)
}

fn with_links<'a>(doc: &'a Document, paths: impl Iterator<Item = &'a str>) -> Vec<Written> {
    let markdown = doc.markdown();
    let written = |span, form| Written { span, form, in_code_block: false };
    let mut found = Vec::new();
    for link in &markdown.links {
        found.push(written(link.target.clone(), if link.image { Form::Image } else { Form::Link }));
    }
    for html in markdown.html.iter().map(|span| doc.slice(span)) {
        if html.contains('=') && !html.trim_start().starts_with("<!--") {
            let values = ATTRIBUTE.captures_iter(html).filter_map(|at| at.iter().flatten().last());
            found.extend(values.map(|value| written(doc.span_of(value.as_str()), Form::Html)));
        }
    }
    found.sort_by_key(|link| link.span.start);
    let links = found.len();
    for span in paths.map(|path| doc.span_of(path)) {
        let next = found[..links].partition_point(|link| link.span.end <= span.start);
        if next == links || found[next].span.start >= span.end {
            let is_code = markdown.code_span_at(span.start).is_some();
            let in_code_block = !is_code && markdown.code_block_at(span.start).is_some();
            found.push(Written {
                span,
                form: if is_code { Form::Code } else { Form::Bare },
                in_code_block,
            });
        }
    }
    found.sort_by_key(|written| written.span.start);
    found
}

/// The words of `text` that hold a slash or `mark`, outside web addresses.
fn words(text: &str, mark: u8) -> impl Iterator<Item = &str> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let hit = from + memchr::memchr2(b'/', mark, &text.as_bytes()[from..])?;
            let start = hit - PATH.trailing(&text[from..hit]).len();
            from = hit + PATH.leading(&text[hit..]).len();
            if text[from..].starts_with("://")
                || text[..start].ends_with(':') && text[start..].starts_with("//")
            {
                from += text[from..].find(ends_address).unwrap_or(text.len() - from);
                continue;
            }
            // What follows a placeholder or a wildcard is only the tail of a path.
            let is_tail = text[..start].ends_with(['>', '*', ']', ')', '\\', '<'])
                && text[start..].starts_with(['/', '-', '_']);
            // Without the `@` of an import and the full stop of a sentence.
            let word = text[start..from].trim_start_matches('@').trim_end_matches(['.', '#']);
            if !is_tail && word.contains(['/', '.']) && word.contains(char::is_alphanumeric) {
                return Some(word);
            }
        }
    })
}

fn ends_address(c: char) -> bool {
    c.is_whitespace() || matches!(c, ')' | '"' | '\'' | '`' | '>' | ']')
}
