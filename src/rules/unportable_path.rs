use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::Graph;
use crate::graph::links::{Cause, Unportable};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("unportable-path", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() || file.kind == Kind::Document {
        return;
    }
    for Unportable { span, cause, certainty, better } in graph.unportable_paths(file) {
        let (fault, help) = match cause {
            Cause::Home => {
                ("is in one person's home folder", "Start it from `~`, or ask the user for it.")
            }
            Cause::LooseInstall => (
                "is not where a plugin's skills are installed",
                "Start it from the skill's or the plugin's folder.",
            ),
            Cause::Checkout => (
                "is found only when the command runs in this checkout",
                "Commands run in the user's project, so start it from the plugin's folder.",
            ),
            Cause::OutsidePlugin => (
                "is outside the plugin, and is not installed with it",
                "Move the file into the plugin, or put a symbolic link to it there.",
            ),
        };
        let message = format!("`{}` {fault}", file.doc.slice(&span));
        let finding = Finding::new(certainty.into(), file.at(span), message).help(help);
        findings.push(match better {
            Some(better) => finding.replace(better, None),
            None => finding,
        });
    }
}
