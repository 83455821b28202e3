use super::{assert_refused, texts};
use crate::support::{Sandbox, skill};

const GUIDE: &str = "# Guide

For the edges, see sand. Keep sand out of the glue.

## Oil Wood

```sh
npm install oil-wood
```

```json
{\"oil-wood\": true}
```

Adapted from [oil-wood](https://example.com/joiner/tools/tree/main/skills/oil-wood).
";

fn library() -> Sandbox {
    Sandbox::new(&[
        ("skills/oil-wood/SKILL.md", &skill("oil-wood", "Oil it.")),
        ("skills/sand/SKILL.md", &skill("sand", "Rub it.")),
        ("docs/guide.md", GUIDE),
        ("docs/oil-wood.md", "# About\n"),
        ("CHANGELOG.md", "# Changes\n\n- Added `oil-wood`.\n"),
        ("run.sh", "run oil-wood\nrun oil-wood --twice\n"),
    ])
}

const RENAMES: [&str; 3] = ["migrate", "--rename=oil-wood=wax-wood", "--rename=sand=smooth"];

#[test]
fn what_still_holds_an_old_name_is_listed_with_its_reason() {
    let sandbox = library();
    let report = sandbox.run(&[&RENAMES[..], &["--format", "json"]].concat()).exits(0).json();
    let listed = report["listed"].as_array().unwrap().iter();
    let mut listed: Vec<String> = listed
        .map(|it| format!("{} {} {}", it["path"], it["line"], it["reason"]).replace('"', ""))
        .collect();
    listed.sort();
    listed.dedup();
    let expected = [
        "CHANGELOG.md 3 record",
        "docs/guide.md 12 field",
        "docs/guide.md 15 foreign",
        "docs/guide.md 3 unproven",
        "docs/guide.md 3 word",
        "docs/guide.md 5 spelling",
        "docs/guide.md 8 package",
        "docs/oil-wood.md null file-name",
        "run.sh 1 script",
        "run.sh 2 script",
    ];
    assert_eq!(listed, expected);
    assert_eq!(sandbox.read("docs/guide.md"), GUIDE);
    assert_eq!(report["moves"][0]["to"], "skills/wax-wood");
}

#[test]
fn a_plan_makes_the_edits_that_are_left_in_it() {
    let sandbox = library();
    let before = texts(&sandbox).len();
    sandbox.run(&[&RENAMES[..], &["--plan", "plan.txt"]].concat()).exits(0);
    assert!(sandbox.path("skills/sand").exists() && texts(&sandbox).len() == before + 1);
    let plan = sandbox.read("plan.txt").replace("# ./docs/guide.md:5", "./docs/guide.md:5");
    let kept: Vec<&str> = plan.lines().filter(|line| !line.contains("--twice")).collect();
    let plan = format!("\u{feff}{}", kept.join(" \r\n"));

    sandbox.write("plan.txt", plan.replace("run.sh:1", "run.sh:7"));
    assert_refused(&sandbox, &["--apply", "plan.txt"], "no longer fits");
    sandbox.write("plan.txt", plan.replace("caf-lint-plan 1", "caf-lint-plan 2"));
    assert_refused(&sandbox, &["--apply", "plan.txt"], "another version");
    sandbox.write("plan.txt", &plan);
    sandbox.run(&["migrate", "--apply", "plan.txt"]).exits(0);
    assert_eq!(sandbox.read("run.sh"), "run wax-wood\nrun oil-wood --twice\n");
    assert_eq!(
        sandbox.read("docs/guide.md"),
        GUIDE.replace("see sand", "see smooth").replace("Oil Wood", "Wax Wood")
    );
    assert_eq!(sandbox.read("plan.txt"), plan);
}

#[cfg(target_os = "linux")]
#[test]
fn a_migration_that_cannot_tell_of_itself_is_still_done() {
    let sandbox = library();
    let mut command = sandbox.command(&RENAMES);
    command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap());
    crate::support::Run::of(&mut command).exits(0).says("cannot write the output");
    assert!(sandbox.path("skills/smooth").exists());
}

#[cfg(unix)]
#[test]
fn a_run_waits_for_another_on_the_same_library() {
    use std::io::BufRead;
    let sandbox = library();
    let other = std::fs::File::open(sandbox.root()).unwrap();
    other.lock().unwrap();
    let piped = std::process::Stdio::piped;
    let mut run = sandbox.command(&RENAMES).stderr(piped()).stdout(piped()).spawn().unwrap();
    let said = std::io::BufReader::new(run.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.starts_with("Waiting") && sandbox.path("skills/sand").exists(), "{said}");
    other.unlock().unwrap();
    assert!(run.wait().unwrap().success() && sandbox.path("skills/smooth").exists());
}

#[test]
fn a_skill_called_after_the_package_that_it_teaches_leaves_that_alone() {
    let body = "Get it with `npm install oven-kit`. Every oven-kit release has notes, and `oven-kit` is small.\n\n\
        ```js\nconst kit = require(\"oven-kit\");\nlink({path: \"../oven-kit\"});\n```";
    let library = |name: &str| {
        let manifest = r#"{"name": "ovens", "keywords": ["oven-kit"]}"#;
        let readme = format!(
            "# Ovens\n\n## {name}\n\nUse `{name}` to learn the oven-kit calls. They come from `oven-kit`.\n"
        );
        Sandbox::new(&[
            (&format!("skills/{name}/SKILL.md"), &skill(name, body)),
            (".claude-plugin/plugin.json", manifest),
            ("README.md", &readme),
        ])
    };
    let sandbox = library("oven-kit");
    sandbox.run(&["migrate", "--rename", "oven-kit=oven-guide"]).exits(0).says("Every oven-kit");
    assert_eq!(texts(&sandbox), texts(&library("oven-guide")));
}

#[test]
fn a_word_in_a_list_of_other_things_is_not_the_skill() {
    let library = |name: &str| {
        let others = "| Wood |\n|---|\n| `oak` |\n| `ash` |\n| `elm` |\n\n- `oak`: hard\n- `fir`: soft\n- `yew`: tough";
        Sandbox::new(&[
            (&format!("skills/{name}/SKILL.md"), &skill(name, "Cut it.")),
            ("skills/pick-wood/SKILL.md", &skill("pick-wood", others)),
            ("README.md", &format!("# Skills\n\n- `{name}`: cuts\n- `pick-wood`: picks\n")),
        ])
    };
    let sandbox = library("oak");
    sandbox.run(&["migrate", "--rename", "oak=cut-oak"]).exits(0).says("`oak`: hard");
    assert_eq!(texts(&sandbox), texts(&library("cut-oak")));
}
