//! Where a conversation stands in the registry's chains.

use serde::{Deserialize, Serialize};

use crate::graph::registry::Registry;

/// The workflow in progress.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Progress {
    /// The owner of the last edited file.
    pub last_skill: Option<String>,
    /// The chain that a prompt last asked for.
    pub chain: Option<String>,
}

pub struct Position<'a> {
    pub chain: &'a str,
    pub order: &'a [String],
    /// Counted from 1.
    pub step: usize,
}

impl Position<'_> {
    pub fn next(&self) -> &[String] {
        &self.order[self.step..self.order.len().min(self.step + 2)]
    }
}

impl Progress {
    /// Where `skill` stands: in the chain that was asked for, else in the first chain that leads
    /// to it from the last skill.
    pub(super) fn position<'a>(&self, registry: &'a Registry, skill: &str) -> Option<Position<'a>> {
        let positions = || {
            registry.chains.iter().filter_map(|(name, chain)| {
                let step = chain.order.iter().position(|step| step == skill)? + 1;
                Some(Position { chain: name, order: &chain.order, step })
            })
        };
        positions().find(|found| Some(found.chain) == self.chain.as_deref()).or_else(|| {
            let last = self.last_skill.as_ref()?;
            positions().find(|found| found.order[..found.step - 1].contains(last))
        })
    }

    /// The skills that would carry the work on.
    pub(super) fn expected<'a>(&self, registry: &'a Registry) -> Vec<&'a str> {
        let asked = self.chain.as_ref().and_then(|name| registry.chains.get(name));
        let Some(last) = &self.last_skill else {
            return asked
                .iter()
                .flat_map(|chain| chain.order.first())
                .map(String::as_str)
                .collect();
        };
        let chains = asked.map_or_else(|| registry.chains.values().collect(), |chain| vec![chain]);
        let pairs = chains.into_iter().flat_map(|chain| chain.order.windows(2));
        let in_chains = pairs.filter(|pair| pair[0] == *last).map(|pair| pair[1].as_str());
        let entry = registry.skills.get(last).into_iter();
        let next_steps = entry.flat_map(|entry| &entry.orchestration.next_steps);
        in_chains.chain(next_steps.map(|link| link.skill.as_str())).collect()
    }
}
