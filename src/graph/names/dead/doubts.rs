//! What speaks against a dead name being a fault: in its own place, and wherever else it stands.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dead, Part, Sign};
use crate::client;
use crate::english::names::{IDENTIFIERS, INDEFINITE, INSTALLS, is_stand_in};
use crate::english::{Scope, Stance};
use crate::graph::Certainty::{Certain, Likely, Possible};
use crate::graph::names::Form;
use crate::graph::{Graph, Noun};
use crate::paths;
use crate::syntax::{Context, Token};
use crate::wording::is_any;
use crate::workspace::{Entry, File, Location};

const FOREIGN: &str = "it is said to come from elsewhere";

/// Lowers the certainty of `dead` by what its own place shows.
pub(super) fn weigh(graph: &Graph, part: &Part, dead: &mut Dead) {
    if dead.certainty == Possible {
        return;
    }
    let file = part.file;
    let is_proven = matches!(dead.sign, Sign::Gone(_) | Sign::Renumbered(_));
    let own = if is_proven { explained(graph, file, dead) } else { no_name(graph, part, dead) };
    if let Some(why) = own {
        return dead.lower(dead.at.clone(), why);
    }
    // The client reads its keys whatever the words around them say.
    if dead.name.form == Form::Key && file.doc.context(dead.at.span.start) == Context::Frontmatter {
        return;
    }
    let Some(reading) = graph.reading(file, &dead.at.span) else { return };
    let (certainty, why) = match reading.stance {
        Stance::Past => (Possible, "the text speaks of the past"),
        _ if matches!(dead.sign, Sign::Gone(_)) => (Likely, "the text may not rely on it"),
        Stance::Planned => (Possible, "it is planned"),
        _ if is_proven && reading.scope > Scope::Sentence => return,
        Stance::Optional | Stance::Example if dead.certainty == Certain && dead.name.is_slashed => {
            (
                if reading.scope == Scope::Heading { Likely } else { Possible },
                "it may be an example",
            )
        }
        Stance::Example | Stance::Asserted => (Possible, "it is an example"),
        Stance::Optional | Stance::Foreign => (Possible, FOREIGN),
    };
    (dead.certainty, dead.doubt) =
        (dead.certainty.min(certainty), Some((file.at(reading.cue), why)));
}

impl Dead {
    fn lower(&mut self, at: Location, why: &'static str) {
        (self.certainty, self.doubt) = (Possible, Some((at, why)));
    }
}

/// A sentence or a row with the old name and the new one explains the change.
fn explained(graph: &Graph, file: &File, dead: &Dead) -> Option<&'static str> {
    let heir = &graph.library.symbol(graph.successor(dead)?).name;
    let start = dead.at.span.start;
    let row = file.doc.markdown().cell_at(start).map(|(_, row, _)| row.span.clone());
    let span = row.unwrap_or_else(|| file.doc.sentence_at(start).span);
    let is_named =
        file.doc.tokens(&span).iter().any(|token| token.text.trim_start_matches('/') == heir);
    is_named.then_some("the new name stands beside it")
}

/// Why the word may be no name at all, or the name of something that is not the library's to have.
fn no_name(graph: &Graph, part: &Part, dead: &Dead) -> Option<&'static str> {
    let (doc, name) = (&*part.file.doc, &dead.name);
    let (word, after) = (doc.slice(&name.span), &doc.text[name.span.end..]);
    let is_pattern = after.starts_with(['<', '{', '[', '$', '(', '=', '/'])
        && name.form != Form::Path
        || after.starts_with('*') && !after.starts_with("**")
        || after.starts_with(['-', '_']) && !after.starts_with("--") && !after.starts_with("->")
        || word.contains(char::is_uppercase);
    if is_pattern || is_stand_in(word) || is_any(name.word_before(&doc.text), INDEFINITE) {
        return Some("it stands for any name");
    }
    if let Some(prefix) = &name.prefix {
        let sentence = doc.sentence_at(prefix.start);
        let mut near =
            sentence.before(prefix).iter().rev().take(3).chain(sentence.after(&name.span).first());
        let is_marker = doc.text[..prefix.start].trim_end_matches([' ', '/']).ends_with("<!--")
            || after
                .strip_prefix([':', '.'])
                .is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let is_other =
            name.expects.is_none() && !name.is_slashed && near.any(|it| it.is_any(IDENTIFIERS));
        return (is_marker || is_other).then_some("it is a marker or an identifier");
    }
    if client::is_built_in_command(word) || client::is_built_in_agent(word) || client::is_key(word)
    {
        return Some("the client has it");
    }
    let market = graph.library.file_at(".claude-plugin/marketplace.json");
    if market.and_then(|file| file.doc.json().ok()?.get("name")?.text()) == Some(word) {
        return Some("it is the name of the marketplace");
    }
    let sentence = doc.sentence_at(name.span.start);
    let is_fetched = |token: &Token| token.is_any(INSTALLS) || token.text.contains(" install ");
    if dead.sign == Sign::Form && (sentence.tokens.iter().any(is_fetched) || doc.slice(&sentence.span).contains("://")) {
        return Some(FOREIGN);
    }
    let is_sampled = |other: &&crate::summary::names::Name| {
        other.written.form == Form::Declaration && doc.slice(&other.written.span) == word
    };
    if part.open.iter().take(2000).any(is_sampled) {
        return Some("a sample in this file declares it");
    }
    let has_kind =
        dead.kind != Noun::Agent || graph.library.symbols.iter().any(|it| it.kind == Noun::Agent);
    (!has_kind).then_some("the library has no agents, so it is someone else's")
}

