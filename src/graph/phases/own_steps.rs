//! The phases that a file defines for itself, with labels such as "## Phase 2: Draft".

use std::collections::BTreeSet;

use super::names::label_after;
use super::number::Number;
use super::{Basis, Reader, Strength};
use crate::english::phases::{PHASE, spoken};
use crate::summary::phases::Form;
use crate::syntax::{Context, Span};

#[derive(Default)]
pub(super) struct OwnSteps {
    /// The positions of the labels among the tokens, in order.
    labels: Vec<usize>,
    numbers: BTreeSet<i32>,
    /// From the first label to the end of the last one's section.
    extent: Span,
}

/// What ties one label to the library's phases.
struct Label {
    position: usize,
    number: i32,
    has_proof: bool,
    is_certain: bool,
    /// Its title is, or is like, the library's name for its number.
    agrees: bool,
}

impl OwnSteps {
    pub fn defines(&self, position: usize) -> bool {
        self.labels.binary_search(&position).is_ok()
    }

    /// Whether the number may refer to one of these steps.
    pub fn may_mean(&self, reader: &Reader, number: &Number) -> bool {
        self.numbers.contains(&number.number)
            || !self.labels.is_empty() && !reader.is_in_phased_skill()
    }

    /// Whether it may as well mean the library's phase: a phased skill uses both kinds.
    pub fn is_ambiguous(&self, reader: &Reader, number: &Number) -> bool {
        reader.is_in_phased_skill() && !self.extent.contains(&number.span.start)
    }
}

impl Reader<'_> {
    /// A rising run of labels is the file's own unless most of them bear the library's names.
    pub(super) fn own_steps(&self) -> OwnSteps {
        let positions = (0..self.numbers.len()).filter(|position| self.is_label(*position));
        let labels: Vec<Label> = positions.map(|position| self.label(position)).collect();
        let runs = labels.chunk_by(|a, b| a.number <= b.number);
        let own: Vec<&Label> = runs.flat_map(|run| self.own_in(run)).collect();
        let ends = own.first().zip(own.last());
        OwnSteps {
            labels: own.iter().map(|label| label.position).collect(),
            numbers: own.iter().map(|label| label.number).collect(),
            extent: ends.map_or(0..0, |(first, last)| self.extent(first, last)),
        }
    }

    fn label(&self, position: usize) -> Label {
        let (number, proof) = (&self.numbers[position], self.proof(position));
        Label {
            position,
            number: number.number,
            has_proof: proof.is_some(),
            is_certain: proof.as_ref().is_some_and(|proof| {
                proof.strength == Strength::Certain || matches!(proof.basis, Basis::Chain(_))
            }),
            agrees: proof.is_some_and(|proof| proof.phase == number.number)
                || self.index.names.echoes(number.number, number.after()),
        }
    }

    /// The labels of one run that are the file's own.
    fn own_in<'l>(&self, run: &'l [Label]) -> Vec<&'l Label> {
        let open: Vec<&Label> = run.iter().filter(|label| !label.is_certain).collect();
        if open.len() < 2 || self.is_selection(run) {
            return Vec::new();
        }
        let stands_apart =
            open[0].number <= 1 && open.iter().all(|label| !label.has_proof && !label.agrees);
        if stands_apart || !self.is_mostly_ours(run) { open } else { Vec::new() }
    }

    fn is_mostly_ours(&self, run: &[Label]) -> bool {
        let agreeing = run.iter().filter(|label| label.agrees || label.is_certain).count();
        let named = run.iter().filter(|label| label.has_proof).count();
        agreeing * 2 > run.len() || named * 2 > run.len().max(self.library.phases.all.len())
    }

    /// Nobody numbers their own steps 2, 4, 6.
    fn is_selection(&self, run: &[Label]) -> bool {
        run[0].number > 1
            && run.windows(2).any(|pair| pair[1].number > pair[0].number + 1)
            && run.iter().all(|label| self.library.phases.get(label.number).is_some())
    }

    fn extent(&self, first: &Label, last: &Label) -> Span {
        let doc = &self.file.doc;
        let section = doc.markdown().headings_over(self.numbers[last.position].span.start).next();
        let end = section.map_or(doc.text.len(), |heading| heading.section.end);
        self.numbers[first.position].whole.start..end
    }

    /// Whether the number opens a heading, a sentence, a table row or a line of a diagram, and is
    /// followed by a title.
    fn is_label(&self, position: usize) -> bool {
        let number = &self.numbers[position];
        let (text, after) = (&self.file.doc.text, number.after());
        let is_heading = self.file.doc.markdown().heading_at(number.span.start).is_some();
        let opens_line = spoken(number.before()).all(|word| word.len() == 1 || PHASE.is(word));
        let has_title = is_heading
            || label_after(after).is_some()
            || text[number.whole.end..].starts_with(['.', '*'])
                && text[..number.whole.start].ends_with("**");
        let is_prose_or_code = self.file.doc.context(number.span.start) != Context::Frontmatter;
        matches!(number.form, Form::Word | Form::Cell)
            && opens_line
            && has_title
            && is_prose_or_code
            && !self.follows_phase(position + 1)
            && self.declaration(number).is_none()
            && self.row_contract(number).is_none()
    }

    fn is_in_phased_skill(&self) -> bool {
        self.library.skill_of(self.file).is_some_and(|skill| skill.phase.is_some())
    }
}
