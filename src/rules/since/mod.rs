//! What history adds to the rules that otherwise judge the tree alone.

mod compared;
mod nature;

pub(super) use compared::{Compared, each_file, overlapping};
pub(super) use nature::{Nature, nature};

use super::Check;

/// Each runs with `--since` under the id beside it, and is heard before the rule's own check.
pub const CHECKS: &[(&str, Check)] = &[
    ("phase-drift", Check::History(super::phase_drift::check_since)),
    ("step-drift", Check::History(super::step_drift::check_since)),
];
