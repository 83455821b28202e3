//! Renumbers a skill's steps, and what cites them.

use super::{Edit, Mapping, Reason, Request, lookup};
use crate::error::{Error, Result};
use crate::graph::steps::{Noun, Sequence, SequenceId, StepId};
use crate::graph::{Certainty, Graph};
use crate::history::Before;
use crate::workspace::{File, FileId, Location};

type Renumbered = (SequenceId, Vec<u32>, Option<StepId>);

pub(super) fn edits(mapping: &Mapping, request: &Request) -> Result<Vec<(FileId, Edit)>> {
    let (graph, library) = (mapping.graph, mapping.library);
    let mut edits = Vec::new();
    for name in &request.steps {
        lookup::skill(library, name)?;
        for site in &library.symbol(lookup::symbol(library, name)?.0).sites {
            for (id, numbers, old) in renumbered(graph, library.file(*site), request.insert)? {
                let files =
                    library.files.iter().filter(|file| super::drafts::is_edited(mapping, file));
                let found = graph.renumber_steps(id, &numbers, files);
                edits.extend(
                    found.edits.into_iter().map(|(at, text)| (at.file, Edit::sure(at.span, text))),
                );
                edits.extend(
                    found
                        .unsure
                        .into_iter()
                        .map(|at| (at.file, unsure(graph, (id, &numbers), old, at))),
                );
            }
        }
    }
    Ok(edits)
}

/// Each sequence of `file` to renumber, with its new numbers and, where the request tells which of
/// two steps of one number is the old one, that.
fn renumbered(graph: &Graph, file: &File, insert: Option<u32>) -> Result<Vec<Renumbered>> {
    let rank = |sequence: &Sequence| (sequence.noun == Some(Noun::Step), !sequence.is_list());
    let best =
        graph.sequences(file).map(|(_, sequence)| rank(sequence)).max().ok_or_else(|| {
            Error::new(format!("{} has no numbered steps", file.path)).help(
                "Steps are headings such as `## Step 2: Mix`, bold labels or a numbered list.",
            )
        })?;
    let all = graph.sequences(file).filter(|(_, sequence)| rank(sequence) == best);
    let Some(new) = insert else {
        return Ok(all.map(|(id, _)| (id, graph.counted_on(id), None)).collect());
    };
    let sharing = |sequence: &Sequence| -> Vec<usize> {
        let steps = sequence.steps.iter().enumerate();
        steps
            .filter(|(_, step)| step.number() == new && !step.ordinal.is_part())
            .map(|(index, _)| index)
            .collect()
    };
    let weight = |sequence: &Sequence| (sharing(sequence).len(), sequence.steps.len());
    let heaviest = all.clone().map(|(_, sequence)| weight(sequence)).max();
    let found: Vec<_> =
        all.filter(|(_, it)| Some(weight(it)) == heaviest && !sharing(it).is_empty()).collect();
    let [(id, sequence)] = found[..] else {
        let fault = if found.is_empty() { "no step" } else { "several runs of steps with a step" };
        return Err(Error::new(format!("{} has {fault} {new} to make room before", file.path))
            .help("Write the new step in its place, and run --steps again."));
    };
    let (mut numbers, sharing) = (graph.counted_on(id), sharing(sequence));
    if let [first] = sharing[..] {
        numbers[first..].iter_mut().for_each(|number| *number += 1);
    }
    Ok(vec![(id, numbers, sharing.get(1).map(|index| id.step(*index)))])
}

/// A citation of a number that two steps have means the older one, if it is older than the other too.
fn unsure(
    graph: &Graph,
    (id, numbers): (SequenceId, &[u32]),
    old: Option<StepId>,
    at: Location,
) -> Edit {
    let (library, file) = (graph.library, graph.library.file(at.file));
    let Some(reference) = graph.steps(file).iter().find(|it| it.citation.ordinal.span == at.span)
    else {
        return Edit::remark(at.span, Reason::Step);
    };
    let (own, cited) = (library.file(id.file), &reference.citation.ordinal);
    let steps: Vec<StepId> =
        reference.to.steps().iter().copied().filter(|step| step.sequence == id).collect();
    let title = |step: &StepId| {
        let step = graph.step(*step);
        own.doc.slice(&if step.title.is_empty() {
            own.doc.line_at(step.body.start)
        } else {
            step.title.clone()
        })
    };
    let titles: Vec<&str> = steps.iter().map(title).collect();
    let before = (steps.len() > 1).then(|| Before::all_of(library, &own.path, &titles)).flatten();
    let by_git = before.as_ref().and_then(|before| Some(steps[before.sole?]));
    let is_older = before
        .is_none_or(|it| it.held(&file.path, file.doc.slice(&file.doc.line_at(at.span.start))));
    let meant = by_git.or(old.filter(|old| steps.contains(old)));
    let is_sure = meant.is_some()
        && is_older
        && reference.certainty >= Certainty::Likely
        && reference.titled.is_none()
        && graph.reading(file, &at.span).is_none();
    // Without a verdict, the later step is the likelier: a new step is mostly written above the old.
    let Some(step) = meant.or(steps.last().copied()) else {
        return Edit::remark(at.span, Reason::Step);
    };
    let number = numbers[step.index] + cited.number - graph.step(step).number();
    let reason = if file.is_record() { Reason::Record } else { Reason::Step };
    Edit::new(at.span, cited.respell(&file.doc, number), (!is_sure).then_some(reason))
}
