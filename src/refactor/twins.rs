//! A plugin is often called after its one skill. Where only one of the two changes, a mention that
//! does not say which it means is left to a person.

use super::{Mapping, Source};

use crate::graph::links::LinkMention;
use crate::graph::names::{Form, Reference};
use crate::graph::{Noun, SymbolId};
use crate::paths;
use crate::summary::names::Written;
use crate::summary::trees::folder_at;
use crate::syntax::Span;

impl Mapping<'_> {
    /// The plugin that `name` may mean as well as its skill.
    pub(super) fn twin_named(&self, source: &Source, name: &Reference) -> Option<SymbolId> {
        let (library, doc) = (self.library, source.doc);
        let skill = name.skill(library)?;
        let twin = self.twin(source, skill, doc.slice(&name.span))?;
        // Code and bold type name the skill where the plugin is the whole library.
        let is_inner = !library.symbol(twin).home.is_empty();
        let is_open = match name.form {
            Form::Path => is_inner && !is_in_skills(source, &name.span),
            _ if Written::at(&doc.text, name.span.clone()).expects.is_some() => false,
            Form::Label => {
                let link = source.links.iter().find(|link| link.span.start >= name.span.end);
                let target = link.and_then(|link| link.target.as_deref());
                target.is_none_or(|target| self.holder(&format!("{target}/")) != Some(skill))
            }
            Form::Code | Form::Bold => is_inner,
            Form::Bare => doc.data_at(name.span.start).is_none() || super::is_manifest(source.path),
            _ => false,
        };
        is_open.then_some(twin)
    }

    /// Whether `link` is only `name/`, and may as well be the folder of the plugin.
    pub(super) fn is_twin_folder(&self, source: &Source, link: &LinkMention) -> bool {
        let name = source.doc.slice(&link.span).strip_suffix('/').filter(|it| !it.contains('/'));
        let twin =
            || self.twin(source, self.holder(&format!("{}/", link.target.as_ref()?))?, name?);
        name.is_some()
            && !link.form.is_link()
            && twin().is_some()
            && !is_in_skills(source, &link.span)
    }

    /// The plugin called `name`, if its fate is not that of the skill. A skill's own pages mean the skill.
    fn twin(&self, source: &Source, skill: usize, name: &str) -> Option<SymbolId> {
        let library = self.library;
        let mut named = library.symbols_named(name).iter();
        let twin = *named.find(|id| library.symbol(**id).kind == Noun::Plugin)?;
        let plugin = library.symbol(twin);
        let is_alike = match self.is_gone(skill) {
            true => plugin.plugin.is_some_and(|it| self.gone_plugins.contains(&it)),
            false => {
                let new = |id| self.names.get(&(id, plugin.name.as_str()));
                !self.changes_plugin(skill) && new(twin) == new(self.symbol(skill)?)
            }
        };
        let is_own = self.holder(source.path).is_some_and(|own| self.is_same(own, skill));
        (!is_alike && !is_own && plugin.home != library.skills[skill].folder).then_some(twin)
    }
}

/// Whether the path or the tree around `span` shows it to be a skill's folder.
fn is_in_skills(source: &Source, span: &Span) -> bool {
    let (doc, is_markdown) = (source.doc, source.file.is_some_and(|file| file.is_markdown()));
    let drawn = is_markdown.then(|| folder_at(doc, span.start)).flatten().unwrap_or_default();
    doc.text[..span.start].ends_with("skills/")
        || doc.text[span.end..].starts_with("/SKILL.md")
        || drawn.iter().rev().skip(1).any(|folder| paths::name(folder) == "skills")
}
