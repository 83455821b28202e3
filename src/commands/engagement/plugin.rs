//! What a packaged plugin needs to run engagements: the two orchestrators, and the method in a form
//! that library discovery reads back.

use crate::change::NewFile;
use crate::error::Result;
use crate::graph::Library;
use crate::workspace::CONFIG_FILE;

const ORCHESTRATORS: [(&str, &str); 2] = [
    ("run-engagement", include_str!("../../../templates/orchestrators/run-engagement.md")),
    ("run-batch", include_str!("../../../templates/orchestrators/run-batch.md")),
];
/// The parts that the two have in common, by the mark that stands for each.
const SHARED: [(&str, &str); 2] = [
    ("{{grants}}", include_str!("../../../templates/orchestrators/grants.txt")),
    ("{{procedure}}", include_str!("../../../templates/orchestrators/procedure.md")),
];

/// What this adds to the plugin called `plugin`, with paths from the plugin's root. `packaged`
/// holds the plugin's skills under `skills/`, and `source` is the library they came from.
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
    // These settings hold the phases, and make the plugin a root of its own wherever it is installed.
    let settings = packaged.file_at(CONFIG_FILE).map_or("", |file| &file.doc.text);
    let method =
        [NewFile::new(CONFIG_FILE, settings), NewFile::new("docs/contracts.md", contracts(source))];
    Ok(commands.chain(method).collect())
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
            text += "\n| Information | Holds | Passes unchanged |\n|---|---|---|\n";
        }
        for kind in &requires.information {
            let unchanged = if kind.unchanged { "yes" } else { "no" };
            text += &format!("| `{}` | {} | {unchanged} |\n", kind.key, cell(&kind.description));
        }
    }
    text
}

fn cell(text: &str) -> String {
    text.replace("\\|", "|").replace('|', "\\|")
}
