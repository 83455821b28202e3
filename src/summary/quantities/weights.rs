//! Sets of weights: a table's column, or the like in a list or a sample.

use super::Figure;
use super::scales::surroundings;
use crate::english::quantities::{ALTOGETHER, OTHER_WEIGHTS, TOTALS, WEIGHTS};
use crate::english::{ends_with, opens_with};
use crate::syntax::sample::Record;
use crate::syntax::{Document, Item, Span, Table, Token};
use crate::wording::{bare, has_any, is_any, words};

#[derive(Debug)]
pub struct Weights {
    /// The column's title, or the first weight.
    pub at: Span,
    pub is_column: bool,
    pub parts: Vec<Weight>,
    pub total: Option<Weight>,
}

#[derive(Debug, Clone)]
pub struct Weight {
    pub span: Span,
    pub value: f64,
    pub is_percent: bool,
}

impl Weights {
    pub fn sum(&self) -> f64 {
        self.parts.iter().map(|part| part.value).sum()
    }
}

/// The sets that are called weights: by a column's title, a label or a key.
pub fn named(doc: &Document) -> Vec<Weights> {
    let (bytes, markdown) = (doc.text.as_bytes(), doc.markdown());
    let mut sets: Vec<Weights> =
        markdown.tables.iter().flat_map(|table| columns(doc, table, WEIGHTS)).collect();
    let (mut labelled, mut keys) = (Vec::new(), Vec::new());
    for at in
        memchr::memmem::find_iter(bytes, "eight").filter(|at| doc.text[..*at].ends_with(['w', 'W']))
    {
        let rest = crate::syntax::tokens(&doc.text, at - 1..doc.text.floor_char_boundary(at + 40));
        let next: Vec<Token> = rest.filter(|token| !token.is("\"")).take(3).collect();
        if opens_with(&next, "weights :") {
            keys.push(next[1].span());
        } else if opens_with(&next, "weight|weighting") {
            let value = next.get(1 + usize::from(opens_with(&next[1..], "of|:|=")));
            let part =
                value.filter(|value| value.text.contains('.')).and_then(|it| weight(doc, it.text));
            let list = || Some(markdown.items[markdown.paragraph_at(at)?.item?].list);
            labelled.extend(part.and_then(|part| {
                Some((
                    markdown.code_block_at(at).map(|block| block.span.start).or_else(list)?,
                    part,
                ))
            }));
        }
    }
    let runs = labelled.chunk_by(|a, b| a.0 == b.0);
    sets.extend(runs.filter_map(|run| loose(run.iter().map(|(_, part)| Some(part.clone())))));
    sets.extend(keys.iter().filter_map(|colon| under_key(doc, colon)));
    sets
}

/// The sets that only a known renumbering makes worth reading, since they are never called weights
/// one by one: a column headed "Wt.", a row of weights, or a list of criteria with one decimal in each item.
pub fn implied(doc: &Document) -> Vec<Weights> {
    let markdown = doc.markdown();
    let tables =
        markdown.tables.iter().flat_map(|table| columns(doc, table, &["wt", "importance"]));
    let lists = markdown.items.chunk_by(|a, b| a.list == b.list);
    let rows = markdown.tables.iter().filter_map(|table| across(doc, table));
    tables.chain(rows).chain(lists.filter_map(|items| criteria(doc, items))).collect()
}

/// "- Taste: 0.6" or "- Taste (0.6): ..." in each item.
fn criteria(doc: &Document, items: &[Item]) -> Option<Weights> {
    let part = |item: &Item| {
        let text = Some(doc.slice(&item.span)).filter(|text| !has_any(text, WEIGHTS))?;
        let point = item.span.start
            + text
                .match_indices('.')
                .find(|(at, _)| text[at + 1..].starts_with(|c: char| c.is_ascii_digit()))?
                .0;
        let Figure { number, before, after, .. } = Figure::at(doc, &(point..point))?;
        let (_, label) = before.split_last().filter(|_| ends_with(&before, ":|("))?;
        let is_label = label.iter().all(|token| token.is_word() || token.is_any(&["&", "/", "-"]));
        let is_closed = opens_with(&after, ")") || after.iter().all(|token| token.is("."));
        weight(doc, number.text).filter(|_| is_label && is_closed)
    };
    let set = loose(items.iter().map(part))?;
    let is_about_weights = |lead: &Span| {
        has_any(doc.slice(lead), &["weights", "weighted", "weighting", "criteria", "rubric"])
    };
    surroundings(doc, set.at.start).iter().any(is_about_weights).then_some(set)
}

