//! Finds Markdown that nests so deeply that parsing it would take quadratic time.

/// Real documents stay under ten.
pub const MAX_NESTING: usize = 100;

/// The start of the first line that opens more than [`MAX_NESTING`] quotes and lists.
pub fn too_deep(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_marking = |byte: &u8| {
        matches!(byte, b'>' | b'-' | b'*' | b'+' | b' ' | b'\t' | b'.' | b')' | b'0'..=b'9')
    };
    // So many markers cover a whole stretch of half that length, which spares looking at each line.
    let stretch = MAX_NESTING / 2;
    let mut at = 0;
    while let Some(window) = bytes.get(at..at + stretch) {
        if !window.iter().all(is_marking) {
            at += stretch;
            continue;
        }
        let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |newline| newline + 1);
        let end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |newline| at + newline);
        let line = bytes[start..end].trim_ascii_end();
        let markers = &line[..line.iter().take_while(|byte| is_marking(byte)).count()];
        let quotes = markers.iter().filter(|byte| **byte == b'>').count();
        let items = markers
            .windows(2)
            .filter(|pair| matches!(pair, [b'-' | b'*' | b'+' | b'.' | b')', b' ' | b'\t']))
            .count();
        // A line of nothing but dashes or stars is a rule.
        if quotes + if markers.len() < line.len() { items } else { 0 } > MAX_NESTING {
            return Some(start);
        }
        at = end + 1;
    }
    None
}
