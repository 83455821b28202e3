use rustc_hash::{FxHashMap, FxHashSet};

use super::references::is_template;
use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::library::{File, Kind};
use crate::mentions::Mentions;
use crate::mentions::steps::{Role, StepMention};
use crate::wording::has_any;

pub const RULE: Rule = rule!("step-drift", Severity::Warning, Check::File(check));

/// Words by which a heading repeats a number on purpose.
const BRANCHES: &[&str] = &[
    "continued",
    "cont",
    "alternative",
    "alternate",
    "alt",
    "option",
    "optional",
    "or",
    "variant",
    "again",
    "if",
    "path",
];

fn check(mentions: &Mentions, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() || is_template(file) {
        return;
    }
    let steps = mentions.steps(file);
    let known = findings.len();
    for run in runs(file, steps) {
        findings.extend(first_break(file, steps, &run));
    }
    // While the headings are in doubt, so is every reference to them.
    if findings.len() == known && file.kind != Kind::Bundled {
        findings.extend(dangling(file, steps));
    }
}

/// The step headings that count on from each other: those side by side under one heading.
fn runs<'a>(file: &File, steps: &'a [StepMention]) -> Vec<Vec<&'a StepMention>> {
    let mut runs: Vec<Vec<&StepMention>> = Vec::new();
    let mut open = FxHashMap::default();
    for step in steps {
        let (index, is_worded) = match step.role {
            Role::Heading(index) => (index, true),
            Role::Numeral(index) if file.kind == Kind::Skill => (index, false),
            _ => continue,
        };
        let heading = &file.doc.markdown().headings[index];
        let place = (heading.parent, heading.level, is_worded);
        let goes_on = |run: &usize| {
            step.number > 1 || runs[*run].iter().rev().take(1).any(|last| last.number < step.number)
        };
        match open.get(&place).copied().filter(goes_on) {
            Some(run) => runs[run].push(step),
            None => {
                open.insert(place, runs.len());
                runs.push(vec![step]);
            }
        }
    }
    runs
}

/// The first heading that does not follow from the one before. Later ones may only be its echo.
fn first_break(file: &File, steps: &[StepMention], run: &[&StepMention]) -> Option<Finding> {
    if matches!(run[0].role, Role::Numeral(_)) && (run[0].number > 1 || run.len() < 3) {
        return None;
    }
    let index = (1..run.len()).find(|&index| !follows(file, steps, run[index - 1], run[index]))?;
    let (before, step) = (run[index - 1], run[index]);
    let (message, help) = if step.number == before.last {
        (format!("step {} appears twice", step.number), "Renumber the steps, or merge the two.")
    } else {
        let message = format!("step {} follows step {}", step.number, before.last);
        (message, "Renumber the steps, or restore the one that is missing.")
    };
    let finding = Finding::warning(file.at(step.span.clone()), message)
        .evidence(file.at(before.span.clone()), "the step before it");
    Some(match renumbering(file, steps, &run[index..], before.last + 1) {
        Some(fix) => finding.fix(fix),
        None => finding.help(help),
    })
}

fn follows(file: &File, steps: &[StepMention], before: &StepMention, step: &StepMention) -> bool {
    let is_branch =
        |step: &StepMention| step.is_part || has_any(file.doc.around(&step.span).1, BRANCHES);
    if step.number == before.last {
        return is_branch(step) || is_branch(before);
    }
    let position =
        |step: &StepMention| steps.partition_point(|other| other.span.start < step.span.start);
    let between = &steps[position(before)..position(step)];
    let leads_up = |other: &StepMention| {
        other.last + 1 == step.number && !matches!(other.role, Role::Reference | Role::Foreign)
    };
    between.iter().any(leads_up)
}

/// Counts `rest` on from `first`. That is certain for a single stray heading between right ones.
/// There is no fix if text refers to a number that would change its meaning.
fn renumbering(
    file: &File,
    steps: &[StepMention],
    rest: &[&StepMention],
    first: u32,
) -> Option<Fix> {
    if rest.iter().any(|step| step.is_part || step.last != step.number) {
        return None;
    }
    let changed: Vec<_> =
        rest.iter().zip(first..).filter(|(step, number)| step.number != *number).collect();
    let moved: FxHashSet<u32> = changed.iter().map(|(step, _)| step.number).collect();
    let kind = std::mem::discriminant(&rest[0].role);
    let depends = |other: &StepMention| {
        let is_peer = std::mem::discriminant(&other.role) == kind && !other.is_part;
        let is_outline = matches!(other.role, Role::Numeral(_)) && !other.is_part;
        !is_peer && !is_outline && (moved.contains(&other.number) || moved.contains(&other.last))
    };
    let safe = changed.len() == 1 && rest.len() > 1;
    let keeps_its_number = safe && rest[1..].iter().any(|step| moved.contains(&step.number));
    if !keeps_its_number && steps.iter().any(depends) {
        return None;
    }
    let edits =
        changed.iter().map(|(step, number)| (file.at(step.span.clone()), number.to_string()));
    Some(Fix {
        safe,
        description: format!("number the steps on from {first}"),
        edits: edits.collect(),
    })
}

/// References to a number that no heading, label or list item of the file has.
fn dangling(file: &File, steps: &[StepMention]) -> Vec<Finding> {
    let references = || steps.iter().filter(|step| step.role == Role::Reference && step.number > 0);
    if references().next().is_none() {
        return Vec::new();
    }
    let markdown = file.doc.markdown();
    let defined = steps.iter().filter(|step| !matches!(step.role, Role::Reference | Role::Foreign));
    let mut numbers: FxHashSet<u32> = defined.flat_map(|step| step.number..=step.last).collect();
    let mut lists: FxHashMap<usize, u32> = FxHashMap::default();
    let mut last_item = None;
    for item in markdown.items.iter().filter(|item| item.ordered) {
        let marker =
            file.doc.slice(&item.span).trim_start().split(['.', ')']).next().unwrap_or_default();
        let written = marker.parse().unwrap_or(1);
        let shown = *lists.entry(item.list).and_modify(|number| *number += 1).or_insert(written);
        numbers.extend([written, shown]);
        last_item = last_item.max(Some((shown, file.doc.span_of(marker).start, marker.len())));
    }
    let headings = steps.iter().filter(|step| matches!(step.role, Role::Heading(_)));
    let last_heading =
        headings.max_by_key(|step| step.last).map(|step| (step.last, step.span.clone()));
    let in_list = |step: &StepMention| {
        let item = markdown.paragraph_at(step.span.start).and_then(|paragraph| paragraph.item);
        item.is_some_and(|item| markdown.items[item].ordered)
    };
    let finding = |step: &StepMention| {
        let listed =
            last_item.filter(|_| in_list(step)).map(|(last, at, length)| (last, at..at + length));
        let (last, at) = last_heading.clone().or(listed)?;
        let finding = Finding::warning(
            file.at(step.span.clone()),
            format!("there is no step {}", step.number),
        );
        Some(
            finding
                .evidence(file.at(at), format!("the last step is {last}"))
                .help("Name the step that is meant."),
        )
    };
    references().filter(|step| !numbers.contains(&step.number)).filter_map(finding).collect()
}