/// What one place shows of a name holds for its other places: that it is one, or that it is not ours.
pub(super) fn share(graph: &Graph, parts: &[Part], dead: &mut Vec<Dead>) {
    let library = graph.library;
    let word = |dead: &Dead| library.file(dead.at.file).doc.slice(&dead.at.span);
    let is_plain =
        |dead: &Dead| dead.name.prefix.is_none() && matches!(dead.sign, Sign::Form | Sign::Slot(_));
    let mut firsts: FxHashMap<&str, (Location, Noun)> = FxHashMap::default();
    for found in dead
        .iter()
        .filter(|it| it.certainty > Possible && matches!(it.sign, Sign::Form | Sign::Slot(_)))
    {
        firsts.entry(word(found)).or_insert((found.at.clone(), found.kind));
    }
    let mut doubts: FxHashMap<&str, (Location, &str)> = FxHashMap::default();
    for found in dead.iter().filter(|it| it.doubt.as_ref().is_some_and(|(_, why)| *why == FOREIGN))
    {
        doubts.extend(found.doubt.clone().map(|doubt| (word(found), doubt)));
    }
    let judged: FxHashSet<_> = dead.iter().map(|it| (it.at.file, it.at.span.start)).collect();
    for (part, name) in
        parts.iter().flat_map(|part| part.open.iter().map(move |it| (part, &it.written)))
    {
        let (text, at) = (part.file.doc.slice(&name.span), part.file.at(name.span.clone()));
        let Some((first, kind)) = firsts.get(text) else { continue };
        let prefix = name.prefix.as_ref().map(|prefix| part.file.doc.slice(prefix));
        if name.form == Form::Address || prefix.is_some_and(|it| part.scope.plugin(it).is_none()) {
            doubts.insert(text, (at, "it is fetched from elsewhere here"));
        } else if matches!(name.form, Form::Code | Form::Bold | Form::Slash)
            && text.contains('-')
            && library.symbols_named(text).is_empty()
            && !judged.contains(&(at.file, at.span.start))
        {
            let sign = Sign::Elsewhere(first.clone());
            let mut more =
                Dead { at, name: name.clone(), kind: *kind, sign, certainty: Likely, doubt: None };
            weigh(graph, part, &mut more);
            doubts
                .extend(more.doubt.clone().filter(|(_, why)| *why == FOREIGN).map(|it| (text, it)));
            dead.push(more);
        }
    }
    let namesakes = namesakes(graph, |name| firsts.contains_key(name));
    for found in dead.iter_mut().filter(|it| is_plain(it) || matches!(it.sign, Sign::Elsewhere(_)))
    {
        let mut paths = namesakes.get(word(found)).into_iter().flatten();
        if let Some((at, why)) = doubts.get(word(found)) {
            found.lower(at.clone(), why);
        } else if paths.any(|path| may_be_meant(graph, found, path)) {
            found.lower(found.at.clone(), "a file or a folder that it may mean has this name");
        }
    }
}

/// The paths whose names, less their endings, are `wanted`.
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
    found
}

/// Only what is near, or of the expected kind, can be meant. An image or a docs page hides no skill.
fn may_be_meant(graph: &Graph, dead: &Dead, path: &str) -> bool {
    let library = graph.library;
    let own = library.skill_of(library.file(dead.at.file));
    let is_text = path.ends_with(".md") || !paths::name(path).contains('.');
    let holder = Noun::of_plural(paths::name(paths::parent(path)));
    let is_script =
        [".sh", ".py", ".js", ".ts", ".mjs"].iter().any(|ending| path.ends_with(ending));
    is_text && own.is_some_and(|skill| paths::below(path, &skill.folder).is_some())
        || library.listing.get(&format!("{path}/SKILL.md")).is_some()
        || library.listing.get(path) == Some(Entry::Symlink)
        || library.file_at(path).is_some_and(|file| file.kind == crate::workspace::Kind::Bundled)
            && dead.name.expects.is_none()
        || is_text && holder.is_some_and(|noun| noun != Noun::Skill && !path.starts_with("docs/"))
        || dead.name.expects.is_none()
            && (is_script
                || library.listing.get(path) == Some(Entry::Folder) && !path.starts_with("docs/"))
}
