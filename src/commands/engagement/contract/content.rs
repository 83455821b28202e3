//! What counts as content, and when two values say the same.

use serde_yaml::Value;

use crate::wording::pattern;

pattern!(
    PLACEHOLDER = r"(?isx)^[^a-z0-9]*(?:
        (?:todo|tbd|tbc|tba|fixme|lorem\ ipsum|to\ be\ (?:determined|decided|confirmed|done|added))(?-u:\b).*
        | (?:n/?a|null|nil|unknown|pending|placeholder|to\ do|fill\ (?:me\ )?in|x{3,})[^a-z0-9]*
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

/// The path to the first place where two values differ, such as `[2].wording`. Quoting, line
/// wrapping and the order of keys are not differences.
pub fn difference(stated: &Value, copy: &Value) -> Option<String> {
    let below = |step: String, stated: Option<&Value>, copy: Option<&Value>| match stated.zip(copy)
    {
        Some((stated, copy)) => difference(stated, copy).map(|rest| step + &rest),
        None => Some(step),
    };
    match (stated, copy) {
        (Value::Sequence(stated), Value::Sequence(copy)) => (0..stated.len().max(copy.len()))
            .find_map(|index| below(format!("[{index}]"), stated.get(index), copy.get(index))),
        (Value::Mapping(stated), Value::Mapping(copy)) => {
            stated.keys().chain(copy.keys()).find_map(|key| {
                let step = format!(".{}", scalar(key).unwrap_or_default());
                below(step, stated.get(key), copy.get(key))
            })
        }
        _ if stated == copy || scalar(stated).is_some_and(|text| Some(text) == scalar(copy)) => {
            None
        }
        _ => Some(String::new()),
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
        let real =
            ["0", "false", "None", "Unknown callers", "{in: [a], out: []}", "[a, TBD]", "倉庫"];
        for text in real {
            assert!(is_real(&read(text)), "{text}");
        }
    }

    #[test]
    fn a_difference_is_named_by_its_path() {
        let stated = read("[{id: 1, text: Keep the receipt}]");
        let same = read("- text: >\n    Keep the\n    receipt\n  id: '1'\n");
        assert_eq!(difference(&stated, &same), None);
        assert_eq!(difference(&stated, &read("[{id: 1, text: Keep it}]")).unwrap(), "[0].text");
        assert_eq!(difference(&stated, &read("[]")).unwrap(), "[0]");
    }
}
