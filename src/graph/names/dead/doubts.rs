//! What speaks against a dead name being a fault, in its own place.

use super::{Dead, Part, Sign};
use crate::client;
use crate::english::names::{IDENTIFIERS, INDEFINITE, INSTALLS, OTHER_THINGS, is_stand_in};
use crate::english::{Scope, Stance};
use crate::graph::Certainty::{Certain, Likely, Possible};
use crate::graph::names::Form;
use crate::graph::{Graph, Noun};
use crate::syntax::{Context, Token};
use crate::wording::is_any;
use crate::workspace::{File, Location};

pub(super) const FOREIGN: &str = "it is said to come from elsewhere";
pub(super) const OPTIONAL: &str = "it may be installed separately";

/// Lowers the certainty of `dead` by what its own place shows.
pub(super) fn weigh(graph: &Graph, part: &Part, dead: &mut Dead) {
    let file = part.file;
    if dead.certainty == Possible {
        return;
    }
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
        Stance::Optional => (Possible, OPTIONAL),
        Stance::Foreign => (Possible, FOREIGN),
    };
    (dead.certainty, dead.doubt) =
        (dead.certainty.min(certainty), Some((file.at(reading.cue), why)));
}

impl Dead {
    pub(super) fn lower(&mut self, at: Location, why: &'static str) {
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
        || ["/*", ".<", ".*", ".{"].iter().any(|rest| after.starts_with(rest))
            && !after.starts_with(".**")
        || after.starts_with('*') && !after.starts_with("**")
        || after.starts_with(['-', '_']) && !after.starts_with("--") && !after.starts_with("->")
        || word.contains(char::is_uppercase);
    // "name-of-the-skill", in any language, unless the library's own names end so.
    let is_blank = name.form == Form::Key && {
        let ending = format!("-{}", dead.kind.word());
        word.ends_with(&ending)
            && !graph.library.symbols.iter().take(500).any(|it| it.name.ends_with(&ending))
    };
    if is_pattern
        || is_blank
        || is_stand_in(word)
        || is_any(name.word_before(&doc.text), INDEFINITE)
    {
        return Some("it stands for any name");
    }
    let next = || doc.sentence_at(name.span.start).after(&name.span).first().copied();
    if name.expects.is_none()
        && !name.is_slashed
        && next().is_some_and(|it| it.is_any(OTHER_THINGS))
    {
        return Some("the text calls it something else");
    }
    if name.form == Form::Bare && doc.markdown().link_around(&name.span).is_some() {
        return Some("the link shows what is meant");
    }
    if name.form == Form::Bare
        && name.expects.is_some()
        && graph.likeness().ends_a_name(graph.library, word)
    {
        return Some("it may be short for a longer name");
    }
    if let Some(prefix) = &name.prefix {
        let sentence = doc.sentence_at(prefix.start);
        let mut near =
            sentence.before(prefix).iter().rev().take(3).chain(sentence.after(&name.span).first());
        let is_other =
            name.expects.is_none() && !name.is_slashed && near.any(|it| it.is_any(IDENTIFIERS));
        let home = part.scope.plugin(doc.slice(prefix)).filter(|_| dead.sign == Sign::Form);
        let is_there = |path: String| {
            home.and_then(|home| crate::paths::join(home, &path))
                .is_some_and(|path| graph.library.listing.get(&path).is_some())
        };
        if [format!("skills/{word}"), format!("agents/{word}.md"), format!("commands/{word}.md")]
            .into_iter()
            .any(is_there)
        {
            return Some("the plugin has a file or a folder of this name, which was not loaded");
        }
        if home.is_some_and(|home| !home.is_empty() && !graph.library.listing.exists(home)) {
            return Some("the whole plugin is missing, which is one fault");
        }
        let is_served = is_there(".mcp.json".into()) && !is_there("commands".into());
        if is_served && name.is_slashed && name.expects == Some(Noun::Command) {
            return Some("the plugin's server may offer it");
        }
        return (is_marker(&doc.text[..prefix.start], after) || is_other)
            .then_some("it is a marker or an identifier");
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
    if dead.sign == Sign::Form
        && (sentence.tokens.iter().any(is_fetched) || doc.slice(&sentence.span).contains("://"))
    {
        return Some(OPTIONAL);
    }
    let is_sampled = |other: &crate::summary::names::Name| {
        other.written.form == Form::Declaration && doc.slice(&other.written.span) == word
    };
    if part.names.iter().take(2000).any(is_sampled) {
        return Some("a sample in this file declares it");
    }
    let has_kind =
        dead.kind != Noun::Agent || graph.library.symbols.iter().any(|it| it.kind == Noun::Agent);
    (!has_kind).then_some("the library has no agents, so it is someone else's")
}

/// Whether the text around a prefixed name makes it a comment's marker, a tag, or part of a
/// package's coordinates, as in `org.example.studio:kiln`.
fn is_marker(before: &str, after: &str) -> bool {
    before.trim_end_matches([' ', '/']).ends_with("<!--")
        || ["// ", "/* ", "<", "</"].iter().any(|comment| before.ends_with(comment))
        || before.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
        || after
            .strip_prefix([':', '.'])
            .is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
}
