use super::{Library, assert_refused, texts};
use crate::support::{Sandbox, contents, skill};

#[test]
fn a_shift_gives_the_library_that_would_have_been_written_with_those_numbers() {
    let cases = [
        (Library::flat(1), "--shift=2", Library::flat(3)),
        (Library::flat(3), "--shift=-3", Library::flat(0)),
        (Library::nested(-1), "--shift=2", Library::nested(1)),
        (Library::nested(1), "--flatten", Library::flat(1)),
    ];
    for (before, request, after) in cases {
        let sandbox = before.sandbox();
        sandbox.run(&["migrate", request, "--unsafe-fixes"]).exits(0);
        assert_eq!(texts(&sandbox), texts(&after.sandbox()), "{request}");
    }
}

#[test]
fn negative_phases_are_spelt_so_that_they_are_read_back() {
    let sandbox = Sandbox::new(&[
        ("skills/phase-1-clay/SKILL.md", &skill("phase-1-clay", "Dig.")),
        ("skills/phase-2-kiln/SKILL.md", &skill("phase-2-kiln", "Follows `phase-1-clay`.")),
        ("caf-lint.toml", "ignore = [\"invalid-name\"]\n"),
    ]);
    let before = texts(&sandbox);
    sandbox.run(&["migrate", "--shift", "-2"]).exits(0);
    assert!(sandbox.read("skills/phase-0-kiln/SKILL.md").contains("`phase--1-clay`"));
    sandbox.run(&["migrate", "--map", "-1=1,0=2"]).exits(0);
    assert_eq!(texts(&sandbox), before);
}

#[test]
fn a_random_permutation_and_its_inverse_return_the_reference_library() {
    let sandbox = Sandbox::reference_library();
    let before = contents(&sandbox.path("skills"));
    for seed in 0..3 {
        let mut phases: Vec<i32> = (1..=7).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut phases);
        let map = |pair: fn(i32, i32) -> String| {
            (1..).zip(&phases).map(|(from, to)| pair(from, *to)).collect::<Vec<_>>().join(",")
        };
        let flags: &[&str] = if seed == 0 { &[] } else { &["--unsafe-fixes"] };
        let migrate =
            |map: String| sandbox.run(&[&["migrate", "--map", &map], flags].concat()).exits(0);
        migrate(map(|from, to| format!("{from}={to}")));
        assert_ne!(contents(&sandbox.path("skills")), before);
        sandbox.run(&[]).exits(0);
        migrate(map(|from, to| format!("{to}={from}")));
        for (path, bytes) in contents(&sandbox.path("skills")) {
            let text = String::from_utf8_lossy;
            assert_eq!(text(&bytes), text(&before[&path]), "seed {seed}: {path}");
        }
    }
}

#[test]
fn a_bare_mention_is_listed_and_left() {
    let sandbox = Library::flat(1).sandbox();
    sandbox.write("run.py", "start(phase=2, retries=2)\n");
    let run = sandbox.run(&["migrate", "--shift", "1"]).exits(0);
    run.says("README.md:3: 3 -> 4: Beginners").says("run.py:1: 2 -> 3: start");
    assert_eq!(sandbox.read("run.py"), "start(phase=2, retries=2)\n");
    assert!(sandbox.read("README.md").contains("stop after Phase 3.\n\n## Phase 2: Clay"));
}

#[test]
fn the_diff_writes_nothing_and_equals_the_migration() {
    let (patched, migrated) = (Library::nested(-1).sandbox(), Library::nested(-1).sandbox());
    let request = ["migrate", "--shift", "2", "--flatten", "--unsafe-fixes"];
    let patch = patched.run(&[&request[..], &["--diff"]].concat()).exits(1).stdout;
    assert_eq!(texts(&patched), texts(&migrated));
    let elsewhere = Sandbox::new(&[("patch", &patch)]);
    patched.git(&["apply", elsewhere.path("patch").to_str().unwrap()]);
    migrated.run(&request).exits(0);
    assert_eq!(texts(&patched), texts(&migrated));
}

#[test]
fn anchors_configuration_and_contracts_follow_but_contract_numbers_stay() {
    let sandbox = Library::flat(1).sandbox();
    let files = |from: i32| {
        let to = from + 1;
        [
            (
                "docs/guide.md",
                format!("# Guide\n\nSee [here](../README.md#phase-{from}-clay-sourcing).\n"),
            ),
            ("caf-lint.toml", format!("[skills.{to}-1-wedge-checker]\nphase = {to} # fixed\n")),
            (
                "CONTRACTS.md",
                format!(
                    "# Contracts\n\n## Contract 0: Phase {from} → Phase {to}\n\n**To:** Phase {to}\n"
                ),
            ),
        ]
    };
    files(1).iter().for_each(|(path, text)| sandbox.write(path, text));
    sandbox.run(&["migrate", "--shift", "2"]).exits(0);
    files(3).iter().for_each(|(path, text)| assert_eq!(sandbox.read(path), *text));
}

