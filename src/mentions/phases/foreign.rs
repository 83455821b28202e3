//! Phases that are not the library's: a file's own steps, somebody's roadmap, a former numbering.

use super::names::label_after;
use super::tokens::{Form, Token};
use super::{Basis, Reader, Strength};
use crate::document::{Context, Span};
use crate::mentions::sample::Record;
use crate::wording::{has_any, is_any, pattern, words};

pattern!(
    PAST = r"(?i-u)\b(?:formerly|previously|originally|used to be|once|old|former|legacy|ex|renamed from|renumbered from|moved from|known as|was|were)(?: (?:called|numbered|labell?ed|named|in|as|the|skill))*[ :*_(`]*$|\b(?:in|under|before|until|prior to) (?:v|version )\d(?u:[^.;])*$|\bv\d(?:'s)?[ :]+$"
);
pattern!(
    OWNER = r#"(?i)(?:(?-u:\b)(?:client|customer|vendor|sponsor|user|partner|supplier|company|team|project|program|programme)(?:['’]s|s['’])|(?-u:\b)(?:their|his|her))(?: [a-z]+)? ["“'*]*$"#
);
pattern!(
    OWNED = r"(?i)^(?: of (?:their|an?|the [a-z]+['’]s)| \(?(?:weeks?|months?|days?|Q[1-4])| (?:clinical|trials?|study|rollout|power))(?-u:\b)"
);

/// The phases that a file defines for itself, with labels such as "## Phase 2: Draft".
#[derive(Default)]
pub(super) struct OwnSteps {
    /// The positions of the labels among the tokens, in order.
    labels: Vec<usize>,
    numbers: std::collections::BTreeSet<i32>,
    /// From the first label to the end of the last one's section.
    extent: Span,
}

impl OwnSteps {
    pub fn defines(&self, position: usize) -> bool {
        self.labels.binary_search(&position).is_ok()
    }

    /// Whether the token may refer to one of these steps.
    pub fn may_mean(&self, reader: &Reader, token: &Token) -> bool {
        self.numbers.contains(&token.number)
            || !self.labels.is_empty() && !reader.is_in_phased_skill()
    }

    /// Whether it may as well mean the library's phase: a phased skill uses both kinds.
    pub fn is_ambiguous(&self, reader: &Reader, token: &Token) -> bool {
        reader.is_in_phased_skill() && !self.extent.contains(&token.span.start)
    }
}

