//! What is asked for, and the file in which a person picks among the doubtful edits.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Listed;
use crate::error::{Error, Result};

const PLAN_MARK: &str = "caf-lint-plan ";
const PLAN_VERSION: &str = "1";
const INSTRUCTIONS: &str = "\
# Each line that does not start with # is an edit that will be made, besides the proven ones.
# Delete those that are wrong, take the # from those that are right, and change nothing else.
# Then run: caf-lint migrate --apply FILE
";

/// A name is that of a skill, or its folder.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub shift: Option<i32>,
    /// Old and new phase numbers.
    pub map: Vec<(i32, i32)>,
    /// A skill of the numbered series that is meant, where there are several.
    pub series: Option<String>,
    /// Old and new names. An old one may also be that of an agent, a command or a plugin.
    pub renames: Vec<(String, String)>,
    /// A name and its new folder.
    pub moves: Vec<(String, String)>,
    /// A name and that of the skill which survives it.
    pub merges: Vec<(String, String)>,
    pub removals: Vec<String>,
    /// Whether to remove a skill that is still in use.
    pub force: bool,
    pub flatten: bool,
    /// The skills whose steps are renumbered.
    pub steps: Vec<String>,
    /// The number of the step that is new.
    pub insert: Option<u32>,
    #[serde(skip)]
    pub take: Take,
}

/// Which of the listed edits to make.
#[derive(Default)]
pub enum Take {
    #[default]
    None,
    /// Those that are likely right.
    Doubtful,
    /// The lines of a plan.
    Chosen(BTreeSet<String>),
}

impl Request {
    /// The text of a plan for this request.
    pub fn to_plan(&self, listed: &[Listed]) -> String {
        let request = serde_json::to_string(self).unwrap_or_default();
        let mut text = format!("{PLAN_MARK}{PLAN_VERSION} {request}\n{INSTRUCTIONS}");
        let mut offered: Vec<&Listed> = listed.iter().filter(|it| it.becomes.is_some()).collect();
        offered.sort_by_key(|it| !it.reason.is_doubt());
        for group in offered.chunk_by(|a, b| a.reason == b.reason) {
            let reason = group[0].reason;
            text += &format!("\n## {}\n", reason.text());
            let mark = if reason.is_doubt() { "" } else { "# " };
            text.extend(group.iter().map(|listed| format!("{mark}{}\n", plan_line(listed))));
        }
        text
    }

    /// Reads the plan `text`, which is kept at `path`.
    pub fn from_plan(path: &Path, text: &str) -> Result<Self> {
        let refuse = |cause: &str| {
            Error::io("read the plan", path, cause)
                .help("Nothing was changed. Write it again with `caf-lint migrate --plan`.")
        };
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let head = lines.next().and_then(|line| line.strip_prefix(PLAN_MARK)?.split_once(' '));
        let (version, request) =
            head.ok_or_else(|| refuse("its first line is not that of a plan"))?;
        if version != PLAN_VERSION {
            return Err(refuse("another version of caf-lint wrote it"));
        }
        let request: Self = serde_json::from_str(request)
            .map_err(|error| refuse(&format!("its first line was changed: {error}")))?;
        let chosen = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        Ok(Self { take: Take::Chosen(chosen.map(spaced).collect()), ..request })
    }
}

impl Take {
    pub(super) fn takes(&self, listed: &Listed) -> bool {
        listed.becomes.is_some()
            && match self {
                Self::None => false,
                Self::Doubtful => listed.reason.is_doubt(),
                Self::Chosen(lines) => lines.contains(&plan_line(listed)),
            }
    }

    /// Refuses a plan with a line that is not among the edits on offer.
    pub(super) fn check(&self, offered: &[Listed]) -> Result<()> {
        let Self::Chosen(lines) = self else { return Ok(()) };
        let offered: BTreeSet<String> = offered.iter().map(plan_line).collect();
        lines.difference(&offered).next().map_or(Ok(()), |line| {
            Err(Error::new(format!("this line of the plan no longer fits the library:\n{line}"))
                .help("Nothing was changed. Delete the line, or write the plan again."))
        })
    }
}

/// A plan names what it changes, and must not be rewritten itself.
pub(super) fn is_plan(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').starts_with(PLAN_MARK)
}

fn plan_line(listed: &Listed) -> String {
    let (line, column) = listed.position.unwrap_or_default();
    spaced(&format!("./{}:{line}:{column}: {}", listed.path, listed.summary()))
}

/// On one line, however an editor treats blanks.
fn spaced(line: &str) -> String {
    let words = line.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
