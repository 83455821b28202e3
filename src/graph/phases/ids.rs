//! Dotted skill ids such as "3.1" and "S4.1", told apart from other decimals by what is beside them.

use super::names::{Found, Named, link_label};
use super::numbered::is_same_place;
use super::tokens::{Form, Token};
use super::{Basis, Meaning, Proof, Reader, Strength};
use crate::graph::SkillNumber;
use crate::wording::{bare, has_any, is_any, words};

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
        // Without its dot, "2b" is as likely a room or a figure.
        let is_lettered = self.file.doc.slice(&token.whole).contains('.')
            && (id.lane.is_some()
                || id.track.is_some_and(|track| track != 'v')
                || id.index.starts_with(char::is_alphabetic));
        let noun = last_word(self.around(token).0);
        let is_called_so = self.index.ids.is_noun(noun.strip_suffix('s').unwrap_or(noun))
            || self.follows_phase(position);
        if !is_lettered && !is_called_so {
            let is_reference = self.skill_with(id).is_some() && self.is_set_as_reference(token);
            return is_reference.then_some(Meaning::Bare);
        }
        let skill = self.skill_with(id).or(match self.index.ids.in_any_phase(id) {
            [only] => Some(*only),
            _ => None,
        })?;
        self.skill_proof(skill, Basis::SkillName, Strength::Hint).map(Meaning::Proven)
    }

    /// "(2.7)", "see 2.7", or a cell under "ID".
    fn is_set_as_reference(&self, token: &Token) -> bool {
        let (before, after) = self.around(token);
        let is_enclosed = [("(", ")"), ("\"", "\""), ("`", "`")]
            .iter()
            .any(|(open, close)| before.ends_with(open) && after.starts_with(close));
        let is_pointed_at = is_any(last_word(before), &["from", "see", "via", "feeds"])
            && !after.trim_start().starts_with(char::is_alphanumeric);
        let is_listed = self
            .column_title(token)
            .is_some_and(|title| is_any(title, &["id", "skills"]) || self.index.ids.is_noun(title));
        (is_enclosed || is_pointed_at || is_listed) && !has_any(before, &["version"])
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
        let token = &self.tokens[position];
        self.by_title(token).or_else(|| self.by_own_id(position)).or_else(|| self.by_habit(token))
    }

    /// "2.7 Stakeholder Mapper", "Stakeholder Mapper (2.7)", or the two in one row.
    fn by_title(&self, token: &Token) -> Option<Proof> {
        let (id, _) = token.id.as_ref()?;
        let found = [self.title_after(token), self.title_before(token), self.title_in_row(token)];
        let named = found.into_iter().flatten().flat_map(|found| found.named);
        let number = |skill: usize| self.library.skills[skill].number.as_ref();
        let mut titled: Vec<usize> = named
            .filter_map(|named| if let Named::Skill(skill) = named { Some(*skill) } else { None })
            .filter(|skill| number(*skill).is_some_and(|number| is_same_place(number, id)))
            .collect();
        titled.dedup();
        let exact = titled.iter().find(|skill| number(**skill) == Some(id));
        let skill = exact.or(titled.first().filter(|_| titled.len() == 1))?;
        self.skill_proof(*skill, Basis::SkillName, Strength::Certain)
    }

    /// The name after the id, or the folder that the id links to.
    fn title_after(&self, token: &Token) -> Option<Found<'_>> {
        let (before, after) = self.in_paragraph(token);
        let is_called_skill = self.index.ids.is_noun(last_word(before));
        let apposed = after.strip_prefix(", the ").or_else(|| after.strip_prefix(','));
        let after = apposed.filter(|_| is_called_skill).unwrap_or(after);
        let linked = after.strip_prefix("](").and_then(|link| {
            let mut parts = link.split(')').next()?.rsplit('/');
            parts.find(|part| part.starts_with(|c: char| c.is_ascii_digit() || c == 's'))
        });
        let title = linked.unwrap_or_else(|| {
            after
                .trim_start()
                .trim_start_matches([' ', '*', '_', '`', ':', '—', '–', '-', '(', '[', '·'])
        });
        self.index.names.starting(title).filter(|found| {
            title.starts_with(char::is_alphanumeric)
                && (found.is_distinct || title.starts_with(char::is_uppercase))
        })
    }

    /// "Row Planner (2.4)", "the Row Planner skill [2.4]", "Row Planner, skill 2.4".
    fn title_before(&self, token: &Token) -> Option<Found<'_>> {
        let (before, after) = self.in_paragraph(token);
        let ids = &self.index.ids;
        let lead = ids
            .without_noun(before.trim_end_matches([' ', '*', '`']))
            .strip_suffix(['(', '[', ','])
            .filter(|_| after.starts_with([')', ']', '`', ',', '.']))?;
        self.index.names.ending(link_label(ids.without_noun(lead)))
    }

    /// The name in the cell next to a cell that holds only the id.
    fn title_in_row(&self, token: &Token) -> Option<Found<'_>> {
        let doc = &self.file.doc;
        let (_, row, column) = doc.markdown().cell_at(token.span.start)?;
        let cell = |column: usize| row.cells.get(column).map(|cell| doc.slice(cell));
        let title = self.column_title(token)?;
        let is_id_cell = bare(cell(column)?).len() == token.whole.len()
            && (column == 0 || has_any(title, &["id", "ref"]) || self.index.ids.is_noun(title));
        let mut neighbours =
            [column + 1, column.wrapping_sub(1)].into_iter().filter(|_| is_id_cell);
        neighbours.find_map(|other| self.index.names.exactly(cell(other)?))
    }

    pub(super) fn skill_with(&self, id: &SkillNumber) -> Option<usize> {
        self.index
            .ids
            .in_any_phase(id)
            .iter()
            .copied()
            .find(|skill| self.library.skills[*skill].number.as_ref() == Some(id))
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

/// The word that `text` ends with, but for emphasis.
fn last_word(text: &str) -> &str {
    let last = words(text).next_back();
    last.filter(|(at, word)| bare(&text[at + word.len()..]).is_empty()).map_or("", |(_, word)| word)
}
