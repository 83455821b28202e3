//! `collapse --check`: compares the output with the sources as they are now.

use std::collections::BTreeSet;

use super::audit::{Auditor, Fault, Problem};
use super::draft::{Draft, Extent};
use super::output::Output;
use super::relocate::Layout;
use super::{Ledger, Scope, names, plan, scopes_with};
use crate::error::Result;
use crate::graph::Library;

#[derive(Default)]
pub struct Checked {
    pub constraints: usize,
    pub problems: Vec<Problem>,
}

/// Within `scope`, or else all that the ledger records.
pub fn check(library: &Library, output: &Output, scope: Option<Scope>) -> Result<Checked> {
    let ledger = Ledger::require(output)?;
    let asked = scope.as_ref().map(|scope| names(library, scope)).transpose()?;
    let is_asked = |path: &str| {
        let top = path.split('/').next().unwrap_or(path);
        asked.as_ref().is_none_or(|asked| asked.iter().any(|name| name == top))
    };
    let groups = plan::groups(library, &scopes_with(library, &ledger, scope))?;
    let layout = Layout::new(library, &Layout::any_name(library));
    let draft = Draft::new(&layout, &groups, &ledger.choices, Extent::Collapsed)?;
    let auditor = Auditor::new(library, &ledger);

    let (mut checked, mut absent) = (Checked::default(), BTreeSet::new());
    for page in draft.pages.iter().filter(|page| is_asked(&page.path)) {
        let is_old = auditor.is_old(&page.name);
        if is_old && !page.is_skill_file() {
            continue;
        }
        let Some(bytes) = output.read(&page.path)? else {
            checked.constraints += page.constraints.len();
            absent.insert(&page.path);
            continue;
        };
        let mut audit = auditor.audit(page, &String::from_utf8_lossy(&bytes), is_old);
        checked.constraints += audit.entries.len() + audit.missed.len();
        let gained: BTreeSet<_> = audit.gained.iter().map(Problem::source).collect();
        audit.missed.retain(|lost| !gained.contains(&lost.source()));
        checked.problems.extend(audit.missed.into_iter().chain(audit.gained));
    }
    let files = draft.files.iter().map(|file| &file.path).filter(|path| is_asked(path));
    absent.extend(files.filter(|path| ledger.files.contains_key(*path) && !output.has(path)));
    let missing = |path: &String| Problem { path: path.clone(), fault: Fault::Absent };
    checked.problems.extend(absent.into_iter().map(missing));
    Ok(checked)
}
