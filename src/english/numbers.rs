//! Whole numbers in digits and in words.

const SMALL: [&str; 20] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// Reads "16", "1,200", "Seven" or "twenty-one".
pub fn parse(word: &str) -> Option<usize> {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        let is_grouped = word.split(',').skip(1).all(|group| group.len() == 3);
        let is_padded = word.len() > 1 && word.starts_with('0');
        return word
            .replace(',', "")
            .parse()
            .ok()
            .filter(|value| is_grouped && !is_padded && *value < 100_000);
    }
    if word.len() < 3
        || !word.starts_with(['e', 'f', 'n', 'o', 's', 't', 'z', 'E', 'F', 'N', 'O', 'S', 'T', 'Z'])
    {
        return None;
    }
    let among =
        |names: &[&str], word: &str| names.iter().position(|name| name.eq_ignore_ascii_case(word));
    let tens = |word| among(&TENS, word).map(|index| 20 + 10 * index);
    match word.split_once(['-']) {
        Some((first, second)) => Some(tens(first)? + among(&SMALL[..10], second)?),
        None => among(&SMALL, word).or_else(|| tens(word)),
    }
}

/// `value` in the style of `written`: digits or words, with its capitals or its commas.
pub fn respell(written: &str, value: usize) -> String {
    let words = match value {
        _ if written.starts_with(|c: char| c.is_ascii_digit()) => None,
        0..20 => Some(SMALL[value].to_owned()),
        20..100 if value.is_multiple_of(10) => Some(TENS[value / 10 - 2].to_owned()),
        20..100 => Some(format!("{}-{}", TENS[value / 10 - 2], SMALL[value % 10])),
        _ => None,
    };
    match words {
        Some(words) if !written.contains(char::is_lowercase) => words.to_uppercase(),
        Some(words) if written.starts_with(char::is_uppercase) => {
            words[..1].to_uppercase() + &words[1..]
        }
        Some(words) => words,
        None if written.contains(',') && value >= 1000 => {
            format!("{},{:03}", value / 1000, value % 1000)
        }
        None => value.to_string(),
    }
}
