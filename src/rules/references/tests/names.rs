use super::Setting;
use crate::graph::{Graph, Library, skills};

const RULE: &str = "unknown-skill";

fn studio() -> Setting {
    Setting::of(&["mix-glazes", "load-kiln", "trim-pots", "wedge-clay", "fire"])
        .with(".claude-plugin/plugin.json", r#"{"name": "studio"}"#)
        .with("agents/kiln-watcher.md", "")
}

#[test]
fn a_name_with_an_old_number_is_repaired() {
    Setting::bakery().repairs(RULE, "skills/2-1-dough-mixer/SKILL.md", &[
        "Hand over to `«1|3»-1-oven-loader`, **«1a|3a»-2-steam-setter** or «0|2»-m-crumb-critic.",
        "Start with `«-1|1»-1-flour-grader` or /«3|1»-2-starter-keeper.",
        "Ask `«m-3|m-1»-head-baker`.",
        "Loaves removed from the bench in the morning go to `«1|3»-1-oven-loader`.",
        "Use `bakery:«1|3»-1-oven-loader`.",
        "[«1|3»-1-oven-loader](../3-1-oven-loader/SKILL.md)",
        "---\nnext: [«1|3»-1-oven-loader]\n---",
        "```mermaid\ngraph LR\n  «0|2»-2-fold-timer-->«1|3»-1-oven-loader\n```",
        "```\n├── «1|3»-1-oven-loader/\n```",
        "Formerly `1-1-oven-loader`.",
        "`1-1-oven-loader` is now `3-1-oven-loader`.",
        "| 1-1-oven-loader | 3-1-oven-loader |",
        "Save `1-1-oven-loader.json` after a 5-10-minute rest, by the 3-2-1-backup rule.",
    ]);
    Setting::of(&["kit-01-plan", "kit-02-design", "kit-03-build"]).repairs(
        RULE,
        "README.md",
        &["Run `/kit-«05|03»-build`."],
    );
    Setting::of(&["phase-1-plan", "phase-2-design"]).repairs(
        RULE,
        "README.md",
        &["Run phase-«4|2»-design, the 2-design step."],
    );
    Setting::of(&["01-plan", "03-design"]).repairs(
        RULE,
        "README.md",
        &["Write to `notes/02-design/` or `02-design/`, then run `/«02|03»-design`."],
    );
}

#[test]
fn two_skills_with_the_name_leave_the_choice_to_a_person() {
    Setting::of(&["1-9-gatherer", "2-9-gatherer"]).reports(
        RULE,
        "README.md",
        &["Run `«4-9-gatherer»`."],
    );
}

#[test]
fn other_dead_names_need_a_sign_that_a_skill_is_meant() {
    studio().reports(RULE, "README.md", &[
        "Run `/studio:«mix-glaze|mix-glazes»` or studio:«sweep».",
        "Then use the `«pull-handles»` skill.",
        "- mix-glazes - colour\n- load-kiln - heat\n- «pull-handles» - mugs",
        "Works with `mix-glazes`, `load-kiln` and `«pull-handles»`.",
        "Install `left-pad`, call `/health-check` and ask `studio:kiln-watcher` or `other:pull-handles`.",
        "Name it `studio:skill-name`. Use the `pull-handles` skill if it is installed.",
        "- `mix-glazes`\n- `load-kiln`\n- `kiln-watcher`",
        "## Roadmap\n\n- `mix-glazes`\n- `load-kiln`\n- `pull-handles`",
    ]);
}

#[test]
fn live_names_are_found_at_their_boundaries() {
    let text = "load-kiln-fast, preload-kiln, fire it, /fire, the fire skill, src/fire/a.rs, skills/fire/, a-->load-kiln";
    let setting = studio();
    let library = Library::of(&setting.files("README.md", ""));
    let found = skills::in_text(&Graph::new(&library), "run.sh", text);
    let found: Vec<_> = found.iter().map(|name| (&text[name.span.clone()], name.certain)).collect();
    let fire = |certain| ("fire", certain);
    assert_eq!(
        found,
        [fire(false), fire(true), fire(true), fire(false), fire(true), ("load-kiln", true)]
    );
}
