//! Which of a file's sequences a citation counts in.

use super::{Citation, Noun, Sequence, SequenceId, Shape, StepId, Target};
use crate::graph::{Certainty, Graph};
use crate::workspace::File;

/// A number further than this beyond the last step belongs to some longer procedure.
const OVERSHOOT: u32 = 2;
/// How many of a file's citations are searched for another use of a missing number.
pub(super) const MOST_COMPARED: usize = 500;

/// The step in `file`, for a citation that stands at `offset` in it, or elsewhere.
pub(super) fn in_file(
    graph: &Graph,
    file: &File,
    citation: &Citation,
    offset: Option<usize>,
) -> (Target, Certainty) {
    let (noun, number) = (citation.noun, citation.ordinal.number);
    let is_around = |sequence: &Sequence| offset.is_some_and(|at| is_around(file, sequence, at));
    // The lower, the likelier that "step" means this sequence.
    let rank = |sequence: &Sequence| match (sequence.noun, sequence.shape) {
        (Some(own), _) => (own == noun).then_some(0),
        _ if noun != Noun::Step => None,
        (_, Shape::Heading) => Some(1),
        _ if is_around(sequence) => Some(1),
        _ => Some(if sequence.is_titled() { 2 } else { 3 }),
    };
    let ranked = graph.sequences(file).filter_map(|(id, it)| Some((rank(it)?, id, it)));
    let ranked: Vec<(u8, SequenceId, &Sequence)> = ranked.collect();
    let Some(best) = ranked.iter().map(|(rank, ..)| *rank).min() else {
        return (Target::Unknown, Certainty::Possible);
    };
    let having = || ranked.iter().filter(|(rank, _, it)| it.has(number) && *rank <= best.max(1));
    let around = having().filter(|(.., it)| is_around(it));
    let nearest =
        around.min_by_key(|(rank, _, it)| (*rank, it.shape != Shape::Heading, it.extent().len()));
    let leading: Vec<_> = having().filter(|(rank, ..)| *rank == best).collect();
    let chosen = match nearest {
        Some(nearest) if nearest.0 == best || leading.is_empty() => vec![nearest],
        _ if leading.is_empty() => having().collect(),
        _ => leading,
    };
    let steps: Vec<StepId> =
        chosen.iter().take(8).flat_map(|(_, id, _)| numbered(graph, *id, citation)).collect();
    let rivals = having().filter(|(rank, _, it)| *rank == best || is_around(it)).count();
    let certainty = match (best, rivals) {
        (3, _) => Certainty::Possible,
        (0 | 1, ..=1) if chosen.iter().all(|(rank, ..)| *rank == best) => Certainty::Certain,
        _ => Certainty::Likely,
    };
    match steps[..] {
        [step] => (Target::One(step), certainty),
        [_, ..] => (Target::Several(steps), certainty.min(Certainty::Likely)),
        [] => {
            let main = ranked.iter().filter(|(rank, ..)| *rank == best);
            let main = main.max_by_key(|(.., it)| (is_around(it), it.last().last()));
            let Some((_, id, main)) = main else { return (Target::Unknown, Certainty::Possible) };
            let is_procedure = main.noun.is_some() && main.shape == Shape::Heading
                || main.is_list()
                    && offset.is_none_or(|at| main.extent().contains(&at))
                    && best < 3;
            let is_sure = is_procedure
                && main.starts_afresh()
                && main.steps.len() > 1
                && (1..=main.last().last() + OVERSHOOT).contains(&number)
                && !(best > 0 && ranked.iter().any(|(.., it)| it.has(number)))
                && !is_defined_loosely(graph, file, citation)
                && (offset.is_some() || graph.in_another_part(file, noun, number).is_none());
            (Target::Missing(*id), if is_sure { Certainty::Likely } else { Certainty::Possible })
        }
    }
}

/// Whether the number stands in a heading or opens an entry, outside any sequence.
fn is_defined_loosely(graph: &Graph, file: &File, cited: &Citation) -> bool {
    graph.outline(file).citations.iter().take(MOST_COMPARED).any(|other| {
        (other.noun, other.ordinal.number) == (cited.noun, cited.ordinal.number)
            && (other.is_entry || file.doc.markdown().heading_at(other.phrase.start).is_some())
    })
}

/// Whether `offset` lies in the sequence or, for a list, in the section that holds it.
fn is_around(file: &File, sequence: &Sequence, offset: usize) -> bool {
    let extent = sequence.extent();
    let headings = &file.doc.markdown().headings;
    let section = |at| headings.partition_point(|heading| heading.span.start <= at);
    extent.contains(&offset) || sequence.is_list() && section(extent.start) == section(offset)
}

/// The steps of a sequence with the cited number: the whole step, or else its first part.
fn numbered(graph: &Graph, id: SequenceId, citation: &Citation) -> Vec<StepId> {
    let steps = graph.sequence(id).steps.iter().enumerate();
    let having = steps.filter(|(_, step)| step.has(citation.ordinal.number));
    let whole: Vec<usize> =
        having.clone().filter(|(_, it)| !it.ordinal.is_part()).map(|it| it.0).collect();
    let found = if whole.is_empty() { having.take(1).map(|it| it.0).collect() } else { whole };
    found.into_iter().map(|index| id.step(index)).collect()
}
