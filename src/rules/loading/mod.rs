//! What the rules about loading share.

pub mod grants;
pub mod listing;
pub mod paths;
pub mod schema;
pub mod skills;

use rustc_hash::FxHashMap;

use super::{Finding, Fix, Proof, Severity};
use crate::client::schema::Loss;
use crate::client::{Part, Target, specification};
use crate::graph::Library;
use crate::syntax::{Fence, Node, Value};
use crate::workspace::{File, Kind, Location};

/// Fewer files than this cannot show a house style.
pub const HOUSE_STYLE: usize = 3;

/// Whether the client reads `file`'s frontmatter.
pub fn is_component(file: &File) -> bool {
    matches!(file.kind, Kind::Skill | Kind::Command | Kind::Agent) && file.is_markdown()
}

/// Whether `file` lies in its client's folder of a project, and so in no plugin.
pub fn is_in_project(file: &File) -> bool {
    crate::paths::ancestors(&file.path).any(|folder| {
        matches!(crate::paths::name(folder), "skills" | "agents" | "commands")
            && crate::paths::name(crate::paths::parent(folder)) == file.client.profile().folder
    })
}

/// How the client or the stricter target that binds `file` reads it.
pub fn part(library: &Library, file: &File) -> Option<&'static Part> {
    match target(library, file) {
        Target::ClaudeCode => file.client.part(file.kind),
        _ => Some(&specification::SKILL),
    }
}

/// The frontmatter of a skill, command or agent, unless `invalid-frontmatter` rejects it.
pub fn sound_frontmatter(file: &File) -> Option<&Node> {
    let frontmatter =
        (is_component(file) && file.unreadable.is_none()).then(|| file.doc.frontmatter())?;
    let is_sound = frontmatter.fence == Fence::Closed
        && frontmatter.error.is_none()
        && matches!(frontmatter.root.value, Value::Map(_) | Value::Null);
    is_sound.then_some(&frontmatter.root)
}

/// The object that a readable JSON file must hold, or the list of a file of monitors. Anything
/// else is reported, with its `loss`.
pub fn json_root<'a>(file: &'a File, loss: Loss, findings: &mut Vec<Finding>) -> Option<&'a Node> {
    let (at, what) = match file.doc.json() {
        _ if file.unreadable.is_some() => return None,
        Ok(root) if matches!(root.value, Value::Map(_)) || file.kind == Kind::Monitors => {
            return Some(root);
        }
        Ok(root) => (opening(file, root), "the file must hold a JSON object".into()),
        Err(error) => {
            let what = format!("the file is not valid JSON ({})", error.message);
            (file.at(error.offset..error.offset), what)
        }
    };
    findings.push(schema::fault(at, &what, loss));
    None
}

/// The target that binds `file`. The stricter ones know only skills.
pub fn target(library: &Library, file: &File) -> Target {
    if file.kind == Kind::Skill { library.config.target } else { Target::ClaudeCode }
}

/// The severity of what Claude Code forgives and the specification does not.
pub fn by_specification(target: Target) -> Severity {
    if target == Target::ClaudeCode { Severity::Warning } else { Severity::Error }
}

/// The first line of a value, which is enough to point at a long one.
pub fn opening(file: &File, node: &Node) -> Location {
    let length = file.doc.slice(&node.span).find(['\r', '\n']).unwrap_or(node.span.len());
    file.at(node.span.start..node.span.start + length)
}

/// The key under which `map` has its value for `name`.
pub fn key_of<'a>(map: &'a Node, name: &str) -> Option<&'a Node> {
    map.entries().iter().map(|(key, _)| key).rfind(|key| key.text() == Some(name))
}

/// The one candidate that `word` differs from by a slip: letter case, a separator or one letter.
/// Stricter than [`crate::wording::nearest`], since here the likeness is the only evidence.
pub fn misspelling_of<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let fold = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    // One slip adds one letter and takes one away at most, which rules out most candidates cheaply.
    let letters = |text: &str| {
        text.bytes()
            .filter(u8::is_ascii_alphabetic)
            .fold(0u32, |set, letter| set | 1 << (letter & 31))
    };
    let own = letters(word);
    let is_alike = |name: &&str| {
        name.len().abs_diff(word.len()) <= 3 && (letters(name) ^ own).count_ones() <= 2
    };
    let mut near = Vec::new();
    for candidate in candidates.into_iter().filter(is_alike) {
        match strsim::osa_distance(&fold(word), &fold(candidate)) {
            0 => return Some(candidate),
            1 => near.push(candidate),
            _ => {}
        }
    }
    near.pop().filter(|_| near.is_empty())
}

/// `text` as a double-quoted YAML scalar. Line ends stay, and fold as they do without quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Offers to put `text` in quotes in place of the finding's range.
pub fn quote(finding: Finding, text: &str, safe: bool) -> Finding {
    let edits = vec![(finding.at.clone(), quoted(text))];
    finding.fix(Fix::new("put the value in quotes", edits, Proof::Syntax.when(safe)))
}

/// Reports each key that a map at or below `node` has twice.
pub fn repeated_keys(file: &File, node: &Node, findings: &mut Vec<Finding>) {
    let mut pending = vec![node];
    while let Some(node) = pending.pop() {
        pending.extend(node.items());
        let mut seen = FxHashMap::default();
        for (key, value) in node.entries() {
            pending.push(value);
            let Some(name) = key.text() else { continue };
            if let Some(earlier) = seen.insert(name, (key, value)) {
                findings.push(repeated_key(file, name, earlier, (key, value)));
            }
        }
    }
}

fn repeated_key(
    file: &File,
    name: &str,
    earlier: (&Node, &Node),
    later: (&Node, &Node),
) -> Finding {
    let doc = &file.doc;
    let finding = Finding::error(file.at(later.0.span.clone()), format!("`{name}` is set twice"))
        .evidence(file.at(earlier.0.span.clone()), "the client forgets this one");
    let whole = |(key, value): (&Node, &Node)| doc.text.get(key.span.start..value.span.end);
    let number = doc.line_number(later.0.span.start);
    // Only a line of frontmatter that says the same again can go without a loss.
    let line = doc.slice(&doc.line(number)).trim();
    if !file.is_markdown() || whole(earlier) != Some(line) || whole(later) != Some(line) {
        return finding.help("Keep one of the two.");
    }
    let edits = vec![(file.at(doc.line(number).start..doc.line(number + 1).start), String::new())];
    finding.fix(Fix::new("remove the repeated line", edits, Proof::Syntax))
}

#[cfg(test)]
mod tests;
