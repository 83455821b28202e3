//! What a library declares for its engagements beyond phases and contracts: the file that
//! `engagement` names in caf-lint.toml, and a few keys in its skills' frontmatter.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::check::Check;
use crate::commands::engagement::workspace::{file_inside, read_text};
use crate::commands::engagement::yaml::from_yaml;
use crate::error::{Error, Result};
use crate::graph::{Library, Skill, fact};
use crate::paths;
use crate::wording::slug;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declared {
    version: u32,
    /// Raised when the contracts gain rows or rules.
    pub revision: u32,
    pub demands: BTreeSet<Demand>,
    pub materials: IndexMap<String, Material>,
    /// By the key under which a council or gate skill gives its ruling.
    pub rulings: IndexMap<String, RulingWords>,
    /// How the words of keys are spelt in a document.
    pub spellings: Vec<String>,
    pub deliverables: IndexMap<String, Deliverable>,
    /// By the name that a skill had before any collapse. It overrides the skill's frontmatter.
    pub skills: IndexMap<String, SkillFacts>,
}

/// What is a warning when it is missing, unless it is demanded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Demand {
    Material,
    Reviews,
    Evidence,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub holds: String,
    /// The contract rows that are written from it.
    pub feeds: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulingWords {
    pub stops: Vec<String>,
    pub passes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deliverable {
    pub title: String,
    pub about: Option<String>,
    pub sections: Vec<Section>,
}

/// A source is a path such as `row.key`, or several joined by `|`, of which the first with content
/// is used.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub title: String,
    pub text: Option<String>,
    /// Sources by their labels.
    pub facts: IndexMap<String, String>,
    pub show: Option<String>,
    /// Words that mark the columns to add up.
    pub total: Vec<String>,
    /// What to say without content. A section that has neither is left out.
    pub otherwise: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkillFacts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<Runs>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runs {
    /// A reviewer that opens each phase after the first, and does not review its draft.
    First,
    /// A sub-objective that belongs to the wave in which its merged skill writes the contract.
    Last,
}

impl Default for Declared {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            revision: 1,
            demands: BTreeSet::new(),
            materials: IndexMap::new(),
            rulings: IndexMap::new(),
            spellings: Vec::new(),
            deliverables: IndexMap::new(),
            skills: IndexMap::new(),
        }
    }
}

impl Declared {
    pub fn read(library: &Library) -> Result<Self> {
        let mut declared = match &library.config.engagement {
            Some(path) => Self::from_file(library, path)?,
            None => Self::default(),
        };
        for skill in &library.skills {
            if !declared.skills.contains_key(&skill.id)
                && let Some(facts) = SkillFacts::read(library, skill)?
            {
                declared.skills.insert(skill.id.clone(), facts);
            }
        }
        Ok(declared)
    }

    fn from_file(library: &Library, path: &str) -> Result<Self> {
        let Some(path) = file_inside(&library.root, path)? else {
            return Err(Error::io("read", &library.root.join(path), "there is no such file")
                .help("Correct `engagement` in caf-lint.toml."));
        };
        let declared: Self = from_yaml(&path, &read_text(&path)?)?;
        let fault = |fault: String| Error::new(format!("{}: {fault}", paths::display(&path)));
        if declared.version != FORMAT_VERSION {
            return Err(fault(format!("it has format version {}", declared.version))
                .help(format!("This caf-lint reads version {FORMAT_VERSION}. Upgrade it.")));
        }
        match declared.materials.keys().find(|kind| slug(kind).replace('-', "_") != **kind) {
            Some(kind) => Err(fault(format!("`{kind}` cannot name a folder of material"))
                .help("Use lower-case letters, digits and underscores.")),
            None => Ok(declared),
        }
    }

    pub fn runs(&self, skill: &str) -> Option<Runs> {
        self.skills.get(skill)?.runs
    }
}

impl SkillFacts {
    fn read(library: &Library, skill: &Skill) -> Result<Option<Self>> {
        let file = library.file(skill.file);
        let text = |key| fact(file, key).and_then(|node| Some((node.text()?, node.span.clone())));
        // Either key alone may well mean something else in a library that declares no checks.
        let check = text("check").zip(text("evidence")).map(|((command, span), (evidence, _))| {
            Check::of_skill(library, skill, command, evidence).map_err(|fault| {
                Error::new(format!("the check of {} cannot be used: {fault}", skill.id))
                    .at(&library.root.join(&file.path), &file.doc.text, span)
                    .help(
                        "Write it like `python3 scripts/count.py {extract.csv} --out {evidence}`.",
                    )
            })
        });
        let runs = text("runs").filter(|(when, _)| slug(when) == "first").map(|_| Runs::First);
        Ok((check.is_some() || runs.is_some()).then_some(Self { check: check.transpose()?, runs }))
    }
}

impl Section {
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.facts.values().chain(&self.show).flat_map(|source| source.split('|')).map(str::trim)
    }
}

impl std::str::FromStr for Demand {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        serde_json::from_value(word.into()).map_err(|_| "use material, reviews or evidence".into())
    }
}
