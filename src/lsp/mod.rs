//! The language server: the protocol and UTF-16 positions. It judges nothing and writes no file.

mod actions;
mod completion;
mod diagnostics;
mod navigation;
mod positions;
mod project;
mod rename;
mod server;
mod transport;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Response};

use crate::error::{Error, Result};
use server::Server;
use transport::Event;

/// A large library is checked whole, and a change on disk is read, after this much quiet.
const QUIET: Duration = Duration::from_millis(150);

/// Serves on standard input and output. Returns whether the editor asked it to shut down.
pub fn serve() -> Result<bool> {
    let (sender, events) = mpsc::channel();
    transport::listen(sender.clone());
    let mut server = Server::new(sender);
    let mut is_shut_down = false;
    loop {
        let event = match server.is_settled() {
            true => events.recv().map_err(|_| RecvTimeoutError::Disconnected),
            false => events.recv_timeout(QUIET),
        };
        match event {
            Err(RecvTimeoutError::Timeout) => drop(guarded(|| server.settle())),
            Err(RecvTimeoutError::Disconnected) | Ok(Event::End) => return Ok(is_shut_down),
            Ok(Event::Disk(paths)) => server.disk_changed(&paths),
            Ok(Event::Malformed(why)) => server.tell(1, &format!("a message was skipped: {why}")),
            Ok(Event::Message(Message::Response(_))) => {}
            Ok(Event::Message(Message::Notification(note))) if note.method == "exit" => {
                return Ok(is_shut_down);
            }
            Ok(Event::Message(Message::Notification(note))) => {
                guarded(|| server.notified(&note.method, &note.params));
            }
            Ok(Event::Message(Message::Request(request))) => {
                is_shut_down |= request.method == "shutdown";
                let refuse = |code, why| Response::new_err(request.id.clone(), code as i32, why);
                let response = match guarded(|| server.answer(&request.method, &request.params)) {
                    Some(Some(Ok(result))) => Response::new_ok(request.id.clone(), result),
                    Some(Some(Err(error))) => refuse(ErrorCode::RequestFailed, explained(&error)),
                    Some(None) => refuse(ErrorCode::MethodNotFound, request.method.clone()),
                    None => refuse(ErrorCode::InternalError, "caf-lint failed on this text".into()),
                };
                transport::send(response);
            }
        }
    }
}

/// A fault on one text must not take the editor's other libraries with it. Only a build that
/// unwinds, such as `dist`, can hold to that.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn explained(error: &Error) -> String {
    error.help.iter().fold(error.message.clone(), |message, help| format!("{message}. {help}"))
}
