//! The keys of a manifest that caf-lint reads. Any others belong to the people who wrote them.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::commands::engagement::method::Demand;
use crate::graph::phase_folder;

/// The key of [`Own`].
pub const OWN: &str = "caf_lint";

#[derive(Deserialize)]
pub struct Fields {
    pub engagement: About,
    #[serde(default, deserialize_with = "or_empty")]
    pub status: IndexMap<String, PhaseStatus>,
    #[serde(default, deserialize_with = "or_empty")]
    pub artifacts: IndexMap<String, Option<String>>,
    #[serde(default, deserialize_with = "or_empty")]
    pub contract_validation: IndexMap<String, Validation>,
    #[serde(default, deserialize_with = "or_empty")]
    pub open_blockers: Vec<Blocker>,
    #[serde(default, deserialize_with = "or_empty")]
    pub hitl_approvals: Vec<Approval>,
    #[serde(default, deserialize_with = "or_empty")]
    pub meta_council: Council,
    #[serde(default, deserialize_with = "or_empty")]
    pub caf_lint: Own,
}

/// Under one key, which no team's own key is likely to share.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Own {
    /// The revision of the method under which the engagement began.
    pub revision: Option<u32>,
    /// The last phase to run.
    pub through: Option<i32>,
    #[serde(deserialize_with = "or_empty")]
    pub demands: BTreeSet<Demand>,
    /// The folders of the client's engagements before and after this one.
    pub follows: Option<String>,
    pub followed_by: Option<String>,
    pub handover: Option<LastHandover>,
    pub closed: Option<Closure>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LastHandover {
    pub from: Option<String>,
    pub note: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Closure {
    pub outcome: Outcome,
    pub by: String,
    pub reason: String,
    pub at: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Lost,
    Deferred,
    Done,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct About {
    pub client: String,
    pub account_lead: Option<String>,
    pub framing_source: Option<String>,
    pub caf_version: Option<String>,
    /// The library that was last used, for commands that name none.
    pub library: Option<String>,
    pub created: Option<String>,
    pub last_updated: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PhaseStatus {
    NotStarted,
    InProgress,
    Blocked,
    Complete,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Validation {
    pub passed: bool,
    pub completeness: Option<f64>,
    pub confidence: Option<f64>,
    #[serde(deserialize_with = "or_empty")]
    pub missing: Vec<String>,
    #[serde(deserialize_with = "or_empty")]
    pub problems: Vec<String>,
    /// Absent from a verdict that somebody wrote by hand.
    pub sha256: Option<String>,
    /// Absent from a verdict of the first release.
    pub method_revision: Option<u32>,
    /// Stands until the contract is submitted again.
    pub veto: Option<Hold>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blocker {
    pub phase: Option<i32>,
    pub issue: String,
    pub owner: Option<String>,
    pub at: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Approval {
    /// `phase-3-signoff`, or any other name that starts with the phase.
    pub gate: String,
    pub approved_by: String,
    pub at: Option<String>,
    pub sha256: Option<String>,
    /// The contract's assets and its phase's evidence, by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub asset_sha256: BTreeMap<String, String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Council {
    pub active_halt: bool,
    #[serde(deserialize_with = "or_empty")]
    pub halts: Vec<Hold>,
    pub last_review_phase: Option<i32>,
    pub notes: Option<String>,
}

/// A halt or a veto.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hold {
    pub by: String,
    pub reason: String,
    pub at: Option<String>,
}

impl Approval {
    pub fn phase(&self) -> Option<i32> {
        phase_folder(&self.gate).map(|(phase, ..)| phase)
    }
}

impl Closure {
    pub fn describe(&self) -> String {
        format!("closed as {} by {}: {}", self.outcome.label(), self.by, self.reason)
    }
}

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Lost => "lost",
            Self::Deferred => "deferred",
            Self::Done => "done",
        }
    }
}

impl std::str::FromStr for Outcome {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        serde_json::from_value(word.into()).map_err(|_| "use lost, deferred or done".into())
    }
}

impl PhaseStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::NotStarted => "not started",
            Self::InProgress => "in progress",
            Self::Blocked => "blocked",
            Self::Complete => "complete",
        }
    }
}

/// Deleting a list's last item by hand leaves a null behind.
fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
