//! Finds the text that the catalog owns.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::syntax::{Context, Document, Span};

pub const START: &str = "<!-- caf-lint:catalog:start -->";
pub const END: &str = "<!-- caf-lint:catalog:end -->";

static OPENING: LazyLock<Finder> = LazyLock::new(|| Finder::new("<!-- caf-lint:catalog:"));

/// A marker without its partner.
#[derive(Debug)]
pub struct Stray {
    pub span: Span,
    pub message: &'static str,
}

impl Stray {
    pub fn help(&self) -> String {
        format!("The catalog stands between `{START}` and `{END}`, both outside code.")
    }
}

/// The text between each pair of markers. Markers in code are samples.
pub fn regions(doc: &Document) -> Result<Vec<Span>, Stray> {
    let unclosed = |span| Stray { span, message: "the catalog starts here and never ends" };
    let mut regions = Vec::new();
    let mut open: Option<Span> = None;
    for at in OPENING.find_iter(doc.text.as_bytes()) {
        let marker = [START, END].into_iter().find(|marker| doc.text[at..].starts_with(marker));
        let Some(marker) = marker.filter(|_| doc.context(at) == Context::Html) else { continue };
        let span = at..at + marker.len();
        match (open.take(), marker) {
            (None, START) => open = Some(span),
            (Some(start), START) => return Err(unclosed(start)),
            (Some(start), _) => regions.push(start.end..span.start),
            (None, _) => {
                return Err(Stray { span, message: "the catalog ends here and never starts" });
            }
        }
    }
    open.map_or(Ok(regions), |start| Err(unclosed(start)))
}
