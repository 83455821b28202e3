//! Phase numbers, alone or inside a dotted skill id.

use super::Mentions;
use crate::library::{File, Library};

use crate::document::Span;
use crate::library::Location;

/// A phase number in the text. Those in folder-style skill names and in paths belong to the skill
/// and link scanners. Declarations (frontmatter, taxonomy, contract headings) are included.
#[derive(Debug, Clone)]
pub struct PhaseMention {
    /// Only the number: the `4` of "Phase 4" or of "S4.1".
    pub span: Span,
    pub number: i32,
    /// The whole of a dotted id, if the number is part of one.
    pub id: Option<Span>,
    pub meaning: Meaning,
}

#[derive(Debug, Clone)]
pub enum Meaning {
    /// The text around it shows which of the phases of the library is meant.
    Proven(Proof),
    /// Probably a phase of the library, but nothing shows which.
    Bare,
    /// Not a phase of the library as it is: an own step, a roadmap, or a former number.
    Foreign,
}

#[derive(Debug, Clone)]
pub struct Proof {
    /// The phase that is meant, which the mention may contradict.
    pub phase: i32,
    /// The index of the skill that a dotted id means.
    pub skill: Option<usize>,
    /// The fact.
    pub at: Location,
}

/// What an earlier renumbering added to each phase number.
#[derive(Debug, Clone)]
pub struct Shift {
    pub by: i32,
    pub at: Location,
}

pub(super) fn shift(_mentions: &Mentions) -> Option<Shift> {
    None
}

pub(super) fn scan(_mentions: &Mentions, _file: &File) -> Vec<PhaseMention> {
    Vec::new()
}

pub struct Index {}

impl Index {
    pub(super) fn new(_library: &Library) -> Self {
        Self {}
    }
}
