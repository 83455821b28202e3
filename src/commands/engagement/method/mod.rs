//! A library read as a method: its phases in order, each with the contract that it writes. It is
//! plain data, so that an engagement's folder can carry a copy.

mod check;
mod declared;
mod faults;
mod member;
mod stage;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use declared::{Declared, Deliverable, Demand, Runs, Section};
pub use member::Member;
pub use stage::Stage;

use super::yaml::{from_yaml, to_yaml};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::wording::list;

/// The copy in an engagement's folder.
pub const METHOD_FILE: &str = "method.yaml";
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Method {
    #[serde(rename = "version")]
    format: u32,
    pub name: Option<String>,
    #[serde(rename = "method_version")]
    pub version: Option<String>,
    /// In order, and never empty.
    pub stages: Vec<Stage>,
    pub members: Vec<Member>,
    pub declared: Declared,
    /// The library's root. `None` for the copy that an engagement carries.
    #[serde(skip)]
    pub root: Option<PathBuf>,
    #[serde(skip)]
    text: OnceCell<String>,
}

impl Method {
    pub fn new(library: &Library) -> Result<Self> {
        let root = paths::display(&library.root);
        if library.phases.is_empty() {
            return Err(Error::new(format!("the library in {root} has no phases"))
                .help("Give a library whose skills have phases, or its plugin, with --library."));
        }
        if library.contracts.is_empty() {
            return Err(Error::new(format!("the library in {root} declares no contracts")).help(
                "Add a CONTRACTS.md with a heading such as `## Contract 0: Phase 1 → Phase 2` \
                 for each phase, and below it a list of the information that must cross.",
            ));
        }
        faults::check_contracts(library)?;
        let mut spare = library.contracts.iter().map(|found| found.number).max().unwrap_or(0);
        let mut bound = BTreeSet::new();
        let stages = library.phases.all.iter().map(|phase| {
            let declared = library.contracts.iter().find(|found| found.from.phase == phase.number);
            spare += i32::from(declared.is_none());
            let kinds = declared.iter().flat_map(|found| &found.requires.information);
            bound.extend(kinds.filter(|kind| kind.unchanged).map(|kind| kind.key.clone()));
            Stage::new(phase, declared, spare, bound.clone())
        });
        let in_manifest = |key| {
            let manifest = library.file(library.plugins.first()?.manifest?);
            Some(manifest.doc.json().ok()?.get(key)?.text()?.to_owned())
        };
        let method = Self {
            format: FORMAT_VERSION,
            name: in_manifest("name").or(library.config.package.name.clone()),
            version: in_manifest("version").or(library.config.package.version.clone()),
            stages: stages.collect(),
            members: Member::all_of(library),
            declared: Declared::read(library)?,
            root: Some(library.root.clone()),
            text: OnceCell::new(),
        };
        faults::check_declarations(&method)?;
        Ok(method)
    }

    /// Reads the copy that an engagement carries.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let remedy = "Remove it and give the library with --library, which writes it again.";
        let Head { version } = from_yaml(path, text).map_err(|error| error.help(remedy))?;
        if version != FORMAT_VERSION {
            return Err(Error::io("use", path, format!("it has format version {version}"))
                .help("Upgrade caf-lint. Nothing was changed."));
        }
        let method: Self = from_yaml(path, text).map_err(|error| error.help(remedy))?;
        if method.stages.is_empty() {
            return Err(Error::io("use", path, "it has no phases").help(remedy));
        }
        Ok(method)
    }

    /// The text of [`METHOD_FILE`].
    pub fn text(&self) -> Result<&str> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let text =
            format!("# The method of this engagement. caf-lint writes it.\n{}", to_yaml(self)?);
        Ok(self.text.get_or_init(|| text))
    }

    /// The index of the stage of `phase`.
    pub fn index_of(&self, phase: i32) -> Result<usize> {
        self.stages.iter().position(|stage| stage.phase == phase).ok_or_else(|| {
            let phases = list(self.stages.iter().map(|stage| stage.phase));
            let whose = self.root.as_deref().map_or("the engagement's method".into(), |root| {
                format!("the library in {}", paths::display(root))
            });
            Error::new(format!("{whose} has no phase {phase}"))
                .help(format!("Its phases are {phases}."))
        })
    }

    pub fn members_in(&self, phase: i32) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.phase == Some(phase))
    }

    /// Whether `member` opens a phase by looking at the boundary behind it.
    pub fn opens(&self, member: &Member) -> bool {
        member.is_reviewer() && self.declared.runs(&member.id) == Some(Runs::First)
    }

    /// Where `member` leaves its findings on `stage`. One that opens the phase speaks of another
    /// boundary than the reviewers do, so its file has another name.
    pub fn findings_of(&self, stage: &Stage, member: &Member) -> String {
        let moment = if self.opens(member) { ".entry" } else { "" };
        format!("{}/{}{moment}.yaml", stage.findings(), member.id)
    }
}
