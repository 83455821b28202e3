//! New numbers for a sequence, and for what cites it.

use super::{Ordinal, Outline, Sequence, SequenceId, Shape, StepId};
use crate::english::Stance;
use crate::graph::{Certainty, Graph};
use crate::workspace::{File, Location};

#[derive(Debug, Default)]
pub struct Renumbering {
    pub edits: Vec<(Location, String)>,
    /// Citations that may mean a step whose number changes, and are left as they are.
    pub unsure: Vec<Location>,
}

impl Graph<'_> {
    /// The number that each step has when the sequence counts on without a gap or a repeat. Parts and
    /// variants keep sharing theirs.
    pub fn counted_on(&self, id: SequenceId) -> Vec<u32> {
        let (file, sequence) = (self.library.file(id.file), self.sequence(id));
        let starts_wrong = self.first_break(id).filter(|found| found.step.index == 0);
        let mut numbers =
            vec![starts_wrong.as_ref().map_or(sequence.first().number(), |it| it.due)];
        for (index, pair) in sequence.steps.windows(2).enumerate() {
            let start = numbers[index];
            let keeps_distance =
                self.follows(file, sequence, index + 1) && pair[1].number() >= pair[0].number();
            let distance = if keeps_distance { pair[1].number() } else { pair[0].last() + 1 };
            numbers.push(start + distance - pair[0].number());
        }
        numbers
    }

    /// The edits that give each step of a sequence its entry of `numbers`, with the citations in
    /// `files` that are at least likely to mean it.
    pub fn renumber_steps<'f>(
        &self,
        id: SequenceId,
        numbers: &[u32],
        files: impl IntoIterator<Item = &'f File>,
    ) -> Renumbering {
        let (own, sequence) = (self.library.file(id.file), self.sequence(id));
        let mut found = Renumbering::default();
        let mut write = |file: &File, ordinal: &Ordinal, number: u32| {
            if number != ordinal.number {
                found
                    .edits
                    .push((file.at(ordinal.span.clone()), ordinal.respell(&file.doc, number)));
            }
        };
        let moved =
            |step: usize, number: u32| numbers[step] + number - sequence.steps[step].number();
        let (last, mut unsure) = (sequence.steps.len() - 1, Vec::new());
        let total =
            |total: &Ordinal| new_total(sequence, total, moved(last, sequence.last().last()));
        for (index, step) in sequence.steps.iter().enumerate() {
            let is_written = sequence.shape != Shape::UncountedItem;
            for ordinal in [&step.ordinal].into_iter().chain(&step.end).filter(|_| is_written) {
                write(own, ordinal, moved(index, ordinal.number));
            }
            step.total.iter().for_each(|it| write(own, it, total(it)));
            for part in parts_under(self.outline(own), sequence, index) {
                write(own, part, moved(index, part.number));
            }
        }
        for (file, reference) in
            files.into_iter().flat_map(|file| self.steps(file).iter().map(move |it| (file, it)))
        {
            let (cited, steps) = (&reference.citation, reference.to.steps());
            let new = |step: &StepId| match step.sequence == id {
                true => moved(step.index, cited.ordinal.number),
                false => cited.ordinal.number,
            };
            let Some(first) = steps.first().filter(|_| steps.iter().any(|it| it.sequence == id))
            else {
                continue;
            };
            let is_sure = steps.iter().all(|step| new(step) == new(first))
                && reference.certainty >= Certainty::Likely
                && reference.titled.is_none_or(|(_, certainty)| certainty == Certainty::Possible)
                && !matches!(self.stance(file, &cited.phrase), Stance::Past | Stance::Foreign);
            if is_sure {
                write(file, &cited.ordinal, new(first));
                cited.total.iter().for_each(|it| write(file, it, total(it)));
            } else if steps.iter().any(|step| new(step) != cited.ordinal.number) {
                unsure.push(file.at(cited.ordinal.span.clone()));
            }
        }
        found.edits.sort_by_key(|(at, _)| (at.file, at.span.start));
        found.edits.dedup();
        Renumbering { unsure, ..found }
    }
}

/// The 6 of "Step 2 of 6" follows the last step, if that is what it was.
fn new_total(sequence: &Sequence, total: &Ordinal, last: u32) -> u32 {
    if total.number == sequence.last().last() { last } else { total.number }
}

/// The numbers of lower headings that repeat their step's: "3.1" and "Step 3b" under step 3.
fn parts_under<'a>(
    outline: &'a Outline,
    sequence: &'a Sequence,
    index: usize,
) -> impl Iterator<Item = &'a Ordinal> {
    let step = &sequence.steps[index];
    let lower = outline
        .sequences
        .iter()
        .filter(|other| !other.is_list() && !std::ptr::eq(*other, sequence));
    let ordinals = lower.flat_map(|other| &other.steps).map(|part| &part.ordinal);
    ordinals.filter(|it| it.is_part() && step.has(it.number) && step.body.contains(&it.span.start))
}
