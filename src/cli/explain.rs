use super::shared::{self, LibraryArg, Outcome};
use crate::error::{Error, Result};
use crate::rules::{RULES, Rule, Severity, custom};
use crate::wording::nearest;
use crate::workspace::{CONFIG_FILE, Config, find_root};

/// Print a rule's page, or list the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  caf-lint explain\n  caf-lint explain threshold-range")]
pub struct Args {
    /// A rule's id
    rule: Option<String>,
    #[command(flatten)]
    library: LibraryArg,
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some(rule) = args.rule.as_deref().and_then(Rule::named) {
        return shared::print(rule.page).map(|()| Outcome::Done);
    }
    // The built-in rules are listed anyway: a mistyped rule in the configuration leads here.
    let config = Config::load(&find_root(&args.library.library)?)
        .inspect_err(shared::complain)
        .unwrap_or_default();
    let built_in = RULES.iter().map(|rule| (rule.id, Some(rule.severity), rule.summary()));
    let own = config
        .custom
        .iter()
        .map(|rule| (rule.id.get_ref().as_str(), custom::severity(rule), rule.summary()));
    let rules: Vec<_> = built_in.chain(own).collect();
    let Some(wanted) = args.rule else {
        let lines = rules.iter().map(|(id, severity, summary)| {
            format!("{id:<20} {:<8} {summary}\n", severity.map_or("off", Severity::name))
        });
        return shared::print(lines.collect::<String>()).map(|()| Outcome::Done);
    };
    let Some((id, _, summary)) = rules.iter().find(|(id, ..)| *id == wanted) else {
        let near = nearest(&wanted, rules.iter().map(|(id, ..)| *id));
        let help = near.map_or("`caf-lint explain` lists the rules.".into(), |near| {
            format!("Did you mean `{near}`?")
        });
        return Err(Error::new(format!("unknown rule `{wanted}`")).help(help));
    };
    shared::print(format_args!(
        "# {id}\n\n{summary}\n\nThis is the library's own rule, from {CONFIG_FILE}.\n"
    ))?;
    Ok(Outcome::Done)
}
