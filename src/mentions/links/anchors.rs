//! The places in a document that a link's `#anchor` can name.

use rustc_hash::FxHashMap;

use crate::document::{Document, Heading, Span};
use crate::wording::pattern;

pattern!(DECLARED = r#"(?i-u:\b(?:id|name))[ \t]*=[ \t]*["']?([^"' >\n]+)|\{:? ?#([^ }\n]+)"#);

/// Each anchor as GitHub spells it, with the text that gives it.
pub fn anchors(doc: &Document) -> Vec<(String, Span)> {
    let markdown = doc.markdown();
    let mut seen: FxHashMap<String, usize> = FxHashMap::default();
    let mut found = Vec::new();
    for heading in &markdown.headings {
        let anchor = of_text(&shown(doc, heading));
        let repeats = seen.entry(anchor.clone()).and_modify(|times| *times += 1).or_default();
        let anchor = if *repeats == 0 { anchor } else { format!("{anchor}-{repeats}") };
        found.push((anchor, heading.text.clone()));
    }
    let holders = markdown.html.iter().chain(markdown.headings.iter().map(|heading| &heading.span));
    for text in holders.map(|span| doc.slice(span)).filter(|text| text.contains(['=', '{'])) {
        let names = DECLARED.captures_iter(text).filter_map(|at| at.get(1).or(at.get(2)));
        found.extend(names.map(|name| (name.as_str().to_lowercase(), doc.span_of(name.as_str()))));
    }
    found
}

/// A heading without its markup.
fn shown(doc: &Document, heading: &Heading) -> String {
    let text = doc.slice(&heading.text);
    if !text.contains(['[', '<', '&', '_']) {
        return text.to_owned();
    }
    // As a heading again, so that a leading number does not open a list.
    let source = format!("# {text}");
    let parts = pulldown_cmark::Parser::new(&source).filter_map(|event| match event {
        pulldown_cmark::Event::Text(text) | pulldown_cmark::Event::Code(text) => {
            Some(text.into_string())
        }
        _ => None,
    });
    parts.collect()
}

fn of_text(text: &str) -> String {
    let kept = text.chars().filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
}
