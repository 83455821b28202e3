//! New text for links and paths, when what they lead to moves or they do.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::{Draft, Edit, Fates, Reason};
use crate::graph::links::{Base, LinkMention, anchors};
use crate::paths;
use crate::syntax::Document;

/// The edit that makes `link`, which is written in `text`, lead from `folder` to `target`.
pub(super) fn edit(
    fates: &impl Fates,
    text: &str,
    link: &LinkMention,
    folder: &str,
    target: Option<&str>,
) -> Option<Edit> {
    let written = Some(&text[link.span.clone()]).filter(|written| !written.is_empty())?;
    let new = match target {
        Some(target) => same_route(fates, link, written, folder, target)
            .unwrap_or_else(|| link.spell_from(text, folder, target)),
        None => out_of_the_library(link, written, folder)?,
    };
    (new != written).then(|| Edit::sure(link.span.clone(), new))
}

/// Leaves only the label of an inline link, and points at what is left to reword.
pub(super) fn unlink(doc: &Document, mention: &LinkMention) -> Vec<Edit> {
    let link = mention.form.is_link().then(|| doc.markdown().link_target_at(mention.span.start));
    match link.flatten().filter(|link| doc.slice(&link.span).ends_with(')')) {
        Some(link) => vec![
            Edit::sure(link.span.start..link.label.start, ""),
            Edit::remark(link.label.clone(), Reason::Reword),
            Edit::sure(link.label.end..link.span.end, ""),
        ],
        None => vec![Edit::remark(mention.span.clone(), Reason::Reword)],
    }
}

/// Makes those of `links` that stay within the text of `draft` follow the headings that it changes.
pub fn follow_own_anchors(draft: &mut Draft, links: &[LinkMention]) {
    let changed = changed_anchors(draft);
    let own = links.iter().filter(|link| link.target.as_ref() == Some(&draft.path));
    draft.add(own.filter_map(|link| new_anchor(&draft.doc, link, &changed)).collect::<Vec<_>>());
}

pub(super) fn new_anchor(
    doc: &Document,
    link: &LinkMention,
    changed: &FxHashMap<String, String>,
) -> Option<Edit> {
    let span = link.anchor.clone()?;
    let written = percent_decode_str(doc.slice(&span)).decode_utf8_lossy().to_lowercase();
    Some(Edit::sure(span, changed.get(&written)?))
}

/// The anchors that change with their headings, from old to new.
pub(super) fn changed_anchors(draft: &Draft) -> FxHashMap<String, String> {
    let in_heading = |edit: &&Edit| draft.doc.markdown().heading_at(edit.span.start).is_some();
    // Headings are paired by their order, so none may come or go.
    let within =
        draft.made().filter(in_heading).filter(|edit| !draft.doc.slice(&edit.span).contains('\n'));
    let within: Vec<Edit> = within.cloned().collect();
    if within.is_empty() {
        return FxHashMap::default();
    }
    let after = Document::new(Draft::new(&draft.path, &draft.doc, within).text());
    let (old, new) = (anchors(&draft.doc), anchors(&after));
    let pairs = old.iter().zip(&new).filter(|_| old.len() == new.len());
    pairs
        .filter(|(old, new)| old.0 != new.0)
        .map(|(old, new)| (old.0.clone(), new.0.clone()))
        .collect()
}

/// `written` with only its renamed folders changed, if that still leads from `folder` to `target`.
/// The author's way of spelling a path then survives, roundabout or not.
fn same_route(
    fates: &impl Fates,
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
        let moved = fates.destination(&reached);
        let is_renamed =
            !matches!(name, "" | "." | "..") && paths::name(&moved) != paths::name(&reached);
        names.push(if is_renamed { paths::name(&moved) } else { name }.to_owned());
    }
    let route = names.join("/");
    let leads_to = paths::join(folder, &percent_decode_str(&route).decode_utf8_lossy())?;
    (leads_to == target).then(|| format!("{variable}{route}"))
}

/// A link that climbs out of the library climbs as far from its new folder.
fn out_of_the_library(link: &LinkMention, written: &str, folder: &str) -> Option<String> {
    let way_up =
        |folder: &str| "../".repeat(folder.split('/').filter(|name| !name.is_empty()).count());
    Some(way_up(folder) + written.strip_prefix(&way_up(&link.folder))?)
}
