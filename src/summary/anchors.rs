//! The places in a document that a link's `#anchor` can name.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use pulldown_cmark::{BrokenLink, Event, Options, Parser};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{Document, Heading, Span};
use crate::wording::pattern;

pattern!(DECLARED = r#"(?i-u:\b(?:id|name))[ \t]*=[ \t]*["']?([^"' >\n]+)|\{:? ?#([^ }\n]+)"#);
pattern!(HTML_HEADING = r"(?s)<[hH][1-6][^>]*>(.*?)</[hH][1-6]>");
pattern!(
    /// What github-slugger leaves out.
    DROPPED = r"[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} -]+"
);

pub struct Anchors {
    /// Those of the headings without markup, which most links lead to.
    plain: FxHashSet<String>,
    all: OnceLock<BTreeSet<String>>,
    /// Only a dead anchor needs these.
    by_words: OnceLock<FxHashMap<String, Vec<(String, Span)>>>,
}

impl Anchors {
    pub(super) fn of(doc: &Document) -> Self {
        let titles = doc.markdown().headings.iter().map(|heading| doc.slice(&heading.text));
        let plain = titles.filter(|title| !has_markup(title)).map(loose).collect();
        Self { plain, all: OnceLock::new(), by_words: OnceLock::new() }
    }

    fn all(&self, doc: &Document) -> &BTreeSet<String> {
        self.all.get_or_init(|| {
            let spelt = anchors(doc).into_iter().map(|(anchor, _)| loose(&anchor));
            // A heading that a stray fence swallowed is still there; the fence is what is wrong.
            let blocks = doc.markdown().code_blocks.iter();
            let lines = blocks.flat_map(|block| doc.slice(&block.content).lines());
            spelt.chain(lines.filter(|line| line.starts_with("##")).map(loose)).collect()
        })
    }

    pub fn has(&self, doc: &Document, anchor: &str) -> bool {
        let anchor = loose(anchor);
        self.plain.contains(&anchor) || self.all(doc).contains(&anchor)
    }

    /// Whether an anchor other than `except` starts as `anchor` does and goes on.
    pub fn has_longer(&self, doc: &Document, anchor: &str, except: &str) -> bool {
        let (start, except) = (loose(anchor), loose(except));
        let later = self.all(doc).range(start.clone()..);
        later.take_while(|it| it.starts_with(&start)).any(|it| *it != except)
    }

    /// The anchors with the same letters as `anchor`, each with the text that gives it.
    pub fn but_for_numbers(&self, doc: &Document, anchor: &str) -> &[(String, Span)] {
        let by_words = self.by_words.get_or_init(|| {
            let mut by_words: FxHashMap<String, Vec<_>> = FxHashMap::default();
            for (anchor, span) in anchors(doc) {
                by_words.entry(without_numbers(&loose(&anchor))).or_default().push((anchor, span));
            }
            by_words
        });
        by_words.get(&without_numbers(&loose(anchor))).map_or(&[], Vec::as_slice)
    }
}

/// The letters and digits of an anchor. Renderers disagree about the rest.
pub fn loose(anchor: &str) -> String {
    if anchor.is_ascii() {
        let mut kept = anchor.to_ascii_lowercase();
        kept.retain(|letter| letter.is_ascii_alphanumeric());
        return kept;
    }
    slug(anchor).replace(|c: char| !c.is_alphanumeric(), "")
}

fn without_numbers(loose: &str) -> String {
    loose.replace(char::is_numeric, "")
}

/// Each anchor as GitHub spells it, with the text that gives it.
pub fn anchors(doc: &Document) -> Vec<(String, Span)> {
    let markdown = doc.markdown();
    let html = || markdown.html.iter().map(|span| doc.slice(span));
    let tagged = html().filter(|html| html.contains("</h") || html.contains("</H"));
    let tagged =
        tagged.flat_map(|html| HTML_HEADING.captures_iter(html).filter_map(|at| at.get(1)));
    let titles = (markdown.headings.iter().map(|heading| heading.text.clone()))
        .chain(tagged.map(|title| doc.span_of(title.as_str())));
    let labels = markdown.links.iter().filter(|link| doc.text[link.label.end..].starts_with("]:"));
    let defined: FxHashSet<String> =
        labels.map(|link| doc.slice(&link.label).to_lowercase()).collect();
    let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
    let mut found = Vec::new();
    for title in titles {
        let first = slug(&shown(doc.slice(&title), &defined));
        let mut anchor = first.clone();
        while repeats.contains_key(&anchor) {
            let times = repeats.entry(first.clone()).and_modify(|times| *times += 1).or_default();
            anchor = format!("{first}-{times}");
        }
        repeats.insert(anchor.clone(), 0);
        found.push((anchor, title));
    }
    let whole = |heading: &Heading| doc.slice(&heading.span);
    for text in
        html().chain(markdown.headings.iter().map(whole)).filter(|it| it.contains(['=', '{']))
    {
        let names = DECLARED.captures_iter(text).filter_map(|at| at.get(1).or(at.get(2)));
        found.extend(names.map(|name| (name.as_str().to_lowercase(), doc.span_of(name.as_str()))));
    }
    found
}

fn has_markup(title: &str) -> bool {
    title.contains(['[', '<', '&', '_', '\n'])
}

/// A heading without its markup. `defined` holds the labels of the document's link definitions.
fn shown(title: &str, defined: &FxHashSet<String>) -> String {
    if !has_markup(title) {
        return title.to_owned();
    }
    // As a heading again, so that a leading number does not open a list.
    let source = format!("# {}", title.trim().replace(['\r', '\n'], " "));
    let define = |link: BrokenLink| {
        defined.contains(&link.reference.to_lowercase()).then(|| ("".into(), "".into()))
    };
    let events = Parser::new_with_broken_link_callback(&source, Options::empty(), Some(define));
    let parts = events.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    });
    parts.collect()
}

fn slug(text: &str) -> String {
    let lower = text.to_lowercase();
    let kept = match lower.is_ascii() {
        true => lower.replace(|c: char| !c.is_ascii_alphanumeric() && !"_- ".contains(c), ""),
        false => DROPPED.replace_all(&lower, "").into_owned(),
    };
    kept.replace(' ', "-")
}
