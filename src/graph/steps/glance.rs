//! What the raw text shows of its steps, so that a document with nothing to find is not parsed.

use std::collections::BTreeSet;

use super::integer;

/// Whether at each level every step heading follows the one before, or starts again. Headings that
/// have a number without the word "Step" count only `with_numerals`.
pub fn headings_count_up(text: &str, with_numerals: bool) -> bool {
    let mut last = [[None; 2]; 7];
    for (level, title) in headings(text) {
        let (number, is_worded) = match (worded(title), integer(title.trim_start_matches('*'))) {
            (Some(number), _) => (number, true),
            (None, Some((number, _))) if with_numerals => (number, false),
            _ => continue,
        };
        let before = last[level][usize::from(is_worded)].replace(number);
        let starts_again = number <= 1 && before.is_none_or(|before| before > number);
        if !starts_again && before.map(|before| before + 1) != Some(number) {
            return false;
        }
    }
    true
}

/// Whether a "step N" stands in the text whose number no heading, label or list item has.
pub fn may_dangle(text: &str) -> bool {
    let hits = ["tep", "TEP"]
        .into_iter()
        .flat_map(|stem| memchr::memmem::find_iter(text.as_bytes(), stem));
    let (mut defined, mut cited) = (BTreeSet::new(), BTreeSet::new());
    for at in hits.filter_map(|at| at.checked_sub(1)) {
        let Some((number, rest)) = text.get(at..).and_then(number_after_step) else { continue };
        let is_label = text[..at].ends_with("# ") || rest.starts_with(':');
        if is_label { &mut defined } else { &mut cited }.insert(number);
    }
    cited.difference(&defined).any(|number| !text.contains(&format!("\n{number}. ")))
}

fn headings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    memchr::memmem::find_iter(text.as_bytes(), "# ").filter_map(|at| {
        let before = text[..at].trim_end_matches('#');
        let level = at + 1 - before.len();
        let title = &text[at + 2..text.floor_char_boundary(at + 80)];
        let opens_line =
            !before.trim_end_matches([' ', '>']).ends_with(|c: char| c != '\n' && c != '\u{feff}');
        (opens_line && level <= 6)
            .then(|| (level, title.lines().next().unwrap_or_default().trim_start()))
    })
}

fn worded(title: &str) -> Option<u32> {
    number_after_step(title.trim_start_matches(|c: char| !c.is_ascii_alphabetic()))
        .map(|(number, _)| number)
}

fn number_after_step(text: &str) -> Option<(u32, &str)> {
    let rest =
        text.get(..4).filter(|word| word.eq_ignore_ascii_case("step")).map(|_| &text[4..])?;
    integer(rest.trim_start_matches(['s', 'S']).strip_prefix([' ', '\u{a0}'])?.trim_start())
}
