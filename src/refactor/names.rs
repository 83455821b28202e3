//! New text for the names of skills, and whether each is surely one.

use rustc_hash::FxHashSet;

use super::{Edit, Mapping, settings};
use crate::graph::Library;
use crate::graph::skills::{Form, SkillMention};
use crate::paths;
use crate::syntax::{Context, Document, Span};
use crate::wording::is_any;
use crate::workspace::{File, Kind};

/// The names that a skill may share with something else that is not being renamed.
pub(super) struct Namesakes<'a> {
    commands: FxHashSet<&'a str>,
    agents: FxHashSet<&'a str>,
    plugins: FxHashSet<&'a str>,
}

impl<'a> Namesakes<'a> {
    pub fn new(library: &'a Library) -> Self {
        let stems = |kind| {
            let files = library.files.iter().filter(|file| file.kind == kind);
            files.filter_map(|file| Some(paths::name(&file.path).rsplit_once('.')?.0)).collect()
        };
        let plugins = library.plugins.iter().map(|plugin| plugin.name.as_str()).collect();
        Self { commands: stems(Kind::Command), agents: stems(Kind::Agent), plugins }
    }

    fn may_be_meant(&self, doc: &Document, mention: &SkillMention, is_manifest: bool) -> bool {
        let (name, (before, after)) = (doc.slice(&mention.span), doc.around(&mention.span));
        let says_skill = after.trim_start_matches(['`', '*']).starts_with(" skill");
        let is_slashed = match &mention.form {
            Form::Path => return false,
            Form::Qualified(plugin) => doc.text[..plugin.start].ends_with('/'),
            form => *form == Form::Slash,
        };
        let is_installed = after.starts_with(['@', ':']) || before.ends_with('@');
        !says_skill
            && (self.commands.contains(name) && is_slashed
                || self.agents.contains(name) && !is_slashed
                || self.plugins.contains(name) && (is_manifest || is_installed))
    }
}

/// `file` is `None` for a script.
pub(super) fn edits(
    mapping: &Mapping,
    namesakes: &Namesakes,
    (doc, file): (&Document, Option<&File>),
    found: &[SkillMention],
) -> Vec<Edit> {
    let renamed: Vec<_> = found
        .iter()
        .filter_map(|mention| {
            Some((mention, mapping.name(mention.skill, doc.slice(&mention.span))?))
        })
        .collect();
    let declared =
        file.filter(|_| !renamed.is_empty()).map(|file| declarations(mapping.library, file));
    let kind = file.map(|file| file.kind);
    let own_name = doc.field("name").filter(|_| matches!(kind, Some(Kind::Agent | Kind::Command)));
    let is_manifest = matches!(kind, Some(Kind::PluginManifest | Kind::Marketplace));
    let edit = |(mention, new): (&SkillMention, String)| {
        let is_markdown = file.is_some_and(File::is_markdown);
        let is_proven =
            declared.as_ref().is_some_and(|starts| starts.contains(&mention.span.start))
                || is_markdown && labels_its_own_link(doc, &mention.span)
                || mention.certain
                    && !namesakes.may_be_meant(doc, mention, is_manifest)
                    && (kind != Some(Kind::Config) || mention.form == Form::Path);
        let is_another_thing = own_name.is_some_and(|name| name.inner_span() == mention.span);
        let is_worth_a_look = mention.certain || may_be_a_name(doc, mention, is_markdown);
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

/// `[review](../review/SKILL.md)`.
fn labels_its_own_link(doc: &Document, span: &Span) -> bool {
    let (before, after) = doc.around(span);
    let target = after
        .trim_start_matches(['`', '*'])
        .strip_prefix("](")
        .and_then(|rest| rest.split(')').next());
    let mut names =
        target.unwrap_or_default().rsplit('/').skip_while(|name| is_any(name, &["", "SKILL.md"]));
    before.trim_end_matches(['`', '*']).ends_with('[') && names.next() == Some(doc.slice(span))
}

/// Whether a name that may be an ordinary word is set apart as a name would be.
fn may_be_a_name(doc: &Document, mention: &SkillMention, is_markdown: bool) -> bool {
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
