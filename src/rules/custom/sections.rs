//! Custom rules that require sections of a kind of skill.

use crate::graph::Library;
use crate::rules::Finding;
use crate::wording::slug;
use crate::workspace::File;
use crate::workspace::config::custom::CustomRule;

pub(super) fn check(rule: &CustomRule, library: &Library, file: &File) -> Vec<Finding> {
    let Some(skill) = library.skill_of(file).filter(|skill| skill.file == file.id) else {
        return Vec::new();
    };
    let headings = file.doc.markdown().headings.iter();
    let titles: Vec<String> =
        headings.map(|heading| title(file.doc.slice(&heading.text))).collect();
    let missing = rule.required_sections.iter().filter(|section| !titles.contains(&title(section)));
    missing
        .map(|section| Finding {
            help: rule.message.clone(),
            ..Finding::warning(skill.at.clone(), format!("this skill has no `{section}` section"))
        })
        .collect()
}

/// A heading's words, without case, punctuation or a leading number.
fn title(heading: &str) -> String {
    let words = slug(heading);
    let unnumbered = words.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    if unnumbered.is_empty() { words } else { unnumbered.to_owned() }
}
