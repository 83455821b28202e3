//! The quantities whose scale is known without being stated.

use super::ScaleSource;
use crate::wording::is_any;
use crate::workspace::Config;

const INHERENT: &[&str] = &["confidence", "probability", "similarity"];
const USUAL: &[&str] = &[
    "completeness", "coverage", "precision", "recall", "accuracy", "likelihood", "certainty",
    "agreement", "kappa", "f1", "auc", "proportion", "fraction", "share", "overlap", "sensitivity",
    "specificity", "correlation", "faithfulness", "groundedness", "relevance", "utilization",
    "utilisation", "adoption", "acceptance", "completion", "chance", "conf",
];
/// Those of them that may be negative.
const SIGNED: &[&str] = &["similarity", "kappa", "correlation"];

/// Words for a limit, which leave the quantity before them what it is: "confidence floor".
pub(super) const LIMITS: &[&str] = &[
    "threshold", "thresholds", "floor", "ceiling", "cap", "cutoff", "min", "minimum", "max",
    "maximum", "limit", "target", "bar", "gate", "value", "required", "needed", "band", "range",
    "default",
];

pub(super) const EXTREMES: &[&str] = &["least", "lowest", "highest", "minimum", "maximum"];

/// Names for the bands of a scale.
pub(super) const LEVELS: &[&str] = &["high", "medium", "moderate", "low"];

/// Things that are as often above 1 as below it, and words that only stand for a thing.
pub(super) const MEASURES: &[&str] = &[
    "version", "factor", "multiplier", "multiple", "mean", "average", "median", "weight", "step",
    "section", "skill", "phase", "cost", "price", "temperature", "latency", "duration", "time",
    "timeout", "delay", "size", "scale", "height", "width", "effort", "return", "roi", "its",
    "their", "all",
];

pub(super) struct Vocabulary<'a>(&'a Config);

impl<'a> Vocabulary<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self(config)
    }

    pub fn has_configured(&self) -> bool {
        !self.0.quantities.is_empty()
    }

    /// A configured name of several words goes by its last one that is not "score" or the like.
    pub fn get(&self, word: &str) -> Option<([f64; 2], ScaleSource)> {
        let is_named = |name: &str| {
            super::binding::head(name, &|head| head.eq_ignore_ascii_case(word)).is_some()
        };
        if let Some((_, scale)) = self.0.quantities.iter().find(|(name, _)| is_named(name)) {
            return Some((*scale, ScaleSource::Configured));
        }
        let source = if is_any(word, INHERENT) {
            ScaleSource::Inherent
        } else {
            is_any(word, USUAL).then_some(ScaleSource::Usual)?
        };
        Some(([if is_any(word, SIGNED) { -1.0 } else { 0.0 }, 1.0], source))
    }
}
