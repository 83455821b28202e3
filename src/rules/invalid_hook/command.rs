//! Commands that pass validation and fail when the hook runs.

use super::events::Hooks;
use crate::client::claude::hooks::ROOT;
use crate::paths;
use crate::rules::{Finding, Fix, Proof};
use crate::summary::commands;
use crate::syntax::{Node, Span};
use crate::wording::pattern;
use crate::workspace::{Entry, Location};

pattern!(BUNDLED = r#"\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?/([^ \t\r\n"'\\;&|<>)]+)"#);
pattern!(VARIABLE = r"\$(?:\{CLAUDE_PLUGIN_ROOT\}|CLAUDE_PLUGIN_ROOT(?-u:\b))");

pub fn check(hooks: &mut Hooks, commands: &[&Node]) {
    let mut unquoted = Vec::new();
    for hook in commands {
        let Some((node, text)) = hook.get("command").and_then(|it| Some((it, it.text()?))) else {
            continue;
        };
        let arguments = hook.get("args").map(Node::items);
        let parts = [node].into_iter().chain(arguments.into_iter().flatten().take(1));
        let mut found: Vec<_> = parts.filter_map(|part| absent_program(hooks, part)).collect();
        found.extend(relative_program(hooks, node, text));
        if arguments.is_some() {
            found.extend(spaced_program(hooks, node, text));
        } else if hooks.plugin.is_some()
            && hook.get("shell").and_then(Node::text) != Some("powershell")
        {
            let doc = &hooks.file.doc;
            // Escapes move the text, but the variable's occurrences stay in order.
            let written = VARIABLE.find_iter(doc.slice(&node.span));
            for (decoded, written) in VARIABLE.find_iter(text).zip(written) {
                let (before, at) =
                    (&text[..decoded.start()], hooks.file.at(doc.span_of(written.as_str())));
                match open_quote(before) {
                    None if found.is_empty() && !before.ends_with('=') => unquoted.push(at),
                    Some('\'') if !passes_code(before) => found.push(single_quoted(at)),
                    _ => {}
                }
            }
        }
        hooks.findings.append(&mut found);
    }
    hooks.findings.extend(splits(hooks, unquoted));
}

/// Only the first bundled path is judged: a later one may be a file that the hook writes.
fn absent_program(hooks: &Hooks, command: &Node) -> Option<Finding> {
    let source = hooks.file.doc.slice(&command.inner_span());
    let (plugin, found) = hooks.plugin.zip(BUNDLED.captures(source))?;
    let (before, path) = (&source[..found.get_match().start()], found.extract::<1>().1[0]);
    let after = &source[found.get_match().end()..];
    let is_optional = before.contains(['[', '>']) || before.contains("test -");
    let may_go_on =
        before.ends_with(['"', '\'']) && after.starts_with(' ') && !paths::name(path).contains('.');
    let is_computed = path.contains(['$', '*', '{', '`']);
    let is_built = commands::is_built(path);
    let is_absent = !hooks.paths.library.listing.exists(&paths::join(plugin, path)?);
    (is_absent && !(is_optional || may_go_on || is_computed || is_built)).then(|| {
        let at = hooks.file.at(hooks.file.doc.span_of(path));
        let finding = Finding::error(at, format!("`{path}` does not exist, so the hook fails"));
        hooks.paths.suggest(finding, path, plugin, "")
    })
}

/// A hook runs in the user's project, where the plugin's own scripts are not.
fn relative_program(hooks: &Hooks, node: &Node, text: &str) -> Option<Finding> {
    let (library, file) = (hooks.paths.library, hooks.file);
    let mut words = text.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
    let script = words.find(|word| !commands::is_runner(word) && !word.starts_with('-'))?;
    // A path into a hidden folder is one of a project that was set up for the hook.
    let inner = script.trim_start_matches("./");
    if !script.contains(['/', '.']) || inner.starts_with(['/', '.', '$', '~']) {
        return None;
    }
    let plugin = hooks.plugin?;
    let mut places =
        [plugin, paths::parent(&file.path)].into_iter().filter_map(|it| paths::join(it, inner));
    let target = places.find(|path| library.listing.get(path) == Some(Entry::File))?;
    let source = file.doc.slice(&node.span);
    let span: Span = source
        .find(script)
        .map_or(node.span.clone(), |at| file.doc.span_of(&source[at..at + script.len()]));
    let message = format!(
        "`{script}` is sought in the user's project, so the hook fails once the plugin is installed"
    );
    let help = format!("Write `\"${{{ROOT}}}/{}\"`.", paths::below(&target, plugin)?);
    Some(Finding::error(file.at(span), message).help(help))
}

fn spaced_program(hooks: &Hooks, node: &Node, text: &str) -> Option<Finding> {
    let (first, _) = text.trim().split_once(' ')?;
    (!first.contains(['/', '\\'])).then(|| {
        let message = "with `args` there is no shell, so all of `command` is sought as one program";
        Finding::error(hooks.file.at(node.inner_span()), message)
            .help("Move the other words into `args`.")
    })
}

fn single_quoted(at: Location) -> Finding {
    Finding::error(at, "the shell leaves a variable in single quotes as it is, so the hook fails")
        .help("Use double quotes.")
}

/// One finding for all the places in a file, since they share one habit.
fn splits(hooks: &Hooks, places: Vec<Location>) -> Option<Finding> {
    let message = "without quotes the hook fails where the plugin's path has a space in it";
    let mut finding = Finding::warning(places.first()?.clone(), message);
    finding.evidence.extend(places[1..].iter().take(3).map(|at| (at.clone(), "here too".into())));
    if hooks.file.is_markdown() {
        return Some(finding.help("Put double quotes around the path."));
    }
    let quoted = |at: Location| (at.clone(), format!("\\\"{}\\\"", hooks.file.doc.slice(&at.span)));
    // Quotes around the variable alone change nothing else, a wildcard after it included.
    Some(finding.fix(Fix::new(
        "put the variable in quotes",
        places.into_iter().map(quoted).collect(),
        Proof::Syntax,
    )))
}

/// The quote that is open at the end of some shell code. A substitution or a here-document has
/// rules of its own, so all that follows one counts as quoted.
fn open_quote(code: &str) -> Option<char> {
    if code.contains("$(")
        || code.contains('`')
        || code.contains("<<")
        || code.ends_with(['\\', '-'])
    {
        return Some('"');
    }
    let (mut open, mut characters) = (None, code.chars());
    while let Some(c) = characters.next() {
        match (open, c) {
            (None | Some('"'), '\\') => drop(characters.next()),
            (None, '"' | '\'') => open = Some(c),
            (Some(quote), _) if quote == c => open = None,
            _ => {}
        }
    }
    open
}

/// Whether quoted text after `code` is a program, which may expand the variable itself.
fn passes_code(code: &str) -> bool {
    let is_flag = |word: &str| word.starts_with('-') || word == "eval";
    !code.ends_with('\'') || code.split_whitespace().any(is_flag)
}
