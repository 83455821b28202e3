//! A `description` that is not a string, or that its target refuses or cuts.

use super::loading::{by_specification, key_of, listing, quote, sound_frontmatter, target};
use super::{Check, Finding, Rule, Severity, rule};
use crate::client::claude::MAX_LISTED;
use crate::client::shape::{Shape, mismatch};
use crate::client::{Client, Target, description_flaw};
use crate::graph::Graph;
use crate::syntax::Node;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("invalid-description", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    findings.extend(
        sound_frontmatter(file).and_then(|root| judge(file, root, target(graph.library, file))),
    );
}

fn judge(file: &File, root: &Node, target: Target) -> Option<Finding> {
    file.client.part(file.kind)?.takes("description")?;
    let (key, value) = key_of(root, "description").zip(root.get("description"))?;
    let at = file.at(key.span.clone());
    if let Some(message) = mismatch("description", value, &[Shape::Text, Shape::Empty]) {
        let source = file.doc.slice(&value.span);
        let is_on_the_line = !file.doc.text[key.span.end..value.span.end].contains('\n');
        return Some(match is_on_the_line {
            true => quote(
                Finding::error(file.at(value.span.clone()), message),
                source,
                value.text().is_some(),
            ),
            false => Finding::error(at, message)
                .help("Write `description: >` and indent the text below it."),
        });
    }
    let text = value.text().filter(|_| file.kind != Kind::Agent)?.trim();
    let listed = listing::description(root).chars().count();
    let help =
        "Keep what it does and when to use it, in plain words, and move the rest into the body.";
    if let Some(flaw) = description_flaw(text, target).filter(|_| file.kind == Kind::Skill) {
        let message = format!("the description {flaw}");
        return Some(Finding::new(by_specification(target), at, message).help(help));
    }
    (listed > MAX_LISTED && file.client == Client::Claude).then(|| {
        let message = format!(
            "the model is shown only {MAX_LISTED} of the {listed} characters that describe this"
        );
        Finding::warning(at, message).help(help)
    })
}
