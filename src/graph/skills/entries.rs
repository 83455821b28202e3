//! Lists of names: the first words of a list's items, a table's column, or a run of code spans.

use std::collections::BTreeMap;

use super::names::is_name_character;
use crate::graph::bytes::triples;
use crate::syntax::{Document, Span};

/// Every list with at least three entries that are written like names.
pub(super) fn lists(doc: &Document) -> Vec<Vec<Span>> {
    let markdown = doc.markdown();
    let mut by_list: BTreeMap<usize, Vec<Span>> = BTreeMap::new();
    for item in &markdown.items {
        let text = doc.slice(&item.span).trim_start().split_once(' ').map(|(_, text)| text);
        if let Some(name) = text.and_then(opening_name) {
            by_list.entry(item.list).or_default().push(doc.span_of(name));
        }
    }
    let mut lists: Vec<Vec<Span>> = by_list.into_values().collect();
    for table in markdown.tables.iter().filter(|table| table.rows.len() >= 3) {
        for column in 0..table.header.cells.len() {
            let cells = table.rows.iter().filter_map(|row| row.cells.get(column));
            let names = cells.filter_map(|cell| opening_name(doc.slice(cell)));
            lists.push(names.map(|name| doc.span_of(name)).collect());
        }
    }
    let is_run = |a: &Span, b: &Span| {
        matches!(
            doc.text.get(a.end..b.start),
            Some("`, `" | "`, and `" | "` and `" | "`, or `" | "` or `" | "` → `")
        )
    };
    for run in markdown.code_spans.chunk_by(is_run).filter(|run| run.len() >= 3) {
        let names = run.iter().filter_map(|code| opening_name(doc.slice(code)));
        lists.push(names.map(|name| doc.span_of(name)).collect());
    }
    lists.retain(|list| list.len() >= 3);
    lists
}

/// The hyphenated names that stand as entries do, going by the raw text.
pub(super) fn unparsed_entries(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | 0x80..);
    let joins =
        |[before, hyphen, after]: [u8; 3]| (hyphen == b'-') & (before >= b'0') & (after >= b'0');
    let mut seen = 0;
    triples(bytes, joins).filter_map(move |hyphen| {
        let start = hyphen - bytes.get(seen..hyphen)?.iter().rev().take_while(is_part).count();
        seen = hyphen + bytes[hyphen..].iter().take_while(is_part).count();
        let marks =
            bytes[..start].iter().rev().take(8).take_while(|byte| b" *`[/@".contains(byte)).count();
        let (lead, marks) = (&bytes[..start - marks], &bytes[start - marks..start]);
        let opens_item = matches!(
            lead,
            [.., b' ' | b'\n' | b'\t', b'-' | b'+']
                | [.., b'0'..=b'9', b'.' | b')']
                | [.., b'|']
                | [b'-']
        ) || matches!(lead, [.., b'\n'] | [])
            && (marks.contains(&b'*')
                || text[seen..].trim_start_matches(['`', ' ']).starts_with('|'));
        let is_in_run = marks.contains(&b'`')
            && (matches!(
                lead,
                [.., b'`', b',']
                    | [.., b' ', b'a', b'n', b'd']
                    | [.., b' ', b'o', b'r']
                    | [.., 0x92]
            ) || ["`, ", "` and", "` or", "` →"]
                .iter()
                .any(|joint| text[seen..].starts_with(joint)));
        (opens_item || is_in_run).then(|| {
            opening_name(text[start..text.floor_char_boundary(seen + 8)].split(" |").next()?)
        })?
    })
}

/// The lower-case name that `text` opens with, if a mark or a separator sets it off.
fn opening_name(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches([' ', '*', '`', '[', '/', '@']);
    if !rest.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit()) {
        return None;
    }
    let (name, after) = rest.split_at(rest.find(|c| !is_name_character(c)).unwrap_or(rest.len()));
    let is_set_off = after.is_empty()
        || after.starts_with(['`', '*', ']', '\r', '\n'])
        || [": ", " - ", " – ", " — ", " ("].iter().any(|separator| after.starts_with(separator));
    is_set_off.then_some(name)
}
