//! A skill speaking of itself: its title, its identity line, its role prompt and its own output.

use super::ids::is_same_place;
use super::tokens::{Form, Token};
use super::{Basis, Proof, Reader, Strength};
use crate::document::Context;
use crate::library::Skill;
use crate::mentions::sample::Record;
use crate::wording::{bare, has_any, is_any, pattern, slug, words};

pattern!(
    SPEAKER = r"(?i-u)(?:\byou(?: are|'re| act as| serve as| work as)|\b(?:act|acting|serve|serving) as|\bi am|(?:^|[.>] *)as) (?:the|an?|our|its) (?:\w+'s |[A-Z]{2,} )?[*_]*$"
);
pattern!(
    MEMBERSHIP = r"(?i-u)(?:\bthis (?:skill|agent|persona|step|leaf)|\byou) (?:is |are )?(?:belongs? to|sits? in|part of|lives in|operates? in|runs? (?:in|during)|works? in|the (?:first|last|final|\w+ing) \w+ (?:of|in)|an?) [*_]*$|\bthis is (?:an?|the) [*_]*$"
);
pattern!(
    BOUNDARY = r"(?i-u)\bthis (?:skill|agent|step) (?:opens|closes|ends|starts|begins|completes|concludes) [*_]*$"
);

pattern!(
    ROLE = r"(?i-u)(?:\byou are|\bact as|\bthis skill is|\bthis is|\bas an?\b)((?: [\w.,'-]+){0,7}) [*_]*$"
);
pattern!(OWN_PHASE = r"(?i-u)\b(?:your|this|the current) phase(?: is|,|:)? \(?$");

/// Words by which a role is about another phase: "you are the check on the Phase 4 agents".
const RELATIONS: &[&str] = &[
    "on", "to", "from", "before", "after", "between", "with", "by", "into", "than", "not", "check",
    "reader", "reading", "reviewer", "reviewing", "auditor", "consumer", "bridge", "link", "input",
    "gate", "gatekeeper", "successor", "who", "that", "used", "needed", "read", "consumed",
    "required", "called", "preparing", "prerequisite",
];
/// Words that may stand beside a number in a line that only says which skill this is.
const IDENTITY_WORDS: &[&str] = &[
    "phase", "skill", "id", "step", "leaf", "lane", "track", "number", "position", "part", "of",
    "in", "belongs", "to",
];
const OWN_RECORDS: &[&str] = &[
    "output", "outputs", "result", "metadata", "meta", "header", "provenance", "returns",
    "response", "emits", "produces",
];

const INBOUND: &[&str] = &[
    "input", "inputs", "upstream", "downstream", "previous", "prior", "next", "source", "target",
    "from", "to", "handoff", "consumer", "consumes",
];

