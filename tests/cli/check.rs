//! Discovery, configuration, suppression and bad input.

use crate::support::{Sandbox, skill};

const KILN: &str = "skills/kiln/SKILL.md";
const FAULT: &str = "Refire when confidence is below 2.7.";

fn faulty(config: &str) -> Sandbox {
    Sandbox::new(&[(KILN, &skill("kiln", FAULT)), ("caf-lint.toml", config)])
}

/// "path:line rule" for each finding.
fn found(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let report = sandbox.run(&[args, &["--format", "json"]].concat()).json();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| {
            format!("{}:{} {}", text(&finding["path"]), finding["line"], text(&finding["rule"]))
        })
        .collect()
}

#[test]
fn a_skills_folder_brings_the_root_documents_and_one_skill_does_not() {
    let sandbox = Sandbox::new(&[
        (KILN, &skill("kiln", FAULT)),
        ("skills/wheel/SKILL.md", &skill("wheel", FAULT)),
        ("README.md", FAULT),
    ]);
    assert_eq!(found(&sandbox, &["skills"]).len(), 3);
    assert_eq!(found(&sandbox, &["skills/kiln"]), [format!("{KILN}:6 threshold-range")]);
    sandbox.run(&[KILN, "--fix", "--unsafe-fixes"]).exits(0);
    assert_eq!(sandbox.read("README.md"), FAULT);
}

#[test]
fn neighbours_dependencies_and_ignored_paths_are_not_part_of_a_library() {
    let sandbox = Sandbox::new(&[
        (KILN, &skill("kiln", "")),
        (".gitignore", "build/"),
        ("other/caf-lint.toml", ""),
        ("env/pyvenv.cfg", ""),
    ]);
    for folder in ["other", "build", "env", "node_modules"] {
        sandbox.write(&format!("{folder}/skills/wheel/SKILL.md"), skill("wheel", FAULT));
    }
    assert_eq!(sandbox.run(&["--format", "json"]).exits(0).json()["summary"]["skills"], 1);
    assert_eq!(
        found(&sandbox, &["skills", "other"]),
        ["other/skills/wheel/SKILL.md:6 threshold-range"]
    );
}

#[test]
fn the_configuration_selects_and_grades_rules() {
    for quiet in [
        "ignore = ['threshold-range']",
        "select = ['broken-link']",
        "severity.threshold-range = 'info'",
        "history = ['skills/kiln']",
        "[per-path-ignores]\n'skills/k*' = ['threshold-range']",
        "\u{feff}[quantities]\r\nConfidence = [1, 5]",
    ] {
        faulty(quiet).run(&["--strict"]).exits(0);
    }
    let warned = faulty("[severity]\nthreshold-range = 'warning'");
    warned.run(&[]).exits(0);
    warned.run(&["--strict"]).exits(1);
    faulty("ignore = ['threshold-range']").run(&["--select", "threshold-range"]).exits(1);
}

#[test]
fn a_bad_configuration_stops_the_run_with_its_remedy() {
    for (config, remedy) in [
        ("[migration]\nshfit = 2", "Did you mean `shift`?"),
        ("target = 'Spec'", "Did you mean `spec`?"),
        ("ignore = ['treshold-range']", "Did you mean `threshold-range`?"),
        ("[skills.kilns]\nkeep = true", "Did you mean `kiln`?"),
        ("taxonomy = 'phases.md'", "no document `phases.md`"),
        ("quantities.risk = [5, 1]", "least value first"),
        ("exclude = ['a{']", "caf-lint.toml:1"),
    ] {
        faulty(config).run(&[]).exits(2).says(remedy);
    }
}

#[test]
fn a_missing_path_or_an_empty_folder_stops_the_run() {
    Sandbox::new(&[]).run(&["nowhere"]).exits(2).says("cannot open nowhere");
    Sandbox::new(&[("notes.txt", "")]).run(&[]).exits(2).says("no skills or documents found");
}

#[test]
fn comments_suppress_a_line_a_region_or_a_file() {
    for (body, left) in [
        ("<!-- caf-lint: ignore threshold-range -- a sample -->\nX\n\nX", 1),
        ("X <!-- caf-lint: ignore weight-sum, threshold-range -->", 1),
        ("<!-- caf-lint: ignore threshold-range -->\n```\nX\nX\n```", 0),
        (
            "<!-- caf-lint: ignore-start threshold-range -->\n\nX\n\nX\n<!-- caf-lint: ignore-end -->\nX",
            1,
        ),
        ("X\n\n<!--caf-lint:ignore-file threshold-range-->", 0),
        ("`<!-- caf-lint: ignore-file threshold-range -->` X", 1),
        ("<!-- caf-lint: disable threshold-range -->\nX", 2),
    ] {
        let sandbox = Sandbox::new(&[(KILN, &skill("kiln", &body.replace('X', FAULT)))]);
        assert_eq!(found(&sandbox, &[]).len(), left, "{body}");
    }
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_the_mode_the_mark_the_line_ends_and_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let text = format!(
        "\u{feff}{}",
        skill("kiln", &format!("窯 🔥\t{FAULT}")).trim_end().replace('\n', "\r\n")
    );
    let sandbox = Sandbox::new(&[
        ("shared/kiln.md", &text),
        ("skills/kiln/notes.txt", ""),
        ("caf-lint.toml", "migration.shift = 2"),
    ]);
    std::fs::set_permissions(sandbox.path("shared/kiln.md"), PermissionsExt::from_mode(0o755))
        .unwrap();
    symlink("../../shared/kiln.md", sandbox.path(KILN)).unwrap();
    sandbox.run(&["--fix"]).exits(0);
    assert_eq!(sandbox.read("shared/kiln.md"), text.replace("2.7", "0.7"));
    assert!(sandbox.path(KILN).is_symlink());
    assert_eq!(sandbox.path(KILN).metadata().unwrap().permissions().mode() & 0o777, 0o755);
}

#[test]
fn a_failed_write_leaves_every_file_as_it_was() {
    let sandbox = faulty("migration.shift = 2");
    sandbox.write("README.md", FAULT);
    let mut permissions = sandbox.path(KILN).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(KILN), permissions).unwrap();
    let before = sandbox.contents();
    sandbox.run(&["--fix"]).exits(2).says("read-only");
    assert_eq!(sandbox.contents(), before);
}
