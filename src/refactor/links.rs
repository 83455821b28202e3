//! New text for links and paths, when what they lead to moves or they do.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::{Edit, Mapping};
use crate::graph::links::{Base, LinkMention, anchors};
use crate::paths;
use crate::syntax::Document;

/// The edit for `link`, which is written in `text`, the file at `path`.
pub(super) fn edit(mapping: &Mapping, path: &str, text: &str, link: &LinkMention) -> Option<Edit> {
    // A link that is already broken keeps its aim, but a plain path to nothing has no known base.
    if link.span.is_empty() || !link.exists && !link.form.is_link() {
        return None;
    }
    let written = &text[link.span.clone()];
    let folder = match link.base {
        Base::File => paths::parent(&mapping.destination(path)).to_owned(),
        Base::Siblings => {
            let named = paths::join(&link.folder, written.split('/').next()?)?;
            paths::parent(&mapping.destination(&named)).to_owned()
        }
        _ => mapping.destination(&link.folder),
    };
    let new = match &link.target {
        Some(old) => {
            let target = mapping.destination(old);
            if target == *old && folder == link.folder {
                return None;
            }
            same_route(mapping, link, written, &folder, &target)
                .unwrap_or_else(|| link.spell_from(text, &folder, &target))
        }
        None => out_of_the_library(link, written, &folder)?,
    };
    (new != written).then(|| Edit::new(link.span.clone(), new, true))
}

/// The anchors that changed with their headings, from old to new.
pub(super) fn changed_anchors(before: &Document, after: &str) -> FxHashMap<String, String> {
    let (old, new) = (anchors(before), anchors(&Document::new(after)));
    let pairs = old.iter().zip(&new).filter(|_| old.len() == new.len());
    pairs
        .filter(|(old, new)| old.0 != new.0)
        .map(|(old, new)| (old.0.clone(), new.0.clone()))
        .collect()
}

/// `written` with only its renamed folders changed, if that still leads from `folder` to `target`.
/// The author's way of spelling a path then survives, roundabout or not.
fn same_route(
    mapping: &Mapping,
    link: &LinkMention,
    written: &str,
    folder: &str,
    target: &str,
) -> Option<String> {
    let (variable, route) =
        written.split_at(if let Base::Variable(length) = link.base { length } else { 0 });
    let mut reached = link.folder.clone();
    let mut names = Vec::new();
    for name in route.split('/') {
        reached = paths::join(&reached, &percent_decode_str(name).decode_utf8_lossy())?;
        let moved =
            mapping.changes.moves.get(&reached).filter(|_| !matches!(name, "" | "." | ".."));
        let renamed = moved.map(|to| paths::name(to)).filter(|new| *new != paths::name(&reached));
        names.push(renamed.unwrap_or(name));
    }
    let route = names.join("/");
    let leads_to = paths::join(folder, &percent_decode_str(&route).decode_utf8_lossy())?;
    (leads_to == target).then(|| format!("{variable}{route}"))
}

/// A link that climbs out of the library climbs less from a shallower folder.
fn out_of_the_library(link: &LinkMention, written: &str, folder: &str) -> Option<String> {
    let depth = |folder: &str| folder.split('/').filter(|name| !name.is_empty()).count();
    let lost = depth(&link.folder).checked_sub(depth(folder))?;
    written.strip_prefix(&"../".repeat(lost)).map(String::from)
}
