//! The claims that a library's text makes, each with its range. One scanner per kind of mention.
//! A scanner says what a mention refers to and never whether that is wrong.

mod bytes;
mod certainty;
pub mod constraints;
pub mod counts;
pub mod groups;
pub mod links;
pub mod phases;
pub mod quantities;
pub mod skills;
mod stance;
pub mod steps;
mod symbols;

use std::sync::OnceLock;

use crate::workspace::File;
pub use certainty::Certainty;
pub use symbols::*;

/// The mentions of one library. Each file is scanned at most once for each kind, when first asked.
/// Scanners must not use the thread pool, since a worker may be waiting for their result.
pub struct Graph<'a> {
    pub library: &'a Library,
    files: Vec<Scanned>,
    phase_index: OnceLock<phases::Index>,
    skill_index: OnceLock<skills::Index>,
    link_index: OnceLock<links::Index>,
    groups: OnceLock<groups::Groups>,
    step_owners: OnceLock<steps::Owners>,
    shift: OnceLock<Option<phases::Shift>>,
}

#[derive(Default)]
struct Scanned {
    phases: OnceLock<Vec<phases::PhaseMention>>,
    quantities: OnceLock<Vec<quantities::Quantity>>,
    skills: OnceLock<Vec<skills::SkillMention>>,
    links: OnceLock<Vec<links::LinkMention>>,
    counts: OnceLock<Vec<counts::CountMention>>,
    steps: OnceLock<Vec<steps::StepReference>>,
}

impl<'a> Graph<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            files: library.files.iter().map(|_| Scanned::default()).collect(),
            phase_index: OnceLock::new(),
            skill_index: OnceLock::new(),
            link_index: OnceLock::new(),
            groups: OnceLock::new(),
            step_owners: OnceLock::new(),
            shift: OnceLock::new(),
        }
    }

    pub fn phases(&self, file: &File) -> &[phases::PhaseMention] {
        self.files[file.id.0].phases.get_or_init(|| phases::scan(self, file))
    }

    pub fn quantities(&self, file: &File) -> &[quantities::Quantity] {
        self.files[file.id.0].quantities.get_or_init(|| quantities::resolve(self, file))
    }

    pub fn skills(&self, file: &File) -> &[skills::SkillMention] {
        self.files[file.id.0].skills.get_or_init(|| skills::scan(self, file))
    }

    pub fn links(&self, file: &File) -> &[links::LinkMention] {
        self.files[file.id.0].links.get_or_init(|| links::scan(self, file))
    }

    pub fn counts(&self, file: &File) -> &[counts::CountMention] {
        self.files[file.id.0].counts.get_or_init(|| counts::scan(self, file))
    }

    /// What an earlier renumbering added: configured, or inferred from the phase mentions.
    pub fn shift(&self) -> Option<&phases::Shift> {
        self.shift.get_or_init(|| phases::shift(self)).as_ref()
    }

    pub fn groups(&self) -> &groups::Groups {
        self.groups.get_or_init(|| groups::Groups::new(self.library))
    }

    pub fn link_index(&self) -> &links::Index {
        self.link_index.get_or_init(|| links::Index::new(self.library))
    }

    pub fn skill_index(&self) -> &skills::Index {
        self.skill_index.get_or_init(|| skills::Index::new(self.library))
    }

    fn phase_index(&self) -> &phases::Index {
        self.phase_index.get_or_init(|| phases::Index::new(self.library))
    }
}
