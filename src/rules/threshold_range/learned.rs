//! Quantities that only this library puts on a scale from 0 to 1, such as a "fit score". They are
//! judged only after a known renumbering, and only for values that it explains.

use rustc_hash::FxHashMap;

use super::Usage;
use crate::english::quantities::SCORE;
use crate::graph::Graph;
use crate::graph::phases::unshifted;
use crate::graph::quantities::Quantity;
use crate::rules::Finding;
use crate::workspace::{File, Location};

const FILES_FOR_A_HABIT: usize = 2;

/// What the library shows of one quantity.
#[derive(Default)]
struct Habit {
    /// The first condition in each file that compares it with a fraction.
    fractions: Vec<Location>,
    /// Whether it ever has another scale, or a value that the renumbering does not explain.
    is_wider: bool,
}

pub(super) fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    let Some(shift) = graph.shift() else { return };
    let restored = |file: &File, quantity: &Quantity| {
        unshifted(file.doc.slice(&quantity.span), shift.by, quantity.scale)
    };
    let mut habits: FxHashMap<&str, Habit> = FxHashMap::default();
    let mut suspects = Vec::new();
    for file in graph.library.files.iter().filter(|file| file.is_current_markdown()) {
        for quantity in graph.unknown_quantities(file) {
            let habit = habits.entry(&quantity.name).or_default();
            if quantity.scale[1] != 1.0 {
                habit.is_wider = true;
            } else if quantity.is_on_scale() {
                let is_new = quantity.comparison.is_some()
                    && habit.fractions.last().is_none_or(|last| last.file != file.id);
                habit.fractions.extend(is_new.then(|| file.at(quantity.span.clone())));
            } else if let Some(restored) = restored(file, quantity) {
                suspects.push((file, quantity, restored));
            } else {
                habit.is_wider = true;
            }
        }
    }
    let judge = |(file, quantity, restored): (&File, &Quantity, String)| {
        let habit = habits.get(&*quantity.name)?;
        // Just above 1 is where open-ended measures live too, so a shift of 1 shows nothing.
        let is_habitual = !habit.is_wider
            && quantity.name != SCORE[0]
            && shift.by.abs() >= 2
            && habit.fractions.len() >= FILES_FOR_A_HABIT;
        let (at, fact) = match graph.stated_scales().get(&quantity.name) {
            Some(stated) => (stated, "the scale".to_owned()),
            None => (
                habit.fractions.first().filter(|_| is_habitual)?,
                format!("{} as the library gives it elsewhere", quantity.name),
            ),
        };
        Some(
            super::finding(graph, file, quantity, &Usage::default(), Some(restored))
                .evidence(at.clone(), fact),
        )
    };
    findings.extend(suspects.into_iter().filter_map(judge));
}
