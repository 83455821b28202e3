#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::journal::digest;
use super::undo::recover_through;
use super::{ChangeSet, JOURNAL_PREFIX, NewFile, interrupted, recover};

/// A library folder and, beside it, a file that must never change.
struct Scratch {
    root: PathBuf,
    outside: PathBuf,
    _folder: tempfile::TempDir,
}

impl Scratch {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let scratch =
            Self { root: top.join("root"), outside: top.join("outside"), _folder: folder };
        scratch.write("../outside/secret", "secret");
        files.iter().for_each(|(path, text)| scratch.write(path, text));
        scratch
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.root.join(path).parent().unwrap()).unwrap();
        fs::write(self.root.join(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    fn edits(&self, files: &[(&str, &str)]) -> ChangeSet {
        let mut changes = ChangeSet::new(&self.root);
        files.iter().for_each(|(path, text)| changes.put(NewFile::new(*path, *text)).unwrap());
        changes
    }

    fn assert_outside_is_untouched(&self) {
        assert_eq!(tree(&self.outside).into_values().collect::<Vec<_>>(), ["false secret"]);
    }
}

/// Every file, link and folder below `root`, with its content and whether it is executable.
fn tree(root: &Path) -> BTreeMap<String, String> {
    let walk = ignore::WalkBuilder::new(root).standard_filters(false).build().skip(1);
    let describe = |entry: ignore::DirEntry| {
        let (path, found) = (entry.path(), entry.metadata().unwrap());
        let content = match fs::read_link(path) {
            Ok(target) => format!("-> {}", target.display()),
            Err(_) if found.is_dir() => "folder".into(),
            Err(_) => {
                let is_executable = found.permissions().mode() & 0o100 != 0;
                format!("{is_executable} {}", fs::read_to_string(path).unwrap())
            }
        };
        (crate::paths::slashed(path.strip_prefix(root).unwrap()), content)
    };
    walk.map(Result::unwrap).map(describe).collect()
}

/// One of each kind of change: edits, new files, a removal, a swap, nested moves and links.
fn everything() -> (Scratch, ChangeSet) {
    let scratch = Scratch::new(&[
        ("a/one.md", "a\n"),
        ("b/one.md", "b\n"),
        ("group/inner/two.md", "inner\n"),
        ("group/note.md", "note\n"),
        ("x/x/three.md", "x\n"),
        ("gone/old.md", "old\n"),
    ]);
    symlink("a/one.md", scratch.root.join("link")).unwrap();
    symlink("../../../outside", scratch.root.join("group/inner/out")).unwrap();
    let mut changes = scratch.edits(&[("a/one.md", "A\n"), ("new/deep/file.md", "new\n")]);
    changes.put(NewFile { executable: true, ..NewFile::new("run", "true\n") }).unwrap();
    symlink("../a", scratch.root.join("gone/link")).unwrap();
    changes.remove_all("gone").unwrap();
    let moves = [("a", "b"), ("b", "a"), ("group", "set"), ("group/inner", "flat"), ("x/x", "x")];
    changes.moves = moves.iter().map(|&(from, to)| (from.into(), to.into())).collect();
    changes.repoint("link");
    changes.repoint("group/inner/out");
    (scratch, changes)
}

/// A checkpoint that calls `fault` at the step numbered `step`.
fn at_step(step: usize, fault: impl Fn() -> io::Result<()>) -> impl Fn() -> io::Result<()> {
    let passed = AtomicUsize::new(0);
    move || if passed.fetch_add(1, Ordering::SeqCst) == step { fault() } else { Ok(()) }
}

/// Unwinding skips the roll-back and releases the lock, as a kill does.
fn kill() -> io::Result<()> {
    resume_unwind(Box::new("killed"))
}

fn was_killed<T>(run: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(run)).is_err()
}

#[test]
fn applies_every_kind_of_change() {
    let (scratch, changes) = everything();
    changes.apply().unwrap();
    let mut found = tree(&scratch.root);
    found.retain(|path, content| content != "folder" || path == "gone" || path == "group");
    let expected = [
        ("a/one.md", "false b\n"),
        ("b/one.md", "false A\n"),
        ("flat/out", "-> ../../outside"),
        ("flat/two.md", "false inner\n"),
        ("link", "-> b/one.md"),
        ("new/deep/file.md", "false new\n"),
        ("run", "true true\n"),
        ("set/note.md", "false note\n"),
        ("x/three.md", "false x\n"),
    ];
    assert_eq!(found, expected.iter().map(|&(a, b)| (a.into(), b.into())).collect());
}

#[test]
fn a_full_disk_at_any_step_changes_nothing() {
    let fails_cleanly = |&step: &usize| {
        let (scratch, changes) = everything();
        let before = tree(&scratch.root);
        let outcome =
            changes.apply_through(&at_step(step, || Err(io::ErrorKind::StorageFull.into())));
        assert!(outcome.is_ok() || tree(&scratch.root) == before, "step {step}");
        outcome.is_err()
    };
    assert!((0..).take_while(fails_cleanly).count() > 20);
}

