//! The words by which English says how a number is meant.

/// Before a number, these make it a part, a limit or a guess.
pub const HEDGES: &[&str] = &[
    "first", "last", "next", "only", "least", "most", "than", "about", "around", "roughly",
    "nearly", "almost", "under", "approximately", "other", "another", "remaining", "those", "any",
    "every", "extra", "top", "to", "or", "just", "same", "add", "adds", "adding", "plus", "max",
    "maximum", "minimum", "limit", "final", "previous", "for", "from", "over",
];
/// Earlier in the sentence, these put it in the past.
pub const PAST: &[&str] = &[
    "had", "held", "was", "were", "began", "started", "added", "earlier", "old", "older",
    "original", "initially",
];
/// Adjectives that pick some out.
pub const SUBSETS: &[&str] = &[
    "new", "more", "other", "additional", "extra", "remaining", "core", "leaf", "optional", "key",
    "main", "planned", "related", "external", "different", "later", "earlier", "further", "fewer",
    "sub", "phase", "internal",
];
/// Adjectives that fit all.
pub const NEUTRAL: &[&str] = &[
    "agent", "claude", "code", "ai", "specialized", "specialised", "total", "local", "reusable",
    "modular", "composable", "curated", "production", "ready", "individual", "distinct", "focused",
    "live", "available", "bundled", "sequential", "numbered", "ordered", "small",
];
pub const HAVING: &[&str] = &[
    "has", "have", "holds", "contains", "containing", "includes", "including", "included", "ships",
    "provides", "offers", "bundles", "comprises", "installs", "features", "spans", "lists",
    "defines", "are", "is",
];
pub const DEFINITE: &[&str] = &["all", "the", "its", "our", "of"];
/// Names for a whole library.
pub const WHOLES: &[&str] = &[
    "library", "framework", "plugin", "repository", "repo", "collection", "catalog", "catalogue",
    "toolkit", "kit", "pack", "suite", "marketplace", "method", "methodology", "playbook", "total",
    "altogether", "index",
];
/// Just before one of those, these make it somebody else's.
pub const OTHER_WHOLES: &[&str] = &[
    "other", "another", "sister", "sibling", "rival", "competing", "separate", "similar",
    "typical", "average", "upstream", "their", "your", "smaller", "larger", "companion",
];
/// Words of a label that single nothing out.
pub const FILLERS: &[&str] = &[
    "skills", "skill", "phases", "all", "the", "of", "number", "description", "included",
    "contents", "overview",
];
pub const PROCESSES: &[&str] = &[
    "process", "pipeline", "workflow", "lifecycle", "model", "approach", "system", "cycle",
    "sequence",
];
pub const SPREADS: &[&str] = &[
    "across", "organized", "organised", "grouped", "arranged", "divided", "split", "spanning",
    "spread", "under",
];
/// After the noun, these say which ones.
pub const RESTRICTIONS: &[&str] = &[
    "after", "before", "between", "above", "where", "whose", "left", "needed", "required",
    "involved", "outside", "except", "you", "we", "they", "people",
];
/// Nouns for some of many: "a subset of 10 skills".
pub const PORTIONS: &[&str] = &["subset", "sample", "selection", "handful", "batch", "shortlist"];
/// Verbs that single out their subject: "Five phases need sign-off".
pub const SINGLING: &[&str] = &["need", "have", "use", "require", "carry", "can", "lack", "share"];
/// Skills that people count apart from the rest.
pub const ROLES: &[&str] = &[
    "council", "orchestrator", "orchestrators", "synthesizer", "synthesiser", "critic", "router",
    "gate", "meta",
];
/// Words that give phases to somebody else's project.
pub const OTHER_PEOPLE: &[&str] = &[
    "client", "clients", "customer", "rollout", "roadmap", "trial", "their", "might", "may", "if",
    "often", "usually", "typically", "some",
];
