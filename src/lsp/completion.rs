//! Completes frontmatter keys, the paths and anchors of links, and names.

use serde_json::{Value, json};

use super::positions;
use crate::graph::links::anchors;
use crate::graph::{Library, Noun};
use crate::paths;
use crate::summary::names::NAME;
use crate::syntax::Fence;
use crate::workspace::{Entry, File, Kind};

/// A label and what to show beside it.
type Choice = (String, &'static str);

pub(super) fn at(library: &Library, file: &File, offset: usize) -> Value {
    let doc = &file.doc;
    let before = &doc.text[doc.line_at(offset).start.min(offset)..offset];
    let word = NAME.trailing(before);
    let frontmatter = doc.frontmatter();
    let in_frontmatter = offset < frontmatter.body_start || frontmatter.fence == Fence::Unclosed;
    let link = before.rsplit_once("](").map(|it| it.1).filter(|it| !it.contains([')', ' ']));
    let (typed, choices) = match link {
        Some(link) => in_link(library, file, link),
        None if in_frontmatter && word == before => (word, keys(file)),
        None => (word, names(library, &before[..before.len() - word.len()], in_frontmatter)),
    };
    let range = positions::range(doc, &(offset - typed.len()..offset));
    let item = |(label, detail): Choice| json!({"label": label, "detail": detail, "textEdit": {"range": range, "newText": label}});
    choices.into_iter().map(item).collect()
}

fn keys(file: &File) -> Vec<Choice> {
    let profile = file.client.profile();
    let keys = match file.kind {
        Kind::Skill => profile.skill.keys,
        Kind::Agent => profile.agent.keys,
        Kind::Command => profile.command.keys,
        _ => &[],
    };
    let unused = keys.iter().filter(|(key, _)| file.doc.field(key).is_none());
    unused.map(|(key, _)| (format!("{key}: "), "key")).collect()
}

fn in_link<'a>(library: &Library, file: &File, link: &'a str) -> (&'a str, Vec<Choice>) {
    let from_here = |path: &str| paths::join(paths::parent(&file.path), path);
    if let Some((path, typed)) = link.split_once('#') {
        let page = if path.is_empty() {
            Some(file)
        } else {
            from_here(path).and_then(|it| library.file_at(&it))
        };
        let all = page.into_iter().flat_map(|page| anchors(&page.doc));
        return (typed, all.map(|(anchor, _)| (anchor, "section")).collect());
    }
    let (folder, typed) = link.rsplit_once('/').unwrap_or(("", link));
    let folder = from_here(folder);
    let children =
        library.listing.iter().filter(|(path, _)| Some(paths::parent(path)) == folder.as_deref());
    let mut choices: Vec<Choice> = (children.map(|(path, entry)| {
        let name = paths::name(path).replace(' ', "%20");
        if entry == Entry::Folder { (name + "/", "folder") } else { (name, "file") }
    }))
    .collect();
    choices.sort_unstable();
    (typed, choices)
}

/// In prose a name is offered only after a mark, so that ordinary words are left alone.
fn names(library: &Library, lead: &str, in_frontmatter: bool) -> Vec<Choice> {
    let prefix = lead.strip_suffix(':').map(|it| NAME.trailing(it));
    let fitting = library.symbols.iter().filter(|symbol| match prefix {
        Some(prefix) => {
            symbol.kind != Noun::Plugin
                && symbol.plugin.is_some_and(|it| library.plugins[it].name == prefix)
        }
        None if lead.ends_with('/') => symbol.kind != Noun::Agent,
        None => in_frontmatter || lead.ends_with(['`', '*', '"', '(', '[']),
    });
    fitting.map(|symbol| (symbol.name.clone(), symbol.kind.word())).collect()
}