#[test]
fn generated_files_stay_current() {
    let sandbox = Library::flat(1).sandbox();
    sandbox.run(&["catalog"]).exits(0);
    sandbox.run(&["registry"]).exits(0);
    sandbox.run(&["migrate", "--map", "1=2,2=1"]).exits(0);
    sandbox.run(&["catalog", "--check"]).exits(0);
    sandbox.run(&["registry", "--check"]).exits(0);
}

#[test]
fn phases_merge_once_their_ids_are_told_apart() {
    let sandbox = Library::nested(1).sandbox();
    assert_refused(&sandbox, &["--map", "7=6"], "would both be skill 6.1");
    sandbox
        .run(&["migrate", "--map", "7=6", "--rename", "7-1-stall-pricer=6-2-stall-pricer"])
        .exits(0);
    let merged = sandbox.read("skills/phase6/6-2-stall-pricer/SKILL.md");
    assert!(merged.contains("phase: 6\n---\n\n# 6.2 Stall Pricer\n\nPhase 6 (6.2)"), "{merged}");
}

#[test]
fn a_new_number_in_a_name_moves_that_skill_alone() {
    let sandbox = Library::flat(1).sandbox();
    sandbox.run(&["migrate", "--rename", "4-1-shelf-watcher=5-2-shelf-watcher"]).exits(0);
    let moved = sandbox.read("skills/5-2-shelf-watcher/SKILL.md");
    assert!(moved.contains("Phase 5 (5.2)\n\n> You are the Phase 5 agent"), "{moved}");
    let caller = sandbox.read("skills/3-1-wheel-planner/SKILL.md");
    assert!(caller.contains("Phase 4 (Slow Drying).\n2. Tell 5.2 Shelf Watcher"), "{caller}");
}

#[test]
fn refuses_drift_and_impossible_numbers() {
    let sandbox = Library::flat(1).sandbox();
    assert_refused(&sandbox, &[], "required");
    assert_refused(&sandbox, &["--map", "9=1"], "no phase 9");
    assert_refused(&sandbox, &["--map", "1=8,1=9"], "two new numbers");
    assert_refused(&sandbox, &["--shift", "2147483647"], "Phases run from");
    sandbox.write("docs/guide.md", "# Guide\n\nStart with Phase 3 (Clay Sourcing).\n");
    assert_refused(&sandbox, &["--shift", "1"], "docs/guide.md:3: phase-drift");
    let unphased = Sandbox::new(&[("skills/glaze/SKILL.md", &skill("glaze", "Mix."))]);
    assert_refused(&unphased, &["--shift", "1"], "no phases");
}

#[test]
fn a_phase_prefix_and_a_declared_id_move_with_the_phase() {
    let library = |first: i32| {
        let sandbox = Sandbox::new(&[]);
        for (phase, title) in [(first, "Clay Tester"), (first + 1, "Kiln Loader")] {
            let name = format!("{phase}-{}", title.to_lowercase().replace(' ', "-"));
            let facts = format!("metadata:\n  phase: \"{phase}\"\n  ref: \"{phase}.1\"");
            let body = format!("# {title} [{phase}.1]\n\nFire for 1.1 hours.");
            let text =
                format!("---\nname: {name}\ndescription: Makes pots.\n{facts}\n---\n{body}\n");
            sandbox.write(&format!("skills/{name}/SKILL.md"), &text);
        }
        sandbox
    };
    let sandbox = library(1);
    assert_refused(&sandbox, &["--map", "2=1"], "a free `ref`");
    sandbox.run(&["migrate", "--shift=2"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&library(3)));
}

#[test]
fn a_tree_diagram_and_the_phases_of_a_custom_rule_follow() {
    let sandbox = Library::flat(1).sandbox();
    let files = |one: i32| {
        let two = one + 1;
        let tree = format!("skills/\n├── {one}-1-clay-picker/\n└── {two}-1-wedge-checker/SKILL.md");
        let rule =
            format!("id = \"x\"\npattern = \"mud\"\nmessage = \"No.\"\nphases = [{one}, {two}]");
        [
            ("docs/layout.md", format!("# Layout\n\n```\n{tree}\n```\n")),
            ("caf-lint.toml", format!("[[custom]]\n{rule}\n")),
        ]
    };
    files(1).iter().for_each(|(path, text)| sandbox.write(path, text));
    sandbox.run(&["migrate", "--shift", "2"]).exits(0);
    files(3).iter().for_each(|(path, text)| assert_eq!(sandbox.read(path), *text));
}
