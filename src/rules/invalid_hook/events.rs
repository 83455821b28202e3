//! Checks a map from events to hooks, wherever it is written.

use super::{command, matcher};
use crate::client::claude::hooks::{EVENTS, GROUP, GUARDS, OF_TOOLS};
use crate::client::schema::{Loss, Type};
use crate::client::shape::Shape;
use crate::rules::loading::paths::Paths;
use crate::rules::loading::schema::validate;
use crate::rules::loading::{key_of, misspelling_of};
use crate::rules::{Finding, Fix, Severity};
use crate::syntax::Node;
use crate::wording::count;
use crate::workspace::{File, Kind};

pub struct Hooks<'a> {
    pub paths: &'a Paths<'a>,
    pub file: &'a File,
    /// The folder of the plugin that they come with.
    pub plugin: Option<&'a str>,
    pub findings: &'a mut Vec<Finding>,
}

impl Hooks<'_> {
    pub fn check(&mut self, events: &Node) {
        let mut commands = Vec::new();
        for (event, groups) in events.entries() {
            let name = event.text().unwrap_or_default();
            if !EVENTS.contains(&name) {
                self.findings.push(self.unknown_event(event, name));
                continue;
            } else if Shape::of(groups) == Some(Shape::Empty) && self.file.kind != Kind::Marketplace
            {
                continue;
            }
            let found = validate(self.file, name, groups, &Type::List(&GROUP), self.loss(name));
            self.findings.extend(found.findings.into_iter().map(|finding| match finding.fix {
                None if finding.help.is_none() && finding.message.contains("no `hooks`") => {
                    finding.help("Each entry is `{\"matcher\": ..., \"hooks\": [...]}`.")
                }
                _ => finding,
            }));
            for group in groups.items() {
                if let Some(pattern) = group.get("matcher") {
                    matcher::check(self, name, pattern);
                }
                for hook in group.get("hooks").map_or(&[][..], Node::items) {
                    self.findings.extend(self.idle_condition(name, hook));
                    commands.extend(
                        Some(hook)
                            .filter(|it| it.get("type").and_then(Node::text) == Some("command")),
                    );
                }
            }
        }
        command::check(self, &commands);
        self.findings.extend(in_milliseconds(self.file, events));
    }

    fn loss(&self, event: &str) -> Loss {
        match self.file.kind {
            Kind::Marketplace => Loss::Entry,
            Kind::Hooks | Kind::PluginManifest if GUARDS.contains(&event) => Loss::Plugin,
            _ => Loss::Part("this hook"),
        }
    }

    /// A warning, since the name may be newer than this program.
    fn unknown_event(&self, event: &Node, name: &str) -> Finding {
        let message = format!("`{name}` is not a hook event, so its hooks never run");
        let finding = Finding::warning(self.file.at(event.inner_span()), message);
        let listing = &self.paths.library.listing;
        if self.plugin.is_some_and(|folder| listing.serves_another_client(folder))
            && self.file.kind == Kind::Hooks
        {
            return Finding { severity: Severity::Info, ..finding };
        }
        match misspelling_of(name, EVENTS.iter().copied()) {
            Some(name) => finding.replace(name, None),
            None if name == "hooks" => {
                finding.help("Here the events stand directly under one `hooks`.")
            }
            None => finding.help("Check the name against the client's hooks reference."),
        }
    }

    fn idle_condition(&self, event: &str, hook: &Node) -> Option<Finding> {
        let key = key_of(hook, "if")
            .filter(|_| !OF_TOOLS.contains(&event) && !GUARDS.contains(&event))?;
        hook.get("if")?.text().filter(|condition| !condition.is_empty())?;
        let message =
            format!("`if` tests a call of a tool, and {event} has none, so this hook never runs");
        Some(Finding::error(self.file.at(key.inner_span()), message).help("Remove `if`."))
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
