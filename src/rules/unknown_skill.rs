use super::references::{
    covers, generated_parts, is_illustration, is_placeholder, is_template, is_unreal, successor,
};
use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::graph::skills::{self, Form, Sign, Unknown};
use crate::graph::{Graph, Skill};
use crate::syntax::Context;
use crate::wording::{has_any, is_any};
use crate::workspace::File;

pub const RULE: Rule = rule!("unknown-skill", Severity::Error, Check::File(check));

/// Words that show a name to be an illustration, or a skill from somewhere else.
const NOT_OURS: &[&str] = &[
    "e", "example", "examples", "like", "if", "install", "installed", "external", "available",
    "official", "builtin", "built", "upstream", "optional", "create", "named", "called", "plugin",
    "https", "separate", "companion",
];

/// Words that show `plugin:name` to be an agent, a label or a thing to avoid.
const NOT_A_SKILL: &[&str] = &["agent", "subagent", "task", "label", "npm", "never"];
/// Skills that come with the client.
const BUILT_IN: &[&str] = &[
    "batch", "claude-api", "code-review", "debug", "loop", "security-review", "simplify",
    "update-config",
];

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() {
        return;
    }
    let generated = std::cell::LazyCell::new(|| generated_parts(file));
    for unknown in skills::unknown(graph, file) {
        if covers(&generated, unknown.span.start) || !is_a_reference(graph, file, &unknown) {
            continue;
        }
        let successor = successor(graph, file, &unknown);
        let (before, after) = file.doc.around(&unknown.span);
        // A line with the old name and the new one explains the change.
        let explains = |skill: &Skill| {
            [before, after]
                .iter()
                .any(|side| side.contains(&skill.id) && !side.contains(&format!("{}/", skill.id)))
        };
        if !successor.is_some_and(|(skill, _)| explains(skill)) {
            findings.push(report(file, &unknown, successor));
        }
    }
}

fn is_a_reference(graph: &Graph, file: &File, unknown: &Unknown) -> bool {
    let Unknown { span, form, sign } = unknown;
    let doc = &file.doc;
    let (before, after) = doc.around(span);
    let is_own_name = file.skill.is_some()
        && doc.field("name").is_some_and(|name| name.span.contains(&span.start));
    let is_pattern = after.starts_with(['*', '<', '{', '[']) && !after.starts_with("**")
        || after.starts_with(['-', '_']) && !after.starts_with("--");
    let is_foreign = matches!(form, Form::Qualified(plugin)
        if !graph.library.plugins.is_empty() && !graph.library.plugins.iter().any(|known| known.name == doc.slice(plugin)));
    // Paths are for broken-link, except a folder on a line of its own, as in a drawn tree.
    let is_lone_folder = !before.ends_with('/')
        && after.strip_prefix('/').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    let is_path = *form == Form::Path
        && *sign != Sign::Folder
        && !(is_lone_folder && *sign == Sign::Renumbered);
    let in_link = doc.markdown().link_target_at(span.start).is_some();
    if is_own_name || is_pattern || is_foreign || is_path || in_link || is_unreal(file, span) {
        return false;
    }
    if *sign == Sign::Renumbered {
        // `02-design` may as well be a folder of output, or "a 5-step" a turn of phrase.
        let is_slight = doc.slice(span).matches(['-', '_', '.']).count() == 1;
        return !is_slight || !matches!(form, Form::Bare | Form::Path);
    }
    // The label of a link is vouched for by its target, or reported with it.
    let is_label = after.trim_start_matches(['`', '*']).starts_with("](");
    let is_sample = doc.context(span.start) == Context::CodeBlock
        && !before.contains('/')
        && *sign != Sign::Qualified;
    let is_hedged = match sign {
        Sign::Qualified => has_any(before.rsplit(". ").next().unwrap_or_default(), NOT_A_SKILL),
        _ => has_any(before, NOT_OURS) || has_any(after, &NOT_OURS[3..]),
    };
    !(is_label
        || is_sample
        || is_hedged
        || is_any(doc.slice(span), BUILT_IN)
        || is_illustration(file, span)
        || is_placeholder(doc.slice(span))
        || is_template(file))
}

fn report(file: &File, unknown: &Unknown, successor: Option<(&Skill, bool)>) -> Finding {
    let name = file.doc.slice(&unknown.span);
    let severity = match unknown.sign {
        Sign::Renumbered => Severity::Error,
        // One word before "skill" is as often a program or a topic.
        Sign::Called if !name.contains('-') && successor.is_none() => Severity::Info,
        _ => Severity::Warning,
    };
    let mut finding = Finding::new(
        severity,
        file.at(unknown.span.clone()),
        format!("there is no skill `{name}`"),
    );
    if let Sign::Listed(other) = &unknown.sign {
        finding =
            finding.evidence(file.at(other.clone()), "the list is one of skills, such as this");
    }
    match successor {
        Some((skill, safe)) => {
            let likeness =
                if safe { "the same name apart from its number" } else { "the nearest name" };
            finding
                .evidence(skill.at.clone(), likeness)
                .replace(&skill.id, Proof::Numbering.when(safe))
        }
        None => finding.help("Name a skill that exists, or remove the reference."),
    }
}
