//! The one place that calls a fix safe.

use crate::graph::Graph;
use crate::rules::{Finding, Severity};

/// Withdraws a fix that changes nothing, and marks a proven one safe.
pub(super) fn judge(graph: &Graph, finding: &mut Finding) {
    let library = graph.library;
    finding.fix.take_if(|fix| {
        fix.edits.iter().all(|(at, text)| library.file(at.file).doc.slice(&at.span) == text)
    });
    if let Some(fix) = &mut finding.fix {
        fix.safe = fix.proof.is_some() && finding.severity > Severity::Info;
    }
}
