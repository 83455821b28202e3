//! What the linter says of a skill that was just edited.

use std::path::Path;

use super::state::Conversation;
use crate::check::{self, Selection};
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::workspace::find_root;

const MOST_SHOWN: usize = 15;

pub(super) struct Found {
    line: usize,
    text: String,
}

/// The findings in `file`, if it is a skill, in whichever library holds it.
pub(super) fn of(file: &Path) -> Vec<Found> {
    if !file.ends_with("SKILL.md") || !file.is_file() {
        return Vec::new();
    }
    // A library that cannot be checked must not cost the rest of the advice.
    check(file).unwrap_or_default()
}

/// The lines for the findings that the conversation has not heard of.
pub(super) fn news(
    mut found: Vec<Found>,
    path: &str,
    conversation: &mut Conversation,
) -> Vec<String> {
    // The line is no part of the topic, since every edit above a finding moves it.
    found.retain(|found| conversation.is_news(&format!("finding {path} {}", found.text)));
    if found.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![format!("caf-lint checked {path}:")];
    let shown = found.iter().take(MOST_SHOWN);
    lines.extend(shown.map(|found| format!("- line {}: {}", found.line, found.text)));
    if found.len() > MOST_SHOWN {
        lines.push(format!("- {} more: run `caf-lint {path}`", found.len() - MOST_SHOWN));
    }
    lines
}

fn check(file: &Path) -> Result<Vec<Found>> {
    let root = find_root(file)?;
    let real = file.canonicalize().map_err(|error| Error::io("open", file, error))?;
    let library = Library::load(&root)?;
    let scope = vec![paths::slashed(real.strip_prefix(&root).unwrap_or(&real))];
    let findings =
        check::check(&library, &Selection::configured(&library)?.within(&library, scope));
    let found = findings.into_iter().map(|finding| {
        let mut text = format!("{}[{}] {}", finding.severity.name(), finding.rule, finding.message);
        if let Some(remedy) = finding.fix.map(|fix| fix.description).or(finding.help) {
            text += &format!(" ({remedy})");
        }
        Found { line: library.file(finding.at.file).doc.line_number(finding.at.span.start), text }
    });
    Ok(found.collect())
}