impl Reader<'_> {
    pub(super) fn is_past(&self, token: &Token) -> bool {
        let doc = &self.file.doc;
        let (before, after) = self.around(token);
        let column = doc
            .markdown()
            .cell_at(token.span.start)
            .map_or("", |(table, _, column)| doc.slice(&table.header.cells[column]));
        let is_version = |word: &str| {
            word.strip_prefix(['v', 'V']).is_some_and(|rest| rest.parse::<u8>().is_ok())
        };
        let is_old_column =
            has_any(column, &["old", "was", "former", "formerly", "previous", "before", "legacy"])
                || words(column).any(|(_, word)| is_version(word));
        let is_dated = after.split(['.', ';', ',']).next().is_some_and(|rest| {
            let rest: Vec<&str> = words(rest).map(|(_, word)| word).take(2).collect();
            matches!(rest[..], ["in" | "under", version] if is_version(version))
        });
        let under_history = || {
            doc.markdown().headings_over(token.span.start).any(|heading| {
                has_any(doc.slice(&heading.text), &["changelog"])
                    || doc.slice(&heading.text).to_ascii_lowercase().ends_with("version history")
            })
        };
        self.file.is_history
            || is_old_column
            || is_dated
            || PAST.is_match(before)
            || under_history()
    }

    pub(super) fn is_someone_elses(&self, token: &Token) -> bool {
        let (before, after) = self.around(token);
        let in_roadmap = || {
            let parents = Record::at(&self.file.doc, token.span.start).parents;
            parents.iter().any(|parent| {
                has_any(
                    parent,
                    &["roadmap", "rollout", "timeline", "client", "customer", "milestones"],
                )
            })
        };
        OWNER.is_match(before)
            || OWNED.is_match(after) && self.speaker(token).is_none()
            || matches!(token.form, Form::Key(_))
                && self.file.doc.context(token.span.start) == Context::CodeBlock
                && in_roadmap()
    }

    /// A rising run of labels is the file's own unless most of them bear the library's names.
    pub(super) fn own_steps(&self) -> OwnSteps {
        let labels: Vec<usize> =
            (0..self.tokens.len()).filter(|position| self.is_label(*position)).collect();
        let mut own = OwnSteps::default();
        for run in labels.chunk_by(|a, b| self.tokens[*a].number <= self.tokens[*b].number) {
            let proofs: Vec<_> = run.iter().map(|position| self.proof(*position)).collect();
            let is_certain = |index: usize| {
                proofs[index].as_ref().is_some_and(|proof| {
                    proof.strength == Strength::Certain || matches!(proof.basis, Basis::Chain(_))
                })
            };
            let agrees = |index: usize| {
                proofs[index]
                    .as_ref()
                    .is_some_and(|proof| proof.phase == self.tokens[run[index]].number)
            };
            let agrees =
                |index: usize| agrees(index) || self.echoes_its_name(&self.tokens[run[index]]);
            let open: Vec<usize> = (0..run.len()).filter(|index| !is_certain(*index)).collect();
            let named = proofs.iter().flatten().count();
            let agreeing =
                (0..run.len()).filter(|index| agrees(*index) || is_certain(*index)).count();
            let is_ours = agreeing * 2 > run.len()
                || named * 2 > run.len() && named * 2 > self.library.phases.all.len();
            let numbers: Vec<i32> =
                run.iter().map(|position| self.tokens[*position].number).collect();
            // Nobody numbers their own steps 2, 4, 6.
            let is_selection = numbers[0] > 1
                && numbers.windows(2).any(|pair| pair[1] > pair[0] + 1)
                && numbers.iter().all(|number| self.library.phases.get(*number).is_some());
            let starts_at_one =
                open.first().is_some_and(|first| self.tokens[run[*first]].number <= 1);
            if open.len() < 2
                || is_selection
                || is_ours
                    && !(starts_at_one
                        && open.iter().all(|index| proofs[*index].is_none() && !agrees(*index)))
            {
                continue;
            }
            own.labels.extend(open.iter().map(|index| run[*index]));
        }
        own.numbers = own.labels.iter().map(|position| self.tokens[*position].number).collect();
        if let Some((first, last)) = own.labels.first().zip(own.labels.last()) {
            let (start, end) = (self.tokens[*first].whole.start, self.tokens[*last].span.start);
            let section = self.file.doc.markdown().headings_over(end).next();
            own.extent =
                start..section.map_or(self.file.doc.text.len(), |heading| heading.section.end);
        }
        own
    }

    /// Whether the token opens a heading, a list item, a table row or a line of a diagram, and is
    /// followed by a title.
    fn is_label(&self, position: usize) -> bool {
        let token = &self.tokens[position];
        let (before, after) = self.around(token);
        let is_heading = self.file.doc.markdown().heading_at(token.span.start).is_some();
        let opens_line = words(before).all(|(_, word)| word.len() == 1 || is_any(word, &["phase"]));
        let has_title = is_heading
            || label_after(after).is_some()
            || after.starts_with(['.', '*']) && before.ends_with("**");
        let is_prose_or_code = self.file.doc.context(token.span.start) != Context::Frontmatter;
        matches!(token.form, Form::Word | Form::Cell(_))
            && opens_line
            && has_title
            && is_prose_or_code
            && !self.follows_phase(position + 1)
            && self.declaration(token).is_none()
    }

    fn is_in_phased_skill(&self) -> bool {
        self.library.skill_of(self.file).is_some_and(|skill| skill.phase.is_some())
    }
}
