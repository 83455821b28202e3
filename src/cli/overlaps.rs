use std::fmt::Write;
use std::path::Path;

use super::shared::{self, Format, LibraryArg, Outcome};
use crate::commands::overlaps::{self, Evidence, Overlap};
use crate::error::Result;
use crate::wording::{list, thousands};

/// List the skills that compete for the same prompts or repeat each other
#[derive(clap::Args)]
pub struct Args {
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    let library = args.library.load(false)?;
    let mut found = overlaps::find(&library, shared::model(&library).as_ref())?;
    if args.library.library != Path::new(".") {
        let folder = ["--library".to_owned(), args.library.library.display().to_string()];
        found.iter_mut().for_each(|overlap| overlap.command.extend(folder.clone()));
    }
    match args.format {
        Format::Json => shared::print_json(&serde_json::json!({"version": 1, "overlaps": found}))?,
        Format::Text => shared::print(found.iter().map(text).collect::<Vec<_>>().join("\n"))?,
    }
    Ok(Outcome::Done)
}

fn text(Overlap { skills, evidence, saves, command }: &Overlap) -> String {
    let mut text = list(skills.iter().map(|skill| &skill.name)) + "\n";
    for Evidence { skills: [one, other], prompts, text: repetition } in evidence {
        let indent = if skills.len() > 2 { "    " } else { "  " };
        if skills.len() > 2 {
            let _ = writeln!(text, "  {one} and {other}");
        }
        if let Some(it) = prompts {
            let (likeness, words) = (it.likeness, it.words.join(", "));
            let meaning = it.meaning.map(|it| format!(" ({it}% in meaning)")).unwrap_or_default();
            let _ = writeln!(
                text,
                "{indent}compete: descriptions {likeness}% alike{meaning}, in {words}"
            );
        }
        if let Some(it) = repetition {
            let (share, places) = (it.share, list(&it.places));
            let _ = writeln!(text, "{indent}repeat: {share}% of the shorter body, as at {places}");
        }
    }
    let _ = write!(text, "  A merge saves up to {} tokens always listed", thousands(saves.listed));
    if saves.repeated > 0 {
        let _ = write!(text, ", and about {} of repeated text can go", thousands(saves.repeated));
    }
    let command: Vec<String> = command.iter().map(|word| quoted(word)).collect();
    format!("{text}:\n    caf-lint {}\n", command.join(" "))
}

/// For a shell, to which `=` within an argument means nothing.
fn quoted(word: &str) -> String {
    let part = |part| shlex::try_quote(part).unwrap_or_default();
    word.split('=').map(part).collect::<Vec<_>>().join("=")
}
