//! The places in caf-lint.toml and in a registry that hold a skill's name or a phase.

use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Edit, Mapping};
use crate::syntax::{Node, Span};
use crate::wording::is_any;
use crate::workspace::{File, Kind};

/// A key or a plain value, with the keys that lead to it. A key's own are those above it.
struct Setting {
    keys: Vec<String>,
    span: Span,
    is_key: bool,
}

/// Where each name starts.
pub(super) fn names(file: &File) -> FxHashSet<usize> {
    let is_name = |setting: &Setting| {
        let holders: &[&str] = match setting.is_key {
            true => &["skills"],
            false => &["skill", "skills", "order", "orchestrators", "waits-for"],
        };
        setting.keys.last().is_some_and(|key| is_any(key, holders))
    };
    let start = |Setting { span, .. }| {
        span.start + usize::from(file.doc.slice(&span).starts_with(['"', '\'']))
    };
    read(file).into_iter().filter(is_name).map(start).collect()
}

/// The edits to the phase numbers in caf-lint.toml.
pub(super) fn phase_edits(mapping: &Mapping, file: &File) -> Vec<Edit> {
    let edit = |setting: Setting| {
        let old: i32 = file.doc.slice(&setting.span).parse().ok().filter(|_| !setting.is_key)?;
        let keys: Vec<&str> = setting.keys.iter().map(String::as_str).collect();
        let is_phase = matches!(
            keys[..],
            ["phases", "number"] | ["skills", _, "phase"] | ["custom", "phases"]
        );
        let new = mapping.phases.apply(old);
        (is_phase && new != old).then(|| Edit::new(setting.span, new, true))
    };
    read(file).into_iter().filter_map(edit).collect()
}

fn read(file: &File) -> Vec<Setting> {
    let mut found = Vec::new();
    if file.kind == Kind::Config
        && let Ok(table) = DeTable::parse(&file.doc.text)
    {
        in_toml(&Spanned::new(table.span(), DeValue::Table(table.into_inner())), &[], &mut found);
    } else if file.kind == Kind::Registry
        && let Ok(root) = file.doc.json()
    {
        in_json(root, &[], &mut found);
    }
    found
}

fn in_toml(value: &Spanned<DeValue>, keys: &[String], found: &mut Vec<Setting>) {
    match value.get_ref() {
        DeValue::Table(table) => {
            for (key, value) in table {
                found.push(Setting { keys: keys.to_vec(), span: key.span(), is_key: true });
                in_toml(value, &[keys, &[key.get_ref().to_string()]].concat(), found);
            }
        }
        DeValue::Array(items) => items.iter().for_each(|item| in_toml(item, keys, found)),
        _ => found.push(Setting { keys: keys.to_vec(), span: value.span(), is_key: false }),
    }
}

fn in_json(node: &Node, keys: &[String], found: &mut Vec<Setting>) {
    for (key, value) in node.entries() {
        found.push(Setting { keys: keys.to_vec(), span: key.span.clone(), is_key: true });
        in_json(value, &[key.text().unwrap_or_default().to_owned()], found);
    }
    node.items().iter().for_each(|item| in_json(item, keys, found));
    if node.text().is_some() {
        found.push(Setting { keys: keys.to_vec(), span: node.span.clone(), is_key: false });
    }
}
