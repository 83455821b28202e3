//! Text in, text out, for the unit tests of rules.

use super::{Selection, check, fix};
use crate::graph::Library;

/// A valid SKILL.md called `name`.
pub fn skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Does one thing well.\n---\n\n{body}\n")
}

/// The text that each finding of `rule` points at.
pub fn flagged(rule: &str, files: &[(&str, &str)]) -> Vec<String> {
    let library = Library::of(files);
    let findings = check(&library, &Selection::new(&library, &[rule.into()], &[]).unwrap());
    findings
        .iter()
        .map(|finding| library.file(finding.at.file).doc.slice(&finding.at.span).to_owned())
        .collect()
}

/// The message of each finding of `rule`.
pub fn messages(rule: &str, files: &[(&str, &str)]) -> Vec<String> {
    let library = Library::of(files);
    let findings = check(&library, &Selection::new(&library, &[rule.into()], &[]).unwrap());
    findings.into_iter().map(|finding| finding.message).collect()
}

/// The first of `files` after the fixes of `rule`.
pub fn fixed(rule: &str, files: &[(&str, &str)], unsafe_too: bool) -> String {
    let library = Library::of(files);
    let selection = Selection::new(&library, &[rule.into()], &[]).unwrap();
    fix(library, &selection, unsafe_too)
        .unwrap()
        .library
        .file_at(files[0].0)
        .unwrap()
        .doc
        .text
        .clone()
}
