//! What kind of number a renumbering changed.

use super::{Compared, Edit, Number, overlapping};
use crate::graph::phases::Meaning;
use crate::graph::{Phase, SkillNumber, integer};
use crate::summary::quantities::Figure;
use crate::wording::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nature {
    /// A quantity, a section, a file's own step: anything that has no reason to change.
    Quantity,
    /// A release may well come with a renumbering.
    Version,
    /// It may be a phase or a skill's id that the scanners do not know for one.
    Ambiguous,
}

/// `None` for a number that rightly changed, or that no pattern for phases would have taken.
pub fn nature(compared: &Compared, number: &Number, edit: &Edit) -> Option<Nature> {
    let (doc, span, was) = (&compared.file.doc, &number.span, edit.was());
    let figure = Figure::at(doc, span).unwrap_or_else(|| Figure::alone(doc, span));
    let says_phase = figure.follows_phase();
    let is_in_reach = was.contains('.') || says_phase || compared.history.swept_integers(edit);
    if !is_in_reach || is_reference(compared, number, was) {
        return None;
    }
    let is_counting =
        figure.after.first().is_some_and(|next| next.text.starts_with(char::is_lowercase));
    let is_ambiguous = match (says_phase, was.contains('.')) {
        _ if compared.file.is_record() => false,
        (true, _) => may_be_the_phase(compared, number, &figure, was),
        (false, true) => may_be_an_id(compared, number, &figure, was),
        (false, false) => !is_counting && old_phase(compared, was).is_some(),
    };
    Some(if is_ambiguous {
        Nature::Ambiguous
    } else if figure.is_version() || was.matches('.').count() > 1 {
        Nature::Version
    } else {
        Nature::Quantity
    })
}

fn old_phase<'a>(compared: &'a Compared, was: &str) -> Option<&'a Phase> {
    compared.history.old.phases.get(integer(was)?.0)
}

/// Whether a "Phase 4" that the scanner does not claim shares a word with the library's phase 4.
fn may_be_the_phase(compared: &Compared, number: &Number, figure: &Figure, was: &str) -> bool {
    let Some(phase) = old_phase(compared, was) else { return false };
    let mut name = words(phase.name.as_deref().unwrap_or_default()).map(|(_, word)| word);
    compared.phases(number).1.is_none()
        || name.any(|word| word.len() > 2 && figure.after.iter().any(|next| next.is(word)))
}

/// Whether the number is a phase of the library or belongs to a name or a path, all of
/// which rightly change and have rules of their own.
fn is_reference(compared: &Compared, number: &Number, was: &str) -> bool {
    let (graph, file, span) = (compared.graph, compared.file, &number.span);
    let is_phase = match compared.phases(number) {
        // The undamaged text is the better witness.
        (Some(old), _) if !matches!(old.meaning, Meaning::Foreign) => true,
        (Some(_), Some(new)) => {
            matches!(new.meaning, Meaning::Proven(_)) && new.contradiction().is_none()
        }
        (None, Some(new)) if number.origin.is_some() && new.id.is_some() => {
            matches!(new.meaning, Meaning::Proven(_))
        }
        (None, Some(new)) => !matches!(new.meaning, Meaning::Foreign),
        (_, None) => false,
    };
    let link = overlapping(graph.links(file), span, |link| &link.span);
    // Where the old path is still there too, the new one exists by coincidence.
    let was_moved =
        |target: &String| !graph.library.listing.exists(&target.replace(file.doc.slice(span), was));
    is_phase
        || link.is_some_and(|link| link.exists && link.target.as_ref().is_some_and(was_moved))
        || !file.is_record() && overlapping(graph.names(file), span, |name| &name.span).is_some()
}

/// Whether a skill's id went the same way, and nothing shows this number to be a quantity.
fn may_be_an_id(compared: &Compared, number: &Number, figure: &Figure, was: &str) -> bool {
    let (file, span) = (compared.file, &number.span);
    let id = |text: &str| {
        SkillNumber::parse(text, b".").filter(|found| found.2 == text.len()).map(|found| found.0)
    };
    let went_that_way =
        id(was).zip(id(file.doc.slice(span))).is_some_and(|ids| compared.ids.contains(&ids));
    went_that_way
        && !figure.is_amount()
        && overlapping(compared.graph.quantities(file), span, |quantity| &quantity.span).is_none()
}
