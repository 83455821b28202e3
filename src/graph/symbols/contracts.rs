//! The contracts that join phases, as their headings declare them.

use super::{Requirements, integer};
use crate::english::phases as say;
use crate::syntax::{Heading, Span};
use crate::wording::pattern;
use crate::workspace::{Config, File, FileId, Kind, Location};

#[derive(Debug, Clone)]
pub struct Contract {
    pub number: i32,
    /// The number in its heading.
    pub at: Location,
    pub file: FileId,
    pub heading: Span,
    pub section: Span,
    /// The phase that writes it and the phase that reads it.
    pub from: Endpoint,
    pub to: Endpoint,
    pub requires: Requirements,
}

#[derive(Debug, Clone)]
pub struct Endpoint {
    pub phase: i32,
    pub at: Location,
}

pattern!(HEADING = say::CONTRACT_HEADING);

/// The contracts of the one document that declares them, in order of number.
pub(super) fn read(files: &[File], config: &Config) -> Vec<Contract> {
    let is_candidate = |file: &&File| match &config.contracts {
        Some(path) => file.path == *path,
        None => file.kind == Kind::Document && file.is_current_markdown(),
    };
    let declared = |file: &File| {
        file.doc
            .markdown()
            .headings
            .iter()
            .filter_map(|heading| contract(file, heading))
            .collect::<Vec<_>>()
    };
    let mut by_file: Vec<(bool, Vec<Contract>)> = Vec::new();
    for file in files.iter().filter(is_candidate) {
        by_file.push((say::CONTRACTS.in_text(&file.path), declared(file)));
    }
    // A file of its own for each contract is one document in parts.
    let mut contracts = if by_file.iter().all(|(_, found)| found.len() <= 1) {
        by_file
            .into_iter()
            .filter(|(is_named_so, _)| *is_named_so)
            .flat_map(|(_, found)| found)
            .collect()
    } else {
        by_file
            .into_iter()
            .rev()
            .max_by_key(|(is_named_so, found)| (*is_named_so && found.len() > 1, found.len()))
            .unwrap_or_default()
            .1
    };
    contracts.sort_by_key(|contract| contract.number);
    contracts
}

fn contract(file: &File, heading: &Heading) -> Option<Contract> {
    let text = file.doc.slice(&heading.text);
    let found = say::CONTRACTS.in_text(text).then(|| HEADING.captures(text))??;
    let endpoint = |group| {
        let number = found.get(group)?.as_str();
        Some(Endpoint { phase: integer(number)?.0, at: file.at(file.doc.span_of(number)) })
    };
    let Endpoint { phase: number, at } = endpoint(1)?;
    Some(Contract {
        number,
        at,
        file: file.id,
        heading: heading.span.clone(),
        section: heading.section.clone(),
        from: endpoint(2)?,
        to: endpoint(3)?,
        requires: Requirements::read(&file.doc, &heading.section),
    })
}
