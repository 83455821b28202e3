//! The contract that is due, ready to fill in.

use indexmap::IndexMap;
use serde_yaml::Value;

use super::Earlier;
use super::content::inline;
use super::entries::letters;
use super::verdict::origin;
use crate::commands::engagement::method::Stage;
use crate::commands::engagement::yaml::to_yaml;
use crate::error::Result;
use crate::graph::Clause;

pub const PROVENANCE_HINT: &str = "The skills and sources behind the content";

/// What passes unchanged is filled in already. `classes` are those that the next phase routes by.
pub fn template(
    stage: &Stage,
    slug: &str,
    earlier: &[Earlier],
    classes: &[&str],
    revision: u32,
) -> Result<String> {
    let Stage { phase, contract, min_completeness, min_confidence, .. } = stage;
    let mut text = format!(
        "# Contract {contract}, written by phase {phase}. Give each key whatever shape suits it.\n\
         # Minimum completeness: {min_completeness}. Empty values and placeholders do not count.\n"
    );
    if !classes.is_empty() {
        let classes = classes.join(", ").replace(char::is_control, " ");
        text += &format!("# List each work item with an `id` and a `class`, one of: {classes}.\n");
    }
    text += &format!("contract: {contract}\n{}", to_yaml(&IndexMap::from([("client", slug)]))?);
    for kind in &stage.information {
        text.push('\n');
        if !kind.description.is_empty() {
            text += &format!("# {}\n", kind.description);
        }
        if !kind.rules.is_asked_under(revision) {
            text += "# Optional. Leave it empty until there is something real to say.\n";
        } else if kind.rules.clauses.iter().any(|clause| !matches!(clause, Clause::Since(_))) {
            text += &format!("# Gate rule: {}\n", kind.rules);
        }
        let key = &kind.key;
        text += &match origin(key, earlier).filter(|_| stage.bound.contains(key)) {
            Some((number, value)) => {
                let copy = to_yaml(&IndexMap::from([(key, value)]))?;
                format!("# Copied from contract {number}. It must not change.\n{copy}")
            }
            None if kind.unchanged => format!("# Required. It binds every later phase.\n{key}:\n"),
            None => format!("{key}:\n"),
        };
    }
    Ok(format!(
        "{text}\n# From 0 to 1, and at least {min_confidence}\nconfidence:\n\n\
         # {PROVENANCE_HINT}\n# For example, `{{skills: [...], sources: [...]}}`\nprovenance:\n\n\
         # Files to register, as `name: assets/file`\nassets:\n"
    ))
}

/// Whether `value` only repeats `hint`.
pub fn is_hint(value: &Value, hint: &str) -> bool {
    !hint.is_empty() && letters(&inline(value)) == letters(&inline(&hint.into()))
}
