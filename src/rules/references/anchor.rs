//! Judges the `#anchor` of a link whose file exists.

use percent_encoding::percent_decode_str;

use super::{is_placeholder, is_template, only};
use crate::graph::Graph;
use crate::graph::counts::starting_in;
use crate::graph::links::{LinkMention, loose};
use crate::graph::phases::Meaning;
use crate::rules::{Finding, Proof};
use crate::syntax::Span;
use crate::workspace::File;

pub fn dead_anchor(graph: &Graph, file: &File, link: &LinkMention) -> Option<Finding> {
    let span = link.anchor.clone()?;
    let target = graph.library.file_at(link.target.as_ref()?)?;
    let written = percent_decode_str(file.doc.slice(&span)).decode_utf8_lossy();
    let wanted = loose(written.trim_start_matches("user-content-"));
    let is_line = written.strip_prefix('L').is_some_and(|rest| rest.starts_with(char::is_numeric));
    if !target.is_markdown()
        || target.unreadable.is_some()
        || is_line
        || matches!(&*wanted, "" | "top" | "readme")
    {
        return None;
    }
    let anchors = graph.link_index().anchors(target);
    if anchors.has(&wanted) || is_placeholder(&written) || is_template(file) {
        return None;
    }

    let place =
        if target.id == file.id { "this file".into() } else { format!("`{}`", target.path) };
    let finding = Finding::warning(file.at(span), format!("{place} has no heading `#{written}`"));
    let Some((anchor, heading)) = only(anchors.but_for_numbers(&wanted)) else {
        return Some(finding.help("Link to a heading that is there, or restore this one."));
    };
    // Then the heading is wrong and the link is right.
    if has_wrong_phase(graph, target, heading) {
        return None;
    }
    Some(
        finding
            .evidence(target.at(heading.clone()), "the same heading but for its number")
            .replace(anchor, Proof::Spelling),
    )
}

fn has_wrong_phase(graph: &Graph, file: &File, heading: &Span) -> bool {
    starting_in(graph.phases(file), heading, |phase| &phase.span).iter().any(
        |phase| matches!(&phase.meaning, Meaning::Proven(proof) if proof.phase != phase.number),
    )
}
