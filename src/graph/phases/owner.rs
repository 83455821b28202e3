//! Phases that are not the library's as it is: somebody's roadmap, or a former numbering.

use super::number::Number;
use super::{Meaning, PhaseMention};
use crate::english::phases::{self as say, spoken};
use crate::english::{Scope, Stance};
use crate::graph::Graph;
use crate::summary::phases::Form;
use crate::syntax::Context;
use crate::syntax::sample::{Record, inline_parents};
use crate::workspace::File;

impl Graph<'_> {
    /// Whether the text gives the phase to the past or to someone else. Samples and plans still count
    /// in the library's phases.
    pub fn is_disowned(&self, file: &File, mention: &PhaseMention) -> bool {
        if matches!(&mention.meaning, Meaning::Proven(proof) if proof.basis == super::Basis::Declaration)
        {
            return false;
        }
        let number = Number::new(&file.doc, mention.written.clone());
        let is_own_role = || say::speaker(number.before(), number.after(), "", &[]).is_some();
        let is_worded = !matches!(number.form, Form::Decimal | Form::Initial | Form::Roster(_));
        let is_read_so = self.reading(file, &number.whole).is_some_and(|reading| {
            let is_in_course =
                reading.scope < Scope::Page && say::IN_COURSE.in_text(file.doc.slice(&reading.cue));
            !is_in_course
                && (reading.stance == Stance::Past
                    || reading.stance == Stance::Foreign && is_worded && !is_own_role())
        });
        is_read_so
            || say::OLD_SOURCES.among(number.before()) && number.is_quoted()
            || is_worded
                && (say::is_owned(number.before(), number.after(), is_own_role)
                    || is_in_plan(file, &number))
    }

    /// Whether a number that nothing proves may be anybody's: it is not asserted, is quoted or reported,
    /// or has an owner.
    pub fn may_be_anothers(&self, file: &File, mention: &PhaseMention) -> bool {
        let number = Number::new(&file.doc, mention.written.clone());
        !matches!(self.stance(file, &number.whole), Stance::Asserted | Stance::Optional)
            || self.is_disowned(file, mention)
            || number.is_quoted()
            || spoken(number.before()).next_back() == Some("s")
            || [number.before(), number.after()]
                .iter()
                .any(|side| say::REPORTED.among(side) || say::OLD_SOURCES.among(side))
    }
}

/// A field of a sample, under a key such as `roadmap`.
fn is_in_plan(file: &File, number: &Number) -> bool {
    let (doc, offset) = (&file.doc, number.span.start);
    matches!(number.form, Form::Key(_))
        && doc.context(offset) == Context::CodeBlock
        && (inline_parents(number.in_record().0).iter())
            .chain(&Record::at(doc, offset).parents)
            .any(|parent| say::PLAN_KEYS.in_text(parent))
}
