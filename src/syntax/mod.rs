//! Text, frontmatter and Markdown structure, with byte ranges. Knows nothing of skills.
//!
//! The text is kept exactly as it was read, byte-order mark and line ends included, so that a
//! range can be replaced without disturbing anything else.

mod alphabet;
mod block;
mod bytes;
mod fence;
mod frontmatter;
pub mod json;
mod markdown;
pub mod nesting;
mod node;
mod parts;
pub mod sample;
pub mod secrets;
mod sentence;
mod tags;
mod token;
pub mod yaml;

use std::sync::OnceLock;

pub use alphabet::Alphabet;
pub use block::{Block, BlockKind};
pub use bytes::triples;
pub use fence::FenceLine;
pub use frontmatter::{Fence, Frontmatter};
pub use markdown::{Heading, Item, Markdown, Paragraph, Row, Table};
pub use node::{Node, Style, SyntaxError, Value};
pub use sentence::{Sentence, sentences};
pub use token::{Token, TokenKind, tokens};

/// Those of `sorted` that start inside `range`.
pub fn starting_in<'a, T>(sorted: &'a [T], range: &Span, span: impl Fn(&T) -> &Span) -> &'a [T] {
    let before = |offset| sorted.partition_point(|item| span(item).start < offset);
    &sorted[before(range.start)..before(range.end)]
}

/// A range of bytes in a document's text.
pub type Span = std::ops::Range<usize>;

/// A text whose structure is parsed when first asked for. Parsing always yields a document.
#[derive(Debug, Default)]
pub struct Document {
    pub text: String,
    frontmatter: OnceLock<Frontmatter>,
    markdown: OnceLock<Box<Markdown>>,
    line_starts: OnceLock<Box<[usize]>>,
    json: OnceLock<Box<Result<Node, SyntaxError>>>,
    secrets: OnceLock<Option<Box<secrets::Secrets>>>,
}

/// What kind of text an offset lies in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Frontmatter,
    Prose,
    CodeSpan,
    CodeBlock,
    Html,
}

impl Document {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Frees the structure of the body, which is as large as the text. It is parsed again if needed.
    pub fn release(&mut self) {
        self.markdown.take();
        self.line_starts.take();
    }

    #[inline]
    pub fn slice(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    /// The range of `part`, which must be a slice of this document's text.
    #[inline]
    pub fn span_of(&self, part: &str) -> Span {
        let start = crate::wording::offset_in(&self.text, part);
        start..start + part.len()
    }

    /// The offset of the first character after any byte-order mark.
    pub fn start(&self) -> usize {
        self.text.len() - self.text.trim_start_matches('\u{feff}').len()
    }

    #[inline]
    pub fn frontmatter(&self) -> &Frontmatter {
        self.frontmatter.get_or_init(|| Frontmatter::parse(&self.text, self.start()))
    }

    /// The value of a top-level frontmatter key.
    pub fn field(&self, key: &str) -> Option<&Node> {
        self.frontmatter().root.get(key)
    }

    /// The text after the frontmatter.
    pub fn body(&self) -> &str {
        &self.text[self.frontmatter().body_start..]
    }

    #[inline]
    pub fn markdown(&self) -> &Markdown {
        self.markdown
            .get_or_init(|| Markdown::parse(&self.text, self.frontmatter().body_start).into())
    }

    /// The whole text read as JSON.
    pub fn json(&self) -> Result<&Node, &SyntaxError> {
        Result::as_ref(self.json.get_or_init(|| json::parse(&self.text, self.start()).into()))
    }

    pub fn context(&self, offset: usize) -> Context {
        if offset < self.frontmatter().body_start {
            return Context::Frontmatter;
        }
        let markdown = self.markdown();
        if markdown.code_block_at(offset).is_some() {
            Context::CodeBlock
        } else if markdown.code_span_at(offset).is_some() {
            Context::CodeSpan
        } else if markdown::containing(&markdown.html, offset, |span| span).is_some() {
            Context::Html
        } else {
            Context::Prose
        }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset).max(1)
    }

    /// The line and character column of `offset`, counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_number(offset);
        let start = self.line_starts()[line - 1].min(offset);
        (line, self.text[start..offset].chars().count() + 1)
    }

    /// The line that holds `offset`, without its line end.
    pub fn line_at(&self, offset: usize) -> Span {
        self.line(self.line_number(offset))
    }

    /// Line `number`, counted from 1, without its line end. Empty past the last line.
    pub fn line(&self, number: usize) -> Span {
        let start_of = |index| self.line_starts().get(index).copied().unwrap_or(self.text.len());
        let line = &self.text[start_of(number.saturating_sub(1))..start_of(number)];
        self.span_of(line.trim_end_matches(['\r', '\n']))
    }

    /// The line end that this text uses, for adding lines to it.
    pub fn newline(&self) -> &'static str {
        match self.text.split_once('\n') {
            Some((first, _)) if first.ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    pub fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(self.start()).chain(later).collect()
        })
    }
}

#[cfg(test)]
mod tests;
