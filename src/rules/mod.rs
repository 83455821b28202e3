//! A file per rule, which compares references with symbols. Nothing here touches the disk.

pub mod custom;
mod dead_name;
mod finding;
pub mod loading;

mod accidental_argument;
mod accidental_command;
mod broken_link;
mod collateral_edit;
mod contract_drift;
mod diverged_copy;
mod diverged_value;
mod duplicate_name;
mod hidden_unicode;
mod invalid_description;
mod invalid_field;
mod invalid_frontmatter;
mod invalid_hook;
mod invalid_manifest;
mod invalid_name;
mod invalid_registry;
mod invalid_wait;
mod leaf_tools;
mod leaked_secret;
pub mod listing_budget;
mod misplaced_skill;
mod missing_field;
mod name_mismatch;
mod phase_drift;
pub mod stale_catalog;
mod stale_count;
mod stale_registry;
mod step_drift;
mod threshold_range;
mod truncated_value;
mod unclosed_fence;
mod ungranted_tool;
mod unknown_agent;
mod unknown_command;
mod unknown_flag;
mod unknown_skill;
mod unknown_tool;
mod unlisted_plugin;
mod unlisted_skill;
mod unportable_path;
mod unreachable_skill;
mod unreadable_file;
mod unreleased_change;
pub mod unused_suppression;
mod version_mismatch;
mod weight_sum;
mod wrong_install_name;

pub use finding::{Finding, Fix, Proof, Severity};

use crate::graph::Graph;
use crate::history::{Branch, History};
use crate::workspace::File;

/// Every built-in rule. Where two report the same token, the earlier one is heard.
pub const RULES: &[Rule] = &[
    collateral_edit::RULE,
    contract_drift::RULE,
    phase_drift::RULE,
    weight_sum::RULE,
    threshold_range::RULE,
    broken_link::RULE,
    unportable_path::RULE,
    unknown_flag::RULE,
    unknown_skill::RULE,
    unknown_agent::RULE,
    unknown_command::RULE,
    wrong_install_name::RULE,
    stale_count::RULE,
    unlisted_skill::RULE,
    unlisted_plugin::RULE,
    step_drift::RULE,
    diverged_value::RULE,
    diverged_copy::RULE,
    version_mismatch::RULE,
    unreleased_change::RULE,
    stale_catalog::RULE,
    stale_registry::RULE,
    invalid_registry::RULE,
    invalid_wait::RULE,
    unreadable_file::RULE,
    misplaced_skill::RULE,
    unreachable_skill::RULE,
    invalid_frontmatter::RULE,
    missing_field::RULE,
    invalid_name::RULE,
    name_mismatch::RULE,
    duplicate_name::RULE,
    invalid_description::RULE,
    invalid_field::RULE,
    unknown_tool::RULE,
    truncated_value::RULE,
    invalid_manifest::RULE,
    invalid_hook::RULE,
    accidental_argument::RULE,
    accidental_command::RULE,
    ungranted_tool::RULE,
    unclosed_fence::RULE,
    leaked_secret::RULE,
    hidden_unicode::RULE,
    listing_budget::RULE,
    leaf_tools::RULE,
    unused_suppression::RULE,
];

/// What `--since` adds to the rules that otherwise judge the tree alone. Each is heard first.
pub const SINCE: &[(&str, Check)] = &[
    ("phase-drift", Check::History(phase_drift::check_since)),
    ("step-drift", Check::History(step_drift::check_since)),
];

/// The runs of [`RULES`] that are listed together: each one's title and its first rule.
const GROUPS: &[(&str, &str)] = &[
    ("Phases and quantities", "collateral-edit"),
    ("Links, paths and names", "broken-link"),
    ("Counts, lists and steps", "stale-count"),
    ("Values and copies", "diverged-value"),
    ("Catalog, registry and workflow", "stale-catalog"),
    ("Loading", "unreadable-file"),
    ("Text that misleads or leaks", "accidental-argument"),
    ("Upkeep", "listing-budget"),
];

/// The built-in rules under their titles.
pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Rule])> {
    let runs = RULES.chunk_by(|_, next| GROUPS.iter().all(|(_, first)| *first != next.id));
    GROUPS.iter().map(|(title, _)| *title).zip(runs)
}

pub struct Rule {
    pub id: &'static str,
    /// The gravest of its findings.
    pub severity: Severity,
    /// Its page in `rules/`.
    pub page: &'static str,
    pub check: Check,
}

pub enum Check {
    /// Runs on each readable file in scope, in parallel. The rule picks the kinds it is about.
    File(fn(&Graph, &File, &mut Vec<Finding>)),
    /// Runs once, after the file checks.
    Library(fn(&Graph, &mut Vec<Finding>)),
    /// One of each. The first also summarizes what the second will read, while the file is parsed.
    Both(fn(&Graph, &File, &mut Vec<Finding>), fn(&Graph, &mut Vec<Finding>)),
    /// Runs once, after the dead names are found.
    Names(fn(&Graph, &mut Vec<Finding>)),
    /// Runs once, and only with `--since`.
    History(fn(&Graph, &History, &mut Vec<Finding>)),
    /// Runs once, and only with `--changed`. Its findings are advice unless it is selected by name.
    Demand(fn(&Graph, &Branch, &mut Vec<Finding>)),
    /// The engine reports it.
    Engine,
}

impl Rule {
    pub fn named(id: &str) -> Option<&'static Rule> {
        RULES.iter().find(|rule| rule.id == id)
    }

    /// Its best fix by its page's "Fix" section: "safe", "unsafe" or "none".
    pub fn fix(&self) -> &'static str {
        let (_, rest) = self.page.split_once("\n## Fix").unwrap_or_default();
        let section = rest.split("\n## ").next().unwrap_or_default().trim();
        match section {
            _ if section.starts_with("None") => "none",
            _ if section.starts_with("Unsafe") && !crate::wording::has_any(section, &["safe"]) => {
                "unsafe"
            }
            _ => "safe",
        }
    }

    /// The first paragraph of its page, on one line.
    pub fn summary(&self) -> String {
        let lines = self.page.lines().skip(2).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join(" ")
    }
}

macro_rules! rule {
    ($id:literal, $severity:expr, $check:expr) => {
        $crate::rules::Rule {
            id: $id,
            severity: $severity,
            page: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/", $id, ".md")),
            check: $check,
        }
    };
}
use rule;
