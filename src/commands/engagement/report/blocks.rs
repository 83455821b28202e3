//! Lays out a value of any shape as paragraphs, lists and tables.

use indexmap::IndexSet;
use serde::Serialize;
use serde_yaml::{Mapping, Value};

use crate::commands::engagement::contract::{inline, scalar};
use crate::wording::words;

/// A list with more keys than this is no table that a page could hold.
const MAX_COLUMNS: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Heading(String),
    Text(String),
    List(Vec<String>),
    Facts(Vec<(String, Cell)>),
    Table(Table),
}

#[derive(Serialize)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub total: Option<Vec<Cell>>,
}

#[derive(Clone, Default, Serialize)]
pub struct Cell {
    pub lines: Vec<String>,
    /// Its value if it is a number, which a spreadsheet can add up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<f64>,
}

pub struct Layout<'a> {
    pub spellings: &'a [String],
    pub total: &'a [String],
}

/// A row of a table: its key if it comes from a map, and its fields.
type Record<'a> = (Option<&'a Value>, &'a Mapping);

impl Table {
    pub fn is_numeric(&self, column: usize) -> bool {
        let mut filled = self.rows.iter().map(|row| &row[column]).filter(|it| !it.lines.is_empty());
        filled.all(|cell| cell.number.is_some())
    }
}

impl Layout<'_> {
    pub fn blocks(&self, value: &Value) -> Vec<Block> {
        if let Some(table) = self.table(value) {
            return vec![Block::Table(table)];
        }
        match value {
            Value::Mapping(map) => {
                let (mut facts, mut tables) = (Vec::new(), Vec::new());
                for (key, value) in map {
                    match (self.table(value), self.cell(value)) {
                        (Some(table), _) => {
                            tables.extend([Block::Heading(self.label(key)), Block::Table(table)])
                        }
                        (None, cell) if cell.lines.is_empty() => {}
                        (None, cell) => facts.push((self.label(key), cell)),
                    }
                }
                (!facts.is_empty())
                    .then_some(Block::Facts(facts))
                    .into_iter()
                    .chain(tables)
                    .collect()
            }
            Value::Sequence(_) => vec![Block::List(self.cell(value).lines)],
            Value::String(text) => {
                let paragraphs = text.split("\n\n").map(str::trim).filter(|it| !it.is_empty());
                paragraphs.map(|paragraph| Block::Text(paragraph.into())).collect()
            }
            _ => vec![Block::Text(self.line(value))],
        }
    }

    pub fn cell(&self, value: &Value) -> Cell {
        let mut lines: Vec<String> = match value {
            Value::Sequence(items) => items.iter().map(|item| self.line(item)).collect(),
            Value::Mapping(map) => map.iter().map(|entry| self.entry(entry)).collect(),
            _ => vec![self.line(value)],
        };
        lines.retain(|line| !line.is_empty());
        Cell { lines, number: value.as_f64().filter(|number| number.is_finite()) }
    }

    /// A list of maps, or a map of maps.
    fn table<'a>(&self, value: &'a Value) -> Option<Table> {
        let record = |key: Option<&'a Value>, value: &'a Value| Some((key, value.as_mapping()?));
        let records: Vec<Record> = match value {
            Value::Sequence(items) => {
                items.iter().map(|item| record(None, item)).collect::<Option<_>>()?
            }
            Value::Mapping(map) => {
                map.iter().map(|(key, it)| record(Some(key), it)).collect::<Option<_>>()?
            }
            _ => return None,
        };
        let keys: IndexSet<&Value> = records.iter().flat_map(|(_, fields)| fields.keys()).collect();
        if keys.is_empty() || keys.len() > MAX_COLUMNS {
            return None;
        }
        let row = |(name, fields): &Record| {
            let cells =
                keys.iter().map(|key| fields.get(key).map(|it| self.cell(it)).unwrap_or_default());
            name.map(|name| text(self.label(name))).into_iter().chain(cells).collect()
        };
        let corner = records[0].0.map(|_| String::new());
        let header = corner.into_iter().chain(keys.iter().map(|key| self.label(key))).collect();
        let mut table = Table { header, rows: records.iter().map(row).collect(), total: None };
        self.add_up(&mut table);
        Some(table)
    }

    /// A column with a gap or a word in it gets no total, which would be too low.
    fn add_up(&self, table: &mut Table) {
        let is_marked = |title: &&String| {
            words(title).any(|(_, word)| self.total.iter().any(|it| it.eq_ignore_ascii_case(word)))
        };
        // A rate is not added up, but is written like the fees that share its unit.
        let unit = |title: &String| words(title).next_back().map(|(_, word)| word.to_owned());
        let units: Vec<_> = table.header.iter().filter(is_marked).map(unit).collect();
        let mut total = vec![Cell::default(); table.header.len()];
        for (column, title) in table.header.iter().enumerate() {
            let numbers: Option<Vec<f64>> =
                table.rows.iter().map(|row| row[column].number).collect();
            let Some(numbers) = numbers.filter(|_| units.contains(&unit(title))) else { continue };
            if is_marked(&title) {
                total[column] = amount((numbers.iter().sum::<f64>() * 1e6).round() / 1e6);
            }
            table
                .rows
                .iter_mut()
                .zip(numbers)
                .for_each(|(row, number)| row[column] = amount(number));
        }
        if total.iter().any(|cell| cell.number.is_some()) {
            if total[0].number.is_none() {
                total[0] = text("Total".into());
            }
            table.total = Some(total);
        }
    }

    fn line(&self, value: &Value) -> String {
        let joined = |parts: Vec<String>, by| {
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(by)
        };
        match value {
            Value::Bool(yes) => if *yes { "Yes" } else { "No" }.into(),
            Value::Sequence(items) => joined(items.iter().map(|it| self.line(it)).collect(), ", "),
            Value::Mapping(map) => joined(map.iter().map(|it| self.entry(it)).collect(), "; "),
            Value::Tagged(tagged) => self.line(&tagged.value),
            _ => scalar(value).unwrap_or_default(),
        }
    }

    fn entry(&self, (key, value): (&Value, &Value)) -> String {
        let line = self.line(value);
        if line.is_empty() { line } else { format!("{}: {line}", self.label(key)) }
    }

    /// "Fee GBP" for `fee_gbp`. A key that is a name, such as `WI-1` or `read-mail`, stays as it is.
    fn label(&self, key: &Value) -> String {
        let key = inline(key);
        if !key.chars().all(|c| c.is_lowercase() || c.is_ascii_digit() || matches!(c, '_' | ' ')) {
            return key;
        }
        let spelt = words(&key).enumerate().map(|(index, (_, word))| {
            match self.spellings.iter().find(|it| it.eq_ignore_ascii_case(word)) {
                Some(spelling) => spelling.clone(),
                None if index == 0 => word
                    .chars()
                    .take(1)
                    .flat_map(char::to_uppercase)
                    .chain(word.chars().skip(1))
                    .collect(),
                None => word.to_owned(),
            }
        });
        spelt.collect::<Vec<_>>().join(" ")
    }
}

fn text(line: String) -> Cell {
    Cell { lines: vec![line], number: None }
}

/// With its thousands set apart.
fn amount(number: f64) -> Cell {
    let mut shown = number.to_string();
    let (start, end) =
        (usize::from(shown.starts_with('-')), shown.find('.').unwrap_or(shown.len()));
    (start + 1..end).rev().skip(2).step_by(3).for_each(|at| shown.insert(at, ','));
    Cell { lines: vec![shown], number: Some(number) }
}
