//! The lines that open and close fenced code.

use super::{Document, Span};

/// A line that is nothing but a fence and, if it can only open one, its language.
#[derive(Debug, Clone)]
pub struct FenceLine<'a> {
    /// The backticks or tildes.
    pub span: Span,
    pub info: &'a str,
    pub column: usize,
}

impl Document {
    /// The fence-shaped lines in `span` whose fence is `opening` or longer, in order.
    pub fn fence_lines<'a>(
        &'a self,
        span: Span,
        opening: &'a str,
    ) -> impl Iterator<Item = FenceLine<'a>> {
        let (text, mut reached) = (self.slice(&span), 0);
        let mark = opening.bytes().next().unwrap_or(b'`');
        memchr::memchr_iter(mark, text.as_bytes()).filter_map(move |at| {
            let start = Some(span.start + at).filter(|start| *start >= reached)?;
            text[at..].starts_with(opening).then_some(())?;
            let rest = self.text[start..].lines().next()?;
            reached = start + rest.len();
            let info = rest.trim_start_matches(|c| opening.starts_with(c));
            let margin =
                self.text[..start].bytes().rev().take_while(|byte| b" \t>".contains(byte)).count();
            let is_first =
                start - margin <= self.start() || self.text[..start - margin].ends_with('\n');
            let fence = start..reached - info.len();
            ((is_first || at == 0) && !info.contains('`')).then(|| FenceLine {
                span: fence,
                info: info.trim(),
                column: if is_first { margin } else { 3 },
            })
        })
    }
}
