//! A package is whole: the pilot, sources that are plugins, and the cut-over from copies.

use serde_json::{Value, json};

use crate::collapse::{SOWING, edit, garden};
use crate::support::{Sandbox, contents, skill};

fn json(sandbox: &Sandbox, path: &str) -> Value {
    serde_json::from_str(&sandbox.read(path)).unwrap()
}

fn forge() -> Sandbox {
    let manifest = json!({"name": "forge", "version": "3.1.0", "keywords": ["iron"], "skills": ["./skills/hot"]});
    let command = "\"${CLAUDE_PLUGIN_ROOT}/hooks/light.sh\"";
    let hooks =
        json!({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": command}]}]}});
    Sandbox::new(&[
        (".claude-plugin/plugin.json", &manifest.to_string()),
        (".claude/skills/sweep-floor/SKILL.md", &skill("sweep-floor", "Sweep.")),
        (".mcp.json", "{}"),
        (".lsp.json", "{}"),
        ("LICENSE", "Free."),
        ("NOTICE", "Ours."),
        ("bin/bellows", "true\n"),
        ("hooks/hooks.json", &hooks.to_string()),
        ("hooks/light.sh", "cat \"$ROOT/skills/hot/draw-out/SKILL.md\"\n"),
        ("lib/heat.py", ""),
        ("skills/hot/draw-out/SKILL.md", &skill("draw-out", "Never strike cold iron.")),
        ("skills/hot/draw-out/go.py", "HEAT = '../../../lib/heat.py'\n"),
        (
            "skills/hot/upset-end/SKILL.md",
            &skill("upset-end", "Then [cool it](../../quench-oil/SKILL.md)."),
        ),
        ("skills/quench-oil/SKILL.md", &skill("quench-oil", "First run `/forge:draw-out`.")),
    ])
}

#[test]
fn a_pilot_ships_one_polished_phase_among_the_old_skills() {
    let sandbox = garden();
    sandbox.run(&["collapse", "--phase", "1"]).exits(0);
    edit(&sandbox, SOWING, "Get seed into", "Put seed into");
    sandbox.run(&["package"]).exits(0).says("3 skills");
    let skills = "dist/plugins/garden/skills";
    let sowing = sandbox.read(&format!("{skills}/phase-1-sowing/SKILL.md"));
    assert!(
        sowing.contains("Put seed into") && sowing.contains("go to `2-1-crop-picker`"),
        "{sowing}"
    );
    assert!(
        sandbox
            .read(&format!("{skills}/m-1-head-gardener/SKILL.md"))
            .contains("../phase-1-sowing/")
    );
    sandbox.run(&["dist", "dist/plugins/garden", "--strict"]).exits(0);

    let library = ["--library", "dist/plugins/garden"];
    sandbox.run(&[&["engagement", "init", "Allotment"], &library[..]].concat()).exits(0);
    sandbox
        .run(&[&["engagement", "next", "allotment"], &library[..]].concat())
        .says("phase-1-sowing");

    sandbox.run(&["package", "--fresh", "--plugin-version", "2"]).exits(0);
    assert!(sandbox.path(&format!("{skills}/phase-2-harvest/SKILL.md")).exists());
}

#[test]
fn a_plugin_keeps_its_layout_and_manifest() {
    let sandbox = forge();
    let mut sources = sandbox.contents();
    sandbox
        .run(&["package", "--no-collapse"])
        .exits(0)
        .says("forge 3.1.0")
        .says("plugin: .claude/");
    let shipped = contents(&sandbox.path("dist/plugins/forge"));
    sources.retain(|path, _| !path.starts_with(".claude") && path != "hooks/hooks.json");
    sources.iter().for_each(|(path, bytes)| assert_eq!(shipped.get(path), Some(bytes), "{path}"));
    assert!(!shipped.keys().any(|path| path.contains("sweep-floor")));
    let manifest = json(&sandbox, "dist/plugins/forge/.claude-plugin/plugin.json");
    assert_eq!(
        (&manifest["keywords"], &manifest["skills"]),
        (&json!(["iron"]), &json!(["./skills/hot"]))
    );
    let hooks = &json(&sandbox, "dist/plugins/forge/hooks/hooks.json")["hooks"];
    assert!(hooks["SessionStart"].is_array() && hooks["UserPromptSubmit"].is_array());
}

#[test]
fn merged_skills_lie_over_the_rest_of_their_plugin() {
    let sandbox = forge();
    sandbox.run(&["collapse", "--skills", "draw-out,upset-end", "--name", "shape-iron"]).exits(0);
    sandbox.run(&["package"]).exits(0).says("2 skills").says("Pointed hooks/light.sh");
    let read = |path: &str| sandbox.read(&format!("dist/plugins/forge/{path}"));
    assert!(read("skills/quench-oil/SKILL.md").contains("`/forge:shape-iron`"));
    assert!(read("hooks/light.sh").contains("skills/shape-iron/draw-out/draw-out.md"));
    assert!(read(".claude-plugin/plugin.json").contains("./skills/shape-iron"));
    assert!(
        read("skills/shape-iron/upset-end/upset-end.md").contains("(../../quench-oil/SKILL.md)")
    );
    sandbox
        .run(&["dist", "--select", "broken-link,invalid-manifest,unknown-skill", "--strict"])
        .exits(0);
}

#[test]
fn several_plugins_stay_several() {
    let remote = json!({"name": "anvil", "source": {"source": "github", "repo": "smith/anvil"}});
    let marketplace = json!({"name": "smithy", "owner": {"name": "Smiths"}, "plugins": [
        {"name": "hot", "source": "./hot", "category": "iron"}, {"name": "cold", "source": "./cold"}, remote,
    ]});
    let sandbox = Sandbox::new(&[
        (".claude-plugin/marketplace.json", &marketplace.to_string()),
        ("LICENSE", "Free."),
        ("hot/.claude-plugin/plugin.json", r#"{"name": "hot", "version": "1.0.0"}"#),
        ("hot/skills/inspect/SKILL.md", &skill("inspect", "Look at the colour.")),
        ("cold/.claude-plugin/plugin.json", r#"{"name": "cold", "version": "2.0.0"}"#),
        ("cold/skills/inspect/SKILL.md", &skill("inspect", "Look for cracks.")),
    ]);
    sandbox.run(&["package", "--no-collapse"]).exits(0).says("2 plugins with 2 skills");
    let written = json(&sandbox, "dist/.claude-plugin/marketplace.json");
    assert_eq!(written["name"], "smithy");
    for entry in marketplace["plugins"].as_array().unwrap() {
        assert!(written["plugins"].as_array().unwrap().contains(entry), "{written}");
    }
    assert_eq!(sandbox.read("dist/cold/LICENSE"), "Free.");

    edit(&sandbox, "cold/skills/inspect/SKILL.md", "cracks", "rust");
    sandbox.run(&["package", "--no-collapse"]).exits(2).says("still 2.0.0");
    edit(&sandbox, "cold/.claude-plugin/plugin.json", "2.0.0", "2.0.1");
    sandbox.run(&["package", "--no-collapse"]).exits(0);
}

#[test]
fn a_script_outside_any_plugin_brings_what_it_needs() {
    let sandbox = Sandbox::new(&[
        ("skills/file-edge/SKILL.md", &skill("file-edge", "File.")),
        ("skills/file-edge/go.sh", ". \"$HERE/../../lib/vice.sh\"\n"),
        ("lib/vice.sh", "true\n"),
        ("notes/todo.txt", ""),
    ]);
    sandbox.run(&["package", "--no-collapse", "--name", "forge"]).exits(0).says("plugin: notes/");
    assert!(sandbox.path("dist/plugins/forge/lib/vice.sh").exists());
}

#[test]
fn a_new_dead_reference_is_refused_and_an_old_one_is_not() {
    let sandbox = garden();
    edit(
        &sandbox,
        "skills/2-1-crop-picker/SKILL.md",
        "daily.",
        "daily.\n\nSee [the rota](./rota.md).",
    );
    sandbox.run(&["collapse", "--phase", "1"]).exits(0);
    edit(&sandbox, SOWING, "the ground.\n", "the ground, as [the guide](./guide.md) says.\n");
    let run = sandbox.run(&["package"]).exits(2).says("1 new dead reference").says("guide.md");
    assert!(!run.stderr.contains("rota") && !sandbox.path("dist").exists());
    sandbox.write("collapsed/phase-1-sowing/guide.md", "# Guide\n");
    sandbox.run(&["package"]).exits(0);
}

#[test]
fn leftovers_are_listed_and_left_alone() {
    let (sandbox, home) = (garden(), Sandbox::new(&[(".claude/skills/mine/SKILL.md", "Mine.")]));
    for name in ["1-2-bed-planner", "2-1-crop-picker"] {
        let path = format!("skills/{name}/SKILL.md");
        home.write(&format!(".claude/{path}"), sandbox.read(&path).replace('\n', "\r\n"));
    }
    edit(&home, ".claude/skills/2-1-crop-picker/SKILL.md", "daily", "weekly");
    let before = (sandbox.contents(), home.contents());
    for folder in ["", ".claude", ".claude/skills"] {
        let run =
            sandbox.run(&["package", "--leftovers", home.path(folder).to_str().unwrap()]).exits(0);
        let run = run.says("1-2-bed-planner: same").says("2-1-crop-picker: edited, in SKILL.md");
        assert!(!run.stdout.contains("mine"));
    }
    assert_eq!(before, (sandbox.contents(), home.contents()));
    sandbox.run(&["package", "--leftovers", "nowhere"]).exits(2).says("not a folder");
}
