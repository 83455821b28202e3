//! Words for quantities, their limits, units and scales, and those that tie a number to one.

use crate::syntax::Token;
use crate::wording::{is_any, pattern};

/// They run from 0 to 1 unless the text says otherwise.
pub const INHERENT: &[&str] = &["confidence", "probability", "similarity"];
/// They usually do, but rubrics use the same words.
pub const USUAL: &[&str] = &[
    "completeness", "coverage", "precision", "recall", "accuracy", "likelihood", "certainty",
    "agreement", "kappa", "f1", "auc", "proportion", "fraction", "share", "overlap", "sensitivity",
    "specificity", "correlation", "faithfulness", "groundedness", "relevance", "utilization",
    "utilisation", "adoption", "acceptance", "completion", "chance", "conf",
];
/// Those of them that may be negative.
pub const SIGNED: &[&str] = &["similarity", "kappa", "correlation"];
pub const SCORE: &[&str] = &["score", "scores"];
/// They leave the quantity before them what it is: "confidence floor".
pub const LIMITS: &[&str] = &[
    "threshold", "thresholds", "floor", "ceiling", "cap", "cutoff", "min", "minimum", "max",
    "maximum", "limit", "target", "bar", "gate", "value", "required", "needed", "band", "range",
    "default",
];
/// So do these: "confidence score".
pub const SUFFIXES: &[&str] = &[
    "score", "scores", "level", "levels", "rating", "ratio", "rate", "index", "values", "estimate",
    "coefficient", "bands", "ratings",
];
pub const RANGES: &[&str] = &["range", "ranges", "scale", "interval"];
pub const EXTREMES: &[&str] = &["least", "lowest", "highest", "minimum", "maximum"];
/// Names for the bands of a scale.
pub const LEVELS: &[&str] = &["high", "medium", "moderate", "low"];
/// Keys whose value belongs to the key above them.
pub const FACETS: &[&str] = &["score", "overall", "const", "example", "examples"];
/// Things that are as often above 1 as below it.
pub const MEASURES: &[&str] = &[
    "version", "factor", "multiplier", "multiple", "mean", "average", "median", "weight", "cost",
    "price", "temperature", "latency", "duration", "time", "timeout", "delay", "size", "scale",
    "height", "width", "effort", "return", "roi",
];
/// What a number after them names, and words that only stand for a thing.
const NUMBERED: &[&str] = &["step", "section", "skill", "phase", "its", "their", "all"];
pub const UNITS: &[&str] = &[
    "%", "×", "°", "x", "times", "percent", "pp", "point", "points", "pt", "pts", "stars", "sigma",
    "sd", "standard", "ms", "s", "sec", "secs", "second", "seconds", "min", "mins", "minute",
    "minutes", "h", "hr", "hrs", "hour", "hours", "day", "days", "week", "weeks", "month",
    "months", "year", "years", "kb", "mb", "gb", "tb", "k", "m", "million", "billion", "mm", "cm",
    "km", "meters", "metres", "px", "em", "rem", "degrees", "db", "fte", "kg", "g", "mg", "ml",
    "per", "milliseconds", "microseconds", "dollars", "euros", "pounds", "cents", "usd", "eur",
    "litres", "liters", "miles", "feet", "inches", "tonnes", "tons", "kw", "kwh", "decimal",
    "significant",
];
pub const BELOW: &[&str] = &[
    "<", "<=", "≤", "lt", "le", "below", "under", "beneath", "less", "lower", "most", "misses",
    "short", "south",
];
pub const ABOVE: &[&str] = &[
    ">", ">=", "≥", "gt", "ge", "above", "over", "exceed", "exceeds", "exceeding", "tops",
    "greater", "higher", "more", "least", "reach", "reaches", "reaching", "clears", "clear",
    "meet", "meets", "passes", "surpasses", "hits", "hit", "beyond", "past", "reached", "exceeded",
    "met", "top", "beats", "attains", "attain", "north",
];
pub const NEGATIONS: &[&str] = &["not", "no", "never", "cannot"];
const LINKS: &[&str] = &[
    ":", "=", "is", "are", "was", "be", "been", "being", "has", "of", "at", "to", "than", "or",
    "must", "should", "shall", "may", "can", "needs", "does", "equal", "equals", "exactly",
    "between", "within", "in", "from", "about", "around", "roughly", "only", "still", "stay",
    "stays", "remain", "remains", "fall", "falls", "fell", "falling", "drop", "drops", "dropped",
    "dip", "dips", "sink", "sinks", "slips", "rise", "rises", "climbs", "goes", "gets", "sits",
    "lies", "lands", "comes", "stands", "scoring", "scored", "set", "capped", "the", "a", "an",
    "up", "down", "out", "strictly", "reported", "recorded", "rated", "kept", "that", "reads",
    "have", "runs", "ranges", "cut", "off", "go", "slide", "slides", "slip", "ends", "found",
    "averages", "averaging", "declines", "grows", "climb", "lie", "sit", "hold", "holds", "proves",
    "measures", "fallen", "risen", "decline", "limited", "anywhere", "full", "excess", "put",
    "estimated", "assessed",
];
pub const PREPOSITIONS: &[&str] =
    &["in", "for", "of", "on", "across", "to", "with", "between", "per", "against"];
