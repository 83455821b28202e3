//! The error that stops a run. Faults in a library are findings, not errors.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use miette::{Diagnostic, NamedSource, SourceSpan};

const MAX_LINE_SHOWN: usize = 2000;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{message}")]
pub struct Error {
    pub message: String,
    #[help]
    pub help: Option<String>,
    #[source_code]
    text: Option<std::sync::Arc<NamedSource<String>>>,
    #[label("here")]
    span: Option<SourceSpan>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, text: None, span: None }
    }

    /// "cannot `verb` `path`: `cause`".
    pub fn io(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(format!("cannot {verb} {}: {cause}", crate::paths::display(path)))
    }

    /// Adds the remedy.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Shows the place in a file that caused the error.
    pub fn at(mut self, path: &Path, text: &str, span: Range<usize>) -> Self {
        // The renderer prints lines whole, and panics on a column past 65,535.
        if text.lines().any(|line| line.len() > MAX_LINE_SHOWN) {
            let line = text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1;
            self.message += &format!(" (line {line})");
            return self;
        }
        self.text = Some(NamedSource::new(crate::paths::display(path), text.to_owned()).into());
        self.span = Some(span.into());
        self
    }
}
