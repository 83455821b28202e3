//! A step's name is its title. One that stands beside a number says which step is meant.

use super::{Citation, StepId, Target};
use crate::english::steps::stems;
use crate::graph::{Certainty, Graph};
use crate::summary::steps::{Wording, title_after};
use crate::syntax::BlockKind;
use crate::workspace::File;

/// How many steps' titles are compared.
const MOST: usize = 100;

/// The step that the words beside the number name, if the number is not that step's.
pub(super) fn beside(
    graph: &Graph,
    file: &File,
    citation: &Citation,
    wording: &Wording,
    to: &Target,
) -> Option<(StepId, Certainty)> {
    let sequence = match to {
        Target::One(step) => step.sequence,
        Target::Missing(sequence) => *sequence,
        Target::Several(_) | Target::Unknown => return None,
    };
    let after = title_after(&file.doc, citation);
    let written = after.as_ref().or(wording.title_before.as_ref())?;
    if citation.is_listed || citation.ordinal.is_part() {
        return None;
    }
    let (doc, said) = (&graph.library.file(sequence.file).doc, stems(file.doc.slice(written)));
    let steps = &graph.sequence(sequence).steps;
    let cited = || steps.iter().filter(|step| step.has(citation.ordinal.number));
    let own: Vec<String> = cited().flat_map(|step| stems(doc.slice(&step.title))).collect();
    // Before a bracket the title has no clear start, so it is whatever the words end with.
    let is_said =
        |name: &[String]| if after.is_some() { said == name } else { said.ends_with(name) };
    // After a dash or a colon, running text goes on with anything.
    let is_label = after.is_some()
        && (citation.is_entry || file.doc.text[citation.phrase.end..written.start].contains('('));
    let names = steps.iter().take(MOST).map(|step| stems(main_part(doc.slice(&step.title))));
    let mut fitting = names.enumerate().filter(|(_, name)| {
        let is_short_for = is_label && said.iter().all(|word| name.contains(word));
        !name.is_empty() && !said.is_empty() && (is_said(name) || is_short_for)
    });
    let (index, name) = fitting.next().filter(|_| fitting.next().is_none())?;
    let shared = name.iter().filter(|word| said.contains(word) && own.contains(word)).count();
    let telling = name.len().min(said.len());
    if steps[index].has(citation.ordinal.number) || shared * 2 > telling {
        return None;
    }
    // The words may as well describe something that the cited step does.
    let is_in_body = cited().any(|step| {
        let is_itself = sequence.file == file.id && step.body.contains(&written.start);
        let end = if is_itself { written.start.min(citation.phrase.start) } else { step.body.end };
        let body = stems(
            &doc.text
                [step.body.start..doc.text.floor_char_boundary(end.min(step.body.start + 4000))],
        );
        body.windows(telling)
            .any(|words| words.iter().all(|word| name.contains(word) && said.contains(word)))
    });
    let is_capitalized = file.doc.slice(written).starts_with(char::is_uppercase);
    let is_exact = after.is_some() && is_said(&name);
    let is_elsewhere = has_own_numbering(file, citation)
        || graph.sequence(sequence).is_list() && cited().next().is_none();
    let certainty = match telling {
        _ if is_elsewhere || !is_exact => Certainty::Possible,
        2.. if !citation.is_entry && !is_in_body => Certainty::Certain,
        2.. => Certainty::Likely,
        _ if is_capitalized && !is_in_body => Certainty::Likely,
        _ => Certainty::Possible,
    };
    Some((sequence.step(index), certainty))
}

/// Whether an entry's title shares a word with that of the step with its number.
pub(super) fn echoes(graph: &Graph, file: &File, citation: &Citation, to: &Target) -> bool {
    let Some(title) = title_after(&file.doc, citation) else {
        return !has_own_numbering(file, citation);
    };
    let said = stems(file.doc.slice(&title));
    to.steps().iter().any(|step| {
        let own = graph.library.file(step.sequence.file).doc.slice(&graph.step(*step).title);
        stems(own).iter().any(|word| said.contains(word))
    })
}

/// Headings and the comments of a script count for themselves, but a checklist does not.
fn has_own_numbering(file: &File, citation: &Citation) -> bool {
    let block = file.doc.block_at(citation.phrase.start);
    let lead = file.doc.text.get(block.span.start..citation.phrase.start).unwrap_or_default();
    block.kind == BlockKind::Heading
        || block.kind == BlockKind::Line && !lead.contains(['[', '☐', '□'])
}

/// A title without its remarks.
fn main_part(title: &str) -> &str {
    title.split(['(', '[', '—', '–', '→', ':']).next().unwrap_or(title)
}
