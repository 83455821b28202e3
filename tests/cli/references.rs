//! Links, names and counts, checked and repaired through the binary.

use crate::support::{Sandbox, skill};

fn renumbered(readme: &str) -> Sandbox {
    Sandbox::new(&[
        ("README.md", readme),
        ("skills/1-1-glaze-picker/SKILL.md", &skill("1-1-glaze-picker", "")),
        ("skills/2-1-kiln-loader/SKILL.md", &skill("2-1-kiln-loader", "")),
        ("skills/2-2-cone-reader/SKILL.md", &skill("2-2-cone-reader", "")),
    ])
}

#[test]
fn a_stale_readme_is_repaired_in_one_run() {
    let sandbox = renumbered(
        "\u{feff}A library of two skills.\r\n\r\n[`0-1-kiln-loader`](skills/phase0/0-1-kiln-loader/SKILL.md)",
    );
    sandbox.run(&[]).exits(1).says("stale-count").says("unknown-skill").says("broken-link");
    sandbox.run(&["--fix"]).exits(0);
    assert_eq!(
        sandbox.read("README.md"),
        "\u{feff}A library of three skills.\r\n\r\n[`2-1-kiln-loader`](skills/2-1-kiln-loader/SKILL.md)"
    );
    sandbox.run(&["--diff"]).exits(0);
}

#[test]
fn a_finding_points_at_the_token_and_gives_the_fact() {
    let report = renumbered("Run `0-1-kiln-loader`.\n").run(&["--format", "json"]).json();
    let finding = &report["findings"][0];
    assert_eq!([&finding["column"], &finding["end_column"]], [6, 21]);
    assert_eq!(finding["evidence"][0]["path"], "skills/2-1-kiln-loader/SKILL.md");
}

#[test]
fn a_link_to_a_git_ignored_file_is_broken_for_everyone_else() {
    let sandbox = renumbered("[Log](out/log.md)\n");
    sandbox.write(".gitignore", "out/\n");
    sandbox.run(&[]).exits(1).says("`out/log.md` does not exist");
    sandbox.write("out/log.md", "");
    sandbox.run(&[]).exits(0).says("git ignores `out/log.md`");
}

#[test]
fn a_plugin_may_be_named_like_an_archive() {
    let sandbox = Sandbox::new(&[
        ("plugins/reports/README.md", "A pack of 3 skills.\n"),
        ("plugins/reports/skills/sum/SKILL.md", &skill("sum", "")),
        ("plugins/reports/skills/plot/SKILL.md", &skill("plot", "")),
        ("docs/reports/spring.md", "Written 2024-04-02.\n\nA pack of 3 skills.\n"),
    ]);
    let report = sandbox.run(&["--format", "json"]).json();
    let paths: Vec<_> =
        report["findings"].as_array().unwrap().iter().map(|found| &found["path"]).collect();
    assert_eq!(paths, ["plugins/reports/README.md"]);
}
