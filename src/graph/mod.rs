//! Links what a library's text refers to with what the library declares. It says what a reference
//! resolves to and how surely, and never whether that is a fault.

mod addresses;
mod certainty;
pub mod copies;
pub mod counts;
pub mod groups;
pub mod links;
pub mod lists;
pub mod names;
pub mod phases;
pub mod quantities;
pub mod scripts;
pub mod sections;
mod stance;
pub mod steps;
mod symbols;
pub mod targets;
pub mod traces;
pub mod versions;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::summary::Cached;
use crate::workspace::{File, FileId, Location};
pub use certainty::Certainty;
pub use symbols::*;

/// The references of one library. Each kind is resolved at most once for a file, when first asked.
/// Resolvers must not use the thread pool, since a worker may be waiting for their result.
pub struct Graph<'a> {
    pub library: &'a Library,
    /// What history knows to be gone.
    pub gone: &'a [names::Tombstone],
    known: Known,
}

/// All that a graph has worked out.
#[derive(Default)]
pub struct Known {
    files: Vec<OnceLock<Box<Scanned>>>,
    unknown_quantities: Vec<Cached<quantities::Quantity>>,
    has_untrue_counts: Vec<OnceLock<bool>>,
    phase_index: OnceLock<phases::Index>,
    names: names::Index,
    link_index: links::Index,
    interfaces: scripts::Interfaces,
    groups: OnceLock<groups::Groups>,
    shift: OnceLock<Option<phases::Shift>>,
    stated_scales: OnceLock<FxHashMap<String, Location>>,
}

#[derive(Default)]
struct Scanned {
    phases: Cached<phases::PhaseMention>,
    phase_claims: Cached<phases::PhaseMention>,
    quantities: Cached<quantities::Quantity>,
    names: Cached<names::Reference>,
    links: Cached<links::LinkMention>,
    claims: Cached<links::LinkMention>,
    steps: Cached<steps::StepReference>,
}

impl Known {
    /// Frees the references of one file. They are resolved again if needed.
    pub fn release(&mut self, file: FileId) {
        self.files[file.0].take();
    }
}

impl<'a> Graph<'a> {
    pub fn new(library: &'a Library) -> Self {
        fn empty<T>(library: &Library) -> Vec<OnceLock<T>> {
            library.files.iter().map(|_| OnceLock::new()).collect()
        }
        let (files, unknown_quantities, has_untrue_counts) =
            (empty(library), empty(library), empty(library));
        Self::resume(
            library,
            Known { files, unknown_quantities, has_untrue_counts, ..Known::default() },
        )
    }

    /// Lets go of the library, so that parts of both can be freed.
    pub fn suspend(self) -> Known {
        self.known
    }

    /// `known` must be of this library.
    pub fn resume(library: &'a Library, known: Known) -> Self {
        Self { library, gone: &[], known }
    }

    fn scanned(&self, file: &File) -> &Scanned {
        self.known.files[file.id.0].get_or_init(Box::default)
    }

    pub fn with_gone(self, gone: &'a [names::Tombstone]) -> Self {
        Self { gone, ..self }
    }

    pub fn quantities(&self, file: &File) -> &[quantities::Quantity] {
        self.scanned(file).quantities.get_or_init(|| quantities::resolve(self, file).into())
    }

    /// The links of a Markdown file, and only those of its paths that could be the library's.
    pub fn claims(&self, file: &File) -> &[links::LinkMention] {
        self.scanned(file).claims.get_or_init(|| links::scan_claims(self, file).into())
    }

    /// Every link and path, live or dead, in order.
    pub fn links(&self, file: &File) -> &[links::LinkMention] {
        self.scanned(file).links.get_or_init(|| links::scan(self, file).into())
    }

    /// What an earlier renumbering added: configured, or inferred from the phase mentions.
    pub fn shift(&self) -> Option<&phases::Shift> {
        self.known.shift.get_or_init(|| phases::shift(self)).as_ref()
    }

    pub fn groups(&self) -> &groups::Groups {
        self.known.groups.get_or_init(|| groups::Groups::new(self.library))
    }

    pub fn link_index(&self) -> &links::Index {
        &self.known.link_index
    }
}
