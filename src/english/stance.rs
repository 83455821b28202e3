//! Whether a text asserts what it names. A cue counts only if it governs the place: in its clause,
//! its row or column, its lead-in or its heading.

use super::{ends_with, find, opens_with, setting};
use crate::syntax::{Document, Sentence, Span, Token, TokenKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Asserted,
    /// "If it is installed".
    Optional,
    /// Also what is said not to exist.
    Past,
    Planned,
    Example,
    /// Someone else's.
    Foreign,
}

/// Where a cue stands, nearest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Sentence,
    /// The column's header, or another cell of the row.
    Table,
    /// A code block that holds a sample document.
    Fence,
    LeadIn,
    Heading,
    Page,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    pub stance: Stance,
    pub scope: Scope,
    /// The words that show it.
    pub cue: Span,
}

impl Stance {
    pub fn name(self) -> &'static str {
        match self {
            Self::Asserted => "asserted",
            Self::Optional => "optional",
            Self::Past => "past",
            Self::Planned => "planned",
            Self::Example => "example",
            Self::Foreign => "foreign",
        }
    }
}

pub(super) const GONE: &str = "formerly|former|previously|originally|renamed|renumbered|deprecated|\
    legacy|superseded|supersedes|retired|obsolete|removed|deleted|dropped|replaces|replaced|absorbed|\
    absorbs|merged|folded|consolidated|archived|discontinued";
pub(super) const COMING: &str = "planned|upcoming|proposed|todo|tbd|future|forthcoming|deferred";
pub(super) const ELSEWHERE: &str = "external|third-party|official|built-in|builtin|companion";

/// Each governs what follows it within that many words.
const BEFORE: &[(Stance, usize, &[&str])] = &[
    (Stance::Past, 3, &[GONE, "used to be|have|hold", "no longer", "known as", "moved|grew from"]),
    (Stance::Past, 2, &["was|were|once called|named|sold|listed|numbered|labelled|labeled"]),
    (Stance::Past, 1, &["was|were|had|held|old|older|ex", "is|are no"]),
    (Stance::Planned, 4, &[COMING, "coming soon", "not yet", "will add|have|ship|introduce"]),
    (Stance::Example, 4, &["e.g|eg", "such as", "for example|instance", "example|examples :"]),
    (Stance::Planned, 0, &["generated|scaffolded"]),
    (Stance::Example, 1, &["like", "say ,"]),
    (Stance::Example, 12, &["imagine|suppose|hypothetical|❌|✗"]),
    (Stance::Foreign, 2, &["source|credit|origin|upstream :"]),
    (Stance::Foreign, 2, &[ELSEWHERE, "their", "user's|client's|customer's|vendor's|partner's"]),
    (
        Stance::Foreign,
        4,
        &["another|other|sister|separate|rival|upstream library|repo|repository|pack|project"],
    ),
    (
        Stance::Optional,
        5,
        &["optional|optionally", "if|when you have", "if|when available|installed"],
    ),
];
/// Each governs what stands just before it, or before a few linking words.
const AFTER: &[(Stance, &[&str])] = &[
    (Stance::Past, &[GONE, "no longer", "gone|became", "does|do not exist", "doesn't exist"]),
    (Stance::Planned, &[COMING, "coming", "not yet", "to|will be added|written|created|built"]),
    (Stance::Foreign, &[ELSEWHERE, "installed|ships|distributed separately", "ships|comes with"]),
    (Stance::Optional, &["optional"]),
];
const LINKING: &[&str] = &[
    "(", ":", "-", "–", "—", ",", "skill", "skills", "agent", "agents", "command", "commands",
    "plugin", "is", "are", "was", "were", "has", "have", "been", "now", "since", "itself", "which",
    "a", "an",
];
const AT_HAND: &str = "available|installed|present|exists|exist|enabled|loaded";
const PRESENT: &[&str] = &["has", "is", "are", "holds", "contains", "ships", "includes", "now"];

/// The cue that keeps the text from asserting what stands at `span`, if there is one.
pub fn stance(doc: &Document, span: &Span) -> Option<Reading> {
    let sentence = doc.sentence_at(span.start);
    let own = in_sentence(doc, &sentence, span).map(|(stance, cue)| Reading {
        stance,
        scope: Scope::Sentence,
        cue,
    });
    // An optional reference may still stand in a changelog.
    match own {
        Some(Reading { stance: Stance::Optional, .. }) | None => setting::around(doc, span).or(own),
        _ => own,
    }
}

fn in_sentence(doc: &Document, sentence: &Sentence, span: &Span) -> Option<(Stance, Span)> {
    let (before, _) = sentence.clause(span);
    let after = sentence.after(span);
    let is_struck = doc.text.get(sentence.span.start..span.start)?.matches("~~").count() % 2 == 1;
    if is_struck {
        return Some((Stance::Past, span.clone()));
    }
    let found = (governed_from_before(before))
        .or_else(|| governed_from_after(after))
        .or_else(|| opening(sentence.before(span)))
        .or_else(|| dated(before, sentence.clause(span).1).map(|cue| (Stance::Past, cue)))
        .or_else(|| conditional(&sentence.tokens).map(|cue| (Stance::Optional, cue)));
    found.map(|(stance, cue)| (stance, cue.span()))
}

