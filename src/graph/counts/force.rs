//! Reads from the wording whether a number claims to be all there are.

use super::find::{Shape, Written};
use super::sentence::Sentence;
use super::vocabulary::{
    DEFINITE, HAVING, NEUTRAL, OTHER_PEOPLE, PROCESSES, SPREADS, SUBSETS, WHOLES,
};
use super::{Force, Subject, speaks_for_library};
use crate::graph::Library;
use crate::syntax::Context;
use crate::wording::{has_any, is_any, words};
use crate::workspace::File;

pub(super) fn of(
    library: &Library,
    file: &File,
    count: &Written,
    sentence: &Sentence,
    subject: &Subject,
) -> Force {
    let is_prose = matches!(count.shape, Shape::Leading | Shape::Compound);
    if is_prose
        && (sentence.is_hedged()
            || sentence.is_about_another()
            || !count.of_phases && sentence.leaves_some_out())
    {
        return Force::Part;
    }
    let is_whole = sentence.is_about_the_whole(library);
    let is_group = matches!(subject, Subject::Group(_));
    let is_inward = speaks_for_library(file)
        || !library.phases.is_empty()
            && (is_whole || is_group || count.shape == Shape::Position)
            && file.doc.context(count.span.start) != Context::CodeBlock;
    let force = match subject {
        _ if !is_inward => return Force::Part,
        Subject::Skills if counts_phased_only(library, count, sentence) => return Force::Part,
        Subject::Group(_) => of_group(count, sentence),
        // A manifest describes nothing but its own plugin.
        Subject::Skills if !file.is_markdown() && sentence.before.ends_with('"') => Force::Total,
        Subject::Skills => of_skills(count, sentence, is_whole),
        Subject::Phases => of_phases(count, sentence, is_whole),
    };
    let adjectives = file.doc.slice(&count.adjectives);
    let is_neutral = |word| is_any(word, NEUTRAL) || is_subject_matter(library, word);
    if is_group && names_group(library, adjectives) {
        force
    } else if has_any(adjectives, SUBSETS) {
        Force::Part
    } else if words(adjectives).all(|(_, word)| is_neutral(word)) {
        force
    } else if is_whole && is_any(sentence.previous, &["of", "the", "all"]) {
        force.min(Force::Likely)
    } else {
        force.min(Force::Unclear)
    }
}

/// "15 skills in 7 phases" is true of a library whose sixteenth skill stands outside them.
fn counts_phased_only(library: &Library, count: &Written, sentence: &Sentence) -> bool {
    sentence.goes_on_with(&["phases"], 4)
        && !has_any(sentence.after, &["council"])
        && library.skills.iter().filter(|skill| skill.phase.is_some()).count() == count.value
}

/// The words between number and noun in "three Phase 1 skills" or "three Baking skills".
fn names_group(library: &Library, adjectives: &str) -> bool {
    let mut names = library.phases.all.iter().filter_map(|phase| phase.name.as_deref());
    has_any(adjectives, &["phase", "council"]) && words(adjectives).count() <= 2
        || names.any(|name| name == adjectives.trim())
}

fn of_group(count: &Written, sentence: &Sentence) -> Force {
    let &Sentence { previous, next, .. } = sentence;
    let is_restricted = !sentence.after.starts_with(',')
        && sentence.goes_on_with(&["that", "which"], 4)
        || is_any(next, &["with", "to", "for"]);
    let is_stated = previous.is_empty() && (next.is_empty() || is_any(next, &["make", "form"]))
        || (is_any(previous, HAVING) || is_any(previous, DEFINITE)) && !is_restricted;
    if count.shape != Shape::Leading || is_stated { Force::Total } else { Force::Unclear }
}

