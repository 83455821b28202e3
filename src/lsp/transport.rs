//! Messages in and out, and what else wakes the server.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use lsp_server::Message;

const MAX_MESSAGE: u64 = 128 << 20;

pub(super) enum Event {
    Message(Message),
    Malformed(String),
    Disk(Vec<PathBuf>),
    End,
}

pub(super) fn listen(events: Sender<Event>) {
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(event)) = read(&mut input) {
            let _ = events.send(event);
        }
        let _ = events.send(Event::End);
    });
}

/// An editor that has gone also closes the input, which ends the server.
pub(super) fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// `lsp_server` reads no further after a bad message, and allocates whatever length it is told.
fn read(input: &mut impl BufRead) -> io::Result<Option<Event>> {
    let mut length = None;
    let length = loop {
        let mut line = Vec::new();
        if input.take(1 << 16).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (line.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse::<u64>().ok(),
            (None, Some(length)) if line.trim().is_empty() => break length,
            _ => {}
        }
    };
    if length > MAX_MESSAGE {
        return Ok(Some(Event::Malformed(format!("it is larger than {} MiB", MAX_MESSAGE >> 20))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let message = serde_json::from_slice(&body);
    Ok(Some(message.map_or_else(|error| Event::Malformed(error.to_string()), Event::Message)))
}
