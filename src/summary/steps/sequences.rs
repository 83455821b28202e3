//! Gathers headings, bold labels and list items into the sequences in which they count on.

use rustc_hash::FxHashMap;

use super::{Citation, Noun, Ordinal, Sequence, Shape, Step};
use crate::syntax::{Document, Heading, Span};
use crate::wording::bare;

const SEPARATORS: [char; 8] = [':', '：', '—', '–', '-', '.', ')', '·'];
/// How many of the latest sequences a step may go on from.
const RECENT: usize = 12;
/// A longer run of steps, or a file with more sequences, is data. Only the first so many are read.
const MOST_STEPS: usize = 120;
const MOST_SEQUENCES: usize = 200;

/// What the steps of one sequence have in common: shape, noun, the heading above, and depth.
type Place = (Shape, Option<Noun>, Option<usize>, usize);

/// Takes the citations that define a step out of `citations`.
pub(super) fn find(doc: &Document, citations: &mut Vec<Citation>) -> Vec<Sequence> {
    let (markdown, mut gathered) = (doc.markdown(), Gathered::default());
    for heading in &markdown.headings {
        let entry = entry_in(citations, &heading.text);
        let found = worded(doc, entry, heading.text.end, &heading.section);
        if let Some(step) = found.or_else(|| numeral(doc, heading)) {
            let noun = entry.first().map(|entry| entry.noun);
            gathered.add((Shape::Heading, noun, heading.parent, heading.level), step);
        }
    }
    let headed: Vec<Noun> = gathered.sequences.iter().filter_map(|it| it.noun).collect();
    for entry in citations.chunk_by(|a, b| a.phrase == b.phrase) {
        // Beside headings, a list of labels is an overview of those.
        let is_overview = |shape| shape == Shape::Bullet && headed.contains(&entry[0].noun);
        if let Some((place, step)) = label(doc, entry).filter(|(place, _)| !is_overview(place.0)) {
            gathered.add(place, step);
        }
    }
    let mut sequences = gathered.sequences;
    let steps = sequences.iter().flat_map(|sequence| &sequence.steps);
    let mut defining: Vec<usize> = steps.map(|step| step.ordinal.span.start).collect();
    defining.sort_unstable();
    citations.retain(|citation| {
        let next = defining.partition_point(|start| *start < citation.phrase.start);
        !defining.get(next).is_some_and(|start| citation.phrase.contains(start))
    });
    sequences.extend(lists(doc));
    sequences.sort_by_key(|sequence| sequence.first().body.start);
    sequences.truncate(MOST_SEQUENCES);
    sequences.iter_mut().for_each(|sequence| sequence.steps.truncate(MOST_STEPS));
    sequences
}

#[derive(Default)]
struct Gathered {
    sequences: Vec<Sequence>,
    open: FxHashMap<Place, usize>,
}

impl Gathered {
    fn add(&mut self, place: Place, step: Step) {
        let ((shape, noun, ..), all) = (place, &mut self.sequences);
        let leads_up = |index: &usize| {
            let (sequence, last) = (&all[*index], all[*index].last());
            (sequence.shape, sequence.noun) == (shape, noun)
                && last.last() + 1 == step.number()
                && (shape != Shape::Heading || !last.body.contains(&step.body.start))
        };
        let goes_on =
            |index: &usize| step.number() > 1 || all[*index].last().last() <= step.number();
        let open = self.open.get(&place).copied();
        // A procedure may run on under the next heading, or after a stray sample.
        let is_settled = |index: &usize| {
            all[*index].steps.len() > 1
                || all[*index].last().number() > 0 && !all[*index].last().ordinal.is_part()
        };
        let chosen = (open.filter(|index| leads_up(index) || is_settled(index) && goes_on(index)))
            .or_else(|| {
                (0..all.len()).rev().take(RECENT).filter(|_| step.number() > 1).find(leads_up)
            })
            .or(open.filter(goes_on));
        let index = chosen.unwrap_or_else(|| {
            all.push(Sequence { noun, shape, steps: Vec::new() });
            all.len() - 1
        });
        if let Some(last) = all[index].steps.last_mut() {
            last.body.end = last.body.end.min(step.body.start);
        }
        all[index].steps.push(step);
        self.open.insert(place, index);
    }
}

/// The numbers of the phrase that opens `text`.
fn entry_in<'a>(citations: &'a [Citation], text: &Span) -> &'a [Citation] {
    let rest = &citations[citations.partition_point(|cited| cited.phrase.start < text.start)..];
    let first = rest.chunk_by(|a, b| a.phrase == b.phrase).next().unwrap_or_default();
    if first.first().is_some_and(|it| it.is_entry && it.phrase.end <= text.end) {
        first
    } else {
        &[]
    }
}

