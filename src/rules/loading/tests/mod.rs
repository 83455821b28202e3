//! The rules about loading are tested together, since each fault must give exactly one finding.

mod frontmatter;
mod layout;
mod manifests;
mod text;

use crate::check::{Selection, check, fix};
use crate::graph::Library;

const SKILL: &str = "skills/glaze/SKILL.md";
const PLUGIN: (&str, &str) = (".claude-plugin/plugin.json", r#"{"name": "pottery"}"#);

/// A valid SKILL.md called `name`, with `more` frontmatter.
fn skill(name: &str, more: &str) -> String {
    format!("---\nname: {name}\ndescription: Does it.\n{more}\n---\n")
}

/// What all rules report by default, each as `rule: text pointed at`.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    let library = Library::of(files);
    let findings = check(&library, &Selection::configured(&library).unwrap());
    let shown = findings.iter().map(|finding| {
        format!("{}: {}", finding.rule, library.file(finding.at.file).doc.slice(&finding.at.span))
    });
    shown.collect()
}

/// The first of `files` after all rules' fixes.
fn repaired(files: &[(&str, &str)], unsafe_too: bool) -> String {
    let library = Library::of(files);
    let selection = Selection::configured(&library).unwrap();
    let library = fix(library, &selection, unsafe_too).unwrap().library;
    library.file_at(files[0].0).unwrap().doc.text.clone()
}

const NOTHING: [&str; 0] = [];
