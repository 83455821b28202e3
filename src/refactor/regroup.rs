//! Carries a moved skill's entries from the lists of its old group to those of its new one.

use super::entries::{Entry, Shape};
use super::rewrite::{self, Source};
use super::{Draft, Edit, Mapping, Reason, lists};
use crate::paths;
use crate::workspace::{File, FileId};

/// The entries of each file.
pub(super) type Lists<'a> = [(&'a File, Vec<Entry>)];

pub(super) fn edits(mapping: &Mapping, all: &Lists) -> Vec<(FileId, Edit)> {
    let mut edits = Vec::new();
    for (file, entries) in all {
        let mut carried = Vec::new();
        for entry in entries.iter().filter(|entry| is_left_behind(mapping, file, entries, entry)) {
            match new_neighbour(mapping, all, file, entry).filter(|_| entry.is_plain) {
                Some((to, neighbour)) => {
                    edits.push((to.id, insertion(mapping, (file, entry), (to, neighbour))));
                    carried.push(entry);
                }
                None => edits.push((file.id, Edit::remark(entry.span.clone(), Reason::Unlisted))),
            }
        }
        edits.extend(lists::take_out(&file.doc, &carried).into_iter().map(|edit| (file.id, edit)));
    }
    edits
}

/// The folder that holds a skill, before and after.
fn groups(mapping: &Mapping, skill: usize) -> (String, String) {
    let folder = &mapping.library.skills[skill].folder;
    let group = mapping.destination(paths::parent(folder));
    (group, paths::parent(&mapping.destination(folder)).to_owned())
}

/// Whether `entry` is in a list of the group that its skill leaves.
fn is_left_behind(mapping: &Mapping, file: &File, entries: &[Entry], entry: &Entry) -> bool {
    if !mapping.moved.contains_key(&entry.skill) || file.skill.is_some() {
        return false;
    }
    let (old, new) = groups(mapping, entry.skill);
    let mut list = entries.iter().filter(|other| other.list == entry.list);
    let is_drawn = matches!(entry.list.1, Shape::Branch(_));
    old != new && (is_drawn || list.all(|other| groups(mapping, other.skill).0 == old))
}

/// The last entry of a like list of the new group: in the same file, or in that group's own page.
fn new_neighbour<'a>(
    mapping: &Mapping,
    all: &'a Lists,
    file: &File,
    entry: &Entry,
) -> Option<(&'a File, &'a Entry)> {
    let (old, new) = groups(mapping, entry.skill);
    let speaks_for = |file: &File, group: &str, other: &str| {
        let folder = paths::parent(&file.path);
        paths::below(group, folder).is_some() && paths::below(other, folder).is_none()
    };
    let is_counterpart = |other: &File| {
        other.id == file.id
            || paths::name(&other.path) == paths::name(&file.path)
                && speaks_for(file, &old, &new)
                && speaks_for(other, &new, &old)
    };
    all.iter().filter(|(other, _)| is_counterpart(other)).find_map(|(other, entries)| {
        let is_of_new_group = |last: &&Entry| {
            let mut list = entries.iter().filter(|it| it.list == last.list);
            last.list.1 == entry.list.1 && list.all(|it| groups(mapping, it.skill).0 == new)
        };
        let is_like =
            |last: &&Entry| form(other, last) == form(file, entry) && is_of_new_group(last);
        let last = entries
            .iter()
            .rev()
            .filter(|it| !matches!(it.list.1, Shape::Branch(_)))
            .find(is_like)?;
        Some((*other, last))
    })
}

/// The mark that an entry opens with. One that opens with a number is like no other.
fn form(file: &File, entry: &Entry) -> Result<String, usize> {
    let text = file.doc.slice(&entry.span);
    match text.trim_start_matches([' ', '|']).starts_with(|c: char| c.is_ascii_digit()) {
        true => Err(entry.span.start),
        false => Ok(text.chars().take(1).collect()),
    }
}

fn insertion(
    mapping: &Mapping,
    (from, entry): (&File, &Entry),
    (to, last): (&File, &Entry),
) -> Edit {
    let source = Source::new(mapping.graph, from, mapping.destination(&to.path));
    let draft =
        Draft::new(&from.path, &from.doc, rewrite::respell(mapping.graph, &source, mapping));
    let (row, newline) = (draft.part(&entry.span), to.doc.newline());
    let text = match to.doc.slice(&last.span).ends_with('\n') {
        true => format!("{}{newline}", row.trim_end()),
        false => format!("{newline}{}", row.trim_end()),
    };
    Edit::sure(last.span.end..last.span.end, text)
}
