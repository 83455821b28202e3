//! A stated number that differs from that of the things, or of the entries that follow it.

use std::cell::LazyCell;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::english::{Page, Stance};
use crate::generated::catalog;
use crate::graph::Certainty;
use crate::graph::counts::Counted;
use crate::graph::groups::{Owner, Thing};
use crate::graph::{Graph, SymbolId};
use crate::summary::tallies::Tally;
use crate::wording::count;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("stale-count", Severity::Error, Check::Both(read, check));

struct Mismatch<'a> {
    file: &'a File,
    stated: Counted<'a>,
    certainty: Certainty,
    is_asserted: bool,
}

fn is_checked(file: &File) -> bool {
    let is_manifest = matches!(file.kind, Kind::PluginManifest | Kind::Marketplace);
    (file.is_checked_markdown() || is_manifest)
        && !matches!(file.page(), Page::Record | Page::Sample)
}

fn read(graph: &Graph, file: &File, _: &mut Vec<Finding>) {
    if is_checked(file) {
        graph.has_untrue_counts(file);
        graph.library.summary(file).tallies(file);
    }
}

fn is_suspect(graph: &Graph, file: &File) -> bool {
    is_checked(file)
        && (graph.has_untrue_counts(file) || !graph.library.summary(file).tallies(file).is_empty())
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    // Such a folder may hold skills, so the real number is not known.
    let is_known = graph.library.unlisted_folders().next().is_none();
    let files = graph.library.files.par_iter().filter(|file| is_suspect(graph, file));
    let judge = |file| {
        let counts = graph.counts(file);
        let tallies = miscounted(graph, file, &counts);
        // The generated parts of a catalog are stale-catalog's to judge.
        let generated = LazyCell::new(|| catalog::regions(&file.doc).unwrap_or_default());
        let is_written = |at: usize| !generated.iter().any(|region| region.contains(&at));
        let stale =
            counts.into_iter().filter(|it| is_known && !it.is_true() && is_written(it.span.start));
        (stale.filter_map(|stated| weigh(graph, file, stated)).collect::<Vec<_>>(), tallies)
    };
    let (mismatches, tallies): (Vec<_>, Vec<_>) = files.map(judge).unzip();
    // A number that is plainly stale in one place gives itself away where the wording is vague.
    let plain = mismatches.iter().flatten().filter(|found| found.certainty == Certainty::Certain);
    let stale: FxHashSet<_> = plain.map(Mismatch::claim).collect();
    let certainty = |found: &Mismatch| {
        let is_echo = found.is_asserted
            && found.file.kind == Kind::Document
            && (found.stated.value >= 8 || found.stated.thing == Thing::Phase)
            && stale.contains(&found.claim());
        found.certainty.max(if is_echo { Certainty::Likely } else { Certainty::Possible })
    };
    for page in &mismatches {
        // A fix must not leave its section giving two numbers, of which only the fixed one showed the
        // other to be stale.
        let is_echo = |found: &&Mismatch| certainty(found) > found.certainty;
        let echoed: FxHashSet<_> =
            page.iter().filter(is_echo).map(Mismatch::placed_claim).collect();
        let report = |found: &Mismatch| {
            found.report(certainty(found), echoed.contains(&found.placed_claim()))
        };
        findings.extend(page.iter().map(report));
    }
    findings.extend(tallies.into_iter().flatten());
    // Of two findings on one number the first is heard, so advice comes last.
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
}

/// A count drifts by degrees. One that is far off counts something else.
fn is_near(stated: usize, real: usize, percent: usize) -> bool {
    stated.min(real) * 100 >= stated.max(real) * percent
}

