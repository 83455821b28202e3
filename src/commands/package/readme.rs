//! The pages that tell a colleague how to install the plugin.

use super::Identity;
use crate::change::NewFile;
use crate::graph::Library;
use crate::paths;
use crate::workspace::bundle::Piece;

pub fn for_root(identity: &Identity) -> NewFile {
    let Identity { name, marketplace, .. } = identity;
    let text = format!(
        "# {marketplace}\n\nA Claude Code marketplace with one plugin, [{name}]({}/README.md). \
         `caf-lint package` writes it, so make changes in the library and package again.\n\n{}",
        identity.folder(),
        commands(identity)
    );
    NewFile::new("README.md", text)
}

/// `added` are the files that caf-lint puts into the plugin beside the library's own.
pub fn for_plugin(identity: &Identity, packaged: &Library, added: &[Piece]) -> NewFile {
    let Identity { name, description, owner, .. } = identity;
    let mut text = format!("# {name}\n\n{description}\n\nOwner: {owner}\n\n{}", commands(identity));
    let stems = added.iter().filter_map(|file| paths::below(&file.path, "commands"));
    let calls: String = stems
        .filter_map(|file| file.strip_suffix(".md"))
        .map(|stem| format!("- `/{name}:{stem}`\n"))
        .collect();
    if !calls.is_empty() {
        text += &format!("\n## Commands\n\n{calls}");
    }
    text += "\n## Skills\n\n";
    text.extend(packaged.skills.iter().map(|skill| format!("- `/{name}:{}`\n", skill.id)));
    NewFile::new("README.md", text)
}

fn commands(identity: &Identity) -> String {
    let Identity { name, marketplace, repository, .. } = identity;
    let quoted = repository.as_deref().and_then(|url| shlex::try_quote(url).ok());
    let (url, what) = match &quoted {
        Some(url) => (&**url, "Git"),
        None => ("GIT_URL", "`GIT_URL` is this repository's clone address. Git"),
    };
    format!(
        "## Install

{what} must be able to read the repository without asking for a password.

```sh
claude plugin marketplace add {url}
claude plugin install {name}@{marketplace}
```

## Update

Both commands are needed. Restart Claude Code afterwards.

```sh
claude plugin marketplace update {marketplace}
claude plugin update {name}@{marketplace}
```

## Uninstall

```sh
claude plugin uninstall {name}@{marketplace}
claude plugin marketplace remove {marketplace}
```
"
    )
}
