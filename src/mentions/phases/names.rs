//! The name of a phase or of a skill beside a number.

use rustc_hash::FxHashMap;

use super::tokens::{Form, Token};
use super::{Basis, Proof, Reader, Strength};
use crate::library::Library;
use crate::wording::{bare, has_any, is_any, offset_in, words};

/// The most words that a name can have.
const LONGEST: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Phase(i32),
    Skill(usize),
}

/// Names by their words, so that case, punctuation and "and" for "&" make no difference.
pub(super) struct Names {
    whole: FxHashMap<String, Vec<Named>>,
    phase_words: Vec<(i32, Vec<String>)>,
}

/// A name found in the text.
pub(super) struct Found<'a> {
    pub named: &'a [Named],
    /// A name of one word is often just a word.
    pub is_distinct: bool,
    /// The text on the far side of the name.
    pub beyond: &'a str,
}

fn significant(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    words(text).map(|(_, word)| word).filter(|word| !is_any(word, &["and"]))
}

fn key<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Names {
    pub fn new(library: &Library) -> Self {
        let mut whole: FxHashMap<String, Vec<Named>> = FxHashMap::default();
        let mut add = |name: &str, named| {
            let known = whole.entry(key(significant(name))).or_default();
            if known.last() != Some(&named) {
                known.push(named);
            }
        };
        let mut phase_words = Vec::new();
        for (number, name) in
            library.phases.all.iter().filter_map(|phase| Some((phase.number, phase.name.as_ref()?)))
        {
            add(name, Named::Phase(number));
            phase_words.push((number, significant(name).map(str::to_lowercase).collect()));
        }
        for (index, skill) in
            library.skills.iter().enumerate().filter(|(_, skill)| skill.phase.is_some())
        {
            add(&skill.id, Named::Skill(index));
            add(&skill.slug, Named::Skill(index));
        }
        Self { whole, phase_words }
    }

    /// The longest name that `text` starts with.
    pub fn starting<'a>(&'a self, text: &'a str) -> Option<Found<'a>> {
        let parts: Vec<&str> = significant(text).take(LONGEST).collect();
        (1..=parts.len()).rev().find_map(|count| {
            let (named, last) =
                (self.whole.get(&key(parts[..count].iter().copied()))?, parts[count - 1]);
            Some(Found {
                named,
                is_distinct: count > 1,
                beyond: &text[offset_in(text, last) + last.len()..],
            })
        })
    }

    /// The longest name that `text` ends with.
    pub fn ending<'a>(&'a self, text: &'a str) -> Option<Found<'a>> {
        let parts: Vec<&str> = significant(text).rev().take(LONGEST).collect();
        (1..=parts.len()).rev().find_map(|count| {
            let named = self.whole.get(&key(parts[..count].iter().rev().copied()))?;
            Some(Found {
                named,
                is_distinct: count > 1,
                beyond: &text[..offset_in(text, parts[count - 1])],
            })
        })
    }

    /// The name that a table cell holds and nothing else, linked or not.
    pub fn exactly<'a>(&'a self, cell: &'a str) -> Option<Found<'a>> {
        let label = cell.split("](").next()?;
        self.starting(label).filter(|found| words(found.beyond).next().is_none())
    }

    /// The phases whose names hold every word of `label`.
    fn shortened(&self, label: &str) -> Vec<i32> {
        let wanted: Vec<String> = significant(label).map(str::to_lowercase).collect();
        let fits = self.phase_words.iter().filter(|(_, name)| {
            !wanted.is_empty() && wanted.iter().all(|word| name.contains(word))
        });
        fits.map(|(number, _)| *number).collect()
    }
}

