//! The places in a document that a link's `#anchor` can name.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{Document, Heading, Span};
use crate::wording::pattern;

pattern!(DECLARED = r#"(?i-u:\b(?:id|name))[ \t]*=[ \t]*["']?([^"' >\n]+)|\{:? ?#([^ }\n]+)"#);

pattern!(DROPPED = r"[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} -]+");

pub struct Anchors {
    loose: FxHashSet<String>,
    by_words: FxHashMap<String, Vec<(String, Span)>>,
}

impl Anchors {
    pub(super) fn of(doc: &Document) -> Self {
        let mut found = Self { loose: FxHashSet::default(), by_words: FxHashMap::default() };
        for (anchor, span) in anchors(doc) {
            let loose = loose(&anchor);
            found.by_words.entry(without_numbers(&loose)).or_default().push((anchor, span));
            found.loose.insert(loose);
        }
        // A heading that a stray fence swallowed is still there; the fence is what is wrong.
        let lines =
            doc.markdown().code_blocks.iter().flat_map(|block| doc.slice(&block.content).lines());
        found.loose.extend(lines.filter(|line| line.starts_with("##")).map(loose));
        found
    }

    pub fn has(&self, loose: &str) -> bool {
        self.loose.contains(loose)
    }

    /// The anchors with the same words as `loose`, unless a number is all that tells such apart.
    pub fn but_for_numbers(&self, loose: &str) -> impl Iterator<Item = &(String, Span)> {
        let words = without_numbers(loose);
        let says_enough = !matches!(&*words, "" | "step" | "phase" | "part" | "section" | "v");
        self.by_words.get(&words).filter(|_| says_enough).into_iter().flatten()
    }
}

/// The letters and digits of an anchor. Renderers disagree about the rest.
pub fn loose(anchor: &str) -> String {
    of_text(anchor).replace(|c: char| !c.is_alphanumeric(), "")
}

/// The loose anchors of the lines that look like headings, going by the raw text.
pub fn unparsed_anchors(text: &str) -> FxHashSet<String> {
    let starts = memchr::memmem::find_iter(text.as_bytes(), "\n#").map(|at| at + 1).chain([0]);
    starts
        .filter_map(|start| text[start..].lines().next())
        .filter(|line| line.starts_with('#'))
        .map(loose)
        .collect()
}

fn without_numbers(loose: &str) -> String {
    loose.replace(char::is_numeric, "")
}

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
    DROPPED.replace_all(&text.to_lowercase(), "").replace(' ', "-")
}
