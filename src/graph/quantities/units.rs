//! What follows a number that measures or counts something, and so lies on no scale.

use crate::wording::is_any;

/// Verbs that look like plurals: "a coverage of 0.9 passes".
const VERBS: &[&str] = &[
    "is", "was", "has", "as", "unless", "across", "plus", "means", "passes", "fails", "suffices",
    "applies", "counts", "needs", "requires", "triggers", "blocks", "closes", "releases", "earns",
    "goes", "gets", "marks", "shows", "indicates", "allows", "lets", "stops", "ends", "qualifies",
];
pub(super) const UNITS: &[&str] = &[
    "x", "times", "percent", "pp", "point", "points", "pts", "stars", "sigma", "sd", "standard",
    "ms", "s", "sec", "second", "seconds", "min", "minute", "minutes", "h", "hour", "hours", "day",
    "days", "week", "weeks", "month", "months", "year", "years", "kb", "mb", "gb", "k", "m",
    "million", "billion", "mm", "cm", "km", "meters", "metres", "px", "degrees", "db", "fte", "kg",
    "g", "mg", "ml", "per", "milliseconds", "microseconds", "dollars", "euros", "pounds", "cents",
    "usd", "eur", "litres", "liters", "miles", "feet", "inches", "tonnes", "tons", "kw", "kwh",
    "decimal", "significant",
];

/// Whether the number, or the range that it opens, is followed by a unit.
pub(super) fn has_unit(after: &str) -> bool {
    let rest = after.trim_start_matches([' ', '*', '`']);
    let partner = rest
        .strip_prefix(['-', '–'])
        .or_else(|| rest.strip_prefix("to "))
        .or_else(|| rest.strip_prefix("and "))
        .map(str::trim_start);
    let partner = partner.filter(|partner| partner.starts_with(|c: char| c.is_ascii_digit()));
    let rest = partner.map_or(rest, |partner| {
        partner.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start_matches(' ')
    });
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    rest.starts_with(['%', '×', '°'])
        || after.starts_with(":1")
        || is_any(word, UNITS) && !rest[word.len()..].starts_with('_')
}

/// "2.5 engineers".
pub(super) fn has_plural(after: &str) -> bool {
    let word =
        after.strip_prefix(' ').and_then(|rest| rest.split(|c: char| !c.is_lowercase()).next());
    word.is_some_and(|word| word.ends_with('s') && !word.ends_with("ss") && !is_any(word, VERBS))
}
