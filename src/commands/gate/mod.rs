//! The pull-request gate: telling new findings from known ones, and setting a library up.

pub mod baseline;
mod changed;
pub mod identity;
pub mod init;
mod named_file;

pub use baseline::Baseline;
pub use changed::inherited;
pub use named_file::locate;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::Library;
use identity::Identity;

pub struct Comparison {
    /// One for each finding.
    pub is_known: Vec<bool>,
    /// The known findings that are no longer there, in their order.
    pub unmatched: Vec<Identity>,
}

/// Matches what was `found` with what is `known`. A known finding whose file is gone is looked for
/// in other files, so that renaming a skill does not make its old findings new.
pub fn compare(library: &Library, found: &[Identity], known: &[Identity]) -> Comparison {
    let mut waiting: FxHashSet<&Identity> = known.iter().collect();
    let mut is_known: Vec<bool> = found.iter().map(|identity| waiting.remove(identity)).collect();
    let mut moved: FxHashMap<&str, Vec<&Identity>> = FxHashMap::default();
    for entry in known
        .iter()
        .filter(|entry| waiting.contains(entry) && library.file_at(&entry.path).is_none())
    {
        moved.entry(&entry.id).or_default().push(entry);
    }
    for (identity, is_known) in found.iter().zip(&mut is_known).filter(|(_, is_known)| !**is_known)
    {
        *is_known = moved
            .get_mut(&*identity.id)
            .and_then(Vec::pop)
            .is_some_and(|entry| waiting.remove(entry));
    }
    Comparison {
        is_known,
        unmatched: known.iter().filter(|entry| waiting.contains(entry)).cloned().collect(),
    }
}
