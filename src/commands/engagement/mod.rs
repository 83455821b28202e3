//! Engagements on disk: the state of one client's way through a library's phases, and the gates
//! between them. The phases, contracts and skills all come from the library.

mod approval;
mod batch;
mod contract;
mod council;
mod gates;
mod holds;
mod lacks;
mod lanes;
mod lifecycle;
mod log;
mod manifest;
mod material;
mod method;
mod methods;
mod next;
mod plan;
mod plugin;
mod portfolio;
mod progress;
mod report;
mod roster;
mod staleness;
mod start;
mod state;
mod status;
mod vetoes;
mod waves;
mod workspace;
pub mod yaml;

pub use batch::Row;
pub use gates::Submitted;
pub use lifecycle::Terms;
pub use manifest::Outcome;
pub use method::Demand;
pub use next::{Action, Next};
pub use plugin::plugin_files;
pub use portfolio::Portfolio;
pub use start::Client;
pub use state::Engagement;
pub use status::Status;
pub use workspace::Access;

use crate::error::Error;

/// Why a command changed nothing.
#[derive(Debug)]
pub enum Stop {
    /// A gate is not met. The remedy says what would let the command pass.
    Refused {
        reason: String,
        remedy: String,
    },
    Failed(Error),
}

impl Stop {
    fn refused(reason: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Refused { reason: reason.into(), remedy: remedy.into() }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
