//! The names that an earlier library had and today's has not.

use super::lineage::Lineages;
use crate::graph::names::Tombstone;
use crate::graph::{Library, Noun, Symbol};
use crate::paths;
use crate::workspace::FileId;
use rustc_hash::FxHashMap;

/// What is gone since `old`, with no commit between the two to go by. `when` names `old` in messages.
pub fn gone_since(old: &Library, now: &Library, when: &str) -> Vec<Tombstone> {
    let is_kept = |symbol: &Symbol| !now.symbols_named(&symbol.name).is_empty();
    if old.symbols.iter().all(is_kept) && old.symbols.len() <= now.symbols.len() {
        return Vec::new();
    }
    let mut lineages = Lineages::new(old);
    lineages.advance(1, now.uncommitted(&lineages));
    tombstones(old, now, &lineages, when)
}

pub(super) fn tombstones(
    old: &Library,
    now: &Library,
    lineages: &Lineages,
    when: &str,
) -> Vec<Tombstone> {
    let today: FxHashMap<FileId, &String> =
        lineages.by_path.iter().filter_map(|(path, past)| Some((past.origin?, path))).collect();
    let mut gone = Vec::new();
    for symbol in old.symbols.iter().filter(|symbol| symbol.kind != Noun::Plugin) {
        let path = &old.file(symbol.sites[0]).path;
        let heir = today.get(&symbol.sites[0]).copied().filter(|path| {
            let id = now.file_at(path).and_then(|file| now.symbol_of(file));
            id.is_some_and(|id| {
                now.symbol(id).sites.iter().any(|site| now.file(*site).path == **path)
            })
        });
        let is_merely_unread = heir.is_none() && now.listing.exists(path);
        let place = if symbol.kind == Noun::Skill { paths::parent(path) } else { path };
        for name in std::iter::once(&symbol.name).chain(&symbol.alias).filter(|_| !is_merely_unread)
        {
            let lives_on =
                now.symbols_named(name).iter().any(|id| now.symbol(*id).kind == symbol.kind);
            let was_alone = old.symbols_named(name).len() == 1;
            if !lives_on {
                gone.push(Tombstone {
                    kind: symbol.kind,
                    name: name.clone(),
                    was: format!("{when} it was the {} in {place}", symbol.kind.word()),
                    heir: heir.filter(|_| was_alone).cloned(),
                });
            }
        }
    }
    gone
}
