//! Reads from the wording whether a number claims to be all there are.

use super::find::{Shape, Written};
use super::{Force, Subject};
use crate::document::Document;
use crate::library::{File, Kind, Library};
use crate::wording::{has_any, is_any, words};

const HEDGES: &[&str] = &[
    "first",
    "last",
    "next",
    "only",
    "least",
    "most",
    "than",
    "about",
    "around",
    "roughly",
    "nearly",
    "almost",
    "over",
    "under",
    "approximately",
    "other",
    "another",
    "remaining",
    "those",
    "any",
    "every",
    "extra",
    "top",
    "to",
    "or",
    "just",
    "same",
    "add",
    "adds",
    "added",
    "adding",
    "plus",
    "max",
    "maximum",
    "minimum",
    "limit",
    "up",
    "final",
    "following",
    "previous",
    "for",
];
const SUBSETS: &[&str] = &[
    "new",
    "more",
    "other",
    "additional",
    "extra",
    "remaining",
    "core",
    "leaf",
    "optional",
    "key",
    "main",
    "planned",
    "related",
    "external",
    "different",
    "later",
    "earlier",
    "further",
    "fewer",
    "sub",
    "phase",
    "internal",
];
const PRAISE: &[&str] = &[
    "agent",
    "claude",
    "code",
    "ai",
    "specialized",
    "specialised",
    "total",
    "local",
    "reusable",
    "modular",
    "composable",
    "curated",
    "production",
    "ready",
    "individual",
    "distinct",
    "focused",
    "live",
    "available",
    "bundled",
    "sequential",
    "numbered",
    "ordered",
    "small",
];
const HAVING: &[&str] = &[
    "has",
    "have",
    "holds",
    "contains",
    "containing",
    "includes",
    "including",
    "included",
    "ships",
    "provides",
    "offers",
    "bundles",
    "comprises",
    "installs",
    "features",
    "spans",
    "lists",
    "are",
    "is",
    "with",
];
const WHOLES: &[&str] = &[
    "library",
    "framework",
    "plugin",
    "repository",
    "repo",
    "collection",
    "catalog",
    "catalogue",
    "toolkit",
    "kit",
    "pack",
    "suite",
    "marketplace",
    "method",
    "methodology",
    "playbook",
    "total",
    "altogether",
    "index",
];
const PROCESSES: &[&str] = &[
    "process",
    "pipeline",
    "workflow",
    "lifecycle",
    "model",
    "approach",
    "system",
    "cycle",
    "sequence",
];
const SPREADS: &[&str] =
    &["across", "organized", "organised", "grouped", "arranged", "spanning", "spread", "under"];
const OTHER_PEOPLE: &[&str] = &[
    "client",
    "clients",
    "customer",
    "rollout",
    "roadmap",
    "trial",
    "their",
    "might",
    "may",
    "if",
    "often",
    "usually",
    "typically",
    "some",
];

/// The sentence around a count, on its line.
pub(super) struct Sentence<'a> {
    pub before: &'a str,
    /// The end of `before`, after any earlier count.
    pub label: &'a str,
    pub after: &'a str,
}

impl<'a> Sentence<'a> {
    pub fn around(doc: &'a Document, count: &Written, previous_end: usize) -> Self {
        let (before, after) = doc.around(&count.phrase);
        let stops = before.rmatch_indices(". ").map(|(at, _)| at);
        // The dot of "1. Framing" ends no sentence.
        let start = stops.into_iter().find(|&at| {
            before[..at].contains(char::is_alphabetic) && !before[..at].ends_with(char::is_numeric)
        });
        let before = start.map_or(before, |at| &before[at + 2..]);
        let label =
            &before[previous_end.saturating_sub(doc.span_of(before).start).min(before.len())..];
        Self { before, label, after: after.split(". ").next().unwrap_or_default() }
    }

    /// Whether it speaks of the library as a whole.
    pub fn is_about_the_whole(&self, library: &Library) -> bool {
        let near = words(self.after).take(4).chain(words(self.before));
        near.into_iter().any(|(_, word)| is_any(word, WHOLES))
            || library.plugins.len() == 1 && has_any(self.before, &[&library.plugins[0].name])
    }

    /// The word just before the count, unless punctuation parts them.
    fn previous(&self) -> &str {
        self.before
            .trim_end_matches([' ', '*', '`', '[', '_'])
            .rsplit(|c: char| !c.is_alphanumeric())
            .next()
            .unwrap_or_default()
    }

    fn next(&self) -> &str {
        self.after
            .trim_start_matches([' ', '*', '`', '_'])
            .split(|c: char| !c.is_alphanumeric())
            .next()
            .unwrap_or_default()
    }
}

