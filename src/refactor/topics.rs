//! A skill may be called after the package or the repository that it is about. Its name then means
//! that thing in its own pages, and may do so wherever nothing sets it apart.

use super::names::Judge;
use super::{Reason, Source, manifests};
use crate::graph::Certainty;
use crate::graph::names::{Form, Reference};
use crate::summary::names::{Written, is_entry, is_name_character};
use crate::workspace::File;

impl Judge<'_> {
    pub(super) fn as_topic(&self, file: &File, reference: &Reference) -> Option<Reason> {
        let (library, doc, span) = (self.graph.library, self.source.doc, &reference.span);
        let skill = &library.skills[reference.skill(library)?];
        let is_own = library.skill_of(file).is_some_and(|own| own.id == skill.id);
        let written = Written::at(&doc.text, span.clone());
        let is_open = || match reference.form {
            Form::Bare => {
                doc.block_at(span.start).span != *span || manifests::is_keyword(doc, span)
            }
            Form::Code | Form::Bold => is_own || !self.is_offered(&written),
            _ => false,
        };
        if skill.number.is_some() || written.expects.is_some() || !is_open() {
            return None;
        }
        let main = library.file(skill.file);
        let mut pages = std::iter::once(main).chain(self.graph.parts(main));
        let is_topic = *self.topics.borrow_mut().entry(reference.to).or_insert_with(|| {
            pages.any(|page| {
                let source = Source::new(self.graph, page, page.path.clone());
                let mut own = source.names.iter().filter(|name| name.to == reference.to);
                own.any(|name| Judge::new(self.graph, &source).is_other_thing(name))
            })
        });
        is_topic.then_some(if is_own { Reason::Package } else { Reason::Namesake })
    }

    /// Whether it is listed, is to be used, or shares its sentence with the name of another skill.
    fn is_offered(&self, written: &Written) -> bool {
        let (doc, names) = (self.source.doc, self.source.names);
        let is_among_others = || {
            let sentence = doc.sentence_at(written.span.start).span;
            let later = &names[names.partition_point(|it| it.span.start < sentence.start)..];
            let mut others = later.iter().take_while(|it| it.span.end <= sentence.end);
            others.any(|it| {
                it.certainty > Certainty::Possible
                    && doc.slice(&it.span) != doc.slice(&written.span)
            })
        };
        is_entry(&doc.text, written) || written.is_invoked(&doc.text) || is_among_others()
    }

    /// Whether it is surely a package, or somebody's repository or site.
    fn is_other_thing(&self, reference: &Reference) -> bool {
        let (text, span) = (&self.source.doc.text, &reference.span);
        let scope =
            text[..span.start].strip_suffix('/').map(|it| it.trim_end_matches(is_name_character));
        match self.by_form(reference) {
            Some(Reason::Foreign) => {
                reference.form == Form::Address
                    && scope.is_some()
                    && !text[..span.start].ends_with("skills/")
            }
            reason => reason == Some(Reason::Package) || scope.is_some_and(|it| it.ends_with('@')),
        }
    }
}
