//! Where two values differ. Quoting, line wrapping and the order of keys are not differences.

use serde::Serialize;
use serde_yaml::Value;

use super::content::{inline, scalar};

#[derive(Clone, Serialize)]
pub struct Change {
    /// Such as `rules[2].wording`.
    pub place: String,
    pub was: Option<String>,
    pub now: Option<String>,
}

impl Change {
    pub fn describe(&self) -> String {
        match (&self.was, &self.now) {
            (Some(was), Some(now)) => format!("{}: \"{was}\" is now \"{now}\"", self.place),
            (Some(was), None) => format!("{}: removed \"{was}\"", self.place),
            (None, now) => format!("{}: added \"{}\"", self.place, now.as_deref().unwrap_or("")),
        }
    }
}

/// The differences at and below `place`.
pub fn changes(place: String, was: Option<&Value>, now: Option<&Value>) -> Vec<Change> {
    match (was, now) {
        _ if was == now => Vec::new(),
        (Some(Value::Sequence(was)), Some(Value::Sequence(now))) => {
            // What follows an added or removed entry has only moved.
            let alike = was.iter().rev().zip(now.iter().rev()).take_while(|(a, b)| a == b).count();
            let (was, now) = (&was[..was.len() - alike], &now[..now.len() - alike]);
            let at = |index| changes(format!("{place}[{index}]"), was.get(index), now.get(index));
            (0..was.len().max(now.len())).flat_map(at).collect()
        }
        (Some(Value::Mapping(was)), Some(Value::Mapping(now))) => {
            let keys = was.keys().chain(now.keys().filter(|key| !was.contains_key(key)));
            let at = |key| changes(format!("{place}.{}", inline(key)), was.get(key), now.get(key));
            keys.flat_map(at).collect()
        }
        _ if was.and_then(scalar).is_some_and(|text| Some(text) == now.and_then(scalar)) => {
            Vec::new()
        }
        _ => vec![Change { place, was: was.map(inline), now: now.map(inline) }],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(was: &str, now: &str) -> Vec<String> {
        let read = |text| serde_yaml::from_str::<Value>(text).unwrap();
        changes("r".into(), Some(&read(was)), Some(&read(now)))
            .iter()
            .map(Change::describe)
            .collect()
    }

    #[test]
    fn a_difference_is_named_by_its_path() {
        let stated = "[{id: 1, text: Keep the receipt}]";
        assert!(between(stated, "- text: >\n    Keep the\n    receipt\n  id: '1'\n").is_empty());
        assert_eq!(
            between(stated, "[{id: 1, text: Keep it}]"),
            ["r[0].text: \"Keep the receipt\" is now \"Keep it\""]
        );
        assert_eq!(between("[a, b, c]", "[b, c]"), ["r[0]: removed \"a\""]);
    }
}
