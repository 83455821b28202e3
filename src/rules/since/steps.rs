//! A reference that kept its number while the step that it meant was renumbered.

use std::collections::BTreeMap;

use super::{Compared, each_file, overlapping};
use crate::graph::Graph;
use crate::graph::steps::{Role, StepMention};
use crate::history::{History, Number};
use crate::rules::{Finding, Proof};

/// By their old number, the old headings, each with what it is now if its number changed.
type Headings<'a> = BTreeMap<u32, Vec<Option<(&'a StepMention, &'a Number)>>>;

pub(super) fn check(graph: &Graph, history: &History, findings: &mut Vec<Finding>) {
    findings.extend(each_file(graph, history, |compared| {
        let any_changed = compared.numbers.iter().any(|number| !number.edits.is_empty());
        let Some(old_file) =
            compared.old_file.filter(|_| any_changed && compared.file.is_current_markdown())
        else {
            return Vec::new();
        };
        let (old, now) = (compared.old_graph.steps(old_file), graph.steps(compared.file));
        let headings = headings(compared, old, now);
        let references = now.iter().filter(|step| step.role == Role::Reference);
        references.filter_map(|reference| judge(compared, reference, &headings)).collect()
    }));
}

fn is_heading(step: &&StepMention) -> bool {
    matches!(step.role, Role::Heading(_) | Role::Numeral(_)) && !step.is_part
}

fn headings<'a>(
    compared: &'a Compared,
    old: &[StepMention],
    now: &'a [StepMention],
) -> Headings<'a> {
    let renumbered = now.iter().filter(is_heading).filter_map(|heading| {
        let number = compared.number_at(&heading.span)?;
        // What a blind replacement did to a heading is undone, not followed.
        let is_collateral =
            |edit| compared.history.is_swept(edit) && compared.history.swept_integers(edit);
        let was = overlapping(old, number.origin.as_ref()?, |step| &step.span)?;
        (was.number != heading.number && !number.edits.iter().any(is_collateral))
            .then_some((was.span.start, (heading, number)))
    });
    let renumbered: BTreeMap<usize, _> = renumbered.collect();
    // Where some headings say "Step", the merely numbered ones are sections.
    let any_worded = old.iter().any(|step| matches!(step.role, Role::Heading(_)));
    let mut headings = Headings::new();
    for heading in old
        .iter()
        .filter(is_heading)
        .filter(|step| matches!(step.role, Role::Heading(_)) == any_worded)
    {
        headings
            .entry(heading.number)
            .or_default()
            .push(renumbered.get(&heading.span.start).copied());
    }
    headings
}

fn judge(compared: &Compared, reference: &StepMention, headings: &Headings) -> Option<Finding> {
    let number = compared.number_at(&reference.span).filter(|number| number.edits.is_empty())?;
    let originally = compared.originally(number)?;
    // With two workflows in one file, the number alone does not say which heading was meant.
    let [Some((heading, heading_number))] = headings.get(&reference.number)?[..] else {
        return None;
    };
    let message = format!(
        "step {} is now step {}, but this reference kept its number",
        reference.number, heading.number
    );
    let is_sure = number.is_firm && reference.last == reference.number;
    let at = compared.file.at(reference.span.clone());
    let mut finding = match is_sure {
        true => Finding::error(at, message),
        false => Finding::warning(at, message).help("Check which steps it means now."),
    };
    finding.evidence.push(originally);
    finding.evidence.extend(compared.originally(heading_number));
    Some(finding.replace(heading.number.to_string(), Proof::History.when(is_sure)))
}
