//! Everything that suggestions for one library are made from.

use std::path::Path;

use super::examples::Example;
use super::meaning::{Model, Vector};
use super::ranking::Index;
use crate::error::Result;
use crate::generated;
use crate::graph::Library;
use crate::graph::registry::Registry;
use crate::workspace::config::routing::SuggestConfig;

pub struct Router {
    pub registry: Registry,
    pub(super) settings: SuggestConfig,
    pub(super) index: Index,
}

impl Router {
    pub fn new(library: &Library, registry: Registry, examples: &[Example]) -> Self {
        let index = Index::build(library, &registry, examples);
        Self { registry, settings: library.config.suggest.clone(), index }
    }

    /// Embeds the skills, and gives the meaning of each of `prompts`. None without a model.
    pub fn understand(
        &mut self,
        library: &Library,
        model: Option<&Model>,
        prompts: &[&str],
    ) -> Result<Vec<Vector>> {
        let Some(model) = model else { return Ok(Vec::new()) };
        self.index.embed(library, &self.registry, model)?;
        model.embed(prompts)
    }

    /// The registry at `given`, else the library's hand-kept one. A generated one is derived
    /// afresh, so that it can be neither stale nor missing.
    pub fn registry_of(library: &Library, given: Option<&Path>) -> Result<Registry> {
        if let Some(path) = given {
            return Registry::load(path);
        }
        let own = library.registry_file().map(|file| library.registry_in(file)).transpose()?;
        let hand_kept = own.filter(|registry| registry.mark.is_none());
        Ok(hand_kept.unwrap_or_else(|| generated::registry::derive(library)))
    }
}
