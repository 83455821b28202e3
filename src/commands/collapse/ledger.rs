//! ledger.json: where each constraint came from and where it landed.

use serde::{Deserialize, Serialize};

use super::Scope;
use super::carried::Wording;
use super::output::{Digests, Output};
use crate::error::Result;
use crate::graph::Library;
use crate::workspace::Location;

pub const FILE: &str = "ledger.json";
pub const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub version: u64,
    /// Everything that the folder was asked to hold.
    pub scopes: Vec<Scope>,
    pub skills: Vec<NewSkill>,
    pub constraints: Vec<Entry>,
    pub conflicts: Vec<Conflict>,
    pub files: Digests,
}

#[derive(Serialize, Deserialize)]
pub struct NewSkill {
    pub name: String,
    pub sources: Vec<String>,
    pub words_before: usize,
    pub words_after: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub source: Line,
    #[serde(flatten)]
    pub wording: Wording,
    pub landed: Line,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sub_objective: Option<String>,
    /// How it reads in the output, if that differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewritten: Option<Wording>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub path: String,
    pub line: usize,
}

/// Constraints of one new skill that give one quantity different limits.
#[derive(Serialize, Deserialize)]
pub struct Conflict {
    pub skill: String,
    pub quantity: String,
    pub limits: Vec<Limit>,
}

#[derive(Serialize, Deserialize)]
pub struct Limit {
    pub source: Line,
    pub text: String,
}

impl Ledger {
    pub fn read(output: &Output) -> Result<Option<Self>> {
        output.record(FILE, VERSION)
    }

    /// The words of the sources, and of the skills made from them.
    pub fn words(&self) -> (usize, usize) {
        let sum = |words: fn(&NewSkill) -> usize| self.skills.iter().map(words).sum();
        (sum(|skill| skill.words_before), sum(|skill| skill.words_after))
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.path, self.line)
    }
}

impl Line {
    pub fn of(library: &Library, at: &Location) -> Self {
        let file = library.file(at.file);
        Self { path: file.path.clone(), line: file.doc.line_number(at.span.start) }
    }
}