fn names_weights(title: &str, titles: &[&str]) -> bool {
    has_any(title, titles) && !has_any(title, OTHER_WEIGHTS)
}

/// A row headed "Weight", under a column for each criterion.
fn across(doc: &Document, table: &Table) -> Option<Weights> {
    let mut rows = table.rows.iter().filter_map(|row| row.cells.split_first());
    let (_, cells) = rows.find(|(title, _)| is_any(bare(doc.slice(title)), WEIGHTS))?;
    loose(cells.iter().map(|cell| weight(doc, doc.slice(cell))))
}

fn columns<'a>(
    doc: &'a Document,
    table: &'a Table,
    titles: &'a [&str],
) -> impl Iterator<Item = Weights> {
    let column = |(column, at): (usize, &Span)| {
        let (mut parts, mut total) = (Vec::new(), None);
        for row in &table.rows {
            let mut cells = row.cells.iter().map(|cell| doc.slice(cell));
            let label = cells.find(|cell| cell.contains(char::is_alphabetic)).unwrap_or_default();
            let is_last = std::ptr::eq(row, table.rows.last()?);
            let is_total = has_any(label, TOTALS)
                && (words(label).count() == 1 || is_last && label.starts_with("**"))
                || is_last
                    && !label.is_empty()
                    && words(label).all(|(_, word)| is_any(word, ALTOGETHER));
            match weight(doc, doc.slice(row.cells.get(column)?)) {
                found if is_total => total = found,
                found => parts.push(found?),
            }
        }
        let title = doc.tokens(at);
        let is_total = |at: &usize| {
            ["of|total|/", "total :", "sum|sums to"]
                .iter()
                .any(|lead| ends_with(&title[..*at], lead))
        };
        let stated =
            || (0..title.len()).filter(is_total).find_map(|at| weight(doc, title[at].text));
        (parts.len() >= 2).then(|| Weights {
            at: at.clone(),
            is_column: true,
            parts,
            total: total.or_else(stated),
        })
    };
    let titled = table
        .header
        .cells
        .iter()
        .enumerate()
        .filter(|(_, at)| names_weights(doc.slice(at), titles));
    titled.filter_map(column)
}

/// The values of `weights: { taste: 0.6, look: 0.4 }`, or those under `weights:` in a sample.
fn under_key(doc: &Document, colon: &Span) -> Option<Weights> {
    let rest = doc.text[colon.end..super::near_line(doc, colon).end].trim();
    if let Some((fields, _)) = rest.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
        return loose(fields.split(',').map(|field| weight(doc, field.split_once(':')?.1)));
    }
    let first = doc.line(doc.line_number(colon.start) + 1);
    doc.markdown().code_block_at(first.start).filter(|_| ["", "{"].contains(&rest))?;
    loose(Record::at(doc, first.start).fields.iter().map(|field| weight(doc, field.value)))
}

fn loose(parts: impl Iterator<Item = Option<Weight>>) -> Option<Weights> {
    let parts: Vec<Weight> = parts.collect::<Option<_>>()?;
    let at = parts.get(1).and(parts.first())?.span.clone();
    Some(Weights { at, is_column: false, parts, total: None })
}

/// A plain number or percentage; not "~30%", "x2" or "High".
fn weight(doc: &Document, cell: &str) -> Option<Weight> {
    let cell = bare(cell);
    let digits = cell.strip_suffix('%').map_or(cell, str::trim_end);
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let value = digits.parse().ok().filter(|_| is_plain)?;
    Some(Weight { span: doc.span_of(digits), value, is_percent: digits.len() < cell.len() })
}
