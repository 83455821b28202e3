//! A citation that kept its number while the step that it meant was renumbered.

use crate::graph::steps::{StepId, StepReference, Target};
use crate::graph::{Certainty, Graph};
use crate::history::{Compared, History, Number, each_file, overlapping};
use crate::rules::{Finding, Proof};
use crate::syntax::Span;
use crate::workspace::FileId;

pub fn check(graph: &Graph, history: &History, findings: &mut Vec<Finding>) {
    findings.extend(each_file(graph, history, |compared| {
        let is_current = compared.file.is_current_markdown();
        let references = if is_current { graph.steps(compared.file) } else { &[] };
        references.iter().filter_map(|reference| judge(compared, reference)).collect()
    }));
}

fn judge(compared: &Compared, reference: &StepReference) -> Option<Finding> {
    let (graph, history, cited) = (compared.graph, compared.history, &reference.citation);
    let sequence = match reference.to {
        Target::Missing(sequence) => sequence,
        ref to => to.steps().first()?.sequence,
    };
    let owner = graph.library.file(sequence.file);
    let old_owner = history.origin(owner).filter(|old| old.doc.text != owner.doc.text)?;
    let number =
        compared.number_at(&cited.ordinal.span).filter(|number| number.edits.is_empty())?;
    let old = compared.old_graph.steps(compared.old_file?);
    let old = overlapping(old, number.origin.as_ref()?, |old| &old.citation.ordinal.span)?;
    let Target::One(was) = old.to else { return None };
    if was.sequence.file != old_owner.id || old.certainty < Certainty::Likely || cited.is_entry {
        return None;
    }
    let now = heir(compared, was, sequence.file)
        .filter(|now| !graph.step(*now).has(cited.ordinal.number))?;
    let (word, right) = (cited.noun.word(), graph.step(now).number());
    let message = format!(
        "{word} {} is now {word} {right}, but this reference kept its number",
        cited.ordinal.number
    );
    let is_sure = number.is_firm && !cited.is_listed && old.certainty == Certainty::Certain;
    let at = compared.file.at(cited.ordinal.span.clone());
    let mut finding = match is_sure {
        true => Finding::error(at, message),
        false => Finding::warning(at, message).help(format!("Check which {word}s it means now.")),
    };
    finding.evidence.extend(compared.originally(number));
    let finding = finding.evidence(graph.step_at(now), format!("the {word} today"));
    Some(
        finding.replace(
            cited.ordinal.respell(&compared.file.doc, right),
            Proof::History.when(is_sure),
        ),
    )
}

/// The one step of `file` with the title that `was` had, or else the one whose number took its place.
fn heir(compared: &Compared, was: StepId, file: FileId) -> Option<StepId> {
    let (graph, history) = (compared.graph, compared.history);
    let (file, old_file) = (graph.library.file(file), history.old.file(was.sequence.file));
    let (old, old_sequence) =
        (compared.old_graph.step(was), compared.old_graph.sequence(was.sequence));
    let alike = graph
        .sequences(file)
        .filter(|(_, it)| (it.noun, it.shape) == (old_sequence.noun, old_sequence.shape));
    let steps = alike.flat_map(|(id, it)| (0..it.steps.len()).map(move |index| id.step(index)));
    let numbers = history.numbers(file);
    let number = |id: &StepId| Number::at(&numbers, &graph.step(*id).ordinal.span);
    let title = old_file.doc.slice(&old.title);
    let mut namesakes = steps.clone().filter(|id| file.doc.slice(&graph.step(*id).title) == title);
    let heir = (namesakes.next().filter(|_| !title.is_empty() && namesakes.next().is_none()))
        .or_else(|| {
            let is_from_it = |origin: &Span| origin.contains(&old.ordinal.span.start);
            steps
                .clone()
                .find(|id| number(id).is_some_and(|it| it.origin.as_ref().is_some_and(is_from_it)))
        })?;
    // What a blind replacement did to a step is undone, not followed.
    let is_collateral = |edit| history.is_swept(edit) && history.swept_integers(edit);
    (!number(&heir).is_some_and(|number| number.edits.iter().any(is_collateral))).then_some(heir)
}
