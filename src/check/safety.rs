//! The one place that calls a fix safe.

use crate::english::{Page, Scope, Stance};
use crate::graph::Graph;
use crate::rules::{Finding, Proof, Severity};
use crate::workspace::Location;

/// Withdraws a fix that changes nothing, and marks as safe one that is proven and may be made.
pub(super) fn judge(graph: &Graph, finding: &mut Finding) {
    let library = graph.library;
    finding.fix.take_if(|fix| {
        fix.edits.iter().all(|(at, text)| library.file(at.file).doc.slice(&at.span) == text)
    });
    if let Some(fix) = &mut finding.fix {
        let allows = |proof| fix.edits.iter().all(|(at, _)| may_edit(graph, at, proof));
        fix.safe = finding.severity > Severity::Info && fix.proof.is_some_and(allows);
    }
}

fn may_edit(graph: &Graph, at: &Location, proof: Proof) -> bool {
    let file = graph.library.file(at.file);
    // A build or a sync would undo the edit.
    if matches!(file.page(), Page::Generated | Page::Foreign) {
        return proof == Proof::Generated;
    }
    // A copy follows its original. While they agree, an edit would only set them apart.
    if graph.library.original(file).is_some_and(|original| original.doc.text == file.doc.text) {
        return proof == Proof::Generated;
    }
    let reading = || graph.reading(file, &at.span);
    match proof {
        // These put back or keep what the author wrote, whatever the sentence makes of it.
        Proof::Syntax | Proof::Generated | Proof::Configured | Proof::History | Proof::Shift => {
            true
        }
        // A link is there to be followed, from a changelog too.
        Proof::Route => reading().is_none_or(|reading| {
            reading.scope > Scope::Sentence || reading.stance != Stance::Foreign
        }),
        Proof::ClosedCount => reading().is_none(),
        // A sample or an option that names one of the library's own things is repaired with it.
        Proof::Spelling | Proof::Declaration | Proof::Numbering => {
            reading().is_none_or(|reading| {
                matches!(reading.stance, Stance::Optional)
                    || reading.stance == Stance::Example && reading.scope > Scope::Sentence
            })
        }
    }
}
