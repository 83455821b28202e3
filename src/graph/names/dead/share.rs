//! What one place shows of a dead name holds for its other places: that it is a name, that it was
//! the library's own, or that it is someone else's.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::doubts::{FOREIGN, OPTIONAL, weigh};
use super::{Dead, Part, Sign};
use crate::english::{Page, Stance};
use crate::graph::Certainty::{Likely, Possible};
use crate::graph::names::Form;
use crate::graph::{Graph, Library, Noun};
use crate::paths;
use crate::summary::names::{Name, Written, key};
use crate::summary::scripts;
use crate::syntax::Node;
use crate::workspace::{Entry, File, Kind, Location};

/// How many files of a dead name are looked at: of its own skill, and of the whole library.
const MOST_NAMESAKES: usize = 100;

/// All that the library says of one name.
struct Said {
    first: Location,
    kind: Noun,
    /// Whether an index lists it, or the library's prefix stands before it.
    is_own: bool,
    asserted: usize,
    optional: Vec<Location>,
    foreign: Option<Location>,
}

pub(super) fn share(graph: &Graph, parts: &[Part], dead: &mut Vec<Dead>) {
    let library = graph.library;
    let word = |at: &Location| library.file(at.file).doc.slice(&at.span);
    let open = || parts.iter().flat_map(|part| part.open().map(move |(name, _)| (part, name)));
    let mut said: FxHashMap<&str, Said> = FxHashMap::default();
    let sure = dead
        .iter()
        .filter(|it| it.certainty > Possible && matches!(it.sign, Sign::Form | Sign::Slot(_)));
    let sure = sure.map(|it| {
        let is_indexed = it.sign != Sign::Form && library.file(it.at.file).kind == Kind::Document;
        (it.at.clone(), it.kind, is_indexed || it.name.prefix.is_some())
    });
    let documents = parts.iter().filter(|part| part.file.kind == Kind::Document);
    let linked = documents.flat_map(|part| part.open().map(move |(name, _)| (part, &name.written)));
    let linked = linked.filter(|(part, name)| is_linked(graph, part.file, name));
    let linked = linked.map(|(part, name)| (part.file.at(name.span.clone()), Noun::Skill, true));
    for (first, kind, is_own) in sure.chain(linked) {
        let entry = said.entry(word(&first));
        let entry = entry.or_insert(Said {
            first,
            kind,
            is_own,
            asserted: 0,
            optional: Vec::new(),
            foreign: None,
        });
        (entry.is_own, entry.asserted) = (entry.is_own || is_own, entry.asserted + 1);
    }
    dead.retain(|it| {
        it.certainty > Possible
            || it.doubt.is_some()
            || !is_echo(word(&it.at), &it.name)
            || !said.contains_key(word(&it.at))
    });
    let judged: FxHashSet<_> = dead.iter().map(|it| (it.at.file, it.at.span.start)).collect();
    let keys: FxHashSet<u32> = said.keys().map(|name| key(name)).collect();
    for (part, Name { written: name, .. }) in open().filter(|(_, name)| keys.contains(&name.key)) {
        let (doc, at) = (&part.file.doc, part.file.at(name.span.clone()));
        let Some(said) = said.get_mut(word(&at)) else { continue };
        let is_foreign =
            name.prefix.as_ref().is_some_and(|it| part.scope.plugin(doc.slice(it)).is_none());
        if name.form == Form::Address || is_foreign || name.expects == Some(Noun::Plugin) {
            said.foreign = Some(at);
        } else if is_echo(word(&at), name)
            && library.symbols_named(word(&at)).is_empty()
            && !judged.contains(&(at.file, at.span.start))
        {
            let (name, sign) = (name.clone(), Sign::Elsewhere(said.first.clone()));
            let mut echo = Dead { at, name, kind: said.kind, sign, certainty: Likely, doubt: None };
            weigh(graph, part, &mut echo);
            dead.push(echo);
        }
    }
    for found in dead.iter() {
        match (said.get_mut(word(&found.at)), found.doubt.clone()) {
            (Some(said), Some((at, FOREIGN))) => said.foreign = Some(at),
            (Some(said), Some((at, OPTIONAL))) => said.optional.push(at),
            _ => {}
        }
    }
    let namesakes = namesakes(graph, |name| said.contains_key(name));
    let workflows = LazyCell::new(|| workflows(library));
    let is_plain =
        |it: &&mut Dead| matches!(it.sign, Sign::Form | Sign::Slot(_) | Sign::Elsewhere(_));
    for found in dead.iter_mut().filter(is_plain) {
        let Some(said) = said.get(word(&found.at)) else { continue };
        let paths = namesakes.get(word(&found.at)).map_or(&[][..], Vec::as_slice);
        let own = library.skill_of(library.file(found.at.file)).map_or("", |skill| &skill.folder);
        let near = &paths[paths.partition_point(|path| *path < own)..];
        let mut paths = [near, paths].into_iter().flat_map(|it| it.iter().take(MOST_NAMESAKES));
        if found.name.prefix.is_some() {
            if paths.any(|path| is_qualified_data(graph, found, path)) {
                found.lower(found.at.clone(), "the plugin has data of this name");
            }
            continue;
        }
        let optional = said.optional.first().filter(|_| said.optional.len() * 4 >= said.asserted);
        let doubt =
            (said.foreign.as_ref().map(|at| (at, FOREIGN))).or(optional.map(|at| (at, OPTIONAL)));
        if let Some((at, why)) = doubt.filter(|_| !said.is_own) {
            found.lower(at.clone(), why);
        } else if workflows.contains(word(&found.at)) {
            found.lower(found.at.clone(), "a workflow has this name");
        } else if paths.any(|path| may_be_meant(graph, found, path)) {
            found.lower(found.at.clone(), "a file or a folder that it may mean has this name");
        }
    }
}

