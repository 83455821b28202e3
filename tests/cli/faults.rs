//! What each command that writes makes of an interrupted run, and of files that are not ordinary.
#![cfg(unix)]

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::Sandbox;

const SKILL: &str = "skills/1-1-theme-tester/SKILL.md";

fn library() -> Sandbox {
    Sandbox::copy_of("fixtures/caf-v3-repaired")
}

/// Leaves `folder` as a run would that was killed just after it had created the file `path`.
fn interrupt(sandbox: &Sandbox, folder: &str, path: &str) {
    let digest = Sha256::digest(std::fs::read(sandbox.path(folder).join(path)).unwrap());
    let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    let step = json!({"path": path, "existed": false, "after": digest, "new_folders": 0});
    let plan = json!({"version": 1, "steps": [step], "moves": []});
    sandbox.write(&format!("{folder}/.caf-lint-journal-killed/plan.json"), plan.to_string());
}

#[test]
fn the_next_run_finishes_what_a_killed_one_began() {
    for (args, folder, path) in [
        (&["catalog"][..], ".", "CATALOG.md"),
        (&["registry"], ".", "skills-registry.json"),
        (&["--write-baseline"], ".", "caf-lint-baseline.jsonl"),
        (&["--write-baseline", "docs/../docs/known.jsonl"], "docs", "known.jsonl"),
        (&["--report", "bitbucket=insights"], ".", "insights/report.json"),
        (&["collapse", "--all"], "collapsed", "CATALOG.md"),
        (&["package", "--name", "museum"], "dist", "README.md"),
    ] {
        let (whole, killed) = (library(), library());
        whole.run(args).exits(0);
        let written = format!("{folder}/{path}");
        killed.write(&written, whole.read(&written));
        interrupt(&killed, folder, path);
        killed.run(args).exits(0).says("Rolled back");
        assert!(killed.contents() == whole.contents(), "{args:?}");
    }
}

#[test]
fn init_recovers_at_the_top_of_the_repository() {
    let sandbox = Sandbox::new(&[("shelf/caf-lint.toml", ""), ("shelf/README.md", "# Shelf\n")]);
    sandbox.commit("Start");
    let args = ["init", "--ci", "bitbucket", "--library", "shelf"];
    sandbox.run(&args).exits(0);
    let whole = sandbox.contents();
    interrupt(&sandbox, ".", "bitbucket-pipelines.yml");
    sandbox.run(&args).exits(0).says("Rolled back");
    assert_eq!(sandbox.contents(), whole);
}

#[test]
fn half_of_an_interrupted_run_is_not_packaged() {
    let sandbox = library();
    sandbox.write("skills/1-1-theme-tester/half.txt", "Half.");
    interrupt(&sandbox, ".", "skills/1-1-theme-tester/half.txt");
    sandbox.run(&["package", "--no-collapse", "--name", "museum"]).exits(0);
    assert!(!sandbox.contents().keys().any(|path| path.ends_with("half.txt")));
}

#[test]
fn an_import_does_not_overwrite_a_configuration_that_git_ignores() {
    let sandbox = library();
    sandbox.write(".gitignore", "caf-lint.toml\n");
    sandbox.write("old.json", r#"{"skills": {"1-1-theme-tester": {"keywords": ["motif"]}}}"#);
    let before = sandbox.contents();
    sandbox.run(&["registry", "import", "old.json"]).exits(2).says("git-ignored");
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_pipe_is_refused_wherever_a_file_is_expected() {
    for (path, args) in [
        ("CATALOG.md", &["catalog"][..]),
        ("caf-lint-baseline.jsonl", &["--baseline"]),
        ("out.sarif", &["--report", "sarif=out.sarif"]),
        ("roster.txt", &["engagement", "batch", "roster.txt"]),
        (SKILL, &["package", "--no-collapse"]),
    ] {
        let sandbox = library();
        let _ = std::fs::remove_file(sandbox.path(path));
        sandbox.pipe(path);
        sandbox.run(args).exits(2).says("not a regular file");
    }
}

#[test]
fn a_huge_file_is_neither_read_nor_copied() {
    for (path, args) in [
        ("caf-lint-baseline.jsonl", &["--baseline"][..]),
        ("skills/1-1-theme-tester/film.bin", &["package", "--no-collapse"]),
    ] {
        let sandbox = library();
        std::fs::File::create(sandbox.path(path)).unwrap().set_len(129 << 20).unwrap();
        sandbox.run(args).exits(2).says("larger than 128 MiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_made_from_a_library_with_a_folder_that_cannot_be_listed() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = library();
    let misnamed = sandbox.path("skills").join(std::ffi::OsStr::from_bytes(b"th\xe8me"));
    std::fs::rename(sandbox.path("skills/1-1-theme-tester"), misnamed).unwrap();
    let before = sandbox.contents();
    for line in ["--fix", "catalog", "registry", "migrate --shift 1", "collapse --all", "package"] {
        sandbox.run(&line.split(' ').collect::<Vec<_>>()).exits(2).says("name is not UTF-8");
        assert!(sandbox.contents() == before, "{line}");
    }
}
