//! A finding, cut loose from its library, and the wording that the formats share.

use std::borrow::Cow;

use super::place::{Place, Places};
use super::text::visible;
use crate::graph::Library;
use crate::rules::{Finding, Rule, Severity, custom};
use crate::workspace::Location;

pub struct Entry {
    pub rule: Cow<'static, str>,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub evidence: Vec<(Place, String)>,
    pub help: Option<String>,
    pub fix: Option<Repair>,
    /// The same in a later run, even if lines have moved. Empty unless a format shows it.
    pub fingerprint: String,
}

pub struct Repair {
    pub safe: bool,
    pub description: String,
    pub edits: Vec<(Place, String)>,
}

/// What is said of a rule as a whole.
pub struct About {
    pub severity: Severity,
    pub summary: String,
    /// A custom rule has none.
    pub page: Option<&'static str>,
}

impl Entry {
    pub(super) fn new(finding: Finding, fingerprint: String, places: &Places) -> Self {
        let placed = |pairs: Vec<(Location, String)>| {
            pairs.into_iter().map(|(at, text)| (places.of(at), text)).collect()
        };
        Self {
            rule: finding.rule,
            severity: finding.severity,
            place: places.of(finding.at),
            message: finding.message,
            evidence: placed(finding.evidence),
            help: finding.help,
            fix: finding.fix.map(|fix| Repair {
                safe: fix.safe,
                description: fix.description,
                edits: placed(fix.edits),
            }),
            fingerprint,
        }
    }

    /// `path:line:column: severity[rule] message`, safe to print.
    pub(super) fn headline(&self) -> String {
        let (path, start) = (visible(&self.place.path), self.place.start);
        let (severity, message) = (self.severity.name(), visible(&self.message));
        format!("{path}:{}:{}: {severity}[{}] {message}", start.line, start.column, self.rule)
    }

    /// The evidence, the help and the fix, a line each, safe to print.
    pub(super) fn details(&self) -> impl Iterator<Item = String> {
        let evidence = self
            .evidence
            .iter()
            .map(|(place, text)| format!("see {}:{}: {text}", place.path, place.start.line));
        let help = self.help.iter().map(|help| format!("help: {help}"));
        evidence
            .chain(help)
            .chain(self.fix.iter().map(Repair::label))
            .map(|line| visible(&line).into_owned())
    }
}

impl Repair {
    pub(super) fn label(&self) -> String {
        format!("{}: {}", if self.safe { "fix" } else { "unsafe fix" }, visible(&self.description))
    }
}

impl About {
    pub(super) fn rule(id: &str, library: &Library) -> Option<Self> {
        if let Some(rule) = Rule::named(id) {
            return Some(Self {
                severity: rule.severity,
                summary: rule.summary(),
                page: Some(rule.page),
            });
        }
        let rule = library.config.custom.iter().find(|rule| rule.id.get_ref() == id)?;
        Some(Self { severity: custom::severity(rule)?, summary: rule.summary(), page: None })
    }
}
