//! Writes the SKILL.md of a merged group.

mod constraints;
mod done;
mod frontmatter;
mod objective;
mod parts;
mod prose;
mod sub_objectives;

pub use constraints::EVERY_SUB_OBJECTIVE;
pub use done::contract_of;

use super::carried::Carried;
use super::plan::{Group, Shape};
use super::relocate::Relocation;
use crate::graph::{Contract, Graph, Library};
use parts::Part;

/// Everything that the sections of one skill are written from.
struct Page<'a> {
    library: &'a Library,
    group: &'a Group<'a>,
    parts: Vec<Part<'a>>,
    /// The contract that it writes.
    contract: Option<&'a Contract>,
    /// For a phase's own skill, the lanes and the kept skills of that phase.
    lanes: Vec<&'a Group<'a>>,
    gates: Vec<&'a Group<'a>>,
}

/// The text of the skill for `group`, and the constraints in it.
pub fn skill(
    graph: &Graph,
    all: &[Group],
    group: &Group,
    relocation: &mut Relocation,
) -> (String, Vec<Carried>) {
    let library = graph.library;
    let phase = if let Shape::Phase(phase) = group.shape { Some(phase) } else { None };
    let (gates, lanes) = all
        .iter()
        .filter(|other| phase.is_some() && other.phase_number() == group.phase_number())
        .filter(|other| other.name != group.name)
        .partition(|other| !other.is_merged());
    let mut carried = Vec::new();
    let read = |(skill, home)| Part::read(graph, skill, home, relocation, &mut carried);
    let parts = group.homes(library).into_iter().map(read).collect();
    let contract = phase.and_then(|phase| contract_of(library, phase));
    let page = Page { library, group, parts, contract, lanes, gates };

    let (done, floors) = done::section(&page);
    carried.extend(done::contract_rules(&page, relocation));
    let objective = objective::Objective::of(&page);
    let sections = [
        frontmatter::section(&page, &objective, relocation),
        format!("# {}", objective.title),
        objective.section(),
        sub_objectives::lanes(&page),
        sub_objectives::section(&page, relocation),
        done,
        constraints::section(&page, &carried),
    ];
    carried.extend(floors);
    let written: Vec<&str> =
        sections.iter().map(|section| section.trim_end()).filter(|it| !it.is_empty()).collect();
    (written.join("\n\n") + "\n", carried)
}
