use std::path::PathBuf;

use super::shared::{self, Format, LibraryArg, Outcome};
use crate::commands::suggest::trial::{Miss, Trial};
use crate::commands::suggest::{Answer, Examples, Progress, Router, Standing, classic};
use crate::error::Result;
use crate::graph::registry::Registry;
use crate::wording::count;

/// Name the skills that fit a prompt, and say why
#[derive(clap::Args)]
pub struct Args {
    /// What the user asks for
    #[arg(required_unless_present = "test")]
    prompt: Option<String>,
    /// Run the skills' example prompts, and exit 1 if any misses
    #[arg(long, conflicts_with_all = ["prompt", "files", "scoring"])]
    test: bool,
    /// With --test, fail only on what passed where the current branch left this commit
    #[arg(long, value_name = "REV", requires = "test", conflicts_with = "prompt")]
    since: Option<String>,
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

pub fn run(args: Args) -> Result<Outcome> {
    let Some(prompt) = &args.prompt else { return test(&args) };
    let given = args.registry.as_deref();
    let (answer, registry) = match args.scoring {
        Scoring::Classic => {
            let own = || Router::registry_of(&args.library.load(false)?, None);
            let registry = given.map_or_else(own, Registry::load)?;
            (classic::answer(&registry, prompt, &args.files), registry)
        }
        Scoring::Ranked => {
            let library = args.library.load(false)?;
            let registry = Router::registry_of(&library, given)?;
            let mut router = Router::new(&library, registry, &Examples::of(&library).all);
            let meaning =
                router.understand(&library, shared::model(&library).as_ref(), &[prompt])?;
            (
                router.answer(prompt, meaning.first(), &args.files, &Progress::default()),
                router.registry,
            )
        }
    };
    match args.format {
        Format::Json => shared::print_json(&answer)?,
        Format::Text if answer.suggestions.is_empty() => shared::note("No skill stands out."),
        Format::Text => shared::print(text(&answer, &registry))?,
    }
    Ok(Outcome::Done)
}

fn test(args: &Args) -> Result<Outcome> {
    let library = args.library.load_whole(false)?;
    let trial = Trial::of(
        &library,
        args.registry.as_deref(),
        args.since.as_deref(),
        shared::model(&library).as_ref(),
    )?;
    match args.format {
        Format::Json => shared::print_json(&trial)?,
        Format::Text => shared::print(report(&trial, args.since.as_deref()))?,
    }
    Ok(Outcome::met(trial.failures().next().is_none()))
}

fn report(trial: &Trial, since: Option<&str>) -> String {
    let mut text: String = trial.failures().map(missed).collect();
    let (reach, stay) = (&trial.should_reach, &trial.should_not_reach);
    text += &format!(
        "{} of {} prompts reach their skill, and {} of {} stay away.\n",
        reach.passed, reach.total, stay.passed, stay.total
    );
    let regressions = count(trial.failures().count(), "regression");
    text + &since.map(|since| format!("{regressions} since {since}.\n")).unwrap_or_default()
}

fn missed(Miss { path, line, prompt, should_reach, own, taken_by, .. }: &Miss) -> String {
    let verdict = match taken_by {
        _ if !should_reach => format!("should not reach {}, but did", own.skill),
        Some(taker) => format!("should reach {}, but {} took it", own.skill, taker.skill),
        None => format!("should reach {}, but no skill stood out", own.skill),
    };
    let standing = |Standing { skill, score, reasons }: &Standing| {
        let reasons: String = reasons.iter().map(|reason| format!("; {reason}")).collect();
        format!("  {skill}: score {score}{reasons}\n")
    };
    let standings: String =
        taken_by.iter().chain(should_reach.then_some(own)).map(standing).collect();
    format!("{path}:{line}: \"{prompt}\"\n  {verdict}\n{standings}\n")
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
