use super::{Check, Finding, Rule, Severity, rule};
use crate::graph::Graph;
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("leaked-secret", Severity::Error, Check::File(check));

fn check(_: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if file.kind == Kind::Other {
        return;
    }
    for secret in file.doc.secrets() {
        let at = file.at(secret.span.clone());
        let finding = match secret.kind {
            Some(kind) => Finding::error(at, format!("this {kind} ships with the library")),
            // Manuals show made-up keys that look just like real ones. A client's settings do not.
            None => {
                let severity = if file.is_markdown() { Severity::Info } else { Severity::Warning };
                Finding::new(
                    severity,
                    at,
                    "this looks like a credential, and ships with the library",
                )
            }
        };
        findings.push(
            finding.help("Revoke it, since git keeps it, and read the new one from a variable."),
        );
    }
}
