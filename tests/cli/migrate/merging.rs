use super::assert_refused;
use super::shop::{BREAD, CAKE, shop, without};
use crate::support::{Sandbox, skill};

const OLD: &str = "plugins/bread/skills/proof-dough";
const HEIR: &str = "plugins/bread/skills/knead-dough";

fn write(sandbox: &Sandbox, folder: &str, keys: &str, body: &str) {
    let name = folder.rsplit('/').next().unwrap();
    sandbox.write(
        &format!("{folder}/SKILL.md"),
        format!("---\nname: {name}\n{keys}\n---\n\n{body}\n"),
    );
}

#[test]
fn nothing_is_lost_and_references_follow() {
    let sandbox = shop(BREAD, CAKE);
    let hook = |event, command| {
        format!("  {event}:\n    - hooks:\n        - type: command\n          command: {command}")
    };
    let keys = format!(
        "description: Lets dough rise. Use when it's resting.\nallowed-tools: Read, Bash(ls *)\nhooks:\n{}\n{}",
        hook("Stop", "echo risen"),
        hook("PostToolUse", "echo warm"),
    );
    write(
        &sandbox,
        OLD,
        &keys,
        "Wait an hour.\n\nRun `scripts/timer.sh`, and see [the chart](chart.md).",
    );
    sandbox.write(&format!("{OLD}/scripts/timer.sh"), "sleep 1\n");
    sandbox.write(&format!("{OLD}/chart.md"), "Warm is fast.\n");
    let keys = format!(
        "description: 'Kneads.'\nallowed-tools: Read Grep\nhooks:\n{}",
        hook("Stop", "echo smooth")
    );
    write(&sandbox, HEIR, &keys, "Push and fold.");
    let caller = |name| skill("fold-batter", &format!("First run `/bread:{name}`."));
    sandbox.write("plugins/cake/skills/fold-batter/SKILL.md", caller("proof-dough"));

    sandbox.run(&["migrate", "--merge", "proof-dough=knead-dough"]).exits(0);
    let (heir, page) =
        (sandbox.read(&format!("{HEIR}/SKILL.md")), "references/proof-dough/proof-dough.md");
    for part in [
        "description: 'Kneads. Use when it''s resting.'\nallowed-tools: Read Grep Bash(ls *)\n",
        &format!(
            "echo smooth\n    - hooks:\n        - type: command\n          command: echo risen\n{}\n---",
            hook("PostToolUse", "echo warm")
        ),
        &format!("]({page})"),
    ] {
        assert!(heir.contains(part), "{part}\n{heir}");
    }
    let body = "Wait an hour.\n\nRun `references/proof-dough/scripts/timer.sh`, and see [the chart](chart.md).\n";
    assert!(sandbox.read(&format!("{HEIR}/{page}")).ends_with(body));
    assert_eq!(sandbox.read("plugins/cake/skills/fold-batter/SKILL.md"), caller("knead-dough"));
    let expected = shop(&without(BREAD, "proof-dough"), CAKE);
    for path in ["README.md", "plugins/bread/README.md", "plugins/bread/.claude-plugin/plugin.json"]
    {
        assert_eq!(sandbox.read(path), expected.read(path));
    }
    assert!(!sandbox.path(OLD).exists());
}

#[test]
fn triggers_that_do_not_fit_and_settings_that_differ_are_listed() {
    let sandbox = shop(BREAD, CAKE);
    write(&sandbox, OLD, "description: Use when the dough is resting.\neffort: low", "Wait.");
    let long = format!("description: {}", "Kneads. ".repeat(126).trim_end());
    write(&sandbox, HEIR, &long, "Push.");
    sandbox
        .run(&["migrate", "--merge", "proof-dough=knead-dough"])
        .exits(0)
        .says("do not fit")
        .says("effort: low");
    assert!(sandbox.read(&format!("{HEIR}/SKILL.md")).contains(&format!("{long}\n")));
}

#[test]
fn refuses_keys_that_cannot_be_united() {
    let sandbox = shop(BREAD, CAKE);
    write(&sandbox, OLD, "description: Rises.\ncontext: fork\nmodel: haiku", "Wait.");
    assert_refused(&sandbox, &["--merge", "proof-dough=knead-dough"], "`context` and `model`");
    assert_refused(
        &sandbox,
        &["--merge", "knead-dough=knead-dough"],
        "both take a skill in and go",
    );
}

#[test]
fn a_mention_that_the_survivors_name_would_falsify_leads_to_the_merged_files() {
    let sandbox = shop(BREAD, CAKE);
    let steps = "## Step 1: Cover\n\n## Step 2: Wait\n\n## Warm places\n\nAny will do.";
    write(&sandbox, OLD, "description: Rises.", steps);
    sandbox.write(&format!("{OLD}/scripts/timer.sh"), "sleep 1\n");
    write(&sandbox, HEIR, "description: Kneads.", "Push, and then follow `proof-dough`.");
    let caller = |page, folder, name| {
        let cited =
            format!("Repeat Step 2 of `{page}`.\n\nSee the \"Warm places\" section of `{page}`.");
        skill(
            "shape-loaf",
            &format!("{cited}\n\nRun `~/.claude/skills/{folder}/scripts/timer.sh`, or `{name}`."),
        )
    };
    let path = "plugins/bread/skills/shape-loaf/SKILL.md";
    sandbox.write(path, caller("proof-dough", "proof-dough", "proof-dough"));
    let run = sandbox.run(&["migrate", "--merge", "proof-dough=knead-dough"]).exits(0);
    run.says("the path of its page").says("name: proof-dough");
    let page = "../knead-dough/references/proof-dough/proof-dough.md";
    assert_eq!(
        sandbox.read(path),
        caller(page, "knead-dough/references/proof-dough", "knead-dough")
    );
    let heir = sandbox.read(&format!("{HEIR}/SKILL.md"));
    assert!(heir.contains("then follow `references/proof-dough/proof-dough.md`."), "{heir}");
}

#[cfg(unix)]
#[test]
fn the_survivor_takes_over_a_clients_link_unless_it_has_one() {
    let sandbox = Sandbox::new(&[
        ("skills/oil-tin/SKILL.md", &skill("oil-tin", "Oil it.")),
        ("skills/line-tin/SKILL.md", &skill("line-tin", "Line it.")),
        ("skills/heat-oven/SKILL.md", &skill("heat-oven", "Heat it.")),
        (".claude/skills/.keep", ""),
        (".agents/skills/.keep", ""),
    ]);
    let links = [".claude/oil-tin", ".claude/line-tin", ".agents/oil-tin", ".agents/heat-oven"];
    for (client, name) in links.map(|link| link.split_once('/').unwrap()) {
        let link = sandbox.path(&format!("{client}/skills/{name}"));
        std::os::unix::fs::symlink(format!("../../skills/{name}"), link).unwrap();
    }
    let merges = ["--merge", "oil-tin=heat-oven", "--merge", "line-tin=heat-oven"];
    sandbox.run(&[&["migrate"], &merges[..]].concat()).exits(0);
    for shelf in [".claude/skills", ".agents/skills"] {
        let target = std::fs::read_link(sandbox.path(&format!("{shelf}/heat-oven"))).unwrap();
        assert_eq!(target.to_str(), Some("../../skills/heat-oven"));
        assert_eq!(std::fs::read_dir(sandbox.path(shelf)).unwrap().count(), 2);
    }
}
