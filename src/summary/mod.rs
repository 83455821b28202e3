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

#[derive(Default)]
pub struct Summary {
    pub quantities: quantities::Quantities,
    paths: Cached<paths::Written>,
    anchors: OnceLock<Box<anchors::Anchors>>,
    sections: OnceLock<Box<sections::Sections>>,
    citations: Cached<sections::Citation>,
    tangles: Cached<Span>,
    passages: Cached<passages::Passage>,
    phases: Cached<phases::Written>,
    pub values: values::Values,
    steps: OnceLock<steps::Outline>,
    counts: Cached<counts::Count>,
    tallies: Cached<tallies::Tally>,
    installs: Cached<installs::Install>,
    names: Cached<names::Name>,
}

impl Summary {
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
        self.paths.get_or_init(|| paths::slashed(&file.doc).into())
    }

    pub fn anchors(&self, file: &File) -> &anchors::Anchors {
        self.anchors.get_or_init(|| anchors::Anchors::of(&file.doc).into())
    }

    pub fn sections(&self, file: &File) -> &sections::Sections {
        self.sections.get_or_init(|| sections::Sections::of(&file.doc).into())
    }

    pub fn citations(&self, file: &File) -> &[sections::Citation] {
        self.citations.get_or_init(|| sections::citations(&file.doc).into())
    }

    pub fn tangles(&self, file: &File) -> &[Span] {
        self.tangles.get_or_init(|| fences::tangles(&file.doc).into())
    }

    pub fn passages(&self, file: &File) -> &[passages::Passage] {
        self.passages.get_or_init(|| passages::read(&file.doc).collect())
    }

    pub fn phases(&self, file: &File) -> &[phases::Written] {
        self.phases.get_or_init(|| phases::marked(&file.doc).into())
    }

    pub fn steps(&self, file: &File) -> &steps::Outline {
        self.steps.get_or_init(|| steps::Outline::read(file))
    }
}
