//! One table of weights, limits or bands, given twice with other values.

use rustc_hash::FxHashMap;

use super::{Subject, finding, is_asserted};
use crate::graph::Graph;
use crate::rules::{Finding, Severity};
use crate::summary::values::{Amount, Series};
use crate::workspace::File;

/// A label that more series have is a form's, which each fills in as it likes.
const MOST_SERIES: usize = 12;

type Placed<'a> = (&'a File, &'a Series);

pub(super) fn check(graph: &Graph, subject: &Subject) -> Vec<Finding> {
    if subject.files.len() < 2 {
        return Vec::new();
    }
    let mut all: Vec<Placed> = Vec::new();
    for file in &subject.files {
        all.extend(
            graph
                .library
                .summary(file)
                .values
                .series(&file.doc)
                .iter()
                .map(|series| (*file, series)),
        );
    }
    let mut by_label: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, (_, series)) in all.iter().enumerate() {
        series.entries.iter().for_each(|(label, _)| by_label.entry(label).or_default().push(index));
    }
    let judge = |(index, &(file, series)): (usize, &Placed)| {
        let sharing = series.entries.iter().map(|(label, _)| &by_label[label.as_str()]);
        let mut kin: Vec<usize> =
            sharing.filter(|it| it.len() <= MOST_SERIES).flatten().copied().collect();
        kin.sort_unstable();
        kin.dedup();
        kin.retain(|other| *other != index && shared(series, all[*other].1).count() >= 3);
        // A page that has the labels twice, with other values, gives variants.
        let has_variants = |of: Placed| {
            let mut twins = kin
                .iter()
                .chain([&index])
                .map(|at| all[*at])
                .filter(|it| it.0.id == of.0.id && it.1.start != of.1.start);
            twins.any(|(_, twin)| {
                twin.is_setting == of.1.is_setting
                    && shared(of.1, twin).any(|(_, a, b)| a.contradicts(b))
            })
        };
        let earlier = kin.iter().filter(|other| **other < index).map(|other| all[*other]);
        let mut rivals =
            earlier.filter(|other| other.0.id != file.id && is_restated(series, other.1));
        let (other, theirs) =
            rivals.find(|other| !has_variants(*other) && !has_variants((file, series)))?;
        let mut differing = shared(series, theirs).filter(|(_, own, other)| own.contradicts(other));
        let (label, own, their) = differing.next()?;
        (is_asserted(graph, file, own) && is_asserted(graph, other, their)).then(|| {
            differing.take(3).fold(
                finding(Severity::Warning, label, (file, own), (other, their)),
                |finding, (_, own, their)| {
                    finding.evidence(
                        file.at(own.span.clone()),
                        format!("and this is {} there", other.doc.slice(&their.span)),
                    )
                },
            )
        })
    };
    all.iter().enumerate().filter_map(judge).collect()
}

fn shared<'a>(
    own: &'a Series,
    other: &'a Series,
) -> impl Iterator<Item = (&'a str, &'a Amount, &'a Amount)> {
    own.entries
        .iter()
        .filter_map(|(label, amount)| Some((label.as_str(), amount, other.get(label)?)))
}

/// Whether the two are one series: the same bands of one scale, or settings that mostly agree.
fn is_restated(own: &Series, other: &Series) -> bool {
    let (count, lengths) = (shared(own, other).count(), [own.entries.len(), other.entries.len()]);
    let agreeing: Vec<&Amount> =
        shared(own, other).filter(|(_, a, b)| a.ends == b.ends).map(|it| it.1).collect();
    let is_same = match (own.banded(), other.banded()) {
        (Some(a), Some(b)) => a == b && lengths == [count; 2] && count >= 4,
        _ => {
            (own.is_setting || other.is_setting)
                && count * 3 >= lengths[0].min(lengths[1]) * 2
                && agreeing.len() * 2 >= count
                && agreeing.iter().any(|amount| amount.ends != agreeing[0].ends)
        }
    };
    is_same && agreeing.len() < count
}
