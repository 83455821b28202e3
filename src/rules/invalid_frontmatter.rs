//! Frontmatter that is absent, unclosed or not valid YAML.

use super::loading::{is_component, opening, quote, repeated_keys, sound_frontmatter, target};
use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::change::splice;
use crate::client::shape::Shape;
use crate::client::{self, Client, Takes, Target};
use crate::graph::Graph;
use crate::syntax::{Document, Fence, Node, Span, Style, SyntaxError, Value, yaml};
use crate::workspace::{File, Kind, Location};

pub const RULE: Rule = rule!("invalid-frontmatter", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !is_component(file) {
        return;
    }
    if let Some(root) = sound_frontmatter(file) {
        findings
            .extend(root.entries().iter().filter_map(|(key, value)| unindented(file, key, value)));
        return repeated_keys(file, root, findings);
    }
    let frontmatter = file.doc.frontmatter();
    match (frontmatter.fence, &frontmatter.error) {
        (Fence::Absent, _) => findings.extend(absent(file)),
        (Fence::Unclosed, _) => findings.push(
            Finding::error(file.at(file.doc.line(1)), "the frontmatter is never closed")
                .help("End it with a line that holds only `---`."),
        ),
        (Fence::Closed, Some(error)) => {
            findings.extend(broken(file, error, target(graph.library, file)))
        }
        (Fence::Closed, None) => findings.push(
            Finding::error(opening(file, &frontmatter.root), "the frontmatter has no keys")
                .help(remedy(&file.doc)),
        ),
    }
}

/// A quoted value that goes on at the left margin, which some parsers take and the client does not.
fn unindented(file: &File, key: &Node, value: &Node) -> Option<Finding> {
    let Value::Scalar(_, Style::Quoted) = value.value else { return None };
    let later = file.doc.slice(&value.span).lines().skip(1);
    let starts = later.filter(|line| line.starts_with(|c: char| !c.is_whitespace()));
    let starts = starts.map(|line| file.doc.span_of(line).start);
    let edits: Vec<_> = starts.map(|start| (file.at(start..start), "  ".to_owned())).collect();
    edits.first()?;
    let message =
        format!("`{}` goes on at the left margin, so the client reads no key at all", key.text()?);
    // A quote that was left open may have taken in the keys below it.
    let is_text =
        !value.text()?.split(' ').filter_map(|word| word.strip_suffix(':')).any(client::is_key);
    let fix = Fix::new("indent its later lines", edits, Proof::Syntax.when(is_text));
    Some(Finding::error(opening(file, value), message).fix(fix))
}

/// Commands and agents load without frontmatter, unless it was meant to be there.
fn absent(file: &File) -> Option<Finding> {
    let doc = &file.doc;
    let rest = doc.body().trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let lead = doc.start()..doc.span_of(rest).start;
    let has_keys = || {
        let later = Document::new(rest);
        let mut keys = later.frontmatter().root.entries().iter().filter_map(|(key, _)| key.text());
        keys.any(client::is_key)
    };
    if !lead.is_empty() && has_keys() {
        let message = "the frontmatter is read as text, because it does not start the file";
        let edits = vec![(file.at(lead.clone()), String::new())];
        let fix = Fix::new("remove the space before it", edits, Proof::Syntax);
        return Some(Finding::error(file.at(doc.line(1)), message).fix(fix));
    }
    if rest.starts_with("---\r") {
        let message = "the lines end in a lone carriage return, so the frontmatter is not found";
        let at = file.at(doc.span_of(&rest[.."---".len()]));
        return Some(Finding::error(at, message).help("Save the file with LF or CRLF line ends."));
    }
    let message = "the skill has no frontmatter, so it has no description";
    let help =
        "Start the file with `---`, `name:`, `description:` and `---`, each on its own line.";
    (file.kind == Kind::Skill).then(|| Finding::error(file.at(doc.line(1)), message).help(help))
}

/// The parser stops at the first fault and often past it, so each value is also tried on its own.
fn broken(file: &File, error: &SyntaxError, target: Target) -> Vec<Finding> {
    let entries = entries(&file.doc);
    let faulty = entries.iter().filter_map(|entry| faulty_value(file, entry));
    let mut findings: Vec<Finding> = faulty.collect();
    for finding in &mut findings {
        // Quotes are no cure for a control character, and would be added again in every round.
        let cures = |(at, value): &(Location, String)| {
            let entry = format!(
                "{}{value}",
                file.doc.text[file.doc.line_at(at.span.start).start..at.span.start].trim_start()
            );
            yaml::parse(&entry, 0..entry.len()).is_ok()
        };
        finding.fix.take_if(|fix| !fix.edits.iter().all(cures));
    }
    if !findings.is_empty() {
        weigh(file, &mut findings, target);
        return findings;
    }
    let last_line = file.doc.frontmatter().span.end.saturating_sub(1);
    let line = file.doc.line_at(error.offset.min(last_line));
    let message = format!("the frontmatter is not valid YAML: {}", error.message);
    vec![Finding::error(file.at(line), message).help(remedy(&file.doc))]
}

