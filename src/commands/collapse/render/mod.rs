//! Writes the SKILL.md of a merged group, and a page for each of its sources.

mod calls;
mod constraints;
mod description;
mod done;
mod flow;
mod frontmatter;
mod keys;
mod objective;
mod pages;
mod parts;
mod sub_objectives;
mod terms;
mod vocabulary;

use std::cell::OnceCell;

pub use constraints::EVERY_SUB_OBJECTIVE;
pub use done::contract_of;

use super::carried::{Carried, Carrier};
use super::draft::Drafted;
use super::plan::{Group, Shape};
use super::relocate::Home;
use crate::error::Result;
use crate::graph::{Contract, Library};
use crate::wording::pattern;
use parts::Part;

pattern!(
    /// What the client replaces or runs when it loads a skill's body.
    LIVE = r"\\?(\$[0-9](?:[^0-9A-Za-z,.]|[,.](?:[^0-9]|$)|$)|\$ARGUMENTS)"
);

/// What all the new skills are written against.
pub struct Method<'a> {
    library: &'a Library,
    groups: &'a [Group<'a>],
    glossary: OnceCell<terms::Glossary<'a>>,
    writers: OnceCell<flow::Writers<'a>>,
}

/// Everything that the sections of one skill are written from.
struct Page<'a> {
    library: &'a Library,
    group: &'a Group<'a>,
    home: &'a Home,
    parts: Vec<Part<'a>>,
    /// They judge the work, and so take no part in it.
    critics: Vec<Part<'a>>,
    /// The contract that it writes.
    contract: Option<&'a Contract>,
    /// For a phase's own skill, the lanes and the kept skills of that phase.
    lanes: Vec<&'a Group<'a>>,
    gates: Vec<&'a Group<'a>>,
}

impl<'a> Method<'a> {
    pub fn new(library: &'a Library, groups: &'a [Group<'a>]) -> Self {
        Self { library, groups, glossary: OnceCell::new(), writers: OnceCell::new() }
    }
}

impl<'a> Page<'a> {
    fn sources(&self) -> impl Iterator<Item = &Part<'a>> + Clone {
        self.parts.iter().chain(&self.critics)
    }

    /// The contract that its phase starts from.
    fn inbound(&self) -> Option<&'a Contract> {
        let number = self.group.phase_number()?;
        self.library.contracts.iter().find(|it| it.to.phase == number && it.from.phase < number)
    }
}

/// The SKILL.md for `group`, and then its pages.
pub fn skill(
    method: &Method,
    group: &Group,
    home: &Home,
    carrier: &mut Carrier,
) -> Result<Vec<Drafted>> {
    let library = method.library;
    let phase = if let Shape::Phase(phase) = group.shape { Some(phase) } else { None };
    let (gates, lanes) = (method.groups.iter())
        .filter(|other| phase.is_some() && other.phase_number() == group.phase_number())
        .filter(|other| other.name != group.name)
        .partition(|other| !other.is_merged());
    let parts = group.members.iter().filter_map(|skill| Part::read(skill, carrier));
    let (critics, parts) = parts.partition(|part: &Part| group.is_critic(part.skill));
    let contract = phase.and_then(|phase| contract_of(library, phase));
    let mut page = Page { library, group, home, parts, critics, contract, lanes, gates };
    pages::share_out(&mut page);

    let mut carried: Vec<Carried> = Vec::new();
    // Whoever answers a critic has to know what it may and may not do.
    for part in page.parts.iter().filter(|part| !part.is_bound_on_page).chain(&page.critics) {
        let (file, found) = (library.file(part.skill.file), part.constraints.clone());
        carried.extend(carrier.constraints(file, found, Some(&part.title), &home.skill_file()));
    }
    carried.extend(done::contract_rules(&page, carrier));
    let (done, rows) = done::section(&page, carrier);
    let (terms, defined) = terms::section(method, &page, carried.iter().chain(&rows), carrier);
    let pages: Vec<Drafted> = page.sources().map(|part| pages::of(&page, part, carrier)).collect();
    let objective = objective::Objective::of(&page);
    let sections = [
        frontmatter::section(&page, &objective, carrier)?,
        format!("# {}", objective.title),
        objective.section(),
        flow::reads(method, &page, &carrier.relocation),
        sub_objectives::lanes(&page),
        sub_objectives::section(&page, &pages, carrier),
        sub_objectives::critics(&page),
        terms,
        done,
        constraints::section(&page, &carried),
    ];
    carried.extend(rows.into_iter().chain(defined));
    let written: Vec<&str> =
        sections.iter().map(|section| section.trim_end()).filter(|it| !it.is_empty()).collect();
    let (name, text) = (group.name.clone(), written.join("\n\n") + "\n");
    let skill = Drafted { name, path: group.path(), text, constraints: carried };
    Ok(std::iter::once(skill).chain(pages).collect())
}

/// `text`, which comes from outside any skill's body, made to stay as it is inside one.
fn inert(text: &str) -> String {
    LIVE.replace_all(text, "\\$1").replace("!`", "! `")
}
