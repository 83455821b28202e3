//! Finds a name in any spelling and inside longer ones: `Fire Kiln`, `fire_kiln`, `FireKilnError`.

use aho_corasick::{AhoCorasick, MatchKind};

use crate::syntax::Span;
use crate::wording::words;

const JOINTS: [&str; 4] = ["-", "_", " ", ""];

pub struct Traces(Option<AhoCorasick>);

impl Traces {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let spellings = |name: &str| JOINTS.map(|joint| name.replace(['-', '_'], joint));
        let spellings: Vec<String> = names.flat_map(spellings).collect();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        Self((!spellings.is_empty()).then(|| builder.build(spellings).ok()).flatten())
    }

    /// Each place, in order, with the index of its name.
    pub fn find(&self, text: &str) -> Vec<(Span, usize)> {
        let found = self.0.iter().flat_map(|names| names.find_iter(text));
        let found = found.map(|found| (found.range(), found.pattern().as_usize() / JOINTS.len()));
        found.filter(|(span, _)| is_whole(text, span)).collect()
    }

    /// `name` with the joints and the capitals of `written`.
    pub fn respell(written: &str, name: &str) -> String {
        let has_capital = |word: &str| word.starts_with(char::is_uppercase);
        let is_camel = written.chars().skip(1).any(char::is_uppercase)
            || name.ends_with(|c: char| c.is_ascii_digit());
        let unjoined = if is_camel {
            ""
        } else if has_capital(written) {
            " "
        } else {
            "-"
        };
        let joint = JOINTS[..3].iter().find(|joint| written.contains(**joint)).unwrap_or(&unjoined);
        let is_title = words(written).all(|(_, word)| !word.starts_with(char::is_lowercase));
        let spell = |(at, word): (usize, &str)| match () {
            () if !written.contains(char::is_lowercase) => word.to_uppercase(),
            () if is_title || if at == 0 { has_capital(written) } else { joint.is_empty() } => {
                let (first, rest) = word.split_at(word.ceil_char_boundary(1));
                first.to_uppercase() + rest
            }
            () => word.to_owned(),
        };
        words(name).map(spell).collect::<Vec<_>>().join(joint)
    }
}

/// Whether `span` is not part of a longer word, a date or a decimal.
fn is_whole(text: &str, span: &Span) -> bool {
    let (before, found, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
    let (digit, letter) = (|c: char| c.is_ascii_digit(), |c: char| c.is_ascii_alphanumeric());
    let is_hump = |left: &str, right: &str| {
        left.ends_with(char::is_lowercase) && right.starts_with(char::is_uppercase)
    };
    let in_figure =
        before.strip_suffix(['.', '-', ':', '/', ',']).is_some_and(|it| it.ends_with(digit))
            || after.strip_prefix(['.', '-', ':', '/']).is_some_and(|it| it.starts_with(digit));
    (!before.ends_with(letter) || is_hump(before, found))
        && (!after.starts_with(letter) || is_hump(found, after))
        && !(in_figure && found.chars().all(|c| digit(c) || c == '.'))
}
