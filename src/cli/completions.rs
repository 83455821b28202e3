use clap::CommandFactory;

use super::Cli;
use super::shared::{self, Outcome};
use crate::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(caf-lint completions bash)")]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<Outcome> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "caf-lint", &mut script);
    shared::output(|out| out.write_all(&script))?;
    Ok(Outcome::Done)
}
