//! The names that are nearly a given one: but for a number, a slip or a plural.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Library, Noun, SkillNumber, SymbolId};

/// How many names on either side, in each order, are compared.
const NEIGHBOURS: usize = 4;

pub(super) struct Likeness {
    /// The skills by their names without numbers. Empty unless the library numbers its skills.
    unnumbered: FxHashMap<String, Vec<SymbolId>>,
    /// The names in order, forwards and backwards. A slip leaves one end or the other intact.
    orders: OnceLock<[Vec<(String, SymbolId)>; 2]>,
    /// The first words of compound names.
    families: FxHashSet<String>,
}

impl Likeness {
    pub fn new(library: &Library) -> Self {
        let symbols = || library.symbols.iter().enumerate().map(|(id, it)| (it, SymbolId(id)));
        let mut unnumbered: FxHashMap<String, Vec<SymbolId>> = FxHashMap::default();
        for (skill, id) in symbols().filter(|(symbol, _)| symbol.kind == Noun::Skill) {
            if let Some(rest) = without_number(&skill.name) {
                unnumbered.entry(rest).or_insert_with(|| Vec::with_capacity(1)).push(id);
            }
        }
        if unnumbered.values().map(Vec::len).sum::<usize>() * 20 < library.count_of(Noun::Skill) {
            unnumbered.clear();
        }
        let firsts = library.symbols.iter().filter_map(|symbol| symbol.name.split_once('-'));
        let families = firsts.map(|(first, _)| first.to_owned()).collect();
        Self { unnumbered, orders: OnceLock::new(), families }
    }

    fn orders(&self, library: &Library) -> &[Vec<(String, SymbolId)>; 2] {
        let order = |side| {
            let names = library.symbols.iter().map(|symbol| read_from(side, &symbol.name));
            let mut names: Vec<_> = names.zip((0..).map(SymbolId)).collect();
            names.sort_unstable();
            names
        };
        self.orders.get_or_init(|| [0, 1].map(order))
    }

    pub fn is_family(&self, first: &str) -> bool {
        self.families.contains(first)
    }

    /// Whether some name is `words` with more words before it.
    pub fn ends_a_name(&self, library: &Library, words: &str) -> bool {
        let (backwards, ending) = (&self.orders(library)[1], read_from(1, &format!("-{words}")));
        let next = backwards.get(backwards.partition_point(|(name, _)| *name < ending));
        next.is_some_and(|(name, _)| name.starts_with(&ending))
    }

    pub fn is_numbered(&self) -> bool {
        !self.unnumbered.is_empty()
    }

    pub fn renumbered(&self, name: &str) -> &[SymbolId] {
        let rest = self.is_numbered().then(|| without_number(name)).flatten();
        rest.and_then(|rest| self.unnumbered.get(&rest)).map_or(&[], Vec::as_slice)
    }

    /// The one symbol that differs by a slip or a plural, if the name is long enough for that to be
    /// no coincidence.
    pub fn misspelt(&self, library: &Library, name: &str) -> Option<SymbolId> {
        let singular = |name: &str| name.replace("ies", "y").replace('s', "").replace('_', "-");
        let near = self.orders(library).iter().enumerate().flat_map(|(side, names)| {
            let key = read_from(side, name);
            let at = names.partition_point(|(other, _)| *other < key);
            &names[at.saturating_sub(NEIGHBOURS)..names.len().min(at + NEIGHBOURS)]
        });
        let mut alike = near.map(|(_, id)| *id).filter(|id| {
            let other = &library.symbol(*id).name;
            name.len() >= 8
                && name.len().abs_diff(other.len()) <= 2
                && other != name
                && (strsim::damerau_levenshtein(name, other) == 1
                    || singular(name) == singular(other))
        });
        let first = alike.next()?;
        alike.all(|id| library.symbol(id).name == library.symbol(first).name).then_some(first)
    }
}

fn read_from(side: usize, name: &str) -> String {
    if side == 0 { name.to_owned() } else { name.chars().rev().collect() }
}

/// `mapper` for `2-m-mapper` or `-1-3-mapper`, `kit-tasks` for `kit-05-tasks`. `None` without a number.
fn without_number(name: &str) -> Option<String> {
    if !name.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Some((_, _, rest)) = SkillNumber::of_folder(name) {
        return Some(rest.to_owned());
    }
    let parts: Vec<&str> = name.split(['-', '_', '.']).filter(|part| !part.is_empty()).collect();
    let at = parts.iter().take(2).position(|part| is_number(part.trim_start_matches("phase")))?;
    let rest = parts[at + 1..].iter().skip_while(|part| is_number(part) || part.len() == 1);
    let mut kept: Vec<&str> = rest.copied().collect();
    if kept.is_empty() {
        return None;
    }
    let prefix = parts[..at].iter().filter(|part| !matches!(**part, "neg1" | "minus1"));
    let word = parts[at].starts_with("phase").then_some("phase");
    kept.splice(..0, prefix.copied().chain(word));
    Some(kept.join("-"))
}

fn is_number(part: &str) -> bool {
    (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
}
