//! What stops an engagement: blockers, halts and its close.

use serde_json::json;

use super::Stop;
use super::manifest::{Blocker, Hold};
use super::next::Action;
use super::progress::Progress;
use super::state::{Engagement, one_line};
use crate::error::Result;
use crate::wording::count;

/// Why nothing may advance, and how to end that.
pub struct Standstill {
    pub action: Action,
    pub summary: String,
    pub command: String,
    pub reasons: Vec<String>,
}

impl Engagement {
    /// Opens a blocker, unless the same one is open. Each command here returns what it did.
    pub fn block(&mut self, issue: &str, owner: &str) -> Result<String> {
        let (issue, owner) = (one_line("--issue", issue)?, Some(one_line("--owner", owner)?));
        if self.fields().open_blockers.iter().any(|open| open.issue == issue && open.owner == owner)
        {
            return Ok("That blocker is open already.".into());
        }
        let blocker =
            Blocker { phase: Some(self.phase()), issue, owner, at: Some(self.now.clone()) };
        self.manifest.push(&["open_blockers"], &blocker);
        self.save("block", json!(blocker))?;
        Ok("Opened the blocker.".into())
    }

    /// Closes the blocker whose text is or holds `issue`, or with `all` every one.
    pub fn unblock(
        &mut self,
        issue: Option<&str>,
        all: bool,
        by: Option<&str>,
    ) -> Result<String, Stop> {
        let by = by.map(|by| one_line("--by", by)).transpose()?;
        let chosen = self.blockers_matching(issue, all)?;
        let remove = |index: &usize| self.manifest.remove(&["open_blockers"], *index);
        let closed: Vec<_> = chosen.iter().rev().filter_map(remove).collect();
        // The log takes each blocker whole. YAML that JSON cannot hold goes in as text.
        let closed = serde_json::to_value(&closed)
            .or_else(|_| super::yaml::to_yaml(&closed).map(Into::into))?;
        self.save("unblock", json!({"by": by, "blockers": closed}))?;
        Ok(format!("Closed {}.", count(chosen.len(), "blocker")))
    }

    pub fn halt(&mut self, by: &str, reason: &str) -> Result<String> {
        let (halt, phase) = (self.new_hold(by, reason)?, self.phase());
        self.manifest.set(&["meta_council", "active_halt"], true);
        self.manifest.set(&["meta_council", "last_review_phase"], phase);
        self.manifest.push(&["meta_council", "halts"], &halt);
        self.save("halt", json!({"phase": phase, "by": halt.by, "reason": halt.reason}))?;
        Ok("Halted the engagement.".into())
    }

    pub fn lift(&mut self, by: &str) -> Result<String, Stop> {
        let by = self.person("--by", by)?;
        let council = self.fields().meta_council.clone();
        if !council.active_halt {
            let remedy =
                "Only a halt is lifted. A veto ends with a changed contract, or `overrule`.";
            return Err(Stop::refused("the engagement is not halted", remedy));
        }
        self.manifest.set(&["meta_council", "active_halt"], false);
        self.manifest.unset(&["meta_council"], "halts");
        self.save("lift", json!({"by": by, "halts": council.halts}))?;
        Ok("Lifted the halt.".into())
    }

    pub(super) fn hold(&self) -> Option<Standstill> {
        let (council, blockers) = (&self.fields().meta_council, &self.fields().open_blockers);
        if let Some(closure) = &self.fields().caf_lint.closed {
            return Some(Standstill {
                action: Action::Closed,
                summary: "Nothing is to be done, unless a person reopens it.".into(),
                command: self.command("reopen", "--by NAME"),
                reasons: vec![closure.describe()],
            });
        }
        if council.active_halt {
            let halts =
                council.halts.iter().map(|halt| format!("{} (halted by {})", halt.reason, halt.by));
            let unexplained = council.halts.is_empty().then(|| "`active_halt` is set".to_owned());
            return Some(Standstill {
                action: Action::Halted,
                summary: "A person must lift the halt.".into(),
                command: self.command("lift", "--by NAME"),
                reasons: halts.chain(unexplained).collect(),
            });
        }
        (!blockers.is_empty()).then(|| Standstill {
            action: Action::Blocked,
            summary: format!("Resolve {}.", count(blockers.len(), "open blocker")),
            command: self.command("unblock", if blockers.len() > 1 { "--issue TEXT" } else { "" }),
            reasons: blockers.iter().map(Blocker::describe).collect(),
        })
    }

    fn blockers_matching(&self, issue: Option<&str>, all: bool) -> Result<Vec<usize>, Stop> {
        let blockers = &self.fields().open_blockers;
        if blockers.is_empty() {
            return Err(Stop::refused(
                "no blocker is open",
                format!("See `{}`.", self.command("next", "")),
            ));
        }
        let wanted = issue
            .map(|issue| one_line("--issue", issue))
            .transpose()?
            .unwrap_or_default()
            .to_lowercase();
        let matching = |matches: fn(&str, &str) -> bool| {
            let is_match = |index: &usize| matches(&blockers[*index].issue.to_lowercase(), &wanted);
            (0..blockers.len()).filter(is_match).collect::<Vec<_>>()
        };
        let (exact, partial) = (
            matching(|issue, wanted| issue == wanted),
            matching(|issue, wanted| issue.contains(wanted)),
        );
        if !exact.is_empty() {
            return Ok(exact);
        }
        if all || partial.len() == 1 {
            return Ok(partial);
        }
        let open: Vec<String> = blockers.iter().map(Blocker::describe).collect();
        Err(Stop::refused(
            format!("that fits {} of the open blockers: {}", partial.len(), open.join("; ")),
            "Name one with --issue and words from its text, or close every one with --all.",
        ))
    }

    pub(super) fn new_hold(&self, by: &str, reason: &str) -> Result<Hold> {
        let (by, reason) = (one_line("--by", by)?, one_line("--reason", reason)?);
        Ok(Hold { by, reason, at: Some(self.now.clone()) })
    }

    fn phase(&self) -> i32 {
        self.method.stages[Progress::of(self).index].phase
    }
}

impl Blocker {
    pub fn describe(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{} (owner: {owner})", self.issue),
            None => self.issue.clone(),
        }
    }
}
