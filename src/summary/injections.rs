//! The shell commands that Claude Code runs when it loads a skill or a command.

use crate::syntax::{Document, Span};

pub struct Injection {
    /// The exclamation mark and what follows, up to the closing backtick.
    pub span: Span,
    pub command: Span,
    pub setting: Setting,
}

/// Where Markdown, which the client pays no heed to, puts it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Prose,
    CodeBlock,
    /// Inside a code span of several backticks.
    CodeSpan,
    /// The mark is the last character of a code span, and the command is the text up to the next.
    SpanEnd,
}

/// Each `` !`command` `` that starts a line or follows white space, and each block fenced with `!`.
pub fn find(doc: &Document) -> Vec<Injection> {
    let (start, body) = (doc.frontmatter().body_start, doc.body());
    let inline = memchr::memmem::find_iter(body.as_bytes(), "!`").filter_map(|at| {
        let length = body[at + 2..].find('`').filter(|length| *length > 0)?;
        body[..at].chars().next_back().is_none_or(char::is_whitespace).then_some(())?;
        let (markdown, span) = (doc.markdown(), start + at..start + at + length + 3);
        let earlier = body[..at].bytes().rev().take(400).take_while(|byte| *byte != b'\n');
        let setting = match markdown.code_span_at(span.start) {
            Some(code) if code.end == span.start + 1 => Setting::SpanEnd,
            Some(_) => Setting::CodeSpan,
            None if markdown.code_block_at(span.start).is_none() => Setting::Prose,
            None if earlier.filter(|byte| *byte == b'`').count() % 2 == 1 => Setting::SpanEnd,
            None => Setting::CodeBlock,
        };
        Some(Injection { command: span.start + 2..span.end - 1, span, setting })
    });
    let blocks = doc.markdown().code_blocks.iter().filter(|block| block.info == "!").map(|block| {
        Injection {
            span: block.span.clone(),
            command: block.content.clone(),
            setting: Setting::Prose,
        }
    });
    inline.chain(blocks).collect()
}
