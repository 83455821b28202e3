//! What the hooks remember of a conversation: the workflow, and digests of the advice given.
//!
//! Advice matters more than memory. Where the state cannot be read or written, a hook goes on
//! without it.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::store::{self, DAY};
use super::{Payload, Source};
use crate::commands::suggest::Progress;
use crate::workspace::config::routing::SuggestConfig;

const FORMAT: u64 = 1;
/// About a second in all. A hook that hangs must not hold up the others.
const LOCK_ATTEMPTS: usize = 500;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Conversation {
    state: State,
    /// Where to save it, and the lock that is held until then.
    place: Option<(PathBuf, File)>,
    /// A subagent has a context of its own, and has not heard what its parent has.
    listener: String,
    /// Seconds since 1970.
    now: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    format: u64,
    progress: Progress,
    /// When each piece of advice was given.
    said: BTreeMap<String, u64>,
}

impl Conversation {
    pub(super) fn open(source: &Source, payload: &Payload, settings: &SuggestConfig) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let place = claim(source, payload, DAY * settings.expire_after_days);
        let stored = place.as_ref().map(|(path, _)| read(path)).unwrap_or_default();
        let place = place.filter(|_| stored.is_some());
        let mut state = stored.unwrap_or_default();
        let quiet = u64::from(settings.repeat_after_minutes) * 60;
        state.said.retain(|_, when| now.abs_diff(*when) < quiet);
        Self { state, place, listener: payload.agent_id.clone().unwrap_or_default(), now }
    }

    pub(super) fn progress(&mut self) -> &mut Progress {
        &mut self.state.progress
    }

    /// Whether `topic` has not come up lately. From now on, it has.
    pub(super) fn is_news(&mut self, topic: &str) -> bool {
        let key = store::digest(&[self.listener.as_bytes(), topic.as_bytes()]);
        let is_news = !self.state.said.contains_key(&key);
        self.state.said.entry(key).or_insert(self.now);
        is_news
    }

    pub(super) fn save(mut self) {
        self.state.format = FORMAT;
        if let (Some((path, _)), Ok(text)) = (&self.place, serde_json::to_string(&self.state)) {
            let _ = store::write(path, &[&text]);
        }
    }
}

/// The conversation's file, under lock and gone if it had expired.
fn claim(source: &Source, payload: &Payload, lifetime: Duration) -> Option<(PathBuf, File)> {
    let folder = store::folder("conversations")?;
    // A plugin has a data folder to itself, but one project may have hooks for several libraries.
    let library = match source {
        Source::Library { folder: Some(folder), .. } => store::bytes(folder),
        _ => &[],
    };
    let session = payload.session_id.as_deref().unwrap_or_default().as_bytes();
    let name = store::digest(&[store::bytes(&payload.project()), session, library]);
    let path = folder.join(name).with_extension("json");
    let lock = lock(&folder.with_extension("lock"))?;
    if !path.exists() || store::is_older(&path, lifetime) {
        store::expire(&folder, lifetime);
    }
    Some((path, lock))
}

/// Replacing a file would undo a lock on it, so the lock is a file of its own.
fn lock(path: &Path) -> Option<File> {
    let file = File::create(path).ok()?;
    for _ in 0..LOCK_ATTEMPTS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            outcome => return outcome.ok().map(|()| file),
        }
    }
    None
}

/// `None` for a newer format, which is left as it is. A missing or damaged state starts afresh.
fn read(path: &Path) -> Option<State> {
    let bytes = std::fs::read(path).unwrap_or_default();
    let stored: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let is_newer = stored["format"].as_u64().is_some_and(|format| format > FORMAT);
    (!is_newer).then(|| serde_json::from_value(stored).unwrap_or_default())
}
