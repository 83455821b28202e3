//! The pages that tell a colleague how to install the plugins.

use super::{Files, Identity, Offered};
use crate::change::NewFile;
use crate::generated::catalog::escape;
use crate::graph::Library;
use crate::paths;

const GET_CAF_LINT: &str = "Your team's wheel installs it with `pipx install ./caf_lint-*.whl`. From a \
checkout of its repository, `cargo install --locked --path .` does, with Rust. `caf-lint --version` \
shows that it is there.";

const CUT_OVER: &str = "## If you installed these skills by copying

The plugin takes the place of the install script. Old copies would stay listed beside the plugin's
skills and would never be updated.

1. Install the plugin, and stop running the script, also from any login or scheduled job.
2. In a checkout of the library, run `caf-lint package --leftovers ~/.claude`, and the same for each
   project that has copies. It lists them, says which were changed, and deletes nothing.
3. Send any change worth keeping to the library's maintainers, then delete the copies.
4. Take out of `settings.json` any hook that the script added, and restart Claude Code.
";

pub fn for_root(identity: &Identity, plugins: &[Offered], runs_engagements: bool) -> NewFile {
    let link = |it: &Offered| format!("- {}\n", escape::link(&it.name, &it.folder));
    let names: Vec<&str> = plugins.iter().map(|plugin| &*plugin.name).collect();
    let needs = if identity.is_single || runs_engagements {
        needs(runs_engagements)
    } else {
        String::new()
    };
    let text = format!(
        "# {}\n\nA Claude Code marketplace. `caf-lint package` writes it, so make changes in the \
         library and package again.\n\n{}\n{needs}{}\n{CUT_OVER}",
        identity.marketplace,
        plugins.iter().map(link).collect::<String>(),
        commands(identity, &names)
    );
    NewFile::new("README.md", text)
}

/// `added` are the files that caf-lint puts into the plugin beside the library's own.
pub fn for_plugin(identity: &Identity, name: &str, packaged: &Library, added: &Files) -> NewFile {
    let Identity { description, owner, .. } = identity;
    let stems =
        added.below("commands").filter_map(|file| paths::name(&file.path).strip_suffix(".md"));
    let calls: String = stems.map(|stem| format!("- `/{name}:{stem}`\n")).collect();
    let (needs, commands) = (needs(!calls.is_empty()), commands(identity, &[name]));
    let mut text =
        format!("# {name}\n\n{description}\n\nOwner: {owner}\n\n{needs}{commands}\n{CUT_OVER}");
    if !calls.is_empty() {
        text += &format!("\n## Commands\n\n{calls}");
    }
    text += "\n## Skills\n\n";
    text.extend(packaged.skills.iter().map(|skill| format!("- `/{name}:{}`\n", skill.id)));
    NewFile::new("README.md", text)
}

fn needs(runs_engagements: bool) -> String {
    let what = match runs_engagements {
        true => "It keeps the state of each engagement and suggests skills.",
        false => "It suggests skills as you work. The skills themselves load without it.",
    };
    format!(
        "## Before you install\n\nThe program caf-lint is required, on the PATH. {what}\n\n{GET_CAF_LINT}\n\n"
    )
}

fn commands(identity: &Identity, names: &[&str]) -> String {
    let marketplace = &identity.marketplace;
    let quoted = identity.stated.repository.as_deref().and_then(|url| shlex::try_quote(url).ok());
    let (url, what) = match &quoted {
        Some(url) => (&**url, "Git"),
        None => ("GIT_URL", "`GIT_URL` is this repository's clone address. Git"),
    };
    let [install, update, uninstall] = ["install", "update", "uninstall"].map(|verb| {
        let words = names.iter().filter_map(|name| shlex::try_quote(name).ok());
        words.map(|name| format!("claude plugin {verb} {name}@{marketplace}\n")).collect::<String>()
    });
    format!(
        "## Install

{what} must be able to read the repository without asking for a password.

```sh
claude plugin marketplace add {url}
{install}```

## Update

Update the marketplace first. Restart Claude Code afterwards.

```sh
claude plugin marketplace update {marketplace}
{update}```

## Uninstall

```sh
{uninstall}claude plugin marketplace remove {marketplace}
```
"
    )
}
