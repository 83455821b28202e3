use super::*;
use crate::check::testing::messages;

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
