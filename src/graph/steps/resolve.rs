//! Finds the sequence that a citation counts in. Lookup goes outwards: the owner that it names, the
//! sequence around it, its file, its skill.

use super::titles;
use super::{Citation, Noun, Sequence, SequenceId, Shape, StepId, StepReference, Target};
use crate::english::steps::is_name;
use crate::graph::{Certainty, Graph};
use crate::summary::steps::Wording;
use crate::syntax::{Context, Span};
use crate::workspace::{File, Kind};

/// A number further than this beyond the last step belongs to some longer procedure.
const OVERSHOOT: u32 = 2;
/// A file with more sequences than this is a collection, in which a number alone says nothing.
const MOST_SEQUENCES: usize = 400;

pub(super) fn reference(graph: &Graph, file: &File, citation: &Citation) -> StepReference {
    let wording = Wording::read(&file.doc, citation);
    let mut named = wording.owners.iter().filter_map(|name| owner(graph, file, name));
    let named = named.next().filter(|owner| owner.id != file.id);
    let ((to, certainty), cap) = match named {
        Some(owner) => (in_file(graph, owner, citation, None), Certainty::Certain),
        None => (at_hand(graph, file, citation), ownership(graph, file, citation, &wording)),
    };
    let titled = titles::beside(graph, file, citation, &wording, &to);
    let is_doubtful = match to {
        _ if named.is_some() => false,
        Target::Missing(_) => {
            cap < Certainty::Certain || citation.is_entry || may_be_anothers(graph, file, citation)
        }
        _ => citation.is_entry && !titles::echoes(graph, file, citation, &to),
    };
    StepReference {
        citation: citation.clone(),
        to,
        certainty: if is_doubtful { Certainty::Possible } else { certainty.min(cap) },
        titled: titled.map(|(step, certainty)| (step, certainty.min(cap))),
        direction: wording.direction,
    }
}

/// The step in the file itself, or else in the rest of its skill.
fn at_hand(graph: &Graph, file: &File, citation: &Citation) -> (Target, Certainty) {
    let (own, certainty) = in_file(graph, file, citation, Some(citation.phrase.start));
    let skill = graph.library.skill_of(file).filter(|_| file.kind == Kind::Bundled);
    if !own.steps().is_empty() || own == Target::Unknown && skill.is_none() {
        return (own, certainty);
    }
    let outer = skill.map(|skill| in_file(graph, graph.library.file(skill.file), citation, None));
    match outer {
        Some((outer, certainty)) if !outer.steps().is_empty() => {
            (outer, certainty.min(Certainty::Likely))
        }
        _ => match (graph.in_another_part(file, citation.noun, citation.ordinal.number), outer) {
            (Some(step), _) if file.skill.is_some() => (Target::One(step), Certainty::Likely),
            (Some(step), _) => (Target::One(step), Certainty::Possible),
            (None, Some((outer, _))) if own == Target::Unknown => (outer, Certainty::Possible),
            // A page may explain, or be one of, the parts of a longer procedure.
            _ if matches!(file.kind, Kind::Bundled | Kind::Document) => (own, Certainty::Possible),
            _ => (own, certainty),
        },
    }
}

/// How surely a citation that names no other file is about the text at hand.
fn ownership(graph: &Graph, file: &File, citation: &Citation, wording: &Wording) -> Certainty {
    let neighbour = wording.neighbour.as_ref().and_then(|name| owner(graph, file, name));
    let is_named = wording.owners.iter().any(|name| !is_plain(file, name));
    if neighbour.is_some_and(|other| other.id != file.id) || is_named {
        Certainty::Possible
    } else if wording.is_unowned && file.doc.context(citation.phrase.start) == Context::Prose {
        Certainty::Certain
    } else {
        Certainty::Likely
    }
}

fn owner<'a>(graph: &Graph<'a>, file: &File, name: &Span) -> Option<&'a File> {
    let (before, after) = (&file.doc.text[..name.start], &file.doc.text[name.end..]);
    let is_marked = before.ends_with(['`', '/', ':', '*']) || after.starts_with(['\'', '’']);
    graph.step_owner(file, file.doc.slice(name), is_marked)
}

/// Whether what stands in an owner's place is an ordinary word.
fn is_plain(file: &File, span: &Span) -> bool {
    file.doc.context(span.start) == Context::Prose
        && file.doc.slice(span).chars().all(char::is_alphabetic)
}

/// The step in `file`, for a citation that stands at `offset` in it, or elsewhere.
fn in_file(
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
    let ranked =
        graph.sequences(file).take(MOST_SEQUENCES).filter_map(|(id, it)| Some((rank(it)?, id, it)));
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
        chosen.iter().flat_map(|(_, id, _)| numbered(graph, *id, citation)).collect();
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
            let is_whole = is_procedure && main.starts_afresh() && main.steps.len() > 1;
            let is_elsewhere = || {
                let mut alike = graph
                    .outline(file)
                    .citations
                    .iter()
                    .filter(|it| it.noun == noun && it.ordinal.number == number);
                alike.any(|it| {
                    it.is_entry || file.doc.markdown().heading_at(it.phrase.start).is_some()
                }) || best > 0 && ranked.iter().any(|(.., it)| it.has(number))
                    || offset.is_none() && graph.in_another_part(file, noun, number).is_some()
            };
            let is_near = number > 0 && number <= main.last().last() + OVERSHOOT;
            let is_sure = is_whole && is_near && !is_elsewhere();
            (Target::Missing(*id), if is_sure { Certainty::Likely } else { Certainty::Possible })
        }
    }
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

/// Whether the text gives a missing step another home: its sentence names another procedure, it
/// is quoted, or the file elsewhere gives that number an owner.
fn may_be_anothers(graph: &Graph, file: &File, citation: &Citation) -> bool {
    let doc = &file.doc;
    let names_another = |cited: &Citation| {
        let sentence = doc.sentence_at(cited.phrase.start);
        sentence.tokens.iter().any(|token| {
            let is_slashed = doc.text[..token.start].ends_with('/');
            (is_name(token) || is_slashed)
                && (token.text.ends_with(".md")
                    && citation.noun == Noun::Step
                    && token.text != "SKILL.md"
                    || owner(graph, file, &token.span()).is_some_and(|other| other.id != file.id))
        })
    };
    let alike = graph.outline(file).citations.iter().filter(|other| {
        other.noun == citation.noun && other.ordinal.number == citation.ordinal.number
    });
    let sentence = doc.sentence_at(citation.phrase.start);
    let quotes = sentence.before(&citation.phrase).iter().filter(|it| it.is_any(&["\"", "“", "”"]));
    quotes.count() % 2 == 1
        || names_another(citation)
        || alike.take(20).any(|other| !Wording::read(doc, other).is_unowned && names_another(other))
}
