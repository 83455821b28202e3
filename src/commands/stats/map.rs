//! Which part uses which, drawn as a ring. Names radiate from it, so that none can hide another.

use std::f64::consts::TAU;
use std::fmt::Write;

use indexmap::IndexSet;

use super::{Part, Stats};
use crate::generated::catalog::escape::html_text;
use crate::wording::thousands;

/// With more names than this, they are too small to read on a screen.
const MOST_SHOWN: usize = 160;
/// The length of ring for each name, and the widest that one of its letters is.
const PITCH: f64 = 15.0;
const LETTER: f64 = 6.8;
const LONGEST_NAME: usize = 34;
const SMALLEST_RADIUS: f64 = 150.0;
/// The style sheet has this many.
const COLOURS: usize = 8;

struct Ring<'a> {
    stats: &'a Stats,
    /// The parts that are drawn, in order around the ring.
    shown: IndexSet<usize>,
    angles: Vec<f64>,
    radius: f64,
}

pub(super) fn figure(stats: &Stats) -> String {
    let links = |id: &usize| stats.parts[*id].uses.len() + stats.parts[*id].used_by.len();
    let mut ids: Vec<usize> = (0..stats.parts.len()).filter(|id| links(id) > 0).collect();
    if ids.is_empty() {
        return "<p>No skill, agent or command names another.</p>\n".into();
    }
    let (linked, alone) = (ids.len(), stats.parts.len() - ids.len());
    ids.sort_by_key(|id| std::cmp::Reverse(links(id)));
    ids.truncate(MOST_SHOWN);
    ids.sort_by_key(|id| (sector(&stats.parts[*id]), *id));
    let mut caption = "Point at a name to see what it <span class=\"out\">uses</span> and what it \
        is <span class=\"in\">used by</span>; click for its row. A dot's area is its tokens on use, \
        and its colour is its plugin or phase."
        .to_owned();
    if linked > MOST_SHOWN {
        let _ = write!(caption, " These are the {MOST_SHOWN} with the most links, of {linked}.");
    }
    if alone > 0 {
        let _ = write!(caption, " Not drawn: {alone} without any link.");
    }
    format!("<p class=\"about\">{caption}</p>\n{}", Ring::new(stats, ids).svg())
}

/// Parts with the same sector lie together.
fn sector(part: &Part) -> (&str, Option<i32>) {
    (&part.plugin, part.phase)
}

impl<'a> Ring<'a> {
    fn new(stats: &'a Stats, ids: Vec<usize>) -> Self {
        let mut places = Vec::new();
        let mut next = 0.0;
        for run in ids.chunk_by(|a, b| sector(&stats.parts[*a]) == sector(&stats.parts[*b])) {
            places.extend((0..run.len()).map(|step| next + step as f64));
            next += run.len() as f64 + 0.5;
        }
        let angles = places.iter().map(|place| TAU * (place / next - 0.25)).collect();
        let radius = (next * PITCH / TAU).max(SMALLEST_RADIUS);
        Self { stats, shown: ids.into_iter().collect(), angles, radius }
    }

    /// Each line and name is drawn once, and borrowed by the parts that light it up.
    fn svg(&self) -> String {
        let parts = || self.shown.iter().map(|id| (*id, &self.stats.parts[*id]));
        let heaviest = parts().map(|(_, part)| part.tokens.loaded).max().unwrap_or(0).max(1);
        let sectors: IndexSet<_> = parts().map(|(_, part)| sector(part)).collect();
        let (mut lines, mut names, mut nodes) = (String::new(), String::new(), String::new());
        for (place, (id, part)) in parts().enumerate() {
            for (to, other) in part.uses.iter().filter_map(|to| self.shown.get_full(to)) {
                let _ =
                    writeln!(lines, "<path id=\"e{id}-{other}\" d=\"{}\"/>", self.chord(place, to));
            }
            names += &self.name(place, id);
            let _ = writeln!(
                nodes,
                "<a href=\"#p{id}\"><title>{}: {} tokens listed, {} on use</title>{}\
                 <g transform=\"rotate({:.2}) translate({:.0})\"><rect x=\"-8\" y=\"-7.5\" \
                 width=\"{:.0}\" height=\"15\"/><circle class=\"c{}\" r=\"{:.1}\"/></g></a>",
                html_text(&part.label()),
                thousands(part.tokens.listed),
                thousands(part.tokens.loaded),
                self.highlight(id),
                self.angles[place].to_degrees(),
                self.radius,
                reach(part) + 8.0,
                sectors.get_index_of(&sector(part)).unwrap_or(0) % COLOURS,
                (7.0 * (part.tokens.loaded as f64 / heaviest as f64).sqrt()).max(1.5),
            );
        }
        let half = (self.radius + parts().map(|(_, part)| reach(part)).fold(0.0, f64::max)).ceil();
        format!(
            "<svg viewBox=\"-{half} -{half} {size} {size}\" width=\"{size}\" aria-label=\"Which uses which\">\n\
             <g class=\"lines\">\n{lines}</g>\n<g class=\"names\">\n{names}</g>\n{nodes}</svg>\n",
            size = 2.0 * half
        )
    }

    fn highlight(&self, id: usize) -> String {
        let part = &self.stats.parts[id];
        let side = |others: &[usize], line: &dyn Fn(usize) -> String| -> String {
            let shown = others.iter().filter(|other| self.shown.contains(*other));
            shown
                .map(|it| {
                    format!("<use class=\"line\" href=\"#e{}\"/><use href=\"#n{it}\"/>", line(*it))
                })
                .collect()
        };
        format!(
            "<g class=\"lit\"><g class=\"in\">{}</g><g class=\"out\">{}</g><use href=\"#n{id}\"/></g>",
            side(&part.used_by, &|from| format!("{from}-{id}")),
            side(&part.uses, &|to| format!("{id}-{to}")),
        )
    }

    /// On the left half a name is turned, so that it is never upside down.
    fn name(&self, place: usize, id: usize) -> String {
        let angle = self.angles[place];
        let turn = if angle.cos() < 0.0 { " rotate(180)\" text-anchor=\"end" } else { "" };
        format!(
            "<text id=\"n{id}\" dy=\"4\" stroke=\"none\" transform=\"rotate({:.2}) translate({:.0}){turn}\">{}</text>\n",
            angle.to_degrees(),
            self.radius + 11.0,
            html_text(&shortened(&self.stats.parts[id]))
        )
    }

    /// The further apart its ends, the nearer to the centre it runs. It is lopsided, so that
    /// the way back does not cover it.
    fn chord(&self, from: usize, to: usize) -> String {
        let (from, to) = (self.angles[from], self.angles[to]);
        let apart = ((to - from) / 2.0).sin().abs();
        let depth = 0.88 - 0.7 * apart.sqrt();
        let point = |angle: f64, share: f64| {
            let radius = (self.radius - 6.0) * share;
            format!("{:.0} {:.0}", radius * angle.cos(), radius * angle.sin())
        };
        let (start, end) = (point(from, 1.0), point(to, 1.0));
        format!("M{start}C{} {} {end}", point(from, depth), point(to, depth * 0.92))
    }
}

/// How far the name of `part` may stand out from the ring.
fn reach(part: &Part) -> f64 {
    let width = |letter: char| if letter.len_utf8() > 2 { 2.0 * LETTER } else { LETTER };
    14.0 + shortened(part).chars().map(width).sum::<f64>()
}

fn shortened(part: &Part) -> String {
    let label = part.label();
    match label.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label,
    }
}
