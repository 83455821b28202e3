mod args;
mod status;
mod text;

use serde::Serialize;
use serde_json::json;

pub use args::Args;
use args::{Command, Decision, Format, Whose};

use super::shared::{self, Outcome};
use crate::commands::engagement::{Access, Client, Engagement, Next, Portfolio, Row, Stop, Terms};
use crate::error::{Error, Result};
use crate::wording::{count, list};

/// A result in both formats.
struct Answer {
    text: String,
    json: serde_json::Value,
    met: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    // These are redirected into a file, and must arrive unchanged.
    let is_file = matches!(args.command, Command::Template(_) | Command::Report { .. });
    let answer = match answer(args.command, args.format, &mut Portfolio::new(args.library)) {
        Ok(answer) => answer,
        Err(Stop::Failed(error)) => {
            if matches!(args.format, Format::Json) {
                print_json(json!({"error": error.message, "remedy": error.help}))?;
            }
            return Err(error);
        }
        Err(Stop::Refused { reason, remedy }) => Answer {
            text: text::lines([format!("Refused: {reason}."), remedy.clone()]),
            json: json!({"refused": reason, "remedy": remedy}),
            met: false,
        },
    };
    match args.format {
        Format::Json => print_json(answer.json)?,
        _ if is_file => shared::print_exact(&answer.text)?,
        _ => shared::print(answer.text)?,
    }
    Ok(Outcome::met(answer.met))
}

/// A caller that asked for JSON gets it even for a command line that cannot be read.
pub fn answer_bad_usage(error: &clap::Error) {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let wants_json = words.iter().any(|word| word == "--format=json")
        || words.windows(2).any(|pair| pair == ["--format", "json"]);
    if error.use_stderr() && wants_json && words[0] == "engagement" {
        let text = error.to_string();
        let (message, usage) = text.split_once("\n\n").unwrap_or((&text, ""));
        let _ = print_json(
            json!({"error": message.trim_start_matches("error: "), "remedy": usage.trim()}),
        );
    }
}

fn print_json(body: serde_json::Value) -> Result<()> {
    shared::print_json(&Versioned { version: 1, body })
}

#[derive(Serialize)]
struct Versioned {
    version: u32,
    #[serde(flatten)]
    body: serde_json::Value,
}

