//! The steps that install a wheel or binary, with a script for the binary and another for cargo.

use std::io::Write;
use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::{Run, Sandbox, repository};

const PROGRAM: &str = "#!/bin/sh\necho packaged \"$@\"\n";

fn packages() -> Sandbox {
    let cargo = "#!/bin/sh\necho built\n";
    let sandbox = Sandbox::new(&[("a b/caf-lint", PROGRAM), ("tools/cargo", cargo)]);
    let mut wheel = zip::ZipWriter::new(std::fs::File::create(sandbox.path("a.whl")).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    wheel.start_file("caf_lint-1.0.data/scripts/caf-lint", options).unwrap();
    wheel.write_all(PROGRAM.as_bytes()).unwrap();
    wheel.finish().unwrap();
    bash(&sandbox, "tar -czf a.tar.gz -C 'a b' caf-lint; chmod +x tools/cargo", &[]).exits(0);
    sandbox
}

fn bash(sandbox: &Sandbox, script: &str, variables: &[(&str, &str)]) -> Run {
    let path = format!("{}:{}", sandbox.path("tools").display(), std::env::var("PATH").unwrap());
    let scratch = tempfile::tempdir().unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-ec", script]).current_dir(sandbox.root()).env_clear().env("PATH", path);
    shell.envs(["HOME", "TMPDIR", "BIN"].map(|name| (name, scratch.path())));
    Run::of(shell.envs(variables.iter().copied()))
}

/// Bitbucket's step and the action's.
fn steps() -> [String; 2] {
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let pipeline: Value = serde_yaml::from_str(&read("templates/ci/bitbucket.yml")).unwrap();
    let step = &pipeline["pipelines"]["pull-requests"]["**"][0]["step"]["script"][0];
    [step.as_str().unwrap().to_owned(), read(".github/action/unpack.sh")]
}

#[test]
fn each_kind_of_package_is_installed() {
    let sandbox = packages();
    let address = format!("file://{}", sandbox.path("a.whl").display());
    for step in steps() {
        for package in ["a.whl", "a.tar.gz", "a b/caf-lint", &address] {
            let script = format!("{step}\n\"$BIN/caf-lint\" check");
            bash(&sandbox, &script, &[("CAF_LINT_PACKAGE", package)]).says("packaged check");
        }
        bash(&sandbox, &step, &[("CAF_LINT_PACKAGE", "absent.whl")]).exits(1).says("absent.whl");
    }
}

#[test]
fn a_package_with_another_digest_is_refused() {
    let sandbox = packages();
    let digest: String = Sha256::digest(PROGRAM).iter().map(|byte| format!("{byte:02x}")).collect();
    for step in steps() {
        let install = |package| {
            bash(&sandbox, &step, &[("CAF_LINT_PACKAGE", package), ("CAF_LINT_SHA256", &digest)])
        };
        install("a b/caf-lint").exits(0);
        install("a.whl").exits(2).says("another SHA-256");
    }
}

#[test]
fn without_a_package_the_pipeline_builds() {
    let (sandbox, [step, _]) = (packages(), steps());
    bash(&sandbox, &step, &[("CAF_LINT_GIT", "file:///copy")]).exits(0).says("built");
    bash(&sandbox, &step, &[]).says("CAF_LINT_GIT: set this repository variable");
}
