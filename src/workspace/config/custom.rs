//! The `[[custom]]` tables.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::Role;
use super::{Globs, Level};

/// A rule of the team's own. It has either a `pattern` or `required-sections`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CustomRule {
    /// Its name in reports and suppressions: lower-case letters, digits and hyphens.
    #[schemars(with = "String")]
    pub id: Spanned<String>,
    /// What to tell the author. Required with `pattern`.
    pub message: Option<String>,
    /// The default is `warning`.
    pub severity: Option<Level>,
    /// Only these files. The default is all checked Markdown that does not speak of the past.
    pub paths: Option<Globs>,
    /// Only skills with one of these roles.
    #[serde(default)]
    pub roles: Vec<Role>,
    /// Only skills in one of these phases.
    #[serde(default)]
    pub phases: Vec<i32>,
    /// A regular expression for text that must not appear.
    #[schemars(with = "Option<String>")]
    pub pattern: Option<Spanned<String>>,
    /// Where the pattern is looked for. The default is `prose`.
    pub scope: Option<Scopes>,
    /// What `--fix` writes for a match. `${1}` and `${name}` are its groups, and `$$` is `$`.
    #[schemars(with = "Option<String>")]
    pub replacement: Option<Spanned<String>>,
    /// Whether the replacement waits for `--unsafe-fixes`.
    #[serde(default)]
    pub unsafe_fix: bool,
    /// Headings that each SKILL.md must have.
    #[serde(default)]
    pub required_sections: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a scope is \"prose\", \"code\" or \"frontmatter\", or a list of them"
)]
pub enum Scopes {
    One(Scope),
    Several(Vec<Scope>),
}

/// `code` is both code blocks and inline code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Prose,
    Code,
    Frontmatter,
}

impl CustomRule {
    pub fn scopes(&self) -> &[Scope] {
        match &self.scope {
            None => &[Scope::Prose],
            Some(Scopes::One(scope)) => std::slice::from_ref(scope),
            Some(Scopes::Several(scopes)) => scopes,
        }
    }

    /// What the rule asks for, in a sentence.
    pub fn summary(&self) -> String {
        let sections =
            || format!("Requires the sections {}.", crate::wording::list(&self.required_sections));
        self.message.clone().unwrap_or_else(sections)
    }
}
