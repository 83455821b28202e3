use super::shop::{BREAD, CAKE, shop, without};
use super::{assert_refused, texts};
use crate::support::{Sandbox, skill};

const TO_CAKE: &str = "score-crust=plugins/cake/skills/score-crust";

#[test]
fn rows_manifests_and_prefixes_follow_to_another_plugin() {
    let guide = |plugin, name| format!("# Guide\n\nRun `/{plugin}:{name}`.\n");
    let sandbox = shop(BREAD, CAKE);
    sandbox.write("docs/guide.md", guide("bread", "score-crust"));
    sandbox.run(&["migrate", "--move", "score-crust=plugins/cake/skills/score-top"]).exits(0);
    let expected = shop(&without(BREAD, "score-crust"), &[CAKE, &["score-top"]].concat());
    expected.write("docs/guide.md", guide("cake", "score-top"));
    assert_eq!(texts(&sandbox), texts(&expected));
}

#[test]
fn paths_that_now_leave_their_plugin_are_respelt_and_named() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.write(
        "plugins/bread/skills/score-crust/SKILL.md",
        skill("score-crust", "[Before](../shape-loaf/SKILL.md)"),
    );
    sandbox.write(
        "plugins/bread/skills/shape-loaf/SKILL.md",
        skill("shape-loaf", "[After](../score-crust/SKILL.md)"),
    );
    sandbox
        .run(&["migrate", "--move", TO_CAKE])
        .exits(0)
        .says("leave their plugin")
        .says("cake/skills/score-crust/SKILL.md:6")
        .says("bread/skills/shape-loaf/SKILL.md:6");
    assert!(
        sandbox
            .read("plugins/cake/skills/score-crust/SKILL.md")
            .contains("(../../../bread/skills/shape-loaf/SKILL.md)")
    );
}

#[test]
fn refuses_a_folder_that_is_outside_taken_or_in_a_skill() {
    let sandbox = shop(BREAD, CAKE);
    for (folder, reason) in [
        ("../score-crust", "not a folder of the library"),
        ("plugins/cake/skills/pipe-icing", "already exists"),
        ("plugins/cake/skills/pipe-icing/score-crust", "inside the skill"),
    ] {
        assert_refused(&sandbox, &["--move", &format!("score-crust={folder}")], reason);
    }
}

