//! Output formats and the pull-request gate.

mod output;
