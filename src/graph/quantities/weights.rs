//! Sets of weights: a table's column, or the like in a list or a sample.

use super::layout::is_table_rule;
use super::scales::surroundings;
use crate::graph::sample::Record;
use crate::syntax::{Document, Item, Span, Table};
use crate::wording::{bare, has_any, is_any, pattern, words};

const TITLES: &[&str] = &["weight", "weights", "weighting"];
const ALTOGETHER: &[&str] = &["in", "all", "together", "altogether", "total", "weight", "criteria"];
/// Words by which a weight is a mass or a thickness.
const OTHER_WEIGHTS: &[&str] = &[
    "font", "molecular", "edge", "body", "line", "stroke", "x", "gross", "net", "kg", "g", "mg",
    "t", "lb", "lbs", "oz", "grams", "kilograms", "kilos", "tonnes", "tons", "pounds", "ounces",
];

pattern!(CRITERION = r"(?-u)^(?:\d+\.)?[\w\s*&/'-]+[:(][ *]*(\d\.\d+)(?:\)|[*.]* *$)");
pattern!(LABELLED = r#"(?i-u)^(?:ing)?["*]*(?: of|:| =)?[ *]*(\d+\.\d+)\b"#);
pattern!(TOTAL_IN_TITLE = r"(?i-u)(?:out of|of|sums? to|total:?|/) ?(\d+)");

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

fn criteria(doc: &Document, items: &[Item]) -> Option<Weights> {
    let part = |item: &Item| {
        let text = Some(doc.slice(&item.span)).filter(|text| !has_any(text, TITLES))?;
        weight(doc, CRITERION.captures(text.lines().next()?)?.get(1)?.as_str())
    };
    let set = loose(items.iter().map(part).collect::<Option<_>>()?)?;
    let is_about_weights = |lead: &Span| {
        has_any(doc.slice(lead), &["weights", "weighted", "weighting", "criteria", "rubric"])
    };
    surroundings(doc, set.at.start).iter().any(is_about_weights).then_some(set)
}

pub fn scan(doc: &Document) -> Vec<Weights> {
    // Only a title in a table, a label or a key can start a set.
    let is_telling = |hit: &Span| {
        let (before, after) = doc.around(hit);
        let is_title = || is_table_rule(doc.slice(&doc.line(doc.line_number(hit.start) + 1)));
        (before.contains('|') || after.contains('|')) && is_title()
            || LABELLED.is_match(after)
            || after.starts_with("s:")
            || after.starts_with("s\":")
    };
    let found = ["eight", "EIGHT"]
        .into_iter()
        .flat_map(|stem| memchr::memmem::find_iter(doc.text.as_bytes(), stem));
    let found = found
        .filter(|&at| doc.text[..at].ends_with(['w', 'W']))
        .map(|at| at - 1..at + "eight".len());
    let mut hits: Vec<Span> = found.filter(is_telling).collect();
    hits.sort_by_key(|hit| hit.start);
    if hits.is_empty() {
        return Vec::new();
    }
    let mut sets: Vec<Weights> =
        doc.markdown().tables.iter().flat_map(|table| columns(doc, table, TITLES)).collect();
    sets.extend(labelled(doc, &hits));
    sets.extend(hits.iter().filter_map(|hit| under_key(doc, hit).or_else(|| in_braces(doc, hit))));
    sets
}

fn names_weights(title: &str, titles: &[&str]) -> bool {
    has_any(title, titles) && !has_any(title, OTHER_WEIGHTS)
}

/// A row headed "Weight", under a column for each criterion.
fn across(doc: &Document, table: &Table) -> Option<Weights> {
    let is_titled = |title: &str| words(title).count() == 1 && names_weights(title, TITLES);
    let mut rows = table.rows.iter().filter_map(|row| row.cells.split_first());
    let (_, cells) = rows.find(|(title, _)| is_titled(doc.slice(title)))?;
    loose(cells.iter().map(|cell| weight(doc, doc.slice(cell))).collect::<Option<_>>()?)
}

fn columns(doc: &Document, table: &Table, titles: &[&str]) -> Vec<Weights> {
    let column = |(column, at): (usize, &Span)| {
        let title = doc.slice(at);
        let mut set = names_weights(title, titles).then(|| Weights {
            at: at.clone(),
            is_column: true,
            parts: Vec::new(),
            total: None,
        })?;
        for row in &table.rows {
            let label = row
                .cells
                .iter()
                .map(|cell| doc.slice(cell))
                .find(|cell| cell.contains(char::is_alphabetic))
                .unwrap_or_default();
            let is_last = std::ptr::eq(row, table.rows.last()?);
            let is_total = has_any(label, &["total", "sum", "overall", "composite"])
                && (words(label).count() == 1 || is_last && label.starts_with("**"))
                || is_last
                    && words(label).all(|(_, word)| is_any(word, ALTOGETHER))
                    && !label.is_empty();
            match weight(doc, doc.slice(&row.cells[column])) {
                found if is_total => set.total = found,
                found => set.parts.push(found?),
            }
        }
        let stated =
            TOTAL_IN_TITLE.captures(title).and_then(|found| weight(doc, found.get(1)?.as_str()));
        set.total = set.total.or(stated);
        (set.parts.len() >= 2).then_some(set)
    };
    table.header.cells.iter().enumerate().filter_map(column).collect()
}

/// "(weight 0.3)" in each item of one list, or `weight: 0.3` in each record of one sample.
fn labelled(doc: &Document, hits: &[Span]) -> Vec<Weights> {
    let markdown = doc.markdown();
    let part = |hit: &Span| {
        let found = weight(doc, LABELLED.captures(doc.around(hit).1)?.get(1)?.as_str())?;
        let list = || Some(markdown.items[markdown.paragraph_at(hit.start)?.item?].list);
        let block =
            markdown.code_block_at(hit.start).map(|block| block.span.start).or_else(list)?;
        Some((block, found))
    };
    let parts: Vec<(usize, Weight)> = hits.iter().filter_map(part).collect();
    parts
        .chunk_by(|a, b| a.0 == b.0)
        .filter_map(|run| loose(run.iter().map(|(_, part)| part.clone()).collect()))
        .collect()
}

/// The values under `weights:` in a sample.
fn under_key(doc: &Document, hit: &Span) -> Option<Weights> {
    let opens_map = is_any(doc.around(hit).1.trim_end_matches([' ', '{']), &["s:", "s\":"]);
    let first = doc.line(doc.line_number(hit.start) + 1);
    doc.markdown().code_block_at(first.start).filter(|_| opens_map)?;
    loose(
        Record::at(doc, first.start)
            .fields
            .iter()
            .map(|field| weight(doc, field.value))
            .collect::<Option<_>>()?,
    )
}

/// `weights: { taste: 0.6, look: 0.4 }`.
fn in_braces(doc: &Document, hit: &Span) -> Option<Weights> {
    let (key, rest) = doc.around(hit).1.split_once('{')?;
    let (fields, _) = rest.split_once('}').filter(|_| is_any(key.trim_end(), &["s:", "s\":"]))?;
    loose(
        fields
            .split(',')
            .map(|field| weight(doc, field.split_once(':')?.1))
            .collect::<Option<_>>()?,
    )
}

fn loose(parts: Vec<Weight>) -> Option<Weights> {
    Some(Weights {
        at: parts.get(1).and(parts.first())?.span.clone(),
        is_column: false,
        parts,
        total: None,
    })
}

/// A plain number or percentage; not "~30%", "x2" or "High".
fn weight(doc: &Document, cell: &str) -> Option<Weight> {
    let cell = bare(cell);
    let digits = cell.strip_suffix('%').map_or(cell, str::trim_end);
    let value = digits
        .parse()
        .ok()
        .filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))?;
    Some(Weight { span: doc.span_of(digits), value, is_percent: digits.len() < cell.len() })
}
