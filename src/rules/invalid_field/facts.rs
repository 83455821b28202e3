//! Values of caf-lint's own keys that it would pass over in silence.
//!
//! Other libraries use `role` and `keep` for their own ends, so only what is plainly meant for
//! this tool is judged.

use crate::client::shape::{Shape, is_switch, mismatch};
use crate::graph::{Library, Role, fact};
use crate::rules::Finding;
use crate::rules::loading::{misspelling_of, opening};
use crate::syntax::Node;
use crate::workspace::File;

const KEYS: [&str; 2] = ["waits-for", "work-class"];

pub fn check(library: &Library, file: &File, findings: &mut Vec<Finding>) {
    let is_phased = !library.phases.is_empty();
    findings.extend(fact(file, "role").and_then(|value| role(file, value, is_phased)));
    let warn = |value, message| Finding::warning(opening(file, value), message);
    if let Some(value) = fact(file, "keep").filter(|value| is_phased && !is_switch(value)) {
        findings.push(warn(value, "`keep` must be true or false".to_owned()));
    }
    let name = [Shape::Text, Shape::Number, Shape::Empty];
    let names = [Shape::Text, Shape::List, Shape::Empty];
    for (key, shapes) in [("waits-for", &names), ("work-class", &name), ("lane", &name)] {
        let value = fact(file, key).filter(|_| is_phased || KEYS.contains(&key));
        findings.extend(value.and_then(|value| Some(warn(value, mismatch(key, value, shapes)?))));
    }
    let metadata = file.doc.field("metadata").map_or(&[][..], Node::entries);
    for (key, _) in file.doc.frontmatter().root.entries().iter().chain(metadata) {
        let written = key.text().unwrap_or_default();
        if let Some(known) =
            misspelling_of(written, KEYS).filter(|known| fact(file, known).is_none())
        {
            let message = format!("`{written}` is ignored: the key is `{known}`");
            findings
                .push(Finding::warning(file.at(key.inner_span()), message).replace(known, None));
        }
    }
}

fn role(file: &File, value: &Node, is_phased: bool) -> Option<Finding> {
    let (written, roles) = (value.text()?.trim(), Role::ALL.map(|(name, _)| name));
    if !is_phased || crate::wording::is_any(written, &roles) {
        return None;
    }
    let message = format!("the role `{written}` is ignored: it is not one of {}", roles.join(", "));
    let finding = Finding::warning(file.at(value.inner_span()), message);
    match misspelling_of(written, roles) {
        Some(role) => Some(finding.replace(role, None)),
        // Beside `phase` under `metadata`, one word is this tool's key and no persona.
        None => {
            let metadata = file.doc.field("metadata")?;
            let is_ours =
                metadata.get("role").and(metadata.get("phase")).is_some() && !written.contains(' ');
            is_ours.then_some(finding)
        }
    }
}
