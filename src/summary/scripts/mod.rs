//! The options and subcommands that a script takes, read from its source. A script that could take
//! more than it shows has no interface.

mod python;
mod shell;

#[derive(Debug, Default)]
pub struct Interface {
    /// The long options that go with any subcommand.
    pub options: Vec<String>,
    pub commands: Vec<Command>,
    /// Whether it refuses any other long option.
    pub refuses_options: bool,
    /// Whether it refuses any other word as its first argument.
    pub refuses_commands: bool,
    /// Whether the start of an option will do.
    pub abbreviates: bool,
}

#[derive(Debug, Default)]
pub struct Command {
    pub names: Vec<String>,
    pub options: Vec<String>,
}

impl Interface {
    pub fn is_readable(path: &str) -> bool {
        path.ends_with(".py") || path.ends_with(".sh")
    }

    pub fn read(path: &str, source: &str) -> Option<Self> {
        if path.ends_with(".py") { python::read(source) } else { shell::read(source) }
    }
}

/// The `name` in the `meta` that a workflow's script exports.
pub fn workflow_name(script: &str) -> Option<&str> {
    crate::wording::pattern!(
        NAME = r#"(?s-u)export\s+const\s+meta\b(?u:[^}])*?\bname\s*:\s*["'`]([\w-]+)"#
    );
    Some(NAME.captures(script)?.get(1)?.as_str())
}
