//! The routing hints that a skill gives in its frontmatter and that caf-lint.toml gives for it.

use globset::GlobBuilder;

use crate::graph::{Library, Skill, fact};
use crate::syntax::Node;
use crate::wording::is_any;
use crate::workspace::File;
use crate::workspace::config::routing::{Hints, LinkConfig, Priority};

impl Library {
    /// The frontmatter's hints added to the configured ones.
    pub fn hints(&self, skill: &Skill) -> Hints {
        let file = self.file(skill.file);
        let mut hints = self.config.registry.skills.get(&*skill.id).cloned().unwrap_or_default();
        let words = |key| listed(file, key, &[',', '\n']);
        let lines = |key| listed(file, key, &['\n']);
        let links = |key| {
            let names = listed(file, key, &[',', ' ', '\n']).into_iter();
            names.map(|skill| LinkConfig { skill, ..LinkConfig::default() })
        };
        hints.keywords.extend(words("keywords"));
        hints.intent_patterns.extend(lines("intent-patterns"));
        hints.file_patterns.extend(lines("file-patterns"));
        hints.file_patterns.extend(globs(file).iter().filter_map(|glob| glob_pattern(glob)));
        hints.priority =
            hints.priority.or_else(|| Priority::named(fact(file, "priority")?.text()?));
        // Libraries use these keys for prose too, so only the names of skills count.
        let is_skill = |link: &LinkConfig| self.skills_named(&link.skill).next().is_some();
        hints.next_steps.extend(links("next-steps").filter(is_skill));
        hints.commonly_with.extend(links("commonly-with").filter(is_skill));
        hints
    }
}

/// Whether the model may invoke the skill in `file`.
pub fn is_suggestible(file: &File) -> bool {
    let disabled = file.doc.field("disable-model-invocation").and_then(Node::text);
    !disabled.is_some_and(|value| is_any(value, &["true", "yes", "on", "1"]))
}

/// The items of a frontmatter value that is a list, or one text with `separators`.
pub fn listed(file: &File, key: &str, separators: &[char]) -> Vec<String> {
    let Some(node) = fact(file, key) else { return Vec::new() };
    let parts = node.text().into_iter().flat_map(|text| text.split(separators));
    let items = parts.chain(node.items().iter().filter_map(Node::text));
    items.map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
}

/// The client's own `paths`, where a comma inside braces separates nothing.
fn globs(file: &File) -> Vec<String> {
    let lines = listed(file, "paths", &['\n']);
    let mut depth = 0;
    let mut is_separator = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    let mut globs = Vec::new();
    for line in &lines {
        globs.extend(line.split(&mut is_separator).map(|glob| glob.trim().to_owned()));
    }
    globs.retain(|glob| !glob.is_empty());
    globs
}

fn glob_pattern(glob: &str) -> Option<String> {
    let glob = format!("**/{}", glob.trim_start_matches("./").trim_start_matches("**/"));
    let glob = GlobBuilder::new(&glob).literal_separator(true).build().ok()?;
    // The translation is for bytes, and a registry's patterns are for text.
    Some(glob.regex().trim_start_matches("(?-u)").to_owned())
}
