mod since;

pub(super) use since::check as check_since;

use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::english::{Page, Scope, Stance};
use crate::graph::steps::{Break, Direction, Noun, Ordinal, SequenceId, StepReference, Target};
use crate::graph::{Certainty, Graph};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("step-drift", Severity::Warning, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    findings.extend(misnumbered(graph, file, Noun::Step));
}

/// What is wrong with the file's steps, or with its own phases.
pub(super) fn misnumbered(graph: &Graph, file: &File, noun: Noun) -> Vec<Finding> {
    if !file.is_checked_markdown() || !matches!(file.page(), Page::Current | Page::Generated) {
        return Vec::new();
    }
    let own = graph.sequences(file).filter(|(_, it)| it.noun.unwrap_or(Noun::Step) == noun);
    let breaks = own.clone().filter_map(|(id, _)| graph.first_break(id));
    let references = graph.steps(file).iter().filter(|it| it.citation.noun == noun);
    let mut found: Vec<Finding> = (breaks.map(|found| out_of_order(graph, file, &found)))
        .chain(references.filter_map(|reference| miscited(graph, file, reference)))
        .chain(own.flat_map(|(id, _)| wrong_totals(graph, file, id, noun)))
        .collect();
    if !found.is_empty() {
        // Where fences are tangled, a sample's text passes for the file's own.
        let tangles = graph.library.summary(file).tangles(file);
        for finding in &mut found {
            let is_tangled = tangles.iter().any(|tangle| tangle.contains(&finding.at.span.start));
            if is_tangled || is_in_doubt(graph, file, finding, noun) {
                finding.severity = Severity::Info;
            }
        }
    }
    found
}

fn out_of_order(graph: &Graph, file: &File, found: &Break) -> Finding {
    let (id, step) = (found.step.sequence, graph.step(found.step));
    let word = graph.sequence(id).word();
    let (number, other) = (step.number(), graph.step(found.neighbour).last());
    let (message, fact) = match found.step.index {
        0 => (format!("{word} {number} comes before {word} {other}"), "after"),
        _ if number == other => (format!("{word} {number} appears twice"), "before"),
        _ => (format!("{word} {number} follows {word} {other}"), "before"),
    };
    let finding = Finding::new(severity(found.certainty), graph.step_at(found.step), message)
        .evidence(graph.step_at(found.neighbour), format!("the {word} {fact} it"));
    // A citation that can only mean the stray step has to move with it.
    if found.is_stray && !graph.steps(file).iter().any(|it| it.to == Target::One(found.step)) {
        return finding.replace(step.ordinal.respell(&file.doc, found.due), Proof::Numbering);
    }
    let pages = graph.parts(file).filter(|part| part.skill.is_some()).chain([file]);
    let renumbering = graph.renumber_steps(id, &graph.counted_on(id), pages);
    let finding =
        finding.help(format!("Renumber them and what cites them, or restore a lost {word}."));
    match renumbering.unsure.is_empty() {
        true => finding.fix(Fix::new(
            format!("number them on from {}", found.due),
            renumbering.edits,
            None,
        )),
        false => finding,
    }
}

fn miscited(graph: &Graph, file: &File, reference: &StepReference) -> Option<Finding> {
    let (cited, word) = (&reference.citation.ordinal, reference.citation.noun.word());
    let finding = |id: SequenceId, certainty: Certainty, message: String| {
        // While the steps are out of order, so may every citation of them be.
        let sound = if graph.first_break(id).is_some() { Certainty::Possible } else { certainty };
        Finding::new(severity(sound), file.at(cited.span.clone()), message)
    };
    if let Some((meant, certainty)) = reference.titled {
        let (step, owner) = (graph.step(meant), graph.library.file(meant.sequence.file));
        let title = owner.doc.slice(&step.title).split_whitespace().collect::<Vec<_>>().join(" ");
        let message =
            format!("\"{title}\" is {word} {}, not {word} {}", step.number(), cited.number);
        let is_proven = certainty.min(reference.certainty) == Certainty::Certain;
        let found = finding(meant.sequence, certainty, message)
            .evidence(graph.step_at(meant), "numbered here");
        return Some(
            found
                .replace(cited.respell(&file.doc, step.number()), Proof::Numbering.when(is_proven)),
        );
    }
    let (id, message, evidence) = match reference.to {
        Target::Missing(id) if !reference.citation.is_entry => {
            let last = id.step(graph.sequence(id).steps.len() - 1);
            let fact = format!("the last {word} is {}", graph.step(last).last());
            (id, format!("there is no {word} {}", cited.number), (graph.step_at(last), fact))
        }
        Target::One(step) => {
            let (direction, here) = graph.misdirection(file, reference)?;
            let message = match direction {
                Direction::Onward => {
                    format!("{word} {} sends the reader on to itself", cited.number)
                }
                Direction::Back => {
                    format!("this goes back to {word} {}, which comes later", cited.number)
                }
            };
            (step.sequence, message, (graph.step_at(here), format!("the {word} that says so")))
        }
        _ => return None,
    };
    let found = finding(id, reference.certainty, message).evidence(evidence.0, evidence.1);
    Some(found.help(format!("Name the {word} that is meant.")))
}

fn wrong_totals(graph: &Graph, file: &File, id: SequenceId, noun: Noun) -> Vec<Finding> {
    let sequence = graph.sequence(id);
    let (word, last) = (noun.word(), sequence.last().last());
    let finding = |total: &Ordinal| {
        let message = format!("the {word}s go up to {last}, not {}", total.number);
        Finding::warning(file.at(total.span.clone()), message)
            .evidence(graph.step_at(id.step(sequence.steps.len() - 1)), format!("the last {word}"))
            .replace(last.to_string(), None)
    };
    graph.wrong_totals(id).into_iter().map(finding).collect()
}

/// Whether the text is a sample, a plan or the past. A step's own title says nothing of that.
fn is_in_doubt(graph: &Graph, file: &File, finding: &Finding, noun: Noun) -> bool {
    let (markdown, span) = (file.doc.markdown(), &finding.at.span);
    let own = markdown.heading_at(span.start).map(|heading| &heading.span);
    let reading = graph.reading(file, span).filter(|reading| {
        let is_own_title = own.is_some_and(|own| own.contains(&reading.cue.start));
        reading.stance != Stance::Optional && !(is_own_title && reading.scope <= Scope::Heading)
    });
    // Outside a procedure, phases are as often some roadmap's.
    reading.is_some() || noun == Noun::Phase && file.kind == Kind::Document
}

fn severity(certainty: Certainty) -> Severity {
    certainty.min(Certainty::Likely).into()
}
