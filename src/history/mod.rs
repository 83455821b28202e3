//! The library as it was at an earlier commit, and what became of its files, skills and numbers.
//!
//! Every commit since is replayed, because only that tells a number that a renumbering changed from
//! one that a person changed later.

mod align;
mod before;
mod branch;
mod compared;
mod git;
mod gone;
mod lineage;
mod nature;
mod numbers;
mod read;
mod renumbering;
mod sweeps;
mod tags;

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use before::Before;
pub use branch::Branch;
pub use compared::{Compared, each_file, overlapping};
pub use gone::gone_since;
pub use nature::{Nature, nature};
pub use numbers::{Edit, Number, excerpt};
pub use renumbering::Renumbering;

use crate::graph::names::Tombstone;
use crate::graph::{Library, Skill};
use crate::syntax::Document;
use crate::workspace::{File, FileId};
use sweeps::Sweeps;

pub struct History {
    pub old: Library,
    pub renumbering: Renumbering,
    pub gone: Vec<Tombstone>,
    /// The old commit, then each later one.
    commits: Vec<String>,
    /// By today's path.
    traces: FxHashMap<String, Trace>,
    sweeps: Sweeps,
    /// Where the SKILL.md of each old skill is today.
    heirs: FxHashMap<FileId, String>,
}

/// A file as it was loaded, with its past.
struct Trace {
    origin: Option<FileId>,
    doc: Arc<Document>,
    /// `None` for a file that never changed.
    numbers: Option<Vec<Number>>,
}

impl History {
    /// The file of the old library that `file` continues.
    pub fn origin(&self, file: &File) -> Option<&File> {
        Some(self.old.file(self.traces.get(&file.path)?.origin?))
    }

    /// What a skill of the old library has become in `now`, unless it was removed.
    pub fn heir<'a>(&self, skill: &Skill, now: &'a Library) -> Option<&'a Skill> {
        now.skill_of(now.file_at(self.heirs.get(&skill.file)?)?)
    }

    /// The numbers of `file`, in order. Fixes made since loading count as one more step.
    pub fn numbers(&self, file: &File) -> Cow<'_, [Number]> {
        let Some(trace) = self.traces.get(&file.path) else { return Cow::default() };
        let loaded = match &trace.numbers {
            Some(numbers) => Cow::Borrowed(&numbers[..]),
            None => Cow::Owned(numbers::begin(&trace.doc, trace.origin.is_some())),
        };
        if trace.doc.text == file.doc.text {
            return loaded;
        }
        let fixes = (self.commits.len() + 1, &*file.doc);
        Cow::Owned(numbers::carry(&loaded, &trace.doc, fixes, &self.renumbering))
    }

    /// Whether `edit` was made by the renumbering, rather than by a person.
    pub fn is_swept(&self, edit: &Edit) -> bool {
        edit.follows_renumbering && self.sweeps.steps.contains(&edit.step)
    }

    /// Whether the step of `edit` replaced integers wherever they stood.
    pub fn swept_integers(&self, edit: &Edit) -> bool {
        self.sweeps.of_integers.contains(&edit.step)
    }

    /// Whether `edit` follows the renumbering in a history with too few changes to show a pattern.
    pub fn may_be_swept(&self, edit: &Edit) -> bool {
        edit.follows_renumbering && self.sweeps.steps.is_empty() && edit.step <= self.commits.len()
    }

    /// The short id of the commit that `step` made: the old one for step 0.
    pub fn commit(&self, step: usize) -> Option<&str> {
        self.commits.get(step).and_then(|id| id.get(..7))
    }
}
