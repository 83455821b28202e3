//! Whether a contract may cross its gate. Nothing that the contract says of itself is trusted but
//! its confidence, which only its author can know.

use serde::Serialize;
use serde_yaml::Value;

use super::changes::changes;
use super::template::{PROVENANCE_HINT, is_hint};
use super::{Earlier, Handover};
use crate::commands::engagement::method::Stage;
use crate::wording::{list, nearest};

#[derive(Serialize)]
pub struct Verdict {
    pub passed: bool,
    pub completeness: f64,
    pub confidence: Option<f64>,
    /// The kinds of information without content. A contract may pass with a few.
    pub missing: Vec<String>,
    /// Each one fails the contract.
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
    pub sha256: String,
    /// The revision of the method that judged it.
    pub method_revision: u32,
}

impl Verdict {
    /// Judges all but the rows' gate rules. `revision` is the one that the engagement began under.
    pub fn of(contract: &Handover, stage: &Stage, earlier: &[Earlier], revision: u32) -> Self {
        let asked = || stage.information.iter().filter(|kind| kind.rules.is_asked_under(revision));
        let absent = || asked().filter(|kind| contract.content(kind).is_none());
        let missing: Vec<String> = absent().map(|kind| kind.key.clone()).collect();
        let asked = asked().count().max(1);
        let given = asked - missing.len();
        let share = given as f64 / asked as f64;
        // Rounded down, so that a score never appears to reach a floor that it missed.
        let completeness = (given * 100 / asked) as f64 / 100.0;
        let confidence = contract.scalar("confidence").and_then(|text| share_in(&text));

        let mut problems = Vec::new();
        if share < stage.min_completeness {
            let (floor, missing) = (stage.min_completeness, list(&missing));
            problems
                .push(format!("completeness is {completeness}, below {floor}: fill in {missing}"));
        }
        match confidence {
            None => problems.push("confidence must be a number from 0 to 1".into()),
            Some(confidence) if confidence < stage.min_confidence => problems.push(format!(
                "confidence is {confidence}, below {}: gather more evidence",
                stage.min_confidence
            )),
            Some(_) => {}
        }
        if contract.get("provenance").is_none_or(|value| is_hint(value, PROVENANCE_HINT)) {
            problems.push("provenance must name the skills and sources behind the content".into());
        }
        for kind in absent().filter(|kind| kind.unchanged) {
            problems.push(match origin(&kind.key, earlier) {
                Some((number, _)) => {
                    format!("{} is missing: copy it from contract {number}", kind.key)
                }
                None => format!("{} is missing, and later phases are bound by it", kind.key),
            });
        }
        problems.extend(changed_on_the_way(contract, stage, earlier));
        Self {
            passed: problems.is_empty(),
            completeness,
            confidence,
            missing,
            problems,
            warnings: misunderstood(contract, stage),
            sha256: contract.sha256.clone(),
            method_revision: revision,
        }
    }

    pub fn add_problems(&mut self, problems: impl IntoIterator<Item = String>) {
        self.problems.extend(problems);
        self.passed = self.problems.is_empty();
    }
}

/// A problem for each kind of information that should have come through unchanged and did not.
pub fn changed_on_the_way(contract: &Handover, stage: &Stage, earlier: &[Earlier]) -> Vec<String> {
    let changed = |key: &String| {
        let (number, stated) = origin(key, earlier)?;
        let place =
            changes(key.clone(), Some(stated), Some(contract.get(key)?)).into_iter().next()?.place;
        Some(format!(
            "{place} differs from contract {number}: copy it unchanged, or reopen that phase"
        ))
    };
    stage.bound.iter().filter_map(changed).collect()
}

/// Why keys that the contract has were not taken for its rows.
fn misunderstood(contract: &Handover, stage: &Stage) -> Vec<String> {
    let rows = || stage.information.iter().map(|kind| kind.key.as_str());
    let known = || rows().chain(["confidence", "provenance", "assets", "contract", "client"]);
    let strangers = || contract.values.keys().filter(|key| known().all(|known| known != *key));
    let misspelt = |key: &String| {
        let near = nearest(key, known()).filter(|near| contract.get(near).is_none())?;
        Some(format!("the key {key} is not in contract {}: did you mean {near}?", stage.contract))
    };
    let mut warnings: Vec<String> = strangers().filter_map(misspelt).collect();
    if warnings.is_empty() && rows().all(|row| !contract.values.contains_key(row)) {
        let rows = list(rows());
        warnings.push(format!(
            "the contract could not be understood: its top level has none of {rows}"
        ));
    }
    warnings
}

/// The contract that first stated `key`, and what it said.
pub(super) fn origin<'a>(key: &str, earlier: &[Earlier<'a>]) -> Option<(i32, &'a Value)> {
    earlier.iter().find_map(|(number, contract)| Some((*number, contract.get(key)?)))
}

/// Reads `0.8` or `80%`.
fn share_in(text: &str) -> Option<f64> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok()? / scale;
    (0.0..=1.0).contains(&share).then_some(share)
}
