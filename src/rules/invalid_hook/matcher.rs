//! Matchers that pass validation and never match.

use regex::Regex;

use super::events::Hooks;
use crate::client::claude::TOOLS;
use crate::client::claude::hooks::{OF_TOOLS, OF_WORDS};
use crate::rules::Finding;
use crate::rules::loading::{grants, misspelling_of};
use crate::syntax::Node;

pub fn check(hooks: &mut Hooks, event: &str, matcher: &Node) {
    let Some(pattern) = matcher.text().filter(|pattern| !matches!(*pattern, "" | "*")) else {
        return;
    };
    let (library, file) = (hooks.paths.library, hooks.file);
    // The client compares a plain list of names exactly, and reads anything else as a pattern.
    let is_list = pattern.chars().all(|c| c.is_ascii_alphanumeric() || "_-|, ".contains(c));
    let source = file.doc.slice(&matcher.inner_span());
    let names: Vec<&str> = source.split(['|', ',']).map(str::trim).collect();
    let at = |name| file.at(file.doc.span_of(name));
    if OF_TOOLS.contains(&event) {
        let never = match is_list {
            true => names.iter().any(|name| name.contains(' ')),
            false => matches_no_tool(pattern),
        };
        if never {
            let message = "a matcher is compared with the tool's name alone, so this never matches";
            let help = "Write names, as in `Write|Edit`. A hook's `if` takes a rule such as `Bash(git *)`.";
            return hooks.findings.push(Finding::error(at(source), message).help(help));
        }
        let is_word = |name: &&&str| name.chars().all(char::is_alphabetic);
        for name in names.iter().filter(is_word).filter(|name| !grants::is_known(library, name)) {
            // `Bash|bash` serves a second client.
            if let Some(tool) = grants::intended(library, name).filter(|it| !names.contains(it)) {
                let message = format!("no tool is called `{name}`, so this never matches");
                hooks.findings.push(Finding::warning(at(name), message).replace(tool, None));
            }
        }
    } else if let Some((_, words)) = OF_WORDS.iter().find(|(known, _)| *known == event)
        && is_list
        && !names.iter().any(|name| words.contains(name))
    {
        let message = format!("{event} matches only {}, so this never does", words.join(", "));
        let finding = Finding::warning(at(source), message);
        hooks.findings.push(match misspelling_of(pattern, words.iter().copied()) {
            Some(word) => finding.replace(word, None),
            None => finding.help("Give one of those, or remove the matcher."),
        });
    }
}

/// Whether a pattern is invalid, or is about something other than a tool's name. One that merely
/// matches no built-in tool may be for a server's.
fn matches_no_tool(pattern: &str) -> bool {
    // JavaScript has groups and escapes that the `regex` crate lacks.
    if pattern.contains("(?") {
        return false;
    }
    let Ok(regex) = Regex::new(pattern) else {
        return pattern.split('|').any(|part| part.starts_with('*')) || pattern.contains("(*");
    };
    let is_rule = |part: &str| {
        part.split_once('(').is_some_and(|(tool, _)| TOOLS.contains(&tool))
            || part.contains([' ', '"', '=', '/', ':'])
            || part.contains("\\.")
    };
    !pattern.contains("mcp_")
        && pattern.split('|').any(is_rule)
        && !TOOLS.iter().any(|tool| regex.is_match(tool))
}
