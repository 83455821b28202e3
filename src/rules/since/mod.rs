//! What history adds to the rules that otherwise judge the tree alone.

use super::Check;

/// Each runs with `--since` under the id beside it, and is heard before the rule's own check.
pub(super) const CHECKS: &[(&str, Check)] = &[];
