//! Quantities that only this library puts on a scale from 0 to 1, such as a "fit score". They are
//! judged only after a known renumbering, and only for values that it explains.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Usage;
use crate::english::quantities::SCORE;
use crate::graph::Graph;
use crate::graph::phases::unshifted;
use crate::graph::quantities::{self, Quantity};
use crate::rules::Finding;
use crate::workspace::{File, Kind, Location};

const FILES_FOR_A_HABIT: usize = 2;

/// What the library shows of one quantity.
#[derive(Default)]
struct Habit {
    /// Where a root document states its scale.
    stated: Option<Location>,
    /// The first condition in each file that compares it with a fraction.
    fractions: Vec<Location>,
    /// Whether it ever has another scale, or a value that the renumbering does not explain.
    is_wider: bool,
}

pub(super) fn check(graph: &Graph) -> Vec<Finding> {
    let Some(shift) = graph.shift() else { return Vec::new() };
    let restored = |file: &File, quantity: &Quantity| {
        unshifted(file.doc.slice(&quantity.span), shift.by, quantity.scale)
    };
    let mut habits: FxHashMap<String, Habit> = FxHashMap::default();
    let mut suspects = Vec::new();
    let files: Vec<&File> =
        graph.library.files.iter().filter(|file| file.is_current_markdown()).collect();
    for file in files.iter().filter(|file| file.kind == Kind::Document) {
        let scales = graph.library.summary(file).quantities.scales(&file.doc);
        for scale in scales.iter().filter(|scale| scale.is_unit()) {
            for name in &scale.names {
                habits
                    .entry(name.clone())
                    .or_default()
                    .stated
                    .get_or_insert(file.at(scale.span.clone()));
            }
        }
    }
    let stated: FxHashSet<String> = habits.keys().cloned().collect();
    let is_stated = |word: &str| stated.contains(&word.to_lowercase());
    let unknown: Vec<Vec<Quantity>> =
        files.par_iter().map(|file| quantities::unknown(graph, file, &is_stated)).collect();
    for (file, found) in files.into_iter().zip(unknown) {
        for quantity in found {
            let habit = habits.entry(quantity.name.clone()).or_default();
            if quantity.scale[1] != 1.0 {
                habit.is_wider = true;
            } else if quantity.is_on_scale() {
                let is_new = quantity.comparison.is_some()
                    && habit.fractions.last().is_none_or(|last| last.file != file.id);
                habit.fractions.extend(is_new.then(|| file.at(quantity.span)));
            } else if let Some(restored) = restored(file, &quantity) {
                suspects.push((file, quantity, restored));
            } else {
                habit.is_wider = true;
            }
        }
    }
    let judge = |(file, quantity, restored): (&File, Quantity, String)| {
        let habit = habits.get(&quantity.name)?;
        // Just above 1 is where open-ended measures live too, so a shift of 1 shows nothing.
        let is_habitual = !habit.is_wider
            && quantity.name != SCORE[0]
            && shift.by.abs() >= 2
            && habit.fractions.len() >= FILES_FOR_A_HABIT;
        let (at, fact) = match &habit.stated {
            Some(stated) => (stated, "the scale".to_owned()),
            None => (
                habit.fractions.first().filter(|_| is_habitual)?,
                format!("{} as the library gives it elsewhere", quantity.name),
            ),
        };
        Some(
            super::finding(graph, file, &quantity, &Usage::default(), Some(restored))
                .evidence(at.clone(), fact),
        )
    };
    suspects.into_iter().filter_map(judge).collect()
}