#[test]
fn a_kill_at_any_step_is_rolled_back_even_if_that_is_killed_too() {
    for step in 0.. {
        for second in 0.. {
            let (scratch, changes) = everything();
            let before = tree(&scratch.root);
            if !was_killed(|| changes.apply_through(&at_step(step, kill))) {
                return assert!(step > 20);
            }
            let killed_again =
                was_killed(|| recover_through(&scratch.root, &at_step(second, kill)));
            recover(&scratch.root).unwrap();
            assert_eq!(tree(&scratch.root), before, "steps {step} and {second}");
            if !killed_again {
                break;
            }
        }
    }
}

#[test]
fn an_edit_made_meanwhile_is_kept_and_stops_the_run() {
    // Up to the step that replaces the first file.
    for step in 0..4 {
        let scratch = Scratch::new(&[("a.md", "a"), ("b.md", "b")]);
        let changes = scratch.edits(&[("a.md", "A"), ("b.md", "B")]);
        let meddle = at_step(step, || fs::write(scratch.root.join("b.md"), "theirs"));
        let error = changes.apply_through(&meddle).unwrap_err();
        assert!(error.message.contains("changed while"), "{error}");
        assert_eq!([scratch.read("a.md"), scratch.read("b.md")], ["a", "theirs"]);
    }
}

#[test]
fn an_edit_made_after_a_kill_survives_the_roll_back() {
    let scratch = Scratch::new(&[("a.md", "a"), ("b.md", "b")]);
    let changes = scratch.edits(&[("a.md", "A"), ("b.md", "B")]);
    assert!(was_killed(|| changes.apply_through(&at_step(5, kill))));
    assert_eq!(scratch.read("b.md"), "B");
    scratch.write("a.md", "theirs");
    let kept = recover(&scratch.root).unwrap().unwrap().kept;
    assert!(matches!(&kept[..], [path] if path.ends_with("a.md")), "{kept:?}");
    assert_eq!([scratch.read("a.md"), scratch.read("b.md")], ["theirs", "b"]);
}

#[test]
fn a_run_in_progress_is_not_taken_for_an_interrupted_one() {
    let scratch = Scratch::new(&[("a.md", "a")]);
    let look = || {
        assert!(!interrupted(&scratch.root) && recover(&scratch.root).unwrap().is_none());
        Ok(())
    };
    scratch.edits(&[("a.md", "A")]).apply_through(&look).unwrap();
    assert_eq!(scratch.read("a.md"), "A");
}

#[test]
fn a_read_only_file_or_a_taken_destination_changes_nothing() {
    let scratch = Scratch::new(&[("a.md", "a"), ("b.md", "b")]);
    fs::set_permissions(scratch.root.join("b.md"), fs::Permissions::from_mode(0o444)).unwrap();
    let before = tree(&scratch.root);
    let error = scratch.edits(&[("a.md", "A"), ("b.md", "B")]).apply().unwrap_err();
    assert!(error.message.contains("read-only"), "{error}");
    let mut changes = scratch.edits(&[("a.md", "A")]);
    changes.moves.insert("a.md".into(), "b.md".into());
    assert!(changes.apply().unwrap_err().message.contains("already exists"));
    assert_eq!(tree(&scratch.root), before);
}

#[test]
fn a_file_keeps_its_mode_and_a_link_stays_a_link() {
    let scratch = Scratch::new(&[("real", "a")]);
    fs::set_permissions(scratch.root.join("real"), fs::Permissions::from_mode(0o755)).unwrap();
    symlink("real", scratch.root.join("link")).unwrap();
    scratch.edits(&[("link", "b"), ("real", "b")]).apply().unwrap();
    assert_eq!(tree(&scratch.root).into_values().collect::<Vec<_>>(), ["-> real", "true b"]);
}

#[test]
fn nothing_outside_the_root_is_read_or_written() {
    let scratch = Scratch::new(&[("a.md", "a"), (".git/config", "")]);
    for (link, target) in [("dir", ""), ("file", "secret"), ("dangling", "absent")] {
        symlink(scratch.outside.join(target), scratch.root.join(link)).unwrap();
    }
    let absolute = scratch.outside.join("new").display().to_string();
    for path in ["file", "dangling", "dir/secret", "dir/a/b", "../outside/new", ".git/x", &absolute]
    {
        let mut changes = ChangeSet::new(&scratch.root);
        assert!(changes.put(NewFile::new(path, "x")).and_then(|()| changes.apply()).is_err());
        assert!(!changes.diff().contains("-secret"), "{path}");
        let mut changes = ChangeSet::new(&scratch.root);
        changes.moves.insert("a.md".into(), path.into());
        assert!(changes.apply().is_err(), "{path}");
    }
    assert_eq!(scratch.read("a.md"), "a");
    scratch.assert_outside_is_untouched();
}

