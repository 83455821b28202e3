//! What the client shows the model of each part before any is used.

use rustc_hash::FxHashSet;

use crate::client::Target;
use crate::graph::{Library, Noun, Symbol};
use crate::paths;
use crate::rules::loading::listing::Line;
use crate::rules::loading::skills;
use crate::workspace::FileId;

pub(super) struct Lines<'a> {
    library: &'a Library,
    loadable: FxHashSet<FileId>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(library: &'a Library) -> Self {
        let loadable = skills::loadable(library).iter().map(|(skill, _)| skill.file).collect();
        Self { library, loadable }
    }

    /// The line of the symbol with this index, unless the model is not told of it.
    pub(super) fn of(&self, id: usize) -> Option<Line> {
        let (library, symbol) = (self.library, &self.library.symbols[id]);
        let file = library.file(symbol.sites[0]);
        if symbol.kind == Noun::Skill && !self.loadable.contains(&file.id) {
            return None;
        }
        let plugin = symbol.plugin.map(|plugin| library.plugins[plugin].name.as_str());
        let line = Line::of(file, plugin, &symbol.name)?;
        Some(Line {
            is_budgeted: line.is_budgeted && library.config.target == Target::ClaudeCode,
            ..line
        })
    }

    /// Those of `ids` that keep only their names. The client serves the most used first; nothing is
    /// known of use here, so they are served in order.
    pub(super) fn without_room(&self, ids: &[usize], budget: usize) -> Vec<usize> {
        let lines = ids.iter().filter_map(|id| Some((*id, self.of(*id)?)));
        let mut lines: Vec<(usize, Line)> = lines.filter(|(_, line)| line.is_budgeted).collect();
        let mut room = budget.saturating_sub(lines.iter().map(|(_, line)| line.bare).sum());
        lines.retain(|(_, line)| {
            let left = room.checked_sub(line.characters() - line.bare);
            room = left.unwrap_or(room);
            left.is_none()
        });
        lines.into_iter().map(|(id, _)| id).collect()
    }
}

/// The name of what `symbol` is installed with: its plugin's, else that of the folder that holds it.
pub(super) fn group<'a>(library: &'a Library, symbol: &Symbol) -> &'a str {
    if let Some(plugin) = symbol.plugin {
        return &library.plugins[plugin].name;
    }
    let path = &library.file(symbol.sites[0]).path;
    let is_shelf = |folder: &&str| matches!(paths::name(folder), "skills" | "agents" | "commands");
    let holder =
        paths::parent(paths::ancestors(path).find(is_shelf).unwrap_or(paths::parent(path)));
    if holder.is_empty() { "." } else { holder }
}
