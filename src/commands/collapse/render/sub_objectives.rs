//! The sub-objectives, a line each, and the lanes that a router sends work to.

use super::Page;
use super::parts::Part;
use super::prose::{series, stopped};
use crate::commands::collapse::plan::{Group, Shape};
use crate::commands::collapse::relocate::{Relocation, reference};
use crate::graph::Role;
use crate::wording::list;

pub fn section(page: &Page, relocation: &Relocation) -> String {
    if page.parts.is_empty() {
        return String::new();
    }
    let lines: String = page.parts.iter().map(|part| line(page, part, relocation)).collect();
    let freedom = match page.parts.len() {
        1 => "Choose your own steps.",
        _ => "Choose your own steps, and any order that is not given here.",
    };
    format!("## Sub-objectives\n\n{freedom}\n\n{lines}")
}

pub fn lanes(page: &Page) -> String {
    if page.lanes.is_empty() {
        return String::new();
    }
    let is_by_class = page.lanes.iter().any(|lane| lane.work_class().is_some());
    let row = |lane: &&Group| {
        let takes = match (lane.work_class(), lane.shape) {
            (Some(class), _) => format!("{class} items"),
            (None, Shape::Lane(_, name)) if !is_by_class => {
                format!("Items for lane {}", name.to_uppercase())
            }
            (None, _) => "Every item, whatever its class".into(),
        };
        format!(
            "| {} | [{name}](../{name}/SKILL.md) |\n",
            takes.replace('|', "\\|"),
            name = lane.name
        )
    };
    format!(
        "## Lanes\n\nSend each work item to one lane by its class, and bring the lanes' results \
         together here.\n\n| Work | Skill |\n|---|---|\n{}",
        page.lanes.iter().map(row).collect::<String>()
    )
}

fn line(page: &Page, part: &Part, relocation: &Relocation) -> String {
    let what = match part.purpose() {
        _ if !part.products.is_empty() => format!(" produces {}", series(&part.products)),
        Some(purpose) => format!(": {purpose}"),
        None => String::new(),
    };
    let mut line = stopped(&format!("- **{}**{what}", part.title));
    line.extend(order(page, part, relocation).map(|order| format!(" {order}.")));
    if !part.references.is_empty() {
        line += &format!(" See {}.", list(&part.references));
    }
    line + "\n"
}

fn order(page: &Page, part: &Part, relocation: &Relocation) -> Option<String> {
    let has = |role| page.parts.iter().filter(|other| other.skill.role == role).count();
    let is_phase = matches!(page.group.shape, Shape::Phase(_));
    let awaited = part.skill.waits_for.iter().filter_map(|(name, _)| {
        let other = page.library.skills_named(name).next()?;
        Some(reference(other, relocation.home(other), &page.group.name))
    });
    let awaited: Vec<String> = awaited.collect();
    match part.skill.role {
        Role::Synthesizer if is_phase && has(Role::Synthesizer) == 1 && page.parts.len() > 1 => {
            Some("It comes last".into())
        }
        _ if !awaited.is_empty() => Some(format!("It follows {}", list(awaited))),
        Role::Router if !page.lanes.is_empty() => Some("It comes first".into()),
        Role::Critic if is_phase && has(Role::Leaf) > 0 => {
            Some("It follows the analyses above".into())
        }
        _ => None,
    }
}
