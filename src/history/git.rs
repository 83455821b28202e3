//! Asks git, with six processes however long the history. Only plumbing commands are used, since
//! they run none of the programs that a repository's configuration can name.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};
use crate::paths;

const FETCH: &str = "Use a full clone: one made without --depth or --filter.";
const UNKNOWN: &str =
    "Give a commit, tag or branch that this clone has. `git log --oneline` lists commits.";

pub(super) struct Repository<'a> {
    root: &'a Path,
    /// The library's path in the repository, with a closing slash unless it is empty.
    prefix: String,
    is_shallow: bool,
}

/// A path and the id of its content, or `None` once it is no regular file.
pub(super) type Entry = (String, Option<String>);

/// What a commit holds.
#[derive(Default)]
pub(super) struct Tree {
    pub entries: Vec<Entry>,
    /// The path and commit of each submodule, whose files are not among the entries.
    pub submodules: Vec<(String, String)>,
}

impl<'a> Repository<'a> {
    pub fn open(root: &'a Path) -> Result<Self> {
        let mut repository = Self { root, prefix: String::new(), is_shallow: false };
        let answer = repository.text(
            &["rev-parse", "--is-shallow-repository", "--show-prefix"],
            "",
            "Comparing with a commit needs git's history, so run this in a clone.",
        )?;
        let (is_shallow, prefix) = answer.split_once('\n').unwrap_or_default();
        repository.is_shallow = is_shallow == "true";
        repository.prefix = prefix.trim_end_matches('\n').to_owned();
        Ok(repository)
    }

    pub fn require_full_history(&self) -> Result<()> {
        if !self.is_shallow {
            return Ok(());
        }
        Err(Error::new("cannot read the history of a shallow clone").help(
            "Run `git fetch --unshallow`. In CI, clone with full depth: `fetch-depth: 0` on \
             GitHub, `clone: depth: full` on Bitbucket.",
        ))
    }

