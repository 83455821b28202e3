//! The fields of a skill's own record: its frontmatter, or a sample of its output.

use super::number::Number;
use super::numbered::is_same_place;
use super::{Reader, Strength};
use crate::english::phases as say;
use crate::graph::{Skill, SkillNumber};
use crate::syntax::Context;
use crate::syntax::sample::{Record, inline_parents};
use crate::wording::{bare, slug};

impl Reader<'_> {
    /// `skill_id: "1.1"`. A key such as `source_skill` may hold another's id, but only a real one.
    pub(super) fn own_id_field(&self, skill: &Skill, number: &Number) -> Option<Strength> {
        let before = number.in_record().0.trim_end_matches(['"', '\'']).trim_end();
        let key =
            match bare(before.strip_suffix([':', '='])?.trim_end().rsplit([' ', '{', ',']).next()?)
            {
                "const" => *inline_parents(before).first()?,
                key => key,
            };
        if self.is_id_key(skill, key) {
            return self.own_field(skill, number);
        }
        let is_nobodys = self.skill_with(&number.id.as_ref()?.0).is_none();
        self.own_field(skill, number)
            .filter(|_| is_nobodys && say::ACTORS.in_text(key))
            .map(|_| Strength::Hint)
    }

    fn is_id_key(&self, skill: &Skill, key: &str) -> bool {
        skill.number_key.is_some_and(|own| slug(key) == own)
            || say::ID_KEYS.is(key)
            || self.index.ids.is_noun(key.strip_suffix("_id").unwrap_or(key))
    }

    /// A field in the skill's own record, and not in an input or in a list.
    pub(super) fn own_field(&self, skill: &Skill, number: &Number) -> Option<Strength> {
        let (doc, offset) = (&self.file.doc, number.span.start);
        let record = Record::at(doc, offset);
        if record.in_list {
            return None;
        }
        let before = number.in_record().0;
        let mut parents = [inline_parents(before), record.parents].concat();
        // In a schema, the value stands one level below its field.
        let is_schema = parents.last() == Some(&"properties");
        parents.retain(|parent| {
            !(is_schema && (*parent == "properties" || self.is_id_key(skill, parent)))
        });
        let heading = doc.markdown().headings_over(offset).next();
        let heading = heading.map_or("", |heading| doc.slice(&heading.text));
        let (is_under_output, is_under_input) =
            (say::OWN_RECORDS.in_text(heading), say::INPUTS.in_text(heading));
        let is_under_other = say::is_about_another(heading);
        let is_own_parent = |parent: &&str| {
            say::OWN_RECORDS.in_text(parent) && !say::OTHER_RECORDS.in_text(parent)
                || slug(parent) == skill.slug
        };
        if !parents.iter().all(is_own_parent) {
            // The one key that a whole sample stands under may have any name.
            let is_wrapper = matches!(parents[..], [only] if !say::OTHER_RECORDS.in_text(only))
                && before.matches('{').count() <= 1;
            let is_signed = record
                .fields
                .iter()
                .any(|field| self.is_id_key(skill, field.key) && is_signature(skill, field.value));
            return (is_wrapper && (is_under_output || is_signed && !is_under_other))
                .then_some(Strength::Hint);
        }
        let names_itself =
            record.fields.iter().any(|field| field.value == skill.id || field.value == skill.slug);
        let is_output = !parents.is_empty() || is_under_output && !is_under_input;
        if names_itself || is_output || doc.context(offset) == Context::Frontmatter {
            return Some(Strength::Certain);
        }
        (!is_under_other || is_under_output).then_some(Strength::Hint)
    }
}

/// Whether `value` is the skill's name, or its id but for the phase.
fn is_signature(skill: &Skill, value: &str) -> bool {
    let id = SkillNumber::parse(value, b".");
    let is_own_id =
        skill.number.as_ref().zip(id).is_some_and(|(own, (id, ..))| is_same_place(own, &id));
    is_own_id || value == skill.id || value == skill.slug
}