fn answer(command: Command, format: Format, portfolio: &mut Portfolio) -> Result<Answer, Stop> {
    if !matches!(format, Format::Text | Format::Json) && !matches!(command, Command::Report { .. })
    {
        return Err(Error::new("only `report` has that format").help("Use text or json.").into());
    }
    let mut open = |whose: Whose, access| portfolio.open(&whose.client, access);
    match command {
        Command::Init { client, terms, framing_source, follow_on } => {
            let mut terms = Terms::from(terms);
            let client =
                Client { name: client, account_lead: terms.account_lead.take(), framing_source };
            let (engagement, created) = if follow_on {
                (portfolio.follow_on(&client, &terms)?, true)
            } else {
                portfolio.init(&client, &terms)?
            };
            let did = match (created, terms.through.is_some() || terms.demands.is_some()) {
                (true, _) => "Started the engagement.",
                (false, false) => "The engagement exists already.",
                (false, true) => "The engagement exists already. To change its terms, use `set`.",
            };
            Ok(changed(&engagement, did, json!({"created": created})))
        }
        Command::Set { whose, terms } => {
            decide(open(whose, Access::Write)?, |open| Ok(open.set(&terms.into())?))
        }
        Command::Add { whose, files, kind } => {
            let mut engagement = open(whose, Access::Write)?;
            let added = engagement.add(&files, &kind)?;
            let did = format!("Added {}.", count(added.len(), "file"));
            Ok(changed(&engagement, &did, json!({"added": added})))
        }
        Command::Report { whose, name } => {
            let report = open(whose, Access::Read)?.report(&name)?;
            let text = match format {
                Format::Html => report.html(),
                Format::Csv => report.csv(),
                _ => report.markdown(),
            };
            Ok(Answer { text, json: json!(report), met: true })
        }
        Command::Handover { whose, to, note } => {
            let mut engagement = open(whose, Access::Write)?;
            let pages = engagement.handover(&to, note.as_deref())?;
            let did = format!("Handed over to {to}, and wrote {}.", list(&pages));
            Ok(changed(&engagement, &did, json!({"to": to, "pages": pages})))
        }
        Command::Reject { decision: Decision { whose, by, reason }, phase } => {
            decide(open(whose, Access::Write)?, |open| open.reject(&by, &reason, phase))
        }
        Command::Overrule { decision: Decision { whose, by, reason }, skill } => {
            decide(open(whose, Access::Write)?, |open| open.overrule(&skill, &by, &reason))
        }
        Command::Confirm { whose, by, phase, note } => {
            decide(open(whose, Access::Write)?, |open| open.confirm(&by, phase, note.as_deref()))
        }
        Command::Close { decision: Decision { whose, by, reason }, outcome } => {
            decide(open(whose, Access::Write)?, |open| open.close(outcome, &by, &reason))
        }
        Command::Reopen { whose, by, reason } => {
            decide(open(whose, Access::Write)?, |open| open.reopen(&by, reason.as_deref()))
        }
        Command::Status { client: None } => Ok(table(&portfolio.rows()?)),
        Command::Batch { roster } => Ok(table(&portfolio.batch(&roster)?)),
        Command::Status { client: Some(client) } => {
            let status = open(Whose { client }, Access::Read)?.status()?;
            Ok(Answer { text: status::page(&status), json: json!(status), met: true })
        }
        Command::Next(whose) => {
            let next = open(whose, Access::Read)?.next()?;
            Ok(Answer { text: text::next(&next), json: json!(next), met: true })
        }
        Command::Template(whose) => {
            let template = open(whose, Access::Read)?.template()?;
            Ok(Answer { json: json!({"template": template}), text: template, met: true })
        }
        Command::Submit { whose, file } => {
            let mut engagement = open(whose, Access::Write)?;
            let submitted = engagement.submit(&file)?;
            let mut next = engagement.next_in_brief();
            let unsaid = |it: &&String| !next.warnings.contains(it);
            next.warnings.extend(
                submitted.verdict.warnings.iter().filter(unsaid).cloned().collect::<Vec<_>>(),
            );
            let answer = followed_by(&next, &text::submitted(&submitted), json!(submitted));
            Ok(Answer { met: submitted.verdict.passed, ..answer })
        }
        Command::Approve { whose, by, phase, note } => {
            let mut engagement = open(whose, Access::Write)?;
            let approved = engagement.approve(&by, phase, note.as_deref())?;
            let did = match approved.changes.len() {
                0 => format!("Approved contract {}.", approved.contract),
                changes => format!(
                    "Approved contract {}, with {}.",
                    approved.contract,
                    count(changes, "change")
                ),
            };
            Ok(changed(&engagement, &did, json!(approved)))
        }
        Command::Block { whose, issue, owner } => {
            decide(open(whose, Access::Write)?, |open| Ok(open.block(&issue, &owner)?))
        }
        Command::Unblock { whose, issue, all, by } => decide(open(whose, Access::Write)?, |open| {
            open.unblock(issue.as_deref(), all, by.as_deref())
        }),
        Command::Halt { whose, by, reason, veto: true, phase } => {
            decide(open(whose, Access::Write)?, |open| open.veto(&by, &reason, phase))
        }
        Command::Halt { whose, by, reason, .. } => {
            decide(open(whose, Access::Write)?, |open| Ok(open.halt(&by, &reason)?))
        }
        Command::Lift { whose, by } => decide(open(whose, Access::Write)?, |open| open.lift(&by)),
    }
}

/// Runs a command whose whole answer is a sentence.
fn decide(
    mut engagement: Engagement,
    change: impl FnOnce(&mut Engagement) -> Result<String, Stop>,
) -> Result<Answer, Stop> {
    let did = change(&mut engagement)?;
    Ok(changed(&engagement, &did, json!({"message": did})))
}

/// What a command did, followed by what comes next.
fn changed(engagement: &Engagement, did: &str, json: serde_json::Value) -> Answer {
    followed_by(&engagement.next_in_brief(), did, json)
}

fn followed_by(next: &Next, did: &str, mut json: serde_json::Value) -> Answer {
    json["next"] = json!(next);
    Answer { text: text::lines([did.to_owned()]) + &text::next(next), json, met: true }
}

fn table(rows: &[Row]) -> Answer {
    let met = rows.iter().all(|row| row.error.is_none());
    Answer { text: status::portfolio(rows), json: json!({"engagements": rows}), met }
}

impl From<args::Terms> for Terms {
    fn from(args::Terms { account_lead, through, demand }: args::Terms) -> Self {
        Self { account_lead, through, demands: demand.map(|all| all.into_iter().collect()) }
    }
}
