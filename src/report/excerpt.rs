//! The pieces of a file that are shown: a line, or of a long line the part that matters.

use super::Place;
use super::text::{shortened, visible};
use crate::change::splice;
use crate::syntax::{Document, Span};

/// A line of up to this many bytes is shown whole.
const WHOLE_LINE: usize = 160;
/// How much of a longer line is shown on each side of a range, and of the range itself.
const MARGIN: usize = 60;
/// How many lines of an edit are shown on each side.
const EDIT_LINES: usize = 6;

/// One line's worth of text, safe to print.
pub(super) struct Excerpt<'a> {
    /// What it was cut for.
    pub place: &'a Place,
    pub text: String,
    window: Span,
    lead: &'static str,
}

/// The lines that some neighbouring edits touch, before and after.
pub(super) struct Hunk<'a> {
    pub place: &'a Place,
    pub old: Vec<String>,
    pub new: Vec<String>,
}

impl<'a> Excerpt<'a> {
    /// Shows the line on which `place` starts.
    pub fn new(place: &'a Place) -> Self {
        let (doc, start) = (&*place.doc, place.span.start);
        let line = doc.line_at(start);
        let start = start.clamp(line.start, line.end);
        let end =
            doc.text.floor_char_boundary(place.span.end.min(start + MARGIN)).clamp(start, line.end);
        let (lead, window, tail) = window(doc, start..end);
        let text = format!("{lead}{}{tail}", visible(doc.slice(&window)));
        Self { place, text, window, lead }
    }

    pub fn shows(&self, place: &Place) -> bool {
        place.path == self.place.path && self.window.contains(&place.span.start)
    }

    /// Where as much of `place` as is shown lies in `text`.
    pub fn range_of(&self, place: &Place) -> Span {
        let Span { start, end } = self.window;
        let moved = |offset: usize| {
            self.lead.len() + visible(&place.doc.text[start..offset.clamp(start, end)]).len()
        };
        moved(place.span.start)..moved(place.span.end)
    }
}

/// The edits of one fix as old and new lines.
pub(super) fn hunks(edits: &[(Place, String)]) -> impl Iterator<Item = Hunk<'_>> {
    let are_neighbours = |(a, _): &(Place, String), (b, _): &(Place, String)| {
        a.path == b.path
            && a.end.line == b.start.line
            && (a.span.end..a.span.end + MARGIN).contains(&b.span.start)
    };
    edits.chunk_by(are_neighbours).map(|edits| {
        let (place, last) = (&edits[0].0, &edits[edits.len() - 1].0);
        let (lead, window, tail) = window(&place.doc, place.span.start..last.span.end);
        let moved = edits.iter().map(|(at, text)| {
            (at.span.start - window.start..at.span.end - window.start, text.as_str())
        });
        let old = place.doc.slice(&window);
        let [old, new] = [old, &splice(old, moved)].map(|text| format!("{lead}{text}{tail}"));
        let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
        let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[same_start..], &new[same_start..]);
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        let [old, new] = [old, new].map(|lines| printable(&lines[..lines.len() - same_end]));
        Hunk { place, old, new }
    })
}

/// `span` widened to whole lines, or by a margin on long ones, with an ellipsis for each cut side.
fn window(doc: &Document, span: Span) -> (&'static str, Span, &'static str) {
    let (first, last) = (doc.line_at(span.start), doc.line_at(span.end));
    let reach = |line: &Span| if line.len() <= WHOLE_LINE { WHOLE_LINE } else { MARGIN };
    let start =
        doc.text.ceil_char_boundary(span.start.saturating_sub(reach(&first))).max(first.start);
    let end = doc.text.floor_char_boundary(span.end + reach(&last)).min(last.end);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    (mark(start > first.start), start.min(span.start)..end.max(span.end), mark(end < last.end))
}

fn printable(lines: &[&str]) -> Vec<String> {
    let shown = lines
        .iter()
        .take(EDIT_LINES)
        .map(|line| visible(&shortened(line, 2 * WHOLE_LINE)).into_owned());
    shown.chain((lines.len() > EDIT_LINES).then(|| "…".to_owned())).collect()
}
