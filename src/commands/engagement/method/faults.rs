//! Refuses a method whose gates could never open, or would guard less than it says.

use super::Method;
use crate::commands::engagement::report::ENGAGEMENT_ROW;
use crate::error::{Error, Result};
use crate::graph::{Clause, Contract, Library};
use crate::wording::nearest;

/// A gate built from a damaged contract could never open, or would guard the wrong phase.
pub fn check_contracts(library: &Library) -> Result<()> {
    for (index, contract) in library.contracts.iter().enumerate() {
        let floors = [contract.requires.min_completeness, contract.requires.min_confidence];
        let clashes = |other: &Contract| {
            other.number == contract.number || other.from.phase == contract.from.phase
        };
        let fault = if library.phases.get(contract.from.phase).is_none() {
            format!("comes from phase {}, which does not exist", contract.from.phase)
        } else if library.contracts[..index].iter().any(clashes) {
            "has the number or the phase of another contract".to_owned()
        } else if let Some(floor) = floors.into_iter().flatten().find(|floor| *floor > 1.0) {
            format!("has a floor of {floor}, which nothing can reach on a scale of 0 to 1")
        } else if let Some(fault) = fault_in_rules(library, contract) {
            let file = library.file(contract.file);
            return Err(Error::new(format!("contract {} {fault}", contract.number))
                .at(&library.root.join(&file.path), &file.doc.text, contract.heading.clone())
                .help("docs/engagement-methods.md lists the gate rules."));
        } else {
            continue;
        };
        let file = library.file(contract.file);
        return Err(Error::new(format!("contract {} {fault}", contract.number))
            .at(&library.root.join(&file.path), &file.doc.text, contract.heading.clone())
            .help("Repair the library first: `caf-lint check` shows what is wrong in it."));
    }
    Ok(())
}

/// A row that the declarations name and no contract has would silently show or ask for nothing.
pub fn check_declarations(method: &Method) -> Result<()> {
    let rows = method.stages.iter().flat_map(|stage| &stage.information);
    let rows: Vec<&str> = rows.map(|kind| &*kind.key).chain([ENGAGEMENT_ROW]).collect();
    let fed =
        method.declared.materials.iter().flat_map(|(name, material)| {
            material.feeds.iter().map(move |row| (name, row.as_str()))
        });
    let shown = method.declared.deliverables.iter().flat_map(|(name, deliverable)| {
        let sources = deliverable.sections.iter().flat_map(|section| section.sources());
        sources.map(move |source| (name, source.split('.').next().unwrap_or(source)))
    });
    let Some((name, row)) = fed.chain(shown).find(|(_, row)| !rows.contains(row)) else {
        return Ok(());
    };
    let help = match nearest(row, rows) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => "Correct the file that `engagement` names in caf-lint.toml.".into(),
    };
    Err(Error::new(format!("{name} names `{row}`, which is a row of no contract")).help(help))
}

fn fault_in_rules(library: &Library, contract: &Contract) -> Option<String> {
    let so_far = library.contracts.iter().filter(|other| other.from.phase <= contract.from.phase);
    let rows: Vec<&str> =
        so_far.flat_map(|other| &other.requires.information).map(|kind| &*kind.key).collect();
    contract.requires.information.iter().find_map(|kind| {
        kind.rules.clauses.iter().find_map(|clause| match (clause, clause.row()) {
            (Clause::Unread(text), _) => {
                Some(format!("has a rule for {} that could not be understood: {text}", kind.key))
            }
            (_, Some(row)) if !rows.contains(&row) => Some(format!(
                "has a rule for {} that names {row}, which no contract up to it has",
                kind.key
            )),
            _ => None,
        })
    })
}
