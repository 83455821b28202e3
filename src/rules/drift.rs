//! What the rules about damaged numbers share.

use super::{Finding, Severity};
use crate::graph::Graph;
use crate::graph::phases::{Basis, PhaseMention, Proof, Shift, Strength};
use crate::workspace::File;

/// The finding for a mention that contradicts its proof, unless the proof is too weak to raise.
pub(super) fn contradicted(
    graph: &Graph,
    file: &File,
    mention: &PhaseMention,
    proof: &Proof,
) -> Option<Finding> {
    let is_explained =
        || graph.shift().is_some_and(|shift| shift.explains(mention.number, proof.phase));
    let is_certain = match proof.strength {
        Strength::Certain => true,
        Strength::Likely => is_explained(),
        Strength::Disputed => false,
        Strength::Hint => is_explained().then_some(true)?,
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
    let finding = finding
        .evidence(proof.at.clone(), fact)
        .replace(proof.phase.to_string(), super::Proof::Declaration.when(is_certain));
    Some(if is_certain { finding } else { finding.help("Check which of the two is out of date.") })
}

/// `number` as it was before `shift` was added to it, if that puts it within `scale`. The digits
/// after the point stay as they were written.
pub(super) fn unshifted(number: &str, shift: i32, scale: [f64; 2]) -> Option<String> {
    // A search-and-replace rewrites only the digits before the point: 0.7 becomes 2.7 or -2.7.
    let (whole, fraction) = number.split_once('.')?;
    let whole: i32 = whole.parse().ok()?;
    let before =
        format!("{}.{fraction}", if whole < 0 { whole + shift.abs() } else { whole - shift.abs() });
    (scale[0].max(0.0)..=scale[1]).contains(&before.parse().ok()?).then_some(before)
}

/// Adds the renumbering to a finding's evidence.
pub(super) fn blame(finding: Finding, shift: &Shift) -> Finding {
    let fact = match shift.witnesses {
        0 => format!("a renumbering added {}", shift.by),
        count => {
            format!("one of {count} phase numbers that a renumbering left off by {}", shift.by)
        }
    };
    finding.evidence(shift.at.clone(), fact)
}
