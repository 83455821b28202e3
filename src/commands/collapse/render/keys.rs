//! What becomes of each frontmatter key of the sources: it is carried, stays on its page, or stops
//! the merge.

use indexmap::{IndexMap, IndexSet};
use serde_yaml::{Mapping, Value};

use super::Page;
use super::calls::Calls;
use super::description::cut;
use super::parts::Part;
use crate::client::claude::MAX_LISTED;
use crate::error::{Error, Result};
use crate::syntax::{self, Node, Style};
use crate::wording::{is_any, list};

/// How a skill runs in a subagent.
const FORK_KEYS: &[&str] = &["context", "agent", "model", "effort", "background"];
/// The keys that the new skill has in their sources' place.
const MERGED_KEYS: &[&str] = &[
    "license",
    "compatibility",
    "when_to_use",
    "argument-hint",
    "arguments",
    "allowed-tools",
    "disallowed-tools",
    "disable-model-invocation",
    "user-invocable",
    "paths",
    "shell",
    "context",
    "agent",
    "model",
    "effort",
    "background",
    "hooks",
];
/// Those of them that a page keeps too.
const PAGE_KEYS: &[&str] = &["license", "compatibility", "paths", "when_to_use"];
/// They place a skill in a library that the page is no longer part of.
const FACTS: &[&str] = &[
    "name", "phase", "role", "lane", "work-class", "waits-for", "keep", "check", "evidence", "runs",
];
const MAX_COMPATIBILITY: usize = 500;

/// The keys of the new skill, and notes on those that now reach further than they did.
pub fn merged(page: &Page, description: &str) -> Result<(Mapping, Vec<String>)> {
    let (mut keys, mut notes) = (Mapping::new(), Vec::new());
    for &key in MERGED_KEYS {
        let apart = |part: &&Part| FORK_KEYS.contains(&key) && subagent(page, part).is_some();
        let sharing: Vec<&Part> = page.sources().filter(|part| !apart(part)).collect();
        let mut stated: IndexMap<Value, Vec<&str>> = IndexMap::new();
        for part in &sharing {
            let Some(node) = part.front.field(key) else { continue };
            let value = value(node).ok_or_else(|| {
                refusal(key, format!("{} uses a YAML alias in it", part.skill.id))
            })?;
            if !value.is_null() {
                stated.entry(value).or_default().push(&part.skill.id);
            }
        }
        let Some(first) = stated.keys().next() else { continue };
        let holders: Vec<&str> = stated.values().flatten().copied().collect();
        let (is_shared, is_alike) = (holders.len() == sharing.len(), stated.len() == 1);
        let texts = || stated.keys().map(text).collect::<Vec<_>>();
        let carried = match key {
            _ if is_shared && is_alike => first.clone(),
            "license" | "compatibility" => {
                let each = stated
                    .iter()
                    .map(|(value, ids)| format!("{} ({})", text(value), ids.join(", ")));
                let all = each.collect::<Vec<_>>().join("; ");
                let fits = key == "license" || all.len() <= MAX_COMPATIBILITY;
                if fits { all.into() } else { "As each of its pages states.".into() }
            }
            "when_to_use" => when_to_use(page, &texts(), description).into(),
            "argument-hint" => {
                Calls::of(page).redirected(&texts().join(" | "), &page.group.name).into()
            }
            "disable-model-invocation" if stated.keys().any(is_true) => true.into(),
            // What was open for one source stays open.
            "disable-model-invocation" | "user-invocable" => continue,
            "paths" if !is_shared => continue,
            "allowed-tools" | "paths" => {
                let entries: IndexSet<String> = stated.keys().flat_map(entries).collect();
                entries.into_iter().collect::<Vec<_>>().join(", ").into()
            }
            "hooks" => hooks(stated.keys())
                .ok_or_else(|| refusal(key, "it is not a list for each event"))?,
            _ if is_alike && key != "disallowed-tools" => first.clone(),
            _ => {
                let each = stated
                    .iter()
                    .map(|(value, ids)| format!("{} has `{}`", list(ids), text(value)));
                let none = (!is_shared).then(|| "the others have none".to_owned());
                return Err(refusal(key, list(each.chain(none))));
            }
        };
        let only_tells =
            ["license", "compatibility", "when_to_use", "argument-hint"].contains(&key);
        if !(only_tells || is_shared && is_alike) {
            notes.push(format!(
                "`{key}` of {} now holds for all of {}.",
                list(holders),
                page.group.name
            ));
        }
        keys.insert(key.into(), carried);
    }
    Ok((keys, notes))
}

