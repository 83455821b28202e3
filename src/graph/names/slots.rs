//! Learns from the library which lists, columns, keys and prefixes hold names.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Certainty, Form, Reference};
use crate::graph::{Library, Noun};
use crate::summary::names::{self, Name, Written, is_compound};
use crate::workspace::{File, Location};

/// Something that names can have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place<'a> {
    /// A list of one file.
    List(u32),
    /// The heading, header or key of lists in any file.
    Title(u32),
    /// Slash commands that open with one word.
    Family(&'a str),
    /// Compounds after a slash.
    Slash,
    /// The names after `prefix:`.
    Prefix(&'a str),
}

/// The distinct entries of one place.
#[derive(Default)]
pub(super) struct Tally<'a> {
    live: FxHashSet<&'a str>,
    dead: FxHashSet<&'a str>,
    /// An entry that resolves and is no ordinary word.
    pub model: Option<(Location, Noun)>,
}

pub(super) type Tallies<'a> = FxHashMap<Place<'a>, Tally<'a>>;

impl<'a> Tally<'a> {
    /// `found` is the kind of the symbol that the entry resolves to.
    pub fn add(&mut self, file: &'a File, name: &Written, found: Option<Noun>) {
        let word = file.doc.slice(&name.span);
        let Some(kind) = found else {
            self.dead.insert(word);
            return;
        };
        self.live.insert(word);
        if self.model.is_none() && (is_compound(word) || name.is_slashed || name.prefix.is_some()) {
            self.model = Some((file.at(name.span.clone()), kind));
        }
    }

    /// Whether at least `fewest` entries resolve, and they are two thirds of all.
    pub fn holds_names(&self, fewest: usize) -> bool {
        self.model.is_some() && self.live.len() >= fewest && self.live.len() >= 2 * self.dead.len()
    }

    /// Whether its entries show that it holds something else.
    pub fn holds_others(&self) -> bool {
        self.dead.len() >= 2 && self.dead.len() > self.live.len()
    }

    /// Whether as many as `fewest` of the entries that resolve are no ordinary words.
    pub fn has_compounds(&self, fewest: usize) -> bool {
        self.live.iter().filter(|name| is_compound(name)).take(fewest).count() == fewest
    }

    pub fn is_all_live(&self) -> bool {
        self.dead.is_empty()
    }
}

/// The places that `name` stands in, nearest first.
pub(super) fn places<'a>(file: &'a File, name: &Name) -> impl Iterator<Item = Place<'a>> + use<'a> {
    let Name { written, slot, .. } = name;
    let prefix = written.prefix.as_ref().map(|prefix| Place::Prefix(file.doc.slice(prefix)));
    let slashed = (written.form == Form::Slash).then(|| file.doc.slice(&written.span));
    let family = slashed.and_then(|word| word.split_once('-')).map(|(first, _)| first);
    [
        prefix,
        slot.and_then(|slot| slot.list).map(Place::List),
        slot.and_then(|slot| slot.title).map(Place::Title),
        family.map(Place::Family),
        family.map(|_| Place::Slash),
    ]
    .into_iter()
    .flatten()
}

/// A plain word is likely a name where it is an entry among names.
pub(super) fn raise_words(
    library: &Library,
    file: &File,
    found: &[Written],
    references: &mut [Reference],
) {
    let is_doubtful = |it: &Reference| {
        it.certainty == Certainty::Possible
            && !it.is_ambiguous
            && matches!(it.form, Form::Bare | Form::Bold | Form::Code | Form::Label)
    };
    if references.len() < 4 || !references.iter().any(is_doubtful) {
        return;
    }
    let kept = library.summary(file).names(file).iter().map(|name| &name.written);
    let mut all: Vec<&Written> = found.iter().chain(kept).collect();
    all.sort_by_key(|name| name.span.start);
    all.dedup_by_key(|name| name.span.start);
    let mut lists: FxHashMap<u32, (Tally, Vec<usize>)> = FxHashMap::default();
    for (name, slot) in all.iter().zip(names::slots(&file.doc, all.iter().copied())) {
        let Some(list) = slot.and_then(|slot| slot.list) else { continue };
        let (tally, members) = lists.entry(list).or_default();
        let own = references.binary_search_by_key(&name.span.start, |it| it.span.start).ok();
        tally.add(file, name, own.map(|own| library.symbol(references[own].to).kind));
        members.extend(own.filter(|own| is_doubtful(&references[*own])));
    }
    for own in lists.into_values().filter(|(tally, _)| tally.holds_names(4)).flat_map(|it| it.1) {
        (references[own].certainty, references[own].why) =
            (Certainty::Likely, "it is listed among names");
    }
}
