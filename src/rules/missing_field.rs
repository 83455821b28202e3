//! A skill, command or agent without a field that it needs.

use super::loading::{is_in_project, key_of, misspelling_of, skills, sound_frontmatter, target};
use super::{Check, Finding, Fix, Proof, Rule, Severity, rule, truncated_value};
use crate::client::{Client, Target, name_flaw};
use crate::graph::{Graph, Library};
use crate::syntax::{Fence, Node, Value};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("missing-field", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    let Some(root) = sound_frontmatter(file) else {
        if matches!(file.kind, Kind::Agent | Kind::Command)
            && file.client == Client::Claude
            && file.doc.frontmatter().fence == Fence::Absent
            && !file.doc.body().trim_start().starts_with("---")
        {
            // It may as well be a note that shares the folder, so this is only advice.
            let message = "there is no frontmatter, so nothing describes this to the model";
            findings.push(Finding::new(Severity::Info, file.at(file.doc.line(1)), message));
        }
        return;
    };
    for key in ["name", "description"] {
        if let Some((severity, effect)) = need(library, file, key) {
            findings.extend(
                missing(library, file, root, key, effect)
                    .map(|finding| Finding { severity, ..finding }),
            );
        }
    }
}

/// How much the lack of `key` matters to `file`, and why.
pub(super) fn need(library: &Library, file: &File, key: &str) -> Option<(Severity, &'static str)> {
    let in_project = is_in_project(file);
    let is_strict = target(library, file) != Target::ClaudeCode;
    match (key, file.kind) {
        ("name" | "description", _) if is_strict => {
            Some((Severity::Error, "the specification requires it"))
        }
        _ if file.client != Client::Claude => {
            let is_required = file.client.part(file.kind)?.required.contains(&key);
            is_required
                .then_some((Severity::Warning, "the client that loads this file requires it"))
        }
        ("name" | "description", Kind::Agent) if in_project => {
            Some((Severity::Error, "the client skips a project's agent without one"))
        }
        ("description", Kind::Skill) if in_project => {
            Some((Severity::Warning, "the model is shown the first line instead"))
        }
        ("description", Kind::Skill) => {
            Some((Severity::Error, "the model is not told of the skill"))
        }
        ("description", Kind::Agent) => {
            Some((Severity::Warning, "the model cannot tell when to use the agent"))
        }
        ("description", Kind::Command) => {
            Some((Severity::Info, "the menu cannot say what the command does"))
        }
        _ => None,
    }
}

fn missing(
    library: &Library,
    file: &File,
    root: &Node,
    key: &str,
    effect: &str,
) -> Option<Finding> {
    if let Some((written, value)) = key_of(root, key).zip(root.get(key)) {
        let is_empty = matches!(value.value, Value::Null)
            || value.text().is_some_and(|text| text.trim().is_empty());
        let is_cut = truncated_value::cut_off(file, written, value).is_some();
        let at = file.at(written.span.clone());
        return (is_empty && !is_cut)
            .then(|| Finding::error(at, format!("`{key}` is empty: {effect}")));
    }
    let message = format!("`{key}` is missing: {effect}");
    let mut keys = root.entries().iter().map(|(written, _)| written);
    let slip =
        keys.find(|written| misspelling_of(written.text().unwrap_or_default(), [key]).is_some());
    if let Some(slip) = slip {
        let is_certain = slip.text().is_some_and(|text| text.eq_ignore_ascii_case(key));
        return Some(
            Finding::error(file.at(slip.inner_span()), message)
                .replace(key, Proof::Spelling.when(is_certain)),
        );
    }
    let finding = Finding::error(file.at(file.doc.line(1)), message);
    let skill = library.skill_of(file).filter(|skill| key == "name" && !skill.folder.is_empty());
    Some(match skill.filter(|skill| name_flaw(&skill.id, library.config.target).is_none()) {
        Some(skill) => {
            let start = file.doc.frontmatter().span.start;
            let line = format!("name: {}{}", skills::as_yaml(&skill.id), file.doc.newline());
            let edits = vec![(file.at(start..start), line)];
            // The new line must line up with the keys that are there.
            let fits =
                !file.doc.text[start..].trim_start_matches(['\r', '\n']).starts_with([' ', '{']);
            finding.fix(Fix::new("add the folder's name", edits, Proof::Declaration.when(fits)))
        }
        None => finding.help(format!("Add `{key}:` to the frontmatter.")),
    })
}
