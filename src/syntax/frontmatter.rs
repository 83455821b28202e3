//! Splits frontmatter from the body and reads its YAML.

use super::{Node, Span, Style, SyntaxError, Value, yaml};
use crate::wording::offset_in;

#[derive(Debug)]
pub struct Frontmatter {
    pub fence: Fence,
    /// The YAML between the fences; empty without them.
    pub span: Span,
    /// After a syntax error this holds the `key: value` lines that could still be read, so that one
    /// broken line does not take a skill's name and phase with it.
    pub root: Node,
    pub error: Option<SyntaxError>,
    pub body_start: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fence {
    Closed,
    /// The first line is `---` and no later one is.
    Unclosed,
    Absent,
}

impl Frontmatter {
    pub(super) fn parse(text: &str, start: usize) -> Self {
        let is_fence = |line: &&str| line.trim_end() == "---";
        let without = |fence| Self {
            fence,
            span: start..start,
            root: Node::default(),
            error: None,
            body_start: start,
        };
        let mut lines = text[start..].split_inclusive('\n');
        let Some(opening) = lines.next().filter(is_fence) else {
            return without(Fence::Absent);
        };
        let Some(closing) = lines.find(is_fence) else {
            return without(Fence::Unclosed);
        };
        let span = start + opening.len()..offset_in(text, closing);
        let (root, error) = match yaml::parse(text, span.clone()) {
            Ok(root) => (root, None),
            Err(error) => (salvage(text, span.clone()), Some(error)),
        };
        Self { fence: Fence::Closed, body_start: span.end + closing.len(), span, root, error }
    }
}

fn salvage(text: &str, span: Span) -> Node {
    let scalar = |part: &str| {
        let start = offset_in(text, part);
        Node {
            span: start..start + part.len(),
            value: Value::Scalar(part.to_owned(), Style::Plain),
        }
    };
    let entries = text[span.clone()]
        .lines()
        .filter(|line| line.starts_with(char::is_alphabetic))
        .filter_map(|line| line.split_once(": "))
        .map(|(key, value)| (scalar(key), scalar(value.trim().trim_matches(['"', '\'']))));
    Node { value: Value::Map(entries.collect()), span }
}