pub const CLAUSE_WORDS: &[&str] = &[
    "when", "if", "where", "while", "and", "or", "with", "whose", "that", "which", "unless", "but",
    "by", "after", "is", "are",
];
/// Verbs that look like plurals: "a coverage of 0.9 passes".
const VERBS: &[&str] = &[
    "is", "was", "has", "as", "unless", "across", "plus", "means", "passes", "fails", "suffices",
    "applies", "counts", "needs", "requires", "triggers", "blocks", "closes", "releases", "earns",
    "goes", "gets", "marks", "shows", "indicates", "allows", "lets", "stops", "ends", "qualifies",
];
/// Phrases in which the name of a quantity means something else.
pub const OTHER_SENSES: &[&str] = &[
    "log probability|likelihood",
    "likelihood|coverage ratio",
    "confidence interval|intervals|checks|report|multiplier|weight|boost",
];
/// Phrases by which a value is shown as a mistake.
pub const MISTAKES: &[&str] = &[
    "impossible|mistake|typo|nonsense|meaningless|wrong|invalid",
    "says|said|wrote",
    "error|exception|valueerror :",
    "out of range|bounds",
];
/// Words beside a scale that are not what it measures.
pub const BESIDE_SCALES: &[&str] = &[
    "a", "an", "the", "on", "of", "in", "is", "to", "from", "as", "and", "or", "for", "each",
    "with", "between", "scale", "range", "value", "values", "number", "float", "score", "scores",
    "it", "are", "be", "at", "by", "x", "y", "normalized", "normalised", "threshold", "rate",
    "rated", "scored", "runs", "run", "ranges", "lies", "falls", "goes", "measured", "expressed",
    "given", "always", "decimal", "which", "can", "only", "lie",
];
/// What may follow a scale. After any other word, "1-3" is a count.
pub const AFTER_SCALES: &[&str] = &[
    "scale", "range", "score", "rating", "where", "for", "and", "with", "on", "per", "inclusive",
    "as", "in", "stars", "confidence", "using", "based", "unless", "except", "throughout",
    "everywhere",
];
pub const AVERAGES: &[&str] =
    &["mean", "median", "average", "averages", "averaging", "rated", "rating"];
pub const WEIGHTS: &[&str] = &["weight", "weights", "weighting"];
/// Words by which a weight is a mass or a thickness.
pub const OTHER_WEIGHTS: &[&str] = &[
    "font", "molecular", "edge", "body", "line", "stroke", "x", "gross", "net", "kg", "g", "mg",
    "t", "lb", "lbs", "oz", "grams", "kilograms", "kilos", "tonnes", "tons", "pounds", "ounces",
];
pub const TOTALS: &[&str] = &["total", "sum", "overall", "composite"];
pub const ALTOGETHER: &[&str] =
    &["in", "all", "together", "altogether", "total", "weight", "criteria"];
pub const VERSIONS: &[&str] = &["v", "version", "release"];
/// What stands before a number that is an amount, a release or a section.
pub const BEFORE_AMOUNTS: &[&str] =
    &["$", "€", "£", "±", "×", "*", "/", "≈", "§", "=", "section", "than", "about", "around"];

pattern!(
    /// "0-1", "1 to 5", "zero to ten", with the two ends.
    pub RANGE = r"(?i)(-1|[01]|zero|one)(?:\.0)?(?:\s*(?:-|–|—|\.\.+|,)\s*|[\s_>-]+(?:to|and)[\s_>-]+)(100|10|[13-7]|three|four|five|six|seven|ten)(?:\.0)?"
);
pattern!(
    /// A text that opens with "0-1" or "0 to 1".
    pub UNIT_SCALE = r"(?-u)^0(?:\.0)?(?:\s*(?:-|\.\.+|,|(?u:–))\s*|[\s_>-]+(?:to|and)[\s_>-]+)1(?:\.0)?\.?(?u:[^0-9.]|$)"
);
pattern!(
    /// "out of 5", "/10", "five-point", with the top.
    pub MAXIMUM = r"(?i-u)(?:out[\s_]+of[\s_]+|[\d (]/ ?|\.[0-9]+\**\s+(?:of|from)\s+(?:a\s+(?:possible|maximum(?:\s+of)?)\s+)?)(100|10|[3-7])\b|\b(three|four|five|six|seven|ten|10|[3-7])[\s-]+(?:point|star)\b|\b(likert)|\bscale\s+of\s+(three|four|five|six|seven|ten|100|10|[3-7])\b|\bmax(?:imum)?\x22?: *(100|10|[3-7])(?:[,}\s]|$)"
);

/// Whether `word` names a quantity that runs from 0 to 1 in most texts.
pub fn is_known(word: &str) -> bool {
    is_any(word, INHERENT) || is_any(word, USUAL)
}

/// Whether `token` may stand between a quantity and its value.
pub fn is_link(token: &Token) -> bool {
    [LINKS, BELOW, ABOVE, NEGATIONS, LIMITS, SUFFIXES].iter().any(|list| token.is_any(list))
}

/// Whether `token` could name a quantity on a scale: it is no grammar, unit or open-ended measure.
pub fn could_be_name(token: &Token) -> bool {
    let others = [PREPOSITIONS, CLAUSE_WORDS, UNITS, MEASURES, NUMBERED];
    token.text.len() > 2
        && token.is_word()
        && !is_link(token)
        && !others.iter().any(|list| token.is_any(list))
}

/// "engineers".
pub fn is_plural(token: &Token) -> bool {
    let word = token.text;
    word.ends_with('s')
        && !word.ends_with("ss")
        && word.chars().all(char::is_lowercase)
        && !token.is_any(VERBS)
}
