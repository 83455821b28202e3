//! What a packaged plugin needs to run engagements: the two orchestrators, and the method in a form
//! that library discovery reads back.

use std::collections::BTreeSet;

use super::method::{Declared, Runs};
use super::yaml::to_yaml;
use crate::error::{Error, Result};
use crate::graph::{Library, Role};
use crate::paths;
use crate::workspace::CONFIG_FILE;
use crate::workspace::bundle::{Piece, Shelf};

/// Holds the declarations and the checks' files, which so outlast the skills that named them.
const METHOD_FOLDER: &str = "method";

const ORCHESTRATORS: [(&str, &str); 2] = [
    ("run-engagement", include_str!("../../../templates/orchestrators/run-engagement.md")),
    ("run-batch", include_str!("../../../templates/orchestrators/run-batch.md")),
];
const GRANTS: &str = include_str!("../../../templates/orchestrators/grants.txt");
const PROCEDURE: &str = include_str!("../../../templates/orchestrators/procedure.md");

/// What this adds to the plugin called `plugin`, with paths from the plugin's root. `packaged`
/// holds the plugin's skills under `skills/`, and `source` is the library they came from.
pub fn plugin_files(source: &Library, packaged: &Library, plugin: &str) -> Result<Vec<Piece>> {
    if source.phases.is_empty() || source.contracts.is_empty() {
        return Ok(Vec::new());
    }
    let mut declared = Declared::read(source)?;
    let mut files = check_files(source, &declared)?;
    let mut grants = GRANTS.trim_end().to_owned();
    for check in declared.skills.values_mut().filter_map(|facts| facts.check.as_mut()) {
        check.move_into(METHOD_FOLDER);
        grants += &format!("\n  - {}", serde_json::Value::from(check.grant()));
    }
    for skill in source.skills.iter().filter(|skill| skill.role == Role::Synthesizer) {
        declared.skills.entry(skill.id.clone()).or_default().runs = Some(Runs::Last);
    }
    files.extend(ORCHESTRATORS.iter().map(|(name, template)| {
        let text =
            template.replace("{{grants}}", &grants).replace("{{procedure}}", PROCEDURE.trim_end());
        Piece::new(format!("commands/{name}.md"), text.replace("{{plugin}}", plugin))
    }));
    // These settings hold the phases, and make the plugin a root of its own wherever it is installed.
    let settings = packaged.file_at(CONFIG_FILE).map_or("", |file| &file.doc.text);
    let mut settings: toml_edit::DocumentMut = settings
        .parse()
        .map_err(|error| Error::new(format!("cannot write {CONFIG_FILE}: {error}")))?;
    let declarations = format!("{METHOD_FOLDER}/engagement.yaml");
    settings["engagement"] = toml_edit::value(&declarations);
    files.extend([
        Piece::new(CONFIG_FILE, settings.to_string()),
        Piece::new(declarations, to_yaml(&declared)?),
        Piece::new("docs/contracts.md", contracts(source)),
    ]);
    Ok(files)
}

/// A script may import its neighbours, so it comes with its folder, unless that holds a skill.
fn check_files(source: &Library, declared: &Declared) -> Result<Vec<Piece>> {
    let (shelf, mut needed) = (Shelf::new(source), BTreeSet::new());
    for file in declared.skills.values().flat_map(|facts| &facts.check).flat_map(|it| it.files()) {
        if shelf.at(file).next().is_none() {
            return Err(Error::io(
                "package",
                &source.root.join(file),
                "it is not one of the library's files",
            )
            .help("A check names it. See that neither git nor `exclude` leaves it out."));
        }
        let folder = paths::parent(file);
        let holds_skill = source.skills.iter().any(|it| paths::below(&it.folder, folder).is_some());
        needed.extend(shelf.at(if holds_skill { file } else { folder }));
    }
    let copies = needed.iter().map(|path| shelf.copy(path, &format!("{METHOD_FOLDER}/{path}")));
    Ok(copies.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// Written afresh, because the source's own page may name skills that collapse has merged.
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
            text += "\n| Information | Holds | Passes unchanged | Gate rule |\n|---|---|---|---|\n";
        }
        for kind in &requires.information {
            let unchanged = if kind.unchanged { "yes" } else { "no" };
            let (holds, rules) = (cell(&kind.description), cell(&kind.rules.to_string()));
            text += &format!("| `{}` | {holds} | {unchanged} | {rules} |\n", kind.key);
        }
    }
    text
}

fn cell(text: &str) -> String {
    text.replace("\\|", "|").replace('|', "\\|")
}
