//! Hooks have no names, so they are only counted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Group, Owner, Thing};
use crate::graph::Library;
use crate::graph::plugins::holder;
use crate::paths;
use crate::syntax::Node;
use crate::workspace::{Entry, Kind};

/// People count handlers, events, matchers, commands or scripts.
pub(super) fn groups(library: &Library) -> impl Iterator<Item = (Owner, Thing, Group)> {
    let mut scripts: FxHashMap<&str, usize> = FxHashMap::default();
    for (path, _) in library.listing.iter().filter(|(_, entry)| *entry == Entry::File) {
        let folder = paths::ancestors(path).take(2).find(|it| paths::name(it) == "hooks");
        if let Some(folder) = folder.filter(|_| !path.ends_with(".json")) {
            *scripts.entry(paths::parent(folder)).or_default() += 1;
        }
    }
    let mut groups: FxHashMap<&str, Group> = FxHashMap::default();
    for file in
        library.files.iter().filter(|it| matches!(it.kind, Kind::Hooks | Kind::PluginManifest))
    {
        let Some(events) = file.doc.json().ok().and_then(|root| root.get("hooks")) else {
            continue;
        };
        let Some((event, _)) = events.entries().first() else { continue };
        let matchers = || events.entries().iter().flat_map(|(_, matchers)| matchers.items());
        let handlers = || matchers().flat_map(|it| it.get("hooks").map_or(&[][..], Node::items));
        let commands: FxHashSet<_> =
            handlers().map(|it| it.get("command").and_then(Node::text)).collect();
        let home = holder(file);
        let sizes = [
            handlers().count(),
            events.entries().len(),
            matchers().count(),
            commands.len(),
            scripts.get(home).copied().unwrap_or(commands.len()),
        ];
        for folder in paths::ancestors(&file.path).filter(|_| sizes[0] > 0) {
            let group = groups.entry(folder).or_insert_with(|| Group {
                title: Owner::Folder(folder.into()).title(),
                members: Vec::new(),
                sizes: vec![0; sizes.len()],
                is_exact: true,
                at: file.at(event.inner_span()),
            });
            group.sizes.iter_mut().zip(sizes).for_each(|(sum, size)| *sum += size);
            group.is_exact &= sizes.iter().all(|size| *size == sizes[0]);
        }
    }
    groups.into_iter().map(|(folder, group)| (Owner::Folder(folder.into()), Thing::Hook, group))
}
