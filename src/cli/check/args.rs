use std::path::PathBuf;

use clap::ValueEnum;

use crate::report::Format;

const EXAMPLES: &str = "\
Examples:
  caf-lint skills/                  Check the skills and the root documents
  caf-lint --diff                   Show the repair
  caf-lint --fix                    Make it
  caf-lint --changed origin/main    Report only what this branch introduced
  caf-lint --report junit=out.xml   Print the findings and save them too
  caf-lint explain phase-drift      Read about a rule
  caf-lint init --ci bitbucket      Add a configuration and a pipeline

Exit codes: 0 no errors left, 1 errors found or changes pending, 2 could not run.";

/// Check a library against itself (the default command)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Libraries, or folders and files in them
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Check again whenever a file changes
    #[arg(long, conflicts_with_all = ["fix", "diff", "reports", "write_baseline", "prune_baseline"])]
    pub watch: bool,

    /// Make the repairs that have one provable answer
    #[arg(long, help_heading = "Repairs")]
    pub fix: bool,
    /// With --fix or --diff, also make the likely repairs
    #[arg(long, help_heading = "Repairs")]
    pub unsafe_fixes: bool,
    /// Print the repairs as a patch and write nothing
    #[arg(long, help_heading = "Repairs", conflicts_with_all = ["reports", "statistics", "write_baseline", "prune_baseline"])]
    pub diff: bool,

    /// Run only these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Rules")]
    pub select: Vec<String>,
    /// Do not run these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',', help_heading = "Rules")]
    pub ignore: Vec<String>,
    /// Fail on warnings too
    #[arg(long, help_heading = "Rules")]
    pub strict: bool,
    /// Show advice as well as errors and warnings
    #[arg(long, help_heading = "Rules")]
    pub show_info: bool,
    /// Compare with a commit from before a renumbering
    #[arg(long, value_name = "REV", allow_hyphen_values = true, help_heading = "Rules")]
    pub since: Option<String>,

    /// Report only what is new since this branch left REF
    #[arg(long, value_name = "REF", help_heading = "Known findings")]
    pub changed: Option<String>,
    /// Report only what is not in FILE [default: caf-lint-baseline.jsonl in the library]
    #[arg(long, value_name = "FILE", help_heading = "Known findings")]
    pub baseline: Option<Option<PathBuf>>,
    /// Record today's findings in the baseline
    #[arg(
        long,
        value_name = "FILE",
        help_heading = "Known findings",
        conflicts_with = "prune_baseline"
    )]
    pub write_baseline: Option<Option<PathBuf>>,
    /// As --baseline, and remove the entries that no longer apply
    #[arg(long, value_name = "FILE", help_heading = "Known findings")]
    pub prune_baseline: Option<Option<PathBuf>>,

    /// How to print the findings
    #[arg(long, value_enum, default_value = "full", help_heading = "Output")]
    pub format: Format,
    /// Also save the findings in FORMAT (for bitbucket, PATH is a folder); may be repeated
    #[arg(long = "report", value_name = "FORMAT=PATH", value_parser = report, help_heading = "Output")]
    pub reports: Vec<(Format, PathBuf)>,
    /// Print only the number of findings of each rule
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    pub statistics: bool,
}

impl Args {
    /// `None` without a baseline, and `Some(None)` for the library's default one.
    pub fn baseline_file(&self) -> Option<Option<&PathBuf>> {
        let options = [&self.write_baseline, &self.prune_baseline, &self.baseline];
        let mut given = options.into_iter().flatten().peekable();
        given.peek().is_some().then(|| given.flatten().next())
    }

    pub fn changes_baseline(&self) -> bool {
        self.write_baseline.is_some() || self.prune_baseline.is_some()
    }

    /// The reports, and the baseline if it is named and is to be written.
    pub fn named_outputs(&self) -> impl Iterator<Item = &PathBuf> {
        let baseline = self.baseline_file().flatten().filter(|_| self.changes_baseline());
        self.reports.iter().map(|(_, path)| path).chain(baseline)
    }
}

fn report(given: &str) -> Result<(Format, PathBuf), String> {
    let parts = given.split_once('=').filter(|(_, path)| !path.is_empty());
    let (format, path) = parts.ok_or("give a format and a path, as in sarif=findings.sarif")?;
    let format = Format::from_str(format, true).map_err(|_| {
        let formats = Format::value_variants().iter().filter_map(Format::to_possible_value);
        format!(
            "the formats are {}",
            crate::wording::list(formats.map(|format| format.get_name().to_owned()))
        )
    })?;
    Ok((format, path.into()))
}
