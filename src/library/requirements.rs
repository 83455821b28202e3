//! What a contract's section asks of the hand-over.

use crate::document::{Document, Span};
use crate::wording::{bare, has_any, is_any, pattern, slug};

#[derive(Debug, Clone, Default)]
pub struct Requirements {
    pub information: Vec<Information>,
    /// Shares from 0 to 1.
    pub min_completeness: Option<f64>,
    pub min_confidence: Option<f64>,
}

/// One kind of information that has to cross.
#[derive(Debug, Clone)]
pub struct Information {
    /// In snake case.
    pub key: String,
    pub description: String,
    /// Whether it must pass downstream unchanged.
    pub unchanged: bool,
}

pattern!(FLOOR = r"(?i)(completeness|confidence)[^0-9\n.]{0,30}([0-9]*\.?[0-9]+) ?(%)?");
pattern!(CARRIES = r"(?i)(?-u:\b)(?:carries|requires|contains):? ([^.\n]+)");

impl Requirements {
    pub(super) fn read(doc: &Document, section: &Span) -> Self {
        let text = doc.slice(section);
        let floor = |quantity: &str| {
            let found =
                FLOOR.captures_iter(text).find(|found| found[1].eq_ignore_ascii_case(quantity))?;
            Some(found[2].parse::<f64>().ok()? / if found.get(3).is_some() { 100.0 } else { 1.0 })
        };
        let information = from_table(doc, section).unwrap_or_else(|| from_sentence(text));
        Self {
            information,
            min_completeness: floor("completeness"),
            min_confidence: floor("confidence"),
        }
    }
}

fn from_table(doc: &Document, section: &Span) -> Option<Vec<Information>> {
    let table = doc.markdown().tables.iter().find(|table| section.contains(&table.span.start))?;
    let unchanged =
        table.header.cells.iter().position(|cell| has_any(doc.slice(cell), &["unchanged"]));
    let rows = table.rows.iter().map(|row| {
        let cell = |column: usize| row.cells.get(column).map_or("", |cell| doc.slice(cell));
        Information {
            key: key(cell(0)),
            description: if unchanged == Some(1) { String::new() } else { cell(1).to_owned() },
            unchanged: unchanged.is_some_and(|column| is_any(bare(cell(column)), &["yes", "true"])),
        }
    });
    Some(rows.collect())
}

/// "Carries the verdict, the map and the rules."
fn from_sentence(text: &str) -> Vec<Information> {
    let Some(found) = CARRIES.captures(text) else { return Vec::new() };
    let parts = found[1]
        .split(',')
        .flat_map(|part| part.split(" and "))
        .map(str::trim)
        .filter(|part| !part.is_empty());
    parts
        .map(|part| Information {
            key: key(part.trim_start_matches("the ")),
            description: part.to_owned(),
            unchanged: false,
        })
        .collect()
}

fn key(name: &str) -> String {
    slug(name).replace('-', "_")
}
