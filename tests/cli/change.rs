//! Faults that only a real process can meet. The rest are injected in `src/change/tests.rs`.
#![cfg(unix)]
