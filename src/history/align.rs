//! Finds which number of one text became which number of the next.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::lineage::unique;
use crate::syntax::{Document, Span};
use crate::wording::pattern;

/// Indexes into the numbers of the old and the new text.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub old: usize,
    pub new: usize,
    /// False if the words around it changed enough that it may now mean something else.
    pub is_firm: bool,
}

/// A passage with more rewritten words and marks is not searched for surviving numbers.
const MAX_REWRITTEN: usize = 8_000;

pattern!(NUMBER = r"[0-9]+(?:\.[0-9]+)*");
pattern!(TOKEN = r"(?:[-−]?[0-9]+(?:\.[0-9]+)*)|[A-Za-z]+|[^ \t\r]");

/// Each number of `text`. `1.2.3` is one, and a hyphen is a sign unless it follows a word.
fn numbers(text: &str) -> Vec<Span> {
    let signed = |found: regex::Match| {
        let before = text[..found.start()].strip_suffix(['-', '−']);
        let before = before.filter(|before| !before.ends_with(char::is_alphanumeric));
        before.map_or(found.start(), str::len)..found.end()
    };
    NUMBER.find_iter(text).map(signed).collect()
}

/// `text` with `0` for each number, and without what differs between editors.
pub(super) fn without_numbers(text: &str) -> String {
    let (mut masked, mut kept) = (String::with_capacity(text.len()), 0);
    let text = plain(text);
    for found in NUMBER.find_iter(text) {
        masked.push_str(text[kept..found.start()].trim_end_matches(['-', '−']));
        masked.push('0');
        kept = found.end();
    }
    masked + &text[kept..]
}

/// Pairs the numbers of two texts. `is_expected` says whether one number may well become another.
pub(super) fn align(old: &Text, new: &Text, is_expected: impl Fn(&str, &str) -> bool) -> Vec<Pair> {
    let explained = |pairs: &[Pair]| {
        pairs.iter().filter(|pair| is_expected(old.number(pair.old), new.number(pair.new))).count()
    };
    // Lines that differ only in their numbers are told apart by position after a renumbering, and
    // by those numbers after any other edit.
    let by_position = pair_numbers(old, new, &[without_numbers]);
    if explained(&by_position) == old.numbers.len().max(new.numbers.len()) {
        return by_position;
    }
    let by_value = pair_numbers(old, new, &[|line| plain(line).to_owned(), without_numbers]);
    if explained(&by_position) > explained(&by_value) { by_position } else { by_value }
}

pub(super) struct Text<'a> {
    pub doc: &'a Document,
    pub numbers: Vec<Span>,
}

impl<'a> Text<'a> {
    pub fn new(doc: &'a Document) -> Self {
        Self { doc, numbers: numbers(&doc.text) }
    }

    pub fn number(&self, index: usize) -> &'a str {
        self.doc.slice(&self.numbers[index])
    }

    fn line(&self, index: usize) -> Span {
        self.doc.line(index + 1)
    }

    /// The indexes of the numbers that end within `span`.
    fn within(&self, span: &Span) -> Span {
        let ending_by = |offset| self.numbers.partition_point(|number| number.end <= offset);
        ending_by(span.start)..ending_by(span.end)
    }

    /// The words and marks of `lines`, each number as `0` and with its index.
    fn tokens(&self, lines: &[usize]) -> (Vec<&'a str>, Vec<Option<usize>>) {
        let tokens = lines.iter().flat_map(|&line| {
            let tokens = TOKEN.find_iter(self.doc.slice(&self.line(line))).map(|token| {
                let number = self.within(&self.doc.span_of(token.as_str())).next();
                (if number.is_some() { "0" } else { token.as_str() }, number)
            });
            tokens.chain([("\n", None)])
        });
        tokens.unzip()
    }
}

