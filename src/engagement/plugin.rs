//! What a packaged plugin needs to run engagements: the two orchestrators, and the method in a form
//! that library discovery reads back.

use crate::change::NewFile;
use crate::error::Result;
use crate::library::{CONFIG_FILE, Library, Role};

const ORCHESTRATORS: [(&str, &str); 2] = [
    ("run-engagement", include_str!("../../templates/orchestrators/run-engagement.md")),
    ("run-batch", include_str!("../../templates/orchestrators/run-batch.md")),
];
/// The parts that the two have in common, by the mark that stands for each.
const SHARED: [(&str, &str); 2] = [
    ("{{grants}}", include_str!("../../templates/orchestrators/grants.txt")),
    ("{{procedure}}", include_str!("../../templates/orchestrators/procedure.md")),
];
const PHASES: &str = "docs/phases.md";
const CONTRACTS: &str = "docs/contracts.md";

/// What this adds to the plugin called `plugin`, with paths from the plugin's root. `packaged`
/// holds the plugin's skills under `skills/`, and `source` is the library they came from.
///
/// The method is written afresh, because the source's own pages name skills that collapse merges.
pub fn plugin_files(source: &Library, packaged: &Library, plugin: &str) -> Result<Vec<NewFile>> {
    if source.phases.is_empty() || source.contracts.is_empty() {
        return Ok(Vec::new());
    }
    let commands = ORCHESTRATORS.iter().map(|(name, template)| {
        let text = SHARED
            .iter()
            .fold((*template).to_owned(), |text, (mark, part)| text.replace(mark, part.trim_end()));
        NewFile::new(format!("commands/{name}.md"), text.replace("{{plugin}}", plugin))
    });
    let method = [
        NewFile::new(PHASES, phases(source)),
        NewFile::new(CONTRACTS, contracts(source)),
        NewFile::new(CONFIG_FILE, config(source, packaged)),
    ];
    Ok(commands.chain(method).collect())
}

fn phases(source: &Library) -> String {
    let mut text =
        String::from("# Phase taxonomy\n\n| Phase | Name | Objective |\n|---|---|---|\n");
    for phase in &source.phases.all {
        let [name, objective] =
            [&phase.name, &phase.objective].map(|text| cell(text.as_deref().unwrap_or_default()));
        text += &format!("| {} | {name} | {objective} |\n", phase.number);
    }
    text
}

fn contracts(source: &Library) -> String {
    let mut text = String::from("# Contracts\n");
    for contract in &source.contracts {
        let (requires, from, to) = (&contract.requires, contract.from.phase, contract.to.phase);
        text += &format!("\n## Contract {}: Phase {from} → Phase {to}\n", contract.number);
        for (quantity, floor) in
            [("completeness", requires.min_completeness), ("confidence", requires.min_confidence)]
        {
            text.extend(floor.map(|floor| format!("\nMinimum {quantity}: {floor}\n")));
        }
        if !requires.information.is_empty() {
            text += "\n| Information | Holds | Passes unchanged |\n|---|---|---|\n";
        }
        for kind in &requires.information {
            let unchanged = if kind.unchanged { "yes" } else { "no" };
            text += &format!("| `{}` | {} | {unchanged} |\n", kind.key, cell(&kind.description));
        }
    }
    text
}

/// Makes the plugin a root of its own wherever it is installed, and carries over the facts that the
/// source keeps in its configuration and not in the skills.
fn config(source: &Library, packaged: &Library) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let orchestrators = ORCHESTRATORS.map(|(name, _)| quoted(name)).join(", ");
    let mut text = format!(
        "taxonomy = \"{PHASES}\"\ncontracts = \"{CONTRACTS}\"\norchestrators = [{orchestrators}]\n"
    );
    let is_packaged = |id: &str| packaged.skills.iter().any(|skill| skill.id == id);
    let configured =
        source.skills.iter().filter(|skill| source.config.skills.contains_key(skill.id.as_str()));
    for skill in configured.filter(|skill| is_packaged(&skill.id)) {
        let role = Role::ALL.iter().find(|(_, role)| *role == skill.role).map(|(name, _)| *name);
        let waits = skill.waits_for.iter().filter(|(name, _)| is_packaged(name));
        let waits: Vec<String> = waits.map(|(name, _)| quoted(name)).collect();
        text += &format!("\n[skills.{}]\n", quoted(&skill.id));
        text.extend(skill.phase_number().map(|phase| format!("phase = {phase}\n")));
        for (key, value) in [
            ("role", role),
            ("lane", skill.lane.as_deref()),
            ("work-class", skill.work_class.as_deref()),
        ] {
            text.extend(value.map(|value| format!("{key} = {}\n", quoted(value))));
        }
        if !waits.is_empty() {
            text += &format!("waits-for = [{}]\n", waits.join(", "));
        }
    }
    text
}

fn cell(text: &str) -> String {
    text.replace("\\|", "|").replace('|', "\\|").replace(['\r', '\n'], " ")
}
