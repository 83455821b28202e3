//! The shapes in which libraries write example prompts.

use crate::syntax::Node;

const PROMPT_KEYS: &[&str] = &["query", "q", "prompt"];

pub(super) struct Written<'a> {
    /// A string that is not blank.
    pub prompt: &'a Node,
    pub should_reach: bool,
}

/// An entry that gives a verdict, but cannot be read.
pub(super) struct Flaw<'a> {
    pub at: &'a Node,
    pub why: &'static str,
}

/// The examples in a list at the top of a file, or one key down. Other entries are passed over,
/// since the same folders hold tests of what a skill writes.
pub(super) fn of(root: &Node) -> Result<Vec<Written<'_>>, Flaw<'_>> {
    let keyed = root.entries().iter().map(|(key, list)| (key.text().unwrap_or_default(), list));
    let mut found = Vec::new();
    // The record of an earlier run repeats the prompts of its day.
    for (key, list) in keyed.chain([("", root)]).filter(|(key, _)| *key != "results") {
        for entry in list.items() {
            let Some(should_reach) = verdict(entry)?.or(verdict_of_list(key)) else { continue };
            let prompt = PROMPT_KEYS.iter().find_map(|key| entry.get(key)).unwrap_or(entry);
            if prompt.text().is_none_or(|text| text.trim().is_empty()) {
                return Err(Flaw { at: entry, why: "this example has no prompt" });
            }
            found.push(Written { prompt, should_reach });
        }
    }
    Ok(found)
}

/// The skill that a file says it is about.
pub(super) fn subject(root: &Node) -> Option<&str> {
    root.get("skill").or(root.get("skill_name"))?.text()
}

fn verdict(entry: &Node) -> Result<Option<bool>, Flaw<'_>> {
    if let Some(at) = entry.get("should_trigger") {
        let verdict = at.text().and_then(|text| text.parse().ok());
        return verdict.map(Some).ok_or(Flaw { at, why: "`should_trigger` is not true or false" });
    }
    Ok(match entry.get("expect").and_then(Node::text) {
        Some("trigger") => Some(true),
        Some("no-trigger") => Some(false),
        _ => None,
    })
}

fn verdict_of_list(key: &str) -> Option<bool> {
    match key {
        "should_trigger" => Some(true),
        "should_not_trigger" => Some(false),
        _ => None,
    }
}
