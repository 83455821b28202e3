//! The entries of lists, tables and trees, each with the skill that it is about.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::whole_lines;
use crate::syntax::{BlockKind, Document, Span, Token};

/// A place that means a skill: its name with any prefix, or a path to it.
#[derive(Debug, Clone)]
pub(super) struct Hit {
    pub span: Span,
    pub skill: usize,
    /// False if an agent, a command or a plugin has the name too, so that only its list can tell.
    pub is_sure: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub skill: usize,
    /// Whole lines.
    pub span: Span,
    /// Equal for the entries of one list.
    pub list: (usize, Shape),
    /// Whether deleting it takes away nothing but what is said of the skill.
    pub is_plain: bool,
    is_sure: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Item,
    /// With the number of columns, and whether the skill is in the first one that has words.
    Row(usize, bool),
    /// A line of a tree, with its depth in characters.
    Branch(usize),
    Section,
}

/// In order. `hits` must be in order too.
pub(super) fn of(doc: &Document, hits: &[Hit]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = hits.iter().filter_map(|hit| entry(doc, hits, hit)).collect();
    entries.dedup_by_key(|entry| entry.span.start);
    let mut lists: FxHashMap<_, FxHashSet<usize>> = FxHashMap::default();
    let mut with_sure = FxHashSet::default();
    for entry in &entries {
        lists.entry(entry.list).or_default().insert(entry.skill);
        with_sure.extend(entry.is_sure.then_some(entry.list));
    }
    for entry in &mut entries {
        let skills = lists[&entry.list].len();
        entry.is_plain &= with_sure.contains(&entry.list)
            && match entry.list.1 {
                Shape::Branch(_) => skills > 1,
                // A table that leads from a need to its skill, and not one that is about other things.
                Shape::Row(columns, false) => {
                    let table =
                        doc.markdown().tables.iter().find(|it| it.span.start == entry.list.0);
                    columns <= 3 && table.is_some_and(|table| skills * 4 >= table.rows.len() * 3)
                }
                _ => true,
            };
    }
    entries
}

/// `span` with the link, the emphasis and the backticks around it.
pub(super) fn marked_up(doc: &Document, span: &Span) -> Span {
    let links = &doc.markdown().links;
    let next = links.get(links.partition_point(|link| link.span.end <= span.start));
    let link = next.filter(|link| link.span.start <= span.start).map(|link| &link.span);
    let mut whole = link.unwrap_or(span).clone();
    let bytes = doc.text.as_bytes();
    while let Some(mark @ (b'`' | b'*' | b'_')) = bytes[..whole.start].last()
        && bytes.get(whole.end) == Some(mark)
    {
        whole = whole.start - 1..whole.end + 1;
    }
    whole
}

fn entry(doc: &Document, hits: &[Hit], hit: &Hit) -> Option<Entry> {
    let (markdown, whole) = (doc.markdown(), marked_up(doc, &hit.span));
    if markdown.code_block_at(hit.span.start).is_some() {
        return branch(doc, hit);
    }
    let block = doc.block_at(hit.span.start);
    let tokens = doc.tokens(&block.span);
    let has_words =
        |tokens: &[Token]| tokens.iter().any(|it| it.text.contains(char::is_alphabetic));
    if has_words(&tokens[..tokens.partition_point(|token| token.span().end <= whole.start)]) {
        return None;
    }
    let after = &tokens[tokens.partition_point(|token| token.start < whole.end)..];
    let is_set_off = after.first().is_none_or(|next| {
        next.is_mark() && !next.is_any(&[",", "/", "+", "&", "·", "|", "'", "→", "->"])
    });
    let others_in = |span: &Span| {
        let from = hits.partition_point(|other| other.span.start < span.start);
        hits[from..]
            .iter()
            .take_while(|other| other.span.start < span.end)
            .any(|other| other.skill != hit.skill)
    };
    let (span, list, is_plain) = match block.kind {
        BlockKind::Paragraph if is_set_off => {
            let item = &markdown.items[markdown.paragraph_at(hit.span.start)?.item?];
            let span = whole_lines(doc, &item.span);
            let opens_item = !doc.text[span.start..block.span.start].contains(char::is_alphabetic);
            let is_one_line = doc.slice(&span).lines().count() == 1;
            opens_item.then_some((span, (item.list, Shape::Item), is_one_line))?
        }
        BlockKind::Cell if is_set_off && !others_in(&block.span) => {
            let (table, row, column) = markdown.cell_at(hit.span.start)?;
            let is_first = !row.cells[..column].iter().any(|cell| has_words(&doc.tokens(cell)));
            if others_in(&(row.span.start..block.span.start)) || !is_first && has_words(after) {
                return None;
            }
            // The first cell may label the rows below it too.
            let next =
                table.rows.get(table.rows.partition_point(|it| it.span.start <= row.span.start));
            let is_blank = |cells: &[Span]| cells.first().is_none_or(|cell| cell.is_empty());
            let is_label = !is_blank(&row.cells) && next.is_some_and(|next| is_blank(&next.cells));
            let list = (table.span.start, Shape::Row(row.cells.len(), is_first));
            (whole_lines(doc, &row.span), list, !is_label && (is_first || !others_in(&row.span)))
        }
        BlockKind::Heading if is_set_off => {
            let heading = markdown.heading_at(hit.span.start).filter(|it| it.parent.is_some())?;
            (heading.section.clone(), (heading.parent?, Shape::Section), false)
        }
        _ => return None,
    };
    Some(Entry { skill: hit.skill, span, list, is_plain, is_sure: hit.is_sure })
}

/// A line such as `├── name/`, with the lines below it.
fn branch(doc: &Document, hit: &Hit) -> Option<Entry> {
    let block = &doc.markdown().code_block_at(hit.span.start)?.content;
    let line = doc.line_at(hit.span.start);
    let margin = margin(doc.slice(&line));
    let is_folder = doc.text[hit.span.start..line.end].split(' ').next()?.contains('/');
    if line.start + margin.len() != hit.span.start || margin.trim().is_empty() && !is_folder {
        return None;
    }
    let depth = margin.chars().count();
    let mut span = whole_lines(doc, &line);
    let lines = doc.text.get(span.end..block.end).unwrap_or_default().split_inclusive('\n');
    let is_below = |line: &&str| self::margin(line).chars().count() > depth;
    let mut is_plain = true;
    for below in lines.take_while(is_below) {
        span.end += below.len();
        is_plain &= below.contains(['├', '└']);
    }
    Some(Entry {
        skill: hit.skill,
        span,
        list: (block.start, Shape::Branch(depth)),
        is_plain,
        is_sure: hit.is_sure,
    })
}

/// The lines and spaces that a tree's line opens with.
pub(super) fn margin(line: &str) -> &str {
    let rest =
        line.trim_start_matches([' ', '\u{a0}', '\t', '│', '├', '└', '─', '|', '`', '+', '-']);
    &line[..line.len() - rest.len()]
}
