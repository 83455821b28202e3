//! The files that give a packaged plugin its suggestions.

use std::path::Path;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Router;
use super::examples::{Example, Examples};
use super::meaning::Model;
use super::ranking::Index;
use crate::change::NewFile;
use crate::error::{Error, Result};
use crate::generated::registry::{PHASE_CHAIN, derive, text};
use crate::graph::Library;
use crate::graph::registry::{Entry, FORMAT, Mark, REGISTRY_FILE, Registry, listed};

const INDEX_FILE: &str = "hooks/skills.index";
const HOOKS: &str = include_str!("../../../templates/hooks/hooks.json");

/// What this adds to the plugin called `plugin`, with paths from the plugin's root. `packaged`
/// holds the plugin's skills under `skills/`, and `source` is the library they came from.
pub fn plugin_files(source: &Library, packaged: &Library, plugin: &str) -> Result<Vec<NewFile>> {
    let mut registry = derive(packaged);
    let mut original = Router::registry_of(source, None)?;
    if !source.config.registry.chains.contains_key(PHASE_CHAIN) && original.mark.is_some() {
        // The packaged skills have a chain of phases of their own.
        original.chains.shift_remove(PHASE_CHAIN);
    }
    let mut examples = Examples::of(source).all;
    inherit(&mut registry, original, &mut examples, packaged);
    let (plugin, suggest) = (Some(plugin.to_owned()), Some(source.config.suggest.clone()));
    registry.mark = Some(Mark { format: FORMAT, plugin, suggest });
    let mut index = Index::build(packaged, &registry, &examples);
    if let Ok(Some(model)) = Model::of(source) {
        index.embed(packaged, &registry, &model)?;
    }
    Ok(vec![
        NewFile::new(REGISTRY_FILE, text(&registry)),
        NewFile::new(INDEX_FILE, index.text()),
        NewFile::new("hooks/hooks.json", HOOKS),
    ])
}

impl Router {
    /// Reads what [`plugin_files`] put into `folder`.
    pub(super) fn packaged(folder: &Path, with_index: bool) -> Result<Self> {
        let registry = Registry::load(&folder.join(REGISTRY_FILE))?;
        let settings = registry.mark.as_ref().and_then(|mark| mark.suggest.clone());
        let index = if with_index { index(folder, &registry)? } else { Index::default() };
        Ok(Self { registry, settings: settings.unwrap_or_default(), index })
    }

    /// Embeds the skills in `folder`, unless they were packaged with this model.
    pub(super) fn embed_packaged(&mut self, folder: &Path, model: &Model) -> Result<()> {
        if self.index.is_embedded_by(model) {
            return Ok(());
        }
        self.index.embed(&library(folder)?, &self.registry, model)
    }
}

fn index(folder: &Path, registry: &Registry) -> Result<Index> {
    if let Some(index) = Index::load(&folder.join(INDEX_FILE)) {
        return Ok(index);
    }
    // A release with another index format packaged it. This is slower, but answers the same.
    let library = library(folder)?;
    Ok(Index::build(&library, registry, &Examples::of(&library).all))
}

fn library(folder: &Path) -> Result<Library> {
    Library::load(&folder.canonicalize().map_err(|error| Error::io("open", folder, error))?)
}

/// Gives each packaged skill the hints and examples of the skills that it was made from.
fn inherit(
    registry: &mut Registry,
    mut original: Registry,
    examples: &mut Vec<Example>,
    packaged: &Library,
) {
    let mut heirs: FxHashMap<String, &String> = FxHashMap::default();
    let mut collapsed = FxHashSet::default();
    for skill in packaged.skills.iter().filter(|skill| registry.skills.contains_key(&skill.id)) {
        let merged = listed(packaged.file(skill.file), "sub-objectives", &[',', ' ', '\n']);
        collapsed.extend((!merged.is_empty()).then_some(&skill.id));
        let names = merged.into_iter().chain(skill.name.clone()).chain([skill.id.clone()]);
        heirs.extend(names.map(|name| (name, &skill.id)));
    }
    examples.retain_mut(|example| {
        let Some(&heir) = heirs.get(&example.skill) else { return false };
        example.skill.clone_from(heir);
        // What one part turned away may be for another.
        example.should_reach || !collapsed.contains(heir)
    });
    original.rename_references(|name| heirs.get(name).map(|heir| heir.to_string()));
    let mut derived = std::mem::take(&mut registry.skills);
    for (name, mut entry) in original.skills {
        let Some(&heir) = heirs.get(&name) else { continue };
        let target = registry.skills.entry(heir.clone());
        let target = target.or_insert_with(|| derived.shift_remove(heir).unwrap_or_default());
        if collapsed.contains(heir) {
            // What its parts said of each other is now its own business.
            entry.content_triggers.retain(|_, trigger| trigger.suggests != *heir);
            for links in entry.orchestration.lists() {
                links.retain(|link| link.skill != *heir);
            }
        } else {
            let (description, priority) = (entry.description.clone(), entry.priority.clone());
            *target = Entry { description, priority, ..Entry::default() };
        }
        merge(target, entry);
    }
    registry.skills.extend(derived);
    original.chains.values_mut().for_each(|chain| chain.order.dedup());
    original.chains.retain(|_, chain| !chain.order.is_empty());
    for (name, chain) in std::mem::replace(&mut registry.chains, original.chains) {
        registry.chains.entry(name).or_insert(chain);
    }
    registry.confidence_levels.extend(original.confidence_levels);
}

fn merge(target: &mut Entry, mut entry: Entry) {
    let unite = |all: &mut Vec<String>, more: Vec<String>| {
        *all = all.drain(..).chain(more).collect::<IndexSet<_>>().into_iter().collect();
    };
    target.priority = target.priority().min(entry.priority()).name().into();
    unite(&mut target.keywords, entry.keywords);
    unite(&mut target.intent_patterns, entry.intent_patterns);
    unite(&mut target.file_patterns, entry.file_patterns);
    target.content_triggers.extend(entry.content_triggers);
    for (links, more) in target.orchestration.lists().into_iter().zip(entry.orchestration.lists()) {
        for link in more.drain(..) {
            if !links.iter().any(|known| known.skill == link.skill && known.when() == link.when()) {
                links.push(link);
            }
        }
    }
}
