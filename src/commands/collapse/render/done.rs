//! The DONE checklist, from the phase's contract where there is one.

use super::parts::Part;
use super::{Page, inert};
use crate::commands::collapse::carried::{Carried, Carrier, Traced, Wording};
use crate::commands::collapse::plan::Group;
use crate::english::prose::lowered;
use crate::graph::{Contract, Information, Library, Phase};
use crate::summary::constraints::{self, Form};
use crate::wording::{has_any, list, slug};
use crate::workspace::Location;

/// The contract that `phase` writes.
pub fn contract_of<'a>(library: &'a Library, phase: &Phase) -> Option<&'a Contract> {
    library.contracts.iter().find(|contract| contract.from.phase == phase.number)
}

/// The section, and its rows for the ledger.
pub fn section(page: &Page, carrier: &mut Carrier) -> (String, Vec<Carried>) {
    let information = page.contract.map_or(&[][..], |contract| &contract.requires.information);
    let mut text = String::from("## DONE\n\n");
    let mut rows: Vec<Carried> = Vec::new();
    let top = |group: &Group| {
        let file = page.library.file(group.members.first()?.file);
        Some(file.at(file.doc.line(1)))
    };
    if information.is_empty() {
        text += "*Derived from the merged skills, since no contract says what they hand over.*\n\n";
        rows.extend(page.parts.iter().map(|part| delivered(page, part)));
    }
    text += &hand_over(page, information);
    let lanes = page.lanes.first().and_then(|lane| top(lane));
    rows.extend(lanes.clone().map(|at| row(at, "Every work item has been through its lane.")));
    rows.extend(page.gates.iter().map(|gate| passed(page, gate)));
    rows.extend(page.critics.iter().map(|critic| {
        let text =
            format!("{} has been run by another, and each objection is answered.", critic.title);
        row(critic.skill.at.clone(), text)
    }));
    rows.extend(page.contract.into_iter().flat_map(|contract| written(page.library, contract)));
    let is_on_pages = page.parts.iter().any(|part| part.is_bound_on_page);
    let last =
        format!("No constraint below{} is broken.", if is_on_pages { " or on a page" } else { "" });
    rows.extend(top(page.group).or(lanes).map(|at| row(at, last)));

    let (rows, mut lead) = (carrier.unwaived(rows), "");
    for Carried { output, .. } in &rows {
        if !output.lead.is_empty() && output.lead != lead {
            text += &format!("- [ ] {}\n", output.lead);
        }
        lead = &output.lead;
        text += &format!("{} {}\n", if lead.is_empty() { "- [ ]" } else { "  -" }, output.text);
    }
    (text, rows)
}

/// The rules that a contract states in prose, beside what DONE already has.
pub fn contract_rules(page: &Page, carrier: &mut Carrier) -> Vec<Carried> {
    let Some(contract) = page.contract else { return Vec::new() };
    let file = page.library.file(contract.file);
    let is_in_done = |found: &constraints::Constraint| {
        let text = file.doc.slice(&found.span);
        let is_short = text.split_whitespace().count() <= 4;
        matches!(found.form, Form::Row(_)) && !contract.requires.information.is_empty()
            || is_short && floors(contract).any(|(name, _)| has_any(text, &[name]))
    };
    let mut found = constraints::scan(&file.doc);
    found.retain(|found| contract.section.contains(&found.span.start) && !is_in_done(found));
    let title = format!("Contract {}", contract.number);
    carrier.constraints(file, found, Some(&title), &page.home.skill_file())
}

/// How the findings become the contract.
fn hand_over(page: &Page, information: &[Information]) -> String {
    if information.is_empty() {
        return String::new();
    }
    let mut text = String::from(
        "In an engagement, `caf-lint engagement next` names the files, the checks to run and the \
         reviews that follow, and `caf-lint engagement template` gives the contract's form.",
    );
    let written: Vec<&str> = page.sources().flat_map(|part| part.flow.results()).collect();
    let unwritten = information.iter().filter(|it| !it.unchanged && !written.contains(&&*it.key));
    let unwritten = list(unwritten.map(|it| format!("`{}`", it.key)));
    if !written.is_empty() && !unwritten.is_empty() {
        let whose = if page.lanes.is_empty() { "the" } else { "the lanes'" };
        text += &format!(" Gather {unwritten} from {whose} findings, keeping their keys.");
    }
    text + "\n\n"
}

