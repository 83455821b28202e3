//! Builds [`Node`]s from YAML events.

use granit_parser::{Event, Parser, ScalarStyle};

use super::node::limit_named;
use super::{Node, Span, Style, SyntaxError, Value};

/// Real frontmatter stays under ten.
const MAX_DEPTH: usize = 64;

/// Parses the YAML in `text[within]`. Ranges are offsets in `text`.
pub fn parse(text: &str, within: Span) -> Result<Node, SyntaxError> {
    let base = within.start;
    let mut open: Vec<(usize, Vec<Node>)> = Vec::new();
    let mut root = None;
    let limits =
        granit_parser::options! { flow_nesting_limit: MAX_DEPTH, block_nesting_limit: MAX_DEPTH };
    for event in Parser::new_from_str_with_options(&text[within.clone()], limits) {
        let (event, span) = event.map_err(|error| SyntaxError {
            offset: text.floor_char_boundary(base + error.marker().byte_offset().unwrap_or(0)),
            message: limit_named(error.info(), MAX_DEPTH),
        })?;
        let span = span.byte_range().unwrap_or_default();
        let mut span =
            text.floor_char_boundary(base + span.start)..text.floor_char_boundary(base + span.end);
        let value = match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                open.push((span.start, Vec::new()));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let (start, children) = open.pop().unwrap_or_default();
                // A block collection ends with an empty event at whatever follows it.
                let end = children
                    .last()
                    .filter(|_| span.is_empty())
                    .map_or(span.end, |last| last.span.end);
                span = start..end.max(start);
                if matches!(event, Event::SequenceEnd { .. }) {
                    Value::List(children)
                } else {
                    pairs(children)
                }
            }
            Event::Scalar { value, style, .. } => scalar(value.into_owned(), style),
            Event::Alias { .. } => Value::Alias,
            _ => continue,
        };
        let node = Node { span, value };
        match open.last_mut() {
            Some((_, children)) => children.push(node),
            None => root = root.or(Some(node)),
        }
    }
    Ok(root.unwrap_or(Node { span: base..base, value: Value::Null }))
}

fn scalar(text: String, style: ScalarStyle) -> Value {
    match style {
        ScalarStyle::Plain { .. } if matches!(&*text, "" | "~" | "null" | "Null" | "NULL") => {
            Value::Null
        }
        ScalarStyle::Plain { .. } => Value::Scalar(text, Style::Plain),
        ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => {
            Value::Scalar(text, Style::Quoted)
        }
        _ => Value::Scalar(text, Style::Block),
    }
}

fn pairs(children: Vec<Node>) -> Value {
    let mut children = children.into_iter();
    let mut pairs = Vec::with_capacity(children.len() / 2);
    pairs.extend(std::iter::from_fn(|| children.next().zip(children.next())));
    Value::Map(pairs)
}
