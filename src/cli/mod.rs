//! Arguments, printing and exit codes. A file per subcommand, and no logic.

mod catalog;
mod check;
mod collapse;
mod completions;
mod engagement;
mod explain;
mod hook;
mod init;
mod migrate;
mod overlaps;
mod package;
mod refs;
mod registry;
mod release;
mod schema;
mod shared;
mod stats;
mod suggest;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use shared::Outcome;

/// Checks a library of agent skills against itself, and repairs it.
#[derive(Parser)]
#[command(name = "caf-lint", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    check: check::Args,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Explain(explain::Args),
    Init(init::Args),
    #[command(after_help = "Examples:\n  caf-lint refs my-skill\n  caf-lint refs --unused")]
    Refs(refs::Args),
    #[command(
        after_help = "Examples:\n  caf-lint stats\n  caf-lint stats --since origin/main --max-tokens 5000\n  caf-lint stats --format html > costs.html"
    )]
    Stats(stats::Args),
    #[command(after_help = "Example:\n  caf-lint overlaps")]
    Overlaps(overlaps::Args),
    /// Write the generated part of CATALOG.md
    #[command(after_help = "Examples:\n  caf-lint catalog\n  caf-lint catalog --check")]
    Catalog(catalog::Args),
    /// Rename, move, merge, remove or renumber, and carry the references along
    #[command(
        after_help = "Examples:\n  caf-lint migrate --shift 2 --diff\n  caf-lint migrate --rename old-name=new-name\n  caf-lint migrate --merge old-name=other-name"
    )]
    Migrate(migrate::Args),
    #[command(after_help = "Example:\n  caf-lint release 1.4.0 --diff")]
    Release(release::Args),
    #[command(
        after_help = "Examples:\n  caf-lint collapse --phase 2 --diff\n  caf-lint collapse --all\n  caf-lint collapse --check"
    )]
    Collapse(collapse::Args),
    #[command(after_help = "Example:\n  caf-lint package --out dist")]
    Package(package::Args),
    #[command(
        after_help = "Examples:\n  caf-lint engagement init acme\n  caf-lint engagement next acme"
    )]
    Engagement(engagement::Args),
    #[command(after_help = "Examples:\n  caf-lint registry\n  caf-lint registry --check")]
    Registry(registry::Args),
    #[command(after_help = "Example:\n  caf-lint suggest \"map the stakeholders\"")]
    Suggest(suggest::Args),
    Hook(hook::Args),
    /// Serve an editor or an agent as a language server, on standard input and output
    Server,
    Schema(schema::Args),
    Completions(completions::Args),
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    // A hook must exit 0 even on a bad command line, so it never reaches the common parser.
    if std::env::args_os().nth(1).is_some_and(|word| word == "hook") {
        hook::run();
        return ExitCode::SUCCESS;
    }
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        engagement::answer_bad_usage(&error);
        error.exit()
    });
    let outcome = match cli.command.unwrap_or(Command::Check(cli.check)) {
        Command::Check(args) => check::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Refs(args) => refs::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Overlaps(args) => overlaps::run(args),
        Command::Init(args) => init::run(args),
        Command::Catalog(args) => catalog::run(args),
        Command::Migrate(args) => migrate::run(args),
        Command::Release(args) => release::run(args),
        Command::Collapse(args) => collapse::run(args),
        Command::Package(args) => package::run(args),
        Command::Engagement(args) => engagement::run(args),
        Command::Registry(args) => registry::run(args),
        Command::Suggest(args) => suggest::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Server => crate::lsp::serve().map(Outcome::met),
        Command::Hook(_) => Ok(Outcome::Done),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::NotMet) => ExitCode::from(1),
        Err(error) => {
            shared::complain(&error);
            ExitCode::from(2)
        }
    }
}