/// What follows a number if it is set off as a label: "Phase 2: X", "Phase 2 (X)", "Phase 2 — X".
pub(super) fn label_after(after: &str) -> Option<&str> {
    let rest = after.trim_start_matches([' ', '*', '_', '`', ']']);
    let rest = rest
        .strip_prefix([':', '(', '—', '–', '-', '·', '|'])
        .or_else(|| ["<br/>", "<br>"].iter().find_map(|mark| rest.strip_prefix(mark)))?;
    Some(rest.trim_start_matches([' ', '*', '_', '"', '-']))
}

/// Whether a name stops here, and is not the start of a longer title.
fn stops(beyond: &str) -> bool {
    let next = beyond.trim_start_matches(['*', '_', '`']);
    !next.starts_with(['-', '/', '\''])
        && !next.trim_start().starts_with(|c: char| c.is_alphanumeric() || matches!(c, '&' | '+'))
}

impl Reader<'_> {
    pub(super) fn by_name(&self, position: usize) -> Option<Proof> {
        let token = &self.tokens[position];
        let is_one_of_several = token.form == Form::Continued
            || self.tokens.get(position + 1).is_some_and(|next| next.form == Form::Continued);
        if is_one_of_several {
            return None;
        }
        let (before, after) = self.around(token);
        let beside = self.name_after(token, after).or_else(|| self.name_before(token, before));
        beside.or_else(|| self.name_in_row(token)).or_else(|| self.shortened_name(token, after))
    }

    fn name_after(&self, token: &Token, after: &str) -> Option<Proof> {
        let label = label_after(after).filter(|_| {
            self.file.doc.markdown().cell_at(token.span.start).is_none()
                || !after.trim_start_matches([' ', '*']).starts_with('|')
        });
        let text = label.or_else(|| after.strip_prefix(", ")).or_else(|| {
            after.strip_prefix(' ').filter(|text| text.starts_with(char::is_alphabetic))
        })?;
        let found = self.index.names.starting(text.split(['|', '→']).next()?)?;
        let is_title = !text.starts_with(char::is_lowercase);
        let names_phase = matches!(found.named[0], Named::Phase(_));
        let strength = match (label.is_some(), found.is_distinct) {
            (true, true)
                if stops(found.beyond) && (names_phase || self.names_own_skill(&found)) =>
            {
                Strength::Certain
            }
            (_, true) if names_phase && is_title && stops(found.beyond) => Strength::Certain,
            (true, _)
                if stops(found.beyond)
                    && (is_title || found.is_distinct)
                    && (names_phase || !after.trim_start().starts_with(':')) =>
            {
                Strength::Likely
            }
            (_, true) if names_phase && is_title => Strength::Likely,
            _ if names_phase && is_title => Strength::Hint,
            _ => {
                return self
                    .name_proof(token, &found, Strength::Hint)
                    .filter(|proof| proof.phase == token.number);
            }
        };
        self.name_proof(token, &found, strength)
    }

    /// "Readiness (Phase 2)", "the Readiness phase (Phase 2)", "Readiness — Phase 2".
    fn name_before(&self, token: &Token, before: &str) -> Option<Proof> {
        let lead = before.trim_end_matches([' ', '*', '_']);
        let is_set_off = lead.ends_with(['(', '—', '–']);
        let lead = lead
            .strip_suffix(['(', '—', '–', ','])
            .or_else(|| lead.strip_suffix(" is"))?
            .trim_end();
        let lead = lead
            .strip_suffix(')')
            .and_then(|link| link.rsplit_once("]("))
            .map_or(lead, |(label, _)| label);
        let lead =
            lead.strip_suffix(" phase").or_else(|| lead.strip_suffix(" Phase")).unwrap_or(lead);
        let found = self
            .index
            .names
            .ending(lead.rsplit('|').next()?)
            .filter(|_| stops(self.around(token).1))?;
        let is_title = !lead[offset_in(lead, found.beyond) + found.beyond.len()..]
            .starts_with(char::is_lowercase);
        let stands_alone = words(found.beyond).next_back().is_none_or(|(at, word)| {
            word.starts_with(char::is_lowercase)
                || !found.beyond[at + word.len()..].trim().is_empty()
        });
        let strength = match found.named[0] {
            _ if !is_set_off => (found.is_distinct && is_title).then_some(Strength::Hint)?,
            _ if !found.is_distinct && !stands_alone => return None,
            Named::Phase(_) if found.is_distinct && is_title => Strength::Certain,
            Named::Phase(_)
                if is_title && stands_alone && label_after(self.around(token).1).is_none() =>
            {
                Strength::Likely
            }
            _ => Strength::Hint,
        };
        self.name_proof(token, &found, strength)
    }

    /// A row of a table of phases or of skills.
    fn name_in_row(&self, token: &Token) -> Option<Proof> {
        let doc = &self.file.doc;
        let (table, row, column) = doc.markdown().cell_at(token.span.start)?;
        let title = |column: usize| bare(doc.slice(&table.header.cells[column]));
        let is_subject = is_any(
            title(column),
            &["phase", "#", "no", "no.", "number", "phase #", "phase no.", "phase number"],
        ) || column == 0 && !has_any(title(0), &["from", "to"]);
        if !is_subject
            || bare(doc.slice(&row.cells[column])).len() > token.whole.len() + "Phase ".len()
        {
            return None;
        }
        (0..row.cells.len()).filter(|other| *other != column).find_map(|other| {
            let is_naming = has_any(title(other), &["name", "title"])
                || is_any(title(other), &["skill", "command", "folder", "phase", "stage"]);
            let found = self
                .index
                .names
                .exactly(doc.slice(&row.cells[other]))
                .filter(|_| is_naming || other <= 1)?;
            let strength = match found.named[0] {
                Named::Phase(_) if found.is_distinct && (is_naming || column == 0) => {
                    Strength::Certain
                }
                _ if is_naming => Strength::Likely,
                _ => Strength::Hint,
            };
            self.name_proof(token, &found, strength)
        })
    }

    /// "Phase 6 (Execution)" for "Execution & Iteration".
    fn shortened_name(&self, token: &Token, after: &str) -> Option<Proof> {
        let label =
            label_after(after)?.split([')', '(', '.', ',', ':', '|', '*', '—', '–']).next()?;
        let phases = self.index.names.shortened(label);
        let named: Vec<Named> = phases.into_iter().map(Named::Phase).collect();
        let found = Found { named: &named, is_distinct: false, beyond: "" };
        label
            .starts_with(char::is_uppercase)
            .then(|| self.name_proof(token, &found, Strength::Hint))?
    }

    /// Whether the title after a label shares a word with the library's name for that number.
    pub(super) fn echoes_its_name(&self, token: &Token) -> bool {
        let name = self.index.names.phase_words.iter().find(|(number, _)| *number == token.number);
        let mut title = significant(self.around(token).1).take(5).map(str::to_lowercase);
        name.is_some_and(|(_, name)| title.any(|word| word.len() > 2 && name.contains(&word)))
    }

    fn names_own_skill(&self, found: &Found) -> bool {
        self.own_skill().is_some_and(|own| found.named == [Named::Skill(own)])
    }

    /// A name that several phases or skills share proves only a number that one of them has.
    fn name_proof(&self, token: &Token, found: &Found, strength: Strength) -> Option<Proof> {
        let proof = |named: &Named| match *named {
            Named::Skill(skill) => self.skill_proof(skill, Basis::SkillName, strength),
            Named::Phase(phase) => {
                let at = self.library.phases.get(phase)?.at.clone();
                Some(Proof { phase, skill: None, at, basis: Basis::PhaseName, strength })
            }
        };
        let mut proofs: Vec<Proof> = found.named.iter().take(50).filter_map(proof).collect();
        proofs.sort_by_key(|proof| proof.phase != token.number);
        let first = proofs.first()?;
        (first.phase == token.number || proofs.iter().all(|proof| proof.phase == first.phase))
            .then(|| first.clone())
    }
}
