//! `caf-lint package`.

use std::io::Read;

use crate::collapse::{SOWING, collapsed_garden, edit, garden};
use crate::support::{Sandbox, contents, skill};

const PACKAGED_SOWING: &str = "dist/plugins/garden/skills/phase-1-sowing/SKILL.md";
const RECORD: &str = "dist/caf-lint-package.json";

fn json(sandbox: &Sandbox, path: &str) -> serde_json::Value {
    serde_json::from_str(&sandbox.read(path)).unwrap()
}

#[test]
fn writes_a_marketplace_with_one_plugin() {
    let sandbox = garden();
    sandbox.run(&["package", "--repository", "ssh://git.example.com/garden.git"]).exits(0);
    let marketplace = json(&sandbox, "dist/.claude-plugin/marketplace.json");
    assert_eq!(marketplace["name"], "garden-marketplace");
    assert_eq!(marketplace["plugins"][0]["source"], "./plugins/garden");
    let plugin = json(&sandbox, "dist/plugins/garden/.claude-plugin/plugin.json");
    assert_eq!(
        (&plugin["version"], &plugin["author"]["name"]),
        (&"1.0.0".into(), &"Growers".into())
    );
    let readme = sandbox.read("dist/plugins/garden/README.md");
    for command in
        ["marketplace add ssh://", "install garden@", "update garden@", "uninstall garden@"]
    {
        assert!(readme.contains(&format!("claude plugin {command}")), "{readme}");
    }
    assert!(sandbox.path(PACKAGED_SOWING).exists() && !sandbox.path("collapsed").exists());
    sandbox.run(&["dist", "dist/plugins/garden", "--strict"]).exits(0);
}

#[test]
fn is_reproducible_and_the_same_from_a_fresh_or_a_stored_collapse() {
    let (fresh, stored) = (garden(), collapsed_garden());
    fresh.run(&["package", "--zip"]).exits(0);
    stored.run(&["package", "--zip"]).exits(0);
    assert_eq!(contents(&fresh.path("dist")), contents(&stored.path("dist")));
    fresh.run(&["package", "--zip", "--diff"]).exits(0);
}

#[test]
fn takes_polished_skills_only_while_they_pass_the_check() {
    let sandbox = collapsed_garden();
    edit(&sandbox, SOWING, "Get seed into", "Put seed into");
    sandbox.run(&["package"]).exits(0);
    assert!(sandbox.read(PACKAGED_SOWING).contains("Put seed into"));
    edit(&sandbox, SOWING, "- Naming a brand\n", "");
    sandbox
        .run(&["package", "--plugin-version", "2"])
        .exits(2)
        .says("Naming a brand")
        .says("--fresh");
    sandbox.run(&["package", "--plugin-version", "2", "--fresh"]).exits(0);
    assert!(sandbox.read(PACKAGED_SOWING).contains("Naming a brand"));
}

#[test]
fn changed_content_needs_a_new_version_and_only_our_files_are_removed() {
    let sandbox = garden();
    sandbox.write("dist/.git/HEAD", "Git's.");
    sandbox.run(&["package"]).exits(0);
    sandbox.write("dist/LICENSE", "Theirs.");
    let before = sandbox.contents();
    sandbox.run(&["package", "--no-collapse"]).exits(2).says("the version is still 1.0.0");
    assert_eq!(sandbox.contents(), before);

    sandbox.run(&["package", "--no-collapse", "--plugin-version", "1.1.0"]).exits(0);
    assert!(!sandbox.path(PACKAGED_SOWING).exists());
    assert_eq!(sandbox.read("dist/.git/HEAD") + &sandbox.read("dist/LICENSE"), "Git's.Theirs.");
}

#[test]
fn refuses_edits_foreign_folders_and_names_that_cannot_be_installed() {
    let sandbox = garden();
    sandbox.write("site/index.html", "Mine.");
    sandbox.run(&["package", "--out", "site"]).exits(2).says("index.html");
    sandbox.run(&["package", "--name", "claude-garden"]).exits(2).says("reserves");
    sandbox.run(&["package", "--name", "../up"]).exits(2).says("lower-case");
    sandbox.run(&["package", "--marketplace", "agent-skills"]).exits(2).says("reserves");
    sandbox.run(&["package"]).exits(0);
    sandbox.write("dist/README.md", "Edited.");
    sandbox.run(&["package"]).exits(2).says("README.md");
    sandbox.run(&["package", "--force"]).exits(0);
}