fn weigh<'a>(graph: &Graph, file: &'a File, stated: Counted<'a>) -> Option<Mismatch<'a>> {
    let (value, real) = (stated.value, stated.group.sizes[0]);
    let is_phased = stated.owner.is_phased();
    let is_small = stated.owner != Owner::library() && value.abs_diff(real) <= 2;
    let is_within = match stated.certainty {
        Certainty::Certain => is_phased || is_small || is_near(value, real, 40),
        _ => is_phased || is_near(value, real, if real >= 10 { 60 } else { 66 }),
    };
    if !is_within && !is_near(value, real, 50) {
        return None;
    }
    let is_paper = file.kind == Kind::Document && graph.groups().is_shelved(&file.path);
    let is_asserted = graph.stance(file, &stated.span) == Stance::Asserted
        && (!is_paper || is_phased || stated.thing == Thing::Phase);
    let certainty = if is_asserted && is_within { stated.certainty } else { Certainty::Possible };
    Some(Mismatch { file, stated, certainty, is_asserted })
}

impl Mismatch<'_> {
    fn claim(&self) -> (&[SymbolId], Thing, usize) {
        (&self.stated.group.members, self.stated.thing, self.stated.value)
    }

    /// With the start of its section.
    fn placed_claim(&self) -> (Option<usize>, (&[SymbolId], Thing, usize)) {
        let heading = self.file.doc.markdown().headings_over(self.stated.span.start).next();
        (heading.map(|heading| heading.span.start), self.claim())
    }

    fn report(&self, certainty: Certainty, is_echoed: bool) -> Finding {
        let Self { file, stated, .. } = self;
        let (group, real) = (stated.group, stated.group.sizes[0]);
        let has = count(real, stated.thing.name());
        let message = format!("{} has {has}, not {}", group.title, stated.value);
        let edits = stated.edits(file, real);
        let description = format!("write `{}`", edits[0].1);
        let edits = edits.into_iter().map(|(span, text)| (file.at(span), text)).collect();
        // A total that is far off may have been reached by a way of counting that we do not know.
        let is_drift = stated.owner.is_phased()
            || stated.value.abs_diff(real) <= 2
            || is_near(stated.value, real, 55);
        let is_proven = stated.is_closed && group.is_exact && is_drift && !is_echoed;
        let proof = Proof::ClosedCount.when(is_proven && self.certainty > Certainty::Possible);
        let certainty = if group.is_exact { certainty } else { certainty.min(Certainty::Likely) };
        let finding = Finding::new(certainty.into(), file.at(stated.span.clone()), message)
            .evidence(group.at.clone(), format!("one of the {real}"));
        match proof {
            _ if certainty == Certainty::Possible => finding.help("Check which are meant."),
            Some(_) => finding.fix(Fix::new(description, edits, proof)),
            None => finding
                .fix(Fix::new(description, edits, None))
                .help("Correct the number, and any names or parts that stand beside it."),
        }
    }
}

/// The numbers that disagree with the entries after them. Either side may be the wrong one.
fn miscounted(graph: &Graph, file: &File, counts: &[Counted]) -> Vec<Finding> {
    let is_true_of_group = |tally: &Tally| {
        let found = counts.binary_search_by_key(&tally.span.start, |count| count.span.start);
        found.is_ok_and(|at| counts[at].is_true() && counts[at].group.sizes[0] == tally.value)
    };
    let tallies = graph.library.summary(file).tallies(file).iter();
    let wrong = tallies.filter(|tally| {
        let real = tally.entries.sizes[0];
        let is_near = real > 1 && tally.value.abs_diff(real) == 1 || is_near(tally.value, real, 75);
        is_near && !tally.entries.sizes.contains(&tally.value) && !is_true_of_group(tally)
    });
    let report = |Tally { span, value, entries }: &Tally| {
        let is_likely = entries.is_regular
            && matches!(graph.stance(file, span), Stance::Asserted | Stance::Optional);
        let severity = if is_likely { Severity::Warning } else { Severity::Info };
        let message = format!("{} {}, not {value}", entries.title, entries.sizes[0]);
        Finding::new(severity, file.at(span.clone()), message)
            .evidence(file.at(entries.last.clone()), "the last of them")
            .help("Correct the number, or add or remove an entry.")
    };
    wrong.map(report).collect()
}
