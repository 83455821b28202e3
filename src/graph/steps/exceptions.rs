//! The reasons that a step can have not to count on from the one before.

use super::{Noun, Sequence, Step};
use crate::english::steps::{are_branches, stems};
use crate::graph::Graph;
use crate::syntax::{Document, starting_in};
use crate::wording::{bare, words};
use crate::workspace::File;

/// How many earlier steps are looked back on.
const RECENT: usize = 20;

pub(super) fn counts_on(before: &Step, step: &Step) -> bool {
    let is_whole = |step: &Step| !step.ordinal.is_part() && step.end.is_none();
    step.number() == before.last() + 1
        || before.has(step.number()) && !(is_whole(before) && is_whole(step))
}

impl Graph<'_> {
    /// Whether a step counts on from the one before, or has a reason not to.
    pub(super) fn follows(&self, file: &File, sequence: &Sequence, index: usize) -> bool {
        let (before, step) = (&sequence.steps[index - 1], &sequence.steps[index]);
        if counts_on(before, step) {
            true
        } else if step.number() <= before.last() {
            repeats_on_purpose(&file.doc, sequence, index)
        } else {
            // A part may be set down late, after the steps that follow it.
            let mut earlier = sequence.steps[..index].iter().rev().take(RECENT);
            before.ordinal.is_part() && earlier.any(|it| counts_on(it, step))
                || is_written_between(&file.doc, sequence, before, step)
                || self.is_elsewhere(file, sequence, before, step)
        }
    }

    /// Whether the step that is skipped stands in another page, or the text says what became of it.
    fn is_elsewhere(&self, file: &File, sequence: &Sequence, before: &Step, step: &Step) -> bool {
        let lost = step.number() - 1;
        let Some(noun) = sequence.noun.filter(|_| !sequence.has(lost)) else { return false };
        let nearby = before.ordinal.end..step.body.end.max(before.ordinal.end);
        let is_told_of =
            starting_in(self.steps(file), &nearby, |it| &it.citation.phrase).iter().any(|it| {
                (it.citation.noun, it.citation.ordinal.number) == (noun, lost)
                    && (it.citation.is_entry
                        || it.to.steps().iter().any(|to| to.sequence.file != file.id)
                        || self.reading(file, &it.citation.phrase).is_some())
            });
        is_told_of || self.in_another_part(file, noun, lost).is_some()
    }
}

/// A variant of a step, a note on it, another round of it, or a late part.
fn repeats_on_purpose(doc: &Document, sequence: &Sequence, index: usize) -> bool {
    let (before, step) = (&sequence.steps[index - 1], &sequence.steps[index]);
    let title = |step: &Step| doc.slice(&step.title);
    let subject = |step: &Step| stems(title(step).split('(').next().unwrap_or_default());
    let is_set_off = |step: &Step| {
        doc.text.get(step.ordinal.end..step.title.start).is_some_and(|gap| !bare(gap).is_empty())
    };
    let is_variant = before.is_qualified || step.is_qualified || are_branches(title(before), title(step))
        // "Phase 2 Notes" after "Phase 2: Draft" is about that phase.
        || is_set_off(before) != is_set_off(step)
        || title(before).contains('(') && title(step).contains('(') && subject(before) == subject(step);
    let mut earlier = sequence.steps[..index - 1].iter().rev().take(RECENT);
    let is_another_round = !subject(step).is_empty()
        && earlier.any(|it| it.has(step.number()) && subject(it) == subject(step));
    // Prose between two lists may offer another way to go on.
    let is_resumed =
        sequence.is_list() && before.body.end < step.body.start && step.title.is_empty();
    is_resumed
        || is_another_round
        || if step.number() == before.last() { is_variant } else { step.ordinal.is_part() }
}

/// A label, a lower heading or a step that a block of code swallowed is still there for the model.
fn is_written_between(doc: &Document, sequence: &Sequence, before: &Step, step: &Step) -> bool {
    let is_lost =
        |word: &str| word.trim_end_matches(char::is_alphabetic).parse() == Ok(step.number() - 1);
    let is_noun = |noun: Noun, word: &str| word.to_ascii_lowercase().starts_with(noun.word());
    let opens_with_it = |line: &str| {
        let opening = words(line).map(|(_, word)| word).take(3);
        match sequence.noun {
            Some(noun) => {
                line.trim_start().starts_with(['#', '*', '<', '>', '-'])
                    && opening.clone().any(|word| is_noun(noun, word))
                    && opening.clone().any(is_lost)
            }
            // Also the end of a range, as in "2-6. Slides", which Markdown takes for no item.
            None => {
                let mut numbers = opening.take_while(|word| word.starts_with(char::is_numeric));
                (sequence.is_list() || line.starts_with(['#', '*'])) && numbers.any(is_lost)
            }
        }
    };
    doc.text
        .get(before.ordinal.end..step.body.start)
        .is_some_and(|text| text.lines().any(opens_with_it))
}
