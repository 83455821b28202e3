//! The places in caf-lint.toml and in a registry that hold a skill's name or a phase.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::draft::{cuts, whole_lines};
use super::entries::Hit;
use super::{Edit, Mapping};
use crate::syntax::{Node, Span};
use crate::wording::is_any;
use crate::workspace::{File, Kind};

/// A key or a plain value, with the keys that lead to it. A key's own are those above it.
pub(super) struct Setting {
    keys: Vec<String>,
    span: Span,
    is_key: bool,
    /// Where the list or table that holds it starts.
    holder: usize,
}

impl Setting {
    pub fn name_start(&self, file: &File) -> usize {
        self.span.start + usize::from(file.doc.slice(&self.span).starts_with(['"', '\'']))
    }
}

/// The settings that are names of skills.
pub(super) fn names(file: &File) -> Vec<Setting> {
    let is_name = |setting: &Setting| {
        let holders: &[&str] = match setting.is_key {
            true => &["skills"],
            false => &["skill", "skills", "order", "orchestrators", "waits-for"],
        };
        setting.keys.last().is_some_and(|key| is_any(key, holders))
    };
    read(file).into_iter().filter(is_name).collect()
}

/// Takes the skills that are gone out of the lists of caf-lint.toml, and deletes their tables.
pub(super) fn deletions(mapping: &Mapping, file: &File, hits: &[Hit]) -> Vec<Edit> {
    let doc = &*file.doc;
    let skill = |setting: &Setting| {
        hits.iter().find(|hit| hit.span.start == setting.name_start(file)).map(|hit| hit.skill)
    };
    let (keys, values): (Vec<_>, Vec<_>) =
        names(file).into_iter().partition(|setting| setting.is_key);
    let table = |key: &Setting| {
        let mut span = whole_lines(doc, &key.span);
        let is_header = doc.slice(&span).trim_start().starts_with('[');
        let body = doc.text[span.end..]
            .split_inclusive('\n')
            .take_while(|it| is_header && !it.starts_with('['));
        let last = body.filter(|line| !line.trim().is_empty() && !line.starts_with('#')).last();
        span.end = last.map_or(span.end, |line| doc.span_of(line).end);
        span
    };
    let in_list = |list: &[Setting]| {
        let has = |heir| list.iter().filter_map(skill).any(|other| mapping.is_same(other, heir));
        let is_gone = |skill| mapping.is_gone(skill) && mapping.heir(skill).is_none_or(has);
        cuts(
            &list
                .iter()
                .map(|it| (it.span.clone(), skill(it).is_some_and(is_gone)))
                .collect::<Vec<_>>(),
        )
    };
    let tables =
        keys.iter().filter(|key| skill(key).is_some_and(|it| mapping.is_gone(it))).map(table);
    let lists = values
        .chunk_by(|a, b| a.holder == b.holder)
        .filter(|it| doc.text[it[0].holder..].starts_with('['));
    tables.chain(lists.flat_map(in_list)).map(|span| Edit::sure(span, "")).collect()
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
        (is_phase && new != old).then(|| Edit::sure(setting.span, new))
    };
    read(file).into_iter().filter_map(edit).collect()
}

fn read(file: &File) -> Vec<Setting> {
    let mut found = Vec::new();
    if file.kind == Kind::Config
        && let Ok(table) = DeTable::parse(&file.doc.text)
    {
        in_toml(
            &Spanned::new(table.span(), DeValue::Table(table.into_inner())),
            &[],
            0,
            &mut found,
        );
    } else if file.kind == Kind::Registry
        && let Ok(root) = file.doc.json()
    {
        in_json(root, &[], &mut found);
    }
    found
}

fn in_toml(value: &Spanned<DeValue>, keys: &[String], holder: usize, found: &mut Vec<Setting>) {
    match value.get_ref() {
        DeValue::Table(table) => {
            for (key, value) in table {
                found.push(Setting { keys: keys.to_vec(), span: key.span(), is_key: true, holder });
                in_toml(
                    value,
                    &[keys, &[key.get_ref().to_string()]].concat(),
                    value.span().start,
                    found,
                );
            }
        }
        DeValue::Array(items) => {
            items.iter().for_each(|item| in_toml(item, keys, value.span().start, found))
        }
        _ => found.push(Setting { keys: keys.to_vec(), span: value.span(), is_key: false, holder }),
    }
}

fn in_json(node: &Node, keys: &[String], found: &mut Vec<Setting>) {
    let holder = node.span.start;
    for (key, value) in node.entries() {
        found.push(Setting { keys: keys.to_vec(), span: key.span.clone(), is_key: true, holder });
        in_json(value, &[key.text().unwrap_or_default().to_owned()], found);
    }
    node.items().iter().for_each(|item| in_json(item, keys, found));
    if node.text().is_some() {
        found.push(Setting { keys: keys.to_vec(), span: node.span.clone(), is_key: false, holder });
    }
}
