use super::since::{Compared, each_file, overlapping};
use super::{Check, Finding, Rule, Severity, rule};
use crate::document::{Document, Span};
use crate::library::SkillNumber;
use crate::library::history::{Edit, Number};
use crate::mentions::Mentions;
use crate::mentions::phases::Meaning;
use crate::wording::{has_any, is_any, pattern, words};

pub const RULE: Rule = rule!("collateral-edit", Severity::Error, Check::Library(check));

/// Words that make a key or a column one of quantities.
const MEASURES: &[&str] = &[
    "weight",
    "score",
    "version",
    "rate",
    "ratio",
    "factor",
    "multiplier",
    "cost",
    "price",
    "min",
    "max",
    "minimum",
    "maximum",
    "threshold",
    "seconds",
    "minutes",
    "hours",
    "days",
    "weeks",
    "months",
    "years",
];

pattern!(
    UNIT = r"(?i-u)^(?:\+?%|x\b|[ -]?(?:[kmgt]i?b|[mn]?s|[hkm]|px|r?em|pt|secs?|seconds?|mins?|minutes?|hrs?|hours?|days?|weeks?|months?|years?|times|percent|points?|million|billion|fte|out of|standard deviations?)\b)"
);
pattern!(
    MEASURED = r"(?i)(?:[$€£<≤≥±×*/~≈§]|[^-=]>|=|(?-u:\b)(?:v|version|release|section|below|above|under|over|than|least|most|about|around))[ ]?$"
);

fn check(mentions: &Mentions, findings: &mut Vec<Finding>) {
    each_file(mentions, findings, |compared| {
        compared.numbers.iter().filter_map(|number| judge(compared, number)).collect()
    });
}

fn judge(compared: &Compared, number: &Number) -> Option<Finding> {
    let (history, doc) = (compared.history, &compared.file.doc);
    // Only what the renumbering wrote last is its doing. A person's later value is theirs.
    let is_suspect = |edit: &&Edit| history.is_swept(edit) || history.may_be_swept(edit);
    let edit = number.edits.iter().rev().take_while(is_suspect).last()?;
    let (was, now) = (edit.was(), doc.slice(&number.span));
    let is_in_reach =
        now.contains('.') || history.swept_integers(edit) || follows_phase(doc, &number.span);
    if was == now || !is_in_reach || is_reference(compared, number) {
        return None;
    }
    let at = compared.file.at(number.span.clone());
    let (place, evidence) = compared.before(number, edit);
    if may_be_an_id(compared, number, was) {
        let finding = Finding::warning(
            at,
            format!("the renumbering changed `{was}` to `{now}`, which may not be a skill's id"),
        );
        return Some(
            finding
                .evidence(place, evidence)
                .help(format!("If it is a quantity, write `{was}` again.")),
        );
    }
    let is_sure = history.is_swept(edit) && number.is_firm;
    let finding = match is_sure {
        true => Finding::error(
            at,
            format!("the renumbering changed `{was}` to `{now}`, which is no phase"),
        ),
        false => {
            Finding::warning(at, format!("`{was}` became `{now}`, as if it had been renumbered"))
                .help("Check whether the change was meant.")
        }
    };
    Some(finding.evidence(place, evidence).replace(was, is_sure))
}

fn follows_phase(doc: &Document, span: &Span) -> bool {
    let mut before = words(doc.around(span).0).map(|(_, word)| word).rev();
    let is_filler = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit()) || is_any(word, &["and", "to", "through"])
    };
    before.find(|word| !is_filler(word)).is_some_and(|word| is_any(word, &["phase", "phases"]))
}

/// Whether the number is a phase of the library or belongs to a name or a path, all of
/// which rightly change and have rules of their own.
fn is_reference(compared: &Compared, number: &Number) -> bool {
    let (mentions, file, span) = (compared.mentions, compared.file, &number.span);
    let is_phase = match compared.phases(number) {
        // The undamaged text is the better witness.
        (Some(old), _) if !matches!(old.meaning, Meaning::Foreign) => true,
        (Some(_), Some(new)) => {
            matches!(new.meaning, Meaning::Proven(_)) && new.contradiction().is_none()
        }
        (None, Some(new)) if number.origin.is_some() && new.id.is_some() => {
            matches!(new.meaning, Meaning::Proven(_))
        }
        (None, Some(new)) => !matches!(new.meaning, Meaning::Foreign),
        (_, None) => false,
    };
    let link = overlapping(mentions.links(file), span, |link| &link.span);
    is_phase
        || link.is_some_and(|link| link.exists)
        || !file.is_history
            && overlapping(mentions.skills(file), span, |skill| &skill.span).is_some()
}

/// Whether a skill's id went the same way, and nothing shows this number to be a quantity.
fn may_be_an_id(compared: &Compared, number: &Number, was: &str) -> bool {
    let (file, span) = (compared.file, &number.span);
    let id = |text: &str| {
        SkillNumber::parse(text, b".").filter(|found| found.2 == text.len()).map(|found| found.0)
    };
    let went_that_way =
        id(was).zip(id(file.doc.slice(span))).is_some_and(|ids| compared.ids.contains(&ids));
    if !went_that_way || file.is_history {
        return false;
    }
    let (before, after) = file.doc.around(span);
    let column = file
        .doc
        .markdown()
        .cell_at(span.start)
        .map(|(table, _, column)| file.doc.slice(&table.header.cells[column]));
    let key = before.trim_end().strip_suffix(':').and_then(|key| key.rsplit([' ', '{']).next());
    let names_a_measure = column.or(key).is_some_and(|label| has_any(label, MEASURES));
    !(UNIT.is_match(after)
        || MEASURED.is_match(before)
        || names_a_measure
        || overlapping(compared.mentions.quantities(file), span, |quantity| &quantity.span)
            .is_some())
}