fn worded(doc: &Document, entry: &[Citation], title_end: usize, body: &Span) -> Option<Step> {
    let first = entry.first()?;
    let rest = doc.text.get(first.phrase.end..title_end)?.trim_start_matches([' ', '*', '\u{a0}']);
    Some(Step {
        ordinal: first.ordinal.clone(),
        end: entry[1..].last().map(|last| last.ordinal.clone()),
        total: first.total.clone(),
        title: title(doc, rest),
        is_qualified: !rest.starts_with(SEPARATORS) && rest.contains([':', '—', '–']),
        body: body.clone(),
    })
}

/// "3. Test", "3b) Test" or "3-4. Test".
fn numeral(doc: &Document, heading: &Heading) -> Option<Step> {
    let text = doc.slice(&heading.text).trim_start_matches(|c: char| {
        c == '*' || !c.is_ascii() && !c.is_alphanumeric() || c == ' '
    });
    let ordinal = Ordinal::at(doc, doc.span_of(text).start)?;
    let after = |ordinal: &Ordinal| doc.text.get(ordinal.end..heading.text.end);
    let end = after(&ordinal)?.strip_prefix(['-', '–']).map(|rest| doc.span_of(rest).start);
    let end = end.and_then(|at| Ordinal::at(doc, at)).filter(|end| end.number > ordinal.number);
    let rest = after(end.as_ref().unwrap_or(&ordinal))?;
    (rest.starts_with(['.', ')', ':']) || ordinal.is_part()).then(|| Step {
        ordinal,
        end,
        total: None,
        title: title(doc, rest),
        is_qualified: false,
        body: heading.section.clone(),
    })
}

/// "**Step 3: Test**" or "**Step 3:** Test", opening a paragraph.
fn label(doc: &Document, entry: &[Citation]) -> Option<(Place, Step)> {
    let (first, markdown) = (entry.first().filter(|first| first.is_entry)?, doc.markdown());
    let paragraph = markdown.paragraph_at(first.phrase.start)?;
    let (bold, _) = doc.slice(&paragraph.span).strip_prefix("**")?.split_once("**")?;
    let heading = markdown.headings_over(first.phrase.start).next();
    let end = match paragraph.item {
        Some(item) => markdown.items[item].span.end,
        None => heading.map_or(doc.text.len(), |heading| heading.section.end),
    };
    let mut step = worded(doc, entry, doc.span_of(bold).end, &(paragraph.span.start..end))?;
    if !step.is_qualified
        && doc.text[first.phrase.end..].trim_start().starts_with(char::is_alphanumeric)
    {
        return None;
    }
    if step.title.is_empty() {
        step.title = super::title_after(doc, first).unwrap_or(step.title);
    }
    let above = heading.map(|heading| heading.span.start);
    let shape = if paragraph.item.is_some() { Shape::Bullet } else { Shape::Label };
    Some(((shape, Some(first.noun), above, 0), step))
}

/// The ordered lists. One that resumes after a code block or a note is part of the list before it.
fn lists(doc: &Document) -> Vec<Sequence> {
    let markdown = doc.markdown();
    let mut lists: Vec<Sequence> = Vec::new();
    let mut open: FxHashMap<Option<usize>, (usize, usize)> = FxHashMap::default();
    for item in markdown.items.iter().filter(|item| item.ordered) {
        let text = doc.slice(&item.span).trim_start();
        let Some(ordinal) = Ordinal::at(doc, doc.span_of(text).start) else { continue };
        let rest = doc.text[ordinal.end..item.span.end].trim_start_matches(['.', ')', ' ']);
        let bold = rest.strip_prefix("**").and_then(|rest| rest.split_once("**"));
        let title = title(doc, bold.map_or(&rest[..0], |(bold, _)| bold));
        let body = item.span.clone();
        let step = Step { ordinal, end: None, total: None, title, is_qualified: false, body };
        let section = |at| markdown.headings.partition_point(|heading| heading.span.start <= at);
        let goes_on = |(list, index): &(usize, usize)| {
            let last = lists[*index].last();
            let is_beside = || section(last.body.start) == section(step.body.start);
            *list == item.list && step.number() >= last.number().min(2)
                || step.number() > 1 && (last.number() + 1 == step.number() || is_beside())
        };
        let index =
            open.get(&item.parent).copied().filter(goes_on).map_or(lists.len(), |open| open.1);
        if index == lists.len() {
            lists.push(Sequence { noun: None, shape: Shape::Item, steps: Vec::new() });
        }
        lists[index].steps.push(step);
        open.insert(item.parent, (item.list, index));
    }
    for list in lists.iter_mut().filter(|list| list.steps.len() > 1) {
        let first = list.first().number();
        if list.steps.iter().all(|step| step.number() == first) {
            list.shape = Shape::UncountedItem;
            list.steps
                .iter_mut()
                .zip(first..)
                .for_each(|(step, shown)| step.ordinal.number = shown);
        }
    }
    lists
}

fn title(doc: &Document, text: &str) -> Span {
    doc.span_of(bare(bare(text).trim_start_matches(SEPARATORS).trim_end_matches([':', '.'])))
}
