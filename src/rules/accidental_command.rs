//! A sample that the client runs when it loads the file.

use super::loading::target;
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::{Client, Target};
use crate::english::Stance;
use crate::graph::Graph;
use crate::summary::injections::{self, Injection, Setting};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("accidental-command", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    for injection in run_on_loading(graph, file).iter().filter(|it| !is_meant(graph, file, it)) {
        let (message, help) = match injection.setting {
            Setting::SpanEnd => (
                "older versions of Claude Code run the text from here to the next backtick as a command",
                "Leave out the space before the `!`, or move it from the end of the code span.",
            ),
            _ => (
                "Claude Code runs this sample when it loads the file, and stops if that is not approved",
                "Move the sample to a bundled page, where nothing is run, or put a backslash before the `!`.",
            ),
        };
        let mark = injection.span.start..injection.span.start + 2;
        let span =
            if injection.setting == Setting::SpanEnd { mark } else { injection.span.clone() };
        findings.push(Finding::warning(file.at(span), message).help(help));
    }
}

pub(super) fn run_on_loading(graph: &Graph, file: &File) -> Vec<Injection> {
    let is_loaded = matches!(file.kind, Kind::Skill | Kind::Command)
        && target(graph.library, file) == Target::ClaudeCode;
    if is_loaded && file.client == Client::Claude && file.is_markdown() {
        injections::find(&file.doc)
    } else {
        Vec::new()
    }
}

/// A fence around a command is also how an author sets off its output.
pub(super) fn is_meant(graph: &Graph, file: &File, injection: &Injection) -> bool {
    let command = file.doc.slice(&injection.command);
    match injection.setting {
        Setting::Prose => true,
        Setting::CodeSpan | Setting::SpanEnd => false,
        Setting::CodeBlock => {
            let program = command.split_whitespace().next().unwrap_or_default();
            let granted =
                file.doc.field("allowed-tools").map_or("", |list| file.doc.slice(&list.span));
            granted.contains(&format!("({program}"))
                || graph.stance(file, &injection.span) != Stance::Example
        }
    }
}
