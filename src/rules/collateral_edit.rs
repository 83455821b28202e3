use std::collections::BTreeMap;

use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::graph::Graph;
use crate::history::{Compared, Edit, History, Nature, Number, each_file, nature};
use crate::workspace::Location;

pub const RULE: Rule = rule!("collateral-edit", Severity::Error, Check::History(check));

/// One quantity may have been changed on purpose in the same commit. More show a blind replacement.
const CARELESS: usize = 2;

fn check(graph: &Graph, history: &History, findings: &mut Vec<Finding>) {
    let suspects = each_file(graph, history, |compared| {
        compared.numbers.iter().filter_map(|number| suspect(compared, number)).collect()
    });
    let mut quantities: BTreeMap<usize, usize> = BTreeMap::new();
    for suspect in suspects.iter().filter(|suspect| suspect.nature == Nature::Quantity) {
        *quantities.entry(suspect.step).or_default() += 1;
    }
    findings.extend(suspects.into_iter().filter_map(|suspect| {
        let was_careless = quantities.get(&suspect.step).is_some_and(|count| *count >= CARELESS);
        Some(report(suspect.damage?, suspect.nature, was_careless))
    }));
}

/// A number that changed as the phases did, and is not known to be one.
struct Suspect {
    step: usize,
    nature: Nature,
    /// `None` if it has been repaired or changed since.
    damage: Option<Damage>,
}

struct Damage {
    at: Location,
    was: String,
    now: String,
    evidence: (Location, String),
    is_firm: bool,
}

fn suspect(compared: &Compared, number: &Number) -> Option<Suspect> {
    let history = compared.history;
    let is_suspect = |edit: &&Edit| history.is_swept(edit) || history.may_be_swept(edit);
    // Only what the renumbering wrote last is its doing. A person's later value is theirs.
    let standing = number.edits.iter().rev().take_while(is_suspect).last();
    let edit = standing.or_else(|| number.edits.iter().find(is_suspect))?;
    let nature = nature(compared, number, edit)?;
    let damage = standing.map(|edit| Damage {
        at: compared.file.at(number.span.clone()),
        was: edit.was().to_owned(),
        now: compared.file.doc.slice(&number.span).to_owned(),
        evidence: compared.before(number, edit),
        is_firm: number.is_firm && history.is_swept(edit),
    });
    Some(Suspect { step: edit.step, nature, damage })
}

fn report(damage: Damage, nature: Nature, was_careless: bool) -> Finding {
    let Damage { at, was, now, evidence: (place, line), is_firm } = damage;
    let changed = format!("the renumbering changed `{was}` to `{now}`");
    let finding = match nature {
        Nature::Ambiguous => {
            Finding::warning(at, format!("{changed}, which may not be a phase or a skill's id"))
                .help(format!("If it is neither, write `{was}` again."))
        }
        _ if is_firm && was_careless => {
            Finding::error(at, format!("{changed}, which is no phase of the library"))
                .replace(was, Proof::History)
        }
        _ => Finding::warning(at, format!("`{was}` became `{now}`, as if it had been renumbered"))
            .help("Check whether the change was meant.")
            .replace(was, None),
    };
    finding.evidence(place, line)
}
