//! A figure that is given for another page or skill, and that the page itself gives otherwise.

use super::{finding, is_asserted};
use crate::english::values::COUNTED_ELSEWHERE;
use crate::graph::Graph;
use crate::rules::{Finding, Severity};
use crate::summary::values::{Amount, tallies, versions};
use crate::syntax::Span;
use crate::wording::{bare, is_any};
use crate::workspace::File;

/// How many bytes at the top of a page's body say what the page as a whole holds.
const OPENING: usize = 600;
/// A longer row or sentence may give figures of anything.
const LONGEST: usize = 300;

pub(super) fn check(graph: &Graph, file: &File) -> Vec<Finding> {
    let (doc, markdown) = (&file.doc, file.doc.markdown());
    let skill = |span: &Span| {
        let mut named = graph.library.skills_named(bare(doc.slice(span)));
        named.next().filter(|_| named.next().is_none()).map(|skill| graph.library.file(skill.file))
    };
    let rows =
        markdown.tables.iter().flat_map(|table| &table.rows).map(|row| (&row.span, &row.cells[..]));
    let blocks = rows.chain(markdown.paragraphs.iter().map(|paragraph| (&paragraph.span, &[][..])));
    let mut findings = Vec::new();
    for (block, cells) in blocks.filter(|(block, _)| block.len() <= LONGEST) {
        let text = doc.slice(block);
        // Without an early end, this is compiled to vector instructions.
        if !text.bytes().fold(false, |found, byte| found | byte.is_ascii_digit()) {
            continue;
        }
        let marks = text.len() - text.trim_start_matches(['*', '`']).len();
        let opening = (marks > 0).then(|| markdown.code_span_at(block.start + marks)).flatten();
        let named: Vec<&File> = cells.iter().take(3).chain(opening).filter_map(skill).collect();
        if named.is_empty() && !text.contains(".md") {
            continue;
        }
        let links = graph.claims(file);
        let links = links[links.partition_point(|link| link.span.start < block.start)..].iter();
        let linked = links
            .take_while(|link| link.span.start < block.end)
            .filter(|link| link.anchor.is_none());
        let mut pages: Vec<&File> = linked
            .filter_map(|link| graph.library.file_at(link.target.as_ref()?))
            .chain(named)
            .collect();
        pages.dedup_by_key(|page| page.id);
        if let [page] = pages[..]
            && page.id != file.id
            && page.is_current_markdown()
        {
            let figures = tallies(doc, block).into_iter().chain(versions(doc, block));
            findings.extend(figures.filter_map(|figure| against(graph, (file, &figure), page)));
        }
    }
    findings
}

fn against(graph: &Graph, (file, figure): (&File, &Amount), page: &File) -> Option<Finding> {
    let (doc, whole) = (&page.doc, 0..page.doc.text.len());
    let is_version = figure.unit.ends_with("version");
    let read = |span: &Span| {
        let mut found = if is_version { versions(doc, span) } else { tallies(doc, span) };
        found.retain(|own| own.unit == figure.unit);
        found
    };
    let end = if is_version {
        whole.end
    } else {
        doc.text.floor_char_boundary(doc.frontmatter().body_start + OPENING)
    };
    let stated = read(&(0..end));
    let own = stated.first().filter(|first| stated.iter().all(|it| it.ends == first.ends))?;
    // Far from the page's own figure, it counts a part or something else.
    let is_rival = own.contradicts(figure) && (0.5..=2.0).contains(&(own.ends[0] / figure.ends[0]));
    let is_stale = is_rival
        && !is_any(&figure.unit, COUNTED_ELSEWHERE)
        && read(&whole).iter().all(|it| it.contradicts(figure))
        && is_asserted(graph, file, figure);
    let name = if is_version { figure.unit.clone() } else { format!("{} count", figure.unit) };
    is_stale.then(|| finding(Severity::Warning, &name, (file, figure), (page, own)))
}