type Cue<'a> = Option<(Stance, Token<'a>)>;

fn governed_from_before<'a>(before: &[Token<'a>]) -> Cue<'a> {
    let owner = before.last().filter(|word| {
        word.is_word()
            && word.text.starts_with(char::is_uppercase)
            && (word.text.ends_with("'s") || word.text.ends_with("’s"))
            && !word.is_any(&["it's", "that's", "here's", "there's", "let's", "what's"])
    });
    if let Some(owner) = owner {
        return Some((Stance::Foreign, *owner));
    }
    let mut distance = 0;
    for end in (1..=before.len()).rev() {
        let (tokens, between) = before.split_at(end);
        // "Replaced by x" and "renamed to x" name what there is now.
        let names_heir =
            between.iter().any(|word| word.is_any(&["by", "to", "into", "with", "use"]));
        let found = BEFORE.iter().find(|(stance, reach, cues)| {
            distance <= *reach
                && !(*stance == Stance::Past && names_heir)
                && cues.iter().any(|cue| ends_with(tokens, cue))
        });
        let last = tokens[end - 1];
        if let Some((stance, ..)) = found {
            return Some((*stance, last));
        }
        // What a bracket says of an earlier name stays inside it.
        if last.is(")") || distance > 12 {
            break;
        }
        distance += usize::from(last.is_word() && !last.is_any(&["and", "or"]));
    }
    None
}

fn governed_from_after<'a>(after: &[Token<'a>]) -> Cue<'a> {
    let links = after.iter().take(5).take_while(|word| word.is_any(LINKING)).count();
    let (linking, rest) = after.split_at(links);
    // "x (formerly y)" and "x replaces y" tell of y.
    let tells_of_another =
        opens_with(rest, "formerly|previously|originally|replaces|supersedes|absorbs")
            || opens_with(rest, "renamed|merged|consolidated from");
    // In "x: removed files are listed" the word opens a description.
    let is_predicate =
        linking.iter().any(|word| word.is_any(&["is", "are", "was", "were", "been"]))
            || rest
                .get(1)
                .is_none_or(|next| next.is_mark() || next.is_any(&["in", "by", "to", "into"]));
    let found = AFTER.iter().find(|(_, cues)| {
        cues.iter().any(|cue| opens_with(rest, cue) && (is_predicate || cue.contains(' ')))
    });
    let is_renamed = ends_with(linking, "is|are now") && rest.first()?.kind == TokenKind::Code;
    match found {
        _ if is_renamed => Some((Stance::Past, linking[links - 1])),
        Some((stance, _)) if !tells_of_another => Some((*stance, rest[0])),
        _ => None,
    }
}

/// A sentence's first word or label holds for all of it.
fn opening<'a>(before: &[Token<'a>]) -> Cue<'a> {
    let words = &before[before.iter().position(|token| !token.is_mark())?..];
    let is = |phrase| opens_with(words, phrase);
    let stance = if is("formerly|previously|originally|initially|removed|renamed|added") {
        Stance::Past
    } else if is("todo|planned|future|later|proposed :") {
        Stance::Planned
    } else if is("good|bad|wrong|avoid|example|examples|incorrect :") || is("for example|instance")
    {
        Stance::Example
    } else {
        return None;
    };
    Some((stance, words[0]))
}

/// "In v3 ...", "1.6.0: ...", "... until v2", but not "Version 4 has ...".
fn dated<'a>(before: &[Token<'a>], after: &[Token<'a>]) -> Option<Token<'a>> {
    if before.iter().any(|word| word.is_any(PRESENT)) {
        return None;
    }
    let follows_preposition = |tokens: &[Token<'a>]| {
        let is_dating = |at: &usize| {
            tokens[*at].is_any(&["in", "until", "before", "under"]) && is_release(&tokens[at + 1..])
        };
        (0..tokens.len()).find(is_dating).map(|at| tokens[at + 1])
    };
    (before.first().filter(|_| is_release(before)).copied())
        .or_else(|| follows_preposition(before))
        .or_else(|| follows_preposition(&after[..after.len().min(5)]))
}

/// Whether `tokens` open with a version or a date.
pub(super) fn is_release(tokens: &[Token]) -> bool {
    let is_number = |token: &Token| token.kind == TokenKind::Number;
    match tokens {
        [word, number, ..] if word.is_any(&["version", "release", "edition"]) => is_number(number),
        [year, dash, month, ..] if dash.is("-") && year.text.len() == 4 => {
            year.text.starts_with("20") && month.text.len() == 2 && is_number(month)
        }
        [first, ..] => match first.text.strip_prefix(['v', 'V']) {
            Some(rest) => rest.split('.').next().is_some_and(|major| major.parse::<u8>().is_ok()),
            None => is_number(first) && first.text.matches('.').count() == 2,
        },
        [] => false,
    }
}

/// "If the x skill is installed", but not "if the pot is dry".
fn conditional<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let at = find(tokens, &[AT_HAND])?;
    let mut clause = tokens[..at].iter().rev().take(7).take_while(|word| !word.is(","));
    clause.find(|word| word.is_any(&["if", "when", "where", "unless"])).copied()
}
