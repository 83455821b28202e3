//! A `$1` that the client replaces with an argument, though it was meant as it stands.

use super::loading::target;
use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::client::Client;
use crate::graph::Graph;
use crate::syntax::{Context, Document, Span};
use crate::wording::pattern;
use crate::workspace::config::Target;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("accidental-argument", Severity::Warning, Check::File(check));

pattern!(
    /// What follows an amount: `-5`, `/mo`, ` million`, ` per seat`.
    AFTER_MONEY = r"^(?:[-–]\$[0-9]{2}|[-–][0-9]|/(?i-u:mo|month|yr|year|day|hr|hour|user|seat|[0-9]*[km](?:tok)?)(?-u:\b)| (?:million|billion|trillion|thousand|per|a month|a day|an hour|each|USD|dollars?)(?-u:\b))"
);
pattern!(
    BEFORE_MONEY = r"(?i-u:\b(?:costs?|pays?|spends?|spent|priced at|worth)) (?:only |about )?~?$"
);

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !matches!(file.kind, Kind::Skill | Kind::Command)
        || file.client != Client::Claude
        || target(graph.library, file) != Target::ClaudeCode
    {
        return;
    }
    let doc = &file.doc;
    let mut placeholders = placeholders(doc).peekable();
    if placeholders.peek().is_none() {
        return;
    }
    let takes_arguments = doc.field("argument-hint").or(doc.field("arguments")).is_some()
        || doc.body().contains("$ARGUMENTS");
    for span in placeholders {
        let (before, after) = doc.around(&span);
        let is_prose = doc.context(span.start) == Context::Prose;
        let is_money = AFTER_MONEY.is_match(after) || BEFORE_MONEY.is_match(before);
        let is_awk = before
            .rsplit_once("awk ")
            .is_some_and(|(_, program)| program.matches('\'').count() % 2 == 1);
        // In a file that takes arguments, any other `$1` is one. Elsewhere it is a sample of code.
        if !is_money && !is_awk && (is_prose || takes_arguments) {
            continue;
        }
        let written = doc.slice(&span);
        // Any skill may be called with a word or two after its name.
        let is_likely = takes_arguments || is_money && is_prose && matches!(written, "$0" | "$1");
        let severity = if is_likely { Severity::Warning } else { Severity::Info };
        let message = format!("`{written}` is replaced by an argument when enough are given");
        let finding = Finding::new(severity, file.at(span), message);
        // Markdown hides the backslash in prose. In code, a reader of the file would copy it.
        findings.push(
            finding.replace(format!("\\{written}"), Proof::Syntax.when(is_money && is_prose)),
        );
    }
}

/// Each `$0` to `$9` that the client would replace. It spares `\$1`, `$1M`, `$1,000` and `$0.50`.
fn placeholders(doc: &Document) -> impl Iterator<Item = Span> {
    let body = doc.body();
    memchr::memchr_iter(b'$', body.as_bytes()).filter_map(move |at| {
        let is_replaced = match body.as_bytes()[at + 1..] {
            [_, b'.' | b',', b'0'..=b'9', ..] => false,
            [_, next, ..] if next.is_ascii_alphanumeric() || next == b'_' => false,
            [b'0'..=b'9', ..] => !body[..at].ends_with('\\'),
            _ => false,
        };
        is_replaced.then(|| doc.span_of(&body[at..at + 2]))
    })
}
