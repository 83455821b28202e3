//! A fence that does not end where its author thinks, so that text is read as code.

use super::{Check, Finding, Fix, Rule, Severity, rule};
use crate::graph::Graph;
use crate::syntax::{Document, FenceLine, Span};
use crate::workspace::{File, Kind};

pub const RULE: Rule = rule!("unclosed-fence", Severity::Warning, Check::File(check));

/// After one fault every later fence may be read the wrong way round, so a file gets one finding.
fn check(_: &Graph, file: &File, findings: &mut Vec<Finding>) {
    let blocks =
        if file.is_current_markdown() { &file.doc.markdown().code_blocks[..] } else { &[] };
    let Some(mut finding) = blocks.iter().find_map(|block| fault(file, &block.span)) else {
        return;
    };
    // A model reads a sample as it was meant. People are shown the page as it renders.
    if file.kind != Kind::Document && is_from_sample(&file.doc, &finding.at.span) {
        finding.severity = Severity::Info;
    }
    findings.push(finding);
}

/// Whether the fence at `opener` opens a sample that holds fences, or was meant to close a sample or
/// a block that an HTML tag or its own indentation has already ended.
fn is_from_sample(doc: &Document, opener: &Span) -> bool {
    let markdown = doc.markdown();
    let is_sample = |info: &str| ["markdown", "md", "mdx"].contains(&info);
    let Some(own) = markdown.code_block_at(opener.start) else { return false };
    let earlier = doc.text[..opener.start].rfind(doc.slice(opener)).filter(|_| own.info.is_empty());
    is_sample(&own.info) && doc.slice(&own.content).contains(doc.slice(opener))
        || earlier.is_some_and(|at| {
            markdown.code_block_at(at).is_none_or(|it| is_sample(&it.info) || it.span.start == at)
        })
}

fn fault(file: &File, block: &Span) -> Option<Finding> {
    let (doc, text) = (&file.doc, file.doc.slice(block));
    let mark = text.chars().next().filter(|mark| "`~".contains(*mark))?;
    let fence = Some(&text[..text.len() - text.trim_start_matches(mark).len()])
        .filter(|it| it.len() >= 3)?;
    let mut lines = doc.fence_lines(block.clone(), fence);
    let opener = lines.next()?;
    let inner: Vec<FenceLine> = lines.filter(|line| line.column < opener.column + 4).collect();
    let at = file.at(opener.span.clone());
    let Some(second) = inner.iter().find(|line| line.info.starts_with(char::is_alphabetic)) else {
        if !inner.is_empty() || !doc.text[block.end..].trim_start().is_empty() {
            return None;
        }
        let swallowed = doc.text[opener.span.end..block.end].split_once('\n').map_or("", |it| it.1);
        // Code has blank lines too, so after a language only a closing sentence shows text.
        let last = swallowed.trim().lines().next_back().unwrap_or_default();
        let is_sentence = last.starts_with(char::is_uppercase) && last.ends_with(['.', '!', '?']);
        let has_gap = swallowed.trim().lines().any(|line| line.trim().is_empty());
        let has_text =
            swallowed.lines().any(is_heading) || has_gap && (opener.info.is_empty() || is_sentence);
        let severity = if has_text { Severity::Warning } else { Severity::Info };
        let message = "this fence is never closed, so the rest of the file is code";
        return Some(Finding::new(severity, at, message).help("Close it where the code ends."));
    };
    let evidence = file.at(second.span.clone());
    let may_nest = !["bash", "sh", "shell", "json", "console"].contains(&opener.info);
    let Some(closer) = intended_closer(doc, &opener, fence).filter(|_| may_nest) else {
        let finding = Finding::warning(at, "this fence is still open when the next one opens");
        return Some(
            finding
                .evidence(evidence, "read as code, not as a fence")
                .help("Close the first where its code ends."),
        );
    };
    // The fence that was meant to close the sample opens a block instead.
    let stray = doc
        .markdown()
        .code_block_at(closer.span.start)
        .filter(|it| it.span.start == closer.span.start);
    let swallows = stray.is_some_and(|block| doc.slice(&block.content).lines().any(is_heading));
    let severity =
        if swallows && file.kind == Kind::Document { Severity::Warning } else { Severity::Info };
    let longest = doc
        .fence_lines(opener.span.start..closer.span.end, fence)
        .map(|line| line.span.len())
        .max()?;
    let edits = [&opener, &closer]
        .map(|line| (file.at(line.span.clone()), mark.to_string().repeat(longest + 1)));
    let finding = Finding::new(
        severity,
        at,
        "the fence inside this one ends it early, so what follows is read as code",
    );
    let finding = finding.evidence(evidence, "its closing fence closes the outer one");
    Some(finding.fix(Fix::new("lengthen the outer fences", edits.into(), None)))
}

/// Where `opener` would close if fences could nest, provided that the rest of the file then pairs up.
fn intended_closer<'a>(
    doc: &'a Document,
    opener: &FenceLine,
    fence: &'a str,
) -> Option<FenceLine<'a>> {
    let (mut depth, mut closer) = (0, None);
    for line in doc.fence_lines(opener.span.start..doc.text.len(), fence) {
        depth += if depth == 0 || !line.info.is_empty() { 1 } else { -1 };
        if depth == 0 {
            closer.get_or_insert(line);
        }
    }
    closer.filter(|_| depth == 0)
}

fn is_heading(line: &str) -> bool {
    line.starts_with("##") && line.trim_start_matches('#').starts_with(' ')
}