#[test]
fn any_library_is_packaged_as_it_is_with_its_links_intact() {
    let sandbox = Sandbox::new(&[
        ("caf-lint.toml", ""),
        (".gitignore", "*.env\n"),
        ("skills/home/wash/SKILL.md", &skill("wash", "See [dry](../../yard/dry/SKILL.md).")),
        ("skills/home/wash/local.env", "Private."),
        ("skills/yard/dry/SKILL.md", &skill("dry", "See the [guide](../../../notes/guide.md).")),
        ("notes/guide.md", "# Guide\n"),
        ("commands/spin.md", "---\ndescription: Spins.\n---\n\nSpin.\n"),
    ]);
    sandbox.run(&["package", "--name", "x"]).exits(2).says("--no-collapse");
    sandbox.run(&["package", "--name", "x", "--no-collapse"]).exits(0);
    let plugin = contents(&sandbox.path("dist/plugins/x"));
    assert!(plugin.contains_key("notes/guide.md") && plugin.contains_key("commands/spin.md"));
    assert!(!plugin.contains_key("skills/wash/local.env"));
    assert!(sandbox.read("dist/plugins/x/skills/wash/SKILL.md").contains("(../dry/SKILL.md)"));
    sandbox.run(&["dist", "--strict"]).exits(0);
}

#[test]
fn an_archive_has_only_the_keys_that_claude_ai_accepts() {
    let text = "---\nname: wash\nhooks:\n  Stop: []\ndescription: Washes.\nphase: 1\n---\nWash.\n";
    let sandbox = Sandbox::new(&[("skills/wash/SKILL.md", text), ("skills/wash/a.txt", "A")]);
    sandbox.run(&["package", "--name", "x", "--no-collapse", "--zip"]).exits(0);
    let file = std::fs::File::open(sandbox.path("dist/zips/wash.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let mut packed = String::new();
    archive.by_name("wash/SKILL.md").unwrap().read_to_string(&mut packed).unwrap();
    assert_eq!(packed, "---\nname: wash\ndescription: Washes.\n---\nWash.\n");
    assert_eq!(archive.len(), 2);
}

#[test]
fn a_record_of_the_first_format_opens_and_a_newer_one_is_refused() {
    let sandbox = garden();
    sandbox.write(RECORD, include_str!("collapse/stored/package-1.json"));
    sandbox.run(&["package", "--no-collapse"]).exits(2).says("the version is still 1.0.0");
    edit(&sandbox, RECORD, "\"version\": 1", "\"version\": 2");
    sandbox.run(&["package"]).exits(2).says("newer");
}

#[cfg(unix)]
#[test]
fn a_script_whose_line_ends_or_mode_were_repaired_is_packaged_again() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = garden();
    let script = "skills/m-1-head-gardener/walk.sh";
    let copy = format!("dist/plugins/garden/{script}");
    sandbox.write(script, "true\r\n");
    sandbox.run(&["collapse", "--all"]).exits(0);
    sandbox.run(&["package"]).exits(0);

    sandbox.write(script, "true\n");
    sandbox.run(&["package"]).exits(2).says("walk.sh has changed");
    sandbox.run(&["package", "--plugin-version", "2"]).exits(0);
    assert_eq!(sandbox.read(&copy), "true\n");

    std::fs::set_permissions(sandbox.path(script), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.run(&["package", "--plugin-version", "2"]).exits(2).says("walk.sh has changed");
    sandbox.run(&["package", "--plugin-version", "3", "--diff"]).exits(1).says("new mode 100755");
    sandbox.run(&["package", "--plugin-version", "3"]).exits(0);
    assert_ne!(sandbox.path(&copy).metadata().unwrap().permissions().mode() & 0o100, 0);
}

#[cfg(unix)]
#[test]
fn a_link_through_a_linked_folder_keeps_its_file() {
    let sandbox = garden();
    sandbox.write("almanac/frost.md", "# Frost\n");
    std::os::unix::fs::symlink("../../almanac", sandbox.path("skills/2-1-crop-picker/notes"))
        .unwrap();
    let picker = "skills/2-1-crop-picker/SKILL.md";
    edit(&sandbox, picker, "daily.", "daily, as [the almanac](notes/frost.md) says.");
    sandbox.run(&["package", "--no-collapse"]).exits(0);
    assert!(sandbox.read(&format!("dist/plugins/garden/{picker}")).contains("(notes/frost.md)"));
    sandbox.run(&["collapse", "--all"]).exits(0);
    sandbox.run(&["dist", "collapsed", "--strict"]).exits(0);
    std::fs::remove_file(sandbox.path("collapsed/phase-2-harvest/2-1-crop-picker/notes/frost.md"))
        .unwrap();
    sandbox.run(&["collapse", "--check"]).exits(1).says("frost.md: the file is missing");
}
