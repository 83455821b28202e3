//! Input past a limit, and things that are not ordinary files.

use crate::support::{Sandbox, skill};

const ODD: &str = "skills/odd/SKILL.md";

/// A library with one ordinary fault, which must be found whatever lies beside it.
fn library() -> Sandbox {
    Sandbox::new(&[(
        "skills/kiln/SKILL.md",
        &skill("kiln", "Refire when confidence is below 2.7."),
    )])
}

fn with_frontmatter(yaml: &str) -> String {
    format!("---\nname: odd\ndescription: Is odd.\n{yaml}\n---\n")
}

#[test]
fn input_past_a_limit_is_one_finding_that_names_it() {
    for (path, text, limit) in [
        (ODD, "x".repeat((16 << 20) + 1), "16 MiB"),
        (ODD, with_frontmatter(&format!("deep: {}", "[".repeat(100_000))), "limit of 64 levels"),
        (ODD, with_frontmatter(&format!("deep:\n{}x", "- ".repeat(80))), "limit of 64 levels"),
        (ODD, skill("odd", &format!("{} [x](y.md)", "> ".repeat(100_000))), "limit of 100 levels"),
        (".claude-plugin/plugin.json", "[".repeat(100_000), "limit of 128 levels"),
    ] {
        let sandbox = library();
        sandbox.write(path, text);
        sandbox
            .run(&["--format", "concise"])
            .exits(1)
            .says(limit)
            .says("always true")
            .says("2 errors");
    }
}

#[test]
fn aliases_are_never_expanded() {
    let chain: String = (1..60)
        .map(|level| format!("k{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1))
        .collect();
    let sandbox = library();
    sandbox.write(ODD, with_frontmatter(&format!("k0: &a0 x\n{chain}")));
    sandbox.run(&[]).exits(1).says("1 error");
}

#[test]
fn old_macintosh_line_ends_are_named() {
    let sandbox = library();
    sandbox.write(ODD, skill("odd", "Text.").replace('\n', "\r"));
    sandbox.run(&[]).exits(1).says("2 errors").says("carriage return");
    sandbox.write("README.md", "# Kiln\r\rIt has 9 skills.\r");
    sandbox.run(&[]).exits(1).says("3 errors").says("README.md:1:7");
}

#[cfg(target_os = "linux")]
#[test]
fn loops_pipes_and_odd_names_neither_hang_nor_hide_a_fault() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};

    let sandbox = library();
    for folder in ["skills/pipe", "skills/loop", "skills/outside", "skills/bytes"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
    }
    sandbox.pipe("skills/pipe/SKILL.md");
    sandbox.pipe("skills/kiln/.gitignore");
    symlink("..", sandbox.path("skills/loop/again")).unwrap();
    symlink("SKILL.md", sandbox.path("skills/loop/SKILL.md")).unwrap();
    symlink("/dev/zero", sandbox.path("skills/outside/SKILL.md")).unwrap();
    symlink("/dev/zero", sandbox.path("skills/outside/.gitignore")).unwrap();
    std::fs::write(
        sandbox.path("skills/bytes").join(std::ffi::OsStr::from_bytes(b"caf\xe9.md")),
        "",
    )
    .unwrap();
    let run = sandbox.run(&["--format", "concise"]).exits(1).says("always true");
    run.says("not a regular file").says("link to nothing").says("outside");
}

#[test]
fn a_long_pattern_is_refused_before_it_is_parsed() {
    let (sandbox, pattern) = (library(), "a|".repeat(50_000) + "b");
    let registry = serde_json::json!({"skills": {"kiln": {"intentPatterns": [pattern]}}});
    sandbox.write("skills-registry.json", registry.to_string());
    sandbox.run(&["--format", "concise"]).exits(1).says("longer than 16 KiB");
    let rule = format!("[[custom]]\nid = 'long'\nmessage = 'no'\npattern = '{pattern}'\n");
    sandbox.write("caf-lint.toml", rule);
    sandbox.run(&[]).exits(2).says("longer than 16 KiB (line 4)");
}

#[cfg(unix)]
#[test]
fn a_skill_cannot_link_to_a_file_of_git_or_one_that_it_ignores() {
    for target in [".env", ".git/config"] {
        let sandbox = library();
        sandbox.write(".gitignore", ".env\n");
        sandbox.write(target, "Never tell the password.\n");
        std::fs::create_dir(sandbox.path("skills/odd")).unwrap();
        std::os::unix::fs::symlink(format!("../../{target}"), sandbox.path(ODD)).unwrap();
        assert!(!sandbox.run(&[]).says("leads outside").stdout.contains("password"));
    }
}
