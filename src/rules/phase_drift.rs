use super::{Check, Finding, Rule, Severity, drift, rule};
use crate::graph::phases::{Basis, Meaning, PhaseMention};
use crate::graph::steps::Noun;
use crate::graph::{Graph, Library, Source};
use crate::syntax::Context;
use crate::wording::has_any;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("phase-drift", Severity::Error, Check::File(check));

const PAST: &[&str] = &[
    "edition", "editions", "version", "versions", "old", "older", "formerly", "previously",
    "originally", "renumbered", "renumbering", "retired", "ago", "history", "historically",
];

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let library = graph.library;
    // In a library with phases, a number is the file's own only if it is none of those.
    let own = super::step_drift::misnumbered(graph, file, Noun::Phase).into_iter();
    findings.extend(own.filter(|finding| {
        let mut mentions = graph.phases(file).iter().filter(|it| it.span == finding.at.span);
        mentions.all(|mention| matches!(mention.meaning, Meaning::Foreign))
    }));
    if library.phases.is_empty() || !file.is_current_markdown() {
        return;
    }
    findings.extend(against_folder(library, file));
    let declares_contracts = library.contracts.iter().any(|contract| contract.file == file.id);
    for mention in graph.phases(file) {
        findings.extend(match mention.contradiction() {
            Some(proof)
                if declares_contracts
                    && matches!(proof.basis, Basis::Contract(_) | Basis::Chain(_)) =>
            {
                None
            }
            Some(proof) => drift::contradicted(graph, file, mention, proof),
            None => missing(library, file, mention),
        });
    }
}

/// Frontmatter that contradicts the folder's name. Both are facts, so neither repairs the other.
fn against_folder(library: &Library, file: &File) -> Option<Finding> {
    let skill = library.skill_of(file).filter(|_| file.kind == Kind::Skill)?;
    let placed = skill.phase.as_ref().filter(|placed| placed.source == Source::Frontmatter)?;
    let in_folder = skill.folder_phase().filter(|phase| *phase != placed.number)?;
    let finding = Finding::error(
        placed.at.clone(),
        format!(
            "the frontmatter says phase {}, but the folder `{}` says phase {in_folder}",
            placed.number, skill.id
        ),
    );
    Some(
        finding
            .evidence(skill.at.clone(), "the skill's name")
            .help("Correct the number, or rename the skill with `caf-lint migrate --rename`."),
    )
}

/// A bare number that can only be meant as the library's, and is none of its phases.
fn missing(library: &Library, file: &File, mention: &PhaseMention) -> Option<Finding> {
    let (first, last) = library.phases.all.first().zip(library.phases.all.last())?;
    let speaks_for_library = match file.kind {
        Kind::Skill => library.skill_of(file)?.phase.is_some(),
        Kind::Document => {
            !file.path.contains('/')
                || library.contracts.iter().any(|contract| contract.file == file.id)
        }
        _ => false,
    };
    // Without a taxonomy, a phase between two others may simply have no skill.
    let is_missing = library.phases.get(mention.number).is_none()
        && (library.phases.taxonomy.is_some()
            || !(first.number..=last.number).contains(&mention.number));
    let is_plain = matches!(mention.meaning, Meaning::Bare)
        && mention.id.is_none()
        && file.doc.context(mention.span.start) == Context::Prose;
    (speaks_for_library && is_missing && is_plain && !may_be_anothers(file, mention)).then(|| {
        let nearest = if mention.number < first.number { first } else { last };
        Finding::warning(
            file.at(mention.span.clone()),
            format!("the library has no phase {}", mention.number),
        )
        .evidence(
            nearest.at.clone(),
            format!("its phases run from {} to {}", first.number, last.number),
        )
        .help("Write the phase that is meant. After a renumbering, `--since` can tell which.")
    })
}

/// The phase is in quotation marks or has an owner, or the sentence is about other people or the past.
fn may_be_anothers(file: &File, mention: &PhaseMention) -> bool {
    let (before, after) = file.doc.around(&mention.span);
    let sentence = before.rsplit(". ").next().unwrap_or_default();
    let lead = sentence.trim_end().trim_end_matches(char::is_alphabetic);
    lead.ends_with(['"', '“'])
        || file.doc.is_quoted(&mention.span)
        || ["'s ", "’s "].iter().any(|possessive| lead.ends_with(possessive))
        || has_any(sentence, &["call", "calls", "their"])
        || [sentence, after.split(". ").next().unwrap_or_default()]
            .iter()
            .any(|side| has_any(side, PAST))
}

#[cfg(test)]
mod tests;
