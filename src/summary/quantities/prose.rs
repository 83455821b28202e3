//! Ties a number in a sentence to its quantity.
//!
//! Nearness is not enough: "confidence in skill 2.7" and "confidence interval (z = 1.96)" have both.
//! Only linking words may stand between the two, and at most one short phrase such as "for the handoff".

use super::{Figure, Subject, direction};
use crate::english::quantities::{
    CLAUSE_WORDS, LEVELS, LIMITS, MEASURES, NEGATIONS, OTHER_SENSES, PREPOSITIONS, SUFFIXES,
    is_link,
};
use crate::english::{ends_with, opens_with};
use crate::syntax::Token;

pub(super) fn subjects<'a>(figure: &Figure<'a>) -> Vec<Subject<'a>> {
    let before = without_asides(&figure.before);
    if let Some(lead) = before_scale(&before).filter(|_| figure.number.text.ends_with(".0")) {
        return lead.iter().rev().map(|word| (*word, None)).collect();
    }
    let opening = before_range(&before, figure);
    let is_range = opening.is_some() || figure.past_range().is_some();
    let (mut lead, links) = split_links(opening.unwrap_or(&before), is_range);
    let leading = links.iter().rev().find_map(direction);
    let trailing = || figure.after.get(1).filter(|_| figure.after[0].is("or")).and_then(direction);
    let is_negated = links.iter().any(|link| link.is_any(NEGATIONS));
    let comparison = leading.or_else(trailing).filter(|_| !is_range && !is_negated);
    // "confidence, averaged over runs, is under".
    if comparison.is_some()
        && (links.len() > 1 || links.iter().any(|verb| verb.text.ends_with("es")))
        && let [rest @ .., comma] = lead
        && comma.is(",")
        && let Some(aside) = rest.iter().rev().take(7).position(|token| token.is(","))
    {
        lead = &rest[..rest.len() - aside - 1];
    }
    let mut found = Vec::new();
    if !figure.starts_title() && (is_range || !point_elsewhere(links)) {
        let is_linked = !(links.is_empty() || links.len() == 1 && ends_with(links, "a|an|the"));
        found.extend(hanging(lead, is_linked));
        found.extend(chance_of_event(lead).filter(|_| comparison.or(leading).is_some()));
        found.extend(links.iter().filter(|link| link.is_any(SUFFIXES)));
    }
    found.extend(following(figure, !links.is_empty()));
    let all: Vec<Token> = figure.before.iter().chain(&figure.after).copied().collect();
    let has_other_sense = |word: &Token| {
        let mut pairs = all.windows(2).filter(|pair| pair.contains(word));
        pairs.any(|pair| OTHER_SENSES.iter().any(|phrase| opens_with(pair, phrase)))
            || links.is_empty() && ["Recall", "Share"].contains(&word.text)
    };
    found.into_iter().filter(|word| !has_other_sense(word)).map(|word| (word, comparison)).collect()
}

/// The clause that `tokens` end in, without what stands in closed brackets.
fn without_asides<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept: Vec<Token> = Vec::new();
    for token in tokens {
        let open = || kept.iter().rev().take(14).position(|token| token.is("("));
        match token.text {
            ";" => kept.clear(),
            ")" => kept.truncate(open().map_or(0, |back| kept.len() - back - 1)),
            _ => kept.push(*token),
        }
    }
    kept
}

/// What precedes the scale that the number ends: "completeness, where 0 is blank and 1.0 is full".
fn before_scale<'a, 'b>(before: &'b [Token<'a>]) -> Option<&'b [Token<'a>]> {
    let zero = before.iter().rev().take(6).position(|token| token.is("0"))?;
    let (lead, scale) = before.split_at(before.len() - zero - 1);
    let is_scale = ends_with(lead, "where") && opens_with(scale, "0 is") && ends_with(scale, "and")
        || ends_with(lead, "runs|lies|lying|scale|ranges from|between")
            && scale.len() <= 3
            && ends_with(scale, "to|and");
    let is_open_ended =
        |word: &Token| word.is("ratio") || word.is_any(MEASURES) && !word.is("scale");
    (is_scale && !lead.iter().any(is_open_ended)).then_some(lead)
}

