//! Finds a constraint in a skill that people may have polished.
//!
//! Layout, emphasis, letter case, punctuation and order are free. The words, numbers and comparison
//! signs of whole sentences are not, nor is the lead-in above them or the sub-objective they are under.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::carried::Wording;
use super::render::EVERY_SUB_OBJECTIVE;
use crate::summary::constraints::{Form, Passage, passages, sentences};
use crate::syntax::{Document, Span};
use crate::wording::{pattern, unwrap};

/// How many sentences without a full stop between them are looked up as one.
const MAX_UNSTOPPED: usize = 16;
/// How many lost constraints get a search of the whole text for something like them.
const MAX_SEARCHES: usize = 100;

pub struct Haystack<'a> {
    doc: &'a Document,
    blocks: Vec<Block>,
    /// Each block and token at which a sentence starts, by its tokens up to any end before a
    /// full stop.
    starts: FxHashMap<Vec<String>, Vec<(usize, usize)>>,
    searches: Cell<usize>,
}

struct Block {
    passage: Passage,
    tokens: Vec<String>,
    /// The tokens that a sentence ends before, in order.
    ends: Vec<usize>,
    /// Those of them that come after a full stop.
    stops: Vec<usize>,
}

/// Why a constraint was not found.
pub enum Miss {
    Lost,
    /// Something much like it stands on this line.
    Altered(usize),
    /// It stands on this line under another lead-in.
    Lead(usize),
    /// It stands on this line under another sub-objective.
    Scope(usize),
}

pattern!(
    TOKEN = r"(?s)<!--.*?-->|[0-9]*\.[0-9]+|[\p{L}\p{N}]+|!=|~~|[<>=%$≤≥≠±€£❌✅✓✗🚫⛔]|[.!?]+[*_\x22'”’)`]*(?:\s|$)"
);

impl<'a> Haystack<'a> {
    pub fn new(doc: &'a Document) -> Self {
        let blocks: Vec<Block> = passages(doc).into_iter().map(|it| Block::new(doc, it)).collect();
        let mut starts: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, block) in blocks.iter().enumerate() {
            let mut start = 0;
            for (next, &end) in block.ends.iter().enumerate() {
                let later = &block.ends[next..];
                let stop = block.stops.get(block.stops.partition_point(|stop| *stop <= start));
                let stop = stop.copied().unwrap_or(block.tokens.len());
                let unstopped = later.iter().take(MAX_UNSTOPPED).take_while(|end| **end < stop);
                // Taking all the rest from each line of a long block would be quadratic.
                let is_whole = next == 0
                    || block.stops.binary_search(&start).is_ok()
                    || later.get(MAX_UNSTOPPED).is_none_or(|end| *end >= stop);
                for &end in unstopped.chain(is_whole.then_some(&stop)) {
                    starts
                        .entry(block.tokens[start..end].to_vec())
                        .or_default()
                        .push((index, start));
                }
                start = end;
            }
        }
        Self { doc, blocks, starts, searches: Cell::new(0) }
    }

    /// The line on which `wording` stands, under the sub-objective called `binds`.
    pub fn find(&self, wording: &Wording, binds: Option<&str>) -> Result<usize, Miss> {
        let wanted = tokens(&wording.text);
        let lead = tokens(&format!("{} {}", wording.lead, wording.header));
        let mut miss = None;
        let opening = tokens_and_stops(&wording.text).into_iter().skip_while(Option::is_none);
        let opening: Vec<String> = opening.map_while(|token| token).collect();
        for &(index, start) in self.starts.get(&opening).into_iter().flatten() {
            let Block { passage, tokens, ends, .. } = &self.blocks[index];
            if !tokens[start..].starts_with(&wanted)
                || ends.binary_search(&(start + wanted.len())).is_err()
            {
                continue;
            }
            let line = self.doc.line_number(passage.span.start);
            if !binds.is_none_or(|title| self.is_under(passage, title)) {
                miss.get_or_insert(Miss::Scope(line));
            } else if self.has_lead(passage, &lead) {
                return Ok(line);
            } else {
                miss = Some(Miss::Lead(line));
            }
        }
        Err(miss.unwrap_or_else(|| self.nearest(&wanted)))
    }

    fn has_lead(&self, passage: &Passage, lead: &[String]) -> bool {
        let header = if let Form::Row(header) = &passage.form { Some(header) } else { None };
        let reads_so = |spans: &Vec<Span>| {
            let said = spans.iter().chain(header).flat_map(|span| tokens(self.doc.slice(span)));
            said.eq(lead.iter().cloned())
        };
        let under = |headings: Vec<Span>| [headings, passage.leads.clone()].concat();
        // Lead-ins that were joined on one line may read as several sentences.
        let paragraph = |lead: &Span| {
            self.doc.markdown().paragraph_at(lead.start).map_or(lead, |it| &it.span).clone()
        };
        let joined: Vec<Span> = passage.leads.iter().map(paragraph).collect();
        let section = &passage.section;
        [under(Vec::new()), under(section.leads(false)), under(section.leads(true)), joined]
            .iter()
            .any(reads_so)
    }

    fn is_under(&self, passage: &Passage, title: &str) -> bool {
        let title = tokens(title);
        self.doc.markdown().headings_over(passage.span.start).any(|heading| {
            let text = self.doc.slice(&heading.text);
            text.eq_ignore_ascii_case(EVERY_SUB_OBJECTIVE)
                || text.split(',').any(|named| tokens(named) == title)
        })
    }

    fn nearest(&self, wanted: &[String]) -> Miss {
        if self.searches.replace(self.searches.get() + 1) >= MAX_SEARCHES {
            return Miss::Lost;
        }
        let shared = |block: &Block| wanted.iter().filter(|it| block.tokens.contains(it)).count();
        let best = self.blocks.iter().rev().max_by_key(|block| shared(block));
        match best.filter(|block| shared(block) * 4 >= wanted.len() * 3) {
            Some(block) => Miss::Altered(self.doc.line_number(block.passage.span.start)),
            None => Miss::Lost,
        }
    }
}

impl Block {
    fn new(doc: &Document, passage: Passage) -> Self {
        let (mut tokens, mut ends, mut stops) = (Vec::new(), Vec::new(), Vec::new());
        for sentence in sentences(doc.slice(&passage.span), passage.by_line) {
            for token in tokens_and_stops(sentence) {
                match token {
                    Some(token) => tokens.push(token),
                    None => {
                        [&mut ends, &mut stops].into_iter().for_each(|it| it.push(tokens.len()))
                    }
                }
            }
            ends.push(tokens.len());
        }
        ends.dedup();
        Self { passage, tokens, ends, stops }
    }
}

/// What has to stay the same for a text to say the same.
pub fn tokens(text: &str) -> Vec<String> {
    tokens_and_stops(text).into_iter().flatten().collect()
}

/// `None` stands for a full stop.
fn tokens_and_stops(text: &str) -> Vec<Option<String>> {
    let text = unwrap(text).to_lowercase();
    let found = TOKEN.find_iter(&text).map(|token| token.as_str());
    let token = |token: &str| {
        let is_stop = token.starts_with(['.', '!', '?'])
            && !token.ends_with(|c: char| c.is_ascii_digit() || c == '=');
        (!is_stop).then(|| token.to_owned())
    };
    found.filter(|token| !token.starts_with("<!--")).map(token).collect()
}
