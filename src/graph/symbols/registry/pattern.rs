//! A registry's regular expressions. Compiling them all would take a hook's whole time, so one is
//! compiled only when the text holds the words that it cannot match without.

use regex::{Regex, RegexBuilder};

use crate::wording::words;

const MAX_PATTERN_KIB: usize = 16;

/// A text to search without regard to letter case.
pub struct Haystack<'a> {
    text: &'a str,
    lower: String,
}

pub fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    builder(pattern)?.case_insensitive(true).build()
}

/// For any pattern that a library supplies. The crate's own size limit applies only after parsing,
/// which can take gigabytes.
pub fn builder(pattern: &str) -> Result<RegexBuilder, regex::Error> {
    if pattern.len() > MAX_PATTERN_KIB << 10 {
        return Err(regex::Error::Syntax(format!("it is longer than {MAX_PATTERN_KIB} KiB")));
    }
    Ok(RegexBuilder::new(pattern))
}

impl<'a> Haystack<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lower: text.to_lowercase() }
    }

    /// Whether `pattern` is found. One that does not compile never is.
    pub fn matches(&self, pattern: &str) -> bool {
        // These patterns are written for Python, whose `$` also matches before a final newline.
        let texts = [Some(self.text), self.text.strip_suffix('\n')];
        self.may_match(pattern)
            && compile(pattern)
                .is_ok_and(|regex| texts.into_iter().flatten().any(|text| regex.is_match(text)))
    }

    /// Like [`Self::matches`], but `test.*kiln` is not found in "latest kiln".
    pub fn matches_from_word(&self, pattern: &str) -> bool {
        self.may_match(pattern)
            && compile(&format!(r"(?-u:\b{{start-half}})(?:{pattern})"))
                .is_ok_and(|regex| regex.is_match(self.text))
    }

    pub fn contains(&self, part: &str) -> bool {
        self.lower.contains(&part.to_lowercase())
    }

    /// Whether `phrase` is found with a word boundary at both ends.
    pub fn has_phrase(&self, phrase: &str) -> bool {
        let (text, phrase) = (&self.lower, phrase.to_lowercase());
        let is_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
        let is_boundary = |at: usize| {
            is_word(text[..at].chars().next_back()) != is_word(text[at..].chars().next())
        };
        // Occurrences may overlap, which `match_indices` would not report.
        let find = |from: usize| Some(from + text.get(from..)?.find(&phrase)?);
        let next = |at: &usize| find(at + text[*at..].chars().next()?.len_utf8());
        std::iter::successors(find(0), next)
            .any(|at| is_boundary(at) && is_boundary(at + phrase.len()))
    }

    fn may_match(&self, pattern: &str) -> bool {
        match pattern.split_once(['(', '[', '{']) {
            None => pattern.split('|').any(|choice| self.has_literals(choice)),
            Some(_) if pattern.contains('|') => true,
            // The cut may have taken a quantifier from the last letter.
            Some((head, _)) => self.has_literals(&format!("{head}?")),
        }
    }

    /// Whether the text has the plain words of `pattern`, which holds no group, class or choice.
    fn has_literals(&self, pattern: &str) -> bool {
        words(pattern).all(|(at, word)| {
            if !word.is_ascii() || pattern[..at].ends_with('\\') {
                return true;
            }
            let is_optional =
                pattern[at + word.len()..].trim_start_matches('+').starts_with(['?', '*']);
            self.contains(&word[..word.len() - usize::from(is_optional)])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefilter_never_hides_a_match() {
        let parts: Vec<&str> =
            r"a b ab B - é . .* ? * + | \. \b \d \| \x61 {0,1} (a|b) (ab) [ab] ^ $ \("
                .split(' ')
                .collect();
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..3000 {
            let pattern: String = (0..5).map(|_| parts[random.usize(..parts.len())]).collect();
            let letters = ['a', 'A', 'b', '-', '.', '1', 'É', '|', '('];
            let text: String =
                (0..random.usize(..7)).filter_map(|_| random.choice(letters)).collect();
            let expected = compile(&pattern).is_ok_and(|regex| regex.is_match(&text));
            assert_eq!(Haystack::new(&text).matches(&pattern), expected, "{pattern} in {text}");
        }
    }

    #[test]
    fn a_phrase_needs_a_boundary_at_both_ends() {
        assert!(Haystack::new("a Kiln-shelf").has_phrase("kiln"));
        assert!(Haystack::new("xa a a").has_phrase("a a"));
        assert!(!Haystack::new("kilns, kiln_shelf, ékiln").has_phrase("kiln"));
    }
}