impl Reader<'_> {
    pub(super) fn by_itself(&self, position: usize) -> Option<Proof> {
        let (own, token) = (self.own_skill()?, &self.tokens[position]);
        let skill = &self.library.skills[own];
        let id_holder =
            if self.follows_phase(position + 1) { &self.tokens[position + 1] } else { token };
        if id_holder.id.is_some() && !has_own_place(skill, id_holder)
            || self.tokens.get(position + 1).is_some_and(|next| next.form == Form::Continued)
        {
            return None;
        }
        let strength = match (&token.form, self.file.doc.context(token.span.start)) {
            (Form::Key(key), Context::CodeBlock | Context::Frontmatter) => self.own_field(
                skill,
                token,
                self.file.doc.slice(key),
                &[
                    "phase", "phase_number", "phase_id", "current_phase", "this_phase",
                    "produced_in_phase",
                ],
            ),
            (Form::Word, Context::Frontmatter) => {
                self.opens_field(token).then_some(Strength::Certain)
            }
            (Form::Word | Form::Key(_), Context::Prose | Context::CodeSpan) => {
                self.identity(skill, token, id_holder).or_else(|| self.speaker(token))
            }
            (Form::Word, _) => self.speaker(token),
            (Form::Cell(_), _) => {
                let table = self.file.doc.markdown().cell_at(token.span.start)?.0;
                (table.rows.len() == 1 && self.sections_before(token) == 0)
                    .then_some(Strength::Likely)
            }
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
        let before = self.around(token).0.trim_end_matches([' ', '"', '\'']);
        let strength = match self.file.doc.context(token.span.start) {
            Context::CodeBlock | Context::Frontmatter => {
                let key = bare(before.strip_suffix(':')?.rsplit([' ', '{', ',']).next()?);
                self.own_field(
                    skill,
                    token,
                    key,
                    &[
                        "skill_id", "skillid", "skill-id", "skill", "id", "skill_number",
                        "produced_by", "agent_id",
                    ],
                )
            }
            _ if has_any(before.rsplit(['.', ';']).next()?, &["this"])
                && before.to_ascii_lowercase().ends_with("this skill (") =>
            {
                Some(Strength::Certain)
            }
            _ => self.identity(skill, token, token).or_else(|| {
                ["you are skill", "this is skill"]
                    .iter()
                    .any(|lead| before.to_ascii_lowercase().ends_with(lead))
                    .then_some(Strength::Certain)
            }),
        };
        self.skill_proof(own, Basis::Itself, strength?)
    }

    /// The title, or a line near it that says nothing but which skill this is.
    fn identity(&self, skill: &Skill, first: &Token, last: &Token) -> Option<Strength> {
        let (doc, markdown) = (&self.file.doc, self.file.doc.markdown());
        let offset = first.span.start;
        let (before, after) = doc.around(&(first.whole.start..last.whole.end));
        let own_words = format!(
            "{} {}",
            skill.id,
            skill
                .phase
                .as_ref()
                .and_then(|placed| self.library.phases.get(placed.number)?.name.as_deref())
                .unwrap_or_default()
        );
        let is_own_word = |word: &str| {
            is_any(word, IDENTITY_WORDS)
                || has_any(&own_words, &[word])
                || word.len() <= 2 && !word.chars().all(char::is_alphabetic)
        };
        // Several facts may share the line: "Role: critic · Phase 2".
        let lead = before
            .rsplit(['·', '•', '|', '—', '–', ';'])
            .find(|part| markdown.cell_at(offset).is_none() || !part.trim().is_empty())
            .unwrap_or_default();
        if !words(lead).all(|(_, word)| is_own_word(word)) {
            return None;
        }
        let rest = after.trim_start_matches([')', '*', '_', '`', ']', ' ']);
        let runs_on = rest
            .starts_with(|c: char| c.is_alphanumeric() || matches!(c, '\'' | '’' | '→'))
            && !words(rest).take(1).all(|(_, word)| is_own_word(word));
        let heading = markdown.heading_at(offset);
        let is_title = heading.is_some_and(|heading| heading.span == markdown.headings[0].span);
        let sections_before = self.sections_before(first);
        let has_id = last.id.is_some();
        let is_alone = words(rest).all(|(_, word)| is_own_word(word));
        let is_keyed = matches!(first.form, Form::Key(_))
            || lead.trim_end_matches([' ', '*', '`']).ends_with(':');
        let starts_block = markdown.paragraph_at(offset).is_some_and(|text| {
            doc.line_number(text.span.start) == doc.line_number(offset) && text.item.is_none()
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

    /// "You are the Phase 2 analyst", "this skill belongs to Phase 2".
    pub(super) fn speaker(&self, token: &Token) -> Option<Strength> {
        let (before, after) = self.around(token);
        let next = words(after).next().map_or("", |(_, word)| word);
        // "You are the Phase 2 auditor" may be said by a later skill that audits phase 2.
        let is_about_it = is_any(
            next,
            &[
                "s", "output", "outputs", "reviewer", "auditor", "consumer", "liaison", "notes",
                "results", "findings", "team",
            ],
        );
        if SPEAKER.is_match(before) {
            Some(if is_about_it { Strength::Hint } else { Strength::Certain })
        } else if MEMBERSHIP.is_match(before) && !is_about_it {
            Some(Strength::Likely)
        } else {
            let article = words(before).next_back().map_or("", |(_, word)| word);
            let is_kind = is_any(next, &["skill", "agent", "leaf"]);
            if is_kind && is_any(article, &["this"]) || OWN_PHASE.is_match(before) {
                return Some(Strength::Certain);
            }
            let is_role = ROLE
                .captures(before)
                .is_some_and(|found| !has_any(&found[1], RELATIONS) && !found[1].contains(". "));
            let is_summary = is_kind
                && words(before).count() <= 1
                && is_any(article, &["a", ""])
                && self.sections_before(token) <= 1;
            (is_role && !is_about_it || is_summary || BOUNDARY.is_match(before))
                .then_some(Strength::Hint)
        }
    }

    /// How many headings after the title come before the token, up to two.
    fn sections_before(&self, token: &Token) -> usize {
        self.file
            .doc
            .markdown()
            .headings
            .iter()
            .skip(1)
            .take(2)
            .filter(|heading| heading.span.start <= token.span.start)
            .count()
    }

    /// `description: "Phase 2: ..."`, as opposed to "Phase 2 output is read here".
    fn opens_field(&self, token: &Token) -> bool {
        let (before, after) = self.around(token);
        let key = before.trim_end_matches([' ', '"', '\'']).strip_suffix(':').unwrap_or_default();
        is_any(key, &["description", "title"]) && super::names::label_after(after).is_some()
    }

    /// A field called one of `keys` in the skill's own record, and not in an input or in a list.
    fn own_field(
        &self,
        skill: &Skill,
        token: &Token,
        key: &str,
        keys: &[&str],
    ) -> Option<Strength> {
        let doc = &self.file.doc;
        let record = Record::at(doc, token.span.start);
        let on_line = self
            .around(token)
            .0
            .split_once('{')
            .map(|(key, _)| bare(key.trim_end_matches([':', ' '])))
            .filter(|key| !key.is_empty());
        let parents: Vec<&str> =
            on_line.into_iter().chain(record.parents.iter().copied()).collect();
        let is_own_parent = |parent: &&str| {
            has_any(parent, OWN_RECORDS) && !has_any(parent, INBOUND) || slug(parent) == skill.slug
        };
        if !is_any(key, keys) || record.in_list {
            return None;
        }
        let heading = doc
            .markdown()
            .headings_over(token.span.start)
            .next()
            .map_or("", |heading| doc.slice(&heading.text));
        let names_itself =
            record.fields.iter().any(|field| field.value == skill.id || field.value == skill.slug);
        if !parents.iter().all(is_own_parent) {
            // The one key that a whole sample stands under may have any name.
            let is_wrapper = parents.len() == 1
                && !has_any(parents[0], INBOUND)
                && has_any(heading, OWN_RECORDS);
            return is_wrapper.then_some(Strength::Hint);
        }
        let is_output = !parents.is_empty()
            || has_any(heading, OWN_RECORDS) && !has_any(heading, &["input", "inputs"]);
        if names_itself || is_output || doc.context(token.span.start) == Context::Frontmatter {
            return Some(Strength::Certain);
        }
        (!has_any(heading, &["input", "inputs"]) || has_any(heading, OWN_RECORDS))
            .then_some(Strength::Hint)
    }
}

fn has_own_place(skill: &Skill, token: &Token) -> bool {
    skill
        .number
        .as_ref()
        .zip(token.id.as_ref())
        .is_some_and(|(own, (id, _))| is_same_place(own, id))
}
