//! The notation in which the formats of manifests are written down.

use super::shape::Shape;
use crate::syntax::Node;

pub enum Type {
    Any,
    Boolean,
    Text,
    /// A string that passes a test, and the words for one.
    Matching(&'static str, fn(&str) -> bool),
    /// A number that passes a test, and the words for one.
    Number(&'static str, fn(f64) -> bool),
    OneOf(&'static [&'static str]),
    Path(Leads),
    List(&'static Type),
    /// The types of its keys and of its values.
    Map(&'static Type, &'static Type),
    Object(&'static Object),
    /// An object whose form one key chooses. A form called "" is for one without that key.
    Tagged(&'static str, &'static [(&'static str, &'static Object)]),
    /// The first of these that has the value's shape.
    Either(&'static [Type]),
}

pub struct Object {
    /// What a message calls one.
    pub name: &'static str,
    pub required: &'static [(&'static str, Type)],
    pub optional: &'static [(&'static str, Type)],
    /// Whether any other key is a fault.
    pub is_closed: bool,
    /// What is wrong with it as a whole, once each value has its type.
    pub flaw: fn(&Node) -> Option<&'static str>,
}

/// What a path from a plugin's folder must lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leads {
    Folder,
    /// A file with one of these endings. Any other path makes the manifest invalid.
    File(&'static [&'static str]),
    /// A folder, or a file with this ending. Any other file is passed over.
    FolderOr(&'static str),
}

/// What the user is left without when a value is invalid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loss {
    Marketplace,
    Entry,
    Plugin,
    /// The words for the part that is dropped.
    Part(&'static str),
    /// Nothing but the validator's approval.
    Validation,
}

pub const OPEN: Object =
    Object { name: "", required: &[], optional: &[], is_closed: false, flaw: |_| None };

pub const FILLED: Type = Type::Matching("a string that is not empty", |text| !text.is_empty());
pub const URL: Type = Type::Matching("a URL, with its `https://`", is_url);
pub const POSITIVE: Type = Type::Number("a number above 0", |number| number > 0.0);
pub const NUMBER: Type = Type::Number("a number", |_| true);
pub const TEXTS: Type = Type::List(&Type::Text);
pub const TEXT_MAP: Type = Type::Map(&Type::Text, &Type::Text);
pub const ANY_MAP: Type = Type::Map(&Type::Text, &Type::Any);

impl Type {
    /// The shapes that a value of this type can have. None if it can have any.
    pub fn shapes(&self) -> Vec<Shape> {
        match self {
            Self::Any => Vec::new(),
            Self::Boolean => vec![Shape::Boolean],
            Self::Text | Self::Matching(..) | Self::OneOf(_) | Self::Path(_) => vec![Shape::Text],
            Self::Number(..) => vec![Shape::Number],
            Self::List(_) => vec![Shape::List],
            Self::Map(..) | Self::Object(_) | Self::Tagged(..) => vec![Shape::Map],
            Self::Either(choices) => choices.iter().flat_map(Self::shapes).collect(),
        }
    }
}

impl Object {
    pub fn keys(&self) -> impl Iterator<Item = &(&'static str, Type)> {
        self.required.iter().chain(self.optional)
    }
}

impl Loss {
    /// What the user would see, as the end of a sentence.
    pub fn effect(self) -> String {
        match self {
            Self::Marketplace => "so the marketplace cannot be added".into(),
            Self::Entry => "so this plugin cannot be installed".into(),
            Self::Plugin => "so the whole plugin does not load".into(),
            Self::Part(part) => format!("so the client drops {part}"),
            Self::Validation => "so `claude plugin validate` fails, though the plugin loads".into(),
        }
    }
}

pub fn is_url(text: &str) -> bool {
    text.split_once(':').is_some_and(|(scheme, rest)| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+.-".contains(c))
            && !rest.trim_start_matches('/').is_empty()
    })
}
