use super::*;
use crate::check::testing::messages;

#[test]
fn a_group_loads_only_if_the_manifest_names_it() {
    let (glaze, fire) = (skill("glaze", ""), skill("fire", ""));
    let with = |manifest| {
        found(&[
            ("skills/kiln/fire/SKILL.md", &fire),
            ("skills/kiln/glaze/SKILL.md", &glaze),
            manifest,
        ])
    };
    assert_eq!(with(PLUGIN), ["misplaced-skill: fire"]);
    assert_eq!(with((PLUGIN.0, r#"{"name": "pottery", "skills": "./skills/kiln/"}"#)), NOTHING);
    assert_eq!(
        with((PLUGIN.0, r#"{"name": "pottery", "skills": ["./skills/kiln/fire"]}"#)),
        NOTHING
    );
    assert_eq!(with(("README.md", "")), NOTHING);
}

#[test]
fn pages_inside_a_skill_are_not_misplaced() {
    let any = skill("glaze", "");
    let files = [
        PLUGIN,
        (SKILL, &any),
        ("skills/glaze/matt/SKILL.md", &any),
        ("skills/glaze/notes/skill.md", &any),
    ];
    assert_eq!(found(&files), NOTHING);
}

#[test]
fn names_clash_only_among_what_is_installed_together() {
    let any = skill("glaze", "");
    assert_eq!(
        found(&[("a/skills/glaze/SKILL.md", &any), ("b/skills/glaze/SKILL.md", &any)]),
        NOTHING
    );
    assert_eq!(found(&[(SKILL, &any), ("skills/fire/SKILL.md", &any)]), ["duplicate-name: glaze"]);
    assert_eq!(found(&[(SKILL, &any), ("commands/glaze.md", "Go")]), ["duplicate-name: Go"]);
    assert_eq!(found(&[(SKILL, &any), ("commands/glaze.md", "Use the skill.")]), NOTHING);
    assert_eq!(found(&[("agents/a.md", &any), ("agents/b.md", &any)]), ["duplicate-name: glaze"]);
}

#[test]
fn a_prefix_on_every_name_is_a_house_style() {
    let skills =
        ["a", "b", "c"].map(|id| (format!("skills/{id}/SKILL.md"), skill(&format!("my-{id}"), "")));
    let files: Vec<(&str, &str)> = skills.iter().map(|(path, text)| (&**path, &**text)).collect();
    assert_eq!(found(&files), NOTHING);
    assert_eq!(found(&files[..1]), ["name-mismatch: my-a"]);
}

#[test]
fn an_accent_may_be_stored_in_two_ways() {
    assert_eq!(found(&[("skills/e\u{301}mail/SKILL.md", &skill("émail", ""))]), NOTHING);
}

#[test]
fn only_orchestrators_may_call_others() {
    let text = skill("glaze", "allowed-tools: Read, Task(helper), TaskList");
    let under = |config| found(&[(SKILL, &text), ("caf-lint.toml", config)]);
    assert_eq!(under("orchestrators = ['run']"), ["leaf-tools: Task"]);
    assert_eq!(under("orchestrators = ['glaze']"), NOTHING);
    assert_eq!(under(""), NOTHING);
}

fn waits(skills: &[(&str, &str)]) -> Vec<String> {
    let file = |(id, waits): &(&str, &str)| {
        (format!("skills/{id}/SKILL.md"), skill(id, &format!("waits-for: {waits}")))
    };
    let files: Vec<_> = skills.iter().map(file).collect();
    messages(
        "invalid-wait",
        &files.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>(),
    )
}

#[test]
fn each_cycle_is_shown_once() {
    let found = waits(&[("a", "b"), ("b", "c e"), ("c", "d"), ("d", "b"), ("e", ""), ("f", "f")]);
    let cycles: Vec<_> = found.iter().filter_map(|message| message.split(": ").nth(1)).collect();
    assert_eq!(cycles, ["b → c → d → b", "f → f"]);
    assert_eq!(waits(&[("a", "b, c"), ("b", "d"), ("c", "d"), ("d", "")]), NOTHING);
}

#[test]
fn a_wait_needs_a_skill_that_has_run() {
    assert_eq!(
        waits(&[("1-1-mix", "2-1-fire"), ("2-1-fire", "1-1-mix dry")]),
        [
            "`1-1-mix` is in phase 1 but waits for `2-1-fire`, which runs in phase 2",
            "`2-1-fire` waits for `dry`, which does not exist",
        ]
    );
}

#[test]
fn a_wait_on_a_renumbered_skill_is_one_finding() {
    let (fire, mix) = (skill("2-1-fire", "metadata:\n  waits-for: 3-1-mix"), skill("1-1-mix", ""));
    let files = [("skills/2-1-fire/SKILL.md", &*fire), ("skills/1-1-mix/SKILL.md", &mix)];
    assert_eq!(found(&files).len(), 1, "{:?}", found(&files));
    assert_eq!(repaired(&files, true), fire.replace("3-1", "1-1"));
}
