use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::graph::Graph;
use crate::graph::phases::unshifted;
use crate::summary::quantities::weights::{self, Weight, Weights};
use crate::workspace::File;

pub const RULE: Rule = rule!("weight-sum", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() {
        return;
    }
    for set in weights::named(&file.doc) {
        let sum = set.sum();
        let stated = set.total.as_ref().map(|total| total.value);
        if !stated.map_or(is_near(&set, sum, 1.0) || is_near(&set, sum, 100.0), |total| {
            is_near(&set, sum, total)
        }) {
            findings
                .extend(shifted(graph, file, &set, sum).or_else(|| miscounted(file, &set, sum)));
        }
    }
    if graph.shift().is_some() {
        let sets = weights::implied(&file.doc);
        let repairs = sets.iter().filter_map(|set| shifted(graph, file, set, set.sum()));
        findings.extend(
            repairs.filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.proof.is_some())),
        );
    }
}

/// Thirds rounded to 33% each are near enough, but 0.5 and 0.4 are not.
fn is_near(set: &Weights, sum: f64, total: f64) -> bool {
    let is_even_split = set.parts.iter().all(|part| part.value == set.parts[0].value);
    (sum - total).abs() <= total * if is_even_split { 0.025 } else { 0.0101 }
}

/// Shares of 1, some of which gained a whole number. The sum shows that the repair is right.
fn shifted(graph: &Graph, file: &File, set: &Weights, sum: f64) -> Option<Finding> {
    let numbers = || set.parts.iter().chain(&set.total);
    let damaged: Vec<&Weight> = numbers().filter(|weight| weight.value > 1.0).collect();
    let by = damaged
        .first()
        .filter(|_| set.parts.iter().all(|part| !part.is_percent && part.value.fract() != 0.0))?;
    let by = by.value.ceil() as i32 - 1;
    let restored = |weight: &&Weight| {
        Some((
            file.at(weight.span.clone()),
            unshifted(file.doc.slice(&weight.span), by, [0.0, 1.0])?,
        ))
    };
    let edits = damaged.iter().map(restored).collect::<Option<Vec<_>>>()?;
    let excess = f64::from(by) * set.parts.iter().filter(|part| part.value > 1.0).count() as f64;
    let shift = graph.shift().filter(|shift| shift.by.abs() == by);
    // Multipliers such as 1.5 and 0.5 can add up this way by chance.
    let is_proven =
        shift.is_some() || by >= 2 && set.is_column && set.parts.len() >= 3 && damaged.len() == 1;
    if !is_near(set, sum - excess, 1.0)
        || !is_proven && (by < 2 || damaged.len() >= set.parts.len())
    {
        return None;
    }
    let description = format!(
        "write {}",
        crate::wording::list(edits.iter().map(|(_, text)| format!("`{text}`")))
    );
    let message = if excess > 0.0 {
        format!("these weights sum to {}, not 1", rounded(sum))
    } else {
        format!("these weights sum to 1, not {}", damaged[0].value)
    };
    let mut finding = Finding::error(edits[0].0.clone(), message);
    if set.is_column {
        finding = finding.evidence(
            file.at(set.at.clone()),
            format!("with {by} taken off, the column sums to 1"),
        );
    }
    let finding = finding.fix(Fix::new(description, edits, Proof::Shift.when(is_proven)));
    Some(
        shift
            .map(|shift| shift.evidence())
            .into_iter()
            .fold(finding, |finding, (at, fact)| finding.evidence(at, fact)),
    )
}

/// A column that is evidently shares of a whole and misses it. Far from any whole, it is more
/// likely points, multipliers or alternatives.
fn miscounted(file: &File, set: &Weights, sum: f64) -> Option<Finding> {
    let is_fractions = set.parts.iter().all(|part| part.value < 1.0 && !part.is_percent);
    let is_percent = set.parts.iter().all(|part| part.is_percent && part.value < 100.0);
    let (whole, reach) = match &set.total {
        Some(total) => (total.value, 0.5),
        None if is_fractions => (1.0, 0.3),
        None => (100.0, if is_percent { 0.3 } else { 0.1 }),
    };
    if !set.is_column || (sum - whole).abs() > whole * reach + 1e-9 {
        return None;
    }
    let sign = if is_percent { "%" } else { "" };
    let finding = Finding::error(
        file.at(set.at.clone()),
        format!("these weights sum to {}{sign}, not {whole}{sign}", rounded(sum)),
    );
    let finding =
        finding.help("Check for a weight that was changed, added or removed without the others.");
    Some(match &set.total {
        Some(total) => finding.evidence(file.at(total.span.clone()), "the stated total"),
        None => finding,
    })
}

fn rounded(sum: f64) -> f64 {
    (sum * 1000.0).round() / 1000.0
}
