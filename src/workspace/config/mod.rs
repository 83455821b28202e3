//! caf-lint.toml. The doc comments here become the descriptions in its JSON Schema.

pub mod custom;
mod globs;
pub mod packaging;
mod role;
pub mod routing;

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

pub use globs::Globs;

pub use role::Role;

use super::{CONFIG_FILE, Workspace};
pub use crate::client::Target;
use crate::error::{Error, Result};
use crate::wording::nearest;

/// The configuration of one skill library. Every key is optional.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// Where the skills must load.
    pub target: Target,
    /// Run only these rules.
    #[schemars(with = "Vec<String>")]
    pub select: Vec<Spanned<String>>,
    /// Do not run these rules.
    #[schemars(with = "Vec<String>")]
    pub ignore: Vec<Spanned<String>>,
    /// The severity of all findings of a rule.
    #[schemars(with = "BTreeMap<String, Level>")]
    pub severity: BTreeMap<Spanned<String>, Level>,
    /// Rules that do not apply to the paths that match a glob.
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    #[serde(deserialize_with = "globs::keyed")]
    pub per_path_ignores: Vec<(Globs, Vec<Spanned<String>>)>,
    /// Paths that are not part of the library.
    pub exclude: Globs,
    /// The Markdown that describes the library, instead of what is in the root and in `docs/`.
    pub documents: Option<Globs>,
    /// More files that speak of the past, as a changelog does.
    pub history: Globs,
    /// The document that numbers and names the phases.
    pub taxonomy: Option<String>,
    /// The document whose headings declare the contracts.
    pub contracts: Option<String>,
    /// The YAML file that declares the material, rulings and deliverables of engagements.
    pub engagement: Option<String>,
    /// Phases declared here, which take precedence over the taxonomy document.
    pub phases: Vec<PhaseConfig>,
    /// Named quantities and their ranges, such as `risk = [1, 5]`.
    pub quantities: BTreeMap<String, [f64; 2]>,
    /// The skills that may be granted Agent or Skill.
    pub orchestrators: Vec<String>,
    /// Tool names to accept beside the built-in ones.
    pub tools: Vec<String>,
    /// How many characters the client has for listing a plugin's skills.
    pub listing_budget: Option<usize>,
    /// An earlier renumbering.
    pub migration: Migration,
    /// Facts about a skill, by folder name, which take precedence over its frontmatter.
    #[schemars(with = "BTreeMap<String, SkillConfig>")]
    pub skills: BTreeMap<Spanned<String>, SkillConfig>,
    /// What `caf-lint package` writes.
    pub package: packaging::PackageConfig,
    /// What `caf-lint registry` adds to the skills' own hints.
    pub registry: routing::RegistryConfig,
    /// When `caf-lint suggest` and the hooks speak up.
    pub suggest: routing::SuggestConfig,
    /// The team's own rules.
    pub custom: Vec<custom::CustomRule>,
    /// The file's text, for errors that point into it.
    #[serde(skip)]
    text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Info,
    Warning,
    Error,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Migration {
    /// What the renumbering added to each phase number.
    #[schemars(with = "Option<i8>")]
    pub shift: Option<Spanned<i8>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PhaseConfig {
    #[schemars(with = "i32")]
    pub number: Spanned<i32>,
    pub name: String,
    /// One sentence.
    pub objective: Option<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct SkillConfig {
    pub phase: Option<i32>,
    pub role: Option<Role>,
    pub lane: Option<String>,
    /// The class of work item that the skill's lane takes.
    pub work_class: Option<String>,
    /// The skills whose output it needs.
    #[schemars(with = "Option<Vec<String>>")]
    pub waits_for: Option<Vec<Spanned<String>>>,
    /// Whether collapse leaves it a skill of its own.
    pub keep: Option<bool>,
}

impl Config {
    /// Reads the configuration in `root`, if there is one.
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(CONFIG_FILE);
        let Ok(found) = path.symlink_metadata() else { return Ok(Self::default()) };
        if !found.is_file() || found.len() > super::walk::MAX_FILE_SIZE {
            return Err(Error::io(
                "read",
                &path,
                "it must be a regular file of at most 16 MiB, and not a link",
            ));
        }
        let text = std::fs::read_to_string(&path).map_err(|error| {
            Error::io("read", &path, error).help("It must be readable and saved as UTF-8.")
        })?;
        Self::parse(&path, &text)
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut config: Self = toml::from_str(text).map_err(|error: toml::de::Error| {
            let (message, help) = explain(error.message());
            Error::new(format!("invalid {CONFIG_FILE}: {message}")).help(help).at(
                path,
                text,
                error.span().unwrap_or_default(),
            )
        })?;
        for path in [&mut config.taxonomy, &mut config.contracts].into_iter().flatten() {
            *path = crate::paths::join("", &path.replace('\\', "/")).unwrap_or_default();
        }
        config.text = text.to_owned();
        if let Some((name, _)) = config
            .quantities
            .iter()
            .find(|(_, [least, most])| least.partial_cmp(most) != Some(std::cmp::Ordering::Less))
        {
            let start = text.find(name.as_str()).unwrap_or_default();
            let error =
                Error::new(format!("invalid {CONFIG_FILE}: the range of `{name}` is empty"));
            return Err(error.help("Give the least value first, as in `[1, 5]`.").at(
                path,
                text,
                start..start,
            ));
        }
        Ok(config)
    }

    /// An error that points at `span` of the file.
    pub fn error(
        &self,
        root: &Path,
        span: std::ops::Range<usize>,
        message: impl std::fmt::Display,
    ) -> Error {
        Error::new(format!("invalid {CONFIG_FILE}: {message}")).at(
            &root.join(CONFIG_FILE),
            &self.text,
            span,
        )
    }

    /// Refuses settings that name what the library does not have, which would else do nothing.
    pub(super) fn check_against(&self, library: &Workspace) -> Result<()> {
        for path in [&self.taxonomy, &self.contracts].into_iter().flatten() {
            if library.file_at(path).is_none() {
                let start = self.text.find(path.as_str()).unwrap_or_default();
                let error = self.error(
                    &library.root,
                    start..start,
                    format!("the library has no document `{path}`"),
                );
                return Err(
                    error.help("Give the path of a Markdown file, from the library's root.")
                );
            }
        }
        Ok(())
    }
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a message and a remedy.
fn explain(message: &str) -> (String, String) {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let what = match message.split(' ').take(2).collect::<Vec<_>>()[..] {
        ["unknown", "field"] => "key",
        ["unknown", "variant"] => "value",
        _ => return (message.to_owned(), "docs/configuration.md describes every key.".into()),
    };
    let given = quoted.next().unwrap_or_default();
    let valid: Vec<&str> = quoted.collect();
    let help = match nearest(given, valid.iter().copied()) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => format!("Valid here: {}.", valid.join(", ")),
    };
    (format!("unknown {what} `{given}`"), help)
}
