//! Inline `<!-- caf-lint: ignore RULE -->` comments, and the rule for those that do nothing.

use std::cmp::Reverse;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Selection;
use crate::graph::Library;
use crate::rules::unused_suppression::RULE;
use crate::rules::{Finding, RULES};
use crate::syntax::{Context, Document, Span};
use crate::wording::{nearest, pattern};
use crate::workspace::{File, Location};

pattern!(COMMENT = r"(?imR)(?:<!--|#)[ \t]*caf-lint:[ \t]*([a-z-]*)(.*?)(?:-->|$)");

struct Suppression<'a> {
    /// The rule's id, as it stands in the comment.
    rule: &'a str,
    covers: Span,
    used: bool,
}

pub(super) fn apply(library: &Library, selection: &Selection, findings: &mut Vec<Finding>) {
    let mut by_file: Vec<_> = library.files.par_iter().map(|file| read(file, selection)).collect();
    let mut covered: FxHashMap<(usize, &str), Vec<&mut Suppression>> = FxHashMap::default();
    for (file, (suppressions, _)) in by_file.iter_mut().enumerate() {
        for suppression in suppressions {
            let mut known = RULES.iter().map(|rule| rule.id).chain(selection.custom.ids());
            let id = known.find(|id| id.eq_ignore_ascii_case(suppression.rule));
            covered.entry((file, id.unwrap_or_default())).or_default().push(suppression);
        }
    }
    // One sweep over both, from the end of each file.
    covered.values_mut().for_each(|all| all.sort_by_key(|it| it.covers.end));
    let mut order: Vec<usize> = (0..findings.len()).collect();
    order.sort_by_key(|index| Reverse(findings[*index].at.span.start));
    let (mut reaches, mut is_kept) = (FxHashMap::default(), vec![true; findings.len()]);
    for index in order {
        let Finding { at, rule, .. } = &findings[index];
        let Some((&key, _)) = covered.get_key_value(&(at.file.0, &**rule)) else { continue };
        let reach = reaches.entry(key).or_insert(usize::MAX);
        let waiting = covered.entry(key).or_default();
        while let Some(suppression) = waiting.pop_if(|last| last.covers.end > at.span.start) {
            suppression.used = suppression.covers.start <= at.span.start;
            *reach = suppression.covers.start.min(*reach);
        }
        is_kept[index] = at.span.start < *reach;
    }
    let mut is_kept = is_kept.into_iter();
    findings.retain(|_| is_kept.next() == Some(true));
    for (file, (suppressions, malformed)) in library.files.iter().zip(by_file) {
        let unused = suppressions.iter().filter(|suppression| !suppression.used);
        let unused =
            unused.filter_map(|suppression| unused_finding(selection, file, suppression.rule));
        findings.extend(
            unused.chain(malformed).map(|finding| Finding { rule: RULE.id.into(), ..finding }),
        );
    }
}

/// The edit that puts in a comment to ignore `finding`, where one can stand.
pub fn ignoring(file: &File, finding: &Finding) -> Option<(Location, String)> {
    let (doc, offset) = (&*file.doc, finding.at.span.start);
    let (words, line) = (format!("caf-lint: ignore {}", finding.rule), doc.line_at(offset));
    let above = |start: usize, comment: String| {
        let line = doc.line_at(start);
        let text = doc.slice(&line);
        let margin = &text[..text.len() - text.trim_start_matches([' ', '\t', '>']).len()];
        (line.start, format!("{margin}{comment}{}", doc.newline()))
    };
    if !file.is_checked_markdown() || finding.rule == RULE.id {
        return None;
    }
    let (at, text) = match doc.markdown().code_block_at(offset) {
        Some(block) => above(block.span.start, format!("<!-- {words} -->")),
        // Inside a value of several lines a comment would be part of it.
        None if doc.context(offset) == Context::Frontmatter => {
            let is_whole =
                doc.block_at(offset).span.start >= line.start && line.start > doc.start();
            let is_key = doc.slice(&line).starts_with(char::is_alphabetic);
            (is_whole && is_key).then(|| above(offset, format!("# {words}")))?
        }
        None => {
            let end = doc.slice(&line).trim_end().trim_end_matches('|').trim_end().len();
            (line.start + end, format!(" <!-- {words} -->"))
        }
    };
    Some((file.at(at..at), text))
}

