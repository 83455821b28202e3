//! What one file defines and seems to refer to. Each part is a pure function of the file's text and
//! kind, so it is computed when first asked for and again only after an edit to that file.

pub mod anchors;
mod badges;
pub mod commands;
pub mod constraints;
pub mod counts;
pub mod definitions;
pub mod fences;
pub mod injections;
pub mod installs;
pub mod names;
pub mod passages;
pub mod paths;
pub mod phases;
pub mod quantities;
pub mod scripts;
pub mod sections;
pub mod steps;
pub mod tallies;
pub mod trees;
pub mod values;
pub mod versions;

use std::sync::OnceLock;

use crate::syntax::Span;
use crate::workspace::File;
use badges::badges;

/// A list that is made when first asked for, and kept without room to grow.
pub type Cached<T> = OnceLock<Box<[T]>>;

/// What is compared across the library, and so kept.
#[derive(Default)]
pub struct Summary {
    pub values: values::Values,
    passages: Cached<passages::Passage>,
    counts: Cached<counts::Count>,
    tallies: Cached<tallies::Tally>,
    installs: Cached<installs::Install>,
    names: Cached<names::Name>,
    details: OnceLock<Box<Details>>,
}

/// What a check seldom needs once it is past the file's skill.
#[derive(Default)]
struct Details {
    quantities: quantities::Quantities,
    paths: Cached<paths::Written>,
    anchors: OnceLock<anchors::Anchors>,
    sections: OnceLock<sections::Sections>,
    citations: Cached<sections::Citation>,
    tangles: Cached<Span>,
    phases: Cached<phases::Written>,
    steps: OnceLock<steps::Outline>,
}

impl Summary {
    /// Frees the details. They are made again if needed.
    pub fn release(&mut self) {
        self.details.take();
    }

    fn details(&self) -> &Details {
        self.details.get_or_init(Box::default)
    }

    pub fn quantities(&self) -> &quantities::Quantities {
        &self.details().quantities
    }

    pub fn counts(&self, file: &File) -> &[counts::Count] {
        self.counts.get_or_init(|| counts::read(file).into())
    }

    pub fn tallies(&self, file: &File) -> &[tallies::Tally] {
        self.tallies.get_or_init(|| {
            if file.is_markdown() { tallies::read(&file.doc).into() } else { Box::default() }
        })
    }

    pub fn installs(&self, file: &File) -> &[installs::Install] {
        self.installs.get_or_init(|| installs::scan(&file.doc).into())
    }

    pub fn names(&self, file: &File) -> &[names::Name] {
        self.names.get_or_init(|| names::scan(file).into())
    }

    pub fn paths(&self, file: &File) -> &[paths::Written] {
        self.details().paths.get_or_init(|| paths::slashed(&file.doc).into())
    }

    pub fn anchors(&self, file: &File) -> &anchors::Anchors {
        self.details().anchors.get_or_init(|| anchors::Anchors::of(&file.doc))
    }

    pub fn sections(&self, file: &File) -> &sections::Sections {
        self.details().sections.get_or_init(|| sections::Sections::of(&file.doc))
    }

    pub fn citations(&self, file: &File) -> &[sections::Citation] {
        self.details().citations.get_or_init(|| sections::citations(&file.doc).into())
    }

    pub fn tangles(&self, file: &File) -> &[Span] {
        self.details().tangles.get_or_init(|| fences::tangles(&file.doc).into())
    }

    pub fn passages(&self, file: &File) -> &[passages::Passage] {
        self.passages.get_or_init(|| passages::read(&file.doc).collect())
    }

    pub fn phases(&self, file: &File) -> &[phases::Written] {
        self.details().phases.get_or_init(|| phases::marked(&file.doc).into())
    }

    pub fn steps(&self, file: &File) -> &steps::Outline {
        self.details().steps.get_or_init(|| steps::Outline::read(file))
    }
}
