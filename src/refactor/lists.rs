//! Takes the skills that are gone out of lists, tables and trees.

use super::draft::cuts;
use super::entries::{Entry, Hit, Shape, margin, marked_up};
use super::{Edit, Mapping, Reason};
use crate::syntax::{Document, Span, TokenKind};
use crate::workspace::File;

pub(super) fn deletions(
    mapping: &Mapping,
    file: &File,
    hits: &[Hit],
    entries: &[Entry],
) -> Vec<Edit> {
    let (doc, in_skill) = (&*file.doc, file.skill.is_some());
    // A merged skill's entry stands for the survivor, unless a catalog has that already.
    let is_gone = |entry: &&Entry| match mapping.heir(entry.skill) {
        Some(heir) => {
            !in_skill
                && !matches!(entry.list.1, Shape::Row(_, false))
                && entries
                    .iter()
                    .any(|other| mapping.is_same(other.skill, heir) && other.list.1 == entry.list.1)
        }
        None => mapping.is_gone(entry.skill),
    };
    let gone: Vec<&Entry> = entries.iter().filter(is_gone).collect();
    let is_step = |entry: &Entry| {
        in_skill && entry.list.1 == Shape::Item && number(doc, &entry.span).is_some()
    };
    let (plain, other): (Vec<&Entry>, Vec<&Entry>) =
        gone.iter().partition(|it| it.is_plain && !is_step(it));
    let mut edits = take_out(doc, &plain);
    edits.extend(other.iter().map(|entry| Edit::new(entry.span.clone(), "", Some(Reason::Entry))));
    edits.extend(in_series(mapping, doc, hits));
    edits
}

/// Deletes `gone`, and mends the numbers and the tree lines of the entries that stay.
pub(super) fn take_out(doc: &Document, gone: &[&Entry]) -> Vec<Edit> {
    let mut edits: Vec<Edit> =
        gone.iter().map(|entry| Edit::sure(entry.span.clone(), "")).collect();
    let is_gone = |at: usize| gone.iter().any(|entry| entry.span.contains(&at));
    let mut lists: Vec<_> = gone.iter().map(|entry| entry.list).collect();
    lists.dedup();
    for (start, shape) in lists {
        let markdown = doc.markdown();
        let members: Vec<&Span> = match shape {
            Shape::Item => {
                markdown.items.iter().filter(|it| it.list == start).map(|it| &it.span).collect()
            }
            Shape::Row(..) => {
                let table = markdown.tables.iter().filter(|table| table.span.start == start);
                table.flat_map(|table| &table.rows).map(|row| &row.span).collect()
            }
            Shape::Branch(_) | Shape::Section => Vec::new(),
        };
        edits.extend(count_on(doc, &members, &is_gone));
    }
    edits.extend(gone.iter().flat_map(|entry| close_branch(doc, entry, &is_gone)));
    edits
}

/// The number that an item or a row opens with.
fn number(doc: &Document, span: &Span) -> Option<(Span, usize)> {
    let first = doc.tokens(&doc.line_at(span.start)).into_iter().find(|token| !token.is("|"))?;
    Some((first.span(), first.text.parse().ok().filter(|_| first.kind == TokenKind::Number)?))
}

fn count_on(doc: &Document, members: &[&Span], is_gone: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let numbers: Option<Vec<_>> = members.iter().map(|span| number(doc, span)).collect();
    let numbers = numbers.unwrap_or_default();
    // Padded numbers are names, and do not count the rows.
    let counts = numbers.first().is_some_and(|(span, _)| doc.slice(span) == "1")
        && numbers.iter().zip(1..).all(|((_, number), due)| *number == due);
    let kept = numbers.into_iter().filter(|(span, _)| counts && !is_gone(span.start)).zip(1..);
    kept.filter(|((_, number), due)| number != due)
        .map(|((span, _), due)| Edit::sure(span, due))
        .collect()
}

/// When the last branch goes, the one before it ends the trunk.
fn close_branch(doc: &Document, entry: &Entry, is_gone: &dyn Fn(usize) -> bool) -> Vec<Edit> {
    let Shape::Branch(_) = entry.list.1 else { return Vec::new() };
    let Some(column) = margin(doc.slice(&entry.span)).chars().position(|c| c == '└') else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let above = (1..doc.line_number(entry.span.start)).rev().map(|number| doc.line(number));
    for line in above.filter(|line| !is_gone(line.start)) {
        let Some((at, glyph)) = doc.slice(&line).char_indices().nth(column) else { break };
        let span = line.start + at..line.start + at + glyph.len_utf8();
        match glyph {
            '│' if doc.slice(&line).contains(['├', '└']) => edits.push(Edit::sure(span, " ")),
            '│' => {}
            '├' => return edits.into_iter().chain([Edit::sure(span, "└")]).collect(),
            _ => break,
        }
    }
    Vec::new()
}

/// Takes names out of runs such as "`a`, `b`, `c`", but leaves "`a` and `b`" to be reworded.
fn in_series(mapping: &Mapping, doc: &Document, hits: &[Hit]) -> Vec<Edit> {
    let mut items: Vec<(Span, usize)> = hits
        .iter()
        .filter(|hit| hit.is_sure)
        .map(|hit| (marked_up(doc, &hit.span), hit.skill))
        .collect();
    items.dedup_by(|later, kept| later.0.start < kept.0.end);
    let is_joined = |(a, _): &(Span, usize), (b, _): &(Span, usize)| {
        matches!(doc.text[a.end..b.start].trim(), "," | "·" | "•" | "、")
    };
    let in_run = |run: &[(Span, usize)]| {
        let has = |heir| run.iter().any(|(_, skill)| mapping.is_same(*skill, heir));
        let is_gone = |skill| mapping.is_gone(skill) && mapping.heir(skill).is_none_or(has);
        let run: Vec<_> = run.iter().map(|(span, skill)| (span.clone(), is_gone(*skill))).collect();
        if run.iter().all(|(_, is_gone)| *is_gone) { Vec::new() } else { cuts(&run) }
    };
    items.chunk_by(is_joined).flat_map(in_run).map(|span| Edit::sure(span, "")).collect()
}
