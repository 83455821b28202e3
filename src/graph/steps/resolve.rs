//! Finds the file that a citation counts in: the owner that it names, or else its own file and then
//! the rest of its skill.

use super::lookup::{MOST_COMPARED, in_file};
use super::titles;
use super::{Citation, Noun, StepReference, Target};
use crate::english::steps::is_name;
use crate::graph::{Certainty, Graph};
use crate::summary::steps::Wording;
use crate::syntax::{Context, Span};
use crate::workspace::{File, Kind};

pub(super) fn reference(graph: &Graph, file: &File, citation: &Citation) -> StepReference {
    let wording = Wording::read(&file.doc, citation);
    let mut named = wording.owners.iter().filter_map(|name| owner(graph, file, name));
    let named = named.next().filter(|owner| owner.id != file.id);
    let ((to, certainty), cap) = match named {
        Some(owner) => (in_file(graph, owner, citation, None), Certainty::Certain),
        None => (at_hand(graph, file, citation), ownership(graph, file, citation, &wording)),
    };
    let titled = titles::beside(graph, file, citation, &wording, &to);
    let is_doubtful = match to {
        _ if named.is_some() => false,
        Target::Missing(_) => {
            certainty == Certainty::Possible
                || cap < Certainty::Certain
                || citation.is_entry
                || may_be_anothers(graph, file, citation)
        }
        _ => citation.is_entry && !titles::echoes(graph, file, citation, &to),
    };
    StepReference {
        citation: citation.clone(),
        to,
        certainty: if is_doubtful { Certainty::Possible } else { certainty.min(cap) },
        titled: titled.map(|(step, certainty)| (step, certainty.min(cap))),
        direction: wording.direction,
    }
}

/// The step in the file itself, or else in the rest of its skill.
fn at_hand(graph: &Graph, file: &File, citation: &Citation) -> (Target, Certainty) {
    let (own, certainty) = in_file(graph, file, citation, Some(citation.phrase.start));
    let skill = graph.library.skill_of(file).filter(|_| file.kind == Kind::Bundled);
    if !own.steps().is_empty() || own == Target::Unknown && skill.is_none() {
        return (own, certainty);
    }
    let outer = skill.map(|skill| in_file(graph, graph.library.file(skill.file), citation, None));
    match outer {
        Some((outer, certainty)) if !outer.steps().is_empty() => {
            (outer, certainty.min(Certainty::Likely))
        }
        _ => match (graph.in_another_part(file, citation.noun, citation.ordinal.number), outer) {
            (Some(step), _) if file.skill.is_some() => (Target::One(step), Certainty::Likely),
            (Some(step), _) => (Target::One(step), Certainty::Possible),
            (None, Some((outer, _))) if own == Target::Unknown => (outer, Certainty::Possible),
            // A page may explain, or be one of, the parts of a longer procedure.
            _ if matches!(file.kind, Kind::Bundled | Kind::Document) => (own, Certainty::Possible),
            _ => (own, certainty),
        },
    }
}

/// How surely a citation that names no other file is about the text at hand.
fn ownership(graph: &Graph, file: &File, citation: &Citation, wording: &Wording) -> Certainty {
    let neighbour = wording.neighbour.as_ref().and_then(|name| owner(graph, file, name));
    let is_named = wording.owners.iter().any(|name| !is_plain(file, name));
    if neighbour.is_some_and(|other| other.id != file.id) || is_named {
        Certainty::Possible
    } else if wording.is_unowned && file.doc.context(citation.phrase.start) == Context::Prose {
        Certainty::Certain
    } else {
        Certainty::Likely
    }
}

fn owner<'a>(graph: &Graph<'a>, file: &File, name: &Span) -> Option<&'a File> {
    let (before, after) = (&file.doc.text[..name.start], &file.doc.text[name.end..]);
    let is_marked = before.ends_with(['`', '/', ':', '*']) || after.starts_with(['\'', '’']);
    graph.step_owner(file, file.doc.slice(name), is_marked)
}

/// Whether what stands in an owner's place is an ordinary word.
fn is_plain(file: &File, span: &Span) -> bool {
    file.doc.context(span.start) == Context::Prose
        && file.doc.slice(span).chars().all(char::is_alphabetic)
}

/// Whether the text gives a missing step another home: its sentence names another procedure, it
/// is quoted, or another citation of that number, or in that block, has an owner.
fn may_be_anothers(graph: &Graph, file: &File, citation: &Citation) -> bool {
    let doc = &file.doc;
    let names_another = |cited: &Citation| {
        let sentence = doc.sentence_at(cited.phrase.start);
        sentence.tokens.iter().any(|token| {
            let is_slashed = doc.text[..token.start].ends_with('/');
            (is_name(token) || is_slashed)
                && (token.text.ends_with(".md")
                    && citation.noun == Noun::Step
                    && token.text != "SKILL.md"
                    || owner(graph, file, &token.span()).is_some_and(|other| other.id != file.id))
        })
    };
    let block = doc.block_at(citation.phrase.start).span;
    let alike = graph.outline(file).citations.iter().take(MOST_COMPARED).filter(|other| {
        other.noun == citation.noun
            && (other.ordinal.number == citation.ordinal.number
                || block.contains(&other.phrase.start))
    });
    let sentence = doc.sentence_at(citation.phrase.start);
    let quotes = sentence.before(&citation.phrase).iter().filter(|it| it.is_any(&["\"", "“", "”"]));
    quotes.count() % 2 == 1
        || names_another(citation)
        || alike.take(5).any(|other| !Wording::read(doc, other).is_unowned && names_another(other))
}
