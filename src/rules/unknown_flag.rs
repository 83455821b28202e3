use super::{Check, Finding, Rule, Severity, rule};
use crate::english::{Scope, Stance};
use crate::graph::Graph;
use crate::graph::scripts::Refused;
use crate::wording::nearest;
use crate::workspace::File;

pub const RULE: Rule = rule!("unknown-flag", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() {
        return;
    }
    for Refused { span, script, command, choices } in graph.refused_arguments(file) {
        // An example of how to run the script must work too.
        let is_meant = graph.reading(file, &span).is_none_or(|reading| match reading.stance {
            Stance::Example => reading.scope > Scope::Sentence,
            stance => stance == Stance::Optional,
        });
        let word = file.doc.slice(&span);
        let kind = if word.starts_with('-') { "option" } else { "subcommand" };
        let called = command.map_or(script.to_owned(), |command| format!("{script} {command}"));
        let severity = if is_meant { Severity::Warning } else { Severity::Info };
        let finding =
            Finding::new(severity, file.at(span), format!("`{called}` has no {kind} `{word}`"));
        let likeliest = nearest(
            word.trim_start_matches('-'),
            choices.iter().map(|choice| choice.trim_start_matches('-')),
        );
        let dashes = if word.starts_with('-') { "--" } else { "" };
        findings.push(finding.help(match likeliest {
            Some(choice) => format!("The nearest that it has is `{dashes}{choice}`."),
            None => format!("Correct the command, or add the {kind} to the script."),
        }));
    }
}
