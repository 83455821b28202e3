//! What counts as content.

use serde_yaml::Value;

use crate::wording::pattern;

pattern!(
    PLACEHOLDER = r"(?isx)^[^a-z0-9]*(?:
        (?:todo|tbd|tbc|tba|fixme|lorem\ ipsum|to\ be\ (?:determined|decided|confirmed|done|added))(?-u:\b).*
        | (?:n/?a|null|nil|unknown|pending|placeholder|to\ do|fill\ (?:me\ )?in|x{3,})[^a-z0-9]*
        | (?:not\ (?:yet\ )?(?:measured|known|available|assessed|recorded|provided)(?:\ yet)?|to\ follow)
          \s*(?:[^\w\s].*)?
    )$
    | ^(?:<[^<>]*>|\[[^\[\]]*\]|\{\{.*\}\})$"
);

/// Whether `value` holds content, and no more placeholders than content.
pub fn is_real(value: &Value) -> bool {
    let (real, placeholders) = tally(value);
    real > 0 && real >= placeholders
}

/// A string, number or truth value as text, with its spacing made regular.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(value) => Some(value.to_string()),
        _ => None,
    }
}

/// Any value on one short line, for a message.
pub fn inline(value: &Value) -> String {
    const LONGEST: usize = 300;
    let entry = |(key, value)| format!("{}: {}", inline(key), inline(value));
    let line = match value {
        Value::Sequence(items) => items.iter().map(inline).collect::<Vec<_>>().join(", "),
        Value::Mapping(map) => map.iter().map(entry).collect::<Vec<_>>().join("; "),
        Value::Tagged(tagged) => inline(&tagged.value),
        _ => scalar(value).unwrap_or_default(),
    };
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

/// How many of the single values in `value` are content, and how many are placeholders.
fn tally(value: &Value) -> (usize, usize) {
    let sum = |a: (usize, usize), b: (usize, usize)| (a.0 + b.0, a.1 + b.1);
    match value {
        Value::Null => (0, 0),
        Value::String(text) if text.trim().is_empty() => (0, 0),
        Value::String(text) if is_placeholder(text.trim()) => (0, 1),
        Value::Sequence(items) => items.iter().map(tally).fold((0, 0), sum),
        Value::Mapping(map) => map.values().map(tally).fold((0, 0), sum),
        Value::Tagged(tagged) => tally(&tagged.value),
        _ => (1, 0),
    }
}

fn is_placeholder(text: &str) -> bool {
    !text.contains(char::is_alphanumeric) || PLACEHOLDER.is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Value {
        serde_yaml::from_str(text).unwrap()
    }

    #[test]
    fn empty_values_and_placeholders_are_not_content() {
        let hollow = [
            "~",
            "''",
            "[]",
            "{}",
            "[[], {a: ''}]",
            "TBD",
            "'todo: ask'",
            "N/A",
            "Not measured",
            "'Not yet known: ask finance'",
            "To follow.",
            "'...'",
            "'?'",
            "<the sponsor>",
            "'[insert name]'",
            "'{{ name }}'",
            "{id: 1, name: TBD, owner: tbc}",
        ];
        for text in hollow {
            assert!(!is_real(&read(text)), "{text}");
        }
        let real = [
            "0", "false", "None", "Unknown callers", "Not known to staff", "To follow up leads",
            "{in: [a], out: []}", "[a, TBD]", "倉庫",
        ];
        for text in real {
            assert!(is_real(&read(text)), "{text}");
        }
    }
}
