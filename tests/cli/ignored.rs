//! What git ignores is never packaged, and what it tracks is never ignored.

use crate::collapse::{SOWING, collapsed_garden, edit};
use crate::support::{Run, Sandbox, contents, skill};

const PACKAGE: [&str; 5] = ["package", "--no-collapse", "--zip", "--name", "shed"];

/// The files of the skill `rake`, as packaged from the library in `folder`.
fn shipped(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let mut command = sandbox.command(&[&PACKAGE[..], &["--library", folder]].concat());
    // Without a PATH there is no git.
    Run::of(command.env("PATH", "")).exits(0);
    let dist = sandbox.path(folder).join("dist");
    let files: Vec<String> = contents(&dist.join("plugins/shed/skills/rake")).into_keys().collect();
    let archive = zip::ZipArchive::new(std::fs::File::open(dist.join("zips/rake.zip")).unwrap());
    assert_eq!(archive.unwrap().len(), files.len());
    files
}

fn shed(ignore: &str) -> Sandbox {
    Sandbox::new(&[
        (".gitignore", ignore),
        ("shed/caf-lint.toml", ""),
        ("shed/skills/rake/SKILL.md", &skill("rake", "Rake.")),
    ])
}

#[test]
fn ignore_files_above_the_library_count() {
    let sandbox = shed("\u{feff}.env\r\n/shed/skills/rake/cache/");
    sandbox.commit("Start");
    sandbox.write(".git/info/exclude", "*.key\n");
    for path in [".env", "cache/a.txt", "door.key", "new.txt"] {
        sandbox.write(&format!("shed/skills/rake/{path}"), "Text.");
    }
    assert_eq!(shipped(&sandbox, "shed"), ["SKILL.md", "new.txt"]);
}

#[test]
fn a_linked_worktree_has_the_excludes_of_the_main_one() {
    let sandbox = shed("");
    sandbox.commit("Start");
    sandbox.write(".git/info/exclude", ".env\n");
    sandbox.git(&["worktree", "add", "-q", "second"]);
    sandbox.write("second/shed/skills/rake/.env", "Private.");
    assert_eq!(shipped(&sandbox, "second/shed"), ["SKILL.md"]);
}

#[test]
fn the_users_own_excludes_keep_a_file_out_of_a_package() {
    let (sandbox, home) = (shed(""), Sandbox::new(&[("git/ignore", ".env\n")]));
    sandbox.commit("Start");
    sandbox.write("shed/skills/rake/.env", "Private.");
    let mut command = sandbox.command(&[&PACKAGE[..], &["--library", "shed"]].concat());
    Run::of(command.env("HOME", home.root()).env("XDG_CONFIG_HOME", home.root())).exits(0);
    assert!(!sandbox.path("shed/dist/plugins/shed/skills/rake/.env").exists());
}

#[test]
fn a_tracked_file_is_never_ignored_in_any_form_of_index() {
    for (format, form) in [
        ("sha1", "--index-version=2"),
        ("sha1", "--index-version=4"),
        ("sha1", "--split-index"),
        ("sha256", "--index-version=2"),
    ] {
        let sandbox = shed("data/\n*.log\n");
        let rake = |path: &str| format!("shed/skills/rake/{path}");
        (0..200).for_each(|number| sandbox.write(&format!("leaves/{number}.txt"), ""));
        for path in ["data/kept.txt", "data/local.txt", "kept.log", "dropped.log", "later.log"] {
            sandbox.write(&rake(path), "Text.");
        }
        sandbox.git(&["init", "-q", "--object-format", format]);
        sandbox.git(&["add", "-A"]);
        sandbox.git(&[
            "add",
            "-f",
            &rake("data/kept.txt"),
            &rake("kept.log"),
            &rake("dropped.log"),
        ]);
        sandbox.git(&["update-index", form]);
        sandbox.git(&["rm", "-q", "--cached", &rake("dropped.log")]);
        sandbox.git(&["add", "-f", "--intent-to-add", &rake("later.log")]);
        let wanted = ["SKILL.md", "data/kept.txt", "kept.log", "later.log"];
        assert_eq!(shipped(&sandbox, "shed"), wanted, "{format} {form}");
    }
}

#[test]
fn a_tracked_skill_in_an_ignored_folder_is_checked() {
    let sandbox = shed("");
    sandbox.write("shed/skills/rake/SKILL.md", skill("rake", "See [the tines](tines.md)."));
    sandbox.commit("Start");
    sandbox.write(".gitignore", "shed/\n");
    sandbox.run(&["shed", "--strict"]).exits(1).says("tines.md");
}

#[test]
fn a_damaged_index_tracks_nothing() {
    let sandbox = shed("*.log\n");
    sandbox.write("shed/skills/rake/a.log", "Text.");
    sandbox.commit("Start");
    let index = std::fs::read(sandbox.path(".git/index")).unwrap();
    for damaged in [&index[..index.len() / 2], b"DIRC\0\0\0\x04\xff\xff\xff\xff"] {
        sandbox.write(".git/index", damaged);
        assert_eq!(shipped(&sandbox, "shed"), ["SKILL.md"]);
    }
}

#[test]
fn a_library_that_is_ignored_whole_is_read_when_asked_for() {
    for pattern in ["shed/", "shed/**", "*"] {
        let sandbox = shed(&format!(".env\n{pattern}\n"));
        sandbox.commit("Start");
        sandbox.write("shed/skills/rake/.env", "Private.");
        assert_eq!(shipped(&sandbox, "shed"), ["SKILL.md"], "{pattern}");
    }
}

#[test]
fn an_ignored_file_among_polished_skills_is_named_and_stays_behind() {
    for ignore in [".env\n", ".env\ncollapsed/\n"] {
        let sandbox = collapsed_garden();
        sandbox.write(".gitignore", ignore);
        edit(&sandbox, SOWING, "Get seed into", "Put seed into");
        sandbox.write("collapsed/phase-1-sowing/.env", "Private.");
        sandbox.write("collapsed/phase-1-sowing/tips.txt", "Mine.");
        sandbox.run(&["package"]).exits(0).says(".env, which git ignores");
        let files = contents(&sandbox.path("dist/plugins/garden/skills/phase-1-sowing"));
        assert!(files.contains_key("tips.txt") && !files.contains_key(".env"));
    }
}
