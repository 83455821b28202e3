//! What makes a finding the same finding in a later run. Baselines store the result, so changing
//! how an id is made needs a new version of their format.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::graph::Library;
use crate::rules::Finding;
use crate::syntax::{BlockKind, Document, Span};
use crate::wording::words;

/// How many words on each side of a finding count.
const NEIGHBOURS: usize = 4;
/// How many bytes on each side are searched for them.
const REACH: usize = 400;
/// How many bytes of the text that it points at count.
const TEXT: usize = 80;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    /// From the library's root.
    pub path: String,
    pub rule: String,
    /// The start of the text that the finding points at, for whoever reads a baseline.
    pub text: String,
    /// Unique within the file. It depends on no position, and not on the path.
    pub id: String,
}

impl Identity {
    /// Unique within the library.
    pub fn fingerprint(&self) -> String {
        hash([self.path.as_str(), &self.id])
    }
}

/// The identity of each of `findings`. Findings that are alike are numbered in their order.
pub fn of(library: &Library, findings: &[Finding]) -> Vec<Identity> {
    let mut seen = FxHashMap::default();
    let identify = |finding: &Finding| {
        let file = library.file(finding.at.file);
        let text = opening(&file.doc, &finding.at.span);
        let likeness = likeness(&file.doc, finding, &text);
        let number =
            seen.entry((file.id, likeness.clone())).and_modify(|number| *number += 1).or_insert(1);
        Identity {
            path: file.path.clone(),
            rule: finding.rule.to_string(),
            text: opening(file.doc.masked(), &finding.at.span),
            id: format!("{likeness}-{number}"),
        }
    };
    findings.iter().map(identify).collect()
}

/// The neighbours are those of the paragraph, wherever its lines end. Numbers are left out, so that repairing one does not make its neighbour new. Of the
/// message only the quoted names count: they tell apart findings at one place, such as the skills
/// that a list omits, while a count in it may change and the fault stay the same.
fn likeness(doc: &Document, finding: &Finding, text: &str) -> String {
    let (span, block) = (&finding.at.span, doc.block_at(finding.at.span.start));
    let is_wrapped = block.kind == BlockKind::Paragraph || doc.slice(&block.span).contains('\n');
    let whole = if is_wrapped { block.span } else { doc.line_at(span.start) };
    let from = doc.text.ceil_char_boundary(span.start.saturating_sub(REACH)).max(whole.start);
    let to = doc.text.floor_char_boundary(span.end + REACH).min(whole.end);
    let side = |range| doc.text.get::<Span>(range).unwrap_or_default();
    let (before, after) = (side(from..span.start), side(span.end..to));
    let plain =
        |side| words(side).map(|(_, word)| word).filter(|word| !word.starts_with(char::is_numeric));
    let neighbours = plain(before).rev().take(NEIGHBOURS).chain(plain(after).take(NEIGHBOURS));
    let names = finding.message.split('`').skip(1).step_by(2);
    hash([&*finding.rule, text].into_iter().chain(neighbours).chain(names))
}

/// The first line of the text, or in a paragraph its first words.
fn opening(doc: &Document, span: &Span) -> String {
    let mut text = doc.slice(span);
    let unwrapped;
    if text.contains('\n') && doc.block_at(span.start).kind == BlockKind::Paragraph {
        let lines = text.lines().take(TEXT).map(|line| line.trim_start_matches([' ', '>']).trim());
        unwrapped = lines.collect::<Vec<_>>().join(" ");
        text = &unwrapped;
    }
    text[..text.floor_char_boundary(TEXT)].lines().next().unwrap_or_default().trim().to_owned()
}

fn hash<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let digest = parts
        .into_iter()
        .fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]))
        .finalize();
    format!("{:016x}", digest[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}
