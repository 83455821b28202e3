use rustc_hash::{FxHashMap, FxHashSet};

use super::references::{is_template, tangles};
use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::graph::Graph;
use crate::graph::steps::{self, Role, StepMention};
use crate::wording::{has_any, words};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("step-drift", Severity::Warning, Check::File(check));

/// Words by which a heading repeats a number on purpose.
const BRANCHES: &[&str] = &[
    "continued", "cont", "alternative", "alternate", "alt", "option", "optional", "or", "variant",
    "again", "if", "path",
];

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() || is_template(file) {
        return;
    }
    let may_dangle = || file.kind != Kind::Bundled && steps::may_dangle(&file.doc.text);
    if steps::headings_count_up(&file.doc.text, file.kind == Kind::Skill) && !may_dangle() {
        return;
    }
    let steps = graph.steps(file);
    let is_whole_heading = |step: &&StepMention| {
        matches!(step.role, Role::Heading(_) | Role::Numeral(_)) && !step.is_part
    };
    let cited: FxHashSet<u32> = steps
        .iter()
        .filter(|step| !is_whole_heading(step))
        .flat_map(|step| [step.number, step.last])
        .collect();
    let mut found: Vec<Finding> =
        runs(file, steps).iter().filter_map(|run| first_break(file, steps, &cited, run)).collect();
    // While the headings are in doubt, so is every reference to them.
    if found.is_empty() && file.kind != Kind::Bundled {
        found = dangling(file, steps);
    }
    if !found.is_empty() {
        let reliable = tangles(&file.doc).first().map_or(usize::MAX, |tangle| tangle.start);
        findings.extend(found.into_iter().filter(|finding| finding.at.span.start < reliable));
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
            step.number > 1 || runs[*run].last().is_some_and(|last| last.number <= step.number)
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
fn first_break(
    file: &File,
    steps: &[StepMention],
    cited: &FxHashSet<u32>,
    run: &[&StepMention],
) -> Option<Finding> {
    if let [first, second, third, ..] = run
        && first.number > 2
        && (second.number, third.number) == (2, 3)
    {
        let finding = Finding::warning(
            file.at(first.span.clone()),
            format!("step {} comes before step 2", first.number),
        )
        .evidence(file.at(second.span.clone()), "the step after it");
        return Some(repaired(finding, renumbering(file, cited, run, 1)));
    }
    if matches!(run[0].role, Role::Numeral(_)) && (run[0].number > 1 || run.len() < 3) {
        return None;
    }
    let index = (1..run.len()).find(|&index| !follows(file, steps, run[index - 1], run[index]))?;
    let (before, step) = (run[index - 1], run[index]);
    let message = if step.number == before.last {
        format!("step {} appears twice", step.number)
    } else {
        format!("step {} follows step {}", step.number, before.last)
    };
    let finding = Finding::warning(file.at(step.span.clone()), message)
        .evidence(file.at(before.span.clone()), "the step before it");
    Some(repaired(finding, renumbering(file, cited, &run[index..], before.last + 1)))
}

fn repaired(finding: Finding, fix: Option<Fix>) -> Finding {
    match fix {
        Some(fix) => finding.fix(fix),
        None => finding.help("Renumber the steps and what refers to them, or restore a lost step."),
    }
}

fn follows(file: &File, steps: &[StepMention], before: &StepMention, step: &StepMention) -> bool {
    let is_branch =
        |step: &StepMention| step.is_part || has_any(file.doc.around(&step.span).1, BRANCHES);
    if before.last > before.number && (before.number..=before.last).contains(&step.number) {
        return true;
    }
    if step.number == before.last {
        return is_branch(step) || is_branch(before);
    }
    let position =
        |step: &StepMention| steps.partition_point(|other| other.span.start < step.span.start);
    let between = &steps[position(before)..position(step)];
    let leads_up = |other: &StepMention| {
        other.last + 1 == step.number && !matches!(other.role, Role::Reference | Role::Foreign)
    };
    // A heading that a block of HTML or code swallowed is still there for the model.
    let is_swallowed = |line: &str| {
        let number = words(line).find_map(|(_, word)| word.parse::<u32>().ok());
        line.starts_with("##")
            && number.is_some_and(|number| number.checked_add(1) == Some(step.number))
    };
    between.iter().any(leads_up)
        || file.doc.text[before.span.end..step.span.start].lines().any(is_swallowed)
}

/// Counts `rest` on from `first`. That is certain for a single stray heading between right ones.
/// There is no fix if text refers to a number that would change its meaning.
fn renumbering(
    file: &File,
    cited: &FxHashSet<u32>,
    rest: &[&StepMention],
    first: u32,
) -> Option<Fix> {
    if rest.iter().any(|step| step.is_part || step.last != step.number) {
        return None;
    }
    let changed: Vec<_> =
        rest.iter().zip(first..).filter(|(step, number)| step.number != *number).collect();
    let moved: FxHashSet<u32> = changed.iter().map(|(step, _)| step.number).collect();
    let safe = changed.len() == 1 && rest.len() > 1;
    let keeps_its_number = safe && rest[1..].iter().any(|step| moved.contains(&step.number));
    if !keeps_its_number && !moved.is_disjoint(cited) {
        return None;
    }
    let edits =
        changed.iter().map(|(step, number)| (file.at(step.span.clone()), number.to_string()));
    Some(Fix::new(
        format!("number the steps on from {first}"),
        edits.collect(),
        Proof::Numbering.when(safe),
    ))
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
