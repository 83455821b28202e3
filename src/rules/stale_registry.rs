use super::{Check, Finding, Fix, Proof, Rule, Severity, rule};
use crate::generated::registry::refreshed;
use crate::graph::Graph;
use crate::graph::registry::REGISTRY_FILE;
use crate::workspace::File;

pub const RULE: Rule = rule!("stale-registry", Severity::Error, Check::File(check));

fn check(graph: &Graph, file: &File, findings: &mut Vec<Finding>) {
    if file.path != REGISTRY_FILE {
        return;
    }
    let Some(fresh) = refreshed(graph.library) else { return };
    let doc = &file.doc;
    let same = doc.text[doc.start()..].lines().zip(fresh.lines()).take_while(|(a, b)| a == b);
    let fix = Fix::new(
        "generate the registry again",
        vec![(file.at(doc.start()..doc.text.len()), fresh.clone())],
        Proof::Generated,
    );
    let message = "the registry no longer matches the skills and caf-lint.toml";
    findings.push(Finding::error(file.at(doc.line(same.count() + 1)), message).fix(fix));
}
