//! A team's own rules from caf-lint.toml.

mod pattern;
mod sections;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Finding, Rule, Severity};
use crate::error::Result;
use crate::graph::Library;
use crate::workspace::config::Level;
use crate::workspace::config::custom::CustomRule;
use crate::workspace::{CONFIG_FILE, Config, File};
use pattern::Pattern;

/// The `[[custom]]` rules of one library, ready to run.
pub struct Custom {
    config: Arc<Config>,
    /// One for each rule; `None` for a rule about sections.
    patterns: Vec<Option<Pattern>>,
}

impl Custom {
    pub fn new(library: &Library) -> Result<Self> {
        let config = &library.config;
        let mut patterns = Vec::new();
        for (index, rule) in config.custom.iter().enumerate() {
            if let Some((fault, remedy)) = fault(rule, &config.custom[..index]) {
                let message = format!("the custom rule `{}` {fault}", rule.id);
                return Err(config.error(&library.root, rule.id.span(), message).help(remedy));
            }
            patterns.push(Pattern::of(library, rule)?);
        }
        Ok(Self { config: config.clone(), patterns })
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.config.custom.iter().map(|rule| rule.id.get_ref().as_str())
    }

    /// Adds findings that carry their own rule's id.
    pub fn check(&self, library: &Library, file: &File, findings: &mut Vec<Finding>) {
        for (rule, pattern) in self.config.custom.iter().zip(&self.patterns) {
            let Some(severity) = severity(rule).filter(|_| is_about(rule, library, file)) else {
                continue;
            };
            let found = match pattern {
                Some(pattern) => pattern.check(rule, file),
                None => sections::check(rule, library, file),
            };
            let declared = library.file_at(CONFIG_FILE).map(|config| config.at(rule.id.span()));
            findings.extend(found.into_iter().map(|finding| Finding {
                rule: rule.id.get_ref().clone().into(),
                severity,
                evidence:
                    declared.iter().map(|at| (at.clone(), "the team's rule".into())).collect(),
                ..finding
            }));
        }
    }
}

/// As [`super::Rule::fix`].
pub fn fix(rule: &CustomRule) -> &'static str {
    match rule.replacement {
        Some(_) if rule.unsafe_fix => "unsafe",
        Some(_) => "safe",
        None => "none",
    }
}

/// `None` for a rule that is switched off.
pub fn severity(rule: &CustomRule) -> Option<Severity> {
    match rule.severity {
        Some(Level::Off) => None,
        Some(Level::Info) => Some(Severity::Info),
        Some(Level::Warning) | None => Some(Severity::Warning),
        Some(Level::Error) => Some(Severity::Error),
    }
}

fn is_about(rule: &CustomRule, library: &Library, file: &File) -> bool {
    let skill = library.skill_of(file);
    let phase = skill.and_then(|skill| skill.phase_number());
    file.is_checked_markdown()
        && rule.paths.as_ref().map_or(!file.is_record(), |paths| paths.matches(&file.path))
        && (rule.roles.is_empty() || skill.is_some_and(|skill| rule.roles.contains(&skill.role)))
        && (rule.phases.is_empty() || phase.is_some_and(|phase| rule.phases.contains(&phase)))
}

/// What is wrong with the keys of `rule`, and the remedy.
fn fault(rule: &CustomRule, earlier: &[CustomRule]) -> Option<(&'static str, &'static str)> {
    let id = rule.id.get_ref();
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    let has_pattern = rule.pattern.is_some();
    Some(if id.len() > 64 || !id.split('-').all(is_word) {
        ("has an unusable id", "Use up to 64 lower-case letters, digits and single hyphens.")
    } else if Rule::named(id).is_some() || earlier.iter().any(|other| other.id == rule.id) {
        ("has the id of another rule", "Give it an id of its own.")
    } else if has_pattern != rule.required_sections.is_empty() {
        (
            "needs either `pattern` or `required-sections`",
            "Give one of them. For both, write two rules.",
        )
    } else if has_pattern && rule.message.as_ref().is_none_or(|message| message.trim().is_empty()) {
        ("has no `message`", "Say what is wrong with the text that the pattern matches.")
    } else if !has_pattern && (rule.scope.is_some() || rule.replacement.is_some()) {
        ("has a `scope` or `replacement` but no `pattern`", "Remove those keys.")
    } else if rule.scopes().is_empty() || rule.paths.as_ref().is_some_and(|paths| paths.is_empty())
    {
        ("applies to nothing", "Fill in its `scope` and `paths`, or leave them out.")
    } else {
        return None;
    })
}
