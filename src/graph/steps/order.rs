//! Where a sequence stops counting on, and nothing in the library accounts for it.

use super::{Noun, Sequence, SequenceId, Shape, Step, StepId};
use crate::english::steps::{is_branch, stems};
use crate::graph::{Certainty, Graph};
use crate::wording::{bare, words};
use crate::workspace::{File, Kind};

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
        let is_stray = is_plain(&steps[index])
            && steps.get(index + 1).is_some_and(|next| is_plain(next) && next.number() == due + 1);
        let is_counted = (sequence.starts_afresh() || index == 0)
            && steps.len() >= 3
            && breaks <= 2.max(steps.len() / 4)
            && (breaks * 2 < steps.len() || is_stray);
        let is_page = matches!(file.kind, Kind::Bundled | Kind::Document);
        let is_procedure = match (sequence.noun, sequence.shape) {
            // A page may comment on a few steps of a procedure that is set out elsewhere.
            _ if is_page
                && sequence.noun.is_some()
                && !is_stray
                && steps[index].number() > due + 1 =>
            {
                false
            }
            (Some(_), Shape::Heading) => {
                is_counted || breaks == 1 && (!is_page || steps[index].number() + 1 == due)
            }
            (_, Shape::Bullet) => false,
            (None, Shape::Heading) | (_, Shape::Label) => is_counted,
            _ => is_counted && (sequence.is_titled() || !is_page),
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

    /// Whether a step counts on from the one before, or has a reason not to.
    pub(super) fn follows(&self, file: &File, sequence: &Sequence, index: usize) -> bool {
        counts_on(&sequence.steps[index - 1], &sequence.steps[index])
            || self.is_accounted_for(file, sequence, index)
    }

    fn is_accounted_for(&self, file: &File, sequence: &Sequence, index: usize) -> bool {
        let (doc, before, step) = (&file.doc, &sequence.steps[index - 1], &sequence.steps[index]);
        if step.number() <= before.last() {
            let titles = [before, step].map(|step| doc.slice(&step.title));
            let subjects = titles.map(subject);
            let are_cases =
                titles.iter().all(|title| title.contains('(')) && subjects[0] == subjects[1];
            // "Phase 2 Notes" after "Phase 2: Draft" is about that phase.
            let [is_set_off, is_next_set_off] = [before, step].map(|step| {
                doc.text
                    .get(step.ordinal.end..step.title.start)
                    .is_some_and(|gap| !bare(gap).is_empty())
            });
            let is_variant = |step: &Step| {
                step.is_qualified
                    || is_branch(doc.slice(&step.title))
                    || is_set_off != is_next_set_off
            };
            // Prose between two lists may offer another way to go on.
            let is_resumed =
                sequence.is_list() && before.body.end < step.body.start && step.title.is_empty();
            let earlier = sequence.steps[..index - 1].iter().rev().take(20);
            let is_another_round = earlier
                .filter(|it| it.has(step.number()))
                .any(|it| !subjects[1].is_empty() && subject(doc.slice(&it.title)) == subjects[1]);
            return is_resumed
                || is_another_round
                || step.ordinal.is_part() && step.number() < before.last()
                || step.number() == before.last()
                    && (is_variant(before) || is_variant(step) || are_cases);
        }
        // A part may be set down late, after the steps that follow it.
        if before.ordinal.is_part()
            && sequence.steps[..index].iter().rev().take(5).any(|it| counts_on(it, step))
        {
            return true;
        }
        let (between, lost) = (before.ordinal.end..step.body.start, step.number() - 1);
        // A label, a lower heading or one that a block of code swallowed is still there for the model.
        let opens_with_it = |line: &str| {
            let mut opening = words(line).map(|(_, word)| word).take(3);
            let is_lost =
                |word: &str| word.trim_end_matches(char::is_alphabetic).parse() == Ok(lost);
            match sequence.noun {
                Some(noun) => {
                    line.trim_start().starts_with(['#', '*', '<', '>', '-'])
                        && opening.clone().any(|word| {
                            word.get(..noun.word().len())
                                .is_some_and(|it| it.eq_ignore_ascii_case(noun.word()))
                        })
                        && opening.any(is_lost)
                }
                None => {
                    (sequence.is_list() || line.starts_with(['#', '*']))
                        && opening.next().is_some_and(is_lost)
                }
            }
        };
        let noun = sequence.noun.unwrap_or(Noun::Step);
        let is_told_of = || {
            let nearby = between.start..step.body.end;
            let mut cited =
                self.steps(file).iter().filter(|it| nearby.contains(&it.citation.phrase.start));
            cited.any(|it| {
                (it.citation.noun, it.citation.ordinal.number) == (noun, lost)
                    && (it.citation.is_entry
                        || it.to.steps().iter().any(|to| to.sequence.file != file.id)
                        || self.reading(file, &it.citation.phrase).is_some())
            })
        };
        let is_out_of_order = || sequence.has(lost);
        doc.text.get(between.clone()).is_some_and(|text| text.lines().any(opens_with_it))
            || sequence.noun.is_some()
                && !is_out_of_order()
                && (is_told_of() || self.in_another_part(file, noun, lost).is_some())
    }
}

/// The words of a title, without its remarks.
fn subject(title: &str) -> Vec<String> {
    stems(title.split('(').next().unwrap_or(title))
}

fn counts_on(before: &Step, step: &Step) -> bool {
    let shares = before.ordinal.is_part()
        || step.ordinal.is_part()
        || before.end.is_some()
        || step.end.is_some();
    step.number() == before.last() + 1 || shares && before.has(step.number())
}
