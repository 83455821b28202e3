//! Checks a map from events to hooks, wherever it is written.

use super::paths::Paths;
use super::{grants, misspelling_of};
use crate::client::shape::{Shape, mismatch};
use crate::paths;
use crate::rules::{Finding, Fix};
use crate::syntax::Node;
use crate::wording::{count, is_any, pattern};
use crate::workspace::File;

#[rustfmt::skip]
pub const EVENTS: &[&str] = &[
    "ConfigChange", "CwdChanged", "DirectoryAdded", "Elicitation", "ElicitationResult",
    "FileChanged", "InstructionsLoaded", "MessageDisplay", "Notification", "PermissionDenied",
    "PermissionRequest", "PostCompact", "PostModelSwitch", "PostToolBatch", "PostToolUse",
    "PostToolUseFailure", "PreCompact", "PreModelSwitch", "PreToolUse", "SessionEnd",
    "SessionStart", "Setup", "Stop", "StopFailure", "SubagentStart", "SubagentStop",
    "TaskCompleted", "TaskCreated", "TeammateIdle", "UserPromptExpansion", "UserPromptSubmit",
    "WorktreeCreate", "WorktreeRemove",
];

/// Each type of hook and the key that it cannot do without.
const TYPES: &[(&str, &str)] = &[
    ("command", "command"),
    ("prompt", "prompt"),
    ("agent", "prompt"),
    ("http", "url"),
    ("mcp_tool", "tool"),
];

/// What a build or an install creates, so that a checkout need not have it.
const BUILT_FOLDERS: &[&str] = &["dist", "build", "out", "target", "node_modules", ".venv", "venv"];

pattern!(BUNDLED = r#"\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?/([^ \t\r\n"'\\;&|<>)]+)"#);

pub struct Hooks<'a> {
    pub paths: &'a Paths<'a>,
    pub file: &'a File,
    /// What `${CLAUDE_PLUGIN_ROOT}` stands for.
    pub plugin: Option<&'a str>,
    pub findings: &'a mut Vec<Finding>,
}

