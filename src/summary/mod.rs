//! What one file defines and seems to refer to. Each part is a pure function of the file's text and
//! kind, so it is computed when first asked for and again only after an edit to that file.

pub mod installs;
pub mod names;
pub mod quantities;
pub mod steps;

use std::sync::OnceLock;

use crate::workspace::File;

#[derive(Default)]
pub struct Summary {
    pub quantities: quantities::Quantities,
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

    pub fn steps(&self, file: &File) -> &steps::Outline {
        self.steps.get_or_init(|| steps::Outline::read(file))
    }
}
