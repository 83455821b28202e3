//! The decision log, read back for what the manifest does not keep: earlier vetoes, and what each
//! contract was built on.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::council::Ruling;
use super::state::Engagement;
use crate::error::Result;

pub const DECISION_LOG: &str = "hitl/decisions.jsonl";

/// The keys of a line that are read again. Which of them it has depends on `event`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    pub event: String,
    pub at: Option<String>,
    pub phase: Option<i32>,
    pub by: Option<String>,
    pub reason: Option<String>,
    /// The contract that was approved or vetoed, and where it is kept.
    pub sha256: Option<String>,
    pub copy: Option<String>,
    pub verdict: Option<Judged>,
    pub rulings: Vec<Ruling>,
    /// Whose ruling was overruled, and whether that ended a recorded veto.
    pub skill: Option<String>,
    pub ends_veto: bool,
    /// The step files that an approval left out of date, with their digests.
    pub outdated: BTreeMap<String, String>,
}

#[derive(Deserialize)]
pub struct Judged {
    pub passed: bool,
    pub sha256: String,
}

impl Event {
    pub fn is(&self, event: &str, phase: i32) -> bool {
        self.event == event && self.phase == Some(phase)
    }
}

impl Engagement {
    /// Reads the log. Lines that people added in a form of their own are passed over.
    pub(super) fn read_log(&mut self) -> Result<()> {
        let bytes = self.workspace.bytes(DECISION_LOG)?.unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.trim_start_matches('\u{feff}').lines();
        self.log = lines.filter_map(|line| serde_json::from_str(line).ok()).collect();
        Ok(())
    }
}
