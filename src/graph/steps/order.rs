//! Where a sequence stops counting on, and nothing in the library accounts for it.

use super::exceptions::counts_on;
use super::{SequenceId, Shape, Step, StepId};
use crate::graph::{Certainty, Graph};
use crate::workspace::Kind;

/// The first step that does not follow from the one before. Later ones may only be its echo.
#[derive(Debug)]
pub struct Break {
    pub step: StepId,
    /// The step before it, or after it if it is the first.
    pub neighbour: StepId,
    /// The number that its place calls for.
    pub due: u32,
    /// Whether the steps on both sides are right, which proves `due`.
    pub is_stray: bool,
    pub certainty: Certainty,
}

impl Graph<'_> {
    pub fn first_break(&self, id: SequenceId) -> Option<Break> {
        let (file, sequence) = (self.library.file(id.file), self.sequence(id));
        let steps = &sequence.steps[..];
        let is_plain = |step: &Step| !step.ordinal.is_part() && step.end.is_none();
        let (index, neighbour, due) = match steps {
            [first, second, third, ..]
                if first.number() > 2 && (second.number(), third.number()) == (2, 3) =>
            {
                (0, 1, 1)
            }
            _ => {
                let index = (1..steps.len()).find(|index| !self.follows(file, sequence, *index))?;
                (index, index - 1, steps[index - 1].last() + 1)
            }
        };
        let breaks = steps.windows(2).filter(|pair| !counts_on(&pair[0], &pair[1])).count();
        let is_between = is_plain(&steps[index])
            && steps.get(index + 1).is_some_and(|next| is_plain(next) && next.number() == due + 1);
        let is_page = matches!(file.kind, Kind::Bundled | Kind::Document);
        // A page's bare numbers may be ids, two ranks may be tied, and two variants may follow a
        // lost step.
        let is_stray = is_between
            && (sequence.noun.is_some() || !is_page)
            && !(sequence.noun.is_none() && steps[index].number() + 1 == due)
            && !self.follows(file, sequence, index + 1);
        let is_counted = (sequence.starts_afresh() || index == 0)
            && steps.len() >= 3
            && breaks <= 2.max(steps.len() / 4)
            && (breaks * 2 < steps.len() || is_between);
        let is_sparse = steps.len() * 3 < sequence.last().last() as usize * 2;
        let is_procedure = match (sequence.noun, sequence.shape) {
            // So many steps are not lost by a slip.
            _ if !is_between && steps[index].number() > due + 4 => false,
            // A page may comment on a few steps of a procedure that is set out elsewhere.
            _ if is_page && sequence.noun.is_some() && !is_stray && (is_sparse || breaks > 1) => {
                false
            }
            (Some(_), Shape::Heading) => {
                is_counted || breaks == 1 && (!is_page || steps[index].number() + 1 == due)
            }
            (_, Shape::Bullet) => false,
            _ => is_counted,
        };
        // Numbers that do not start at 1 may be ranks or codes.
        (is_counted || sequence.noun.is_some()).then_some(Break {
            step: id.step(index),
            neighbour: id.step(neighbour),
            due,
            is_stray,
            certainty: if is_procedure { Certainty::Likely } else { Certainty::Possible },
        })
    }
}
