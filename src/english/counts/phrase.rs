//! The words around one count.

use super::Thing;
use super::announcing::is_unit;
use super::words::*;
use crate::english::{ends_with, find, numbers, opens_with};
use crate::syntax::{Sentence, Span, Token};
use crate::wording::is_any;

/// How plainly a wording says that its number is all there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// "people get through 4 skills".
    Vague,
    /// "the 16 skills", "16 skills for consultants".
    Likely,
    /// "a library of 16 skills", a badge.
    Total,
}

/// What a sentence calls the thing that has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whole {
    Repository,
    Plugin,
    Library,
}

/// A count in its sentence. A run such as "3 agents, 9 skills and 2 hooks" is read as one phrase.
pub struct Phrase<'a> {
    /// The sentence up to the run, and from it.
    pub before: &'a [Token<'a>],
    pub after: &'a [Token<'a>],
    /// The nouns of the other counts in the run.
    pub company: Vec<Thing>,
    /// The sentence up to this count, and from it.
    near: (&'a [Token<'a>], &'a [Token<'a>]),
}

const JOINTS: &[&str] = &[",", "and", "+", "&", "·", "•", "|", "/", "plus"];
const BARS: &[&str] = &["|", "·", "•"];
const BREAKS: &[&str] = &[":", "(", "—", "–", "-", "--", ">"];

impl<'a> Phrase<'a> {
    pub fn new(sentence: &'a Sentence<'a>, span: &Span) -> Self {
        let near = (sentence.before(span), sentence.after(span));
        let (mut before, mut after, mut company) = (near.0, near.1, Vec::new());
        let is_joint = |token: &&Token| token.is_any(JOINTS);
        loop {
            let end = before.len() - before.iter().rev().take_while(is_joint).count();
            let is_item = |at: &usize| counted(&before[*at..end]) == Some(end - at);
            let start = (end.saturating_sub(5)..end).find(is_item);
            let Some(start) = start.filter(|_| end < before.len()) else { break };
            company.extend(Thing::of(before[end - 1].text).map(|(noun, _)| noun));
            before = &before[..start];
        }
        loop {
            let rest = &after[after.iter().take_while(is_joint).count()..];
            let Some(length) = counted(rest).filter(|_| rest.len() < after.len()) else { break };
            company.extend(Thing::of(rest[length - 1].text).map(|(noun, _)| noun));
            after = &rest[length..];
        }
        Self { before, after, company, near }
    }

    /// Whether the number is a part, a limit, a guess, a change or somebody else's.
    pub fn is_partial(&self, noun: Thing, adjectives: &[Token]) -> bool {
        let (before, after) = self.near;
        let is_title = ends_with(before, "guide|index|home|reference to|for");
        let is_range =
            matches!(before, [.., low, dash] if is_number(low) && dash.is_any(&["-", "–", "/"]));
        let is_fraction = matches!(before, [.., part, of] if of.is("of")
            && (part.is_any(PORTIONS) || is_number(part) && !part.is("one")));
        let is_another = self.before.windows(2).any(|pair| {
            pair[0].is_any(OTHER_WHOLES) && (whole(&pair[1]).is_some() || pair[1].is("one"))
        });
        // "A pack of 10 skills loads quickly" speaks of any such pack.
        let is_generic = opens_with(before, "a|an")
            && ends_with(before, "of")
            && after.first().is_some_and(|verb| verb.text.ends_with('s') && !verb.is("across"));
        let leaves_some_out = opens_with(after, "and|plus|feed|besides") && self.goes_on(ROLES, 4)
            || has(after, &["excluding", "counting", "unrelated", "planned", "upcoming"]);
        let is_theirs = has(before, OTHER_PEOPLE) || self.goes_on(OTHER_PEOPLE, 1);
        before.last().is_some_and(|word| word.is_any(HEDGES)) && !is_title && !self.is_spread()
            || after.first().is_some_and(|word| word.is_any(RESTRICTIONS))
            || opens_with(after, "of a|an")
            || has(before, CHANGES)
            || self.goes_on(&["became", "was", "were", "would"], 3)
            || has(adjectives, SUBSETS)
            || self.company.contains(&noun)
            || is_range
            || is_fraction
            || is_another
            || is_generic
            || if noun == Thing::Phase { is_theirs } else { leaves_some_out }
    }

    /// The whole that the sentence speaks of, if it names one.
    pub fn whole(&self) -> Option<Whole> {
        let named = self.near.1.iter().take(4).take_while(|word| !word.is_mark());
        let later = named.filter(|word| !word.is("plugin") || self.goes_on(&["this"], 2));
        self.before.iter().rev().chain(later).find_map(whole)
    }