/// What precedes the "0.5 to" of "0.5 to 0.7", if the number closes a range.
fn before_range<'a, 'b>(before: &'b [Token<'a>], figure: &Figure) -> Option<&'b [Token<'a>]> {
    let (joint, rest) = before.split_last()?;
    let (start, lead) = rest[..rest.len() - usize::from(ends_with(rest, "up"))].split_last()?;
    let is_joined = joint.is_any(&["-", "–", "to", "through"])
        || joint.is("and") && !ends_with(lead, "from|in")
        || joint.is(",") && figure.doc.text[figure.number.span().end..].starts_with(']');
    (is_joined && start.value().is_some()).then_some(lead)
}

/// Parts the linking words before a number from what precedes them.
fn split_links<'a, 'b>(
    before: &'b [Token<'a>],
    is_range: bool,
) -> (&'b [Token<'a>], &'b [Token<'a>]) {
    let admits = |at: &usize| {
        let (token, links) = (&before[*at], &before[at + 1..]);
        match token.text {
            "(" => is_range || links.iter().any(|link| direction(link).is_some()),
            "," => is_range && links.len() == 1,
            // "confidence is low (below 0.4)"
            _ if token.is_any(LEVELS) => opens_with(links, "("),
            _ => is_link(token),
        }
    };
    before.split_at((0..before.len()).rev().take_while(admits).last().unwrap_or(before.len()))
}

/// "confidence in 2.7" and "confidence comes from 2.7" name a skill or a section, whereas
/// "confidence falls from 0.7" gives a value.
fn point_elsewhere(links: &[Token]) -> bool {
    links.len() == 1 && ends_with(links, "in|from")
        || ends_with(links, "is|comes|reported|recorded|score|scores in|from")
}

/// The words that the links may hang on: the last, or one behind a phrase such as "in its fit".
fn hanging<'a>(lead: &[Token<'a>], is_linked: bool) -> Vec<Token<'a>> {
    let (mut found, mut is_tied) = (Vec::new(), true);
    let reach = if is_linked { 7 } else { 1 };
    let is_in_phrase = |token: &&Token| token.is_word() && !token.is_any(CLAUSE_WORDS);
    for (distance, token) in lead.iter().rev().take(reach).take_while(is_in_phrase).enumerate() {
        found.extend(is_tied.then_some(*token));
        // "confidence score for the plan" ties as "confidence for the plan" does.
        let is_suffix = distance > 0 && (token.is_any(SUFFIXES) || token.is_any(LIMITS));
        is_tied = token.is_any(PREPOSITIONS) || is_tied && is_suffix;
    }
    found
}

/// "the probability that a sack is damp".
fn chance_of_event<'a>(lead: &[Token<'a>]) -> Option<Token<'a>> {
    let in_clause =
        |token: &&Token| token.is_word() && !token.is_any(&["when", "if", "and", "where"]);
    let clause = &lead[lead.len() - lead.iter().rev().take(10).take_while(in_clause).count()..];
    let at = crate::english::find(clause, &["probability|likelihood|chance|confidence that"])?;
    Some(clause[at])
}

/// "0.5 ≤ confidence", "at 0.5 confidence", "0.6 on similarity"; not the heading "2.7 Confidence".
fn following<'a>(figure: &Figure<'a>, is_linked: bool) -> Option<Token<'a>> {
    if opens_with(&figure.after, "≤|<|<=") {
        return figure.after.get(1).copied();
    }
    let mut rest = figure.past_range().unwrap_or(&figure.after);
    for filler in ["+", "or higher|more|better", "on|in"] {
        if opens_with(rest, filler) {
            rest = &rest[filler.split(' ').count()..];
        }
    }
    rest.first().filter(|word| is_linked && word.text.starts_with(char::is_lowercase)).copied()
}
