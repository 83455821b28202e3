//! The words that show a name to be that of a package or a program.

use crate::wording::is_any;

const MANAGERS: &[&str] = &[
    "npm", "pnpm", "yarn", "bun", "pip", "pip3", "pipx", "uv", "poetry", "conda", "cargo", "gem",
    "brew", "apt", "apt-get", "composer", "dotnet",
];
const VERBS: &[&str] = &[
    "install", "i", "add", "uninstall", "remove", "update", "upgrade", "require", "run", "exec",
    "dlx",
];
const RUNNERS: &[&str] = &["npx", "bunx", "uvx", "import"];
/// Before a name in quotes.
const IMPORTS: &[&str] = &["from", "import", "require", "package"];
const PLUGIN_VERBS: &[&str] = &["install", "uninstall", "enable", "disable", "update"];
const NOUNS: &[&str] = &[
    "package", "crate", "gem", "module", "cli", "binary", "executable", "mcp", "server", "sdk",
    "library", "repo", "repository",
];

/// `before` is the command or the line up to the name, and `next` the word after it.
pub fn is_package(before: &str, next: &str) -> bool {
    let command = before.rsplit(['&', '|', ';']).next().unwrap_or(before).trim_end_matches('`');
    let words = command.rsplit('`').next().unwrap_or(command).split_whitespace();
    let words: Vec<&str> = words.filter(|word| !word.starts_with('-')).collect();
    let quoted =
        before.strip_suffix(['"', '\'']).map(|it| it.trim_end_matches([' ', '(', ':', '=']));
    let importer = quoted.and_then(|it| it.rsplit(|c: char| !c.is_alphabetic()).next());
    importer.is_some_and(|word| IMPORTS.contains(&word))
        || words.windows(2).any(|pair| is_any(pair[0], MANAGERS) && is_any(pair[1], VERBS))
        || words.last().is_some_and(|word| RUNNERS.contains(word))
        || is_any(next.trim_end_matches(['.', ',', ':', ';', ')']), NOUNS)
}

/// Whether the name between `before` and `after` is the argument of a client's `plugin install` or
/// the like, with no marketplace.
pub fn takes_plugin(before: &str, after: &str) -> bool {
    let Some(lead) = before.strip_suffix(' ') else { return false };
    let is_command = |verb: &&str| {
        lead.strip_suffix(verb)
            .is_some_and(|it| it.ends_with("/plugin ") || it.ends_with("claude plugin "))
    };
    PLUGIN_VERBS.iter().any(is_command) && !after.starts_with(['@', '/'])
}
