use std::cmp::Reverse;

use indexmap::IndexMap;

use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::graph::Graph;
use crate::graph::links::{Cause, Unportable};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("unportable-path", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() || file.kind == Kind::Document {
        return;
    }
    // A page that runs one script twenty times has one fault.
    let mut alike: IndexMap<&str, Vec<Unportable>> = IndexMap::new();
    for path in graph.unportable_paths(file) {
        alike.entry(file.doc.slice(&path.span)).or_default().push(path);
    }
    for (written, places) in alike {
        let surest = places.iter().min_by_key(|place| Reverse(place.certainty));
        let Some(Unportable { span, cause, certainty, better }) = surest else { continue };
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
        let message = format!("`{written}` {fault}");
        let finding = Finding::new((*certainty).into(), file.at(span.clone()), message).help(help);
        findings.push(match better {
            Some(better) => {
                let edits =
                    places.iter().map(|place| (file.at(place.span.clone()), better.clone()));
                finding.fix(Fix::new(format!("write `{better}`"), edits.collect(), None))
            }
            None => finding,
        });
    }
}