fn of_skills(count: &Written, sentence: &Sentence, is_whole: bool) -> Force {
    let &Sentence { previous, next, .. } = sentence;
    let is_set_off = previous.is_empty() && !sentence.is_labelled();
    let is_stated = is_any(previous, HAVING)
        || is_any(previous, DEFINITE)
        || is_whole && is_any(previous, &["with"]);
    let is_restricted =
        is_any(next, &["that", "which", "with", "for", "to"]) && !is_any(previous, &["of"]);
    let is_spread = is_any(next, SPREADS)
        || is_any(next, &["total"])
        || is_any(next, &["in", ""]) && sentence.goes_on_with(&["phases"], 3);
    match count.shape {
        Shape::Trailing if sentence.before.ends_with("badge/") => Force::Total,
        Shape::Trailing if sentence.has_general_label() => Force::Likely,
        Shape::Tally => Force::Total,
        Shape::Compound if sentence.goes_on_with(WHOLES, 2) => Force::Total,
        Shape::Trailing | Shape::Compound | Shape::Position => Force::Unclear,
        _ if is_about_any(sentence) => Force::Part,
        _ if is_whole
            && (is_stated || is_set_off && is_any(next, &["", "make", "in"]))
            && !is_restricted =>
        {
            Force::Total
        }
        _ if is_any(previous, &["all"]) && count.value >= 5 && !is_restricted => Force::Total,
        _ if is_spread || is_stated => Force::Likely,
        _ if is_set_off && is_any(next, &["", "for", "that", "to", "covering", "and"]) => {
            Force::Likely
        }
        _ => Force::Unclear,
    }
}

/// "A set of 10 skills loads quickly" speaks of any such set. A tagline has no verb there.
fn is_about_any(sentence: &Sentence) -> bool {
    let opens_with_article =
        words(sentence.before).next().is_some_and(|(_, word)| is_any(word, &["a", "an"]));
    let is_verb = sentence.next.ends_with('s') && !is_any(sentence.next, &["across", "plus", "as"])
        || is_any(sentence.next, &["can", "may", "will", "would", "should"]);
    opens_with_article && sentence.previous == "of" && is_verb
}

fn of_phases(count: &Written, sentence: &Sentence, is_whole: bool) -> Force {
    let &Sentence { previous, next, .. } = sentence;
    let is_whole = is_whole || has_any(sentence.before, &["skills"]);
    let is_foreign = has_any(sentence.before, OTHER_PEOPLE) || is_any(next, OTHER_PEOPLE);
    let is_set_off = previous.is_empty()
        && !sentence.is_labelled()
        && is_any(next, &["", "and", "plus", "make", "from"]);
    let is_stated = is_set_off
        || sentence.is_spread()
        || is_any(previous, HAVING)
        || is_any(previous, DEFINITE)
        || is_any(previous, &["through", "across"]);
    match count.shape {
        Shape::Position => Force::Total,
        Shape::Compound if sentence.goes_on_with(WHOLES, 2) => Force::Total,
        Shape::Trailing if sentence.before.ends_with("badge/") => Force::Total,
        Shape::Trailing if sentence.has_general_label() => Force::Likely,
        _ if is_foreign && !is_whole => Force::Part,
        Shape::Compound if sentence.goes_on_with(PROCESSES, 2) => Force::Likely,
        Shape::Compound | Shape::Trailing => Force::Unclear,
        _ if is_any(next, &["that", "which"]) && !is_whole => Force::Part,
        _ if is_whole && (is_stated || is_any(previous, &["in", "into", "and", "with"])) => {
            Force::Total
        }
        _ if is_stated => Force::Likely,
        _ => Force::Unclear,
    }
}

/// Whether most skills describe themselves with `word`, so that it singles none out.
fn is_subject_matter(library: &Library, word: &str) -> bool {
    let sample = library.skills.iter().step_by(library.skills.len() / 40 + 1);
    let using = sample
        .clone()
        .filter(|skill| has_any(&skill.description, &[word]) || has_any(&skill.id, &[word]));
    using.count() * 3 > sample.count() * 2
}
