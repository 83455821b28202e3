//! What skills are called after the move.

use super::{Edit, Home, Layout, Place, Relocation};
use crate::graph::names::{Form, Reference};
use crate::graph::phases::{Meaning, PhaseMention};
use crate::graph::{Certainty, Skill, fact};
use crate::syntax::{Context, Span};
use crate::wording::bare;
use crate::workspace::File;

impl Relocation<'_> {
    pub(super) fn name_edits(&self, file: &File, to: &Place) -> Vec<Edit> {
        let names = self.graph.names(file).iter().filter(|name| {
            name.certainty > Certainty::Possible && name.skill(self.graph.library).is_some()
        });
        if let Layout::Plugin(plugin) = self.layout {
            let requalify = |mention: &Reference| Some(Edit::new(mention.prefix.clone()?, plugin));
            return names.filter_map(requalify).collect();
        }
        let named = names.filter_map(|mention| self.rename(file, mention, to));
        let numbered = self.graph.phases(file).iter().filter_map(|id| self.renumber(file, id, to));
        self.rewait(file).into_iter().chain(named).chain(numbered).collect()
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
        if skill.waits_for.iter().map(|(name, _)| name).eq(&waits) {
            return None;
        }
        let start = file.doc.text[..node.span.start].rfind(':')? + 1;
        let end = file.doc.text[..node.span.end].trim_end().len();
        Some(Edit::new(start..end, format!(" \"{}\"", waits.join(" "))))
    }

    fn rename(&self, file: &File, mention: &Reference, to: &Place) -> Option<Edit> {
        let skill = &self.graph.library.skills[mention.skill(self.graph.library)?];
        let home = self.home(skill);
        if home.is_some_and(|home| !home.is_merged()) || mention.form == Form::Path {
            return None;
        }
        let (doc, span) = (&file.doc, &mention.span);
        let is_name_alone = |code: &&Span| {
            let (before, after) = doc.around(code);
            let is_callable = home.is_some_and(|home| home.folder != to.home);
            (*code == span
                || !is_callable && code.end == span.end && !doc.slice(code).contains(' '))
                && before.ends_with('`')
                && after.starts_with('`')
        };
        let whole = match doc.markdown().code_span_at(span.start).filter(is_name_alone) {
            Some(code) => code.start - 1..code.end + 1,
            None if mention.form == Form::Bare && doc.context(span.start) == Context::Prose => {
                span.clone()
            }
            None => return Some(Edit::new(span.clone(), home?.name())),
        };
        Some(Edit::new(whole, reference(skill, home, &to.home)))
    }

    /// Replaces a dotted id such as "2.7", which means nothing once its skill is merged.
    fn renumber(&self, file: &File, mention: &PhaseMention, to: &Place) -> Option<Edit> {
        let Meaning::Proven(proof) = &mention.meaning else { return None };
        let (id, skill) = (mention.id.clone()?, &self.graph.library.skills[proof.skill?]);
        let home = self.home(skill);
        if home.is_some_and(|home| !home.is_merged())
            || file.doc.context(id.start) != Context::Prose
        {
            return None;
        }
        Some(Edit::new(with_title(file, id, &skill.title()), reference(skill, home, &to.home)))
    }
}

/// How prose in the folder `reader` names a skill.
pub fn reference(skill: &Skill, home: Option<&Home>, reader: &str) -> String {
    match home.map(|home| (home, &home.sub_objective)) {
        Some((home, Some(title))) if home.folder == reader => title.clone(),
        Some((home, Some(title))) => format!("{title} in `{}`", home.name()),
        Some((home, None)) => format!("`{}`", home.name()),
        // A number places a skill in a library that the reader no longer has.
        None if skill.number.is_some() => skill.title(),
        None => skill.id.clone(),
    }
}

/// Widens an id to all of "2.7 Title", "Title (2.7)" or "skill 2.7".
fn with_title(file: &File, id: Span, title: &str) -> Span {
    let (before, after) = file.doc.around(&id);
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
