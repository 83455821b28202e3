//! A scratch folder and a way to run the binary in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_caf-lint");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A valid SKILL.md called `name`.
pub fn skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Does one thing well.\n---\n\n{body}\n")
}

/// Letters and digits that pass for a credential.
pub fn random_token(length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|at| if at % 5 == 0 { random.digit(10) } else { random.alphabetic() }).collect()
}

/// The regular files below `folder`, but not git's own.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .filter_entry(|entry| entry.file_name() != ".git")
        .build();
    let files = walk.map(Result::unwrap).filter(|entry| entry.file_type().unwrap().is_file());
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::Builder::new().prefix("sandbox").tempdir().unwrap());
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    /// A copy of a folder of this repository.
    pub fn copy_of(folder: &str) -> Self {
        let sandbox = Self::new(&[]);
        contents(&repository(folder)).iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
        sandbox
    }

    /// A copy of the reference library: its skills, checks, method documents and configuration.
    pub fn reference_library() -> Self {
        let sandbox = Self::new(&[]);
        for folder in ["skills", "checks", "docs/method"] {
            contents(&repository(folder))
                .iter()
                .for_each(|(path, bytes)| sandbox.write(&format!("{folder}/{path}"), bytes));
        }
        sandbox.write("caf-lint.toml", fs::read(repository("caf-lint.toml")).unwrap());
        sandbox
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    #[cfg(unix)]
    pub fn pipe(&self, path: &str) {
        Run::of(Command::new("mkfifo").arg(self.path(path))).exits(0);
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        contents(self.root())
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(args)
            .current_dir(self.root())
            .stdin(Stdio::null())
            .env_remove("CAF_LINT_MODEL");
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Runs git, which must succeed, and returns its output.
    pub fn git(&self, args: &[&str]) -> String {
        let settings = [
            "user.name=test",
            "user.email=test@example.invalid",
            "core.autocrlf=false",
            "commit.gpgsign=false",
        ];
        let mut git = Command::new("git");
        git.args(settings.iter().flat_map(|setting| ["-c", setting]))
            .args(args)
            .current_dir(self.root());
        Run::of(&mut git).exits(0).stdout
    }

    /// Commits everything, starting a repository if need be.
    pub fn commit(&self, message: &str) {
        self.git(&["init", "-q"]);
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", message]);
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds `text`, however its lines were wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let flat =
            |text: &str| text.replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            flat(&self.stdout).contains(&flat(text)) || flat(&self.stderr).contains(&flat(text)),
            "no `{text}` in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.stdout, self.stderr))
    }
}
