//! A skill speaking of itself: its title, its identity line and its role prompt.

use super::names::label_after;
use super::number::{Number, goes_on};
use super::numbered::has_own_place;
use super::{Basis, Proof, Reader, Strength};
use crate::english::phases::{self as say, Claim, spoken};
use crate::graph::Skill;
use crate::summary::phases::Form;
use crate::syntax::{Context, Token};
use crate::wording::has_any;

impl Reader<'_> {
    pub(super) fn by_itself(&self, position: usize) -> Option<Proof> {
        let (own, number) = (self.own_skill()?, &self.numbers[position]);
        let (skill, doc) = (&self.library.skills[own], &self.file.doc);
        let last = &self.numbers[position + usize::from(self.follows_phase(position + 1))];
        if last.id.is_some() && !has_own_place(skill, last) || self.is_continued(position) {
            return None;
        }
        let strength = match (&number.form, doc.context(number.span.start)) {
            (Form::Key(key), Context::CodeBlock | Context::Frontmatter) => {
                say::PHASE_KEYS.is(doc.slice(key)).then(|| self.own_field(skill, number))?
            }
            // `description: "Phase 2: ..."`, as opposed to "Phase 2 output is read here".
            (Form::Word, Context::Frontmatter) => {
                let rest = say::SUMMARY_KEYS.opening(number.before())?;
                label_after(number.after())
                    .filter(|_| rest.iter().all(Token::is_mark))
                    .map(|_| Strength::Certain)
            }
            (Form::Key(key), Context::Html | Context::Prose)
                if doc.text[key.end..].starts_with('=') =>
            {
                let tag = number.since(&["<"]).first().filter(|_| say::PHASE.is(doc.slice(key)))?;
                say::OWN_TAGS.in_text(tag.text).then_some(Strength::Likely)
            }
            (Form::Word | Form::Key(_), Context::Prose | Context::CodeSpan) => {
                self.identity(skill, number, last).or_else(|| self.speaker(skill, number))
            }
            (Form::Word, _) => self.speaker(skill, number),
            // A table of one row, straight under the title.
            (Form::Cell, _) => {
                let (table, ..) = doc.markdown().cell_at(number.span.start)?;
                (table.rows.len() == 1 && self.sections_before(number) == 0)
                    .then_some(Strength::Likely)
            }
            _ => None,
        };
        self.skill_proof(own, Basis::Itself, strength?)
    }

    /// An id that differs from the skill's own in its phase at most, where the skill names itself.
    pub(super) fn by_own_id(&self, position: usize) -> Option<Proof> {
        let (own, number) = (self.own_skill()?, &self.numbers[position]);
        let skill = Some(&self.library.skills[own]).filter(|skill| has_own_place(skill, number))?;
        if self.follows_phase(position) {
            return self.by_itself(position - 1);
        }
        let strength = match self.file.doc.context(number.span.start) {
            Context::CodeBlock | Context::Frontmatter => self.own_id_field(skill, number),
            _ if say::introduces_itself(number.before()) => Some(Strength::Certain),
            _ => self.identity(skill, number, number),
        };
        self.skill_proof(own, Basis::Itself, strength?)
    }

    fn speaker(&self, skill: &Skill, number: &Number) -> Option<Strength> {
        match say::speaker(number.before(), number.after(), &skill.slug, &self.index.ids.nouns)? {
            Claim::Role => Some(Strength::Certain),
            Claim::Membership => Some(Strength::Likely),
            Claim::Post => Some(Strength::Hint),
            Claim::Summary => (self.sections_before(number) <= 1).then_some(Strength::Hint),
        }
    }

    /// The title, or a sentence near it that says nothing but which skill this is.
    fn identity(&self, skill: &Skill, first: &Number, last: &Number) -> Option<Strength> {
        let (doc, markdown, offset) = (&self.file.doc, self.file.doc.markdown(), first.span.start);
        let is_own = |word: &str| self.is_own_word(skill, word);
        // Facts may share a line, as in "Role: critic · Phase 2". A cell keeps its label.
        let mut facts = first.before().rsplit(|it| it.is_any(&["·", "•", "|", "—", "–", ";"]));
        let lead = facts
            .find(|fact| !fact.is_empty() || markdown.cell_at(offset).is_none())
            .unwrap_or_default();
        let rest = &last.after()[last.after().iter().take_while(|token| token.is(")")).count()..];
        // Text may follow it with no blank line between.
        let opens_line = |token: &Token| {
            token.text.starts_with(char::is_uppercase)
                && doc.text[..token.start].trim_end_matches([' ', '*', '_', '>']).ends_with('\n')
        };
        let said = rest.split(opens_line).next().filter(|said| spoken(said).all(is_own));
        let (rest, is_alone) = (said.unwrap_or(rest), said.is_some());
        let sections_before = self.sections_before(first);
        if !spoken(lead).all(is_own) {
            // "Orchard skill 1.1": a name, which may be the library's, and then labels.
            let mut labels = spoken(lead).skip(1);
            let is_branded =
                labels.next().is_some_and(|word| say::SKILL.is(word)) && labels.all(is_own);
            return (sections_before == 0 && is_alone && is_branded).then_some(Strength::Hint);
        }
        let runs_on = (goes_on(rest) || rest.first().is_some_and(|next| next.is_any(&["'", "→"])))
            && !spoken(rest).take(1).all(is_own);
        let heading = markdown.heading_at(offset);
        let is_title = heading.is_some_and(|heading| heading.span == markdown.headings[0].span);
        let has_id = last.id.is_some();
        let is_keyed =
            matches!(first.form, Form::Key(_)) || lead.last().is_some_and(|it| it.is(":"));
        let starts_block = markdown.paragraph_at(offset).is_some_and(|text| {
            text.item.is_none() && doc.sentence_at(first.whole.start).span.start == text.span.start
        });
        match sections_before {
            _ if is_title => (!runs_on || has_id).then_some(Strength::Certain),
            _ if runs_on => None,
            0 if is_alone || is_keyed || has_id && starts_block => Some(Strength::Certain),
            1 if has_id && is_alone && (starts_block || heading.is_some()) => {
                Some(Strength::Certain)
            }
            1 if has_id && starts_block => Some(Strength::Likely),
            0 | 1 if starts_block || is_keyed => Some(Strength::Hint),
            _ => (is_alone && (is_keyed || has_id && starts_block)).then_some(Strength::Hint),
        }
    }

    /// A word of the skill's name or of its phase's, a label, or a short number.
    fn is_own_word(&self, skill: &Skill, word: &str) -> bool {
        let phase = skill.phase_number().and_then(|number| self.library.phases.get(number));
        say::IDENTITY.is(word)
            || self.index.ids.is_noun(word)
            || has_any(&skill.id, &[word])
            || phase
                .and_then(|phase| phase.name.as_ref())
                .is_some_and(|name| has_any(name, &[word]))
            || word.len() <= 2 && !word.chars().all(char::is_alphabetic)
    }

    /// How many headings after the title come before the number, up to two.
    fn sections_before(&self, number: &Number) -> usize {
        let sections = self.file.doc.markdown().headings.iter().skip(1).take(2);
        sections.filter(|heading| heading.span.start <= number.span.start).count()
    }
}
