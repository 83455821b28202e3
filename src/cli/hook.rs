use std::io::Read;
use std::path::PathBuf;

use clap::Parser;

use super::shared;
use crate::commands::suggest::hook::{self, Event, MAX_PAYLOAD_SIZE, Source};
use crate::error::{Error, Result};

/// Answer a Claude Code hook, whose payload is on standard input. Always exits 0
#[derive(Parser)]
#[command(name = "caf-lint hook", bin_name = "caf-lint hook")]
#[command(
    after_help = "Example:\n  echo '{\"prompt\": \"map the stakeholders\"}' | caf-lint hook prompt"
)]
pub struct Args {
    /// The moment to advise on
    #[arg(value_enum)]
    event: Moment,
    /// The library, or any folder in it [default: the project's]
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
    /// A registry to use instead of the library's own
    #[arg(long, value_name = "FILE")]
    registry: Option<PathBuf>,
    /// A plugin that `caf-lint package` wrote
    #[arg(long, value_name = "DIR", conflicts_with_all = ["library", "registry"])]
    plugin: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Moment {
    /// UserPromptSubmit
    Prompt,
    /// PostToolUse, for Write and Edit
    Edit,
}

/// Whatever goes wrong goes to standard error, which the client shows only when debugging.
pub fn run() {
    std::panic::set_hook(Box::new(|fault| {
        shared::note(format_args!("caf-lint hook: {fault}"));
        std::process::exit(0);
    }));
    match Args::try_parse_from(std::env::args_os().skip(1)) {
        Err(usage) => drop(usage.print()),
        Ok(args) => {
            if let Err(error) = answer(args) {
                shared::note(format_args!("caf-lint hook: {error}"));
            }
        }
    }
}

fn answer(args: Args) -> Result<()> {
    let event = match args.event {
        Moment::Prompt => Event::Prompt,
        Moment::Edit => Event::Edit,
    };
    let library = Source::Library { folder: args.library, registry: args.registry };
    match hook::respond(event, &args.plugin.map_or(library, Source::Plugin), &payload()?)? {
        Some(json) => shared::print(format_args!("{json}\n")),
        None => Ok(()),
    }
}

fn payload() -> Result<String> {
    let mut input = std::io::stdin().take(MAX_PAYLOAD_SIZE + 1);
    let text = std::io::read_to_string(&mut input);
    if input.limit() == 0 {
        return Err(Error::new(format!("the payload is over {} MiB", MAX_PAYLOAD_SIZE >> 20)));
    }
    text.map_err(|error| Error::new(format!("cannot read the payload: {error}")))
}
