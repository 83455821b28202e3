//! A command that a skill asks the orchestrator to run, and the evidence file that it writes.
//! caf-lint only ever prints it.

use serde::{Deserialize, Serialize};

use crate::graph::{Library, Skill};
use crate::paths;

/// Opens a word that is the path of one of the library's files.
const LIBRARY: &str = "{library}/";
const EVIDENCE: &str = "{evidence}";

#[derive(Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct Check {
    /// From its first word in braces on, it is for the orchestrator to fill in.
    command: String,
    /// A file name in the phase's folder.
    pub evidence: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    command: String,
    evidence: String,
}

impl Check {
    /// A word that names a file, from the skill's folder or the library's root, is marked as one.
    pub fn of_skill(
        library: &Library,
        skill: &Skill,
        command: &str,
        evidence: &str,
    ) -> Result<Self, String> {
        let marked = |word: &str| {
            let path = word.strip_prefix("${CLAUDE_SKILL_DIR}/").unwrap_or(word);
            let paths = [&*skill.folder, ""].into_iter().filter_map(|from| paths::join(from, path));
            let mut files = paths.filter(|path| library.root.join(path).is_file());
            match files.next().filter(|_| word.contains(['.', '/']) && !word.starts_with('/')) {
                Some(path) if path.contains(' ') => Err(format!("the path {path} has a space")),
                Some(path) => Ok(format!("{LIBRARY}{path}")),
                None => Ok(word.to_owned()),
            }
        };
        let words: Vec<String> =
            command.split_whitespace().map(marked).collect::<Result<_, _>>()?;
        Written { command: words.join(" "), evidence: evidence.trim().into() }.try_into()
    }

    /// The library's files that it names.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.words().filter_map(|word| word.strip_prefix(LIBRARY))
    }

    /// Follows the library's files into `folder`.
    pub fn move_into(&mut self, folder: &str) {
        self.command = self.command.replace(LIBRARY, &format!("{LIBRARY}{folder}/"));
    }

    /// The command for the library at `root`, writing to `evidence`.
    pub fn line(&self, root: &str, evidence: &str) -> String {
        let special = |c| matches!(c, '"' | '$' | '`' | '\\');
        let escaped = root.chars().flat_map(|c| special(c).then_some('\\').into_iter().chain([c]));
        let evidence = shlex::try_quote(evidence).unwrap_or_default();
        spelt(self.words(), &escaped.collect::<String>()).replace(EVIDENCE, &evidence)
    }

    /// The permission rule that allows this command, and no other, in a plugin.
    pub fn grant(&self) -> String {
        let open = if self.fixed().count() < self.words().count() { " *" } else { "" };
        format!("Bash({}{open})", spelt(self.fixed(), "${CLAUDE_PLUGIN_ROOT}"))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.command.split_whitespace()
    }

    fn fixed(&self) -> impl Iterator<Item = &str> {
        self.words().take_while(|word| !word.trim_start_matches(LIBRARY).contains('{'))
    }
}

impl TryFrom<Written> for Check {
    type Error = String;

    fn try_from(Written { command, evidence }: Written) -> Result<Self, String> {
        let check = Self { command, evidence };
        let odd = |text: &str, allowed: &str| {
            text.chars().find(|c| !c.is_alphanumeric() && !allowed.contains(*c))
        };
        if check.fixed().next().is_none() {
            Err("it must start with a program".into())
        } else if let Some(odd) = odd(&check.command, " -_./=:@+{}") {
            Err(format!("it must be one command of plain words, without `{odd}`"))
        } else if check.files().any(|path| paths::join("", path).as_deref() != Some(path)) {
            Err("its files must lie in the library".into())
        } else if !check.evidence.starts_with(char::is_alphanumeric)
            || odd(&check.evidence, "-_.").is_some()
        {
            Err("its evidence must be a plain file name".into())
        } else {
            Ok(check)
        }
    }
}

/// A file is always quoted, so that the command and its grant agree wherever the plugin lies.
fn spelt<'a>(words: impl Iterator<Item = &'a str>, root: &str) -> String {
    let spell = |word: &str| match word.strip_prefix(LIBRARY) {
        Some(path) => format!("\"{root}/{path}\""),
        None => word.to_owned(),
    };
    words.map(spell).collect::<Vec<_>>().join(" ")
}
