//! New text for the names of skills, and whether each is surely one.

use rustc_hash::FxHashSet;

use super::{Edit, Mapping, settings};
use crate::graph::names::{Form, Reference};
use crate::graph::{Certainty, Library};
use crate::syntax::{Context, Document};
use crate::workspace::{File, Kind};

/// `file` is `None` for a script.
pub(super) fn edits(
    mapping: &Mapping,
    (doc, file): (&Document, Option<&File>),
    found: &[Reference],
) -> Vec<Edit> {
    let renamed: Vec<_> = found
        .iter()
        .filter_map(|mention| {
            let (library, name) = (mapping.library, doc.slice(&mention.span));
            let namesakes = library.symbols_named(name).iter().filter(|_| mention.is_ambiguous);
            let mut skills =
                namesakes.chain([&mention.to]).filter_map(|id| library.skill_index(*id));
            Some((mention, skills.find_map(|skill| mapping.name(skill, name))?))
        })
        .collect();
    let declared =
        file.filter(|_| !renamed.is_empty()).map(|file| declarations(mapping.library, file));
    let kind = file.map(|file| file.kind);
    let own_name = doc.field("name").filter(|_| matches!(kind, Some(Kind::Agent | Kind::Command)));
    let edit = |(mention, new): (&Reference, String)| {
        let is_markdown = file.is_some_and(File::is_markdown);
        let is_proven =
            declared.as_ref().is_some_and(|starts| starts.contains(&mention.span.start))
                || mention.certainty > Certainty::Possible
                    && (kind != Some(Kind::Config) || mention.form == Form::Path);
        let is_another_thing = own_name.is_some_and(|name| name.inner_span() == mention.span);
        let is_worth_a_look =
            mention.certainty > Certainty::Possible || may_be_a_name(doc, mention, is_markdown);
        (!is_another_thing && (is_proven || is_worth_a_look))
            .then(|| Edit::new(mention.span.clone(), new, is_proven))
    };
    renamed.into_iter().filter_map(edit).collect()
}

/// Where `file` gives a skill's name as a fact.
fn declarations(library: &Library, file: &File) -> FxHashSet<usize> {
    match library.skill_of(file).filter(|_| file.kind == Kind::Skill) {
        Some(skill) => {
            let places = skill.waits_for.iter().map(|(_, at)| at).chain([&skill.at]);
            places.filter(|at| at.file == file.id).map(|at| at.span.start).collect()
        }
        None => settings::names(file),
    }
}

/// Whether a name that may be an ordinary word is set apart as a name would be.
fn may_be_a_name(doc: &Document, mention: &Reference, is_markdown: bool) -> bool {
    let (before, after) = doc.around(&mention.span);
    let is_file_name = mention.form == Form::Path
        && after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    if doc.slice(&mention.span).contains(['-', '_']) || is_file_name {
        return !is_file_name;
    }
    let (before, after) = (before.trim_end(), after.trim_start());
    match mention.form {
        Form::Path => before.ends_with("skills/"),
        Form::Bare if is_markdown && doc.context(mention.span.start) == Context::Prose => {
            before.ends_with(['|', '*']) && after.starts_with(['|', '*'])
        }
        Form::Bare => {
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        }
        _ => true,
    }
}
