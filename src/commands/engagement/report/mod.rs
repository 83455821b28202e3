//! The deliverables that a library declares, made from the contracts alone. Whatever a contract
//! holds is text in every format.

mod blocks;
mod csv;
mod html;
mod markdown;
mod sources;

use serde::Serialize;

pub use sources::ENGAGEMENT_ROW;

use super::method::{Deliverable, Section};
use super::state::Engagement;
use super::yaml::from_yaml;
use crate::error::{Error, Result};
use crate::wording::{list, nearest, slug};
use blocks::{Block, Layout};
use sources::Sources;

pub const HANDOVER: &str = "handover";
/// For a library that declares none.
const PLAIN_HANDOVER: &str = include_str!("../../../../templates/reports/handover.yaml");
const DRAFT_NOTICE: &str = "The sections marked as drafts have not been approved, and may change.";

#[derive(Serialize)]
pub struct Report {
    pub title: String,
    pub client: String,
    pub about: Option<String>,
    /// The day of the engagement's last change, so that the same state gives the same document.
    pub date: Option<String>,
    pub draft: bool,
    pub parts: Vec<Part>,
    /// A sentence for each contract that it draws on.
    pub basis: Vec<String>,
}

#[derive(Serialize)]
pub struct Part {
    pub title: String,
    pub draft: bool,
    pub blocks: Vec<Block>,
}

impl Engagement {
    pub fn report(&self, name: &str) -> Result<Report> {
        let declared = &self.method.declared.deliverables;
        let plain: Deliverable;
        let deliverable = match declared.iter().find(|(key, _)| slug(key) == slug(name)) {
            Some((_, deliverable)) => deliverable,
            None if slug(name) == HANDOVER => {
                plain = from_yaml(HANDOVER.as_ref(), PLAIN_HANDOVER)?;
                &plain
            }
            None => {
                let names = self.deliverables();
                let help = match nearest(name, names.iter().map(String::as_str)) {
                    Some(near) => format!("Did you mean `{near}`?"),
                    None => format!("It has {}.", list(&names)),
                };
                return Err(
                    Error::new(format!("the method has no deliverable {name:?}")).help(help)
                );
            }
        };
        let mut sources = Sources::of(self)?;
        let parts: Vec<Part> =
            deliverable.sections.iter().filter_map(|it| self.part(it, &mut sources)).collect();
        let about = &self.fields().engagement;
        Ok(Report {
            title: deliverable.title.clone(),
            client: about.client.clone(),
            about: deliverable.about.clone(),
            date: about.last_updated.as_deref().map(sources::day),
            draft: parts.iter().any(|part| part.draft),
            parts,
            basis: sources.basis(),
        })
    }

    pub(super) fn deliverables(&self) -> Vec<String> {
        let others = self.method.declared.deliverables.keys().filter(|name| slug(name) != HANDOVER);
        [HANDOVER.to_owned()].into_iter().chain(others.cloned()).collect()
    }

    fn part(&self, section: &Section, sources: &mut Sources) -> Option<Part> {
        let layout = Layout { spellings: &self.method.declared.spellings, total: &section.total };
        let mut draft = false;
        let mut find = |source: &String| {
            let (value, is_approved) = sources.find(source)?;
            draft |= !is_approved;
            Some(value)
        };
        let facts = section.facts.iter();
        let facts =
            facts.filter_map(|(label, source)| Some((label.clone(), layout.cell(&find(source)?))));
        let facts: Vec<_> = facts.collect();
        let mut blocks = Vec::from_iter((!facts.is_empty()).then_some(Block::Facts(facts)));
        blocks.extend(section.show.iter().filter_map(find).flat_map(|value| layout.blocks(&value)));
        if blocks.is_empty() && section.sources().next().is_some() {
            blocks.push(Block::Text(section.otherwise.clone()?));
        } else {
            blocks.splice(..0, section.text.clone().map(Block::Text));
        }
        Some(Part { title: section.title.clone(), draft, blocks })
    }
}

impl Report {
    /// The client and the date.
    fn byline(&self) -> String {
        [&self.client].into_iter().chain(&self.date).cloned().collect::<Vec<_>>().join(" · ")
    }
}
