//! argparse and click.

use rustc_hash::FxHashMap;

use super::{Command, Interface};
use crate::wording::{pattern, words};

pattern!(
    /// A call that builds a parser, or a statement that gives a variable another meaning.
    STATEMENT = r"(?m-u)(?:(\w+)(?:[ ]*:[ ]*[\w.]+)?[ ]*=[ ]*)?(?:(\w+)\.)?\b(ArgumentParser|add_argument_group|add_mutually_exclusive_group|add_argument|add_subparsers|add_parser)\(|^[ \t]*(?:for|def)[ ][\w ,(:.*]*"
);
pattern!(LITERAL = r#"^\s*(?:name\s*=\s*)?["']([^"'\n]*)["']\s*[,)]"#);
pattern!(OPTION = r#"(?-u)["'/](--[\w-]+)"#);
pattern!(ALIASES = r"aliases\s*=\s*[\[(]([^\])]*)");
pattern!(PASSED = r"(?-u)(\w+)\(\s*(?:\w+=)?(\w+)\s*[,)]");
pattern!(CLICK_OPTION = r#"click\.option\(\s*["']"#);

/// Each lets arguments through, or declares options that the source does not spell out.
const OPEN_ENDED: &[&str] = &[
    "parse_known", "REMAINDER", "prefix_chars", "ignore_unknown_options", "allow_extra_args",
    "add_command(", "import typer", "import fire",
];

pub(super) fn read(source: &str) -> Option<Interface> {
    if OPEN_ENDED.iter().any(|sign| source.contains(sign)) {
        return None;
    }
    if source.contains("ArgumentParser(") { argparse(source) } else { click(source) }
}

fn click(source: &str) -> Option<Interface> {
    let is_known = |line: &str| {
        let decorator = line[1..].split('(').next().unwrap_or_default().trim_end();
        decorator.starts_with("click.") && !decorator.ends_with("_option")
            || decorator.ends_with(".command")
            || decorator.ends_with(".group")
    };
    let is_plain = source.lines().filter(|line| line.starts_with('@')).all(is_known);
    let spelt = CLICK_OPTION.find_iter(source).count();
    (is_plain && spelt > 0 && spelt == source.matches("option(").count()).then(|| {
        let options = OPTION.captures_iter(source).map(|at| at[1].to_owned());
        Interface { options: options.collect(), refuses_options: true, ..Interface::default() }
    })
}

fn argparse(source: &str) -> Option<Interface> {
    let mut found = Interface { refuses_options: true, abbreviates: true, ..Interface::default() };
    // The subcommand that each variable declares options of, or `None` for the whole script.
    let mut parsers: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    let (mut declared, mut variables) = (Vec::new(), Vec::new());
    let mut is_open = source.contains("sys.argv");
    for statement in STATEMENT.captures_iter(source) {
        let part = |index| statement.get(index).map_or("", |part| part.as_str());
        let rest = &source[statement.get(0)?.end()..];
        let (known, names) = (parsers.get(part(2)).copied(), literals(rest));
        let mut command = known.flatten();
        match part(3) {
            "" => part(0).split(|c: char| !c.is_alphanumeric() && c != '_').for_each(|name| {
                parsers.remove(name);
            }),
            "add_argument" => {
                is_open |= command.is_none()
                    && !names.first()?.starts_with('-')
                    && found.commands.is_empty();
                names.first()?;
                declared.extend(
                    names
                        .into_iter()
                        .filter(|name| name.starts_with("--"))
                        .map(|name| (name, command)),
                );
            }
            "add_parser" if command.is_some() => {}
            "add_parser" if known.is_none() || names.is_empty() => is_open = true,
            "add_parser" => {
                let call = rest.split("add_").next().unwrap_or_default();
                let aliases = ALIASES
                    .captures(call)
                    .and_then(|at| at.get(1))
                    .map_or("", |list| list.as_str());
                let aliases = aliases.split(['"', '\'']).skip(1).step_by(2);
                command = Some(found.commands.len());
                found.commands.push(Command {
                    names: names.into_iter().chain(aliases).map(String::from).collect(),
                    options: Vec::new(),
                });
            }
            _ => {}
        }
        if !part(1).is_empty() && part(3) != "add_argument" {
            parsers.insert(part(1), command);
            variables.push(part(1));
        }
    }
    let is_lent = PASSED.captures_iter(source).any(|call| {
        variables.contains(&&call[2]) && !source.contains(&format!("def {}(", &call[1]))
    });
    let inherits = source.contains("parents=");
    if is_lent
        || inherits && source.matches("ArgumentParser(").count() < 2
        || !words(source).any(|(_, word)| word == "args")
    {
        return None;
    }
    let negates = source.contains("BooleanOptionalAction");
    // The script may look for an option by hand.
    let by_hand: Vec<_> = OPTION
        .captures_iter(source)
        .filter_map(|at| Some((at.get(1)?.as_str(), None)))
        .filter(|(name, _)| declared.iter().all(|(other, _)| other != name))
        .collect();
    for (name, command) in declared.into_iter().chain(by_hand) {
        let options =
            command.map_or(&mut found.options, |index| &mut found.commands[index].options);
        options.push(name.to_owned());
        options.extend(negates.then(|| format!("--no-{}", &name[2..])));
    }
    found.refuses_commands = !is_open && !found.commands.is_empty();
    Some(found)
}

/// The strings that a call's arguments open with.
fn literals(mut arguments: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some((whole, text)) =
        LITERAL.captures(arguments).and_then(|at| at.get(0).zip(at.get(1)))
    {
        found.push(text.as_str());
        if whole.as_str().ends_with(')') {
            break;
        }
        arguments = &arguments[whole.end()..];
    }
    found
}
