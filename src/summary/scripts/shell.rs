//! A shell script's `case` over its arguments, if that ends in an arm which refuses the rest.

use super::{Command, Interface};
use crate::wording::pattern;

pattern!(CASE = r#"(?ms)^([ \t]*)case[ ]+"?\$\{?(\w+)[^\n]*?[ ]in\b(.*?)\besac\b"#);
pattern!(ARM = r#"(?s)^\s*(?:#[^\n]*\s*)*\(?([^)\n]*)\)(.*)"#);
pattern!(REFUSAL = r"(?-u)\b(?:exit [1-9]|die\b|usage\b|[Uu]nknown\b)");
pattern!(OPTION = r"(?-u)--[a-zA-Z][\w-]*");
pattern!(SHIFT = r"(?m)^[^#\n]*(?-u:\bshift\b)");

pub(super) fn read(source: &str) -> Option<Interface> {
    let mut found = Interface::default();
    let mut word_cases = 0;
    for case in CASE.captures_iter(source) {
        let (variable, body) = (&case[2], case.get(3)?.as_str());
        let before = &source[..case.get(0)?.start()];
        let arms: Vec<(Vec<&str>, &str)> = body.split(";;").filter_map(arm).collect();
        let patterns = || arms.iter().flat_map(|(patterns, _)| patterns.iter().copied());
        let refuses = |rest: &[&str]| {
            let arm = arms.iter().find(|(patterns, _)| patterns.iter().any(|it| rest.contains(it)));
            arm.is_some_and(|(_, action)| {
                REFUSAL.is_match(action) && !action.contains("if ") && !action.contains('=')
            })
        };
        if body.contains("case ") {
            return None;
        }
        let is_literal = |pattern: &str| {
            matches!(pattern, "*" | "-*" | "--*")
                || !pattern.trim_end_matches("=*").contains(['*', '$', '[', '?'])
        };
        if patterns()
            .any(|pattern| pattern.starts_with("--") && !matches!(pattern, "--help" | "--version"))
        {
            // One loop that takes anything may be the one that runs.
            if !refuses(&["*", "-*", "--*"]) || !patterns().all(is_literal) {
                return None;
            }
            found.refuses_options = true;
        }
        let set_at = ["=$1", "=\"$1", "=${1", "=\"${1"]
            .iter()
            .find_map(|value| before.find(&format!("{variable}{value}")));
        let read_at = if variable == "1" { Some(before.len()) } else { set_at };
        let is_first =
            case[1].is_empty() && read_at.is_some_and(|at| !SHIFT.is_match(&before[..at]));
        let names: Vec<&str> =
            patterns().filter(|pattern| pattern.starts_with(char::is_alphabetic)).collect();
        if is_first && !names.is_empty() {
            word_cases += 1;
            found.refuses_commands =
                word_cases == 1 && refuses(&["*"]) && patterns().all(is_literal);
            found.commands.extend(
                names
                    .iter()
                    .map(|name| Command { names: vec![(*name).to_owned()], options: Vec::new() }),
            );
        }
    }
    // A subcommand may hand its arguments to any other program.
    let hands_on = source
        .lines()
        .any(|line| line.contains("\"$@\"") && !line.contains("main ") && !line.contains("for "));
    found.refuses_options &= !hands_on && found.commands.is_empty();
    found.options = OPTION.find_iter(source).map(|option| option.as_str().to_owned()).collect();
    Some(found)
}

/// The patterns of an arm, and what it does.
fn arm(text: &str) -> Option<(Vec<&str>, &str)> {
    let found = ARM.captures(text)?;
    let patterns =
        found.get(1)?.as_str().split('|').map(|pattern| pattern.trim().trim_matches(['"', '\'']));
    Some((patterns.collect(), found.get(2)?.as_str()))
}
