//! A progress bar on a terminal's standard error, for a run that takes over a second.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Dropping it clears the bar.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws, which ends when the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn start(stages: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(stages as u64), ProgressDrawTarget::hidden());
        let painter = io::stderr().is_terminal().then(|| {
            let ((running, finished), bar) = (mpsc::channel(), bar.clone());
            let outlasts =
                move |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            (running, thread::spawn(move || paint(&bar, outlasts)))
        });
        Self { bar, painter }
    }

    /// Ends the stage before, if there was one, and starts the next.
    pub fn stage(&self, name: &'static str) {
        self.bar.inc(u64::from(!self.bar.message().is_empty()));
        self.bar.set_message(name);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((running, painter)) = self.painter.take() {
            drop(running);
            let _ = painter.join();
        }
    }
}

fn paint(bar: &ProgressBar, outlasts: impl Fn(Duration) -> bool) {
    if !outlasts(PATIENCE) {
        return;
    }
    if let Ok(style) = ProgressStyle::with_template("{spinner} {bar:24} {msg} ({elapsed})") {
        bar.set_style(style);
    }
    bar.set_draw_target(ProgressDrawTarget::stderr());
    while outlasts(TICK) {
        bar.tick();
    }
    bar.finish_and_clear();
}
