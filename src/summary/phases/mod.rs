//! The numbers in a file that could be phases, whatever they turn out to mean.

mod cells;
mod ids;
mod numbering;
mod worded;

pub use cells::digits;
pub use ids::{dotted, lettered};
pub use numbering::{SkillNumber, integer, phase_folder, phase_label, prefixed_folder};
pub use worded::{contract_pairs, keyed_ends, shortened, worded};

use crate::syntax::{Document, Span};

#[derive(Debug, Clone)]
pub struct Written {
    pub span: Span,
    pub number: i32,
    /// With the word "Phase" or the key before it, and any lane letter or index after it.
    pub whole: Span,
    pub form: Form,
    pub id: Option<(SkillNumber, Span)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    /// "Phase 3"
    Word,
    /// The 4 of "Phases 3 and 4".
    Continued,
    /// `next_phase: 3` or "**Phase:** 3", with the range of the key.
    Key(Span),
    /// A cell in a column of phases.
    Cell,
    /// The 2 of "## 2. Planting" in a list of the phases, with the phase that has that name.
    Roster(i32),
    /// "P3", which is more often a priority.
    Initial,
    /// "3.1", "S4.1" or "3b", which may be anything.
    Decimal,
}

/// The numbers that the word "phase" marks, beside them or over their column.
pub fn marked(doc: &Document) -> Vec<Written> {
    let cells = doc.markdown().tables.iter().flat_map(|table| cells::find(doc, table));
    worded(doc).into_iter().chain(cells).collect()
}

impl Written {
    /// The number that starts at `at`, in a phrase that starts at `start`.
    pub fn at(doc: &Document, start: usize, at: usize, form: Form) -> Option<Self> {
        let text = &doc.text[at..doc.text.floor_char_boundary(at + 16)];
        if let Some((id, phase, length)) = SkillNumber::parse(text, b".") {
            let (span, whole) = (at + phase.start..at + phase.end, start..at + length);
            return Some(Self {
                span,
                number: id.phase?,
                whole,
                form,
                id: Some((id, at..at + length)),
            });
        }
        let (number, length) = integer(text)?;
        let suffix = text[length..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let is_measure = matches!(text.as_bytes()[length..], [b'%', ..] | [b'.', b'0'..=b'9', ..]);
        let (span, whole) = (at..at + length, start..at + length + suffix);
        (suffix <= 1 && !is_measure).then_some(Self { span, number, whole, form, id: None })
    }
}
