//! The characters that a kind of word is made of.

/// Letters, digits and some marks. Scripts that are written without spaces are left out, since they
/// would glue their sentence to the word.
pub struct Alphabet([bool; 256]);

impl Alphabet {
    pub const fn with(marks: &[u8]) -> Self {
        let (mut table, mut at) = ([false; 256], 0);
        while at < 128 {
            table[at] = (at as u8).is_ascii_alphanumeric();
            at += 1;
        }
        at = 0;
        while at < marks.len() {
            table[marks[at] as usize] = true;
            at += 1;
        }
        Self(table)
    }

    #[inline]
    pub fn has(&self, c: char) -> bool {
        if c.is_ascii() { self.0[c as usize] } else { c < '\u{0e00}' && c.is_alphanumeric() }
    }

    /// The word that `text` opens with.
    pub fn leading<'a>(&self, text: &'a str) -> &'a str {
        let bytes = text.as_bytes();
        let mut end = bytes.iter().take_while(|byte| self.0[usize::from(**byte)]).count();
        if bytes.get(end).is_some_and(|byte| !byte.is_ascii()) {
            end = text.len() - text[end..].trim_start_matches(|c| self.has(c)).len();
        }
        &text[..end]
    }

    /// The word that `text` ends with.
    pub fn trailing<'a>(&self, text: &'a str) -> &'a str {
        let bytes = text.as_bytes();
        let plain = bytes.iter().rev().take_while(|byte| self.0[usize::from(**byte)]).count();
        let mut start = bytes.len() - plain;
        if bytes[..start].last().is_some_and(|byte| !byte.is_ascii()) {
            start = text[..start].trim_end_matches(|c| self.has(c)).len();
        }
        &text[start..]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_word_has_accents_and_no_spaceless_script() {
        let names = super::Alphabet::with(b"-");
        assert_eq!(names.leading("re-café-1 x"), "re-café-1");
        assert_eq!(names.trailing("使用é-a"), "é-a");
        assert_eq!((names.leading("語a"), names.trailing("a.")), ("", ""));
    }
}
