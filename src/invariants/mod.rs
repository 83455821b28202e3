//! What must hold for any text. The property tests and the fuzz targets both assert it.

#[cfg(test)]
mod library_tests;
#[cfg(test)]
mod tests;

use crate::check::{self, Selection};
use crate::commands::engagement::yaml::from_yaml;
use crate::commands::gate::identity;
use crate::graph::{Graph, Library};
use crate::refactor::{self, Request};
use crate::rules::Finding;
use crate::summary::{constraints, definitions, scripts, values};
use crate::syntax::{Document, Node, Span};
use crate::workspace::Location;

/// Parsing does not panic, and every range lies on character boundaries.
pub fn parses(text: &str) {
    let doc = Document::new(text);
    let markdown = doc.markdown();
    let rows = markdown.tables.iter().flat_map(|table| table.rows.iter().chain([&table.header]));
    let spans = (markdown
        .headings
        .iter()
        .flat_map(|heading| [&heading.span, &heading.text, &heading.section]))
    .chain(markdown.paragraphs.iter().map(|paragraph| &paragraph.span))
    .chain(markdown.items.iter().map(|item| &item.span))
    .chain(markdown.code_blocks.iter().flat_map(|block| [&block.span, &block.content]))
    .chain(markdown.links.iter().flat_map(|link| [&link.span, &link.label, &link.target]))
    .chain(rows.flat_map(|row| &row.cells))
    .chain(&markdown.code_spans)
    .chain(&markdown.html);
    spans.for_each(|span| is_range(&doc, span));
    let frontmatter = doc.frontmatter();
    has_ranges(&doc, &frontmatter.root);
    doc.json().into_iter().for_each(|root| has_ranges(&doc, root));
    for error in frontmatter.error.iter().chain(doc.json().err()) {
        is_range(&doc, &(error.offset..error.offset));
    }
    let _ = ["a.py", "a.sh"].map(|path| scripts::Interface::read(path, text));
    values::script::settings(text).iter().for_each(|it| is_range(&doc, &it.amount.span));
    let _ = (constraints::scan(&doc), definitions::scan(&doc));
    let _ = from_yaml::<serde_yaml::Value>("manifest.yaml".as_ref(), text);
}

/// Every scanner and rule accepts `text`, points only at real ranges, and says the same of a file
/// that it reads again.
pub fn scans(text: &str) {
    let library = library_around(text);
    let graph = Graph::new(&library);
    for file in &library.files {
        let phases = graph.phases(file).iter().map(|mention| &mention.span);
        phases
            .chain(graph.quantities(file).iter().map(|quantity| &quantity.span))
            .for_each(|span| is_range(&file.doc, span));
        let _ = (graph.names(file), graph.links(file), graph.counts(file), graph.steps(file));
    }
    let is_place = |at: &Location| is_range(&library.file(at.file).doc, &at.span);
    let found = findings(&library);
    let once = check::check_once(&mut library_around(text), &everything(&library));
    assert_eq!(format!("{once:?}"), format!("{found:?}"), "freeing files changes the findings");
    assert_eq!(identity::of(&library, &found).len(), found.len());
    for finding in found {
        is_place(&finding.at);
        let edits = finding.fix.iter().flat_map(|fix| &fix.edits);
        finding.evidence.iter().chain(edits).for_each(|(at, _)| is_place(at));
    }
}

/// Fixing settles, and a file changes only if a fix named a range in it.
pub fn settles(text: &str) {
    let library = library_around(text);
    let has_fix = findings(&library).iter().any(|finding| finding.fix.is_some());
    let selection = everything(&library);
    let once = check::fix(library, &selection, true).expect("the fixes settle");
    assert!(has_fix || once.changes.is_empty());
    let twice = check::fix(once.library, &selection, true).expect("the fixes settle");
    assert!(twice.changes.is_empty(), "a second run changes {:?}", twice.changes.files.keys());
}

/// Each refactoring is refused, or edits ranges of the text that do not overlap.
pub fn refactors(text: &str) {
    let library = library_around(text);
    let (own, other) = ("1-1-soil-sampler".to_owned(), "2a-4-row-planner".to_owned());
    let requests = [
        Request { renames: vec![(other.clone(), "2a-4-bed-planner".into())], ..Request::default() },
        Request { moves: vec![(own.clone(), format!("skills/field/{own}"))], ..Request::default() },
        Request { merges: vec![(own.clone(), other.clone())], ..Request::default() },
        Request { removals: vec![other], force: true, ..Request::default() },
        Request { steps: vec![own], insert: Some(2), ..Request::default() },
        Request { shift: Some(1), force: true, ..Request::default() },
    ];
    let request = &requests[text.len() % requests.len()];
    for draft in refactor::offer(&library, request).iter().flat_map(|it| &it.drafts) {
        let spans: Vec<&Span> = draft.made().map(|edit| &edit.span).collect();
        assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{spans:?} overlap");
    }
}

/// A phased library in which `text` is a skill, a root document, the contracts and the manifests.
fn library_around(text: &str) -> Library {
    let skill =
        |name: &str| format!("---\nname: {name}\ndescription: Does one thing.\n---\n# Title\n");
    let files = [
        ("caf-lint.toml", "migration.shift = 2".to_owned()),
        (
            "docs/phases.md",
            "## Phase 1: Site Survey\n## Phase 2: Planting\n## Phase 3: Harvest Home\n".to_owned(),
        ),
        ("skills/1-1-soil-sampler/SKILL.md", text.to_owned()),
        ("skills/2a-4-row-planner/SKILL.md", skill("2a-4-row-planner")),
        ("skills/3-1-yield-counter/SKILL.md", skill("3-1-yield-counter") + text),
        ("README.md", text.to_owned()),
        (
            "CONTRACTS.md",
            format!("## Contract 0: Phase 1 → Phase 2\n## Contract 1: Phase 2 → Phase 3\n{text}"),
        ),
        (".claude-plugin/plugin.json", text.to_owned()),
        (".claude-plugin/marketplace.json", text.to_owned()),
        ("hooks/hooks.json", text.to_owned()),
        ("skills-registry.json", text.to_owned()),
    ];
    Library::in_memory("/library", files).expect("the configuration is valid")
}

fn everything(library: &Library) -> Selection {
    let mut selection = Selection::configured(library).expect("the configuration is valid");
    selection.show_info = true;
    selection
}

fn findings(library: &Library) -> Vec<Finding> {
    check::check(library, &everything(library))
}

fn is_range(doc: &Document, span: &Span) {
    assert!(doc.text.get(span.clone()).is_some(), "{span:?} is no range of {:?}", doc.text);
}

fn has_ranges(doc: &Document, node: &Node) {
    is_range(doc, &node.span);
    is_range(doc, &node.inner_span());
    let children = node.entries().iter().flat_map(|(key, value)| [key, value]).chain(node.items());
    children.for_each(|child| has_ranges(doc, child));
}
