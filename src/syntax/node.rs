//! A YAML or JSON value that remembers where it was written.

use super::Span;

#[derive(Debug, Clone, Default)]
pub struct Node {
    /// A quoted scalar's range includes its quotes; a block scalar's omits its header.
    pub span: Span,
    pub value: Value,
}

#[derive(Debug, Clone, Default)]
pub enum Value {
    #[default]
    Null,
    /// Numbers and booleans keep their spelling: `2.70` stays `2.70`.
    Scalar(String, Style),
    List(Vec<Node>),
    /// Keys and values in their order, duplicates included.
    Map(Vec<(Node, Node)>),
    /// Never expanded, so a chain of aliases costs no more than its text.
    Alias,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Quoted,
    Block,
}

#[derive(Debug, Clone)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

impl Node {
    /// The value under `key`. Of duplicates the last wins, as it does in the client.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().rfind(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
    }

    /// A map's entries; none for any other value.
    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// A list's items; none for any other value.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A scalar's text, whatever its type.
    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar(text, _) = &self.value { Some(text) } else { None }
    }

    /// The range of a scalar without its quotes.
    pub fn inner_span(&self) -> Span {
        match self.value {
            Value::Scalar(_, Style::Quoted) if self.span.len() >= 2 => {
                self.span.start + 1..self.span.end - 1
            }
            _ => self.span.clone(),
        }
    }
}

/// A parser's message, with the limit named if that is what the text ran into.
pub(super) fn limit_named(message: String, depth: usize) -> String {
    let is_limit = ["recursion limit", "nesting"].iter().any(|sign| message.contains(sign));
    if is_limit { format!("it nests past the limit of {depth} levels") } else { message }
}
