//! Output formats and the pull-request gate.

mod baseline;
mod bitbucket;
mod command_line;
mod formats;
mod init;
#[cfg(unix)]
mod install;
mod output;
mod pull_request;

use crate::support::{Sandbox, skill};

const SKILL: &str = "skills/triage/SKILL.md";

/// Rules of the tests' own, so that what they find does not change as the built-in rules improve.
const RULES: &str = r"
[[custom]]
id = 'old-name'
pattern = 'Acme'
message = 'the client has a new name'
severity = 'error'
replacement = 'Apex'

[[custom]]
id = 'unfinished'
pattern = 'TBD'
message = 'this is not finished'
";

/// A library with `RULES` and one skill, whose body starts on line 6.
fn library(body: &str) -> Sandbox {
    Sandbox::new(&[("caf-lint.toml", RULES), (SKILL, &skill("triage", body))])
}
