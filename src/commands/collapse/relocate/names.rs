//! What skills are called after the move.

use super::{Home, Place, Relocation};
use crate::graph::names::{Form, Reference};
use crate::graph::phases::{Meaning, PhaseMention};
use crate::graph::{Skill, fact};
use crate::refactor::Edit;
use crate::syntax::{Context, Span};
use crate::wording::bare;
use crate::workspace::File;

impl Relocation<'_> {
    /// The edits to what is no name: a list of waits, and dotted ids.
    pub(super) fn fact_edits(&self, file: &File, to: &Place) -> Vec<Edit> {
        let ids = if self.renames && !file.is_record() { self.graph.phases(file) } else { &[] };
        let numbered = ids.iter().filter_map(|id| self.renumber(file, id, to));
        self.rewait(file).into_iter().chain(numbered).collect()
    }

    /// The new names of the skills that `skill` waits for. A wait for its own phase's skill is
    /// left out, since that skill ends the phase and so waits for this one.
    pub fn waits(&self, skill: &Skill) -> Vec<&str> {
        let library = self.graph.library;
        let mut waits: Vec<&str> = Vec::new();
        for other in
            skill.waits_for.iter().filter_map(|(name, _)| library.skills_named(name).next())
        {
            let Some(home) = self.home(other) else { continue };
            let ends_phase = home.is_merged() && other.lane.is_none() && skill.phase.is_some();
            let is_own = self.home(skill).is_some_and(|own| own.folder == home.folder)
                || ends_phase && other.phase_number() == skill.phase_number();
            if !is_own && !waits.contains(&home.name()) {
                waits.push(home.name());
            }
        }
        waits
    }

    fn rewait(&self, file: &File) -> Option<Edit> {
        let skill = self.graph.library.skill_of(file).filter(|skill| skill.file == file.id)?;
        let node = fact(file, "waits-for")?;
        let waits = self.waits(skill);
        let library = self.graph.library;
        let mut awaited = skill.waits_for.iter().flat_map(|(name, _)| library.skills_named(name));
        if !awaited.any(|other| self.home(other).is_some_and(Home::is_merged)) {
            return None;
        }
        let start = file.doc.text[..node.span.start].rfind(':')? + 1;
        let end = file.doc.text[..node.span.end].trim_end().len();
        Some(Edit::sure(start..end, format!(" \"{}\"", waits.join(" "))))
    }

    pub(super) fn rename(&self, file: &File, name: &Reference, to: &Place) -> Option<Edit> {
        let (library, doc, span) = (self.graph.library, &file.doc, &name.span);
        let skill = name.skill(library).map(|index| &library.skills[index]);
        let home = skill.and_then(|skill| self.home(skill));
        let prefix =
            name.prefix.as_ref().map(|old| (old.start, self.layout.prefix(doc.slice(old), home)));
        let qualified = |new: &str| match prefix {
            Some((start, plugin)) => Edit::sure(start..span.end, format!("{plugin}:{new}")),
            None => Edit::sure(span.clone(), new),
        };
        let Some((skill, home)) = skill.zip(home.filter(|home| home.is_merged())) else {
            return prefix.map(|_| qualified(doc.slice(span)));
        };
        if matches!(name.form, Form::Path | Form::Address | Form::Declaration) {
            return None;
        }
        let start = prefix.map_or(span.start, |(start, _)| start);
        let call = start - usize::from(doc.text[..start].ends_with('/'))..span.end;
        let (is_own, is_typed) = (home.folder == to.home, call.start < start);
        let is_in_frontmatter = span.start < doc.frontmatter().body_start;
        let alone = match doc.context(span.start) {
            Context::Prose if name.form != Form::Key => Some(call.clone()),
            Context::CodeSpan if doc.markdown().code_span_at(span.start) == Some(&call) => {
                let is_ticked =
                    doc.text[..call.start].ends_with('`') && doc.text[call.end..].starts_with('`');
                is_ticked.then(|| call.start - 1..call.end + 1)
            }
            _ => None,
        };
        match alone.filter(|_| is_own || call == *span) {
            // Told to use "the Dry skill", the model would call the one that it is in.
            Some(whole) => {
                let rest = &doc.text[whole.end..];
                let noun =
                    rest.strip_prefix(" skill").filter(|it| !it.starts_with(char::is_alphanumeric));
                let end = whole.end + noun.map_or(0, |after| rest.len() - after.len());
                let title = &home.merged.as_ref()?.title;
                Some(Edit::sure(
                    whole.start..end,
                    match noun {
                        Some(_) if is_own => format!("{title} sub-objective"),
                        Some(_) => format!("{title} part of the `{}` skill", home.name()),
                        None => reference(skill, Some(home), &to.home),
                    },
                ))
            }
            // A page shows how it is called.
            None if is_own && is_typed && file.id == skill.file && !is_in_frontmatter => {
                Some(qualified(&format!("{} {}", home.name(), skill.id)))
            }
            // Its SKILL.md says that these names are pages.
            None => (!is_own).then(|| qualified(home.name())),
        }
    }

    /// Replaces a dotted id such as "2.7", which means nothing once its skill is merged.
    fn renumber(&self, file: &File, mention: &PhaseMention, to: &Place) -> Option<Edit> {
        let Meaning::Proven(proof) = &mention.meaning else { return None };
        let (id, skill) = (mention.id.clone()?, &self.graph.library.skills[proof.skill?]);
        let home = self.home(skill).filter(|home| home.is_merged())?;
        let whole = with_title(file, id, &skill.title());
        let is_prose = file.doc.context(whole.start) == Context::Prose;
        is_prose.then(|| Edit::sure(whole, reference(skill, Some(home), &to.home)))
    }
}

/// How prose in the folder `reader` names a skill.
pub fn reference(skill: &Skill, home: Option<&Home>, reader: &str) -> String {
    match home.map(|home| (home, &home.merged)) {
        Some((home, Some(merged))) if home.folder == reader => merged.title.clone(),
        Some((home, Some(merged))) => format!("{} in `{}`", merged.title, home.name()),
        Some((home, None)) => format!("`{}`", home.name()),
        None => skill.id.clone(),
    }
}

/// Widens an id to all of "2.7 Title", "Title (2.7)" or "skill 2.7".
fn with_title(file: &File, id: Span, title: &str) -> Span {
    let (before, after) = (&file.doc.text[..id.start], &file.doc.text[id.end..]);
    let ends_with = |tail: &str| {
        let start = before.len().checked_sub(tail.len());
        start
            .and_then(|start| before.get(start..))
            .is_some_and(|end| end.eq_ignore_ascii_case(tail))
    };
    let (follows, precedes) = (format!(" {title}"), format!("{title} ("));
    if after.get(..follows.len()).is_some_and(|next| bare(next).eq_ignore_ascii_case(title)) {
        id.start..id.end + follows.len()
    } else if after.starts_with(')') && ends_with(&precedes) {
        id.start - precedes.len()..id.end + 1
    } else if ends_with(" skill ") {
        id.start - "skill ".len()..id.end
    } else {
        id
    }
}