fn unused_finding(selection: &Selection, file: &File, rule: &str) -> Option<Finding> {
    let (at, id) = (file.at(file.doc.span_of(rule)), rule.to_ascii_lowercase());
    let known = || RULES.iter().map(|rule| rule.id).chain(selection.custom.ids());
    if !known().any(|known| known == id) {
        let help = nearest(rule, known())
            .map_or("`caf-lint explain` lists the rules.".into(), |near| {
                format!("Did you mean `{near}`?")
            });
        return Some(
            Finding::warning(at, format!("there is no rule `{rule}` to ignore")).help(help),
        );
    }
    let could_fire =
        selection.is_enabled(&id) && (id != "collateral-edit" || selection.history.is_some());
    could_fire.then(|| {
        Finding::warning(at, format!("no `{rule}` finding is here to ignore"))
            .help("Remove the comment.")
    })
}

/// A file's suppressions, and findings for the comments that cannot be understood.
fn read<'a>(file: &'a File, selection: &Selection) -> (Vec<Suppression<'a>>, Vec<Finding>) {
    let doc = &*file.doc;
    let (mut suppressions, mut malformed) = (Vec::<Suppression>::new(), Vec::new());
    if !file.is_checked_markdown() || !selection.covers(file) || !mentions_the_tool(&doc.text) {
        return (suppressions, malformed);
    }
    let everything = doc.text.len() + 1;
    let mut open: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let mut text_start = 0;
    for found in COMMENT.captures_iter(&doc.text).filter(|found| &found[1] != "catalog") {
        let (whole, [verb, rules]) = found.extract();
        let comment = doc.span_of(whole);
        if doc.context(comment.start)
            != if whole.starts_with('#') { Context::Frontmatter } else { Context::Html }
        {
            continue;
        }
        // Anything after ` -- ` is the author's reason.
        let rules = rules.split(" -- ").next().unwrap_or_default().split([' ', ',', '\t']);
        let rules: Vec<&str> = rules.filter(|rule| !rule.is_empty()).collect();
        let covers = match verb.to_ascii_lowercase().as_str() {
            "ignore-end" if !open.is_empty() => {
                let ended: Vec<_> = match rules.is_empty() {
                    true => std::mem::take(&mut open).into_values().collect(),
                    false => rules.iter().filter_map(|rule| open.remove(rule)).collect(),
                };
                for index in ended.into_iter().flatten() {
                    suppressions[index].covers.end = comment.start;
                }
                continue;
            }
            "ignore" if !rules.is_empty() => {
                // The comments of one stack share the text after it.
                if text_start < comment.end {
                    text_start = past_comments(doc, comment.end);
                }
                next_line(doc, &comment, text_start)
            }
            "ignore-file" if !rules.is_empty() => 0..everything,
            "ignore-start" if !rules.is_empty() => {
                for (rule, index) in rules.iter().zip(suppressions.len()..) {
                    open.entry(rule).or_default().push(index);
                }
                comment.end..everything
            }
            _ => {
                let help = "Write `ignore RULE`, `ignore-file RULE`, or `ignore-start RULE` and later `ignore-end`.";
                malformed.push(
                    Finding::warning(file.at(comment), "this caf-lint comment has no effect")
                        .help(help),
                );
                continue;
            }
        };
        suppressions.extend(rules.into_iter().map(|rule| Suppression {
            rule,
            covers: covers.clone(),
            used: false,
        }));
    }
    (suppressions, malformed)
}

fn mentions_the_tool(text: &str) -> bool {
    static MARK: LazyLock<Finder> = LazyLock::new(|| Finder::new("caf-lint:"));
    MARK.find(text.as_bytes()).is_some()
}

/// Where the first text at or after `offset` starts that is no comment.
fn past_comments(doc: &Document, offset: usize) -> usize {
    let mut rest = doc.text[offset..].trim_start();
    while let Some(other) = rest.starts_with("<!--").then(|| rest.split_once("-->")).flatten() {
        rest = other.1.trim_start();
    }
    doc.span_of(rest).start
}

/// The comment's own line if it follows text, as it must in a table. Else the next line with text,
/// or the whole code block that starts there, since a comment cannot stand inside one.
fn next_line(doc: &Document, comment: &Span, text_start: usize) -> Span {
    let follows_text =
        doc.text[doc.line_at(comment.start).start..comment.start].contains(|c| !" \t>".contains(c));
    let start = if follows_text { comment.start } else { text_start };
    let line = doc.line_at(start);
    doc.markdown().code_block_at(start).map_or(line.start..line.end + 1, |block| block.span.clone())
}
