//! The type that a value has, and the type that its key needs.

use crate::syntax::{Node, Style, Value};
use crate::wording::{is_any, pattern};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Text,
    Number,
    Boolean,
    List,
    Map,
    Empty,
}

pattern!(NUMBER = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$");

impl Shape {
    /// `None` for an alias, which is never expanded.
    pub fn of(node: &Node) -> Option<Self> {
        let is_number =
            |text: &str| !text.starts_with(char::is_alphabetic) && NUMBER.is_match(text);
        Some(match &node.value {
            Value::Scalar(text, Style::Plain) if is_any(text, &["true", "false"]) => Self::Boolean,
            Value::Scalar(text, Style::Plain) if is_number(text) => Self::Number,
            Value::Scalar(..) => Self::Text,
            Value::List(_) => Self::List,
            Value::Map(_) => Self::Map,
            Value::Null => Self::Empty,
            Value::Alias => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "a string",
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::List => "a list",
            Self::Map => "a mapping",
            Self::Empty => "empty",
        }
    }
}

/// What is wrong with the value of `key`, if it has none of the `allowed` shapes.
pub fn mismatch(key: &str, value: &Node, allowed: &[Shape]) -> Option<String> {
    let shape = Shape::of(value).filter(|shape| !allowed.contains(shape))?;
    let wanted = allowed.iter().filter(|shape| **shape != Shape::Empty).map(|shape| shape.name());
    let wanted = wanted.collect::<Vec<_>>().join(" or ");
    Some(format!("`{key}` must be {wanted}, but is {}", shape.name()))
}

/// Whether the client reads `node` as a switch that is on.
pub fn is_on(node: &Node) -> bool {
    node.text().is_some_and(|text| is_any(text.trim(), &["true", "yes", "on", "1"]))
}

/// Whether the client reads `node` as a switch.
pub fn is_switch(node: &Node) -> bool {
    let words = ["true", "false", "yes", "no", "on", "off", "1", "0"];
    node.text().is_some_and(|text| is_any(text.trim(), &words))
}
