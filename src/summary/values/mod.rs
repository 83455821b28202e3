//! The thresholds, weights, limits and defaults that a file states, each under its name.

mod named;
pub mod script;
mod series;
mod tally;

use std::sync::OnceLock;

use crate::english::quantities::{UNITS, is_plural};
use crate::english::values::unit;
use crate::syntax::{Document, Span, Token, TokenKind};
pub use named::{Form, Setting};
pub use series::Series;
pub use tally::{tallies, versions};

/// By how much a value changes when only its unit does.
const CONVERSIONS: &[f64] =
    &[24.0, 60.0, 100.0, 1e3, 1024.0, 3600.0, 6e4, 86400.0, 1e6, 1_048_576.0, 3.6e6];

#[derive(Default)]
pub struct Values {
    settings: OnceLock<Vec<Setting>>,
    series: OnceLock<Vec<Series>>,
}

/// A number or a range, and its unit.
#[derive(Debug, Clone)]
pub struct Amount {
    /// Without the unit.
    pub span: Span,
    pub ends: [f64; 2],
    /// Empty if none is written.
    pub unit: String,
}

impl Values {
    pub fn settings(&self, doc: &Document) -> &[Setting] {
        self.settings.get_or_init(|| named::find(doc))
    }

    pub fn series(&self, doc: &Document) -> &[Series] {
        self.series.get_or_init(|| series::find(doc))
    }
}

impl Amount {
    /// The amount that `tokens` open with, and what follows it.
    pub fn read<'a, 'b>(tokens: &'b [Token<'a>]) -> Option<(Self, &'b [Token<'a>])> {
        let value = |token: &Token| token.value().filter(|_| token.kind == TokenKind::Number);
        let (first, last, rest) = match tokens {
            [first, dash, last, rest @ ..]
                if dash.is_any(&["-", "–", "to"]) && value(last).is_some() =>
            {
                (first, last, rest)
            }
            [only, rest @ ..] => (only, only, rest),
            [] => return None,
        };
        let is_unit = |word: &&Token| word.is_any(UNITS) && !word.is("per") || is_plural(word);
        let written = rest.first().filter(is_unit);
        let unit = written.map(|word| unit(word.text)).unwrap_or_default();
        let amount =
            Self { span: first.start..last.span().end, ends: [value(first)?, value(last)?], unit };
        Some((amount, &rest[usize::from(written.is_some())..]))
    }

    pub fn is_range(&self) -> bool {
        self.ends[0] != self.ends[1]
    }

    /// Whether the two cannot be one value, in whatever units.
    pub fn contradicts(&self, other: &Self) -> bool {
        let ratio = (self.ends[0] / other.ends[0]).max(other.ends[0] / self.ends[0]);
        let is_converted = || CONVERSIONS.iter().any(|factor| (ratio / factor - 1.0).abs() < 1e-6);
        let lacks_unit = self.unit.is_empty() || other.unit.is_empty();
        self.ends != other.ends
            && self.is_range() == other.is_range()
            && (self.unit == other.unit && !lacks_unit || lacks_unit && !is_converted())
    }
}
