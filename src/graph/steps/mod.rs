//! Which step each citation means, in its own file or another.

mod course;
mod exceptions;
mod lookup;
mod order;
mod owner;
mod renumber;
mod resolve;
mod titles;

pub use order::Break;

use super::{Certainty, Graph};
pub use crate::english::steps::Direction;
pub use crate::summary::steps::{Citation, Noun, Ordinal, Outline, Sequence, Shape, Step};
use crate::workspace::{File, FileId, Location};

/// An index into the sequences of a file's [`Outline`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SequenceId {
    pub file: FileId,
    pub index: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct StepId {
    pub sequence: SequenceId,
    pub index: usize,
}

#[derive(Debug, Clone)]
pub struct StepReference {
    pub citation: Citation,
    pub to: Target,
    /// How surely it is about that sequence, before its stance is read.
    pub certainty: Certainty,
    /// The step whose title stands beside the number, if that is not the number's own.
    pub titled: Option<(StepId, Certainty)>,
    pub direction: Option<Direction>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    One(StepId),
    /// Two steps have the number.
    Several(Vec<StepId>),
    /// The sequence has no such step.
    Missing(SequenceId),
    /// A step of something that the library does not hold.
    Unknown,
}

impl Target {
    pub fn steps(&self) -> &[StepId] {
        match self {
            Self::One(step) => std::slice::from_ref(step),
            Self::Several(steps) => steps,
            Self::Missing(_) | Self::Unknown => &[],
        }
    }
}

impl<'a> Graph<'a> {
    /// The citations of steps in `file`, resolved, in order of position.
    pub fn steps(&self, file: &File) -> &[StepReference] {
        self.scanned(file).steps.get_or_init(|| {
            let citations = self.outline(file).citations.iter();
            citations.map(|citation| resolve::reference(self, file, citation)).collect()
        })
    }

    pub fn sequence(&self, id: SequenceId) -> &'a Sequence {
        &self.outline(self.library.file(id.file)).sequences[id.index]
    }

    pub fn step(&self, id: StepId) -> &'a Step {
        &self.sequence(id.sequence).steps[id.index]
    }

    /// Where a step's number is written.
    pub fn step_at(&self, id: StepId) -> Location {
        Location { file: id.sequence.file, span: self.step(id).ordinal.span.clone() }
    }

    pub fn sequences(
        &self,
        file: &File,
    ) -> impl Iterator<Item = (SequenceId, &'a Sequence)> + Clone + use<'a> {
        let (all, file) = (self.outline(file).sequences.iter().enumerate(), file.id);
        all.map(move |(index, sequence)| (SequenceId { file, index }, sequence))
    }

    fn outline(&self, file: &File) -> &'a Outline {
        self.library.summary(file).steps(file)
    }
}

impl SequenceId {
    pub fn step(self, index: usize) -> StepId {
        StepId { sequence: self, index }
    }
}
