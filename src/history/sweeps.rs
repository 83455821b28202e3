//! Tells the commits that renumbered from those in which a person changed a number on purpose.

use std::collections::{BTreeMap, BTreeSet};

use super::Trace;
use crate::syntax::{Document, Span};
use crate::wording::has_any;

/// Fewer changes than this could be a coincidence.
const PATTERN: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Sweeps {
    pub steps: BTreeSet<usize>,
    /// The sweeps that replaced whole numbers blindly. Most take only "Phase N" and dotted numbers.
    pub of_integers: BTreeSet<usize>,
}

#[derive(Default)]
struct Tally {
    following: usize,
    other: usize,
    files: usize,
}

impl Sweeps {
    /// `of_facts` are the steps in which skills changed their phase.
    pub fn find(traces: &[&Trace], of_facts: BTreeSet<usize>) -> Self {
        let mut tallies: BTreeMap<usize, Tally> = BTreeMap::new();
        for trace in traces {
            let mut seen = BTreeSet::new();
            for edit in trace.numbers.iter().flatten().flat_map(|number| &number.edits) {
                let tally = tallies.entry(edit.step).or_default();
                tally.following += usize::from(edit.follows_renumbering);
                tally.other += usize::from(!edit.follows_renumbering);
                tally.files += usize::from(edit.follows_renumbering && seen.insert(edit.step));
            }
        }
        tallies.retain(|_, tally| tally.following >= PATTERN && tally.following > tally.other);
        let mut steps = of_facts;
        steps.extend(tallies.iter().filter(|(_, tally)| tally.files > 1).map(|(step, _)| step));
        if steps.is_empty() {
            steps.extend(
                tallies.iter().max_by_key(|(_, tally)| tally.following).map(|(step, _)| step),
            );
        }
        let of_integers =
            steps.iter().copied().filter(|step| took_integers(traces, *step)).collect();
        Self { steps, of_integers }
    }
}

/// Whether `step` changed most of the free-standing integers in the files that it touched, counting
/// only the values that it changed somewhere.
fn took_integers(traces: &[&Trace], step: usize) -> bool {
    let mut by_value: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for trace in traces {
        let numbers = || trace.numbers.iter().flatten();
        if !numbers().flat_map(|number| &number.edits).any(|edit| edit.step == step) {
            continue;
        }
        for number in numbers().filter(|number| is_free_integer(&trace.doc, &number.span)) {
            match number.edits.iter().find(|edit| edit.step == step && edit.follows_renumbering) {
                Some(edit) => by_value.entry(edit.was()).or_default().0 += 1,
                None => by_value.entry(trace.doc.slice(&number.span)).or_default().1 += 1,
            }
        }
    }
    let changed = by_value.values().filter(|(moved, _)| *moved > 0);
    let (moved, stayed) = changed.fold((0, 0), |sum, tally| (sum.0 + tally.0, sum.1 + tally.1));
    moved >= 2 * PATTERN && moved > 4 * stayed
}

/// Whether it stands between spaces, with no "phase" on its line before it.
fn is_free_integer(doc: &Document, span: &Span) -> bool {
    let (before, after) = super::numbers::on_line(doc, span, 400);
    before.ends_with(' ')
        && after.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase))
        && !doc.slice(span).contains('.')
        && !has_any(before, &["phase", "phases"])
}
