//! The `[registry]` and `[suggest]` tables.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::Spanned;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct RegistryConfig {
    /// Hints by folder name. These skills lead the registry in this order, which decides who owns
    /// a file that several claim.
    #[schemars(with = "BTreeMap<String, Hints>")]
    pub skills: IndexMap<Spanned<String>, Hints>,
    /// Workflows by name. Where several fit, the first wins.
    #[schemars(with = "BTreeMap<String, ChainConfig>")]
    pub chains: IndexMap<String, ChainConfig>,
    /// The wording of levels 1, 2 and 3.
    pub levels: BTreeMap<String, LevelConfig>,
}

/// When a skill is wanted, and what goes with it.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hints {
    /// What a suggestion says about the skill, instead of its own description.
    pub description: Option<String>,
    /// Words and phrases that people use when they need it.
    pub keywords: Vec<String>,
    /// Regular expressions for prompts.
    pub intent_patterns: Vec<String>,
    /// Regular expressions for the paths of the files that it owns.
    pub file_patterns: Vec<String>,
    /// Breaks ties.
    pub priority: Option<Priority>,
    /// Skills that should have run before it.
    pub prerequisites: Vec<LinkConfig>,
    /// Skills to run after it.
    pub next_steps: Vec<LinkConfig>,
    /// Skills that are often used with it.
    pub commonly_with: Vec<LinkConfig>,
    /// Skills that some content of its files calls for. Each needs `when`.
    pub content_triggers: Vec<LinkConfig>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkConfig {
    pub skill: String,
    /// A regular expression for the edited file's name or content. Without it, always.
    pub when: Option<String>,
    /// 1 is optional, 2 recommended and 3 required.
    pub level: Option<i64>,
    /// The reason to give.
    pub message: Option<String>,
}

#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    High,
    #[default]
    Medium,
    Low,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ChainConfig {
    pub description: String,
    /// Phrases of a prompt that start the workflow.
    pub trigger_phrases: Vec<String>,
    /// Its skills. One may occur twice.
    pub order: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LevelConfig {
    pub label: String,
    pub icon: String,
    pub description: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct SuggestConfig {
    /// The confidence below which nothing is suggested.
    #[serde(deserialize_with = "amount")]
    pub min_confidence: f64,
    /// RECOMMENDED takes this multiple of `min-confidence`.
    #[serde(deserialize_with = "amount")]
    pub recommended: f64,
    /// REQUIRED takes this multiple of `min-confidence`, and no close rival.
    #[serde(deserialize_with = "amount")]
    pub required: f64,
    /// What the score of a skill that comes next in the workflow in progress is multiplied by.
    #[serde(deserialize_with = "amount")]
    pub workflow_boost: f64,
    /// The most skills in one answer.
    pub max_suggestions: usize,
    /// How long the hooks hold back advice that they have given.
    pub repeat_after_minutes: u32,
    /// How long an idle conversation's state is kept.
    pub expire_after_days: u32,
    /// Whether the edit hook checks an edited SKILL.md.
    pub lint: bool,
    /// The folder of a sentence model, to rank by meaning too. CAF_LINT_MODEL overrides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

impl Default for SuggestConfig {
    fn default() -> Self {
        Self {
            min_confidence: 0.45,
            recommended: 1.3,
            required: 1.8,
            workflow_boost: 1.25,
            max_suggestions: 3,
            repeat_after_minutes: 60,
            expire_after_days: 7,
            lint: true,
            model: None,
        }
    }
}

impl Priority {
    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::High, Self::Medium, Self::Low];
        all.into_iter().find(|priority| name.trim().eq_ignore_ascii_case(priority.name()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::High => "high",
            Self::Medium => "medium",
            Self::Low => "low",
        }
    }
}

fn amount<'de, D: Deserializer<'de>>(value: D) -> Result<f64, D::Error> {
    Some(f64::deserialize(value)?)
        .filter(|number| number.is_finite() && *number >= 0.0)
        .ok_or_else(|| de::Error::custom("expected a number of 0 or more"))
}
