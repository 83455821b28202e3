//! Lets Ctrl-C roll a change back, where it would otherwise end the process halfway.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

struct Flags {
    /// While this holds, a signal ends the process as usual.
    is_idle: Arc<AtomicBool>,
    was_signalled: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_idle: Arc::new(true.into()), was_signalled: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal is a kill, which the next run rolls back.
        let _ = flag::register_conditional_default(signal, flags.is_idle.clone())
            .and_then(|_| flag::register(signal, flags.was_signalled.clone()));
    }
    flags
});

/// Runs `work` with signals held off. They show at the next [`check`].
pub(super) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    FLAGS.is_idle.store(false, Ordering::SeqCst);
    let outcome = work();
    FLAGS.is_idle.store(true, Ordering::SeqCst);
    outcome
}

pub(super) fn check() -> io::Result<()> {
    match FLAGS.was_signalled.load(Ordering::SeqCst) {
        true => Err(io::Error::other("the run was interrupted")),
        false => Ok(()),
    }
}
