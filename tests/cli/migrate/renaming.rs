use super::{assert_refused, texts};
use crate::support::{Sandbox, skill};

/// A library in which one skill is called `name`. Every other "review" must stay as it is.
fn library(name: &str) -> Sandbox {
    let body = format!(
        "Review it, and after the review run /{name} or /studio:{name}.
Use the `{name}` skill, not `review-notes`. See [{name}](../{name}/SKILL.md).
Fill in forms/review.md and edit src/review/main.c.

```sh
cat ${{CLAUDE_PLUGIN_ROOT}}/skills/{name}/SKILL.md
```"
    );
    let manifest =
        format!(r#"{{"name": "studio", "skills": ["./skills/{name}"], "keywords": ["review"]}}"#);
    let config = format!(
        "orchestrators = [\"{name}\"]\n[registry.skills.{name}]\nkeywords = [\"review\"]\n"
    );
    Sandbox::new(&[
        (&format!("skills/{name}/SKILL.md"), &skill(name, "Write a review.")),
        ("skills/review-notes/SKILL.md", &skill("review-notes", &body)),
        ("skills/review-notes/forms/review.md", "A form.\n"),
        (".claude-plugin/plugin.json", &manifest),
        ("caf-lint.toml", &config),
        (
            "CHANGELOG.md",
            &format!("# Changes\n\nAdded the [`review`](skills/{name}/SKILL.md) skill.\n"),
        ),
    ])
}

#[test]
fn renames_the_skill_and_not_the_word() {
    let sandbox = library("review");
    sandbox.run(&["migrate", "--rename", "review=critique"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&library("critique")));
}

#[test]
fn a_file_saved_on_windows_changes_only_in_its_names() {
    let saved = |name: &str| {
        let sandbox = library(name);
        for (path, text) in texts(&sandbox) {
            sandbox.write(&path, format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")));
        }
        sandbox
    };
    let sandbox = saved("review");
    sandbox.run(&["migrate", "--rename", "review=critique"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&saved("critique")));
}

#[test]
fn two_skills_swap_names() {
    let pair = |a: &str, b: &str| {
        Sandbox::new(&[
            (&format!("skills/{a}/SKILL.md"), &skill(a, &format!("First, then `{b}`."))),
            (&format!("skills/{b}/SKILL.md"), &skill(b, &format!("Second, after `{a}`."))),
        ])
    };
    let sandbox = pair("dry-ware", "wet-ware");
    sandbox
        .run(&["migrate", "--rename", "dry-ware=wet-ware", "--rename", "wet-ware=dry-ware"])
        .exits(0);
    assert_eq!(texts(&sandbox), texts(&pair("wet-ware", "dry-ware")));
}

#[test]
fn a_name_in_a_script_is_listed_and_rewritten_only_on_request() {
    let script =
        |name: &str| format!("# Start the review now.\nrun \"{name}\" skills/{name}/SKILL.md\n");
    for (flags, expected) in [(&[][..], "review"), (&["--unsafe-fixes"], "critique")] {
        let sandbox = library("review");
        sandbox.write("run.sh", script("review"));
        sandbox.write("vendor/caf-lint.toml", "");
        sandbox.write("vendor/run.sh", script("review"));
        sandbox
            .run(&[&["migrate", "--rename", "review=critique"], flags].concat())
            .exits(0)
            .says("run.sh:2:");
        assert_eq!(
            [sandbox.read("run.sh"), sandbox.read("vendor/run.sh")],
            [script(expected), script("review")]
        );
    }
}

#[test]
fn an_agent_of_the_same_name_keeps_it() {
    let sandbox = library("review");
    sandbox.write("agents/review.md", skill("review", "Judge."));
    sandbox.run(&["migrate", "--rename", "review=critique", "--unsafe-fixes"]).exits(0);
    assert_eq!(sandbox.read("agents/review.md"), skill("review", "Judge."));
}

#[cfg(unix)]
#[test]
fn symbolic_links_and_ignored_files_come_along() {
    let sandbox = library("review");
    sandbox.write(".gitignore", "*.png\n");
    sandbox.write("skills/review/chart.png", "");
    sandbox.write("skills/review/SKILL.md", skill("review", "![chart](chart.png)"));
    std::fs::create_dir_all(sandbox.path(".claude/skills")).unwrap();
    std::os::unix::fs::symlink("../../skills/review", sandbox.path(".claude/skills/review"))
        .unwrap();
    sandbox.run(&["migrate", "--rename", "review=critique"]).exits(0);
    assert!(sandbox.path(".claude/skills/critique/chart.png").exists());
    assert!(!sandbox.path(".claude/skills/review").is_symlink());
}

#[test]
fn flattening_recomputes_links_into_out_of_and_to_a_group() {
    let sandbox = Sandbox::new(&[
        (
            "skills/wet/dip/SKILL.md",
            &skill("dip", "[Top](../../../README.md), [far](../../../../x.md)"),
        ),
        ("README.md", "# Studio\n\n[Wet work](skills/wet/), [dip](./skills/wet/dip)\n"),
    ]);
    sandbox.run(&["migrate", "--flatten"]).exits(0);
    assert_eq!(
        sandbox.read("skills/dip/SKILL.md"),
        skill("dip", "[Top](../../README.md), [far](../../../x.md)")
    );
    assert_eq!(sandbox.read("README.md"), "# Studio\n\n[Wet work](skills/), [dip](./skills/dip)\n");
    sandbox.run(&["migrate", "--flatten", "--diff"]).exits(0);
}

#[test]
fn refuses_collisions_bad_names_and_new_errors() {
    let sandbox = library("review");
    assert_refused(&sandbox, &["--rename", "review=review-notes"], "already exists");
    assert_refused(&sandbox, &["--rename", "review=x", "--rename", "review-notes=x"], "so would");
    assert_refused(&sandbox, &["--rename", "reveiw=x"], "Did you mean `review`?");
    assert_refused(&sandbox, &["--rename", "review=../../x"], "cannot be a skill's name");
    sandbox.write("skills/other/SKILL.md", skill("critique", "Taken."));
    assert_refused(&sandbox, &["--rename", "review=critique"], "`critique` is taken");
}

#[test]
fn a_name_that_no_client_accepts_is_refused() {
    let sandbox = library("review");
    for name in ["Second_Look", "second--look", "-look", "a.b", "", &"a".repeat(65)] {
        assert_refused(
            &sandbox,
            &["--rename", &format!("review={name}")],
            "cannot be a skill's name",
        );
    }
}

#[test]
fn a_path_that_starts_with_a_skill_in_another_group_follows_only_that_skill() {
    let library = |tuner: &str, other: &str| {
        let body = format!("Read `{tuner}/notes/pitch.md` first.");
        Sandbox::new(&[
            ("skills/brass/horn-polisher/SKILL.md", &skill("horn-polisher", &body)),
            (&format!("skills/strings/{tuner}/SKILL.md"), &skill(tuner, "Tune.")),
            (&format!("skills/strings/{tuner}/notes/pitch.md"), "440\n"),
            (&format!("skills/strings/{other}/SKILL.md"), &skill(other, "Rub.")),
        ])
    };
    let sandbox = library("harp-tuner", "bow-waxer");
    sandbox.run(&["migrate", "--rename", "bow-waxer=bow-mender"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&library("harp-tuner", "bow-mender")));
    sandbox.run(&["migrate", "--rename", "harp-tuner=lute-tuner"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&library("lute-tuner", "bow-mender")));
}

#[test]
fn a_file_that_has_to_change_and_is_not_utf8_stops_the_run() {
    let latin1 = |name, body| [skill(name, body).as_bytes(), b"Caf\xe9\n"].concat();
    let sandbox = library("review");
    sandbox.write("skills/other/SKILL.md", latin1("other", "Then run `/review`."));
    assert_refused(&sandbox, &["--rename", "other=another"], "skills/other/SKILL.md");
    assert_refused(&sandbox, &["--rename", "review=critique"], "skills/other/SKILL.md");
    sandbox.run(&["migrate", "--rename", "review-notes=remarks"]).exits(0);
}
