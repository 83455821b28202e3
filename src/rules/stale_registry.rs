use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::generated::registry::refreshed;
use crate::library::File;
use crate::library::registry::REGISTRY_FILE;
use crate::mentions::Mentions;

pub const RULE: Rule = rule!("stale-registry", Severity::Error, Check::File(check));

fn check(mentions: &Mentions, file: &File, findings: &mut Vec<Finding>) {
    if file.path != REGISTRY_FILE {
        return;
    }
    let Some(fresh) = refreshed(mentions.library) else { return };
    let doc = &file.doc;
    let same = doc.text[doc.start()..].lines().zip(fresh.lines()).take_while(|(a, b)| a == b);
    let fix = Fix {
        safe: true,
        description: "generate the registry again".into(),
        edits: vec![(file.at(doc.start()..doc.text.len()), fresh.clone())],
    };
    let message = "the registry no longer matches the skills and caf-lint.toml";
    findings.push(Finding::error(file.at(doc.line(same.count() + 1)), message).fix(fix));
}
