//! The arguments that the text gives to the library's scripts, and that they would refuse.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::Graph;
use crate::summary::commands;
use crate::summary::scripts::Interface;
use crate::syntax::Span;
use crate::workspace::File;

/// Each script is read once.
pub(super) type Interfaces = Mutex<FxHashMap<String, Option<Arc<Interface>>>>;

/// A longer script was built by a tool.
const LONGEST_SCRIPT: usize = 1 << 20;
/// And so was one with more options and subcommands.
const MOST_CHOICES: usize = 500;

pub struct Refused<'a> {
    pub span: Span,
    pub script: &'a str,
    /// The subcommand that the option is given to.
    pub command: Option<&'a str>,
    /// What could stand in its place.
    pub choices: Vec<String>,
}

impl Graph<'_> {
    pub fn refused_arguments<'a>(&'a self, file: &'a File) -> Vec<Refused<'a>> {
        let doc = &file.doc;
        let mut found = Vec::new();
        for link in self.claims(file).iter().filter(|link| link.exists) {
            let Some(script) = link.target.as_deref().filter(|path| Interface::is_readable(path))
            else {
                continue;
            };
            let arguments = commands::arguments(doc, &link.span);
            if arguments.is_empty() || !commands::is_run(doc, &link.span) {
                continue;
            }
            let Some(interface) = self.interface(script) else { continue };
            let refused = refused(&interface, &arguments).into_iter();
            found.extend(refused.map(|(word, command, choices)| Refused {
                span: doc.span_of(word),
                script,
                command,
                choices,
            }));
        }
        found
    }

    fn interface(&self, script: &str) -> Option<Arc<Interface>> {
        if let Some(known) = self.known.interfaces.lock().ok()?.get(script) {
            return known.clone();
        }
        let source = self.library.read(script).ok().filter(|bytes| bytes.len() <= LONGEST_SCRIPT);
        let read = source
            .and_then(|bytes| Interface::read(script, &String::from_utf8_lossy(&bytes)))
            .filter(|read| {
                let in_commands = read.commands.iter().map(|command| 1 + command.options.len());
                read.options.len() + in_commands.sum::<usize>() <= MOST_CHOICES
            })
            .map(Arc::new);
        self.known.interfaces.lock().ok()?.insert(script.to_owned(), read.clone());
        read
    }
}

fn refused<'a>(
    interface: &Interface,
    arguments: &[&'a str],
) -> Vec<(&'a str, Option<&'a str>, Vec<String>)> {
    let is_word = |word: &str| {
        word.starts_with(char::is_lowercase)
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let command_of =
        |word: &str| interface.commands.iter().find(|it| it.names.iter().any(|name| name == word));
    let first = arguments[0];
    if interface.refuses_commands
        && is_word(first)
        && command_of(first).is_none()
        && !matches!(first, "help" | "command" | "subcommand")
    {
        return vec![(
            first,
            None,
            interface.commands.iter().flat_map(|it| it.names.clone()).collect(),
        )];
    }
    let command = command_of(first);
    let commands = command.map_or(&interface.commands[..], std::slice::from_ref);
    let choices: Vec<String> = interface
        .options
        .iter()
        .chain(commands.iter().flat_map(|it| &it.options))
        .cloned()
        .collect();
    let options =
        arguments.iter().filter_map(|word| word.trim_start_matches('[').split(['=', ']']).next());
    let unknown = options.filter(|option| {
        let is_taken = |choice: &String| {
            choice == option || interface.abbreviates && choice.starts_with(option)
        };
        interface.refuses_options
            && option.strip_prefix("--").is_some_and(is_word)
            && *option != "--help"
            && !choices.iter().any(is_taken)
    });
    unknown.map(|option| (option, command.map(|_| first), choices.clone())).collect()
}
