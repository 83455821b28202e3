//! Dotted skill ids such as "3.1" and "S4.1", told apart from other decimals by what is beside them.

use super::names::{Found, Named};
use super::number::{Number, goes_on, is_capitalized};
use super::numbered::is_same_place;
use super::{Basis, Meaning, Proof, Reader, Strength};
use crate::english::phases::{self as say, spoken};
use crate::graph::SkillNumber;
use crate::summary::phases::Form;
use crate::syntax::Token;
use crate::wording::bare;

impl Reader<'_> {
    pub(super) fn id_meaning(&self, position: usize) -> Option<Meaning> {
        let number = &self.numbers[position];
        let (id, _) = number.id.as_ref().filter(|_| !self.is_section_number(number))?;
        if let Some(proof) = self.id_proof(position) {
            return Some(Meaning::Proven(proof));
        }
        // Without its dot, "2b" is as likely a room or a figure.
        let is_lettered = self.file.doc.slice(&number.whole).contains('.')
            && (id.lane.is_some()
                || id.track.is_some_and(|track| track != 'v')
                || id.index.starts_with(char::is_alphabetic));
        let noun = last_word(number.before());
        let is_called_so = self.index.ids.is_noun(noun.strip_suffix('s').unwrap_or(noun))
            || self.follows_phase(position);
        if !is_lettered && !is_called_so {
            return (self.skill_with(id).is_some() && self.is_set_as_reference(number))
                .then_some(Meaning::Bare);
        }
        let only = Some(self.index.ids.in_any_phase(id)).filter(|all| all.len() == 1);
        let skill = self.skill_with(id).or(only.map(|only| only[0]))?;
        self.skill_proof(skill, Basis::SkillName, Strength::Hint).map(Meaning::Proven)
    }

    /// "(2.7)", "see 2.7", or a cell under "ID".
    fn is_set_as_reference(&self, number: &Number) -> bool {
        let text = &self.file.doc.text;
        let is_enclosed = [('(', ')'), ('"', '"'), ('`', '`')].iter().any(|(open, close)| {
            text[..number.whole.start].ends_with(*open)
                && text[number.whole.end..].starts_with(*close)
        });
        let is_pointed_at =
            say::POINTERS.is(last_word(number.before())) && !goes_on(number.after());
        let title = self.column_title(number).unwrap_or_default();
        let is_listed =
            say::ID_LABELS.is(title) || say::SKILLS.is(title) || self.index.ids.is_noun(title);
        (is_enclosed || is_pointed_at || is_listed) && !say::VERSION.among(number.before())
    }

    /// For "Phase 3 (3.1)" and "Phase 3.1": the skill that the id means.
    pub(super) fn by_id(&self, position: usize) -> Option<Proof> {
        let holder = position + usize::from(self.follows_phase(position + 1));
        let (id, _) = self.numbers[holder].id.as_ref()?;
        self.id_proof(holder).or_else(|| {
            self.skill_proof(self.skill_with(id)?, Basis::SkillName, Strength::Disputed)
        })
    }

    /// Whether the number is the id of "Phase 3 (3.1)" or "Phase 3, skill 3.1".
    pub(super) fn follows_phase(&self, position: usize) -> bool {
        let Some([phase, id]) = self.numbers.get(position.wrapping_sub(1)..position + 1) else {
            return false;
        };
        let is_joint = |gap: Vec<Token>| {
            gap.len() <= 4
                && phase.after().len() > gap.len()
                && !gap.iter().any(|token| token.is_any(&["|", "."]))
                && spoken(&gap).all(|word| say::ID_JOINTS.is(word))
        };
        phase.id.is_none() && id.form == Form::Decimal && phase.until(id).is_some_and(is_joint)
    }

    fn id_proof(&self, position: usize) -> Option<Proof> {
        let number = &self.numbers[position];
        self.by_title(number).or_else(|| self.by_own_id(position)).or_else(|| self.by_habit(number))
    }

    /// "2.7 Stakeholder Mapper", "Stakeholder Mapper (2.7)", or the two in one row.
    fn by_title(&self, number: &Number) -> Option<Proof> {
        let (id, _) =
            number.id.as_ref().filter(|(id, _)| !self.index.ids.in_any_phase(id).is_empty())?;
        let found =
            [self.title_after(number), self.title_before(number), self.title_in_row(number)];
        let own = |skill: usize| self.library.skills[skill].number.as_ref();
        let mut titled: Vec<usize> = (found.into_iter().flatten().flat_map(|found| found.named))
            .filter_map(|named| if let Named::Skill(skill) = named { Some(*skill) } else { None })
            .filter(|skill| own(*skill).is_some_and(|own| is_same_place(own, id)))
            .collect();
        titled.dedup();
        let exact = titled.iter().find(|skill| own(**skill) == Some(id));
        let skill = exact.or(titled.first().filter(|_| titled.len() == 1))?;
        self.skill_proof(*skill, Basis::SkillName, Strength::Certain)
    }

    /// The name after the id, or the folder that the id links to.
    fn title_after<'n>(&'n self, number: &'n Number) -> Option<Found<'n>> {
        let (doc, names) = (&self.file.doc, &self.index.names);
        if let Some(link) = doc.markdown().link_target_at(number.whole.end + "](".len()) {
            return doc.slice(&link.target).rsplit('/').find_map(|folder| names.exactly(folder));
        }
        let is_called_skill = self.index.ids.is_noun(last_word(number.before()));
        let after = say::APPOSED
            .opening(number.after())
            .filter(|_| is_called_skill)
            .unwrap_or(number.after());
        let title = &after
            [after.iter().take_while(|it| it.is_any(&[":", "—", "–", "-", "(", "·"])).count()..];
        names
            .starting(title)
            .filter(|found| goes_on(title) && (found.is_distinct || is_capitalized(title)))
    }

    /// "Row Planner (2.4)", "the Row Planner skill [2.4]", "Row Planner, skill 2.4".
    fn title_before<'n>(&'n self, number: &'n Number) -> Option<Found<'n>> {
        let (text, ids) = (&self.file.doc.text, &self.index.ids);
        let before = ids.without_noun(number.before());
        let start = number.before().get(before.len()).map_or(number.whole.start, |noun| noun.start);
        let is_bracketed = text[..start].trim_end_matches(['*', '`']).ends_with('[');
        let lead = match before.split_last()? {
            (mark, lead) if mark.is_any(&["(", ","]) => lead,
            _ => is_bracketed.then_some(before)?,
        };
        let is_closed = text[number.whole.end..].starts_with([')', ']', '`', ',', '.']);
        self.index.names.ending(ids.without_noun(lead)).filter(|_| is_closed)
    }

    /// The name in the cell next to a cell that holds only the id.
    fn title_in_row(&self, number: &Number) -> Option<Found<'_>> {
        let (doc, title) = (&self.file.doc, self.column_title(number)?);
        let (_, row, column) = doc.markdown().cell_at(number.span.start)?;
        let cell = |column: usize| row.cells.get(column).map(|cell| doc.slice(cell));
        let is_id_cell = bare(cell(column)?).len() == number.whole.len()
            && (column == 0 || say::ID_LABELS.in_text(title) || self.index.ids.is_noun(title));
        let mut neighbours =
            [column + 1, column.wrapping_sub(1)].into_iter().filter(|_| is_id_cell);
        neighbours.find_map(|other| self.index.names.exactly(cell(other)?))
    }

    fn column_title(&self, number: &Number) -> Option<&str> {
        self.file.doc.column_header(number.span.start).map(|title| bare(self.file.doc.slice(title)))
    }

    pub(super) fn skill_with(&self, id: &SkillNumber) -> Option<usize> {
        let mut alike = self.index.ids.in_any_phase(id).iter().copied();
        alike.find(|skill| self.library.skills[*skill].number.as_ref() == Some(id))
    }

    /// "### 3.1 X" under "## 3. Skills" numbers the document, not the skill.
    fn is_section_number(&self, number: &Number) -> bool {
        let (doc, markdown) = (&self.file.doc, self.file.doc.markdown());
        let heading =
            markdown.heading_at(number.span.start).filter(|it| it.text.start == number.whole.start);
        let parent = heading
            .and_then(|it| it.parent)
            .map(|parent| doc.slice(&markdown.headings[parent].text));
        let rest = parent.and_then(|title| title.strip_prefix(doc.slice(&number.span)));
        rest.is_some_and(|rest| rest.starts_with(". ") || rest.starts_with(' '))
    }
}

/// The word that `tokens` end with, but for a quotation mark.
fn last_word<'a>(tokens: &[Token<'a>]) -> &'a str {
    let last = tokens.iter().rfind(|token| !token.is_any(&["\"", "'"]));
    last.and_then(|last| spoken(std::slice::from_ref(last)).next_back()).unwrap_or_default()
}
