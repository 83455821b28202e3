//! What a contract's section asks of the hand-over, in whichever form the library writes it: a
//! table, a YAML sample, a list or a sentence.

mod forms;
mod rules;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use rules::{Clause, RowRules};

use crate::syntax::{Document, Span};
use crate::wording::{has_any, is_any, pattern, slug, words};

#[derive(Debug, Clone, Default)]
pub struct Requirements {
    pub information: Vec<Information>,
    /// Shares from 0 to 1.
    pub min_completeness: Option<f64>,
    pub min_confidence: Option<f64>,
}

/// One kind of information that has to cross.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Information {
    /// In snake case.
    pub key: String,
    pub description: String,
    /// Whether it must pass downstream unchanged.
    pub unchanged: bool,
    pub rules: RowRules,
}

const UNCHANGED: &[&str] = &["unchanged", "untouched", "immutable", "verbatim", "passthrough"];
/// A name made only of these words describes the contract itself and not what it carries.
const ENVELOPE: &str = "contract id number name title version from to phase skill producer consumer \
    purpose description min minimum required threshold floor score completeness confidence \
    provenance client assets";

pattern!(FLOOR = r"(?i)(completeness|confidence)[^0-9\n.]{0,30}([0-9]*\.?[0-9]+) ?(%)?");
pattern!(
    CARRIES =
        r"(?i)(?-u:\b)(?:carries|requires|contains|must (?:carry|contain|include))[:*]*\s+([^.]+)"
);

impl Requirements {
    pub(super) fn read(doc: &Document, section: &Span) -> Self {
        let forms = [forms::from_table, forms::from_sample, forms::from_list, forms::from_sentence];
        let mut information = forms
            .iter()
            .map(|form| carried(form(doc, section)))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        for sentence in sentences_on_passing_unchanged(doc, section) {
            for kind in &mut information {
                kind.unchanged |= sentence.contains(&format!("_{}_", kind.key));
            }
        }
        let text = doc.slice(section);
        Self {
            information,
            min_completeness: floor(text, "completeness"),
            min_confidence: floor(text, "confidence"),
        }
    }
}

impl Information {
    /// The key for a name as people spell it: "The Domain-Rules" gives `domain_rules`.
    pub fn key_of(name: &str) -> String {
        let slug = slug(name);
        let noun = ["the-", "a-", "an-"].iter().find_map(|article| slug.strip_prefix(article));
        noun.unwrap_or(&slug).replace('-', "_")
    }

    pub fn new(name: &str, description: &str) -> Self {
        Self {
            key: Self::key_of(name),
            description: description.split_whitespace().collect::<Vec<_>>().join(" "),
            unchanged: has_any(description, UNCHANGED),
            rules: RowRules::default(),
        }
    }
}

/// The floor for `quantity`. A sample's `confidence: 0.82` is a value, so a floor must say it is one.
fn floor(text: &str, quantity: &str) -> Option<f64> {
    const LIMITS: &[&str] =
        &["min", "minimum", "least", "floor", "threshold", "required", "requires", "below"];
    let states_a_limit = |line: &&str| {
        has_any(line, LIMITS)
            || line.contains(['≥', '>'])
            || !line.trim_start().starts_with(quantity)
    };
    let found = text
        .lines()
        .filter(|line| has_any(line, &[quantity]))
        .filter(states_a_limit)
        .flat_map(|line| FLOOR.captures_iter(line))
        .find(|found| found[1].eq_ignore_ascii_case(quantity))?;
    Some(found[2].parse::<f64>().ok()? / if found.get(3).is_some() { 100.0 } else { 1.0 })
}

/// Drops repeats and what every contract has anyway.
fn carried(mut found: Vec<Information>) -> Vec<Information> {
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|kind| !is_envelope(&kind.key) && seen.insert(kind.key.clone()));
    found
}

fn is_envelope(name: &str) -> bool {
    words(name).all(|(_, word)| {
        word.parse::<u32>().is_ok() || ENVELOPE.split(' ').any(|known| is_any(word, &[known]))
    })
}

/// The members of `all`, which is in document order, that start in `section`.
fn within<'a, T>(all: &'a [T], section: &Span, span: impl Fn(&T) -> &Span) -> &'a [T] {
    let before = |offset| all.partition_point(|member| span(member).start < offset);
    &all[before(section.start)..before(section.end)]
}

/// The sentences that say what passes unchanged, in the section or in the document's opening, each
/// spelled like a key between underscores.
fn sentences_on_passing_unchanged(doc: &Document, section: &Span) -> Vec<String> {
    let markdown = doc.markdown();
    let first_contract = markdown.headings.iter().find(|heading| {
        let title = doc.slice(&heading.text);
        has_any(title, &["contract", "handoff"]) && title.contains(|c: char| c.is_ascii_digit())
    });
    let opening = 0..first_contract.map_or(0, |heading| heading.span.start);
    [&opening, section]
        .into_iter()
        .flat_map(|span| within(&markdown.paragraphs, span, |paragraph| &paragraph.span))
        .flat_map(|paragraph| doc.slice(&paragraph.span).split(['.', ';']))
        .filter(|sentence| has_any(sentence, UNCHANGED) && CARRIES.find(sentence).is_none())
        .map(|sentence| format!("_{}_", slug(sentence).replace('-', "_")))
        .collect()
}
