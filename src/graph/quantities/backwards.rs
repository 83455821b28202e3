//! Reads a sentence from a number back to its start.

/// Emphasis, quotes and the marks around an entity such as `&lt;`.
const SILENT: [char; 13] = [' ', '\t', '\u{a0}', '*', '_', '`', '"', '“', '”', '~', '\\', '&', ';'];
const LONGEST_ASIDE: usize = 60;

/// The words, numbers and signs of a text from its end, without emphasis, quotes or asides in
/// brackets. It stops at a semicolon, and at the start of a block or of a sample's line.
#[derive(Clone)]
pub(super) struct Backwards<'a>(pub &'a str);

impl<'a> Iterator for Backwards<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let text = self.0.trim_end_matches(SILENT);
            let is_entity = text.ends_with("&lt") || text.ends_with("&gt");
            if self.0[text.len()..].contains(';') && !is_entity {
                return None;
            }
            let unquoted = text.trim_end_matches(['>', ' ']);
            self.0 = match text.chars().next_back()? {
                '\n' => wrapped_from(text)?,
                // In a definition list, the term is on the line above.
                ':' if text.ends_with("\n:") => text[..text.len() - 1].trim_end(),
                '>' if unquoted.ends_with('\n') => unquoted,
                '-' if text[..text.len() - 1].ends_with(char::is_alphabetic) => {
                    &text[..text.len() - 1]
                }
                ')' => before_aside(text)?,
                last => {
                    let (rest, token) = text.split_at(token_start(text, last));
                    self.0 = rest;
                    return Some(token);
                }
            };
        }
    }
}

fn token_start(text: &str, last: char) -> usize {
    if last.is_ascii_digit() {
        text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '.').len()
    } else if last.is_alphabetic() {
        text.len() - last_hump(&text[text.trim_end_matches(char::is_alphanumeric).len()..]).len()
    } else {
        text.len() - last.len_utf8()
    }
}

fn before_aside(text: &str) -> Option<&str> {
    let (before, aside) = text.rsplit_once('(')?;
    (aside.len() <= LONGEST_ASIDE && !aside.contains('\n')).then_some(before)
}

/// `text` without its line end, if its last line is prose that runs on into the next.
fn wrapped_from(text: &str) -> Option<&str> {
    let above = text.strip_suffix('\n')?.trim_end_matches('\r');
    let line = above.rsplit('\n').next()?;
    let is_long = line.len() > 50 || line.split_whitespace().count() > 6 && !line.contains(':');
    (is_long && line.ends_with(char::is_alphabetic) && !line.starts_with('#')).then_some(above)
}

/// "Confidence" of `minConfidence`.
pub(super) fn last_hump(word: &str) -> &str {
    let hump = word
        .as_bytes()
        .windows(2)
        .rposition(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    hump.map_or(word, |at| &word[at + 1..])
}