/// Quotes are proven only if they leave frontmatter that parses. Claude Code adds those itself.
fn weigh(file: &File, findings: &mut [Finding], target: Target) {
    let (doc, span) = (&file.doc, &file.doc.frontmatter().span);
    let proven = findings.iter().filter_map(|it| it.fix.as_ref().filter(|fix| fix.proof.is_some()));
    let edits =
        proven.flat_map(|fix| &fix.edits).map(|(at, text)| (at.span.clone(), text.as_str()));
    let repaired = splice(&doc.text[..span.end], edits);
    let is_cured = yaml::parse(&repaired, span.start..repaired.len()).is_ok();
    let is_at_top =
        |it: &Finding| !doc.slice(&doc.line_at(it.at.span.start)).starts_with([' ', '\t']);
    let is_forgiven = is_cured
        && (file.client, target) == (Client::Claude, Target::ClaudeCode)
        && findings.iter().all(is_at_top);
    for finding in findings {
        if is_forgiven {
            finding.severity = Severity::Warning;
            finding.message += "; Claude Code forgives that, and other clients do not";
        }
        if let Some(fix) = finding.fix.as_mut().filter(|_| !is_cured) {
            fix.proof = None;
        }
    }
}

/// Names the causes that cannot be seen in an editor.
fn remedy(doc: &Document) -> &'static str {
    let source = doc.slice(&doc.frontmatter().span);
    if source.contains(":\u{a0}") || source.contains("\n\u{a0}") {
        "Replace the no-break spaces (U+00A0) after a colon or in an indent with plain ones."
    } else if source.contains("\n\t") {
        "Indent with spaces: YAML does not allow tabs there."
    } else {
        "Check the indentation, and that each key is followed by a colon and a space."
    }
}

/// A key whose value starts on its line. The value takes in the lines that are indented further.
struct Entry<'a> {
    key: &'a str,
    value: Span,
}

fn entries(doc: &Document) -> Vec<Entry<'_>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines = doc.slice(&doc.frontmatter().span).lines();
    let mut lines = lines.filter(|line| !line.trim().is_empty()).peekable();
    let mut entries = Vec::new();
    while let Some(line) = lines.next() {
        let Some((key, value)) = line.trim().split_once(": ") else { continue };
        let is_key = key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        if !is_key || value.trim_start().starts_with(['#', '&']) {
            continue;
        }
        let mut value = doc.span_of(value.trim_start());
        while let Some(more) = lines.next_if(|next| indent(next) > indent(line)) {
            value.end = doc.span_of(more.trim_end()).end;
        }
        entries.push(Entry { key, value });
    }
    entries
}

fn faulty_value(file: &File, Entry { key, value }: &Entry) -> Option<Finding> {
    let doc = &file.doc;
    let text = doc.slice(value);
    let is_alias = text
        .strip_prefix('*')
        .is_some_and(|name| doc.slice(&doc.frontmatter().span).contains(&format!("&{name}")));
    let error =
        yaml::parse(&doc.text, doc.span_of(key).start..value.end).err().filter(|_| !is_alias)?;
    let finding = |cause: &str| {
        Finding::error(file.at(value.clone()), format!("`{key}` is not valid YAML: {cause}"))
    };
    let is_one_line = !text.contains('\n');
    let is_prose = ["description", "when_to_use", "argument-hint"].contains(key);
    // What follows ` #` may be a comment, and a later line may be a key that slipped to the right.
    // Where a mapping belongs, one was meant.
    let takes = file.client.part(file.kind).and_then(|part| part.takes(key));
    let takes_map =
        matches!(takes, Some(Takes::Shapes([Shape::Map]))) || ["hooks", "mcpServers"].contains(key);
    let is_certain = is_one_line && !text.contains(" #") && !takes_map;
    Some(match text.chars().next()? {
        mark @ ('"' | '\'') => match text[1..].strip_suffix(mark).filter(|_| is_one_line) {
            Some(inner) => quote(finding(&error.message), inner, false),
            None => finding(&error.message).help("The quotes must enclose the whole value."),
        },
        '[' | '{' if is_prose => {
            let is_hint = *key == "argument-hint";
            quote(finding("a bracket starts a list or mapping"), text, is_certain && is_hint)
        }
        '[' | '{' | '|' | '>' => finding(&error.message),
        mark @ ('*' | '@' | '`' | '%' | '!' | ',') => quote(
            finding(&format!("a value without quotes cannot start with {mark:?}")),
            text,
            is_certain,
        ),
        _ if !is_one_line && !is_prose => {
            finding(&error.message).help("Check the indentation of the lines below it.")
        }
        _ if text.contains(':') => quote(
            finding("a value without quotes cannot hold a colon and a space"),
            text,
            is_certain,
        ),
        _ => finding(&error.message),
    })
}
