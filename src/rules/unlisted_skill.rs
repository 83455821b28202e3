use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::references::{generated_parts, is_template};
use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::links::repair;
use crate::graph::names::Form;
use crate::graph::{Certainty, Graph, Library, Skill, fact};
use crate::syntax::Span;
use crate::wording::{has_any, is_any};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("unlisted-skill", Severity::Warning, Check::File(check));

const FEWEST_LISTED: usize = 4;
/// Words by which a heading says that its list is a choice.
const SELECTIONS: &[&str] = &[
    "highlights", "featured", "popular", "selected", "examples", "example", "favorites",
    "favourites",
];

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if file.kind != Kind::Document
        || file.is_history
        || is_template(file)
        || !generated_parts(file).is_empty()
    {
        return;
    }
    let library = graph.library;
    let group = graph.groups().around(&file.path);
    let named = named(graph, file);
    let entry = |index: &usize| named.get(index).cloned().flatten();
    let entries: Vec<(usize, Span)> =
        group.skills.iter().filter_map(|index| Some((*index, entry(index)?))).collect();
    if entries.len() < FEWEST_LISTED || entries.len() * 5 < group.skills.len() * 4 {
        return;
    }
    // A list of the numbered skills alone shows the sequence, to which the others do not belong.
    let is_in_sequence =
        |skill: &Skill| skill.phase.is_some() || graph.renumbered(&skill.id).next().is_some();
    let is_sequence = entries.iter().all(|(index, _)| is_in_sequence(&library.skills[*index]));
    let text = LazyCell::new(|| file.doc.text.to_lowercase());
    for index in group.skills.iter().filter(|index| !named.contains_key(index)) {
        let skill = &library.skills[*index];
        if is_sequence && !is_in_sequence(skill)
            || is_unadvertised(library, skill)
            || is_named_by_title(&text, skill)
        {
            continue;
        }
        // Its neighbour in the library shows best where it belongs.
        let (_, at) =
            &entries[entries.partition_point(|(other, _)| other < index).saturating_sub(1)];
        let message = format!(
            "`{}` is missing from a document that lists {} of {} skills",
            skill.id,
            entries.len(),
            group.skills.len()
        );
        let finding =
            Finding::warning(file.at(at.clone()), message).evidence(skill.at.clone(), "the skill");
        findings.push(finding.help("Add it to the list."));
    }
}

/// The skills that the document names, each with its first entry in a list, if it has one. A dead
/// name or link that another rule corrects counts for the skill that it will lead to.
fn named(graph: &Graph, file: &File) -> FxHashMap<usize, Option<Span>> {
    let library = graph.library;
    let index = |skill: &Skill| library.file(skill.file).skill;
    let live = graph.names(file).iter().flat_map(|found| {
        let namesakes = library.skills_named(file.doc.slice(&found.span));
        namesakes.map(|skill| {
            (
                skill,
                found.span.clone(),
                found.certainty > Certainty::Possible || found.form != Form::Path,
            )
        })
    });
    let renamed = graph
        .near_names(file)
        .filter_map(|(span, id)| Some((&library.skills[library.skill_index(id)?], span, true)));
    let moved =
        graph.links(file).iter().filter(|link| !link.exists && link.form.is_link()).filter_map(
            |link| {
                let target = repair(graph, file, link)?.target;
                Some((library.skill_holding(&format!("{target}/"))?, link.span.clone(), true))
            },
        );
    let mut named: FxHashMap<usize, Option<Span>> = FxHashMap::default();
    for (skill, span, counts) in live.chain(renamed).chain(moved) {
        let Some(index) = index(skill) else { continue };
        let entry = named.entry(index).or_default();
        if entry.is_none() && counts && is_entry(file, &span) {
            *entry = Some(span);
        }
    }
    named
}

/// Whether the name stands in a list, table, heading or tree, and not in a sentence.
fn is_entry(file: &File, span: &Span) -> bool {
    let (doc, markdown) = (&file.doc, file.doc.markdown());
    let (before, after) = doc.around(span);
    let marks = |c: char| matches!(c, '`' | '*' | '/' | '[' | ' ');
    let opens = !before.contains(' ') || !before.contains(char::is_alphabetic);
    let in_run = before.trim_end_matches(marks).ends_with([',', '·', '|'])
        || after.trim_start_matches(marks).starts_with([',', '·']);
    let in_item =
        markdown.paragraph_at(span.start).is_some_and(|paragraph| paragraph.item.is_some())
            && before.len() < 80;
    let is_choice = markdown
        .headings_over(span.start)
        .any(|heading| has_any(doc.slice(&heading.text), SELECTIONS));
    !is_choice
        && (opens
            || in_run
            || in_item
            || markdown.heading_at(span.start).is_some()
            || markdown.cell_at(span.start).is_some())
}

/// Whether the skill is one that its authors keep out of sight.
fn is_unadvertised(library: &Library, skill: &Skill) -> bool {
    let is = |key, values| {
        fact(library.file(skill.file), key)
            .and_then(|node| node.text())
            .is_some_and(|text| is_any(text, values))
    };
    is("user-invocable", &["false"][..])
        || is("deprecated", &["true"])
        || is("internal", &["true"])
        || has_any(
            skill.description.split(['.', ':']).next().unwrap_or_default(),
            &["deprecated", "internal"],
        )
}

/// "stakeholder mapper" for `2-7-stakeholder-mapper`, in a text in lower case.
fn is_named_by_title(text: &str, skill: &Skill) -> bool {
    let title = skill.title().to_lowercase();
    let joins = |c: char| c.is_alphanumeric() || c == '-';
    text.match_indices(&title)
        .any(|(at, _)| !text[..at].ends_with(joins) && !text[at + title.len()..].starts_with(joins))
}
