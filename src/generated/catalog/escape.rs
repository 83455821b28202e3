//! Makes any text safe to put into Markdown, HTML or Mermaid.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const NOT_IN_LINKS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// `text` on one line, for a paragraph, a heading, a link's label or a table's cell. Simple code
/// spans stay code, and everything else shows as it was written.
pub fn markdown(text: &str) -> String {
    let line = printable(text);
    let parts: Vec<&str> = line.split('`').collect();
    if !has_simple_code(&parts) {
        return literal(&line);
    }
    let escaped = parts.iter().enumerate().map(|(index, part)| match index % 2 {
        0 => literal(part),
        _ => (*part).to_owned(),
    });
    escaped.collect::<Vec<_>>().join("`")
}

/// A link with `label` to the relative `path`.
pub fn link(label: &str, path: &str) -> String {
    format!("[{}]({})", markdown(label), utf8_percent_encode(path, NOT_IN_LINKS))
}

/// `text` for a quoted Mermaid label, where `#35;` is the character with that decimal code.
pub fn mermaid(text: &str) -> String {
    let coded = |c: char| match c {
        _ if c.is_ascii_punctuation() && !",.-'()/".contains(c) => format!("#{};", u32::from(c)),
        _ => c.to_string(),
    };
    let label: String = printable(text).chars().map(coded).collect();
    // Mermaid takes any line that holds `direction TB` for that statement, even inside quotes.
    label.replace("#58; ", ": ").replace("direction ", "direction#32;")
}

/// Without line ends, control characters and changes of direction.
pub fn printable(text: &str) -> String {
    let turns = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.retain(|c| !c.is_control() && !turns(c));
    line
}

/// Whether single backticks pair up around code that a table leaves alone.
fn has_simple_code(parts: &[&str]) -> bool {
    let [_, inner @ .., _] = parts else { return false };
    inner.len() % 2 == 1
        && inner.iter().all(|part| !part.is_empty())
        && inner.iter().step_by(2).all(|code| !code.contains(['|', '\\']))
}

fn literal(text: &str) -> String {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '~' | '$' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '&' => !after.starts_with(' '),
            '#' => at == 0 || before.ends_with(' '),
            '>' | '-' | '+' | '=' => at == 0,
            '.' | ')' => at > 0 && at == digits && (after.is_empty() || after.starts_with(' ')),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

/// For text between HTML tags, and not for an attribute.
pub fn html_text(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
