//! Dotted skill ids such as "3.1" and "S4.1", told apart from other decimals by what is beside them.

use rustc_hash::FxHashMap;

use super::names::{Found, Named};
use super::tokens::{Form, Token};
use super::{Basis, Meaning, Proof, Reader, Strength};
use crate::library::{Library, SkillNumber};
use crate::wording::{bare, has_any, is_any, words};

/// The numbered skills, by their number without its phase.
pub(super) struct Ids(FxHashMap<SkillNumber, Vec<usize>>);

fn without_phase(number: &SkillNumber) -> SkillNumber {
    SkillNumber { phase: None, ..number.clone() }
}

/// Whether two numbers differ in their phase at most.
pub(super) fn is_same_place(a: &SkillNumber, b: &SkillNumber) -> bool {
    (a.track, a.lane, &a.index) == (b.track, b.lane, &b.index)
}

impl Ids {
    pub fn new(library: &Library) -> Self {
        let mut ids: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (index, skill) in library.skills.iter().enumerate() {
            if let Some(number) = skill.number.as_ref().filter(|number| number.phase.is_some()) {
                ids.entry(without_phase(number)).or_default().push(index);
            }
        }
        Self(ids)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn in_any_phase(&self, number: &SkillNumber) -> &[usize] {
        self.0.get(&without_phase(number)).map_or(&[], Vec::as_slice)
    }
}

impl Reader<'_> {
    pub(super) fn id_meaning(&self, position: usize) -> Option<Meaning> {
        let token = &self.tokens[position];
        let (id, _) = token.id.as_ref()?;
        if self.is_section_number(token) {
            return None;
        }
        if let Some(proof) = self.id_proof(position) {
            return Some(Meaning::Proven(proof));
        }
        let (before, after) = self.around(token);
        let last_word = words(before)
            .next_back()
            .filter(|(at, word)| bare(&before[at + word.len()..]).is_empty())
            .map_or("", |(_, word)| word);
        let is_lettered = id.lane.is_some()
            || id.track.is_some_and(|track| track != 'v')
            || id.index.starts_with(char::is_alphabetic);
        let is_called_so = is_any(last_word, &["skill", "skills"]) || self.follows_phase(position);
        let Some(skill) = self.skill_with(id) else {
            let only = match self.index.ids.in_any_phase(id) {
                [only] if is_lettered || is_called_so => *only,
                _ => return None,
            };
            return self.skill_proof(only, Basis::SkillName, Strength::Hint).map(Meaning::Proven);
        };
        if is_lettered || is_called_so {
            return self.skill_proof(skill, Basis::SkillName, Strength::Hint).map(Meaning::Proven);
        }
        let is_enclosed = [("(", ")"), ("\"", "\""), ("`", "`")]
            .iter()
            .any(|(open, close)| before.ends_with(open) && after.starts_with(close));
        let is_pointed_at = is_any(last_word, &["from", "see", "via", "feeds"])
            && !after.trim_start().starts_with(char::is_alphanumeric);
        let is_listed =
            self.column_title(token).is_some_and(|title| is_any(title, &["id", "skill", "skills"]));
        ((is_enclosed || is_pointed_at || is_listed) && !has_any(before, &["version"]))
            .then_some(Meaning::Bare)
    }

    /// For "Phase 3 (3.1)" and "Phase 3.1": the skill that the id means.
    pub(super) fn by_id(&self, position: usize) -> Option<Proof> {
        let token = &self.tokens[position];
        let holder = if token.id.is_some() {
            position
        } else {
            Some(position + 1).filter(|next| self.follows_phase(*next))?
        };
        self.id_proof(holder).or_else(|| {
            let skill = self.skill_with(&self.tokens[holder].id.as_ref()?.0)?;
            self.skill_proof(skill, Basis::SkillName, Strength::Disputed)
        })
    }

    /// Whether the token is the id of "Phase 3 (3.1)" or "Phase 3, skill 3.1".
    pub(super) fn follows_phase(&self, position: usize) -> bool {
        let Some([phase, id]) =
            position.checked_sub(1).and_then(|before| self.tokens.get(before..=position))
        else {
            return false;
        };
        let gap = self.between(phase, id);
        let is_joint = gap.len() <= 16
            && !gap.contains(['\n', '|', '.'])
            && words(gap).all(|(_, word)| is_any(word, &["skill", "id", "step"]));
        phase.id.is_none() && id.form == Form::Decimal && is_joint
    }

