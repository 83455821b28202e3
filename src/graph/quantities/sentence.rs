//! Ties a number in running text to its quantity.
//!
//! Nearness is not enough: "confidence in skill 2.7" and "confidence interval (z = 1.96)" have both.
//! Only linking words may stand between the two, and at most one short phrase such as "for the handoff".

use std::iter::Peekable;

use super::Comparison;
use super::backwards::Backwards;
use super::binding::{Binding, CLAUSE_WORDS, PREPOSITIONS, SUFFIXES, direction, is_link};
use super::vocabulary::{LEVELS, LIMITS};
use crate::syntax::{Document, Span};
use crate::wording::{has_any, is_any, pattern, words};

/// How many bytes to look back, past the start of the line if the sentence is wrapped.
const REACH: usize = 160;

pattern!(
    SCALE_START = r"(?-u)\b(?:where 0 is(?: [a-z]+){1,3} and|(?:runs|lies|lying|scale|ranges) (?:from |between )0 (?:(?:up )?to|and)) $"
);

type Tokens<'a> = Peekable<Backwards<'a>>;

/// The linking words before a number, nearest first.
struct Links<'a>(Vec<&'a str>);

pub(super) fn bind<'a>(
    doc: &'a Document,
    span: &Span,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<Binding<'a>> {
    let before =
        &doc.text[doc.text.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = doc.around(span).1;
    let mut tokens = Backwards(before).peekable();
    let is_range = skip_range_start(&mut tokens, after) || range_partner(after).is_some();
    let links = Links::take(&mut tokens, is_range, is_known);
    let comparison = links.comparison(after).filter(|_| !is_range);
    if comparison.is_some()
        && (links.0.len() > 1 || links.0.iter().any(|verb| verb.ends_with("es")))
    {
        skip_aside(&mut tokens, is_known);
    }
    let is_reference = starts_title(after) || !is_range && links.point_elsewhere();
    if let Some(name) = scale_top(before, doc.slice(span), is_known) {
        return Some(Binding { name, comparison: None });
    }
    let name_before = || {
        subject(tokens.clone(), links.beyond_an_article(), is_known).or_else(|| {
            (comparison.is_some() || links.compare()).then(|| chance_of_event(tokens, is_known))?
        })
    };
    let name = (!is_reference)
        .then(name_before)
        .flatten()
        .or_else(|| name_after_sign(after, is_known))
        .or_else(|| {
            name_after(range_partner(after).unwrap_or(after), is_known)
                .filter(|_| !links.0.is_empty())
        })?;
    let lead = &doc.text[..doc.span_of(name).start];
    (!has_other_sense(lead, name, &links)).then_some(Binding { name, comparison })
}

/// The quantity whose scale the number ends: "completeness, where 0 is blank and 1.0 is full".
fn scale_top<'a>(
    before: &'a str,
    number: &str,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    let lead = &before[..number.ends_with(".0").then(|| SCALE_START.find(before))??.start()];
    let sentence = lead.rsplit(['.', ';', '|']).next()?;
    let mut names = words(sentence).rev().map(|(_, word)| word).filter(|word| is_known(word));
    names.next().filter(|_| !has_any(sentence, &["multiplier", "factor", "weight", "ratio"]))
}

/// A log probability, a likelihood or coverage ratio, or the verb in "Recall 2.1".
fn has_other_sense(lead: &str, name: &str, links: &Links) -> bool {
    let is_logarithm = words(lead).next_back().is_some_and(|(_, word)| is_any(word, &["log"]));
    is_logarithm && is_any(name, &["probability", "likelihood"])
        || is_any(name, &["likelihood", "coverage"]) && links.has(&["ratio"])
        || ["Recall", "Share"].contains(&name) && links.0.is_empty()
}

impl<'a> Links<'a> {
    fn take(tokens: &mut Tokens<'a>, is_range: bool, is_known: &dyn Fn(&str) -> bool) -> Self {
        let mut links = Self(Vec::new());
        while let Some(link) =
            tokens.next_if(|token| !is_known(token) && links.admit(token, is_range))
        {
            links.0.push(link);
        }
        links
    }

    fn admit(&self, token: &str, is_range: bool) -> bool {
        match token {
            "(" | "[" => is_range || self.compare(),
            "," => is_range && self.0.len() == 1,
            // "confidence is low (below 0.4)"
            _ if is_any(token, LEVELS) => self.0.last() == Some(&"("),
            _ => is_link(token),
        }
    }

    /// Whether they compare, be it in the negative.
    fn compare(&self) -> bool {
        self.0.iter().any(|link| direction(link).is_some())
    }

    /// How many there are, unless all there is is the "a" of "pupils with a 2.1".
    fn beyond_an_article(&self) -> usize {
        if matches!(self.0[..], ["a" | "an" | "the"]) { 0 } else { self.0.len() }
    }

    fn has(&self, choices: &[&str]) -> bool {
        self.0.iter().any(|link| is_any(link, choices))
    }

    /// From the links, or from an "or higher" after the number.
    fn comparison(&self, after: &str) -> Option<Comparison> {
        let trailing = after.trim_start_matches(['*', '`', ' ']).strip_prefix("or ");
        let trailing = trailing.and_then(|rest| direction(words(rest).next()?.1));
        let leading = self.0.iter().find_map(|link| direction(link));
        leading.or(trailing).filter(|_| !self.has(&["not", "no", "never", "cannot"]))
    }

