use super::shared::{self, LibraryArg, Outcome};
use crate::error::{Error, Result};
use crate::rules::{self, Rule, Severity, custom};
use crate::wording::nearest;
use crate::workspace::{CONFIG_FILE, Config, find_root};

/// Print a rule's page, or list the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  caf-lint explain\n  caf-lint explain threshold-range")]
pub struct Args {
    /// A rule's id
    rule: Option<String>,
    /// List the built-in rules as a Markdown page
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
    #[command(flatten)]
    library: LibraryArg,
}

const INTRODUCTION: &str = "# Rules

The severity is that of a rule's gravest findings: doubt lowers it, and info is shown with
`--show-info`. `--fix` makes the safe fixes, and with `--unsafe-fixes` the others too. A rule with safe
fixes may have unsafe ones as well, and its page says which are which.

`caf-lint explain --markdown` writes this page.
";

pub fn run(args: Args) -> Result<Outcome> {
    let text = match args.rule.as_deref().and_then(Rule::named) {
        Some(rule) => rule.page.to_owned(),
        None if args.markdown => page(),
        None => {
            // The built-in rules are listed anyway: a mistyped rule in the configuration leads here.
            let config = Config::load(&find_root(&args.library.library)?)
                .inspect_err(shared::complain)
                .unwrap_or_default();
            args.rule.map_or_else(|| Ok(list(&config)), |id| own_page(&config, &id))?
        }
    };
    shared::print(text).map(|()| Outcome::Done)
}

fn list(config: &Config) -> String {
    let line = |id: &str, severity: Option<Severity>, fix: &str, summary: String| {
        let fix = if fix == "none" { "no" } else { fix }.to_owned() + " fix";
        format!("  {id:<20} {:<8} {fix:<11} {summary}\n", severity.map_or("off", Severity::name))
    };
    let built_in = rules::groups().map(|(title, rules)| {
        let lines = rules.iter().map(|it| line(it.id, Some(it.severity), it.fix(), it.summary()));
        (title, lines.collect::<String>())
    });
    let own = config.custom.iter().map(|rule| {
        line(rule.id.get_ref(), custom::severity(rule), custom::fix(rule), rule.summary())
    });
    let groups = built_in.chain([("This library's own", own.collect())]);
    let groups = groups.filter(|(_, lines)| !lines.is_empty());
    groups.map(|(title, lines)| format!("{title}\n{lines}")).collect::<Vec<_>>().join("\n")
}

fn page() -> String {
    let row = |rule: &Rule| {
        let (id, severity, summary) = (rule.id, rule.severity.name(), rule.summary());
        let summary = summary.replace('|', "\\|");
        format!("| [{id}](../rules/{id}.md) | {severity} | {} | {summary} |\n", rule.fix())
    };
    rules::groups().fold(INTRODUCTION.to_owned(), |page, (title, rules)| {
        let rows: String = rules.iter().map(row).collect();
        format!(
            "{page}\n## {title}\n\n| Rule | Severity | Fix | Finds |\n|---|---|---|---|\n{rows}"
        )
    })
}

fn own_page(config: &Config, id: &str) -> Result<String> {
    let Some(rule) = config.custom.iter().find(|rule| rule.id.get_ref() == id) else {
        let own = config.custom.iter().map(|rule| rule.id.get_ref().as_str());
        let near = nearest(id, rules::RULES.iter().map(|rule| rule.id).chain(own));
        let help = near.map_or("`caf-lint explain` lists the rules.".into(), |near| {
            format!("Did you mean `{near}`?")
        });
        return Err(Error::new(format!("unknown rule `{id}`")).help(help));
    };
    let summary = rule.summary();
    Ok(format!("# {id}\n\n{summary}\n\nThis is the library's own rule, from {CONFIG_FILE}.\n"))
}
