//! A frontmatter key that is misspelt, or whose value would be refused or misread.

use super::loading::{
    by_specification, misspelling_of, opening, part, quote, sound_frontmatter, target,
};
use super::{Check, Finding, Rule, Severity, missing_field, rule};
use crate::client::shape::{Shape, is_switch, mismatch};
use crate::client::specification::MAX_COMPATIBILITY;
use crate::client::{Client, Part, Takes, Target};
use crate::graph::{Graph, Library};
use crate::syntax::Node;
use crate::wording::is_any;
use crate::workspace::{File, Kind};

mod facts;

pub const RULE: Rule = rule!("invalid-field", Severity::Error, Check::File(check));

/// A shorter key is too often one letter from an unrelated word.
const MIN_TELLING_LENGTH: usize = 7;

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let Some((root, part)) = sound_frontmatter(file).zip(part(library, file)) else { return };
    let target = target(library, file);
    for (key, value) in root.entries() {
        findings.extend(match part.takes(key.text().unwrap_or_default()) {
            Some(takes) => wrong_value(file, key, value, takes, target),
            None => wrong_key(library, file, part, root, key),
        });
    }
    if target != Target::ClaudeCode {
        let metadata = root.get("metadata").map_or(&[][..], Node::entries);
        findings.extend(metadata.iter().filter_map(|(key, value)| unportable(file, key, value)));
    }
    if file.kind == Kind::Skill {
        facts::check(library, file, findings);
    }
}

fn wrong_key(
    library: &Library,
    file: &File,
    part: &Part,
    root: &Node,
    key: &Node,
) -> Option<Finding> {
    let (name, at, target) = (key.text()?, file.at(key.inner_span()), target(library, file));
    let is_absent = |known: &&str| root.get(known).is_none();
    let required = misspelling_of(name, ["name", "description"]).filter(is_absent);
    if required.is_some_and(|known| missing_field::need(library, file, known).is_some()) {
        return None;
    }
    let known = part.keys.iter().map(|(known, _)| *known);
    let intended = match file.kind {
        Kind::Agent
            if file.client == Client::Claude
                && misspelling_of(name, ["allowed-tools"]).is_some() =>
        {
            Some("tools")
        }
        _ => misspelling_of(name, known)
            .filter(|known| known.len() >= MIN_TELLING_LENGTH || known.eq_ignore_ascii_case(name)),
    };
    match intended.filter(is_absent) {
        intended if part.is_closed => {
            let client = file.client.profile().name;
            let finding =
                Finding::error(at, format!("{client} refuses a file with the key `{name}`"));
            Some(match intended {
                Some(known) => finding.replace(known, None),
                None => finding.help("Remove the key."),
            })
        }
        // The key has never had an effect, so giving it one is for a person to confirm.
        Some(known) => {
            let message = format!("`{name}` is ignored: the key is `{known}`");
            let setting = (known, root.get(name).and_then(Node::text).unwrap_or_default());
            let is_default = matches!(
                setting,
                ("user-invocable", "true") | ("disable-model-invocation", "false")
            );
            let severity = if is_default { Severity::Info } else { by_specification(target) };
            Some(Finding::new(severity, at, message).replace(known, None))
        }
        None => (target != Target::ClaudeCode).then(|| {
            Finding::error(at, format!("`{name}` is not a key of the specification"))
                .help("Move it under `metadata:`, as a string.")
        }),
    }
}

fn wrong_value(
    file: &File,
    key: &Node,
    value: &Node,
    takes: Takes,
    target: Target,
) -> Option<Finding> {
    let name = key.text()?;
    Shape::of(value).filter(|shape| *shape != Shape::Empty)?;
    // Claude Code never reads these, so there they break nothing. No other client was tried.
    let is_inert =
        ["license", "compatibility", "metadata"].contains(&name) || file.client != Client::Claude;
    let severity = if is_inert { by_specification(target) } else { Severity::Error };
    let at_key = |message| Finding::new(severity, file.at(key.span.clone()), message);
    match takes {
        Takes::Anything => None,
        Takes::Switch => {
            (!is_switch(value)).then(|| at_key(format!("`{name}` must be true or false")))
        }
        Takes::OneOf(choices) => {
            let text = value.text().unwrap_or_default().trim();
            if is_any(text, choices) || name == "effort" && Shape::of(value) == Some(Shape::Number)
            {
                return None;
            }
            let message = format!("`{name}` is ignored unless it is one of {}", choices.join(", "));
            Some(match misspelling_of(text, choices.iter().copied()) {
                Some(choice) => {
                    Finding::warning(file.at(value.inner_span()), message).replace(choice, None)
                }
                None => Finding::warning(file.at(key.span.clone()), message),
            })
        }
        Takes::Names if target != Target::ClaudeCode => {
            let finding = mismatch(name, value, &[Shape::Text]).map(at_key)?;
            Some(finding.help("Write the tools on one line, with spaces between them."))
        }
        Takes::Names => {
            mismatch(name, value, &[Shape::Text, Shape::List]).map(at_key).or_else(|| {
                let is_odd =
                    |item: &&Node| Shape::of(item).is_some_and(|shape| shape != Shape::Text);
                let item = value.items().iter().find(is_odd)?;
                let message = format!("this item of `{name}` is not a string");
                let help = "Put it in quotes. A rule for a tool is written `Bash(git *)`.";
                Some(Finding::new(severity, opening(file, item), message).help(help))
            })
        }
        Takes::Shapes(shapes) => mismatch(name, value, shapes).map(at_key).or_else(|| {
            let length = value.text().filter(|_| name == "compatibility")?.trim().chars().count();
            (length > MAX_COMPATIBILITY).then(|| {
                at_key(format!(
                    "`{name}` has {length} characters, and the limit is {MAX_COMPATIBILITY}"
                ))
            })
        }),
    }
}

/// The specification allows only strings under `metadata`.
fn unportable(file: &File, key: &Node, value: &Node) -> Option<Finding> {
    let message = mismatch(key.text()?, value, &[Shape::Text])?;
    Some(match value.text() {
        Some(text) => quote(Finding::error(file.at(value.span.clone()), message), text, true),
        None => Finding::error(file.at(key.span.clone()), message)
            .help("Every value under `metadata` is a string."),
    })
}
