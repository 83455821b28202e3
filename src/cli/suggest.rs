use std::path::PathBuf;

use super::shared::{self, LibraryArg, Outcome};
use crate::commands::suggest::{Answer, Progress, Router, classic};
use crate::error::Result;
use crate::graph::registry::Registry;

/// Name the skills that fit a prompt, and say why
#[derive(clap::Args)]
pub struct Args {
    /// What the user asks for
    prompt: String,
    /// A file being worked on, matched against the registry's file patterns (repeatable)
    #[arg(long = "file", value_name = "PATH")]
    files: Vec<String>,
    /// A registry to use instead of the library's own
    #[arg(long, value_name = "FILE")]
    registry: Option<PathBuf>,
    /// How to score the skills
    #[arg(long, value_enum, default_value = "ranked")]
    scoring: Scoring,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    library: LibraryArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Scoring {
    /// By the skills' own text and the registry, with stemming and typo tolerance
    Ranked,
    /// By the registry's exact keywords and patterns, as the sf-skills hook did
    Classic,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: Args) -> Result<Outcome> {
    let given = args.registry.as_deref();
    let (answer, registry) = match args.scoring {
        Scoring::Classic => {
            let own = || Router::registry_of(&args.library.load(false)?, None);
            let registry = given.map_or_else(own, Registry::load)?;
            (classic::answer(&registry, &args.prompt, &args.files), registry)
        }
        Scoring::Ranked => {
            let library = args.library.load(false)?;
            let router = Router::new(&library, Router::registry_of(&library, given)?);
            (router.answer(&args.prompt, &args.files, &Progress::default()), router.registry)
        }
    };
    match args.format {
        Format::Json => shared::print_json(&answer)?,
        Format::Text if answer.suggestions.is_empty() => shared::note("No skill stands out."),
        Format::Text => shared::print(text(&answer, &registry))?,
    }
    Ok(Outcome::Done)
}

fn text(answer: &Answer, registry: &Registry) -> String {
    let mut text = String::new();
    for found in &answer.suggestions {
        text +=
            &format!("{} {} (score {})\n", registry.label(found.level), found.skill, found.score);
        text.extend(found.reasons.iter().map(|reason| format!("  {reason}\n")));
    }
    if let Some(name) = &answer.chain {
        text += &format!("Workflow {name}: {}\n", registry.chains[name].order.join(", then "));
    }
    text
}
