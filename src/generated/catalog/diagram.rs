//! A Mermaid picture of the phases and the contracts between them.

use std::collections::BTreeMap;

use super::escape::mermaid;
use super::groups::phase_title;
use crate::graph::{Library, Skill};
use crate::wording::count;

/// A fenced block, unless there are too few phases to draw.
pub fn render(library: &Library) -> Option<String> {
    let phases = &library.phases.all;
    if phases.len() < 2 {
        return None;
    }
    let mut sizes: BTreeMap<i32, usize> = BTreeMap::new();
    for number in library.skills.iter().filter_map(Skill::phase_number) {
        *sizes.entry(number).or_default() += 1;
    }
    let mut lines = vec!["flowchart TD".to_owned()];
    for phase in phases {
        let size = count(sizes.get(&phase.number).copied().unwrap_or_default(), "skill");
        let title = mermaid(&phase_title(phase));
        lines.push(format!("{}[\"{title}<br>{size}\"]", node(phase.number)));
    }
    let is_phase = |number| library.phases.get(number).is_some();
    let contracts = || library.contracts.iter().filter(|contract| is_phase(contract.from.phase));
    for pair in phases.windows(2) {
        if !contracts().any(|contract| contract.from.phase == pair[0].number) {
            lines.push(format!("{} --> {}", node(pair[0].number), node(pair[1].number)));
        }
    }
    for contract in contracts() {
        let (from, to) = (node(contract.from.phase), contract.to.phase);
        let to = if is_phase(to) { node(to) } else { "done((Done))".into() };
        lines.push(format!("{from} -->|\"Contract {}\"| {to}", contract.number));
    }
    Some(format!("```mermaid\n{}\n```", lines.join("\n    ")))
}

/// A hyphen would read as the start of an arrow.
fn node(phase: i32) -> String {
    format!("p{phase}").replace('-', "_")
}
