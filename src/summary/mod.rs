//! What one file defines and seems to refer to. Each part is a pure function of the file's text and
//! kind, so it is computed when first asked for and again only after an edit to that file.

pub mod anchors;
pub mod commands;
pub mod fences;
pub mod installs;
pub mod names;
pub mod paths;
pub mod phases;
pub mod quantities;
pub mod scripts;
pub mod sections;
pub mod steps;

use std::sync::OnceLock;

use crate::syntax::Span;
use crate::workspace::File;

#[derive(Default)]
pub struct Summary {
    pub quantities: quantities::Quantities,
    paths: OnceLock<Vec<paths::Written>>,
    anchors: OnceLock<anchors::Anchors>,
    sections: OnceLock<sections::Sections>,
    citations: OnceLock<Vec<sections::Citation>>,
    tangles: OnceLock<Vec<Span>>,
    phases: OnceLock<Vec<phases::Written>>,
    steps: OnceLock<steps::Outline>,
    installs: OnceLock<Vec<installs::Install>>,
    names: OnceLock<Vec<names::Name>>,
}

impl Summary {
    pub fn installs(&self, file: &File) -> &[installs::Install] {
        self.installs.get_or_init(|| installs::scan(&file.doc))
    }

    pub fn names(&self, file: &File) -> &[names::Name] {
        self.names.get_or_init(|| names::scan(file))
    }

    pub fn paths(&self, file: &File) -> &[paths::Written] {
        self.paths.get_or_init(|| paths::slashed(&file.doc))
    }

    pub fn anchors(&self, file: &File) -> &anchors::Anchors {
        self.anchors.get_or_init(|| anchors::Anchors::of(&file.doc))
    }

    pub fn sections(&self, file: &File) -> &sections::Sections {
        self.sections.get_or_init(|| sections::Sections::of(&file.doc))
    }

    pub fn citations(&self, file: &File) -> &[sections::Citation] {
        self.citations.get_or_init(|| sections::citations(&file.doc))
    }

    pub fn tangles(&self, file: &File) -> &[Span] {
        self.tangles.get_or_init(|| fences::tangles(&file.doc))
    }

    pub fn phases(&self, file: &File) -> &[phases::Written] {
        self.phases.get_or_init(|| phases::marked(&file.doc))
    }

    pub fn steps(&self, file: &File) -> &steps::Outline {
        self.steps.get_or_init(|| steps::Outline::read(file))
    }
}