    fn id_proof(&self, position: usize) -> Option<Proof> {
        self.by_title(&self.tokens[position]).or_else(|| self.by_own_id(position))
    }

    /// "2.7 Stakeholder Mapper", "Stakeholder Mapper (2.7)", or the two in one row.
    fn by_title(&self, token: &Token) -> Option<Proof> {
        let (id, _) = token.id.as_ref()?;
        let (before, after) = self.around(token);
        let names = &self.index.names;
        let title =
            after.trim_start_matches([' ', '*', '_', '`', ':', '—', '–', '-', '(', '[', '·']);
        let title = after
            .strip_prefix("](")
            .and_then(|link| {
                link.split(')')
                    .next()?
                    .rsplit('/')
                    .find(|part| part.starts_with(|c: char| c.is_ascii_digit() || c == 's'))
            })
            .unwrap_or(title);
        let following = names.starting(title).filter(|found| {
            title.starts_with(char::is_alphanumeric)
                && (found.is_distinct || title.starts_with(char::is_uppercase))
        });
        let lead = before.trim_end_matches([' ', '*', '`']);
        let lead = lead
            .strip_suffix("skill")
            .or_else(|| lead.strip_suffix("Skill"))
            .unwrap_or(lead)
            .strip_suffix(['(', ','])
            .filter(|_| after.starts_with([')', '`', ',', '.']));
        let preceding = lead.and_then(|lead| {
            names.ending(
                lead.trim_end()
                    .strip_suffix(')')
                    .and_then(|link| link.rsplit_once("]("))
                    .map_or(lead, |(label, _)| label),
            )
        });
        let in_row =
            self.file.doc.markdown().cell_at(token.span.start).and_then(|(_, row, column)| {
                let cell =
                    |column: usize| row.cells.get(column).map(|cell| self.file.doc.slice(cell));
                let is_alone = bare(cell(column)?).len() == token.whole.len()
                    && (column == 0
                        || self.column_title(token).is_some_and(|title| has_any(title, &["id"])));
                [column + 1, column.wrapping_sub(1)]
                    .into_iter()
                    .find_map(|other| names.exactly(cell(other)?))
                    .filter(|_| is_alone)
            });
        let skills = |found: Found| {
            found
                .named
                .iter()
                .filter_map(
                    |named| if let Named::Skill(skill) = named { Some(*skill) } else { None },
                )
                .collect::<Vec<_>>()
        };
        let number = |skill: usize| self.library.skills[skill].number.as_ref();
        let mut titled: Vec<usize> =
            [following, preceding, in_row].into_iter().flatten().flat_map(skills).collect();
        titled.retain(|skill| number(*skill).is_some_and(|number| is_same_place(number, id)));
        titled.dedup();
        let exact = titled.iter().find(|skill| number(**skill) == Some(id));
        let skill = exact.or(titled.first().filter(|_| titled.len() == 1))?;
        self.skill_proof(*skill, Basis::SkillName, Strength::Certain)
    }

    fn skill_with(&self, id: &SkillNumber) -> Option<usize> {
        self.index
            .ids
            .in_any_phase(id)
            .iter()
            .copied()
            .find(|skill| self.library.skills[*skill].number.as_ref() == Some(id))
    }

    fn column_title(&self, token: &Token) -> Option<&str> {
        let (table, _, column) = self.file.doc.markdown().cell_at(token.span.start)?;
        Some(bare(self.file.doc.slice(&table.header.cells[column])))
    }

    /// "### 3.1 X" under "## 3. Skills" numbers the document, not the skill.
    fn is_section_number(&self, token: &Token) -> bool {
        let (doc, markdown) = (&self.file.doc, self.file.doc.markdown());
        let heading = markdown
            .heading_at(token.span.start)
            .filter(|heading| heading.text.start == token.whole.start);
        let parent = heading
            .and_then(|heading| heading.parent)
            .map(|parent| doc.slice(&markdown.headings[parent].text));
        parent
            .and_then(|title| title.strip_prefix(doc.slice(&token.span)))
            .is_some_and(|rest| rest.starts_with(". ") || rest.starts_with(' '))
    }
}
