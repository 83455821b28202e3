//! The numbers in folder names and labels: `4a-1-x`, `phase-3-x`, "Phase 2: Code".

use std::fmt;

use crate::english::phases::PHASE;
use crate::syntax::Span;
use crate::wording::{offset_in, undecorated};

/// A skill's place in a numbered library: `s4-1` in a folder name, `S4.1` in text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SkillNumber {
    /// The lower-case letter before the phase; `m` alone is the council.
    pub track: Option<char>,
    pub phase: Option<i32>,
    /// The lower-case letter after the phase.
    pub lane: Option<char>,
    /// Digits without leading zeros, or one lower-case letter.
    pub index: String,
}

impl SkillNumber {
    /// Reads a number from the start of `text`, its two parts joined by one of `joints`. Also gives
    /// the range of the phase and the length read.
    pub fn parse(text: &str, joints: &[u8]) -> Option<(Self, Span, usize)> {
        let bytes = text.as_bytes();
        let letter = |at: usize| {
            bytes
                .get(at)
                .filter(|byte| byte.is_ascii_alphabetic())
                .map(|byte| char::from(byte.to_ascii_lowercase()))
        };
        let track = letter(0);
        let start = usize::from(track.is_some());
        // The hyphen of `m-1-x` is a joint, not a sign.
        let is_council = track == Some('m') && text[start..].starts_with('-');
        let (phase, end) = integer(&text[start..])
            .filter(|_| !is_council)
            .map_or((None, start), |(phase, length)| (Some(phase), start + length));
        let lane = letter(end).filter(|_| phase.is_some());
        let joint = end + usize::from(lane.is_some());
        if !joints.contains(bytes.get(joint)?) || phase.is_none() && track != Some('m') {
            return None;
        }
        let index = text[joint + 1..].split(|c: char| !c.is_alphanumeric()).next()?;
        let length = joint + 1 + index.len();
        let index = match index.parse::<u8>() {
            Ok(number) if index.len() <= 2 => number.to_string(),
            _ if index.len() == 1 && phase.is_some() => index.to_ascii_lowercase(),
            _ => return None,
        };
        Some((Self { track, phase, lane, index }, start..end, length))
    }

    /// Splits a folder name such as `4a-1-lane-designer` into its number, the range of its phase and
    /// the rest of the name.
    pub fn of_folder(name: &str) -> Option<(Self, Span, &str)> {
        let (number, phase, length) = Self::parse(name, b"-._")?;
        let rest = name[length..].strip_prefix(['-', '_'])?;
        rest.starts_with(char::is_alphabetic).then_some((number, phase, rest))
    }
}

impl fmt::Display for SkillNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = |letter: Option<char>| letter.map(String::from).unwrap_or_default();
        let phase = self.phase.map(|phase| phase.to_string()).unwrap_or_default();
        let text = format!("{}{phase}{}.{}", letter(self.track), letter(self.lane), self.index);
        formatter.write_str(&text.to_ascii_uppercase())
    }
}

/// The integer of one or two digits at the start of `text`, and its length in bytes.
pub fn integer(text: &str) -> Option<(i32, usize)> {
    let digits = text.strip_prefix(['-', '−']).unwrap_or(text);
    let length = digits.bytes().take(3).take_while(u8::is_ascii_digit).count();
    let value: i32 = digits[..length].parse().ok().filter(|_| length <= 2)?;
    let sign = text.len() - digits.len();
    Some((if sign > 0 { -value } else { value }, sign + length))
}

/// Reads `phase-3-x`, `phase3` or `phase--1`: the number, its range and the rest of the name.
pub fn phase_folder(name: &str) -> Option<(i32, Span, &str)> {
    let rest = name.get(..5).filter(|word| PHASE.is(word)).map(|_| &name[5..])?;
    let rest = rest.strip_prefix(['-', '_']).unwrap_or(rest);
    let (number, length) = integer(rest)?;
    let start = offset_in(name, rest);
    let after = &rest[length..];
    Some((
        number,
        start..start + length,
        if after.is_empty() { after } else { after.strip_prefix(['-', '_'])? },
    ))
}

/// Reads `3-x`: the number, its range and the rest of the name.
pub fn prefixed_folder(name: &str) -> Option<(i32, Span, &str)> {
    let (number, length) = integer(name)?;
    let rest = name[length..].strip_prefix(['-', '_'])?;
    rest.starts_with(char::is_alphabetic).then_some((number, 0..length, rest))
}

/// Reads a label such as "Phase 2: Code", "2 - Code" or "2": the number, its range and what follows.
pub fn phase_label(text: &str) -> Option<(i32, Span, &str)> {
    let label = undecorated(text);
    let rest = match label.get(..5) {
        Some(word) if PHASE.is(word) => {
            label[5..].strip_prefix(['-', '_']).unwrap_or(label[5..].trim_start())
        }
        _ => label,
    };
    let (number, length) = integer(rest)?;
    let after = &rest[length..];
    if after.strip_prefix('.').unwrap_or(after).starts_with(char::is_alphanumeric) {
        return None;
    }
    let start = offset_in(text, rest);
    Some((number, start..start + length, after.trim_start_matches(|c: char| !c.is_alphanumeric())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folder_names_give_their_numbers() {
        let read =
            |name| SkillNumber::of_folder(name).map(|(number, _, slug)| format!("{number} {slug}"));
        for (name, expected) in [
            ("4a-1-x", "4A.1 x"),
            ("s4-10-x", "S4.10 x"),
            ("2-m-x", "2.M x"),
            ("m-1-x", "M.1 x"),
            ("-1-1-x", "-1.1 x"),
            ("s-1-2-x", "S-1.2 x"),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected));
        }
        for name in ["12-factor-app", "3-2-1-backup", "2026-01-notes", "01-intro"] {
            assert_eq!(read(name), None, "{name}");
        }
    }
}
