//! A page for each source, with all of its text, so that nothing depends on what was recognised.

use super::parts::Part;
use super::{Page, keys};
use crate::commands::collapse::carried::Carrier;
use crate::commands::collapse::draft::Drafted;
use crate::commands::collapse::plan::Shape;
use crate::commands::collapse::relocate::within;
use crate::syntax::Span;

/// Of skills that are merged by name, the percentage of the words that constraints may take up in
/// the SKILL.md, and the number that they always may.
const CONSTRAINT_PERCENT: usize = 30;
const CONSTRAINT_WORDS: usize = 150;
/// The same for all of the SKILL.md, in which each source also takes about so many words.
const SKILL_PERCENT: usize = 40;
const WORDS_FOR_SOURCE: usize = 130;
/// Real skills in English state a constraint for every few dozen words.
const WORDS_WITHOUT_CONSTRAINT: usize = 250;

/// Decides whose constraints are traced on their page: a critic's, since it reads nothing else, and
/// those of a source that is mostly rules, which every other sub-objective would have to load.
pub fn share_out(page: &mut Page) {
    page.critics.iter_mut().for_each(|critic| critic.is_bound_on_page = true);
    if !matches!(page.group.shape, Shape::Chosen) {
        return;
    }
    let library = page.library;
    let words = |part: &Part, span: &Span| {
        library.file(part.skill.file).doc.slice(span).split_whitespace().count()
    };
    let weight =
        |part: &Part| part.constraints.iter().map(|it| words(part, &it.span)).sum::<usize>();
    let whole: usize = page.parts.iter().map(|part| word_count(page, part)).sum();
    let left = (whole * SKILL_PERCENT / 100).saturating_sub(WORDS_FOR_SOURCE * page.parts.len());
    let mut room = CONSTRAINT_WORDS.max(left.min(whole * CONSTRAINT_PERCENT / 100));
    let mut lightest_first: Vec<&mut Part> = page.parts.iter_mut().collect();
    lightest_first.sort_by_cached_key(|part| weight(part));
    for part in lightest_first {
        part.is_bound_on_page = weight(part) > room;
        room = room.saturating_sub(weight(part));
    }
}

/// Whether so few of its constraints were recognised that it is likely in another language.
pub fn is_unread(page: &Page, part: &Part) -> bool {
    (part.constraints.len() + 1) * WORDS_WITHOUT_CONSTRAINT < word_count(page, part)
        || part.constraints.is_empty() && !page.library.file(part.skill.file).doc.body().is_ascii()
}

pub fn of(page: &Page, part: &Part, carrier: &mut Carrier) -> Drafted {
    let file = page.library.file(part.skill.file);
    let to = part.home.at(&within(&part.home.folder, &part.page));
    let start = file.doc.frontmatter().body_start.max(file.doc.start());
    let mut found = part.constraints.clone();
    // The frontmatter is written anew.
    found.retain(|it| part.is_bound_on_page && it.span.start >= start);
    let constraints = carrier.constraints(file, found, None, &to);
    let body = carrier.text(file, &(start..file.doc.text.len()), &to).replace("\r\n", "\n");
    let text = format!("{}{}\n", keys::for_page(part), body.trim_start_matches('\n').trim_end());
    let name = page.group.name.clone();
    Drafted { path: within(&name, &part.page), name, text, constraints }
}

fn word_count(page: &Page, part: &Part) -> usize {
    page.library.file(part.skill.file).doc.text.split_whitespace().count()
}
