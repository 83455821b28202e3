//! Valid YAML of which the client reads only a part.

use super::loading::{quote, sound_frontmatter};
use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::graph::Graph;
use crate::syntax::{Node, Span, Style, Value};
use crate::wording::pattern;
use crate::workspace::File;

pub const RULE: Rule = rule!("truncated-value", Severity::Error, Check::File(check));

const PROSE_KEYS: &[&str] = &["description", "when_to_use", "argument-hint", "compatibility"];

pattern!(DASHES = "---+");

fn check(_: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let Some(root) = sound_frontmatter(file) else { return };
    findings.extend(root.entries().iter().filter_map(|(key, value)| at_hash(file, key, value)));
    findings.extend(at_dashes(file, root));
}

/// The text after `value` that YAML takes for a comment, though it reads as more of the value.
pub(super) fn cut_off(file: &File, key: &Node, value: &Node) -> Option<Span> {
    let end = match value.value {
        _ if !PROSE_KEYS.contains(&key.text()?) => return None,
        Value::Scalar(_, Style::Plain) => value.span.end,
        Value::Null => key.span.end + ":".len(),
        _ => return None,
    };
    let rest = file.doc.text.get(end..)?.lines().next()?.trim_end();
    // A real comment has a space after its `#`, or several before it.
    let is_text = rest.strip_prefix(" #")?.starts_with(|c: char| !c.is_whitespace());
    is_text.then(|| file.doc.span_of(&rest[1..]))
}

fn at_hash(file: &File, key: &Node, value: &Node) -> Option<Finding> {
    let lost = cut_off(file, key, value)?;
    let whole = value.text().map_or(lost.start, |_| value.span.start)..lost.end;
    let message = format!("`{}` ends at ` #`, where YAML starts a comment", key.text()?);
    let is_number = file.doc.slice(&lost)[1..].starts_with(|c: char| c.is_ascii_digit());
    let severity = if is_number { Severity::Error } else { Severity::Warning };
    let finding = Finding::new(severity, file.at(whole.clone()), message)
        .evidence(file.at(lost), "this is lost");
    Some(quote(finding, file.doc.slice(&whole), is_number))
}

fn at_dashes(file: &File, root: &Node) -> Option<Finding> {
    let doc = &file.doc;
    let source =
        Some(doc.slice(&doc.frontmatter().span)).filter(|source| source.contains("---"))?;
    let runs: Vec<Span> = DASHES.find_iter(source).map(|run| doc.span_of(run.as_str())).collect();
    let first = runs.first().filter(|first| first.start < root.span.end)?;
    let edits = runs.iter().map(|run| (file.at(run.clone()), "--".to_owned())).collect();
    let message = "the client ends the frontmatter at these dashes, and loses all that follows";
    let fix = Fix::new("write two dashes", edits, None);
    Some(Finding::error(file.at(first.clone()), message).fix(fix))
}