/// The client shows only so much of this and the description, so each of `texts` gets a fair share.
fn when_to_use(page: &Page, texts: &[String], description: &str) -> String {
    let calls = Calls::of(page);
    let texts: Vec<String> = texts.iter().map(|text| calls.titled(text)).collect();
    let (whole, room) =
        (texts.join(" "), MAX_LISTED.saturating_sub(description.len() + " - ".len()));
    if whole.len() <= room {
        return whole;
    }
    let share = (room / texts.len()).saturating_sub(1);
    texts.iter().map(|text| cut(text, share)).collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// How to run a source that had a subagent of its own, if the whole skill does not get the same.
pub fn subagent(page: &Page, part: &Part) -> Option<String> {
    part.text("context").filter(|context| *context == "fork")?;
    let is_alike = |other: &Part| FORK_KEYS.iter().all(|key| other.text(key) == part.text(key));
    let settings =
        FORK_KEYS[1..].iter().filter_map(|key| Some(format!(", {key} `{}`", part.text(key)?)));
    (!page.sources().all(is_alike))
        .then(|| format!("Give its page to a subagent{}", settings.collect::<String>()))
}

/// The frontmatter of a page: what describes its source, and sets nothing.
pub fn for_page(part: &Part) -> String {
    let is_fact = |key: &str| is_any(&key.replace('_', "-"), FACTS);
    let stays =
        |key: &str| !is_fact(key) && (!MERGED_KEYS.contains(&key) || PAGE_KEYS.contains(&key));
    let mut keys = Mapping::new();
    for (key, node) in part.front.frontmatter().root.entries() {
        let (Some(key), Some(mut value)) = (key.text().filter(|key| stays(key)), value(node))
        else {
            continue;
        };
        if let Value::Mapping(inner) = &mut value {
            inner.retain(|inner, _| key != "metadata" || !inner.as_str().is_some_and(is_fact));
        }
        if value.as_mapping().is_none_or(|inner| !inner.is_empty()) {
            keys.insert(key.into(), value);
        }
    }
    if keys.is_empty() { String::new() } else { format!("---\n{}---\n\n", yaml(&keys)) }
}

pub fn yaml(keys: &Mapping) -> String {
    serde_yaml::to_string(keys).ok().filter(|_| !keys.is_empty()).unwrap_or_default()
}

fn refusal(key: &str, why: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot merge the `{key}` of these skills: {why}")).help(
        "Nothing was written. Make them agree, or leave one out: from --skills, or with \
         `keep: \"true\"` under its `metadata`.",
    )
}

/// Each event with the hooks of all `sources`, each once.
fn hooks<'a>(sources: impl Iterator<Item = &'a Value>) -> Option<Value> {
    let mut events: IndexMap<&Value, IndexSet<&Value>> = IndexMap::new();
    for source in sources {
        for (event, groups) in source.as_mapping()? {
            events.entry(event).or_default().extend(groups.as_sequence()?);
        }
    }
    serde_yaml::to_value(events).ok()
}

/// The entries of a list, or of a text that parts them by commas or by spaces outside brackets.
fn entries(value: &Value) -> Vec<String> {
    if let Some(items) = value.as_sequence() {
        return items.iter().map(text).collect();
    }
    let mut depth = 0;
    let parts = |c: char| {
        depth += i32::from("({".contains(c)) - i32::from(")}".contains(c));
        depth == 0 && (c == ',' || c.is_whitespace())
    };
    text(value).split(parts).filter(|it| !it.is_empty()).map(String::from).collect()
}

fn is_true(value: &Value) -> bool {
    is_any(&text(value), &["true", "yes", "on", "1"])
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Sequence(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
        other => serde_json::to_string(other).unwrap_or_default(),
    }
}

/// `None` if it holds an alias. A number whose spelling would change stays text.
fn value(node: &Node) -> Option<Value> {
    Some(match &node.value {
        syntax::Value::Null => Value::Null,
        syntax::Value::Scalar(written, style) => {
            let typed = serde_json::from_str::<Value>(written).ok();
            let is_exact = |it: &Value| (it.is_bool() || it.is_number()) && text(it) == *written;
            typed
                .filter(|it| *style == Style::Plain && is_exact(it))
                .unwrap_or(written.as_str().into())
        }
        syntax::Value::List(items) => {
            Value::Sequence(items.iter().map(value).collect::<Option<_>>()?)
        }
        syntax::Value::Map(entries) => {
            let entry = |(key, inner): &(Node, Node)| Some((value(key)?, value(inner)?));
            Value::Mapping(entries.iter().map(entry).collect::<Option<_>>()?)
        }
        syntax::Value::Alias => return None,
    })
}
