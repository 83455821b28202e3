mod since;

pub(super) use since::check as check_since;

use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::graph::phases::{Basis, Meaning, PhaseMention, Strength};
use crate::graph::steps::Noun;
use crate::graph::{Graph, Library, Source};
use crate::syntax::Context;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("phase-drift", Severity::Error, Check::File(check));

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
    let mentions = graph.phase_claims(file);
    // Deeper in the documents, a page shows that it speaks of the library's phases by naming one.
    let names_a_phase = mentions.iter().any(|mention| {
        matches!(&mention.meaning, Meaning::Proven(proof) if proof.strength >= Strength::Likely)
    });
    let speaks_for_library = match file.kind {
        Kind::Skill => library.skill_of(file).is_some_and(|skill| skill.phase.is_some()),
        Kind::Document => {
            !file.path.contains('/') || library.declares_contracts(file) || names_a_phase
        }
        _ => false,
    };
    findings.extend(mentions.iter().filter_map(|mention| match mention.contradiction() {
        Some(proof) if proof.is_of_contract() && library.declares_contracts(file) => None,
        Some(_) => contradicted(graph, file, mention),
        None => speaks_for_library.then(|| missing(graph, file, mention))?,
    }));
}

/// The finding for a mention that contradicts its proof, unless the proof is too weak to raise.
pub(super) fn contradicted(graph: &Graph, file: &File, mention: &PhaseMention) -> Option<Finding> {
    let proof = mention.contradiction().filter(|_| !graph.is_disowned(file, mention))?;
    let is_explained =
        graph.shift().is_some_and(|shift| shift.explains(mention.number, proof.phase));
    let is_certain = match proof.strength {
        Strength::Certain => true,
        Strength::Likely => is_explained,
        Strength::Disputed => false,
        Strength::Hint => is_explained.then_some(true)?,
    };
    let (library, doc) = (graph.library, &file.doc);
    let (written, right) = match &mention.id {
        Some(id) => {
            let respelled = format!(
                "{}{}{}",
                &doc.text[id.start..mention.span.start],
                proof.phase,
                &doc.text[mention.span.end..id.end]
            );
            (doc.slice(id).to_owned(), respelled)
        }
        None => (format!("phase {}", mention.number), format!("phase {}", proof.phase)),
    };
    let skill = proof.skill.map_or("", |skill| &library.skills[skill].id);
    let phase_name =
        library.phases.get(proof.phase).and_then(|phase| phase.name.as_deref()).unwrap_or_default();
    let (message, fact) = match proof.basis {
        Basis::Itself | Basis::Declaration => (
            format!("this skill calls itself {written}, but it is {right}"),
            format!("the skill is in phase {}", proof.phase),
        ),
        Basis::PhaseName => (
            format!("\"{phase_name}\" is {right}, not {written}"),
            format!("\"{phase_name}\" is numbered here"),
        ),
        Basis::SkillName => (
            format!("`{skill}` is {right}, not {written}"),
            format!("`{skill}` is in phase {}", proof.phase),
        ),
        Basis::Contract(number) => (
            format!("this end of contract {number} is {right}, not {written}"),
            format!("contract {number} has {right} here"),
        ),
        Basis::Chain(number) => (
            format!(
                "contract {number} breaks the chain: its place calls for {right}, not {written}"
            ),
            format!("{right} is declared here"),
        ),
    };
    let finding = Finding::new(
        if is_certain { Severity::Error } else { Severity::Warning },
        file.at(mention.span.clone()),
        message,
    );
    let finding = finding.evidence(proof.at.clone(), fact).replace(
        proof.phase.to_string(),
        (if is_explained { Proof::Shift } else { Proof::Declaration }).when(is_certain),
    );
    Some(if is_certain { finding } else { finding.help("Check which of the two is out of date.") })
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
fn missing(graph: &Graph, file: &File, mention: &PhaseMention) -> Option<Finding> {
    let library = graph.library;
    let (first, last) = library.phases.all.first().zip(library.phases.all.last())?;
    // Without a taxonomy, a phase between two others may simply have no skill.
    let is_missing = library.phases.get(mention.number).is_none()
        && (library.phases.taxonomy.is_some()
            || !(first.number..=last.number).contains(&mention.number));
    let is_plain = matches!(mention.meaning, Meaning::Bare)
        && mention.id.is_none()
        && file.doc.context(mention.span.start) == Context::Prose;
    (is_missing && is_plain && !graph.may_be_anothers(file, mention)).then(|| {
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
