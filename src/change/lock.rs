//! Makes the runs that write to one library take turns.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Mutex;

static HELD: Mutex<Option<File>> = Mutex::new(None);

/// Locks the folder `root` until the process ends or locks another, so that no run plans from what
/// another has half written. Calls `on_wait` if it has to wait. The lock is on the folder itself and
/// leaves nothing behind; where a folder cannot be locked, each file is still compared before it is
/// replaced.
pub fn lock(root: &Path, on_wait: impl FnOnce()) {
    let Ok(mut held) = HELD.lock() else { return };
    *held = None;
    let Ok(folder) = File::open(root) else { return };
    if let Err(TryLockError::WouldBlock) = folder.try_lock() {
        on_wait();
        let _ = folder.lock();
    }
    *held = Some(folder);
}