fn plain(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// Lines of the old and of the new text that stand in each other's place and are not yet paired.
type Passage = (Vec<usize>, Vec<usize>);

/// Pairs lines under each of `keys` in turn, and then the words of the passages that are left.
fn pair_numbers(old: &Text, new: &Text, keys: &[fn(&str) -> String]) -> Vec<Pair> {
    let all = |text: &Text| -> Vec<usize> { (0..text.doc.line_starts().len()).collect() };
    let mut passages: Vec<Passage> = vec![(all(old), all(new))];
    let mut lines = Vec::new();
    for key in keys {
        let keyed = |text: &Text| -> Vec<String> {
            all(text).iter().map(|&line| key(text.doc.slice(&text.line(line)))).collect()
        };
        let (old_keys, new_keys) = (keyed(old), keyed(new));
        passages = passages
            .iter()
            .flat_map(|passage| in_order(passage, &old_keys, &new_keys, &mut lines))
            .collect();
        out_of_order(&mut passages, &old_keys, &new_keys, &mut lines);
    }
    let mut pairs: Vec<Pair> = lines
        .into_iter()
        .flat_map(|(from, to)| old.within(&old.line(from)).zip(new.within(&new.line(to))))
        .map(|(old, new)| Pair { old, new, is_firm: true })
        .collect();
    let mut elsewhere = Passage::default();
    for passage in passages {
        let found = by_words(old, new, &passage);
        if found.is_empty() {
            elsewhere.0.extend(passage.0);
            elsewhere.1.extend(passage.1);
        }
        pairs.extend(found);
    }
    // A line that was both moved and reworded is only probably the same line.
    pairs.extend(
        by_words(old, new, &elsewhere).into_iter().map(|pair| Pair { is_firm: false, ..pair }),
    );
    pairs
}

fn in_order(
    passage: &Passage,
    old: &[String],
    new: &[String],
    lines: &mut Vec<(usize, usize)>,
) -> Vec<Passage> {
    let (from, to) = passage;
    let old: Vec<&String> = from.iter().map(|&line| &old[line]).collect();
    let new: Vec<&String> = to.iter().map(|&line| &new[line]).collect();
    let mut left = Vec::new();
    for operation in capture_diff_slices(Algorithm::Patience, &old, &new) {
        let (from, to) = (&from[operation.old_range()], &to[operation.new_range()]);
        match operation.tag() {
            DiffTag::Equal => lines.extend(from.iter().copied().zip(to.iter().copied())),
            _ => left.push((from.to_vec(), to.to_vec())),
        }
    }
    left
}

/// Pairs the lines that moved: those left over once on each side.
fn out_of_order(
    passages: &mut [Passage],
    old: &[String],
    new: &[String],
    lines: &mut Vec<(usize, usize)>,
) {
    let gone =
        unique(passages.iter().flat_map(|passage| &passage.0).map(|&line| (&old[line], line)));
    let come =
        unique(passages.iter().flat_map(|passage| &passage.1).map(|&line| (&new[line], line)));
    let moved = |key: &String| {
        Some(((*gone.get(key)?)?, (*come.get(key)?)?)).filter(|_| key.contains(char::is_alphabetic))
    };
    for (from, to) in passages {
        lines.extend(from.iter().filter_map(|&line| moved(&old[line])));
        from.retain(|&line| moved(&old[line]).is_none());
        to.retain(|&line| moved(&new[line]).is_none());
    }
}

fn by_words(old: &Text, new: &Text, (from, to): &Passage) -> Vec<Pair> {
    let ((old_tokens, old_numbers), (new_tokens, new_numbers)) = (old.tokens(from), new.tokens(to));
    let has_number = |numbers: &[Option<usize>]| numbers.iter().any(Option::is_some);
    if !has_number(&old_numbers)
        || !has_number(&new_numbers)
        || rewritten(&old_tokens, &new_tokens) > MAX_REWRITTEN
    {
        return Vec::new();
    }
    let is_word = |token: &&str| token.starts_with(char::is_alphabetic);
    let mut pairs = Vec::new();
    for operation in capture_diff_slices(Algorithm::Patience, &old_tokens, &new_tokens) {
        let run = operation.old_range();
        let words = old_tokens[run.clone()].iter().copied().filter(is_word).count();
        if operation.tag() != DiffTag::Equal || words == 0 {
            continue;
        }
        for (from, to) in run.clone().zip(operation.new_range()) {
            // "3 days" is not "3 weeks".
            let keeps_unit = from + 1 < run.end || !old_tokens.get(from + 1).is_some_and(is_word);
            let is_firm = keeps_unit && words >= 2;
            pairs.extend(old_numbers[from].zip(new_numbers[to]).map(|(old, new)| Pair {
                old,
                new,
                is_firm,
            }));
        }
    }
    pairs
}

/// How many tokens lie between the first difference and the last, on the longer side.
fn rewritten(old: &[&str], new: &[&str]) -> usize {
    let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    old.len().max(new.len()).saturating_sub(same_start + same_end)
}
