//! What a mention of a merged skill becomes, where the survivor's name alone would be untrue.

use super::{Edit, Mapping, Reason, Source};
use crate::graph::names::{Form, Reference};
use crate::paths;
use crate::summary::sections::Owner;
use crate::syntax::Context;
use crate::workspace::{File, Kind};

impl Mapping<'_> {
    /// `None` where the survivor's name will do.
    pub(super) fn merged_name(&self, source: &Source, name: &Reference) -> Option<Edit> {
        let (library, doc, span) = (self.library, source.doc, name.span.clone());
        let old = name.skill(library)?;
        let (folder, heir) = (&library.skills[old].folder, &library.skills[self.heir(old)?]);
        let is_own = source
            .file
            .is_some_and(|it| it.kind == Kind::Skill && library.symbol_of(it) == Some(name.to));
        let is_title = || doc.markdown().heading_at(span.start).is_some_and(|it| it.level == 1);
        if is_own
            && (doc.field("name").is_some_and(|it| it.span.contains(&span.start)) || is_title())
        {
            return Some(Edit::remark(span, Reason::Merged));
        }
        let rest = doc.text[span.end..].strip_prefix('/').filter(|_| name.form == Form::Path);
        if rest
            .is_some_and(|it| it.starts_with(char::is_alphanumeric) && !it.starts_with("SKILL.md"))
        {
            let holder = paths::parent(&self.destination(&heir.folder)).to_owned();
            return Some(Edit::sure(span, paths::relative(&holder, &self.destination(folder))));
        }
        self.as_page(source, name)
    }

    /// The mentions that become a page, or that stand beside the path of one of the merged files.
    pub(super) fn merged_remarks(&self, source: &Source, name: &Reference) -> Option<Edit> {
        let (library, doc) = (self.library, source.doc);
        let old = name.skill(library).filter(|old| self.heir(*old).is_some())?;
        if self.as_page(source, name).is_some() {
            return Some(Edit::remark(name.span.clone(), Reason::Page));
        }
        let line = doc.line_at(name.span.start);
        let mut beside =
            source.links.iter().filter(|it| !it.exists && line.contains(&it.span.start));
        let file = beside.find(|link| {
            paths::join(&library.skills[old].folder, doc.slice(&link.span))
                .is_some_and(|path| library.listing.exists(&path))
        })?;
        Some(Edit::remark(file.span.clone(), Reason::Reword))
    }

    /// The path of its page, if a step or a section of it is cited or the survivor itself names it.
    fn as_page(&self, source: &Source, name: &Reference) -> Option<Edit> {
        let (library, doc, span) = (self.library, source.doc, &name.span);
        let (file, old) = (source.file.filter(|it| it.is_markdown())?, name.skill(library)?);
        let is_word = matches!(
            name.form,
            Form::Bare | Form::Code | Form::Bold | Form::Slash | Form::Qualified
        );
        if !is_word
            || doc.context(span.start) == Context::Frontmatter
            || doc.markdown().code_block_at(span.start).is_some()
        {
            return None;
        }
        let own = self.holder(source.path);
        let reader = own.map(|own| self.heir(own).unwrap_or(own));
        let is_beside = own.is_some_and(|own| !self.is_same(own, old))
            && reader.zip(self.heir(old)).is_some_and(|(a, b)| self.is_same(a, b));
        if !is_beside && !self.is_cited(file, name) {
            return None;
        }
        // Each copy of the survivor holds its own copy of the page.
        let mut copies = self.gone.iter().filter(|(copy, _)| self.is_same(**copy, old));
        let near = copies.find(|(_, heir)| **heir == reader).map_or(old, |(copy, _)| *copy);
        let page = self.destination(&library.file(library.skills[near].file).path);
        let from = match reader {
            Some(reader) => self.destination(&library.skills[reader].folder),
            None => paths::parent(&source.new_path).to_owned(),
        };
        let start = name.prefix.as_ref().unwrap_or(span).start;
        let start = doc.text[..start].strip_suffix('/').map_or(start, str::len);
        Some(Edit::sure(start..span.end, paths::relative(&from, &page)))
    }

    fn is_cited(&self, file: &File, name: &Reference) -> bool {
        let (library, sentence) = (self.library, file.doc.sentence_at(name.span.start).span);
        let steps = self.graph.steps(file).iter();
        let steps = steps.filter(|it| sentence.contains(&it.citation.phrase.start));
        let mut pages = steps.flat_map(|it| it.to.steps()).map(|step| step.sequence.file);
        let mut sections = library.summary(file).citations(file).iter();
        pages.any(|page| page != file.id && library.symbol(name.to).sites.contains(&page))
            || sections
                .any(|it| matches!(&it.owner, Owner::Named(it) if it.span.end == name.span.end))
    }
}
