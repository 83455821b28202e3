//! An engagement's terms, its lead and its end.

use std::collections::BTreeSet;

use serde_json::json;

use super::Stop;
use super::manifest::{Closure, OWN, Outcome};
use super::method::Demand;
use super::progress::{Gate, Progress};
use super::report::HANDOVER;
use super::start::Client;
use super::state::{Engagement, one_line};
use crate::error::Result;

/// What `init` and `set` may say of an engagement. What is `None` stays as it is.
#[derive(Default)]
pub struct Terms {
    pub account_lead: Option<String>,
    pub through: Option<i32>,
    pub demands: Option<BTreeSet<Demand>>,
}

impl Engagement {
    pub fn set(&mut self, terms: &Terms) -> Result<String> {
        self.put_terms(terms)?;
        let Terms { account_lead, through, demands } = terms;
        self.save(
            "set",
            json!({"account_lead": account_lead, "through": through, "demands": demands}),
        )?;
        Ok("Changed the engagement's terms.".into())
    }

    /// Makes `to` the lead, and returns where the hand-over page was written.
    pub fn handover(&mut self, to: &str, note: Option<&str>) -> Result<Vec<String>, Stop> {
        let (to, from) = (self.person("--to", to)?, self.fields().engagement.account_lead.clone());
        let note = note.map(|note| one_line("--note", note)).transpose()?;
        self.manifest.set(&["engagement", "account_lead"], &to);
        self.manifest.set(&[OWN, "handover"], json!({"from": from, "note": note}));
        self.manifest.set(&["engagement", "last_updated"], &self.now);
        self.settle()?;
        let report = self.report(HANDOVER)?;
        let mut written = Vec::new();
        for (ending, text) in [("md", report.markdown()), ("html", report.html())] {
            let path = format!("reports/{HANDOVER}.{ending}");
            self.workspace.supersede(&path, text.as_bytes())?;
            written.push(self.workspace.shown(&path));
        }
        self.save("handover", json!({"from": from, "to": to, "note": note}))?;
        Ok(written)
    }

    pub fn close(&mut self, outcome: Outcome, by: &str, reason: &str) -> Result<String, Stop> {
        let (by, reason) = (self.person("--by", by)?, one_line("--reason", reason)?);
        // A parked engagement is often lost in the end.
        if self.fields().caf_lint.closed.as_ref().is_some_and(|it| it.outcome == outcome) {
            self.refuse_if_closed()?;
        }
        let closure = Closure { outcome, by, reason, at: Some(self.now.clone()) };
        self.manifest.set(&[OWN, "closed"], &closure);
        self.save("close", json!(closure))?;
        Ok(format!("Closed the engagement as {}.", outcome.label()))
    }

    pub fn reopen(&mut self, by: &str, reason: Option<&str>) -> Result<String, Stop> {
        let by = self.person("--by", by)?;
        let reason = reason.map(|reason| one_line("--reason", reason)).transpose()?;
        let Some(closure) = self.fields().caf_lint.closed.clone() else {
            let reject = self.command("reject", "--phase N --by NAME --reason TEXT");
            let remedy = format!("To reopen one phase, use `{reject}`.");
            return Err(Stop::refused("the engagement is not closed", remedy));
        };
        self.manifest.unset(&[OWN], "closed");
        self.save("reopen", json!({"by": by, "reason": reason, "closed": closure}))?;
        Ok("Reopened the engagement.".into())
    }

    /// Takes the client's lead, unless the engagement has one.
    pub(super) fn fill_lead(&mut self, client: &Client) -> Result<()> {
        if client.account_lead.is_some() && self.fields().engagement.account_lead.is_none() {
            self.set(&Terms { account_lead: client.account_lead.clone(), ..Terms::default() })?;
        }
        Ok(())
    }

    pub(super) fn refuse_if_closed(&self) -> Result<(), Stop> {
        let Some(closure) = &self.fields().caf_lint.closed else { return Ok(()) };
        let remedy = format!("A person may use `{}`.", self.command("reopen", "--by NAME"));
        Err(Stop::refused(format!("the engagement is {}", closure.describe()), remedy))
    }

    /// The text of the last contract that was approved, for an engagement that follows this one.
    pub(super) fn closing_contract(&self) -> Result<String, Stop> {
        let progress = Progress::of(self);
        let is_done = matches!(progress.gate, Gate::Approved);
        if !is_done && self.fields().caf_lint.closed.is_none() {
            let close = self.command("close", "--outcome WORD --by NAME --reason TEXT");
            let reason = format!("{} is still under way", self.workspace.slug());
            return Err(Stop::refused(reason, format!("Finish it, or use `{close}`.")));
        }
        let earlier = progress.earlier();
        let last = progress.contract().ok().filter(|_| is_done).or(earlier.last().map(|it| it.1));
        last.map(|contract| contract.text.clone()).ok_or_else(|| {
            let reason =
                format!("{} has no approved contract to follow on from", self.workspace.slug());
            Stop::refused(reason, format!("Use `{}`.", self.command("reopen", "--by NAME")))
        })
    }

    pub(super) fn put_terms(&mut self, terms: &Terms) -> Result<()> {
        if let Some(lead) = &terms.account_lead {
            self.manifest.set(&["engagement", "account_lead"], one_line("the account lead", lead)?);
        }
        if let Some(phase) = terms.through {
            self.method.index_of(phase)?;
            self.manifest.set(&[OWN, "through"], phase);
        }
        if let Some(demands) = &terms.demands {
            self.manifest.set(&[OWN, "demands"], demands);
        }
        Ok(())
    }
}
