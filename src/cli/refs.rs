use std::fmt::Write;

use serde::Serialize;

use super::shared::{self, Format, LibraryArg, Outcome};
use crate::commands::refs::{self, Definition, Place, Refs};
use crate::error::Result;
use crate::graph::Graph;
use crate::wording::count;

/// List who names a skill, agent or command, and what it uses
#[derive(clap::Args)]
pub struct Args {
    /// Its name, or a skill's folder
    #[arg(required_unless_present = "unused")]
    name: Option<String>,
    /// List those that nothing else names
    #[arg(long, conflicts_with = "name")]
    unused: bool,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryArg,
}

#[derive(Serialize)]
struct Answer {
    version: u32,
    #[serde(flatten)]
    refs: Option<Refs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unused: Option<Vec<Definition>>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let library = args.library.load(false)?;
    let graph = Graph::new(&library);
    let refs = args.name.map(|name| refs::of(&graph, &name)).transpose()?;
    let answer = Answer { version: 1, refs, unused: args.unused.then(|| refs::unused(&graph)) };
    match (args.format, &answer.refs, answer.unused.as_deref().unwrap_or_default()) {
        (Format::Json, ..) => shared::print_json(&answer)?,
        (Format::Text, Some(refs), _) => shared::print(text(refs))?,
        (Format::Text, None, []) => {
            shared::note("Each skill, agent and command is named somewhere.")
        }
        (Format::Text, None, unused) => {
            shared::print(unused.iter().map(defined).collect::<String>())?
        }
    }
    Ok(Outcome::Done)
}

fn defined(symbol: &Definition) -> String {
    let copies = symbol.copies.iter().map(|path| format!("  copy {path}\n")).collect::<String>();
    format!("{} {}  {}\n{copies}", symbol.kind, symbol.name, symbol.path)
}

fn text(refs: &Refs) -> String {
    let mut text: String = refs.symbols.iter().map(defined).collect();
    for (title, places) in [("Named in", &refs.references), ("Uses others in", &refs.uses)] {
        let _ = writeln!(text, "\n{title} {}", count(places.len(), "place"));
        for Place { path, line, column, name, certainty, stance, why, .. } in places {
            let aside = if *stance == "asserted" { String::new() } else { format!(" ({stance})") };
            let _ = writeln!(text, "  {path}:{line}:{column}  {name}  {certainty}{aside}: {why}");
        }
    }
    text
}