    /// The id of the commit that `revision` names.
    pub fn commit(&self, revision: &str) -> Result<String> {
        // On standard input a revision cannot pass for an option.
        let question = format!("{}^{{commit}}\n", revision.replace('\n', " "));
        let answer = self.text(&["cat-file", "--batch-check"], &question, UNKNOWN)?;
        match answer.split(' ').collect::<Vec<_>>()[..] {
            [id, "commit", _] if id.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                Ok(id.to_owned())
            }
            _ => Err(Error::new(format!("git knows no commit `{revision}`")).help(UNKNOWN)),
        }
    }

    /// `base`, then each later commit up to `HEAD`. A merged branch counts as its merge.
    pub fn commits_from(&self, base: &str) -> Result<Vec<String>> {
        let range = format!("{base}..HEAD");
        let later =
            self.text(&["rev-list", "--first-parent", "--reverse", &range, "--"], "", FETCH)?;
        Ok(std::iter::once(base).chain(later.lines()).map(String::from).collect())
    }

    /// The nearest tag before `HEAD` whose name fits the glob.
    pub fn last_tag(&self, glob: &str) -> Option<String> {
        let arguments = ["describe", "--tags", "--abbrev=0", &format!("--match={glob}"), "HEAD"];
        Some(self.text(&arguments, "", FETCH).ok()?.trim().to_owned())
    }

    /// The latest commits that changed the file at `path`, newest first.
    pub fn commits_of(&self, path: &str) -> Result<Vec<String>> {
        let arguments =
            ["--literal-pathspecs", "rev-list", "--first-parent", "-n50", "HEAD", "--", path];
        Ok(self.text(&arguments, "", FETCH)?.lines().map(String::from).collect())
    }

    /// The last commit that `revision` and `HEAD` share. `None` before the first commit. A shallow
    /// clone will do if it reaches that far.
    pub fn branch_point(&self, revision: &str) -> Result<Option<String>> {
        let remedy = "Give a branch that shares history with this one.";
        let shared = self
            .commit(revision)
            .and_then(|id| self.text(&["merge-base", &id, "HEAD"], "", remedy));
        match shared {
            Ok(id) => Ok(Some(id.trim().to_owned())),
            Err(_) if self.commit("HEAD").is_err() => Ok(None),
            Err(error) => self.require_full_history().and(Err(error)),
        }
    }

    pub fn tree(&self, commit: &str) -> Result<Tree> {
        let mut tree = Tree::default();
        for line in self.text(&["ls-tree", "-r", "-z", commit], "", FETCH)?.split('\0') {
            let Some((facts, path)) = line.split_once('\t') else { continue };
            let [mode, kind, id] = facts.split(' ').collect::<Vec<_>>()[..] else { continue };
            tree.entries.push((path.to_owned(), regular(mode, id)));
            if kind == "commit" {
                tree.submodules.push((path.to_owned(), id.to_owned()));
            }
        }
        Ok(tree)
    }

    /// What each of `commits` but the first changed from the one before it.
    pub fn changes(&self, commits: &[String]) -> Result<Vec<Vec<Entry>>> {
        let pairs: String =
            commits.windows(2).map(|two| format!("{} {}\n", two[1], two[0])).collect();
        let arguments = ["diff-tree", "--stdin", "--always", "-r", "-z", "--no-renames", "--", "."];
        let answer = self.text(&arguments, &pairs, FETCH)?;
        let mut changes: Vec<Vec<Entry>> = Vec::new();
        let mut fields = answer.split_terminator('\0');
        while let Some(field) = fields.next() {
            let [_, mode, _, id, _] = field.split(' ').collect::<Vec<_>>()[..] else {
                changes.push(Vec::new());
                continue;
            };
            let path = fields.next().and_then(|path| path.strip_prefix(&self.prefix));
            if let Some((commit, path)) = changes.last_mut().zip(path) {
                commit.push((path.to_owned(), regular(mode, id)));
            }
        }
        Ok(changes)
    }

    /// The content of each of `ids`, in order.
    pub fn contents(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>> {
        let question: String = ids.iter().flat_map(|id| [id, "\n"]).collect();
        let answer = self.run(&["cat-file", "--batch"], &question, FETCH)?;
        let mut rest = &answer[..];
        let mut next = || {
            let (header, tail) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
            let size: usize =
                str::from_utf8(header).ok()?.trim_end().rsplit(' ').next()?.parse().ok()?;
            rest = tail.get(size + 1..)?;
            Some(tail[..size].to_vec())
        };
        let missing = || Error::new("this clone lacks earlier versions of some files").help(FETCH);
        ids.iter().map(|_| next().ok_or_else(missing)).collect()
    }

    fn text(&self, arguments: &[&str], input: &str, remedy: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments, input, remedy)?).into_owned())
    }

    fn run(&self, arguments: &[&str], input: &str, remedy: &str) -> Result<Vec<u8>> {
        let cannot_run = |error| {
            Error::new(format!("cannot run git: {error}"))
                .help("Install git and put it on the PATH.")
        };
        let mut git = Command::new("git")
            .args(["-c", "core.fsmonitor=false", "-c", "protocol.allow=never"])
            .args(arguments)
            .current_dir(self.root)
            // A git hook sets these for its own folder.
            .env_remove("GIT_DIR")
            .env_remove("GIT_WORK_TREE")
            .env("GIT_NO_LAZY_FETCH", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(cannot_run)?;
        let stdin = git.stdin.take();
        let output = std::thread::scope(|scope| {
            // git answers while it reads, so writing first would fill both pipes.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
            git.wait_with_output().map_err(cannot_run)
        })?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let cause = String::from_utf8_lossy(&output.stderr);
        let place = paths::display(self.root);
        Err(Error::new(format!("cannot read the history of {place}: {}", cause.trim()))
            .help(remedy))
    }
}

fn regular(mode: &str, id: &str) -> Option<String> {
    mode.starts_with("100").then(|| id.to_owned())
}
