//! Numbers on an evident scale.

use super::Mentions;
use crate::library::{File, Library};

use crate::document::Span;

/// A number whose quantity, and so whose scale, is evident from the text.
#[derive(Debug, Clone)]
pub struct Quantity {
    pub span: Span,
    pub value: f64,
    /// In lower case: "confidence".
    pub name: String,
    /// The least and the greatest value of its scale.
    pub scale: [f64; 2],
    pub comparison: Option<Comparison>,
}

/// How a condition compares the quantity with the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Below,
    Above,
}

pub(super) fn scan(_mentions: &Mentions, _file: &File) -> Vec<Quantity> {
    Vec::new()
}
