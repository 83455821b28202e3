//! The DONE checklist, from the phase's contract where there is one.

use super::Page;
use super::parts::Part;
use super::prose::lowered;
use crate::commands::collapse::carried::{Carried, Wording};
use crate::commands::collapse::plan::Group;
use crate::commands::collapse::relocate::{Place, Relocation};
use crate::graph::constraints::{self, Form};
use crate::graph::{Contract, Information, Library, Phase};
use crate::wording::{has_any, list, slug};

/// The contract that `phase` writes.
pub fn contract_of<'a>(library: &'a Library, phase: &Phase) -> Option<&'a Contract> {
    library.contracts.iter().find(|contract| contract.from.phase == phase.number)
}

/// The section, and those of its items that the ledger traces.
pub fn section(page: &Page) -> (String, Vec<Carried>) {
    let information = page.contract.map_or(&[][..], |contract| &contract.requires.information);
    let mut text = String::from("## DONE\n\n");
    let mut items: Vec<String> = Vec::new();
    if information.is_empty() {
        text += "*Derived from the merged skills, since no contract says what they hand over.*\n\n";
        items.extend(page.parts.iter().map(delivered));
    }
    if !page.lanes.is_empty() {
        items.push("Every work item has been through its lane.".into());
    }
    items.extend(page.gates.iter().map(|gate| passed(page, gate)));
    let traced = page.contract.map(|contract| traced(page.library, contract)).unwrap_or_default();
    items.extend(page.contract.map(written));
    items.extend(traced.iter().map(|carried| carried.output.text.clone()));
    items.push("No constraint below is broken.".into());
    text.extend(items.iter().map(|item| format!("- [ ] {item}\n")));
    (text, traced)
}

/// The rules that a contract states in prose, beside what DONE already has.
pub fn contract_rules(page: &Page, relocation: &mut Relocation) -> Vec<Carried> {
    let Some(contract) = page.contract else { return Vec::new() };
    let file = page.library.file(contract.file);
    let rewrites = relocation.rewrites(file, &Place::skill_file(&page.group.name));
    let is_in_done = |found: &constraints::Constraint| {
        let text = file.doc.slice(&found.span);
        let is_short = text.split_whitespace().count() <= 4;
        matches!(found.form, Form::Row(_)) && !contract.requires.information.is_empty()
            || is_short && floors(contract).any(|(name, _)| has_any(text, &[name]))
    };
    let title = format!("Contract {}", contract.number);
    constraints::scan(&file.doc)
        .into_iter()
        .filter(|found| contract.section.contains(&found.span.start) && !is_in_done(found))
        .map(|found| Carried::new(file, found, Some(title.clone()), &rewrites, relocation))
        .collect()
}

fn delivered(part: &Part) -> String {
    match part.products.first() {
        Some(product) => format!("You have {product}."),
        None => format!("{} is finished, or the task does not call for it.", part.title),
    }
}

/// A kept skill can no longer wait for a part of its own phase, so the order is stated here.
fn passed(page: &Page, gate: &Group) -> String {
    let waits = &gate.members[0].waits_for;
    let awaited = page.parts.iter().filter(|part| waits.iter().any(|(id, _)| *id == part.skill.id));
    let awaited = list(awaited.map(|part| &part.title));
    let order = if awaited.is_empty() { awaited } else { format!(", after {awaited}") };
    format!("`{}` has been run on its own{order}.", gate.name)
}

fn written(contract: &Contract) -> String {
    let opening =
        format!("Contract {} is written for Phase {}", contract.number, contract.to.phase);
    let information = &contract.requires.information;
    let is_bare = |it: &Information| {
        it.description.is_empty() || slug(&it.description).ends_with(&it.key.replace('_', "-"))
    };
    if information.is_empty() {
        format!("{opening}.")
    } else if information.iter().all(is_bare) {
        let named = |it: &Information| {
            if it.description.is_empty() { format!("`{}`", it.key) } else { it.description.clone() }
        };
        format!("{opening} and covers {}.", list(information.iter().map(named)))
    } else {
        let row = |it: &Information| format!("\n  - `{}`: {}", it.key, lowered(&it.description));
        format!("{opening} and covers:{}", information.iter().map(row).collect::<String>())
    }
}

fn floors(contract: &Contract) -> impl Iterator<Item = (&'static str, f64)> {
    let requires = &contract.requires;
    [("completeness", requires.min_completeness), ("confidence", requires.min_confidence)]
        .into_iter()
        .filter_map(|(name, floor)| Some((name, floor?)))
}

/// The floors of a contract and what it passes on unchanged.
fn traced(library: &Library, contract: &Contract) -> Vec<Carried> {
    let file = library.file(contract.file);
    let carried = |word: &str, item: String| {
        let mut lines = file.doc.slice(&contract.section).lines();
        let line = lines.find(|line| has_any(line, &[word]));
        let span = line.map_or(contract.heading.clone(), |line| file.doc.span_of(line));
        let wording = Wording::plain(item);
        let (block, source) = (span.start, wording.clone());
        Carried { at: file.at(span), form: Form::Text, block, binds: None, source, output: wording }
    };
    let floor = |(name, floor)| carried(name, format!("Its {name} is at least {floor}."));
    let mut items: Vec<Carried> = floors(contract).map(floor).collect();
    items.extend(unchanged(library, contract).map(|item| carried("unchanged", item)));
    items
}

fn unchanged(library: &Library, contract: &Contract) -> Option<String> {
    let fixed: Vec<&Information> =
        contract.requires.information.iter().filter(|it| it.unchanged).collect();
    let states_them = |earlier: &&Contract| {
        fixed.iter().all(|it| earlier.requires.information.iter().any(|other| other.key == it.key))
    };
    let first = library.contracts.iter().find(states_them).filter(|_| !fixed.is_empty())?;
    let keys = list(fixed.iter().map(|it| format!("`{}`", it.key)));
    let (is, passes) = if fixed.len() == 1 { ("is", "it passes") } else { ("are", "they pass") };
    Some(if first.number == contract.number {
        format!("{keys} {is} final, since {passes} downstream unchanged.")
    } else {
        format!("{keys} {is} unchanged from Contract {}.", first.number)
    })
}
