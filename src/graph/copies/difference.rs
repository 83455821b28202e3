//! What two copies say differently, apart from layout and each one's own client and folder.

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffTag};

use super::Text;
use crate::client::wording::{CLIENTS, PORTED};
use crate::syntax::Span;
use crate::wording::{is_any, words};

/// Longer texts are not compared, since the time for that grows faster than they do.
const MOST_LINES: usize = 3000;

pub struct Difference {
    /// Each place that differs, in the one text and in the other.
    pub places: Vec<[Span; 2]>,
    /// Whether a fair part of the passages were rewritten for a client, as the others may then have been too.
    pub is_port: bool,
    /// The share of the shorter text's lines that both have.
    pub likeness: f64,
}

/// The hidden folder, or the one named after a client, that holds `path`.
pub(super) fn client_folder(path: &str) -> Option<&str> {
    let names_client =
        |name: &str| name.split(['-', '_']).next().is_some_and(|it| is_any(it, CLIENTS));
    let mut folders = crate::paths::parent(path).split('/');
    folders.find(|name| {
        name.starts_with('.')
            || is_any(name, CLIENTS)
            || name.ends_with("plugin") && names_client(name)
    })
}

impl Difference {
    /// `None` unless at least half of the shorter one is shared.
    pub fn between(texts: [&Text; 2]) -> Option<Self> {
        let is_content = |line: &&str| !line.is_empty() && !line.starts_with("<!--");
        let lines = texts.map(|text| {
            text.as_str().lines().map(str::trim).filter(is_content).collect::<Vec<_>>()
        });
        let (known, longer): (FxHashSet<&str>, _) =
            (lines[0].iter().copied().collect(), lines[0].len().max(lines[1].len()));
        let shared =
            lines[1].iter().filter(|line| known.contains(*line)).count().min(lines[0].len());
        let shorter = lines[0].len().min(lines[1].len());
        if shared * 2 < shorter || shared * 3 < longer || !(3..=MOST_LINES).contains(&longer) {
            return None;
        }
        let folders = texts.map(|text| {
            words(crate::paths::parent(&text.file.path)).map(|it| it.1).collect::<Vec<_>>()
        });
        let is_own = |word: &str| {
            is_any(word, CLIENTS) || is_any(word, &folders[0]) != is_any(word, &folders[1])
        };
        let (mut places, mut rewritten) = (Vec::new(), 0);
        for change in similar::capture_diff_slices(Algorithm::Myers, &lines[0], &lines[1]) {
            let (tag, old, new) = change.as_tag_tuple();
            if tag == DiffTag::Equal {
                continue;
            }
            let [was, now] = [&lines[0][old.clone()], &lines[1][new.clone()]].map(|lines| {
                lines.iter().flat_map(|line| words(line)).map(|it| it.1).collect::<Vec<_>>()
            });
            let changed = [unmatched(&was, &now), unmatched(&now, &was)];
            let all = || changed.iter().flatten();
            if all().any(|word| is_own(word) || is_any(word, PORTED)) {
                rewritten += usize::from(all().filter(|word| !is_own(word)).count() > 6);
            } else if all().next().is_some() {
                let place = |side: usize, start: usize| {
                    let line = lines[side][start.min(lines[side].len() - 1)];
                    texts[side].file.doc.span_of(changed[side].first().unwrap_or(&line))
                };
                places.push([place(0, old.start), place(1, new.start)]);
            }
        }
        Some(Self {
            is_port: rewritten * 8 > places.len(),
            places,
            likeness: shared as f64 / shorter as f64,
        })
    }
}

/// The words of `own` that `other` lacks, or has less often.
fn unmatched<'a>(own: &[&'a str], other: &[&str]) -> Vec<&'a str> {
    let mut left: rustc_hash::FxHashMap<&str, isize> = rustc_hash::FxHashMap::default();
    other.iter().for_each(|word| *left.entry(word).or_default() += 1);
    let is_extra = |word: &&'a str| {
        left.get_mut(*word).is_none_or(|count| {
            *count -= 1;
            *count < 0
        })
    };
    own.iter().copied().filter(is_extra).collect()
}
