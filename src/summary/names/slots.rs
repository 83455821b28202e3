//! The list, column, chain or key that a name stands in. Which of them hold names is the graph's to
//! learn.

use super::written::sides;
use super::{Form, Written, key};
use crate::english::names::{JOINERS, Noun};
use crate::syntax::{Document, Node, Span};
use crate::wording::{is_any, slug, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    /// The same for the entries of one list in one file. Frontmatter has none.
    pub list: Option<u32>,
    /// The same for the lists of any file under one heading, header or key.
    pub title: Option<u32>,
    /// What that title says that it lists.
    pub holds: Option<Noun>,
}

/// The slot of each of `names`, which are in order.
pub fn slots<'a>(doc: &Document, names: impl Iterator<Item = &'a Written>) -> Vec<Option<Slot>> {
    let mut found: Vec<Option<Slot>> = Vec::new();
    let mut previous: Option<&Written> = None;
    for name in names {
        let mut slot = own_slot(doc, name);
        if let Some((earlier, last)) = previous.zip(found.last_mut()).filter(|_| slot.is_none())
            && is_run(doc, earlier, name)
        {
            let list = Some(earlier.span.start as u32);
            slot = Some(*last.get_or_insert(Slot { list, title: None, holds: None }));
        }
        found.push(slot);
        previous = Some(name);
    }
    found
}

/// Whether the name opens an item, a cell, a heading or a branch of a tree, and is set off from what
/// follows.
pub fn is_entry(text: &str, name: &Written) -> bool {
    let (before, after) = sides(text, &(outer_start(name)..name.span.end));
    let is_decoration = |c: char| " *`[/@".contains(c) || c > '\u{2600}' && !c.is_alphanumeric();
    let lead = before.trim_end_matches(is_decoration);
    let marks = &before[lead.len()..];
    let is_first = |rest: &str| {
        let margin = rest.trim_end_matches([' ', '\t', '>']);
        margin.is_empty() || margin.ends_with('\n')
    };
    let opens = lead.ends_with(['|', '─'])
        || marks.len() > 1 && is_first(lead) && marks.contains("* ")
        || marks.starts_with(' ') && {
            let rest = lead.trim_end_matches(|c: char| c.is_ascii_digit() || "-+#.)".contains(c));
            rest.len() < lead.len() && is_first(rest)
        };
    let after = after.strip_prefix('/').unwrap_or(after);
    opens
        && (after.is_empty()
            || after.starts_with(['`', '*', ']', '\r', '\n', '|', ','])
            || name.is_slashed
            || is_set_off(after))
}

fn is_set_off(after: &str) -> bool {
    match after.as_bytes() {
        [b':', b' ', ..] | [b' ', b'(' | b'|' | b' ' | b'#', ..] | [b' ', b'-', b' ', ..] => true,
        _ => after.starts_with(" – ") || after.starts_with(" — "),
    }
}

/// Whether an arrow leads to or from the name.
pub(super) fn is_in_chain(text: &str, span: &Span) -> bool {
    let (before, after) = (text[..span.start].trim_end(), text[span.end..].trim_start());
    ["->", "→"].iter().any(|arrow| before.ends_with(arrow) || after.starts_with(arrow))
}

fn outer_start(name: &Written) -> usize {
    name.prefix.as_ref().unwrap_or(&name.span).start
}

fn own_slot(doc: &Document, name: &Written) -> Option<Slot> {
    let offset = name.span.start;
    if offset < doc.frontmatter().body_start {
        return under_key(doc, offset);
    }
    if !is_entry(&doc.text, name) {
        return None;
    }
    let markdown = doc.markdown();
    let section = || markdown.headings_over(offset).find(|heading| heading.span.end <= offset);
    let (list, title) = if let Some((table, _, column)) = markdown.cell_at(offset) {
        (table.span.start + column, table.header.cells.get(column).cloned())
    } else if let Some(item) = markdown.paragraph_at(offset).and_then(|text| text.item) {
        let label =
            doc.lead_in(offset).filter(|lead| doc.slice(lead).split_whitespace().count() <= 4);
        (markdown.items[item].list, label.or_else(|| Some(section()?.text.clone())))
    } else if let Some(block) = markdown.code_block_at(offset) {
        (branch_of(doc, offset, block.span.start), None)
    } else {
        let (own, parent) = (markdown.heading_at(offset)?, section()?);
        (parent.span.start + own.level, Some(parent.text.clone()))
    };
    Some(Slot { list: Some(list as u32), ..titled(title.map_or("", |title| doc.slice(&title))) })
}

/// The slot of a frontmatter value that is no prose.
fn under_key(doc: &Document, offset: usize) -> Option<Slot> {
    let mut node = &doc.frontmatter().root;
    let mut key = None;
    while let Some((name, value)) = last_key(node, offset) {
        (key, node) = (name.text(), value);
    }
    // In a list of records, each field is a slot of its own.
    let record = node.items()[..node.items().partition_point(|it| it.span.start <= offset)].last();
    let field = record.and_then(|record| last_key(record, offset)?.0.text()).unwrap_or_default();
    let value = node.scalar_at(offset)?.text()?;
    let is_list = value.split(',').all(|part| !part.trim().contains(' '));
    is_list.then_some(Slot { holds: None, ..titled(&[key?, field].join(" ")) })
}

/// The last entry whose key ends by `offset`.
fn last_key(node: &Node, offset: usize) -> Option<&(Node, Node)> {
    let entries = node.entries();
    entries[..entries.partition_point(|(name, _)| name.span.end <= offset)].last()
}

fn titled(title: &str) -> Slot {
    let last = words(title).next_back().map(|(_, word)| word);
    let holds = last.and_then(|word| Noun::of(word).or(Noun::of_plural(word)));
    Slot { list: None, title: last.map(|_| key(&slug(title))), holds }
}

/// "`a`, `b` and `c`", or `a -> b`.
fn is_run(doc: &Document, earlier: &Written, later: &Written) -> bool {
    let Some(gap) = doc.text.get(earlier.span.end..outer_start(later)).filter(|gap| gap.len() < 40)
    else {
        return false;
    };
    let joint = gap.trim_matches(|c: char| c.is_whitespace() || "`*/@".contains(c));
    let word = joint.trim_start_matches(',').trim();
    earlier.form == later.form
        && later.form != Form::Path
        && (matches!(joint, "," | "→" | "->" | "-->" | "+" | "·") || is_any(word, JOINERS))
}

/// Where the line starts that an entry of a drawn tree or of a sample's list hangs from.
fn branch_of(doc: &Document, offset: usize, block: usize) -> usize {
    let depth = |line: &Span| doc.slice(line).chars().take_while(|c| !c.is_alphanumeric()).count();
    let number = doc.line_number(offset);
    let own = depth(&doc.line(number));
    let above = (1..number).rev().take(200).map(|number| doc.line(number));
    let mut above = above.take_while(|line| line.start > block);
    let is_parent =
        |line: &Span| depth(line) < own && doc.slice(line).contains(char::is_alphanumeric);
    above.find(is_parent).map_or(block, |line| line.start)
}
