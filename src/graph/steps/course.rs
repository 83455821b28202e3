//! What a step says of its own place in its sequence: which comes next, and how many there are.

use super::{Direction, Ordinal, SequenceId, Shape, StepId, StepReference, Target};
use crate::graph::Graph;
use crate::syntax::starting_in;
use crate::workspace::{File, Kind};

impl<'a> Graph<'a> {
    /// The step that holds an instruction to go on to itself, or back to a later one.
    pub fn misdirection(
        &self,
        file: &File,
        reference: &StepReference,
    ) -> Option<(Direction, StepId)> {
        let (direction, cited) = (reference.direction?, &reference.citation);
        let Target::One(to) = reference.to else { return None };
        let sequence = Some(self.sequence(to.sequence)).filter(|_| to.sequence.file == file.id)?;
        let index =
            sequence.steps.iter().position(|step| step.body.contains(&cited.phrase.start))?;
        let here = &sequence.steps[index];
        let is_plain = !cited.ordinal.is_part()
            && !cited.is_listed
            && !here.ordinal.is_part()
            && here.end.is_none();
        // The step may have a list of its own, in which the number counts.
        let mut inner = self.sequences(file).filter(|(id, _)| *id != to.sequence);
        let is_inner = inner
            .any(|(_, it)| it.has(cited.ordinal.number) && here.body.contains(&it.extent().start));
        let is_wrong = match direction {
            Direction::Onward => index == to.index && index + 1 < sequence.steps.len(),
            Direction::Back => index < to.index,
        };
        // On a bundled page, "Step 2" beside a plain list is the skill's own.
        let is_skills = file.kind == Kind::Bundled && sequence.is_list();
        (is_plain
            && !is_skills
            && is_wrong
            && !is_inner
            && !matches!(sequence.shape, Shape::Label | Shape::Bullet))
        .then_some((direction, to.sequence.step(index)))
    }

    /// The totals in "Step 2 of 6" that the sequence does not bear out, where a step says it of itself.
    pub fn wrong_totals(&self, id: SequenceId) -> Vec<&'a Ordinal> {
        let (file, sequence) = (self.library.file(id.file), self.sequence(id));
        let Some(noun) = sequence.noun else { return Vec::new() };
        let cited = starting_in(&self.outline(file).citations, &sequence.extent(), |it| &it.phrase)
            .iter()
            .filter(|it| it.noun == noun);
        let said = cited.filter_map(|cited| {
            let total = cited.total.as_ref()?;
            let mut own = sequence.steps.iter().filter(|step| step.has(cited.ordinal.number));
            own.any(|step| step.body.contains(&total.span.start))
                .then_some((cited.ordinal.number, total))
        });
        let titled =
            sequence.steps.iter().filter_map(|step| Some((step.number(), step.total.as_ref()?)));
        let totals: Vec<(u32, &Ordinal)> = titled.chain(said).collect();
        let last = sequence.last().last();
        let is_right = |total: &Ordinal| {
            [last, last + 1 - sequence.first().number().min(1)].contains(&total.number)
        };
        // A closing step may go uncounted, if all agree on that.
        let is_counted = totals.iter().any(|(number, total)| *number == last || is_right(total));
        let goes_on = |total: &Ordinal| {
            total.number > last && self.in_another_part(file, noun, total.number).is_some()
        };
        let is_judged = is_counted
            && totals.len() > 1
            && last > sequence.first().number()
            && sequence.starts_afresh()
            && self.first_break(id).is_none();
        let wrong = totals.into_iter().map(|(_, total)| total);
        wrong.filter(|total| is_judged && !is_right(total) && !goes_on(total)).collect()
    }
}
