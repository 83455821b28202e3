//! How the costs differ from those of an earlier commit.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Cost, Part, Stats};
use crate::error::Result;
use crate::graph::Library;

#[derive(Serialize)]
pub struct Change {
    pub(super) revision: String,
    /// Now less then.
    pub(super) tokens: Cost,
    /// With the greatest growth of the listing first.
    pub(super) parts: Vec<Changed>,
}

#[derive(Serialize)]
pub(super) struct Changed {
    name: String,
    kind: &'static str,
    pub plugin: String,
    path: String,
    pub status: &'static str,
    pub tokens: Cost,
}

impl Change {
    /// From where the current branch left `revision` to `now`, the stats of `library`.
    pub fn since(library: &Library, now: &Stats, revision: &str) -> Result<Self> {
        let then = Stats::of(&library.at_branch_point(revision)?);
        let mut sides: BTreeMap<&str, [Option<&Part>; 2]> = BTreeMap::new();
        for (side, stats) in [&then, now].into_iter().enumerate() {
            for part in &stats.parts {
                sides.entry(&part.path).or_default()[side] = Some(part);
            }
        }
        let mut parts: Vec<Changed> = sides.into_values().filter_map(changed).collect();
        parts.sort_by_key(|part| part.tokens.figures().map(|figure| -figure));
        let tokens = now.total.tokens.plus(-1, then.total.tokens);
        Ok(Self { revision: revision.to_owned(), tokens, parts })
    }
}

fn changed([then, now]: [Option<&Part>; 2]) -> Option<Changed> {
    let cost = |part: Option<&Part>| part.map(|part| part.tokens).unwrap_or_default();
    let (part, status) = match (then, now) {
        (Some(then), Some(now)) => (Some(now).filter(|_| now.tokens != then.tokens)?, "changed"),
        (None, _) => (now?, "added"),
        (_, None) => (then?, "removed"),
    };
    Some(Changed {
        name: part.name.clone(),
        kind: part.kind,
        plugin: part.plugin.clone(),
        path: part.path.clone(),
        status,
        tokens: cost(now).plus(-1, cost(then)),
    })
}

impl Changed {
    pub(super) fn label(&self) -> String {
        super::label(&self.name, self.kind)
    }
}
