use super::assert_refused;
use crate::support::{Sandbox, skill};

const PATH: &str = "skills/brew-tea/SKILL.md";

/// The steps, and a sentence that cites "Steep" as step `steep`.
fn tea(steps: &[(u32, &str)], steep: u32) -> String {
    let steps: String = steps
        .iter()
        .map(|(number, title)| format!("## Step {number}: {title}\n\nDo it.\n\n"))
        .collect();
    skill("brew-tea", &format!("# Tea\n\n{steps}## Faults\n\nIf it is weak, repeat Step {steep}."))
}

#[test]
fn makes_room_for_a_step_with_anchors_and_other_skills() {
    let caller = |number: u32| {
        skill(
            "serve-tea",
            &format!(
                "Wait for Step {number} of the `brew-tea` skill ([there](../brew-tea/SKILL.md#step-{number}-pour))."
            ),
        )
    };
    let sandbox = Sandbox::new(&[
        (PATH, &tea(&[(1, "Boil"), (2, "Steep"), (3, "Pour")], 2)),
        ("skills/serve-tea/SKILL.md", &caller(3)),
    ]);
    assert_refused(&sandbox, &["--steps", "brew-tea", "--insert", "9"], "no step 9");
    assert_refused(&sandbox, &["--steps", "serve-tea"], "no numbered steps");
    sandbox.run(&["migrate", "--steps", "brew-tea", "--insert", "2"]).exits(0);
    assert_eq!(sandbox.read(PATH), tea(&[(1, "Boil"), (3, "Steep"), (4, "Pour")], 3));
    assert_eq!(sandbox.read("skills/serve-tea/SKILL.md"), caller(4));
}

#[test]
fn git_tells_which_of_two_steps_is_the_old_one() {
    for (has_git, cited) in [(true, 3), (false, 2)] {
        let sandbox = Sandbox::new(&[(PATH, &tea(&[(1, "Boil"), (2, "Steep"), (3, "Pour")], 2))]);
        has_git.then(|| sandbox.commit("Start"));
        sandbox.write(PATH, tea(&[(1, "Boil"), (2, "Warm"), (2, "Steep"), (3, "Pour")], 2));
        has_git.then(|| sandbox.commit("Warm the pot"));
        let run = sandbox.run(&["migrate", "--steps", "brew-tea"]).exits(0);
        assert_eq!(run.stdout.contains("repeat Step 2"), !has_git, "{}", run.stdout);
        assert_eq!(
            sandbox.read(PATH),
            tea(&[(1, "Boil"), (2, "Warm"), (3, "Steep"), (4, "Pour")], cited)
        );
    }
}
