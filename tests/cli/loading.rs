//! The rules about loading, where they need a real disk.

use crate::support::{Sandbox, skill};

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
