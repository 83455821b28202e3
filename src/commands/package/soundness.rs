//! Finds the references that work in the library, or that polish added, and are dead in the package.

use rustc_hash::FxHashSet;

use crate::check::{self, Selection};
use crate::commands::collapse::{Draft, reference_rules};
use crate::error::{Error, Result};
use crate::graph::{Graph, Library, fact};
use crate::paths;
use crate::rules::{Finding, Severity};
use crate::wording::count;
use crate::workspace::bundle::Piece;

const SHOWN: usize = 20;

/// One line for each.
pub fn new_dead_references(
    source: &Library,
    packaged: &Library,
    draft: &Draft,
    polished: &[Piece],
) -> Result<Vec<String>> {
    let findings = |library| {
        Ok::<_, Error>(check::check(library, &Selection::new(library, &reference_rules(), &[])?))
    };
    let mut dead = findings(packaged)?;
    dead.retain(|finding| finding.severity > Severity::Info && !is_own_page(packaged, finding));
    if dead.is_empty() {
        return Ok(Vec::new());
    }
    let mut known: FxHashSet<&str> =
        findings(source)?.iter().map(|it| subject(source, it)).collect();
    // A rule may pass over a path in one place and report it in another.
    let graph = Graph::new(source);
    for file in source.files.iter().filter(|file| file.is_markdown()) {
        let broken = graph.links(file).iter().filter(|link| !link.exists);
        known.extend(broken.map(|link| last_name(file.doc.slice(&link.span))));
    }
    let polished: FxHashSet<&str> = polished.iter().map(|file| &*file.path).collect();
    let is_new = |finding: &&Finding| {
        let name = subject(packaged, finding);
        // A skill that is left out of the plugin was never installed with it.
        let mut named = source.skills_named(name);
        let was_there = !finding.rule.starts_with("unknown-")
            || named.any(|it| draft.moves.contains_key(&it.folder));
        !known.contains(name)
            && (was_there || polished.contains(&*packaged.file(finding.at.file).path))
    };
    let line = |finding: &Finding| {
        let file = packaged.file(finding.at.file);
        let number = file.doc.line_number(finding.at.span.start);
        format!("{}:{number}: {}: {}", file.path, finding.rule, finding.message)
    };
    Ok(dead.iter().filter(is_new).map(line).collect())
}

pub fn refusal(dead: &[String]) -> Error {
    let lines: String = dead.iter().take(SHOWN).map(|line| format!("\n{line}")).collect();
    Error::new(format!("the package would have {}{lines}", count(dead.len(), "new dead reference")))
        .help(
            "Nothing was written. Mend each in the library or the polished skill, or pass --force.",
        )
}

/// A merged skill tells its reader that the name of a source means that source's page.
fn is_own_page(packaged: &Library, finding: &Finding) -> bool {
    let skill = packaged.skill_of(packaged.file(finding.at.file));
    let merged = skill.and_then(|skill| fact(packaged.file(skill.file), "sub-objectives")?.text());
    merged.is_some_and(|names| names.split(' ').any(|name| name == subject(packaged, finding)))
}

/// What a finding is about, in a form that a move leaves alone.
fn subject<'a>(library: &'a Library, finding: &Finding) -> &'a str {
    last_name(library.file(finding.at.file).doc.slice(&finding.at.span))
}

fn last_name(written: &str) -> &str {
    let name = paths::name(written.trim_end_matches(['/', '"', '`', '\\']));
    name.rsplit(':').next().unwrap_or(name)
}
