//! ledger.json: where each constraint came from and where it landed.

use serde::{Deserialize, Serialize};

use super::Scope;
use super::carried::{Traced, Wording};
use super::choices::Choices;
use super::output::{Digests, Output};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::workspace::Location;

pub const FILE: &str = "ledger.json";
pub const VERSION: u64 = 2;
/// It traced neither terms nor the rows of DONE, and its skills had no pages.
pub const FIRST_VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub version: u64,
    /// Everything that the folder was asked to hold.
    pub scopes: Vec<Scope>,
    #[serde(flatten)]
    pub choices: Choices,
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
    #[serde(default)]
    pub tokens_before: usize,
    #[serde(default)]
    pub tokens_after: usize,
    #[serde(default)]
    pub tokens_on_pages: usize,
    /// The version under which its SKILL.md was last written. Polish keeps it as it was.
    #[serde(default = "first_version")]
    pub format: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub source: Line,
    #[serde(flatten)]
    pub wording: Wording,
    pub landed: Line,
    #[serde(default, skip_serializing_if = "Traced::is_constraint")]
    pub kind: Traced,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sub_objective: Option<String>,
    /// How it reads in the output, if that differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rewritten: Option<Wording>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

    pub fn require(output: &Output) -> Result<Self> {
        Self::read(output)?.ok_or_else(|| {
            Error::new(format!("{} has no {FILE}", paths::display(&output.root)))
                .help("Run `caf-lint collapse` with --all, --phase or --skills first.")
        })
    }
}

impl Entry {
    /// How it reads in the output.
    pub fn as_written(&self) -> &Wording {
        self.rewritten.as_ref().unwrap_or(&self.wording)
    }
}

fn first_version() -> u64 {
    FIRST_VERSION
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
