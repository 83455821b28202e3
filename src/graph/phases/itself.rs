//! A skill speaking of itself: its title, its identity line, its role prompt and its own output.

use super::names::label_after;
use super::numbered::is_same_place;
use super::tokens::{Form, Token};
use super::{Basis, Proof, Reader, Strength};
use crate::graph::{Skill, SkillNumber};
use crate::syntax::Context;
use crate::syntax::sample::{Record, inline_parents};
use crate::wording::{bare, has_any, is_any, slug, words};

const PHASE_KEYS: &[&str] =
    &["phase", "phase_number", "phase_id", "current_phase", "this_phase", "produced_in_phase"];
const ID_KEYS: &[&str] =
    &["skill_id", "skillid", "skill-id", "skill", "id", "skill_number", "produced_by", "agent_id"];
/// Words that may stand beside a number in a line that only says which skill this is.
const IDENTITY_WORDS: &[&str] = &[
    "phase", "skill", "id", "step", "leaf", "lane", "track", "number", "position", "part", "of",
    "in", "belongs", "to", "runs", "sits", "ref",
];
const OWN_RECORDS: &[&str] = &[
    "output", "outputs", "result", "metadata", "meta", "header", "provenance", "returns",
    "response", "emits", "produces",
];
/// Tags that hold a skill's own prompt.
const OWN_TAGS: &[&str] = &["role", "persona", "identity", "system", "prompt", "instructions"];
const INPUTS: &[&str] = &["input", "inputs"];
/// Words by which a record is about another skill.
const OTHER_RECORDS: &[&str] = &[
    "input", "inputs", "upstream", "downstream", "previous", "prior", "next", "source", "target",
    "from", "to", "handoff", "consumer", "consumes", "consumed", "depends", "requires", "feeds",
    "reads", "route", "after", "before", "by", "for", "on",
];