    /// "confidence in 2.7" and "confidence comes from 2.7" name a skill or a section, whereas
    /// "confidence falls from 0.7" gives a value.
    fn point_elsewhere(&self) -> bool {
        match self.0[..] {
            ["in" | "from"] => true,
            ["in" | "from", verb, ..] => {
                is_any(verb, &["is", "comes", "reported", "recorded", "score", "scores"])
            }
            _ => false,
        }
    }
}

/// Moves past the "0.5 to" of "0.5 to 0.7", if the number closes a range.
fn skip_range_start(tokens: &mut Tokens, after: &str) -> bool {
    let mut ahead = tokens.clone();
    let is_joined = ahead.next().is_some_and(|joint| {
        ["-", "–", "to", "through", "and"].contains(&joint)
            && !(joint == "and" && names_a_pair(&ahead))
            || joint == "," && after.starts_with(']')
    });
    ahead.next_if_eq(&"up");
    let closes_range = is_joined && ahead.next().is_some_and(|start| start.parse::<f64>().is_ok());
    if closes_range {
        *tokens = ahead;
    }
    closes_range
}

/// Whether the number before an "and" follows "from" or "in", so that the two are no range.
fn names_a_pair(tokens: &Tokens) -> bool {
    tokens.clone().nth(1).is_some_and(|word| is_any(word, &["from", "in"]))
}

/// Moves past an aside between commas: "confidence, averaged over runs, is under".
fn skip_aside(tokens: &mut Tokens, is_known: &dyn Fn(&str) -> bool) {
    let mut beyond = tokens.clone();
    let is_aside = beyond.next() == Some(",")
        && beyond.by_ref().take(7).take_while(|token| *token != ".").any(|token| token == ",");
    if is_aside && beyond.peek().is_some_and(|token| is_known(token)) {
        *tokens = beyond;
    }
}

/// "2.7 Stakeholder Mapper".
fn starts_title(after: &str) -> bool {
    let mut letters = after.strip_prefix(' ').unwrap_or_default().chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

/// "the probability that a sack is damp".
fn chance_of_event<'a>(tokens: Tokens<'a>, is_known: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let in_clause = |token: &&str| {
        token.starts_with(char::is_alphabetic) && !is_any(token, &["when", "if", "and", "where"])
    };
    let clause: Vec<&str> = tokens.take(10).take_while(in_clause).collect();
    let is_chance = |word| {
        is_any(word, &["probability", "likelihood", "chance", "confidence"]) && is_known(word)
    };
    clause.windows(2).find(|pair| pair[0] == "that" && is_chance(pair[1])).map(|pair| pair[1])
}

/// "0.5 ≤ confidence".
fn name_after_sign<'a>(after: &'a str, is_known: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let (_, word) = words(after.trim_start().strip_prefix(['≤', '<'])?).next()?;
    is_known(word).then_some(word)
}

/// The quantity that the linking words hang on: directly, or over a phrase such as "in its fit".
fn subject<'a>(
    tokens: impl Iterator<Item = &'a str>,
    links: usize,
    is_known: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    let mut previous = "";
    for (distance, token) in tokens.take(7).enumerate() {
        if is_known(token) {
            let is_tied = distance == 0 || links > 0 && is_any(previous, PREPOSITIONS);
            return is_tied.then_some(token);
        }
        if links == 0
            || !token.starts_with(char::is_alphabetic) && token != "'"
            || is_any(token, CLAUSE_WORDS)
        {
            return None;
        }
        // "confidence score for the plan" ties as "confidence for the plan" does.
        if !((is_any(token, SUFFIXES) || is_any(token, LIMITS)) && is_any(previous, PREPOSITIONS)) {
            previous = token;
        }
    }
    None
}

/// "at 0.5 confidence", "0.6 on similarity"; but not the heading "2.7 Confidence checks".
fn name_after<'a>(after: &'a str, is_known: &dyn Fn(&str) -> bool) -> Option<&'a str> {
    let rest = after.trim_start_matches(['*', '`', '+']).strip_prefix(' ')?;
    let rest = ["or higher ", "or more ", "or better ", "on ", "in "]
        .iter()
        .fold(rest, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    let mut following =
        rest.split(' ').map(|word| word.trim_end_matches(['.', ',', ';', ':', ')']));
    let name =
        following.next().filter(|word| word.starts_with(char::is_lowercase) && is_known(word))?;
    following
        .next()
        .is_none_or(|next| {
            !is_any(
                next,
                &["interval", "intervals", "checks", "report", "multiplier", "weight", "boost"],
            )
        })
        .then_some(name)
}

/// What follows the other end of the range that the number opens.
fn range_partner(after: &str) -> Option<&str> {
    let rest = after.trim_start();
    let rest = rest
        .strip_prefix(['-', '–'])
        .or_else(|| rest.strip_prefix("to "))
        .or_else(|| rest.strip_prefix("through "))
        .or_else(|| rest.strip_prefix("up to "))
        .or_else(|| rest.strip_prefix(',').filter(|list| list.contains(']')))?
        .trim_start();
    let length = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    rest.starts_with(|c: char| c.is_ascii_digit())
        .then(|| &rest[rest[..length].trim_end_matches('.').len()..])
}
