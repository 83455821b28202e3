//! Tables and lists that give each of several labels a value: weights, limits, the bands of a score.

use super::Amount;
use crate::english::opens_with;
use crate::english::quantities::TOTALS;
use crate::english::values::SETTINGS;
use crate::summary::quantities::scales::surroundings;
use crate::syntax::{Document, Item, Span, Table, Token};
use crate::wording::has_any;

/// With fewer entries, two series are alike by chance.
const LEAST: usize = 3;
const LONGEST_LABEL: usize = 60;

#[derive(Debug)]
pub struct Series {
    /// Where its table or list starts.
    pub start: usize,
    /// Labels are in lower case, and no two are the same.
    pub entries: Vec<(String, Amount)>,
    /// Whether its title calls the values weights, limits or the like.
    pub is_setting: bool,
}

impl Series {
    pub fn get(&self, label: &str) -> Option<&Amount> {
        self.entries.iter().find(|(own, _)| own == label).map(|(_, amount)| amount)
    }

    /// The least and the greatest value, if its entries are the bands of one scale.
    pub fn banded(&self) -> Option<[f64; 2]> {
        let ends = || self.entries.iter().flat_map(|(_, amount)| amount.ends);
        (self.entries.iter().all(|(_, amount)| amount.is_range()))
            .then(|| [ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max)])
    }

    fn new(
        start: usize,
        mut entries: Vec<(String, Amount)>,
        is_setting: impl FnOnce() -> bool,
    ) -> Option<Self> {
        entries.retain(|(label, _)| !label.is_empty() && !has_any(label, TOTALS));
        let is_repeated = |(at, (label, _)): (usize, &(String, Amount))| {
            entries[..at].iter().any(|it| it.0 == *label)
        };
        ((LEAST..=40).contains(&entries.len()) && !entries.iter().enumerate().any(is_repeated))
            .then(|| Self { start, is_setting: is_setting(), entries })
    }
}

pub(super) fn find(doc: &Document) -> Vec<Series> {
    let markdown = doc.markdown();
    let tables = markdown.tables.iter().filter(|table| table.rows.len() >= LEAST);
    let columns = tables.flat_map(|table| {
        (0..table.header.cells.len().min(8)).filter_map(move |at| column(doc, table, at))
    });
    let lists =
        markdown.items.chunk_by(|a, b| a.list == b.list).filter(|items| items.len() >= LEAST);
    columns.chain(lists.filter_map(|items| list(doc, items))).collect()
}

fn column(doc: &Document, table: &Table, at: usize) -> Option<Series> {
    let amount = |cell: &Span| {
        doc.slice(cell)
            .trim_start_matches(['*', '`'])
            .starts_with(|c: char| c.is_ascii_digit())
            .then_some(())?;
        let tokens = doc.parts(&doc.tokens(cell));
        Amount::read(&tokens).filter(|(_, rest)| rest.is_empty()).map(|it| it.0)
    };
    let first = &table.rows[0].cells;
    amount(first.get(at)?).or_else(|| amount(table.rows[1].cells.get(at)?))?;
    let is_label =
        |cell: &Span| amount(cell).is_none() && doc.slice(cell).contains(char::is_alphabetic);
    // Two tables may stand side by side, each a label and a value under the same titles.
    let titles = &table.header.cells;
    let labels = first.iter().position(is_label)?;
    let is_again = |column: &usize| doc.slice(&titles[*column]) == doc.slice(&titles[labels]);
    let labels = (0..at).rfind(is_again).unwrap_or(labels);
    let entries = table.rows.iter().filter_map(|row| {
        let cell = row.cells.get(labels).filter(|cell| cell.len() <= LONGEST_LABEL)?;
        Some((label(&doc.tokens(cell)), amount(row.cells.get(at)?)?))
    });
    // A column that only numbers the rows.
    let entries: Vec<_> = entries.collect();
    let is_ordinal = entries.windows(2).all(|pair| pair[0].1.ends[0] + 1.0 == pair[1].1.ends[0]);
    Series::new(table.span.start, entries, || has_any(doc.slice(&table.header.cells[at]), SETTINGS))
        .filter(|_| !is_ordinal)
}

/// "- Taste: 40%", "- Taste (40%): ..." or "- 80-100: Good" in every item.
fn list(doc: &Document, items: &[Item]) -> Option<Series> {
    let entry = |item: &Item| {
        let text = doc.slice(&item.span).split_once(' ')?.1;
        let text = &text[..text.floor_char_boundary(LONGEST_LABEL + 20)];
        text.bytes().any(|byte| byte.is_ascii_digit()).then_some(())?;
        let tokens = doc.parts(&doc.tokens(&doc.span_of(text)));
        if let Some((band, rest)) = Amount::read(&tokens) {
            return (band.is_range() && opens_with(rest, ":|-|–|—|=|→"))
                .then(|| (label(&rest[1..]), band));
        }
        let joint = tokens.iter().position(|token| token.is_any(&[":", "(", "—", "–", "="]))?;
        let (amount, rest) = Amount::read(&tokens[joint + 1..])?;
        (rest.is_empty() || opens_with(rest, ")|(|.|-|–|—"))
            .then(|| (label(&tokens[..joint]), amount))
    };
    let entries = items.iter().map(entry).collect::<Option<Vec<_>>>()?;
    let at = entries[0].1.span.start;
    Series::new(items[0].list, entries, || {
        surroundings(doc, at).iter().skip(1).any(|lead| has_any(doc.slice(lead), SETTINGS))
    })
}

/// The words that `tokens` open with, past any number or picture.
fn label(tokens: &[Token]) -> String {
    let is_text = |token: &Token| token.text.contains(char::is_alphabetic);
    let own = tokens
        .iter()
        .skip_while(|token| !is_text(token))
        .take_while(|token| !token.is_any(&[".", ",", ":", "-", "–", "—"]));
    own.filter(|token| !token.is_mark())
        .map(|token| token.text.to_lowercase())
        .collect::<Vec<_>>()
        .join(" ")
}