fn plant(scratch: &Scratch, plan: &str) {
    scratch.write(&format!("{JOURNAL_PREFIX}x/plan.json"), plan);
    scratch.write(&format!("{JOURNAL_PREFIX}x/0.old"), "old");
    scratch.write(&format!("{JOURNAL_PREFIX}x/lifted"), "");
}

fn plan_of_version_1(path: &str, content: &str) -> String {
    let after = digest(content.as_bytes());
    let step = format!(r#"{{"path":"{path}","existed":true,"after":"{after}","new_folders":0}}"#);
    format!(r#"{{"version":1,"steps":[{step}],"moves":[]}}"#)
}

#[test]
fn a_stored_journal_is_rolled_back_and_a_newer_one_is_refused() {
    let scratch = Scratch::new(&[("a.md", "new")]);
    plant(&scratch, r#"{"version":2}"#);
    let before = tree(&scratch.root).len();
    assert!(recover(&scratch.root).unwrap_err().message.contains("newer"));
    assert!(tree(&scratch.root).len() >= before);
    plant(&scratch, &plan_of_version_1("a.md", "new"));
    recover(&scratch.root).unwrap();
    assert_eq!(scratch.read("a.md"), "old");
}

#[test]
fn a_planted_journal_cannot_reach_outside() {
    for path in ["../outside/secret", "dir/secret", &format!("{JOURNAL_PREFIX}y")] {
        let taking = format!(r#"{{"version":1,"steps":[],"moves":[["stolen","{path}"]]}}"#);
        for plan in [plan_of_version_1(path, "secret"), taking] {
            let scratch = Scratch::new(&[("a.md", "a")]);
            symlink(&scratch.outside, scratch.root.join("dir")).unwrap();
            plant(&scratch, &plan);
            assert!(recover(&scratch.root).is_err(), "{plan}");
            scratch.assert_outside_is_untouched();
        }
    }
}

fn assert_patch_equals_applying(make: impl Fn() -> (Scratch, ChangeSet)) {
    let ((patched, changes), (applied, same)) = (make(), make());
    let patch = changes.diff();
    patched.write("../patch", &patch);
    let mut git = Command::new("git");
    let output = git.args(["apply", "../patch"]).current_dir(&patched.root).output().unwrap();
    assert!(output.status.success(), "{patch}\n{}", String::from_utf8_lossy(&output.stderr));
    same.apply().unwrap();
    assert_eq!(tree(&patched.root), tree(&applied.root), "{patch}");
}

#[test]
fn the_patch_of_every_kind_of_change_equals_applying_it() {
    assert_patch_equals_applying(everything);
}

#[test]
fn the_patch_of_any_text_under_any_name_equals_applying_it() {
    const PIECES: &[&str] = &["a", "é", " ", "\n", "\n", "\r\n", "\r", "-- x\n", "\\", "\u{feff}"];
    const NAMES: &[&str] = &["plain.md", "two words.md", "tab\t\"q\".md", "new\nline", "ünï.md"];
    for seed in 0..60 {
        assert_patch_equals_applying(|| {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut text = || -> String {
                (0..random.usize(..12)).filter_map(|_| random.choice(PIECES).copied()).collect()
            };
            let scratch = Scratch::new(&[("kept", "")]);
            let mut changes = ChangeSet::new(&scratch.root);
            for name in NAMES {
                scratch.write(&format!("old dir/{name}"), &text());
                changes.put(NewFile::new(format!("old dir/{name}"), text())).unwrap();
                changes.put(NewFile::new(*name, text())).unwrap();
            }
            if seed % 2 == 0 {
                changes.moves.insert("old dir".into(), "new dir".into());
            }
            (scratch, changes)
        });
    }
}

#[test]
fn git_does_not_see_the_journal_of_a_killed_run() {
    let scratch = Scratch::new(&[("a.md", "a")]);
    assert!(was_killed(|| scratch.edits(&[("a.md", "A")]).apply_through(&at_step(2, kill))));
    assert!(interrupted(&scratch.root));
    let git = |args: &[&str]| Command::new("git").args(args).current_dir(&scratch.root).output();
    git(&["init", "-q"]).unwrap();
    assert_eq!(git(&["status", "--porcelain"]).unwrap().stdout, b"?? a.md\n");
}

#[test]
fn a_cause_that_lasts_does_not_stop_the_roll_back_of_a_large_change() {
    let names: Vec<String> = (0..70).map(|number| format!("{number}.md")).collect();
    let with = |text| names.iter().map(|name| (&**name, text)).collect::<Vec<_>>();
    let scratch = Scratch::new(&with("old"));
    let (before, passed) = (tree(&scratch.root), AtomicUsize::new(0));
    let interrupt = || match passed.fetch_add(1, Ordering::SeqCst) < 100 {
        true => Ok(()),
        false => Err(io::ErrorKind::Interrupted.into()),
    };
    assert!(scratch.edits(&with("new")).apply_through(&interrupt).is_err());
    assert_eq!(tree(&scratch.root), before);
}
