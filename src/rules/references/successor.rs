//! Works out which skill a dead name was meant for.

use super::only;
use crate::graph::skills::{Sign, Unknown};
use crate::graph::{Graph, Skill};
use crate::workspace::File;

/// The only skill that fits, and whether that is certain.
pub fn successor<'a>(
    graph: &'a Graph,
    file: &File,
    unknown: &Unknown,
) -> Option<(&'a Skill, bool)> {
    let library = graph.library;
    let name = file.doc.slice(&unknown.span);
    if unknown.sign == Sign::Renumbered {
        let mut namesakes: Vec<&Skill> = graph.skill_index().renumbered(library, name).collect();
        namesakes.dedup_by_key(|skill| &skill.id);
        return match namesakes[..] {
            [skill] => Some((skill, true)),
            _ => None,
        };
    }
    let others = library.skills.iter().filter(|skill| skill.file != file.id);
    only(others.filter(|skill| is_misspelling(name, &skill.id))).map(|skill| (skill, false))
}

/// A slip or a plural, in a name that is long enough for that to be no coincidence.
fn is_misspelling(name: &str, id: &str) -> bool {
    let singular =
        |name: &str| name.replace("ies", "y").replace('s', "").replace('_', "-").to_lowercase();
    name.len() >= 8
        && name.len().abs_diff(id.len()) <= 2
        && name.as_bytes()[..2].eq_ignore_ascii_case(&id.as_bytes()[..2])
        && (strsim::damerau_levenshtein(name, id) == 1 || singular(name) == singular(id))
}