fn row(at: Location, text: impl Into<String>) -> Carried {
    Carried::stated(at, Traced::Done, Wording::plain(text))
}

fn delivered(page: &Page, part: &Part) -> Carried {
    match part
        .products
        .first()
        .zip(part.product_at.clone())
        .filter(|_| page.group.phase_number().is_some())
    {
        Some((product, span)) => {
            row(page.library.file(part.skill.file).at(span), format!("You have {product}."))
        }
        None => {
            let text = format!("{} is finished, or the task does not call for it.", part.title);
            row(part.skill.at.clone(), text)
        }
    }
}

/// A kept skill can no longer wait for a part of its own phase, so the order is stated here.
fn passed(page: &Page, gate: &Group) -> Carried {
    let waits = &gate.members[0].waits_for;
    let awaited = page.parts.iter().filter(|part| waits.iter().any(|(id, _)| *id == part.skill.id));
    let awaited = list(awaited.map(|part| &part.title));
    let order = if awaited.is_empty() { awaited } else { format!(", after {awaited}") };
    row(gate.members[0].at.clone(), format!("`{}` has been run on its own{order}.", gate.name))
}

/// What a contract covers, its floors and what it passes on unchanged.
fn written(library: &Library, contract: &Contract) -> Vec<Carried> {
    let file = library.file(contract.file);
    let line = |is_it: &dyn Fn(&str) -> bool| {
        let line = file.doc.slice(&contract.section).lines().find(|line| is_it(line));
        file.at(line.map_or(contract.heading.clone(), |line| file.doc.span_of(line)))
    };
    let opening =
        format!("Contract {} is written for Phase {}", contract.number, contract.to.phase);
    let information = &contract.requires.information;
    let is_bare = |it: &Information| {
        let key = it.key.replace('_', "-");
        it.rules.to_string().is_empty()
            && (it.description.is_empty() || slug(&it.description).ends_with(&key))
    };
    let heading = file.at(contract.heading.clone());
    let mut rows = if information.is_empty() {
        vec![row(heading, format!("{opening}."))]
    } else if information.iter().all(is_bare) {
        let named = |it: &Information| {
            if it.description.is_empty() { format!("`{}`", it.key) } else { inert(&it.description) }
        };
        vec![row(heading, format!("{opening} and covers {}.", list(information.iter().map(named))))]
    } else {
        let kind = |it: &Information| {
            // When a rule came in concerns only the engagements that are older.
            let rules = it.rules.to_string();
            let rules: Vec<&str> =
                rules.split("; ").filter(|it| !it.starts_with("since revision")).collect();
            let rules = Some(rules.join("; ")).filter(|rules| !rules.is_empty());
            let rules = rules.map(|rules| format!(" ({rules})")).unwrap_or_default();
            let text = inert(&format!("`{}`: {}{rules}", it.key, lowered(&it.description)));
            let wording =
                Wording { lead: format!("{opening} and covers:"), ..Wording::plain(text) };
            let is_its = |line: &str| Information::key_of(line).starts_with(&it.key);
            Carried::stated(line(&is_its), Traced::Done, wording)
        };
        information.iter().map(kind).collect()
    };
    let floors =
        floors(contract).map(|(name, floor)| (name, format!("Its {name} is at least {floor}.")));
    for (word, text) in floors.chain(unchanged(library, contract).map(|text| ("unchanged", text))) {
        let at = line(&|line| has_any(line, &[word]));
        rows.push(Carried::stated(at, Traced::Constraint, Wording::plain(text)));
    }
    rows
}

fn floors(contract: &Contract) -> impl Iterator<Item = (&'static str, f64)> {
    let requires = &contract.requires;
    [("completeness", requires.min_completeness), ("confidence", requires.min_confidence)]
        .into_iter()
        .filter_map(|(name, floor)| Some((name, floor?)))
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
