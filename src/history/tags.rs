//! What became of the skills since the last release.

use serde::Serialize;

use super::git::Repository;
use crate::error::Result;
use crate::graph::{Library, SymbolId};

#[derive(Serialize)]
pub struct SinceTag {
    pub tag: String,
    pub added: Vec<String>,
    pub removed: Vec<String>,
    /// Old and new names.
    pub renamed: Vec<(String, String)>,
}

impl Library {
    /// `None` without a tag. For one `plugin`, a tag that starts with its name comes first.
    pub fn since_last_tag(&self, plugin: Option<&str>) -> Result<Option<SinceTag>> {
        let repository = Repository::open(&self.root)?;
        let own = plugin.and_then(|name| repository.last_tag(&format!("{name}[-@/_]*")));
        let Some(tag) = own.or_else(|| repository.last_tag("*")) else { return Ok(None) };
        let history = self.history(&format!("refs/tags/{tag}"))?;
        let skills = |library: &Library| -> Vec<usize> {
            let is_meant = |id: &SymbolId| {
                let own = library.symbol(*id).plugin.map(|it| library.plugins[it].name.as_str());
                plugin.is_none() || own == plugin
            };
            let ids = (0..library.symbols.len()).map(SymbolId).filter(is_meant);
            ids.filter_map(|id| library.skill_index(id)).collect()
        };
        let mut new: Vec<_> = skills(self).into_iter().map(|index| &self.skills[index]).collect();
        let (mut removed, mut renamed) = (Vec::new(), Vec::new());
        for old in skills(&history.old).into_iter().map(|index| &history.old.skills[index]) {
            let heir = history
                .heir(old, self)
                .and_then(|heir| new.iter().position(|it| it.file == heir.file));
            match heir
                .or_else(|| new.iter().position(|it| it.id == old.id))
                .map(|at| new.remove(at))
            {
                Some(heir) if heir.id != old.id => renamed.push((old.id.clone(), heir.id.clone())),
                Some(_) => {}
                None => removed.push(old.id.clone()),
            }
        }
        Ok(Some(SinceTag {
            tag,
            added: new.iter().map(|it| it.id.clone()).collect(),
            removed,
            renamed,
        }))
    }
}