    /// What stands before the last colon, dash or open bracket: "Billing" in "Billing: 6 skills".
    pub fn label(&self) -> &'a [Token<'a>] {
        let part = self.before_in_field();
        let is_break = |at: &usize| {
            part[*at].is_any(BREAKS) && !(part[*at].is("(") && has(&part[*at..], &[")"]))
        };
        &part[..(0..part.len()).rfind(is_break).unwrap_or(0)]
    }

    /// Whether it needs no subject but its page's: "It has 9 skills", "9 skills, 4 agents."
    pub fn is_bare(&self) -> bool {
        self.holder().map_or(self.before.iter().all(Token::is_mark), is_pronoun)
    }

    /// Whether it points to its own whole: "this library".
    pub fn is_inward(&self) -> bool {
        let mut pairs = self.near.0.windows(2).chain(self.near.1.windows(2));
        pairs.any(|pair| pair[0].is_any(&["this", "our"]) && whole(&pair[1]).is_some())
    }

    /// Whether a measure follows, which was taken of as many as are stated: "5 skills, 458 words".
    pub fn has_measure(&self) -> bool {
        let after = self.near.1;
        let is_figure = |at: &usize| after[*at].text.starts_with(|c: char| c.is_ascii_digit());
        let is_name = |at: &usize| match &after[..*at] {
            [.., label, colon] if colon.is(":") => Thing::of(label.text).is_some(),
            earlier => earlier.last().is_some_and(names_by_number),
        };
        let mut figures = (0..after.len()).filter(is_figure).filter(|at| !is_name(at));
        figures
            .any(|at| counted(&after[at..]).is_none_or(|length| is_unit(&after[at + length - 1])))
    }

    /// The name in "the `glaze` plugin with".
    pub fn plugin(&self) -> &'a [Token<'a>] {
        let at = self.before.iter().rposition(|word| word.is("plugin")).unwrap_or(0);
        &self.before[at.saturating_sub(1)..at]
    }

    /// Who has them: "The kit" in "The kit ships 9 skills".
    pub fn holder(&self) -> Option<&'a [Token<'a>]> {
        let verb = self.before.len().checked_sub(1)?;
        let verb = verb.saturating_sub(usize::from(ends_with(self.before, "ships|comes with")))
            - usize::from(ends_with(self.before, "consists of"));
        let is_having = self.before[verb].is_any(HAVING) || verb + 1 < self.before.len();
        let is_break = |it: &Token| {
            it.is_any(BREAKS) || it.is(";") || Thing::of(it.text).is_some_and(|it| it.1)
        };
        is_having.then(|| self.before[..verb].rsplit(is_break).next())?
    }

    /// The words after "in" or "of": "Phase 1" in "the 3 skills of Phase 1".
    pub fn owner(&self) -> &'a [Token<'a>] {
        let joint = ["in|of|form", "make up"].iter().position(|it| opens_with(self.after, it));
        let rest = joint.map_or(&[][..], |length| &self.after[length + 1..]);
        let end = rest.iter().position(|word| word.is_any(&[",", ";", "(", "|", "and", "."]));
        &rest[..end.unwrap_or(rest.len()).min(7)]
    }

    /// The claim of "N things". `is_named` if the sentence or its place says whose they are.
    pub fn claim(&self, noun: Thing, value: usize, is_named: bool) -> Claim {
        let is_whole = is_named || self.whole().is_some();
        let is_definite = ends_with(self.before, "all|the|its|our|of")
            || self.before.last().is_some_and(|word| is_possessive(word) && is_whole);
        let is_apposed = self.is_apposed();
        let is_narrowed = opens_with(self.after, "that|which|with|for|to") && !is_apposed
            || has(self.owner(), &["that", "which"]);
        let is_set_off = self.before.last().is_none_or(Token::is_mark);
        let ends = self.ends();
        let is_listed = !self.company.is_empty();
        let is_with = ends_with(self.before, "with") && is_whole;
        let is_stated = self.holder().is_some() || is_with && (is_listed || self.whole().is_some());
        // Agents run, commands are typed and phases pass in any text, so more must show them ours.
        let is_telling = matches!(noun, Thing::Skill | Thing::Plugin);
        let is_passed = noun == Thing::Phase
            && (self.is_spread() || ends_with(self.before, "through|across") || is_definite);
        if value == 1 && !(is_whole && (is_stated || is_listed || opens_with(self.after, ")"))) {
            Claim::Vague
        } else if is_whole && (is_apposed || !is_narrowed && (is_stated || is_passed))
            || is_whole && !is_narrowed && is_definite && (is_telling || is_named)
            || is_whole && is_set_off && (ends || is_listed || opens_with(self.after, "make|form"))
            || noun == Thing::Phase && has(self.near.0, &["skills"]) && !is_narrowed
            || ends_with(self.before, "all") && value >= 5 && is_telling && !is_narrowed
        {
            Claim::Total
        } else if is_passed && !is_narrowed
            || is_listed && (is_set_off || is_stated)
            || is_whole && (is_stated || is_with)
            || ends_with(self.before, "all") && value >= 8
            || is_telling && (self.goes_on(SPREADS, 1) || self.goes_on(&["total"], 2))
            || is_telling && self.holder().is_some_and(is_pronoun)
            || is_telling && is_definite && !is_narrowed && value >= 5
            || is_telling
                && is_set_off
                && (ends || opens_with(self.after, "for|that|to|covering|in"))
        {
            Claim::Likely
        } else {
            Claim::Vague
        }
    }

    /// The claim of "a 7-phase ...".
    pub fn compound_claim(&self, noun: Thing) -> Claim {
        if self.near.1.iter().take(2).any(|word| whole(word).is_some()) {
            Claim::Total
        } else if noun == Thing::Phase && self.goes_on(PROCESSES, 2) {
            Claim::Likely
        } else {
            Claim::Vague
        }
    }

    /// Whether the sentence is true once the number is: it ends in a known way, and neither narrows
    /// the count nor goes on to its members.
    pub fn is_closed(&self) -> bool {
        let goes_on = opens_with(self.after, "in|into|make|form|of|does|do|ends")
            || self.goes_on(SPREADS, 1)
            || opens_with(self.after, "that|for|to|covering") && self.is_apposed();
        let is_bracket = ends_with(self.before, "(") && opens_with(self.after, ")");
        // "Now ships 9 skills" is how a release is announced.
        (self.ends() || goes_on)
            && !has(self.before, &["now"])
            && (!self.has_members() || is_bracket && self.after.len() == 1)
    }

    /// Whether it goes on to how they are arranged: "9 skills, grouped by craft".
    pub fn is_set_out(&self) -> bool {
        self.goes_on(SPREADS, 1)
    }

    /// Whether the sentence may go on to name them.
    pub fn has_members(&self) -> bool {
        let field = self.after.split(|token| token.is_any(BARS)).next().unwrap_or_default();
        has(field, &[":", "(", "—", "–", "--", "-", "including", "namely", "="])
    }

    /// What stands before it since the last bar or dot that parts the fields of a line.
    pub fn before_in_field(&self) -> &'a [Token<'a>] {
        self.before.rsplit(|token| token.is_any(BARS)).next().unwrap_or_default()
    }

    /// Whether the rest of the sentence speaks of phases: "15 skills in 7 phases".
    pub fn is_by_phase(&self) -> bool {
        self.goes_on(&["phases"], 4) && find(self.near.1, &["council"]).is_none()
    }

    /// "A toolkit of 9 skills", where what follows describes them all.
    fn is_apposed(&self) -> bool {
        matches!(self.before, [.., name, joint] if whole(name).is_some() && joint.is_any(&["of", "with"]))
    }

    fn ends(&self) -> bool {
        self.after.first().is_none_or(|next| next.is_mark() || next.is("total"))
    }

    /// "divided into 4 phases".
    fn is_spread(&self) -> bool {
        matches!(self.near.0, [.., verb, joint] if verb.is_any(SPREADS) && joint.is_any(&["in", "into", "over"]))
    }

    fn goes_on(&self, words: &[&str], reach: usize) -> bool {
        self.near.1.iter().filter(|it| !it.is_mark()).take(reach).any(|word| word.is_any(words))
    }
}

