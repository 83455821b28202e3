//! What the subcommands have in common: finding the library, printing, and the outcome.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::change;
use crate::commands::suggest::Model;
use crate::error::{Error, Result};
use crate::graph::Library;
use crate::paths;
use crate::report::{inert, write_json};
use crate::workspace::find_root;

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

pub enum Outcome {
    /// Exit 0.
    Done,
    /// Exit 1: errors found, a gate not met, or changes pending.
    NotMet,
}

impl Outcome {
    pub fn met(met: bool) -> Self {
        if met { Self::Done } else { Self::NotMet }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct LibraryArg {
    /// The library, or any folder in it
    #[arg(long, value_name = "DIR", default_value = ".", global = true)]
    pub library: PathBuf,
}

impl LibraryArg {
    pub fn root(&self) -> Result<PathBuf> {
        find_root(&self.library)
    }

    /// Loads the library. With `to_write`, an interrupted run is rolled back first.
    pub fn load(&self, to_write: bool) -> Result<Library> {
        load(&self.root()?, to_write)
    }

    /// Loads a library that a change is to be made from.
    pub fn load_whole(&self, to_write: bool) -> Result<Library> {
        let library = self.load(to_write)?;
        require_whole(&library)?;
        Ok(library)
    }
}

/// A folder that cannot be listed may hold skills, so any count or list made without it is a guess.
pub fn require_whole(library: &Library) -> Result<()> {
    let Some((folder, cause)) = library.unlisted_folders().next() else { return Ok(()) };
    let cause =
        if folder.contains(char::REPLACEMENT_CHARACTER) { "its name is not UTF-8" } else { cause };
    Err(Error::io("list", &library.root.join(folder), cause).help(
        "Nothing was changed. Make it readable, or name it under `exclude` in caf-lint.toml.",
    ))
}

pub fn load(root: &Path, to_write: bool) -> Result<Library> {
    if to_write {
        change::lock(root, || {
            note(format_args!("Waiting for another run in {}.", paths::display(root)))
        });
    }
    recover(root, to_write)?;
    Library::load(root)
}

/// The model that is named for `library`. One that cannot be used is remarked on and done without.
pub fn model(library: &Library) -> Option<Model> {
    let remark = |Error { message, help, .. }: &Error| {
        note(format_args!("Going by words alone: {message}."));
        help.iter().for_each(note);
    };
    Model::of(library).inspect_err(remark).ok()?
}

/// Rolls back an interrupted run in `folder`, or for a command that only reads, warns of it.
pub fn recover(folder: &Path, to_write: bool) -> Result<()> {
    if to_write && let Some(rolled_back) = change::recover(folder)? {
        note(format_args!("Rolled back an interrupted run in {}.", paths::display(folder)));
        rolled_back.remark().iter().for_each(note);
    } else if !to_write && change::interrupted(folder) {
        note(format_args!(
            "A run was interrupted in {}. The next command that writes there rolls it back.",
            paths::display(folder)
        ));
    }
    Ok(())
}

/// Writes to standard output exactly, so the caller must have made a library's words inert. A
/// closed pipe is not an error.
pub fn output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            PIPE_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result.map_err(|error| Error::new(format!("cannot write the output: {error}"))),
    }
}

/// Whether the reader of standard output has gone.
pub fn is_pipe_closed() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

/// Writes `text` to standard output, with terminal escapes and direction overrides spelt out.
pub fn print(text: impl Display) -> Result<()> {
    output(|out| out.write_all(inert(&text.to_string()).as_bytes()))
}

/// Writes a patch or a file's content: exactly, unless it goes to a terminal.
pub fn print_exact(text: &str) -> Result<()> {
    if io::stdout().is_terminal() {
        print(text)
    } else {
        output(|out| out.write_all(text.as_bytes()))
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    output(|out| write_json(value, out))
}

/// Writes a line of progress to standard error.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", inert(&text.to_string()));
}

/// Tells why a run stopped. It has no colour, since `note` lets no escape through.
pub fn complain(error: &Error) {
    let handler = miette::MietteHandlerOpts::new()
        .color(false)
        .terminal_links(false)
        .wrap_lines(false)
        .build();
    note(
        std::fmt::from_fn(|out| miette::ReportHandler::debug(&handler, error, out))
            .to_string()
            .trim_end(),
    );
}

pub fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
