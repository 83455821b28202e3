//! What an earlier renumbering added to each phase number.

use std::collections::BTreeMap;

use super::Strength;
use crate::graph::Graph;
use crate::workspace::{CONFIG_FILE, Location};

#[derive(Debug, Clone)]
pub struct Shift {
    pub by: i32,
    /// The setting, or one of the mentions that it was inferred from.
    pub at: Location,
    /// How many mentions it was inferred from; 0 if it is configured.
    pub witnesses: usize,
}

impl Shift {
    /// Whether `written` is `right` shifted once too often or once too seldom.
    pub fn explains(&self, written: i32, right: i32) -> bool {
        (written - right).abs() == self.by.abs()
    }

    /// The renumbering as a finding's evidence.
    pub fn evidence(&self) -> (Location, String) {
        let fact = match self.witnesses {
            0 => format!("a renumbering added {}", self.by),
            count => {
                format!("one of {count} phase numbers that a renumbering left off by {}", self.by)
            }
        };
        (self.at.clone(), fact)
    }
}

/// A mention that was missed is behind by the shift and one that was hit twice is ahead by it, so
/// the drift shows its size but not its sign. An inferred shift is given as positive.
pub(in crate::graph) fn shift(graph: &Graph) -> Option<Shift> {
    let library = graph.library;
    if let Some((set, file)) =
        library.config.migration.shift.as_ref().zip(library.file_at(CONFIG_FILE))
    {
        return Some(Shift {
            by: i32::from(*set.get_ref()),
            at: file.at(set.span()),
            witnesses: 0,
        })
        .filter(|shift| shift.by != 0);
    }
    let mut by_size: BTreeMap<i32, Vec<Location>> = BTreeMap::new();
    for file in library.files.iter().filter(|file| file.is_current_markdown()) {
        for mention in graph.phase_claims(file) {
            if let Some(proof) =
                mention.contradiction().filter(|proof| proof.strength >= Strength::Likely)
                && !graph.is_disowned(file, mention)
            {
                by_size
                    .entry((mention.number - proof.phase).abs())
                    .or_default()
                    .push(file.at(mention.span.clone()));
            }
        }
    }
    let total: usize = by_size.values().map(Vec::len).sum();
    let (by, witnesses) = by_size
        .into_iter()
        .find(|(_, witnesses)| witnesses.len() >= 2 && witnesses.len() * 3 >= total * 2)?;
    Some(Shift { by, at: witnesses[0].clone(), witnesses: witnesses.len() })
}

/// `number` as it was before `shift` was added to it, if that puts it within `scale`. The digits
/// after the point stay as they were written.
pub fn unshifted(number: &str, shift: i32, scale: [f64; 2]) -> Option<String> {
    // A search-and-replace rewrites only the digits before the point: 0.7 becomes 2.7 or -2.7.
    let (whole, fraction) = number.split_once('.')?;
    let whole: i32 = whole.parse().ok()?;
    let before =
        format!("{}.{fraction}", if whole < 0 { whole + shift.abs() } else { whole - shift.abs() });
    (scale[0].max(0.0)..=scale[1]).contains(&before.parse().ok()?).then_some(before)
}