/// The length of the count that `tokens` open with: "9 skills", "60+ page templates".
fn counted(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|first| is_number(first))?;
    let start = 1 + usize::from(tokens.get(1)?.is("+"));
    let words = || tokens[start..].iter().take(3).take_while(|word| may_qualify(word));
    let last = words().position(|word| word.text.ends_with('s'));
    Some(start + 1 + last.or_else(|| words().position(|word| Thing::of(word.text).is_some()))?)
}

fn whole(token: &Token) -> Option<Whole> {
    let word =
        if is_possessive(token) { token.text.split(['\'', '’']).next()? } else { token.text };
    let kinds =
        [(REPOSITORIES, Whole::Repository), (&["plugin"], Whole::Plugin), (WHOLES, Whole::Library)];
    let found = kinds.into_iter().find(|(words, _)| token.is_word() && is_any(word, words));
    found.map(|(_, whole)| whole)
}

fn is_pronoun(tokens: &[Token]) -> bool {
    tokens.iter().all(|word| word.is_mark() || word.is_any(&["it", "there", "now", "currently"]))
}

fn is_possessive(token: &Token) -> bool {
    token.text.ends_with("'s") || token.text.ends_with("’s")
}

fn is_number(token: &Token) -> bool {
    numbers::parse(token.text).is_some()
}

fn has(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is_any(words))
}
