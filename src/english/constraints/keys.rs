//! What the keys of YAML, JSON and TOML, and the columns of a table, say of their values.

use super::{Force, of, plain};
use crate::wording::{has_any, pattern};

pattern!(
    LIMIT_KEY = r"^[^:=]*\b(?:min|max|minimum|maximum|floor|ceiling|cap|threshold|limit|cutoff)s?\b[^:=]*[:=] ?.?[0-9]"
);
pattern!(
    RULE_KEY = r"^(?:hard.)?(?:disallowed|prohibit|forbid|never|must|do.not|constraints?\b|guardrails|thresholds|limits\b)"
);
pattern!(PROSE_KEY = r"(?i)(?:prompt|role|persona|instructions)[^:]*: *[|>][+-]?$");

/// Most lines are sample values, so the key or a comment must bind.
pub fn of_setting(line: &str) -> Force {
    let text = plain(&line.replace(['_', '"'], " "));
    let (key, value) = text.split_once([':', '=']).unwrap_or_default();
    let comment = line.split_once('#').map_or(Force::None, |(_, comment)| of(comment, true));
    let is_rule = !value.trim().is_empty() && is_rule_key(key);
    if is_rule || LIMIT_KEY.is_match(&text) { Force::Firm } else { comment }
}

pub fn is_rule_key(key: &str) -> bool {
    RULE_KEY.is_match(&plain(&key.replace(['_', '"'], " ")))
}

/// Whether `line` opens a block of running text.
pub fn is_prose_key(line: &str) -> bool {
    PROSE_KEY.is_match(line)
}

pub fn is_sample_key(key: &str) -> bool {
    has_any(key, &["output", "outputs", "example"])
}

/// Whether a line of a sample holds a limit of the skill, and not a result.
pub fn marks_limit(line: &str) -> bool {
    has_any(line, &["threshold", "floor", "min", "minimum"])
}

/// Whether a table with this header gives points.
pub fn is_scoring(header: &str) -> bool {
    has_any(header, &["weight", "weights", "weighting", "points", "pts"])
}
