mod learned;

use rustc_hash::FxHashMap;

use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::english::Stance;
use crate::english::quantities::is_known;
use crate::graph::Graph;
use crate::graph::phases::unshifted;
use crate::graph::quantities::{Quantity, ScaleSource};
use crate::summary::quantities::{Comparison, Figure};
use crate::workspace::{CONFIG_FILE, File};

pub const RULE: Rule =
    rule!("threshold-range", Severity::Error, Check::Both(in_file, learned::check));

/// A scale that is stated more bytes away than this may be a namesake's.
const FAR: usize = 50_000;

/// The values that one file gives one quantity.
#[derive(Default)]
struct Usage<'a> {
    /// A value below 1, which shows that this file does use the scale from 0 to 1.
    fraction: Option<&'a Quantity>,
    /// Values off the scale that no renumbering explains.
    unexplained: usize,
}

fn in_file(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if !file.is_current_markdown() {
        return;
    }
    if graph.shift().is_some() {
        graph.unknown_quantities(file);
    }
    if !graph.may_be_off_scale(file) {
        return;
    }
    let restored = |quantity: &Quantity| {
        unshifted(file.doc.slice(&quantity.span), graph.shift()?.by, quantity.scale)
    };
    let mut usages: FxHashMap<&str, Usage> = FxHashMap::default();
    for quantity in graph.quantities(file) {
        let usage = usages.entry(&quantity.name).or_default();
        usage.fraction = usage
            .fraction
            .or(Some(quantity).filter(|_| quantity.value > 0.0 && quantity.value < 1.0));
        usage.unexplained += usize::from(!quantity.is_on_scale() && restored(quantity).is_none());
    }
    for quantity in graph.quantities(file).iter().filter(|quantity| !quantity.is_on_scale()) {
        let (usage, restored) = (&usages[quantity.name.as_str()], restored(quantity));
        if is_evident(quantity, usage, restored.is_some()) {
            let is_doubtful = is_doubtful(graph, file, quantity, restored.is_some());
            let found = finding(graph, file, quantity, usage, restored);
            findings.push(if is_doubtful {
                Finding { severity: Severity::Info, fix: None, ..found }
            } else {
                found
            });
        }
    }
}

/// Whether the scale is beyond doubt. Several values above 1 and none below are somebody's rating.
fn is_evident(quantity: &Quantity, usage: &Usage, is_explained: bool) -> bool {
    let is_corroborated = usage.fraction.is_some() || is_explained && usage.unexplained == 0;
    match quantity.source {
        ScaleSource::Configured => true,
        // A wider scale near a number keeps it from being a fraction, but may not be its own.
        ScaleSource::Stated(_) => quantity.scale[1] == 1.0 && quantity.value.abs() < 10.0,
        ScaleSource::Inherent => {
            is_corroborated
                || usage.unexplained <= 1
                || quantity.comparison.is_some() && usage.unexplained <= 2
        }
        ScaleSource::Usual => is_corroborated,
        ScaleSource::Unknown => false,
    }
}

/// Whether the value is quoted as a mistake, or no renumbering explains it and it may be a difference,
/// a former value, somebody else's or the end of another scale.
fn is_doubtful(graph: &Graph, file: &File, quantity: &Quantity, is_explained: bool) -> bool {
    let is_change = quantity.value < 0.0
        && matches!(quantity.source, ScaleSource::Usual | ScaleSource::Inherent);
    let is_far = matches!(&quantity.source, ScaleSource::Stated(at) if at.start.abs_diff(quantity.span.start) > FAR);
    let is_told = || matches!(graph.stance(file, &quantity.span), Stance::Past | Stance::Foreign);
    let figure = Figure::at(&file.doc, &quantity.span);
    // Such a word may as well be the adjective of two ranges that have nothing to do with each other.
    let is_rival_scale = !is_known(&quantity.name)
        && quantity.source != ScaleSource::Configured
        && figure.as_ref().is_some_and(Figure::bounds_a_range);
    figure.is_some_and(|figure| figure.is_shown_as_wrong())
        || !is_explained && (is_change || is_far || is_rival_scale || is_told())
}

fn finding(
    graph: &Graph,
    file: &File,
    quantity: &Quantity,
    usage: &Usage,
    restored: Option<String>,
) -> Finding {
    let (name, written, [least, most]) =
        (&quantity.name, file.doc.slice(&quantity.span), quantity.scale);
    let is_too_high = quantity.value > most;
    let effect = match quantity.comparison {
        Some(Comparison::Below) => format!(
            "\"{name} below {written}\" is {} true",
            if is_too_high { "always" } else { "never" }
        ),
        Some(Comparison::Above) => format!(
            "\"{name} above {written}\" is {} true",
            if is_too_high { "never" } else { "always" }
        ),
        None => format!("{name} can never be {written}"),
    };
    let mut finding = Finding::error(
        file.at(quantity.span.clone()),
        format!("{effect}: {name} runs from {least} to {most}"),
    );
    let configured =
        graph.library.file_at(CONFIG_FILE).filter(|_| quantity.source == ScaleSource::Configured);
    if let ScaleSource::Stated(span) = &quantity.source {
        finding = finding.evidence(file.at(span.clone()), "the scale");
    } else if let Some(config) = configured {
        let table = config.doc.text.find("quantities").unwrap_or(0);
        let entry =
            config.doc.text[table..].to_ascii_lowercase().find(name).map_or(table, |at| table + at);
        finding = finding.evidence(config.at(config.doc.line_at(entry)), "the scale");
    } else if let Some(fraction) = usage.fraction {
        finding = finding.evidence(
            file.at(fraction.span.clone()),
            format!("{name} as this file gives it elsewhere"),
        );
    }
    if let Some((restored, shift)) = restored.zip(graph.shift()) {
        // A value just past the end of its scale is as likely an overshoot as a shifted fraction.
        let is_overshoot = is_too_high && quantity.value < most + 0.1;
        let (at, fact) = shift.evidence();
        return finding.replace(restored, Proof::Shift.when(!is_overshoot)).evidence(at, fact);
    }
    let finding = finding.help("Write the value that was meant, or state the scale beside it. If a renumbering did this, set `[migration] shift`.");
    // With no shift to go by, the digits after the point are the likeliest remains of the value.
    match written.split_once('.').filter(|(_, fraction)| {
        most == 1.0 && quantity.value >= 2.0 && fraction.contains(|digit| digit != '0')
    }) {
        Some((_, fraction)) => finding.replace(format!("0.{fraction}"), None),
        None => finding,
    }
}

#[cfg(test)]
mod tests {
    use crate::check::testing::{fixed, messages, skill};

    const PATH: &str = "skills/grade/SKILL.md";

    #[test]
    fn the_message_says_what_the_value_does() {
        let text = skill(
            "grade",
            "Regrade when confidence is below 2.7. Ship at a probability of 1.5 or higher.",
        );
        let said = messages("threshold-range", &[(PATH, &text)]);
        assert!(
            said[0].contains("is always true") && said[1].contains("is never true"),
            "{said:?}"
        );
    }

    #[test]
    fn without_a_shift_the_fix_is_unsafe() {
        let text = skill("grade", "Regrade when confidence is below 2.7.");
        assert_eq!(fixed("threshold-range", &[(PATH, &text)], false), text);
        assert_eq!(fixed("threshold-range", &[(PATH, &text)], true), text.replace("2.7", "0.7"));
    }
}
