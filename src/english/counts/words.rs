//! The words by which English says how a number is meant.

use super::Thing;
use crate::syntax::{Token, TokenKind};
use crate::wording::{has_any, is_any, words};

/// Just before a number, these make it a part, a limit or a guess.
pub(super) const HEDGES: &[&str] = &[
    "first", "last", "next", "only", "least", "most", "than", "about", "around", "roughly",
    "nearly", "almost", "under", "approximately", "other", "another", "remaining", "those", "any",
    "every", "extra", "top", "to", "or", "just", "same", "plus", "max", "maximum", "minimum",
    "limit", "final", "previous", "for", "from", "over", "~", "≈", "≥", "≤", "<", "→", "->",
];
/// Earlier in the sentence, these tell of a change and not of what there is.
pub(super) const CHANGES: &[&str] = &[
    "had", "held", "was", "were", "began", "started", "added", "adding", "earlier", "original",
    "initially", "introduced", "updated", "fixed", "would", "if",
];
/// Adjectives that pick some out.
pub(super) const SUBSETS: &[&str] = &[
    "new", "more", "other", "additional", "extra", "remaining", "core", "leaf", "optional", "key",
    "main", "planned", "related", "external", "different", "later", "earlier", "further", "fewer",
    "sub", "phase", "internal", "parallel", "concurrent", "official", "built-in", "cli", "shell",
    "coding", "existing", "shared", "supporting", "primary", "essential", "example", "community",
];
/// Adjectives that fit all.
const NEUTRAL: &[&str] = &[
    "agent", "claude", "code", "ai", "specialized", "specialised", "specialist", "total", "local",
    "reusable", "modular", "composable", "curated", "production", "production-ready", "individual",
    "production-grade", "distinct", "focused", "live", "available", "bundled", "sequential",
    "numbered", "ordered", "small", "comprehensive", "expert", "professional", "powerful", "slash",
    "battle-tested", "ready-to-use", "ready-to-install", "ai-powered", "installable", "included",
];
pub(super) const HAVING: &[&str] = &[
    "has", "have", "holds", "contains", "containing", "includes", "including", "ships", "provides",
    "providing", "offers", "bundles", "comprises", "installs", "features", "featuring", "spans",
    "lists", "defines", "registers", "adds", "are", "is",
];
/// Names for what may hold several plugins.
pub(super) const REPOSITORIES: &[&str] = &["repository", "repo", "monorepo", "marketplace"];
/// Other names for a whole library or plugin.
pub(super) const WHOLES: &[&str] = &[
    "library", "framework", "collection", "catalog", "catalogue", "toolkit", "kit", "pack",
    "suite", "method", "methodology", "playbook", "total", "altogether", "index", "ecosystem",
];
/// Just before one of those, these make it somebody else's, or any.
pub(super) const OTHER_WHOLES: &[&str] = &[
    "other", "another", "sister", "sibling", "rival", "competing", "separate", "similar",
    "typical", "average", "upstream", "their", "your", "smaller", "larger", "companion", "each",
    "every", "per",
];
/// Words of a label or a heading that single nothing out.
const GENERAL: &[&str] = &[
    "all", "the", "a", "an", "this", "our", "in", "and", "it", "is", "s", "what", "you", "get",
    "description", "contents", "overview", "about", "features", "components", "summary", "stats",
    "statistics", "status", "at", "glance", "reference", "list", "full", "complete", "current",
    "inventory", "structure", "architecture", "project", "introduction", "quick", "start",
    "getting", "started", "install", "installation", "key", "highlights", "why", "how", "works",
    "box", "plugin", "documentation",
];
const TALLIES: &[&str] = &[
    "count", "total", "number", "no", "num", "of", "size", "inside", "included", "held", "how",
    "many", "available",
];
pub(super) const PROCESSES: &[&str] = &[
    "process", "pipeline", "workflow", "lifecycle", "model", "approach", "system", "cycle",
    "sequence",
];
pub(super) const SPREADS: &[&str] = &[
    "across", "organized", "organised", "grouped", "arranged", "divided", "split", "spanning",
    "spread",
];
/// After the noun, these say which ones.
pub(super) const RESTRICTIONS: &[&str] = &[
    "per", "each", "or", "at", "after", "before", "between", "above", "where", "whose", "left",
    "needed", "required", "involved", "outside", "except", "you", "we", "they", "people", "from",
    "by", "max", "were", "had", "need", "have", "use", "require", "carry", "can", "lack", "share",
];
/// Nouns for some of many: "a subset of 10 skills".
pub(super) const PORTIONS: &[&str] =
    &["subset", "sample", "selection", "handful", "batch", "shortlist", "team", "maximum", "out"];
