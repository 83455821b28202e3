//! Keeps a library's words from acting on whatever displays them.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` with whatever a terminal would obey spelt out, as in `\u001b`. JSON keeps its meaning.
pub fn inert(text: &str) -> Cow<'_, str> {
    spell_out(text, |character, rest| match character {
        '\n' => false,
        '\r' => !rest.starts_with("\r\n"),
        _ => is_active(character),
    })
}

/// `text` on one line, with every character visible.
pub fn visible(text: &str) -> Cow<'_, str> {
    spell_out(text, |character, _| is_active(character) || takes_no_room(character))
}

/// At most `limit` UTF-16 units of `text`, which is how services count, ending in an ellipsis if
/// any were cut.
pub fn shortened(text: &str, limit: usize) -> Cow<'_, str> {
    let (mut units, mut cut) = (0, 0);
    for (at, character) in text.char_indices() {
        if units < limit {
            cut = at;
        }
        units += character.len_utf16();
        if units > limit {
            return format!("{}…", &text[..cut]).into();
        }
    }
    text.into()
}

/// A control character other than a tab, or one that changes the direction of writing.
fn is_active(character: char) -> bool {
    character.is_control() && character != '\t'
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn takes_no_room(character: char) -> bool {
    matches!(character, '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}

/// `is_spelt` is given a character and the text from there on.
fn spell_out(text: &str, is_spelt: impl Fn(char, &str) -> bool) -> Cow<'_, str> {
    let (mut result, mut kept) = (String::new(), 0);
    for (at, character) in text.char_indices() {
        if !matches!(character, ' '..='~') && is_spelt(character, &text[at..]) {
            result.push_str(&text[kept..at]);
            for unit in character.encode_utf16(&mut [0; 2]) {
                let _ = write!(result, "\\u{unit:04x}");
            }
            kept = at + character.len_utf8();
        }
    }
    if kept == 0 { text.into() } else { (result + &text[kept..]).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelt_out_and_line_ends_kept() {
        assert_eq!(inert("a\x1b[2J\u{202e}é\r\n\tb\rc\n"), "a\\u001b[2J\\u202eé\r\n\tb\\u000dc\n");
        assert_eq!(visible("a\r\nb\u{200b}"), "a\\u000d\\u000ab\\u200b");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let words = "\\\u{202e}\u{9b}\x7f\"\\";
        let json = serde_json::to_string(words).unwrap();
        assert_eq!(serde_json::from_str::<String>(&inert(&json)).unwrap(), words);
    }

    #[test]
    fn shortening_counts_utf16_units() {
        assert_eq!(shortened("🙂🙂🙂", 4), "🙂…");
        assert_eq!([shortened("äöü", 3), shortened("äöüß", 3)], ["äöü", "äö…"]);
    }
}
