//! Constraints from different sources that give one quantity different limits.

use std::collections::BTreeMap;

use super::carried::Carried;
use super::draft::Drafted;
use super::ledger::{Conflict, Limit, Line};
use super::verify::tokens;
use crate::english::prose::is_filler;
use crate::graph::Graph;
use crate::summary::constraints::Form;
use crate::wording::{is_any, words};

/// What a constraint says of a quantity.
struct Claim<'a> {
    carried: &'a Carried,
    values: Vec<String>,
}

pub fn find(graph: &Graph, drafted: &Drafted) -> Vec<Conflict> {
    let mut by_quantity: BTreeMap<String, Vec<Claim>> = BTreeMap::new();
    for carried in drafted
        .constraints
        .iter()
        .filter(|it| it.kind.is_constraint() && !matches!(it.form, Form::Row(_)))
    {
        for (quantity, values) in limits(graph, carried) {
            by_quantity.entry(quantity).or_default().push(Claim { carried, values });
        }
    }
    // Several limits in one skill are bands that its author chose.
    let disagree = |claims: &[Claim]| {
        let first = &claims[0];
        claims.iter().any(|other| other.carried.at.file != first.carried.at.file)
            && claims.iter().any(|other| other.values != first.values)
    };
    let limit = |claim: &Claim| Limit {
        source: Line::of(graph.library, &claim.carried.at),
        text: claim.carried.source.to_string(),
    };
    let conflict = |(quantity, claims): (String, Vec<Claim>)| Conflict {
        skill: drafted.name.clone(),
        quantity,
        limits: claims.iter().map(limit).collect(),
    };
    by_quantity.into_iter().filter(|(_, claims)| disagree(claims)).map(conflict).collect()
}

/// The values that a constraint gives each quantity. Where no quantity is evident, the sentence
/// itself names one, so "at most 3 retries" meets "at most 5 retries".
fn limits(graph: &Graph, carried: &Carried) -> BTreeMap<String, Vec<String>> {
    let file = graph.library.file(carried.at.file);
    let (span, text) = (&carried.at.span, file.doc.slice(&carried.at.span));
    let all = graph.quantities(file);
    let later = &all[all.partition_point(|quantity| quantity.span.start < span.start)..];
    let mut limits: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for quantity in later.iter().take_while(|quantity| quantity.span.end <= span.end) {
        let [least, greatest] = quantity.scale;
        let share = (quantity.value - least) / (greatest - least);
        // A contract's confidence is that of the whole hand-over, which no single finding has.
        let is_overall = file.skill.is_none() && quantity.name == "confidence";
        let name =
            if is_overall { "contract confidence".into() } else { qualified(text, &quantity.name) };
        limits.entry(name).or_default().push(format!("{share:.4}"));
    }
    let is_number = |token: &String| token.ends_with(|c: char| c.is_ascii_digit());
    let sentence = tokens(&carried.source.to_string());
    if limits.is_empty() && sentence.iter().any(is_number) {
        let blanked = sentence.iter().map(|token| if is_number(token) { "N" } else { token });
        let name = format!("\"{}\"", blanked.collect::<Vec<_>>().join(" "));
        limits.insert(name, sentence.iter().filter(|token| is_number(token)).cloned().collect());
    }
    limits
}

/// "match confidence" is another quantity than "class confidence".
fn qualified(text: &str, name: &str) -> String {
    let pairs = words(text).zip(words(text).skip(1));
    let before = pairs.filter(|(_, (_, word))| is_any(word, &[name])).map(|((_, it), _)| it).next();
    match before.filter(|word| !is_filler(word) && word.chars().all(char::is_alphabetic)) {
        Some(word) => format!("{} {name}", word.to_lowercase()),
        None => name.to_owned(),
    }
}
