use std::cell::LazyCell;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::references::{covers, generated_parts, is_template, is_unreal};
use super::{Check, Finding, Proof, Rule, Severity, rule};
use crate::graph::counts::{CountMention, Force, Subject, respell};
use crate::graph::{Graph, Library, fact};
use crate::paths;
use crate::wording::count;
use crate::workspace::{File, Kind, Location};

pub const RULE: Rule = rule!("stale-count", Severity::Error, Check::Library(check));

/// A stated number that differs from the real one.
struct Mismatch<'a> {
    file: &'a File,
    stated: &'a CountMention,
    title: String,
    noun: &'static str,
    real: usize,
    evidence: Location,
    certain: bool,
}

fn check(graph: &Graph, findings: &mut Vec<Finding>) {
    // Such a folder may hold skills, so the real number is not known.
    if graph.library.unlisted_folders().next().is_some() {
        return;
    }
    let files = graph.library.files.par_iter().filter(|file| {
        file.is_current_markdown() || matches!(file.kind, Kind::PluginManifest | Kind::Marketplace)
    });
    let mismatches: Vec<Mismatch> = files.flat_map_iter(|file| mismatches(graph, file)).collect();
    // A number that is plainly stale in one place gives itself away where the wording is vague.
    let stale: FxHashSet<_> =
        mismatches.iter().filter(|found| found.is_evident()).map(Mismatch::claim).collect();
    let is_echo = |found: &Mismatch| {
        found.file.skill.is_none()
            && found.is_near(0.5)
            && !matches!(found.stated.subject, Subject::Group(_))
            && stale.contains(&found.claim())
    };
    // A skill under a wrong file name is missing from the real number.
    let is_complete = !graph.library.files.iter().any(|file| {
        let name = paths::name(&file.path);
        name != "SKILL.md" && name.eq_ignore_ascii_case("SKILL.md")
    });
    findings.extend(
        mismatches
            .iter()
            .filter(|found| found.is_evident() || is_echo(found))
            .map(|found| found.report(graph.library, is_complete)),
    );
}

fn mismatches<'a>(graph: &'a Graph, file: &'a File) -> Vec<Mismatch<'a>> {
    let generated = LazyCell::new(|| generated_parts(file));
    let claims = graph.counts(file).iter().filter(|stated| stated.force > Force::Part);
    claims
        .filter_map(|stated| compare(graph, file, stated))
        .filter(|found| {
            found.stated.value != found.real && !covers(&generated, found.stated.span.start)
        })
        .filter(|found| !is_template(file) && !is_unreal(file, &found.stated.span))
        .collect()
}

/// `None` if the number is right by some other fair way of counting.
fn compare<'a>(graph: &Graph, file: &'a File, stated: &'a CountMention) -> Option<Mismatch<'a>> {
    let library = graph.library;
    let groups = graph.groups();
    let is_all = [library.skills.len(), groups.shipped.skills.len()].contains(&stated.value);
    let (title, noun, real, evidence, certain) = match &stated.subject {
        Subject::Phases => {
            let phases = &library.phases.all;
            let skips_zero = phases.first()?.number == 0 && stated.value + 1 == phases.len();
            if skips_zero && library.phases.taxonomy.is_none() || !is_built_on_phases(library) {
                return None;
            }
            ("the library".into(), "phase", phases.len(), phases.last()?.at.clone(), true)
        }
        Subject::Skills if is_all => return None,
        Subject::Skills => {
            let group = groups.around(file.skill.map_or(&file.path, |_| ""));
            let last = &library.skills[*group.skills.last()?];
            (group.title.clone(), "skill", group.skills.len(), last.at.clone(), true)
        }
        Subject::Group(_) if is_all => return None,
        // A skill may count the others of its phase.
        Subject::Group(group) if file.skill.is_some() && stated.value + 1 == group.size => {
            return None;
        }
        Subject::Group(group) => (
            group.title.clone(),
            "skill",
            group.size,
            library.skills[group.member].at.clone(),
            group.certain,
        ),
    };
    Some(Mismatch { file, stated, title, noun, real, evidence, certain })
}

/// Where few skills have a phase, the documents count the phases of other things as well.
fn is_built_on_phases(library: &Library) -> bool {
    let placed = library.skills.iter().filter(|skill| skill.phase.is_some()).count();
    library.phases.taxonomy.is_some() || placed * 2 >= library.skills.len()
}

impl Mismatch<'_> {
    fn claim(&self) -> (&str, &str, usize) {
        (&self.title, self.noun, self.stated.value)
    }

    /// A count drifts by degrees. One that is far off counts something else.
    fn is_near(&self, share: f64) -> bool {
        let (stated, real) = (self.stated.value as f64, self.real as f64);
        stated.min(real) >= share * stated.max(real)
    }

    fn is_evident(&self) -> bool {
        match (&self.stated.subject, self.stated.force) {
            (Subject::Group(_), force) => force == Force::Total,
            (_, Force::Total) => self.is_near(0.4),
            (Subject::Skills, Force::Likely) if self.real >= 10 => self.is_near(0.6),
            (_, Force::Likely) => self.is_near(0.7),
            _ => false,
        }
    }

    /// A page that is kept beside a library's or a plugin's top speaks for it.
    fn is_proven(&self, library: &Library) -> bool {
        let folder = paths::parent(&self.file.path);
        let is_front = folder.is_empty()
            || !self.file.is_markdown()
            || library.plugins.iter().any(|plugin| plugin.folder == folder);
        let mut near = library.skills.iter().filter(|skill| skill.folder.starts_with(folder));
        let hides_some = near.any(|skill| {
            fact(library.file(skill.file), "user-invocable").and_then(|node| node.text())
                == Some("false")
        });
        self.stated.is_closed && (self.noun == "phase" || is_front && !hides_some)
    }

    fn report(&self, library: &Library, is_complete: bool) -> Finding {
        let Self { file, stated, title, noun, real, certain, .. } = self;
        let written = file.doc.slice(&stated.span);
        let severity = if *certain { Severity::Error } else { Severity::Warning };
        let message = format!("{title} has {}, not {}", count(*real, noun), stated.value);
        let finding = Finding::new(severity, file.at(stated.span.clone()), message)
            .evidence(self.evidence.clone(), format!("one of the {real}"));
        if !certain {
            return finding
                .help("Check which skills are meant, then correct the number or the list.");
        }
        let proof = Proof::ClosedCount.when(is_complete && self.is_proven(library));
        let mut finding = finding.replace(respell(written, *real), proof);
        if let Some((fix, edit)) = finding.fix.as_mut().zip(self.agreement()) {
            fix.edits.push(edit);
        }
        finding
    }

    /// The edit that keeps "1 skill" and "2 skills" grammatical.
    fn agreement(&self) -> Option<(Location, String)> {
        let end = self.stated.span.end + " skill".len();
        let text = &self.file.doc.text;
        text.get(self.stated.span.end..end)
            .filter(|noun| noun.trim_start().eq_ignore_ascii_case(self.noun))?;
        match (text[end..].starts_with('s'), self.real == 1) {
            (true, true) => Some((self.file.at(end..end + 1), String::new())),
            (false, false) => Some((self.file.at(end..end), "s".into())),
            _ => None,
        }
    }
}
