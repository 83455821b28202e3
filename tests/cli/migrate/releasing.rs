use super::shop::{BREAD, CAKE, shop};
use super::texts;
use crate::support::{Sandbox, skill};

fn library(version: &str) -> Sandbox {
    let manifest = format!(r#"{{"name": "bread", "version": "{version}"}}"#);
    let entry = format!(r#"{{"name": "bread", "source": "./", "version": "{version}"}}"#);
    let market = format!(r#"{{"name": "bakery", "owner": {{"name": "B"}}, "plugins": [{entry}]}}"#);
    let badge =
        format!("https://img.example.com/badge/version-{}-blue", version.replace('-', "--"));
    Sandbox::new(&[
        (".claude-plugin/plugin.json", &manifest),
        (".codex-plugin/plugin.json", &manifest),
        (".claude-plugin/marketplace.json", &market),
        (".cursor-plugin/marketplace.json", &market),
        ("README.md", &format!("# Bread\n\n![Version]({badge})\n")),
        ("install.sh", "fetch v1.2.0\nneeds 11.2.0\n"),
        (
            "skills/mix-dough/SKILL.md",
            &skill("mix-dough", "Stir flour and water until no dry lump is left."),
        ),
        ("skills/oil-tin/SKILL.md", &skill("oil-tin", "Brush the corners.")),
    ])
}

#[test]
fn sets_the_version_everywhere_and_lists_the_rest() {
    for version in ["1.10.0", "2.0.0-rc.1"] {
        let sandbox = library("1.2.0");
        let run = sandbox.run(&["release", version]).exits(0).says("install.sh:1:");
        assert!(!run.stdout.contains("install.sh:2"));
        assert_eq!(texts(&sandbox), texts(&library(version)));
    }
}

#[test]
fn tells_what_became_of_the_skills_since_the_last_tag() {
    let sandbox = library("1.2.0");
    sandbox.commit("Start");
    sandbox.git(&["tag", "v1.2.0"]);
    sandbox.run(&["migrate", "--rename", "mix-dough=stir-dough"]).exits(0);
    sandbox.commit("Rename");
    sandbox.run(&["migrate", "--remove", "oil-tin"]).exits(0);
    sandbox.commit("Remove");
    sandbox
        .write("skills/cool-loaf/SKILL.md", skill("cool-loaf", "Leave it on a rack for an hour."));
    let gate = ["--changed", "v1.2.0", "--select", "unreleased-change"];
    sandbox.run(&gate).exits(1).says("still 1.2.0");
    sandbox.run(&gate[..2]).exits(0);
    let said = "Added: cool-loaf Removed: oil-tin Renamed: mix-dough to stir-dough";
    sandbox.run(&["release", "v1.3.0"]).exits(0).says(said);
    sandbox.run(&gate).exits(0);
    assert_eq!(sandbox.git(&["tag"]), "v1.2.0\n");
}

#[test]
fn refuses_a_lower_version_a_false_one_and_a_guess_among_plugins() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.run(&["release", "1.3.0", "--plugin", "cake"]).exits(0);
    let before = sandbox.contents();
    for (args, reason) in [
        (&["1.3.0-rc.1", "--plugin", "cake"][..], "is lower than"),
        (&["1.4"], "not a version"),
        (&["2.0.0"], "Pick one with --plugin"),
        (&["2.0.0", "--plugin", "cakes"], "Did you mean `cake`?"),
    ] {
        sandbox.run(&[&["release"], args].concat()).exits(2).says(reason);
    }
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn the_roots_badge_follows_only_when_all_plugins_are_released() {
    let sandbox = shop(BREAD, CAKE);
    let page =
        |version| format!("![Version](https://img.example.com/badge/version-{version}-blue)\n");
    sandbox.write("README.md", page("1.2.0"));
    sandbox.run(&["release", "1.3.0"]).exits(0);
    sandbox.run(&["release", "1.4.0", "--plugin", "cake"]).exits(0);
    assert_eq!(sandbox.read("README.md"), page("1.3.0"));
}
