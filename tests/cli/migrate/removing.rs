use super::shop::{BREAD, CAKE, shop, without};
use super::{assert_refused, texts};
use crate::support::{Sandbox, skill};

#[test]
fn leaves_the_library_that_would_have_been_written_without_it() {
    for name in ["knead-dough", "score-crust"] {
        let sandbox = shop(BREAD, CAKE);
        sandbox.run(&["migrate", "--remove", name]).exits(0);
        assert_eq!(texts(&sandbox), texts(&shop(&without(BREAD, name), CAKE)));
    }
    let sandbox = shop(BREAD, CAKE);
    sandbox.run(&["migrate", "--remove", "shape-loaf", "--remove", "score-crust"]).exits(0);
    assert_eq!(texts(&sandbox), texts(&shop(&BREAD[..2], CAKE)));
}

#[test]
fn mends_trees_numbered_lists_and_series_and_lists_sentences() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.write(
        "docs/guide.md",
        "# Guide\r\n\r\n```\r\nskills/\r\n├── whip-cream/\r\n│   └── SKILL.md\r\n└── pipe-icing/\r\n    └── SKILL.md\r\n```\r\n\r\n\
         1. `pipe-icing`: last\r\n2. `whip-cream`: first\r\n\r\nCakes: `whip-cream`, `pipe-icing`, `fold-batter`\r\n\r\n\
         Nothing beats [good icing](../plugins/cake/skills/pipe-icing/SKILL.md) on a cake.\r\n",
    );
    sandbox
        .run(&["migrate", "--remove", "pipe-icing"])
        .exits(0)
        .says("To reword")
        .says("docs/guide.md:13:");
    assert_eq!(
        sandbox.read("docs/guide.md"),
        "# Guide\r\n\r\n```\r\nskills/\r\n└── whip-cream/\r\n    └── SKILL.md\r\n```\r\n\r\n\
         1. `whip-cream`: first\r\n\r\nCakes: `whip-cream`, `fold-batter`\r\n\r\nNothing beats good icing on a cake.\r\n"
    );
}

#[test]
fn a_count_that_was_wrong_is_not_touched() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.write("docs/old.md", "# About\n\nThis library has 9 skills.\n");
    sandbox.run(&["migrate", "--remove", "pipe-icing"]).exits(0);
    assert!(sandbox.read("docs/old.md").contains("9 skills"));
}

#[test]
fn refuses_while_it_is_used_or_holds_what_git_cannot_restore() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.write("plugins/cake/skills/pipe-icing/tips.md", "Tips.\n");
    for body in ["Then run `/cake:pipe-icing`.", "Read `../pipe-icing/tips.md` first."] {
        sandbox.write("plugins/cake/skills/whip-cream/SKILL.md", skill("whip-cream", body));
        assert_refused(&sandbox, &["--remove", "pipe-icing"], "whip-cream/SKILL.md:6");
    }
    sandbox
        .run(&["migrate", "--remove", "pipe-icing", "--force"])
        .exits(0)
        .says("whip-cream/SKILL.md:6");
    sandbox.write(".gitignore", ".env\n");
    sandbox.write("plugins/cake/skills/fold-batter/.env", "KEY=1\n");
    assert_refused(&sandbox, &["--remove", "fold-batter"], ".env is ignored by git");
}

#[cfg(unix)]
#[test]
fn copies_links_and_settings_go_too_and_the_patch_says_the_same() {
    let library = || {
        let sandbox = Sandbox::new(&[
            ("skills/oil-tin/SKILL.md", &skill("oil-tin", "Oil it.")),
            ("skills/heat-oven/SKILL.md", &skill("heat-oven", "Heat it.")),
            (".cursor/skills/oil-tin/SKILL.md", &skill("oil-tin", "Oil it.")),
            (
                "caf-lint.toml",
                "orchestrators = [\"heat-oven\", \"oil-tin\"]\n[skills.oil-tin]\nkeep = true\n",
            ),
        ]);
        std::os::unix::fs::symlink("skills/oil-tin", sandbox.path("oil-tin")).unwrap();
        sandbox
    };
    let (sandbox, patched) = (library(), library());
    let patch = patched.run(&["migrate", "--remove", "oil-tin", "--diff"]).exits(1).stdout;
    patched.git(&["apply", Sandbox::new(&[("patch", &patch)]).path("patch").to_str().unwrap()]);
    sandbox.run(&["migrate", "--remove", "oil-tin"]).exits(0);
    assert_eq!(sandbox.read("caf-lint.toml"), "orchestrators = [\"heat-oven\"]\n");
    assert_eq!(texts(&sandbox).len(), 2);
    assert_eq!(texts(&sandbox), texts(&patched));
    assert!(!sandbox.path("oil-tin").is_symlink() && !patched.path("oil-tin").is_symlink());
}

#[test]
fn an_unknown_name_says_why_a_folder_of_that_name_does_not_count() {
    let sandbox = shop(BREAD, CAKE);
    sandbox.write("examples/pipe-icings/SKILL.md", skill("pipe-icings", "A sample."));
    assert_refused(&sandbox, &["--remove", "pipe-icings"], "taken for a sample");
    assert_refused(&sandbox, &["--remove", "pipe-icng"], "Did you mean `pipe-icing`?");
    assert_refused(&sandbox, &["--remove", "pipe-icing", "--rename", "pipe-icing=x"], "two fates");
}

#[test]
fn a_plugins_entry_goes_only_with_the_last_of_its_parts() {
    let market = |entries: &[&str]| {
        format!(
            r#"{{"name": "bakery", "owner": {{"name": "B"}}, "plugins": [{}]}}"#,
            entries.join(", ")
        )
    };
    let staffed = |skills| {
        format!(
            r#"{{"name": "ovens", "source": "./ovens", "strict": false, "skills": [{skills}]}}"#
        )
    };
    let entries =
        [r#"{"name": "oil-tin", "source": "./oil-tin"}"#, &staffed(r#""./skills/heat-oven""#)];
    let sandbox = Sandbox::new(&[
        (".claude-plugin/marketplace.json", &market(&entries)),
        ("oil-tin/SKILL.md", &skill("oil-tin", "Oil it.")),
        ("ovens/skills/heat-oven/SKILL.md", &skill("heat-oven", "Heat it.")),
        ("ovens/agents/stoker.md", &skill("stoker", "Stoke.")),
        ("README.md", "# Bakery\n\n```\n/plugin install oil-tin@bakery\n```\n"),
    ]);
    sandbox
        .run(&["migrate", "--remove=oil-tin", "--remove=heat-oven"])
        .exits(0)
        .says("README.md:4:");
    assert_eq!(sandbox.read(".claude-plugin/marketplace.json"), market(&[&staffed("")]));
}
