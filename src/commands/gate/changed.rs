//! The findings that a branch inherited.

use std::sync::Arc;

use super::identity::{self, Identity};
use crate::check::{self, Selection};
use crate::error::Result;
use crate::graph::Library;
use crate::history;
use crate::rules::{self};

/// What was already found where this branch left `revision`. The whole library is checked as it
/// was, since a change to one file can make another wrong. `selection` learns what the branch
/// removed or renamed.
pub fn inherited(
    library: &Library,
    selection: &mut Selection,
    revision: &str,
) -> Result<Vec<Identity>> {
    let base = library.at_branch_point(revision)?;
    if selection.history.is_none() {
        selection.gone = history::gone_since(&base, library, &format!("at `{revision}`"));
    }
    let branch = Arc::new(history::Branch::new(base, library, revision)?);
    selection.branch = Some(branch.clone());
    let base = &branch.base;
    let custom = base.config.custom.iter().map(|rule| rule.id.get_ref().as_str());
    let ids = rules::RULES.iter().map(|rule| rule.id).chain(custom);
    let running: Vec<String> =
        ids.filter(|id| selection.is_enabled(id)).map(String::from).collect();
    // If the old configuration could not run, nothing was known, and the branch may be its repair.
    let Ok(then) = Selection::new(base, &running, &[]) else { return Ok(Vec::new()) };
    Ok(identity::of(base, &check::check(base, &then)))
}
