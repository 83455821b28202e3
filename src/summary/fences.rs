//! Where a page's fences do not say what its author meant.

use crate::syntax::{Document, Span};

/// The stretches in which a fence opens inside another of the same length. There a sample spills out
/// of its block and real text is swallowed, so the structure says little about what was meant.
pub fn tangles(doc: &Document) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    let mut is_open = false;
    for block in &doc.markdown().code_blocks {
        let text = doc.slice(&block.span).trim_start();
        let fence = &text[..text.len() - text.trim_start_matches('`').len()];
        let opens = |line: &str| {
            line.trim_start()
                .strip_prefix(fence)
                .is_some_and(|info| info.starts_with(char::is_alphabetic))
        };
        let content = doc.slice(&block.content);
        let is_tangled = !fence.is_empty()
            && memchr::memchr(b'`', content.as_bytes()).is_some()
            && content.lines().any(opens);
        match found.last_mut().filter(|_| is_open) {
            Some(tangle) => tangle.end = block.span.end,
            None if is_tangled => found.push(block.span.clone()),
            None => continue,
        }
        is_open = is_tangled || !block.info.is_empty();
    }
    found
}