impl Reader<'_> {
    pub(super) fn by_itself(&self, position: usize) -> Option<Proof> {
        let (own, token) = (self.own_skill()?, &self.tokens[position]);
        let skill = &self.library.skills[own];
        let last = &self.tokens[position + usize::from(self.follows_phase(position + 1))];
        if last.id.is_some() && !has_own_place(skill, last) || self.is_continued(position) {
            return None;
        }
        let doc = &self.file.doc;
        let strength = match (&token.form, doc.context(token.span.start)) {
            (Form::Key(key), Context::CodeBlock | Context::Frontmatter) => {
                is_any(doc.slice(key), PHASE_KEYS).then(|| self.own_field(skill, token))?
            }
            (Form::Word, Context::Frontmatter) => {
                self.opens_field(token).then_some(Strength::Certain)
            }
            (Form::Word | Form::Key(_), Context::Prose | Context::CodeSpan) => {
                self.identity(skill, token, last).or_else(|| self.speaker(token))
            }
            (Form::Key(key), Context::Html) => {
                let tag = self.around(token).0.rsplit_once('<')?.1;
                (is_any(doc.slice(key), &["phase"]) && has_any(tag.split(' ').next()?, OWN_TAGS))
                    .then_some(Strength::Likely)
            }
            (Form::Word, _) => self.speaker(token),
            (Form::Cell(_), _) => self.is_in_fact_box(token).then_some(Strength::Likely),
            _ => None,
        };
        self.skill_proof(own, Basis::Itself, strength?)
    }

    /// An id that differs from the skill's own in its phase at most, where the skill names itself.
    pub(super) fn by_own_id(&self, position: usize) -> Option<Proof> {
        let (own, token) = (self.own_skill()?, &self.tokens[position]);
        let skill = Some(&self.library.skills[own]).filter(|skill| has_own_place(skill, token))?;
        if self.follows_phase(position) {
            return self.by_itself(position - 1);
        }
        let strength = match self.file.doc.context(token.span.start) {
            Context::CodeBlock | Context::Frontmatter => self.own_id_field(skill, token),
            _ if self.introduces_itself(token) => Some(Strength::Certain),
            _ => self.identity(skill, token, token),
        };
        self.skill_proof(own, Basis::Itself, strength?)
    }

    /// The title, or a line near it that says nothing but which skill this is.
    fn identity(&self, skill: &Skill, first: &Token, last: &Token) -> Option<Strength> {
        let (doc, markdown) = (&self.file.doc, self.file.doc.markdown());
        let offset = first.span.start;
        let (before, after) = doc.around(&(first.whole.start..last.whole.end));
        let is_own = |(_, word): (usize, &str)| self.is_own_word(skill, word);
        let lead = own_fact(before, markdown.cell_at(offset).is_some());
        let rest = after.trim_start_matches([')', '*', '_', '`', ']', ' ']);
        let (is_alone, sections_before) = (words(rest).all(is_own), self.sections_before(first));
        if !words(lead).all(is_own) {
            let is_byline = sections_before == 0 && is_alone && is_branded(lead, is_own);
            return is_byline.then_some(Strength::Hint);
        }
        let is_wrapped = rest.is_empty() && self.runs_into_next_line(last);
        let runs_on = is_wrapped
            || rest.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '\'' | '’' | '→'))
                && !words(rest).take(1).all(is_own);
        let heading = markdown.heading_at(offset);
        let is_title = heading.is_some_and(|heading| heading.span == markdown.headings[0].span);
        let has_id = last.id.is_some();
        let is_keyed = matches!(first.form, Form::Key(_))
            || lead.trim_end_matches([' ', '*', '`']).ends_with(':');
        let starts_block = self.starts_block(first);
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
        is_any(word, IDENTITY_WORDS)
            || self.index.ids.is_noun(word)
            || has_any(&skill.id, &[word])
            || phase
                .and_then(|phase| phase.name.as_ref())
                .is_some_and(|name| has_any(name, &[word]))
            || word.len() <= 2 && !word.chars().all(char::is_alphabetic)
    }

    /// Whether the token is on the first line of a paragraph that is no list item.
    fn starts_block(&self, token: &Token) -> bool {
        let (doc, offset) = (&self.file.doc, token.span.start);
        doc.markdown().paragraph_at(offset).is_some_and(|text| {
            doc.line_number(text.span.start) == doc.line_number(offset) && text.item.is_none()
        })
    }

    fn runs_into_next_line(&self, token: &Token) -> bool {
        let next = self.in_paragraph(token).1.lines().nth(1).unwrap_or_default();
        let word = next.split_whitespace().next().unwrap_or_default();
        word.starts_with(char::is_lowercase) && !word.ends_with(':')
    }

    /// A table of one row, straight under the title.
    fn is_in_fact_box(&self, token: &Token) -> bool {
        let cell = self.file.doc.markdown().cell_at(token.span.start);
        cell.is_some_and(|(table, ..)| table.rows.len() == 1) && self.sections_before(token) == 0
    }

    /// How many headings after the title come before the token, up to two.
    pub(super) fn sections_before(&self, token: &Token) -> usize {
        let sections = self.file.doc.markdown().headings.iter().skip(1).take(2);
        sections.filter(|heading| heading.span.start <= token.span.start).count()
    }

    /// `description: "Phase 2: ..."`, as opposed to "Phase 2 output is read here".
    fn opens_field(&self, token: &Token) -> bool {
        let (before, after) = self.around(token);
        let key = before.trim_end_matches([' ', '"', '\'']).strip_suffix(':').unwrap_or_default();
        is_any(key, &["description", "title"]) && label_after(after).is_some()
    }

    /// `skill_id: "1.1"`. A key such as `source_skill` may hold another's id, but only a real one.
    fn own_id_field(&self, skill: &Skill, token: &Token) -> Option<Strength> {
        let before = self.around(token).0.trim_end_matches(['"', '\'']).trim_end();
        let key =
            match bare(before.strip_suffix([':', '='])?.trim_end().rsplit([' ', '{', ',']).next()?)
            {
                "const" => *inline_parents(before).first()?,
                key => key,
            };
        if self.is_id_key(skill, key) {
            return self.own_field(skill, token);
        }
        let is_nobodys = self.skill_with(&token.id.as_ref()?.0).is_none();
        self.own_field(skill, token)
            .filter(|_| is_nobodys && has_any(key, &["skill", "agent"]))
            .map(|_| Strength::Hint)
    }

    fn is_id_key(&self, skill: &Skill, key: &str) -> bool {
        skill.number_key.is_some_and(|own| slug(key) == own)
            || is_any(key, ID_KEYS)
            || self.index.ids.is_noun(key.strip_suffix("_id").unwrap_or(key))
    }

    fn is_schema_word(&self, skill: &Skill, key: &str) -> bool {
        key == "properties" || self.is_id_key(skill, key)
    }

    /// A field in the skill's own record, and not in an input or in a list.
    fn own_field(&self, skill: &Skill, token: &Token) -> Option<Strength> {
        let (doc, offset) = (&self.file.doc, token.span.start);
        let record = Record::at(doc, offset);
        if record.in_list {
            return None;
        }
        let before = self.around(token).0;
        let mut parents = [inline_parents(before), record.parents].concat();
        // In a schema, the value stands one level below its field.
        let is_schema = parents.last() == Some(&"properties");
        parents.retain(|parent| !(is_schema && self.is_schema_word(skill, parent)));
        let heading = doc.markdown().headings_over(offset).next();
        let heading = heading.map_or("", |heading| doc.slice(&heading.text));
        let (is_under_output, is_under_input) =
            (has_any(heading, OWN_RECORDS), has_any(heading, INPUTS));
        let is_under_other = is_about_another(heading);
        let is_own_parent = |parent: &&str| {
            has_any(parent, OWN_RECORDS) && !has_any(parent, OTHER_RECORDS)
                || slug(parent) == skill.slug
        };
        if !parents.iter().all(is_own_parent) {
            // The one key that a whole sample stands under may have any name.
            let is_wrapper = matches!(parents[..], [only] if !has_any(only, OTHER_RECORDS))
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

/// The last of the facts that share a line, as in "Role: critic · Phase 2". A cell keeps its label.
fn own_fact(before: &str, is_cell: bool) -> &str {
    let mut facts = before.rsplit(['·', '•', '|', '—', '–', ';']);
    facts.find(|fact| !is_cell || !fact.trim().is_empty()).unwrap_or_default()
}

/// "Orchard skill 1.1": a name, which may be the library's, and then labels that start with "skill".
fn is_branded(lead: &str, is_own: impl Fn((usize, &str)) -> bool) -> bool {
    let mut rest = words(lead).skip(1).peekable();
    rest.peek().is_some_and(|(_, word)| is_any(word, &["skill"])) && rest.all(is_own)
}

/// "Inputs" and "Builds on" are, but "What goes on record" is not.
fn is_about_another(heading: &str) -> bool {
    let last = words(heading).next_back().map(|(at, _)| at);
    words(heading).any(|(at, word)| {
        let is_passing = is_any(word, &["on", "for", "by"]) && Some(at) != last;
        is_any(word, OTHER_RECORDS) && !is_passing || is_any(word, &["hand"])
    })
}

/// Whether `value` is the skill's name, or its id but for the phase.
fn is_signature(skill: &Skill, value: &str) -> bool {
    let id = SkillNumber::parse(value, b".");
    let is_own_id =
        skill.number.as_ref().zip(id).is_some_and(|(own, (id, ..))| is_same_place(own, &id));
    is_own_id || value == skill.id || value == skill.slug
}

fn has_own_place(skill: &Skill, token: &Token) -> bool {
    let both = skill.number.as_ref().zip(token.id.as_ref());
    both.is_some_and(|(own, (id, _))| is_same_place(own, id))
}