/// Skills that people count apart from the rest.
pub(super) const ROLES: &[&str] = &[
    "council", "orchestrator", "orchestrators", "synthesizer", "synthesiser", "critic", "router",
    "gate", "meta",
];
/// Words that give phases to somebody else's project.
pub(super) const OTHER_PEOPLE: &[&str] = &[
    "client", "clients", "customer", "rollout", "roadmap", "trial", "their", "might", "may",
    "often", "usually", "typically", "some",
];

pub fn is_neutral(word: &str) -> bool {
    is_any(word, NEUTRAL)
}

pub fn is_tally_word(word: &str) -> bool {
    is_any(word, TALLIES)
}

/// Whether a label or a heading leaves what follows it to the whole library.
pub fn is_general(text: &str) -> bool {
    words(text).all(|(_, word)| {
        word.starts_with(char::is_numeric)
            || Thing::of(word).is_some()
            || [NEUTRAL, WHOLES, REPOSITORIES, GENERAL, TALLIES].iter().any(|it| is_any(word, it))
    })
}

/// Whether `token` can stand between a number and what it counts.
pub fn may_qualify(token: &Token) -> bool {
    let breaks = [
        "of", "the", "a", "an", "and", "or", "in", "to", "for", "with", "per", "is", "are", "by",
        "on", "from", "as", "at", "all", "its", "their", "each", "that", "this", "these", "has",
        "have", "use", "uses", "across", "into", "when", "if", "then", "before", "after",
    ];
    token.kind == TokenKind::Word && !token.is_any(&breaks)
}

/// Whether a number after `token` is a name and not a count.
pub fn names_by_number(token: &Token) -> bool {
    token.is_any(&[
        "phase", "phases", "step", "stage", "tier", "level", "layer", "version", "wave",
        "contract", "lane", "track", "part", "section", "day", "week", "round", "option", "rule",
        "§", "$",
    ])
}

pub fn is_council(text: &str) -> bool {
    has_any(text, &["council"]) || crate::wording::slug(text) == "meta"
}

/// Whether a heading or a lead-in says that its list is a choice.
pub fn is_selection(text: &str) -> bool {
    has_any(
        text,
        &[
            "highlights", "featured", "popular", "selected", "examples", "example", "favorites",
            "favourites", "key", "main", "essential", "common", "recommended", "notable", "top",
            "some",
        ],
    )
}

/// Whether a description opens by saying that its subject is not on offer.
pub fn is_retiring(description: &str) -> bool {
    let opening = description.split(['.', ':']).next().unwrap_or_default();
    has_any(opening, &["deprecated", "internal", "archived", "retired", "superseded", "alias"])
}

/// Whether a label gives the present version of a page's subject. Below the top of the page a bare
/// "Version" may be that of anything.
pub fn is_version_label(label: &str, is_at_top: bool) -> bool {
    let (present, nouns) = (["current", "latest", "plugin"], ["version", "release"]);
    words(label).all(|(_, word)| is_any(word, &present) || is_any(word, &nouns))
        && has_any(label, &nouns)
        && (is_at_top || has_any(label, &present))
}

/// Whether the text after a list's last entry says that there are others.
pub fn is_continued(text: &str) -> bool {
    text.contains("...")
        || text.contains('…')
        || has_any(text, &["etc"])
        || text.contains("and more")
}

/// Whether a folder is called as one that holds what is no longer offered.
pub fn is_attic(name: &str) -> bool {
    is_any(name, &["archive", "archived", "archives", "deprecated", "retired", "old", "backup"])
}

/// Whether a page's name says no more than that it presents the library, in any language.
pub fn is_index_name(stem: &str) -> bool {
    let kinds = [
        "claude", "gemini", "catalog", "catalogue", "index", "list", "guide", "reference",
        "overview", "inventory", "usage", "map", "directory", "registry", "architecture",
    ];
    has_any(stem, &["agents", "claude"]) && words(stem).count() <= 2
        || has_any(stem, &["readme"])
        || words(stem).all(|(_, it)| is_any(it, &kinds) || is_general(it))
}
