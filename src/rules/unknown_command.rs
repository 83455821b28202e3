use super::{Check, Rule, Severity, dead_name, rule};
use crate::graph::Noun;

pub const RULE: Rule = rule!(
    "unknown-command",
    Severity::Error,
    Check::Names(|graph, findings| dead_name::check(graph, Noun::Command, findings))
);
