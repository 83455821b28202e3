//! The shape of a YAML or JSON sample around one value. Samples are often not valid, so this goes by
//! indentation instead of parsing them.

use super::Document;
use crate::wording::bare;

/// How many lines to look up or down.
const REACH: usize = 60;

/// One line of a sample: `- "key": value`.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    /// The column of the key, so that a list item's first key lines up with its others.
    depth: usize,
    pub starts_item: bool,
    pub key: &'a str,
    pub value: &'a str,
}

impl<'a> Line<'a> {
    fn read(text: &'a str) -> Self {
        let content = text.trim_start_matches([' ', '\t', '-']);
        let depth = text.len() - content.len();
        let (key, value) =
            content.split_once(':').or_else(|| content.split_once(" = ")).unwrap_or(("", content));
        let unquoted = |text: &'a str| text.trim_matches([' ', '"', '\'', ',', '{']);
        Self {
            depth,
            starts_item: text[..depth].contains('-'),
            key: unquoted(key),
            value: unquoted(value),
        }
    }
}

/// The mapping that a line belongs to.
#[derive(Debug, Default)]
pub struct Record<'a> {
    /// Its keys, the line's own included.
    pub fields: Vec<Line<'a>>,
    /// The keys that it is nested under, innermost first.
    pub parents: Vec<&'a str>,
    /// Whether it, or a mapping around it, is an item of a list.
    pub in_list: bool,
}

impl<'a> Record<'a> {
    pub fn at(doc: &'a Document, offset: usize) -> Self {
        let bounds = doc
            .markdown()
            .code_block_at(offset)
            .map_or(&doc.frontmatter().span, |block| &block.content);
        let number = doc.line_number(offset);
        let line = |number| {
            Some(doc.line(number))
                .filter(|span| span.end >= bounds.start && span.start < bounds.end)
        };
        let read =
            |span| Some(doc.slice(&span)).filter(|text| !text.trim().is_empty()).map(Line::read);
        let own = Line::read(doc.slice(&doc.line(number)));
        let mut record = Self { fields: vec![own], parents: Vec::new(), in_list: own.starts_item };
        let mut depth = own.depth;
        for above in (1..number).rev().take(REACH).map_while(line).filter_map(read) {
            if above.depth < depth {
                depth = above.depth;
                record.parents.extend(Some(above.key).filter(|key| !key.is_empty()));
                record.in_list |= above.value.starts_with('[');
            } else if above.depth == own.depth && depth == own.depth && !record.in_list {
                record.fields.push(above);
            }
            record.in_list |= above.depth == depth && above.starts_item;
        }
        let below = (number + 1..).take(REACH).map_while(line).filter_map(read);
        let below = below.take_while(|next| {
            next.depth > own.depth || next.depth == own.depth && !next.starts_item
        });
        record.fields.extend(below.filter(|next| next.depth == own.depth));
        record
    }
}

/// The keys of the braces that are still open at the end of `before`, a part of one line, innermost
/// first: `a` for `{ "a": { "b": `.
pub fn inline_parents(before: &str) -> Vec<&str> {
    let mut open = Vec::new();
    for (at, brace) in before.match_indices(['{', '}']) {
        if brace == "}" {
            open.pop();
            continue;
        }
        let key = before[..at].trim_end_matches([' ', '[']).strip_suffix(':').unwrap_or_default();
        open.push(bare(key.rsplit(['{', ',']).next().unwrap_or_default()));
    }
    open.into_iter().rev().filter(|key| !key.is_empty()).collect()
}