pub(super) fn of(
    library: &Library,
    file: &File,
    count: &Written,
    sentence: &Sentence,
    subject: &Subject,
) -> Force {
    let adjectives = file.doc.slice(&count.adjectives);
    if matches!(count.shape, Shape::Leading | Shape::Compound) && is_hedged(sentence) {
        return Force::Part;
    }
    let force = match subject {
        Subject::Group(_) => of_group(count, sentence),
        Subject::Skills => of_skills(library, count, sentence),
        Subject::Phases => of_phases(library, count, sentence),
    };
    let names_group =
        matches!(subject, Subject::Group(_)) && has_any(adjectives, &["phase", "council"]);
    let is_neutral = |word| is_any(word, PRAISE) || is_subject_matter(library, word);
    let cap = if names_group
        || words(adjectives).all(|(_, word)| is_neutral(word) && !is_any(word, SUBSETS))
    {
        Force::Total
    } else if has_any(adjectives, SUBSETS) {
        Force::Part
    } else if force == Force::Total && sentence.is_about_the_whole(library) {
        Force::Likely
    } else {
        Force::Unclear
    };
    // A skill mostly speaks of its user's world, in which there are other skills and phases.
    let is_inward = matches!(file.kind, Kind::Document | Kind::PluginManifest | Kind::Marketplace)
        || !library.phases.is_empty()
            && (force == Force::Total || sentence.is_about_the_whole(library));
    if is_inward { force.min(cap) } else { Force::Part }
}

fn is_hedged(sentence: &Sentence) -> bool {
    let previous = sentence.previous();
    let is_title = is_any(previous, &["to", "for"])
        && has_any(sentence.before, &["guide", "index", "home", "reference"]);
    is_any(previous, HEDGES) && !is_title
        || sentence.before.trim_end_matches([' ', '*']).ends_with(['~', '≈', '≥', '≤', '<', '+'])
            && !sentence.label.trim().eq("+")
        || is_any(sentence.next(), &["per", "each", "or", "at", "plus", "apart", "besides"])
        || has_any(sentence.after, &["excluding", "counting", "planned"])
}

fn of_group(count: &Written, sentence: &Sentence) -> Force {
    let (previous, next) = (sentence.previous(), sentence.next());
    let is_restricted = is_any(next, &["that", "which", "with", "whose", "to", "left"]);
    let is_stated = previous.is_empty() && (next.is_empty() || is_any(next, &["make", "form"]))
        || (is_any(previous, HAVING) || is_any(previous, &["all", "the", "its", "of"]))
            && !is_restricted;
    if count.shape != Shape::Leading || is_stated { Force::Total } else { Force::Unclear }
}

fn of_skills(library: &Library, count: &Written, sentence: &Sentence) -> Force {
    let (previous, next) = (sentence.previous(), sentence.next());
    let is_whole = sentence.is_about_the_whole(library);
    let is_unlabelled = words(sentence.label).all(|(_, word)| {
        word.starts_with(char::is_numeric)
            || is_any(word, PRAISE)
            || is_any(word, WHOLES)
            || is_any(
                word,
                &["skills", "skill", "all", "the", "of", "number", "description", "included"],
            )
    });
    let opens_brackets =
        sentence.before.trim_end_matches([' ', '*']).ends_with(['(', ':', '|', '>', '—', '-'])
            && !is_unlabelled;
    let is_spread =
        is_any(next, SPREADS) || has_any(sentence.after, &["phases"]) || has_any(next, &["total"]);
    match count.shape {
        Shape::Trailing if sentence.before.ends_with("badge/") => Force::Total,
        Shape::Trailing if is_unlabelled => Force::Likely,
        Shape::Tally => Force::Total,
        Shape::Compound if is_any(next, WHOLES) => Force::Total,
        Shape::Trailing | Shape::Compound | Shape::Position => Force::Unclear,
        _ if is_whole
            && (is_any(previous, HAVING) || is_any(previous, &["of", "the", "all", ""]))
            && !opens_brackets =>
        {
            Force::Total
        }
        _ if is_any(previous, &["all"]) && count.value >= 5 => Force::Total,
        _ if is_spread
            || is_any(previous, HAVING)
            || is_any(previous, &["all", "the", "its", "our", "of"]) =>
        {
            Force::Likely
        }
        _ if previous.is_empty()
            && !opens_brackets
            && is_any(next, &["", "for", "that", "to", "covering", "and"]) =>
        {
            Force::Likely
        }
        _ => Force::Unclear,
    }
}

fn of_phases(library: &Library, count: &Written, sentence: &Sentence) -> Force {
    let (previous, next) = (sentence.previous(), sentence.next());
    if has_any(sentence.before, OTHER_PEOPLE) || is_any(next, OTHER_PEOPLE) {
        return Force::Part;
    }
    let is_whole = sentence.is_about_the_whole(library) || has_any(sentence.before, &["skills"]);
    let is_stated = is_any(previous, HAVING)
        || is_any(previous, &["", "all", "the", "its", "our", "through", "across", "of"]);
    let kind = || words(sentence.after).take(3).map(|(_, word)| word);
    match count.shape {
        Shape::Position => Force::Total,
        Shape::Compound if kind().any(|word| is_any(word, WHOLES)) => Force::Total,
        Shape::Compound if kind().any(|word| is_any(word, PROCESSES)) => Force::Likely,
        Shape::Compound => Force::Unclear,
        _ if is_whole && (is_stated || is_any(previous, &["in", "into", "and"])) => Force::Total,
        _ if is_stated => Force::Likely,
        _ => Force::Unclear,
    }
}

/// Whether most skills describe themselves with `word`, so that it singles none out.
fn is_subject_matter(library: &Library, word: &str) -> bool {
    let sample = library.skills.iter().step_by(library.skills.len() / 40 + 1);
    let using = sample
        .clone()
        .filter(|skill| has_any(&skill.description, &[word]) || has_any(&skill.id, &[word]));
    using.count() * 3 > sample.count() * 2
}
