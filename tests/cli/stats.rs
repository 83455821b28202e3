//! `stats`, on a boatyard whose sizes are known to the byte.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn part(name: &str, description: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n---\n{body}")
}

fn yard() -> Sandbox {
    let body = format!("{:399}\n", "Use the `steam` skill, and then the `steam` skill again.");
    Sandbox::new(&[
        ("caf-lint.toml", ""),
        (".claude-plugin/plugin.json", r#"{"name": "yard"}"#),
        ("skills/plank/SKILL.md", &part("plank", &"a".repeat(65), &body)),
        ("skills/plank/references/woods.md", &"oak\n".repeat(50)),
        ("skills/plank/saw.py", &"pass\n".repeat(50)),
        ("skills/steam/SKILL.md", &part("steam", &"b".repeat(25), "Bend it.\n")),
        ("skills/sink/SKILL.md", &part("sink", "Sinks.\ndisable-model-invocation: true", "Go.\n")),
        ("agents/pilot.md", &part("pilot", &"c".repeat(25), "Run the `plank` skill.\n")),
    ])
}

fn stats(library: &Sandbox, args: &[&str]) -> Value {
    library.run(&[&["stats", "--format", "json"], args].concat()).exits(0).json()
}

fn named<'a>(parts: &'a Value, name: &str) -> &'a Value {
    parts.as_array().unwrap().iter().find(|part| part["name"] == name).unwrap()
}

#[test]
fn each_part_has_its_costs_and_references() {
    let found = stats(&yard(), &[]);
    let parts = &found["parts"];
    let plank = named(parts, "plank");
    assert_eq!(plank["tokens"], json!({"listed": 20, "loaded": 100, "bundled": 50}));
    assert_eq!([&plank["characters"], &plank["references"]], [80, 1]);
    assert_eq!(parts[plank["uses"][0].as_u64().unwrap() as usize]["name"], "steam");
    assert_eq!(named(parts, "steam")["references"], 2);
    assert_eq!(named(parts, "sink")["tokens"]["listed"], 0);
    // An agent is listed, but not within the budget of the skills.
    let pilot = named(parts, "pilot");
    assert_eq!([&pilot["tokens"]["listed"], &pilot["characters"]], [10, 0]);
    assert_eq!([&found["total"]["tokens"]["listed"], &found["total"]["characters"]], [40, 120]);
    assert_eq!(named(&found["plugins"], "yard")["tokens"], found["total"]["tokens"]);
    yard().run(&["stats"]).exits(0).says("20 100 50 1 0.3% plank").says("Tokens are estimates");
}

#[test]
fn copies_and_line_ends_cost_nothing() {
    let library = yard();
    let before = stats(&library, &[]);
    for (path, bytes) in library.contents() {
        let text = String::from_utf8(bytes).unwrap().replace('\n', "\r\n");
        library.write(&path, &text);
        if path.starts_with("skills/") {
            library.write(&format!(".cursor/{path}"), &text);
        }
    }
    assert_eq!(stats(&library, &[]), before);
}

#[test]
fn descriptions_that_would_be_cut_are_marked() {
    let library = yard();
    library.write("caf-lint.toml", "listing-budget = 119\n");
    let found = stats(&library, &[]);
    assert_eq!(named(&found["parts"], "plank")["cut"], Value::Null);
    assert_eq!(named(&found["parts"], "steam")["cut"], "dropped");
    library.run(&["stats"]).says("About 1 description would be dropped");
    library.write("caf-lint.toml", "listing-budget = 120\n");
    assert!(!library.run(&["stats"]).stdout.contains("dropped"));

    library.write("caf-lint.toml", "");
    library.write("skills/steam/SKILL.md", part("steam", &"é".repeat(2000), ""));
    let found = stats(&library, &[]);
    let steam = named(&found["parts"], "steam");
    assert_eq!((&steam["cut"], &steam["characters"]), (&json!("shortened"), &json!(1536 + 15)));
}

#[test]
fn the_limit_is_a_gate() {
    yard().run(&["stats", "--max-tokens", "40"]).exits(0);
    let run = yard().run(&["stats", "--max-tokens", "39", "--format", "json"]).exits(1);
    assert_eq!(run.says("About 40 tokens are always listed").json()["version"], 1);
}

#[test]
fn the_change_since_a_commit_names_what_grew_came_and_went() {
    let library = yard();
    library.run(&["stats", "--since", "HEAD"]).exits(2);
    library.commit("start");
    assert_eq!(stats(&library, &["--since", "HEAD"])["since"]["parts"], json!([]));
    library.write("skills/steam/SKILL.md", part("steam", &"b".repeat(45), "Bend it.\n"));
    library.write("skills/caulk/SKILL.md", part("caulk", &"d".repeat(13), "Tar.\n"));
    std::fs::remove_file(library.path("agents/pilot.md")).unwrap();
    assert_eq!(stats(&library, &["--since", "HEAD"])["since"]["tokens"]["listed"], 5 + 7 - 10);
    let run = library.run(&["stats", "--since", "HEAD"]).exits(0);
    run.says("+7 +1 0 caulk added +5 0 0 steam changed -10 -5 0 pilot (agent) removed");
    library.run(&["stats", "--since", "nowhere"]).exits(2).says("nowhere");
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let library = yard();
    library.write("agents/odd.md", part("<script>&", "Odd.", "Run the `plank` skill.\n"));
    let page = library.run(&["stats", "--format", "html"]).exits(0).stdout;
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script"));
    assert_eq!(page.matches("<path ").count(), 3);
    for link in page.split("href=\"").skip(1) {
        let id = link.split('"').next().unwrap().strip_prefix('#').unwrap();
        assert!(page.contains(&format!(" id=\"{id}\"")), "{id}");
    }
    assert!(!page.contains("src=") && !page.contains("url("));
}
