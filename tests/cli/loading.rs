//! The rules about loading, where they need a real disk.

use crate::support::{Sandbox, contents, repository, skill};

#[test]
fn a_bad_byte_is_one_finding_at_its_line_and_the_rest_is_checked() {
    let sandbox = Sandbox::new(&[("skills/fire/SKILL.md", &skill("Fire", ""))]);
    sandbox.write("skills/glaze/SKILL.md", b"---\nname: glaze\ndescription: 20 \xb0C\n---\n");
    sandbox.write("vendor/notes.md", b"\xff");
    let report = sandbox.run(&["--format", "json"]).exits(1).json();
    let findings = report["findings"].as_array().unwrap().iter();
    let places: Vec<_> =
        findings.map(|at| format!("{} {}:{}", at["rule"], at["line"], at["column"])).collect();
    assert_eq!(places, [r#""invalid-name" 2:7"#, r#""unreadable-file" 3:17"#]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_skill_outside_is_reported_and_not_followed() {
    let outside = Sandbox::new(&[("SKILL.md", "no frontmatter")]);
    let sandbox = Sandbox::new(&[("skills/fire/SKILL.md", &skill("fire", ""))]);
    std::os::unix::fs::symlink(outside.root(), sandbox.path("skills/glaze")).unwrap();
    sandbox.run(&[]).exits(0).says("leads outside the library");
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_listed_is_reported() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox =
        Sandbox::new(&[("skills/fire/SKILL.md", &skill("fire", "")), ("skills/glaze/a", "")]);
    let folder = sandbox.path("skills/glaze");
    let set_mode =
        |mode| std::fs::set_permissions(&folder, PermissionsExt::from_mode(mode)).unwrap();
    set_mode(0o000);
    let (is_listable, run) = (folder.read_dir().is_ok(), sandbox.run(&[]));
    set_mode(0o755);
    // The superuser may list any folder.
    if is_listable {
        run.exits(0);
    } else {
        run.exits(1).says("the folder cannot be listed");
    }
}

#[test]
fn the_attribute_files_of_macos_are_neither_checked_nor_packaged() {
    let sandbox = Sandbox::new(&[("skills/fire/SKILL.md", &skill("fire", ""))]);
    for path in ["skills/fire/._SKILL.md", "agents/._stoker.md", "__MACOSX/skills/fire/SKILL.md"] {
        sandbox.write(path, b"\0\x05\x16\x07\xff");
    }
    sandbox.run(&["--strict"]).exits(0);
    sandbox.run(&["package", "--no-collapse", "--name", "kiln", "--out", "dist"]).exits(0);
    let packaged = contents(&sandbox.path("dist"));
    assert!(packaged.keys().any(|path| path.ends_with("fire/SKILL.md")));
    assert!(!packaged.keys().any(|path| path.contains("._")));
}

#[test]
fn the_page_on_clients_names_the_release_that_the_checks_install() {
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let script = read(".ci/client.sh");
    let version = script.lines().find_map(|line| line.strip_prefix("CLIENT_VERSION=")).unwrap();
    assert!(read("docs/clients.md").contains(version));
    let sandbox =
        Sandbox::new(&[("agents/stoker.md", "---\ndescription: a\ntools: Shovel\n---\n")]);
    sandbox.run(&[]).says(version);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_normalisation_say_so() {
    let sandbox = Sandbox::new(&[
        ("skills/émail/SKILL.md", &skill("émail", "Read [the notes](grès.md).")),
        ("skills/émail/gre\u{300}s.md", "Stoneware."),
        ("skills/e\u{301}mail/SKILL.md", &skill("e\u{301}mail", "Enamel it.")),
    ]);
    for rule in ["broken-link", "duplicate-name"] {
        sandbox.run(&["--select", rule]).exits(1).says("Unicode normalisation");
    }
}