impl Hooks<'_> {
    pub fn check(&mut self, events: &Node) {
        self.has_shape("hooks", events, &[Shape::Map, Shape::Empty]);
        for (event, groups) in events.entries() {
            let name = event.text().unwrap_or_default();
            if !EVENTS.contains(&name) {
                let message = format!("`{name}` is not a hook event, so its hooks never run");
                self.unknown(event, message, EVENTS.iter().copied());
            } else if self.has_shape(name, groups, &[Shape::List]) {
                groups.items().iter().for_each(|group| self.group(name, group));
            }
        }
        self.findings.extend(in_milliseconds(self.file, events));
    }

    fn group(&mut self, event: &str, group: &Node) {
        let Some(hooks) = group.get("hooks") else {
            if Shape::of(group).is_some() {
                let finding = self.error(group, "this entry has no `hooks` list, so it is ignored");
                self.findings
                    .push(finding.help("Each entry is `{\"matcher\": ..., \"hooks\": [...]}`."));
            }
            return;
        };
        if let Some(matcher) = group.get("matcher")
            && self.has_shape("matcher", matcher, &[Shape::Text])
            && (event.contains("ToolUse") || event.starts_with("Permission"))
        {
            self.tool_matcher(matcher);
        }
        self.has_shape("hooks", hooks, &[Shape::List]);
        hooks
            .items()
            .iter()
            .filter(|hook| Shape::of(hook).is_some())
            .for_each(|hook| self.hook(hook));
    }

    fn tool_matcher(&mut self, matcher: &Node) {
        let (library, doc) = (self.paths.library, &self.file.doc);
        let names = doc.slice(&matcher.inner_span()).split(['|', ',']).map(str::trim);
        let names: Vec<&str> = names.collect();
        let is_word = |name: &&&str| name.chars().all(char::is_alphabetic);
        for name in names.iter().filter(is_word).filter(|name| !grants::is_known(library, name)) {
            // `Bash|bash` serves a second client.
            if let Some(tool) = grants::intended(library, name).filter(|tool| !names.contains(tool))
            {
                let message = format!("no tool is called `{name}`, so this never matches");
                let finding = Finding::warning(self.file.at(doc.span_of(name)), message);
                self.findings.push(finding.replace(tool, None));
            }
        }
    }

    fn hook(&mut self, hook: &Node) {
        let Some(kind) = hook.get("type") else {
            let finding = self.error(hook, "this hook has no `type`, so it is ignored");
            return self.findings.push(finding.help("Add one, such as `\"type\": \"command\"`."));
        };
        let name = kind.text().unwrap_or_default();
        let Some((_, needed)) = TYPES.iter().find(|(known, _)| *known == name) else {
            let message = format!("`{name}` is not a type of hook, so this one is ignored");
            return self.unknown(kind, message, TYPES.iter().map(|(known, _)| *known));
        };
        match hook.get(needed) {
            None => self.findings.push(self.error(kind, format!("a {name} hook needs `{needed}`"))),
            Some(value) if self.has_shape(needed, value, &[Shape::Text]) && name == "command" => {
                let arguments = hook.get("args").map_or(&[][..], Node::items);
                [value].into_iter().chain(arguments.first()).for_each(|part| self.program(part));
            }
            Some(_) => {}
        }
        if let Some(timeout) = hook.get("timeout") {
            self.has_shape("timeout", timeout, &[Shape::Number]);
        }
    }

    /// Only the first bundled path is judged: a later one may be a file that the hook writes.
    fn program(&mut self, command: &Node) {
        let source = self.file.doc.slice(&command.inner_span());
        let Some((plugin, found)) = self.plugin.zip(BUNDLED.captures(source)) else { return };
        let (before, path) = (&source[..found.get_match().start()], found.extract::<1>().1[0]);
        let after = &source[found.get_match().end()..];
        let is_optional = before.contains(['[', '>']) || before.contains("test -");
        let may_go_on = before.ends_with(['"', '\''])
            && after.starts_with(' ')
            && !paths::name(path).contains('.');
        let is_computed = path.contains(['$', '*', '{', '`']);
        let is_built = path.split('/').any(|part| is_any(part, BUILT_FOLDERS));
        let is_absent =
            paths::join(plugin, path).is_some_and(|path| !self.paths.library.listing.exists(&path));
        if is_absent && !(is_optional || may_go_on || is_computed || is_built) {
            let at = self.file.at(self.file.doc.span_of(path));
            self.findings.push(self.paths.missing(at, path, plugin, ""));
        }
    }

    /// A warning, since the name may be newer than this program.
    fn unknown<'k>(&mut self, node: &Node, message: String, known: impl Iterator<Item = &'k str>) {
        let finding = Finding::warning(self.file.at(node.inner_span()), message);
        self.findings.push(match misspelling_of(node.text().unwrap_or_default(), known) {
            Some(name) => finding.replace(name, None),
            None => finding.help("Check the name against the client's hooks reference."),
        });
    }

    fn has_shape(&mut self, key: &str, value: &Node, allowed: &[Shape]) -> bool {
        let Some(message) = mismatch(key, value, allowed) else { return true };
        self.findings.push(self.error(value, message));
        false
    }

    fn error(&self, node: &Node, message: impl Into<String>) -> Finding {
        Finding::error(super::opening(self.file, node), message)
    }
}

/// One finding for all the timeouts that are round thousands, since they share one belief.
fn in_milliseconds(file: &File, events: &Node) -> Option<Finding> {
    let groups = events.entries().iter().flat_map(|(_, groups)| groups.items());
    let hooks = groups.filter_map(|group| group.get("hooks")).flat_map(Node::items);
    let suspect = |hook: &Node| {
        let node = hook.get("timeout").filter(|node| Shape::of(node) == Some(Shape::Number))?;
        let seconds: u64 = node.text()?.parse().ok()?;
        (seconds >= 2000 && seconds.is_multiple_of(1000))
            .then(|| (file.at(node.span.clone()), seconds))
    };
    let suspects: Vec<_> = hooks.filter_map(suspect).collect();
    let (at, seconds) = suspects.first()?;
    let message = format!("`timeout` is in seconds, so this waits {} minutes", seconds / 60);
    let edits = suspects.iter().map(|(at, seconds)| (at.clone(), (seconds / 1000).to_string()));
    let description = format!("divide {} by 1000", count(suspects.len(), "timeout"));
    let fix = Fix::new(description, edits.collect(), None);
    Some(Finding::warning(at.clone(), message).fix(fix))
}
