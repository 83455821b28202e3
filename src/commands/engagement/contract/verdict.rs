//! Whether a contract may cross its gate. Nothing that the contract says of itself is trusted but
//! its confidence, which only its author can know.

use serde::Serialize;
use serde_yaml::Value;

use super::{Earlier, Handover, content};
use crate::commands::engagement::method::Stage;
use crate::wording::list;

#[derive(Serialize)]
pub struct Verdict {
    pub passed: bool,
    pub completeness: f64,
    pub confidence: Option<f64>,
    /// The kinds of information without content. A contract may pass with a few.
    pub missing: Vec<String>,
    /// Each one fails the contract.
    pub problems: Vec<String>,
    pub sha256: String,
}

impl Verdict {
    pub fn of(contract: &Handover, stage: &Stage, earlier: &[Earlier]) -> Self {
        let absent = || stage.information.iter().filter(|kind| contract.get(&kind.key).is_none());
        let missing: Vec<String> = absent().map(|kind| kind.key.clone()).collect();
        let (asked, given) = (stage.information.len(), stage.information.len() - missing.len());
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
        if contract.get("provenance").is_none() {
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
        let sha256 = contract.sha256.clone();
        Self { passed: problems.is_empty(), completeness, confidence, missing, problems, sha256 }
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
        let place = content::difference(stated, contract.get(key)?)?;
        Some(format!(
            "{key}{place} differs from contract {number}: copy it unchanged, or reopen that phase"
        ))
    };
    stage.bound.iter().filter_map(changed).collect()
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
