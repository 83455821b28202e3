//! A skill, agent or command that no manifest loads, or that its caller or anyone cannot invoke.

mod closed;
mod omitted;

use super::{Check, Finding, Rule, Severity, rule};
use crate::client::Target;
use crate::graph::Graph;
use crate::workspace::File;

pub const RULE: Rule = rule!("unreachable-skill", Severity::Warning, Check::Both(in_file, check));

fn in_file(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if graph.library.config.target == Target::ClaudeCode {
        closed::in_file(graph, file, findings);
    }
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    if graph.library.config.target == Target::ClaudeCode {
        omitted::check(graph.library, findings);
        closed::check(graph, findings);
    }
}