/// Whether it is written as names are, with nothing more to show that it is one.
fn is_echo(word: &str, name: &Written) -> bool {
    matches!(name.form, Form::Code | Form::Bold | Form::Slash) && word.contains('-')
}

/// Whether its file links to it as a folder of skills.
fn is_linked(graph: &Graph, file: &File, name: &Written) -> bool {
    (name.form, name.expects) == (Form::Path, Some(Noun::Skill))
        && file.doc.markdown().link_target_at(name.span.start).is_some()
        && graph.stance(file, &name.span) == Stance::Asserted
}

/// The paths whose names, less their endings, are `wanted`, in order.
fn namesakes<'a>(
    graph: &Graph<'a>,
    wanted: impl Fn(&str) -> bool,
) -> FxHashMap<&'a str, Vec<&'a str>> {
    let mut found: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for (path, _) in graph.library.listing.iter() {
        let stem = paths::name(path).split('.').next().unwrap_or_default();
        if wanted(stem) {
            found.entry(stem).or_default().push(path);
        }
    }
    found.values_mut().for_each(|paths| paths.sort_unstable());
    found
}

/// The names that the scripts in `workflows` folders give themselves. They are called as commands are.
fn workflows(library: &Library) -> FxHashSet<String> {
    let is_workflow =
        |path: &&str| paths::name(paths::parent(path)) == "workflows" && path.ends_with(".js");
    let scripts = library.listing.iter().map(|(path, _)| path).filter(is_workflow);
    let name = |path| {
        Some(scripts::workflow_name(str::from_utf8(&library.read(path).ok()?).ok()?)?.to_owned())
    };
    scripts.filter_map(name).collect()
}

/// A plugin may put its prefix before the names of its own workflows, presets and the like.
fn is_qualified_data(graph: &Graph, dead: &Dead, path: &str) -> bool {
    let prefix = dead.name.prefix.as_ref().map(|it| graph.library.file(dead.at.file).doc.slice(it));
    !dead.name.is_slashed
        && dead.name.expects.is_none()
        && [".json", ".yaml", ".yml", ".toml"].iter().any(|ending| path.ends_with(ending))
        && graph.library.plugin_of(path).map(|plugin| plugin.name.as_str()) == prefix
}

/// Only what is near, or of the expected kind, can be meant. An image or a docs page hides no skill.
fn may_be_meant(graph: &Graph, dead: &Dead, path: &str) -> bool {
    let library = graph.library;
    let own = library.skill_of(library.file(dead.at.file));
    let is_text = path.ends_with(".md") || !paths::name(path).contains('.');
    let holder = Noun::of_plural(paths::name(paths::parent(path)));
    let is_script =
        [".sh", ".py", ".js", ".ts", ".mjs"].iter().any(|ending| path.ends_with(ending));
    // An installer may put in its place a page that is written as a skill or a command.
    let declares_it = |file: &File| {
        let word = library.file(dead.at.file).doc.slice(&dead.at.span);
        file.kind == Kind::Other
            && file.page() == Page::Current
            && file.doc.field("name").and_then(Node::text) == Some(word)
    };
    is_text && own.is_some_and(|skill| paths::below(path, &skill.folder).is_some())
        || library.listing.get(&format!("{path}/SKILL.md")).is_some()
        || library.listing.get(path) == Some(Entry::Symlink)
        || library.file_at(path).is_some_and(declares_it)
        || library.file_at(path).is_some_and(|file| file.kind == Kind::Bundled)
            && dead.name.expects.is_none()
        || is_text && holder.is_some_and(|noun| noun != Noun::Skill && !path.starts_with("docs/"))
        || dead.name.expects.is_none()
            && (is_script
                || is_text && paths::name(paths::parent(path)) == "rules"
                || library.listing.get(path) == Some(Entry::Folder) && !path.starts_with("docs/"))
}
