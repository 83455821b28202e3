//! Words by which a text names a setting, gives it a value, or shows that the value is one of several.

use crate::wording::pattern;

/// The last word of a setting's name: "retry limit".
pub const BOUNDS: &[&str] =
    &["limit", "threshold", "timeout", "floor", "ceiling", "cap", "cutoff", "budget", "weight"];
/// The first word of one: "maximum depth".
pub const EXTENTS: &[&str] = &["minimum", "maximum", "default"];
/// With these alone a name does not say what it limits.
pub const VAGUE: &[&str] = &[
    "hard", "soft", "upper", "lower", "total", "overall", "recommended", "same", "current", "max",
    "min", "value", "size", "length", "rate", "time", "character", "new", "old",
];
/// Where a name ends, looking back.
pub const BEFORE_NAMES: &[&str] = &[
    "the", "a", "an", "its", "their", "this", "that", "your", "our", "each", "any", "and", "or",
    "with", "to", "in", "on", "at", "by", "for", "is", "are", "has", "have", "use", "set",
];
/// Before a value, they make it one case among others, or a change to the usual one.
pub const CASES: &[&str] = &[
    "if", "when", "unless", "for", "otherwise", "set", "setting", "increase", "raise", "lower",
    "reduce", "override", "change", "try", "pass", "export", "bump", "use",
];
/// After it, they do the same.
pub const QUALIFIERS: &[&str] =
    &["for", "on", "in", "when", "if", "unless", "with", "during", "or", "/", "×", "*", "+"];
/// What a column or a list is called if it holds settings and not results.
pub const SETTINGS: &[&str] = &[
    "weight", "weights", "weighting", "points", "pts", "threshold", "thresholds", "limit",
    "limits", "default", "defaults", "max", "maximum", "min", "minimum", "budget", "cap",
    "timeout",
];
/// How a section says that it stands in several files.
pub const SHARED: &[&str] = &[
    "identical|verbatim|duplicated|mirrored|synced|same in|across every|all|each",
    "keep|kept|stay in sync",
    "this in sync",
    "shared section|block|preamble|boilerplate",
];
/// Before a number, they make it rough, a part, or no count at all.
pub const LOOSE: &[&str] = &[
    "~", "-", "–", "/", "+", "#", "§", "about", "to", "than", "of", "first", "last", "next",
    "other", "remaining", "step", "phase", "section", "part", "chapter", "tier", "level",
];
/// What `stale-count` counts for itself, and what only measures a page's length.
pub const COUNTED_ELSEWHERE: &[&str] =
    &["skill", "agent", "command", "hook", "plugin", "line", "word", "token", "character", "file"];
/// Spellings of one unit.
const SYNONYMS: &[&[&str]] = &[
    &["s", "sec", "secs", "second", "seconds"],
    &["ms", "milliseconds"],
    &["min", "mins", "minute", "minutes", "m"],
    &["h", "hr", "hrs", "hour", "hours"],
    &["point", "points", "pt", "pts"],
    &["%", "percent"],
    &["character", "characters", "char", "chars"],
];

pattern!(
    /// The end of a setting's name and the first digit of its value.
    pub STATEMENT = r"(?-u)(?:imit|hreshold|imeout|loor|eiling|[Cc]ap|utoff|udget|eight|(?:inimum|aximum|efault)(?:[\s>]+[a-z-]+){1,3})\**(?:[\s>]+(?:is|of)[\s>]|:| =)[\s>*`]*\d"
);

/// One spelling for a unit, or for what is counted.
pub fn unit(word: &str) -> String {
    let word = word.to_lowercase();
    match SYNONYMS.iter().find(|spellings| spellings.contains(&word.as_str())) {
        Some(spellings) => spellings[0].to_owned(),
        None => (word.strip_suffix("ies").map(|stem| format!("{stem}y")))
            .unwrap_or_else(|| word.strip_suffix('s').unwrap_or(&word).to_owned()),
    }
}