#[test]
fn an_agent_a_command_a_plugin_and_a_copied_skill_are_renamed_in_one_run() {
    let library = |[plugin, agent, command, name]: [&str; 4]| {
        let body = format!(
            "Start `subagent_type: \"{plugin}:{agent}\"`, and then run `/{plugin}:{command}`."
        );
        let entry = format!(r#"{{"name": "{plugin}", "source": "./plugins/{plugin}"}}"#);
        let home = format!("plugins/{plugin}");
        Sandbox::new(&[
            (&format!("{home}/.claude-plugin/plugin.json"), &format!(r#"{{"name": "{plugin}"}}"#)),
            (&format!("{home}/agents/{agent}.md"), &skill(agent, "Taste.")),
            (&format!("{home}/commands/{command}.md"), "Serve.\n"),
            (&format!("{home}/skills/{name}/SKILL.md"), &skill(name, &body)),
            (&format!("{home}/.cursor/skills/{name}/SKILL.md"), &skill(name, &body)),
            (
                ".claude-plugin/marketplace.json",
                &format!(r#"{{"name": "pastry", "owner": {{"name": "B"}}, "plugins": [{entry}]}}"#),
            ),
            ("README.md", &format!("# Shop\n\n```\n/plugin install {plugin}@pastry\n```\n")),
        ])
    };
    let (old, new) =
        (["pastry", "taster", "serve", "roll-thin"], ["tarts", "judge", "plate", "roll-out"]);
    let sandbox = library(old);
    let renames: Vec<String> =
        old.iter().zip(new).map(|(old, new)| format!("--rename={old}={new}")).collect();
    let args: Vec<&str> =
        ["migrate"].into_iter().chain(renames.iter().map(String::as_str)).collect();
    sandbox.run(&args).exits(0);
    assert_eq!(texts(&sandbox), texts(&library(new)));
}

#[test]
fn names_that_now_cross_plugins_and_drawn_trees_are_listed() {
    let sandbox = shop(BREAD, CAKE);
    let write = |name, body| {
        sandbox.write(&format!("plugins/bread/skills/{name}/SKILL.md"), skill(name, body))
    };
    write("shape-loaf", "Next comes `score-crust`.");
    write("score-crust", "First comes `shape-loaf`.");
    let tree = "```\nbread/\n├── shape-loaf/\n└── score-crust/\ncake/\n└── whip-cream/\n```\n";
    sandbox.write("docs/layout.md", tree);
    let run = sandbox.run(&["migrate", "--move", TO_CAKE]).exits(0);
    run.says("now in another plugin").says("Next comes").says("First comes").says("layout.md:4");
}

#[test]
fn a_plugin_is_renamed_in_a_tree_and_in_commands_without_a_marketplace() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.write("plugins/cake/skills/cake/SKILL.md", skill("cake", "Bake."));
    let guide = |cake, bread| {
        format!(
            "```\n/plugin install {cake}\nclaude plugin disable {cake}\n```\n\n```\nplugins/\n└── {bread}/\n```\n"
        )
    };
    sandbox.write("docs/guide.md", guide("cake", "bread"));
    sandbox.run(&["migrate", "--rename=plugin:cake=tart", "--rename=bread=loaf"]).exits(0);
    assert_eq!(sandbox.read("docs/guide.md"), guide("tart", "loaf"));
}

#[test]
fn a_plugin_keeps_its_mentions_when_the_skill_of_its_name_changes() {
    let page = |name| {
        let tree = format!("```\noil-tin/\n└── skills/\n    └── {name}/\n```");
        format!(
            "- [`oil-tin`](plugins/oil-tin): a plugin\n\nGet `oil-tin` for the `{name}` skill.\n\n{tree}\n"
        )
    };
    let sandbox = Sandbox::new(&[
        ("plugins/oil-tin/.claude-plugin/plugin.json", r#"{"name": "oil-tin"}"#),
        ("plugins/oil-tin/skills/oil-tin/SKILL.md", &skill("oil-tin", "Brush.")),
        ("README.md", &page("oil-tin")),
    ]);
    sandbox.run(&["migrate", "--rename=oil-tin=grease-tin"]).exits(0).says("Get `oil-tin`");
    assert_eq!(sandbox.read("README.md"), page("grease-tin"));
    sandbox.run(&["migrate", "--rename=grease-tin=oil-tin"]).exits(0);
    sandbox.run(&["migrate", "--remove=oil-tin"]).exits(0);
    assert_eq!(sandbox.read("README.md"), page("oil-tin"));
}

#[cfg(unix)]
#[test]
fn a_manifest_that_reaches_a_skill_through_a_linked_folder_follows() {
    let manifest = |name| format!(r#"{{"name": "tins", "skills": ["./skills/{name}/"]}}"#);
    let sandbox = Sandbox::new(&[
        ("tins/.claude-plugin/plugin.json", &manifest("oil-tin")),
        ("skills/oil-tin/SKILL.md", &skill("oil-tin", "Brush.")),
    ]);
    std::os::unix::fs::symlink("../skills", sandbox.path("tins/skills")).unwrap();
    sandbox.run(&["migrate", "--rename=oil-tin=grease-tin"]).exits(0);
    assert_eq!(sandbox.read("tins/.claude-plugin/plugin.json"), manifest("grease-tin"));
}

#[test]
fn a_run_inside_one_plugin_says_that_the_marketplace_is_not_read() {
    let sandbox = shop(BREAD, CAKE);
    sandbox
        .run(&["migrate", "--rename", "pipe-icing=ice-top", "--library=plugins/cake"])
        .exits(0)
        .says("Only this plugin is read");
}
