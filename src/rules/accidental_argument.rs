//! A `$1` that the client replaces with an argument, though it was meant as it stands.

use std::cell::LazyCell;

use super::loading::target;
use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::client::Client;
use crate::english;
use crate::graph::Graph;
use crate::syntax::{Context, Span};
use crate::workspace::config::Target;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("accidental-argument", Severity::Warning, Check::File(check));

const ALL: &str = "$ARGUMENTS";

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !matches!(file.kind, Kind::Skill | Kind::Command)
        || file.client != Client::Claude
        || target(graph.library, file) != Target::ClaudeCode
    {
        return;
    }
    let doc = &file.doc;
    let body = doc.body();
    let is_escaped = |at: &usize| body[..*at].ends_with('\\') && !body[..*at].ends_with("\\\\");
    let takes_arguments = LazyCell::new(|| {
        doc.field("argument-hint").or(doc.field("arguments")).is_some() || body.contains(ALL)
    });
    for at in memchr::memchr_iter(b'$', body.as_bytes()).filter(|at| !is_escaped(at)) {
        if is_position(&body[at..]) {
            findings.extend(position(file, doc.span_of(&body[at..at + 2]), *takes_arguments));
        } else {
            findings.extend(longer_variable(file, &body[at..]));
        }
    }
}

/// Whether `text` opens with a `$0` to `$9` that the client replaces. It spares `$1M`, `$1,000`
/// and `$0.50`.
fn is_position(text: &str) -> bool {
    match text.as_bytes()[1..] {
        [_, b'.' | b',', b'0'..=b'9', ..] => false,
        [_, next, ..] if next.is_ascii_alphanumeric() || next == b'_' => false,
        [first, ..] => first.is_ascii_digit(),
        [] => false,
    }
}

fn position(file: &File, span: Span, takes_arguments: bool) -> Option<Finding> {
    let doc = &file.doc;
    let sentence = doc.sentence_at(span.start);
    let is_prose = doc.context(span.start) == Context::Prose;
    let is_price = english::is_money(&doc.text, &sentence, &span, takes_arguments);
    let is_money = is_price || english::may_be_money(sentence.after(&span));
    let code = doc.markdown().code_span_at(span.start).map_or(sentence.span.start, |it| it.start);
    let is_awk = doc.text[code.min(span.start)..span.start].rsplit_once("awk").is_some_and(
        |(_, program)| {
            program.starts_with(char::is_whitespace) && program.matches('\'').count() % 2 == 1
        },
    );
    // In a file that takes arguments, any other `$1` is one. Elsewhere it is a sample of code.
    if !is_money && !is_awk && (is_prose || takes_arguments) {
        return None;
    }
    let written = doc.slice(&span);
    // Any skill may be called with a word or two after its name.
    let is_likely = takes_arguments || is_money && is_prose && matches!(written, "$0" | "$1");
    let severity = if is_likely { Severity::Warning } else { Severity::Info };
    let message = format!("`{written}` is replaced by an argument when enough are given");
    // Markdown hides the backslash in prose. In code, a reader of the file would copy it.
    let is_safe = is_price && is_prose && !doc.text[..span.start].ends_with('\\');
    let finding = Finding::new(severity, file.at(span), message);
    Some(finding.replace(format!("\\{written}"), Proof::Syntax.when(is_safe)))
}

/// A shell variable such as `$ARGUMENTS_FILE`, if `text` opens with one.
fn longer_variable(file: &File, text: &str) -> Option<Finding> {
    let tail = text.strip_prefix(ALL)?;
    let rest = tail.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_');
    let suffix = &tail[..tail.len() - rest.len()];
    // `$ARGUMENTS_plan` and `$ARGUMENTS_PLAN.md` build a name from the arguments.
    let is_joined = rest.trim_start_matches('.').starts_with(|c: char| c.is_ascii_lowercase());
    (suffix.contains(char::is_alphabetic) && !is_joined).then(|| {
        let written = &text[..ALL.len() + suffix.len()];
        let message = format!("the client replaces `{ALL}` here too, and leaves `{suffix}`");
        Finding::warning(file.at(file.doc.span_of(written)), message)
            .replace(format!("${{{}}}", &written[1..]), None)
    })
}
