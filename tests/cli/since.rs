//! `--since`: what git history proves about a renumbering.

use crate::migrate::{Library, texts};
use crate::support::{Run, Sandbox, skill};

const GLAZE: &str = "skills/glaze/SKILL.md";
const SHIFT: (&str, &str) = ("caf-lint.toml", "[migration]\nshift = 2\n");
/// Enough damage in a second file to show that a commit was careless.
const KILN: [&str; 2] = [
    "Hold 1.5 hours, cool 0.5 hours, rest 2.5 days.",
    "Hold 3.5 hours, cool 2.5 hours, rest 4.5 days.",
];

/// A repository in which `glaze` had each of `bodies` in turn, the second from a careless +2.
fn history_of(bodies: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(&[SHIFT]);
    for (step, body) in bodies.iter().enumerate() {
        sandbox.write(GLAZE, skill("glaze", body));
        sandbox.write("skills/kiln/SKILL.md", skill("kiln", KILN[step.min(1)]));
        sandbox.commit("step");
        if step == 0 {
            sandbox.git(&["tag", "before"]);
        }
    }
    sandbox
}

#[track_caller]
fn assert_repairs(bodies: &[&str], expected: &str) {
    let sandbox = history_of(bodies);
    for _ in 0..2 {
        sandbox.run(&["--since", "before", "--fix"]).exits(0);
        assert_eq!(sandbox.read(GLAZE), skill("glaze", expected));
    }
}

#[test]
fn restores_numbers_and_shows_the_old_line_with_its_commit() {
    let bodies = ["Pad by 1.5x on v1.2.3, from -0.5 up.", "Pad by 3.5x on v1.4.3, from -2.5 up."];
    let sandbox = history_of(&bodies);
    let commit = sandbox.git(&["rev-parse", "--short=7", "before"]);
    sandbox.run(&["--since", "before"]).exits(1).says(commit.trim()).says(bodies[0]);
    assert_repairs(&bodies, bodies[0]);
}

#[test]
fn keeps_later_edits_on_the_same_line_and_follows_moved_lines() {
    assert_repairs(
        &[
            "Pad the mix by 1.5x.\n\nStir well.\n\nWait 0.5 days.",
            "Pad the mix by 3.5x.\n\nStir well.\n\nWait 2.5 days.",
            "Wait 2.5 days.\n\nStir well.\n\nAllow 2.5 days too.\n\nPad the mix by 3.5x.",
            "Wait 2.5 days.\n\nStir well.\n\nAllow 2.5 days too.\n\nAlways pad the mix by 3.5x, or more.",
        ],
        "Wait 0.5 days.\n\nStir well.\n\nAllow 2.5 days too.\n\nAlways pad the mix by 1.5x, or more.",
    );
}

#[test]
fn never_undoes_what_a_person_changed() {
    let later = "Pad by 3.7x.\nWait 3.5 days.\nLet it dry for 2.5 weeks.";
    assert_repairs(
        &[
            "Pad by 1.5x.\nWait 1.5 days.\nLet it dry for 0.5 days.",
            "Pad by 3.5x.\nWait 1.5 days.\nLet it dry for 2.5 days.",
            later,
        ],
        later,
    );
}

#[test]
fn rows_that_differ_only_in_numbers_keep_their_identity() {
    assert_repairs(
        &["- 1.5 l\n- 3.5 l\n- 5.5 l", "- 3.5 l\n- 5.5 l\n- 7.5 l", "- 5.5 l\n- 7.5 l"],
        "- 3.5 l\n- 5.5 l",
    );
}

#[test]
fn a_lone_change_is_only_a_warning() {
    let sandbox = Sandbox::new(&[SHIFT, (GLAZE, &skill("glaze", "Pad by 1.5x."))]);
    sandbox.commit("before");
    sandbox.write(GLAZE, skill("glaze", "Pad by 3.5x."));
    sandbox.run(&["--since", "HEAD", "--fix"]).exits(0).says("as if it had been renumbered");
    assert!(sandbox.read(GLAZE).contains("3.5x"));
}

#[test]
fn line_ends_and_a_library_below_the_top_make_no_difference() {
    let sandbox = Sandbox::new(&[("sub dir/caf-lint.toml", SHIFT.1)]);
    let path = "sub dir/skills/kiln/SKILL.md";
    for body in KILN {
        sandbox.write(path, skill("kiln", body));
        sandbox.commit("step");
    }
    let saved = |body| format!("\u{feff}{}", skill("kiln", body).replace('\n', "\r\n"));
    sandbox.write(path, saved(KILN[1]));
    sandbox.run(&["sub dir", "--since", "HEAD~1", "--fix"]).exits(0);
    assert_eq!(sandbox.read(path), saved(KILN[0]));
}

#[test]
fn a_careful_migration_with_a_new_version_leaves_nothing_to_find() {
    let sandbox = Library::flat(1).sandbox();
    sandbox.write("docs/about.md", "# About\n\nThis is version 3.0.0.\n");
    sandbox.commit("before");
    sandbox.run(&["migrate", "--shift", "1", "--unsafe-fixes"]).exits(0);
    sandbox.write("docs/about.md", "# About\n\nThis is version 4.0.0.\n");
    sandbox.run(&["--since", "HEAD", "--diff"]).exits(0);
}

#[test]
fn finds_the_bare_mentions_that_a_safe_migration_left() {
    let (left, whole) = (Library::flat(1).sandbox(), Library::flat(1).sandbox());
    left.commit("before");
    left.run(&["migrate", "--map", "3=4,4=3"]).exits(0);
    whole.run(&["migrate", "--map", "3=4,4=3", "--unsafe-fixes"]).exits(0);
    left.run(&["--since", "HEAD"]).exits(1).says("was never renumbered");
    left.run(&["--since", "HEAD", "--fix"]).exits(0);
    assert_eq!(texts(&left), texts(&whole));
}

#[test]
fn a_reference_follows_its_renumbered_step() {
    let steps = |titles: &[&str], number: u8| {
        let headings =
            titles.iter().zip(1..).map(|(title, step)| format!("## Step {step}: {title}\n\n"));
        skill(
            "glaze",
            &format!("{}If it cracks, go back to Step {number}.", headings.collect::<String>()),
        )
    };
    let sandbox = Sandbox::new(&[(GLAZE, &steps(&["Mix", "Dip", "Fire"], 2))]);
    sandbox.commit("before");
    sandbox.write(GLAZE, steps(&["Mix", "Sieve", "Dip", "Fire"], 2));
    sandbox.run(&[]).exits(0);
    sandbox.run(&["--since", "HEAD"]).exits(1).says("step 2 is now step 3");
    sandbox.run(&["--since", "HEAD", "--fix"]).exits(0);
    assert_eq!(sandbox.read(GLAZE), steps(&["Mix", "Sieve", "Dip", "Fire"], 3));
}

#[test]
fn knows_renamed_and_removed_skills() {
    let sandbox = Sandbox::new(&[
        (GLAZE, &skill("glaze", "Run `clay-picker`, then `wheel-thrower`.")),
        ("skills/clay-picker/SKILL.md", &skill("clay-picker", "Choose a body.\nWeigh it.")),
        ("skills/wheel-thrower/SKILL.md", &skill("wheel-thrower", "Centre it.")),
    ]);
    sandbox.commit("before");
    sandbox.git(&["rm", "-rq", "skills/clay-picker", "skills/wheel-thrower"]);
    sandbox.write("skills/body/SKILL.md", skill("body", "Choose a body.\nWeigh it."));
    sandbox.write("skills/shelf/SKILL.md", skill("shelf", "Stack the ware."));
    sandbox.run(&["--since", "HEAD", "--fix"]).says("`wheel-thrower` was removed");
    assert_eq!(sandbox.read(GLAZE), skill("glaze", "Run `body`, then `wheel-thrower`."));
}

#[test]
fn says_what_to_do_without_git_a_repository_a_commit_or_the_whole_history() {
    let sandbox = history_of(&["a", "b", "c"]);
    for revision in ["nowhere", "--output=written", "--all", "HEAD\nHEAD", "HEAD:skills"] {
        sandbox.run(&["--since", revision]).exits(2).says("git knows no commit");
    }
    assert!(!sandbox.path("written").exists());
    Run::of(sandbox.command(&["--since", "HEAD"]).env("PATH", "")).exits(2).says("Install git");
    sandbox.git(&["clone", "-q", "--depth=1", "--no-local", ".", "shallow"]);
    sandbox.run(&["shallow", "--since", "HEAD~1"]).exits(2).says("git fetch --unshallow");
    let plain = Sandbox::new(&[SHIFT, (GLAZE, &skill("glaze", "a"))]);
    plain.run(&["--since", "HEAD"]).exits(2).says("run this in a clone");
}

/// What the owners' script did: +2 on every "Phase N", `phase: N`, skill name and decimal. It
/// missed the README, and took one file's "Phase N" twice.
fn renumber_carelessly(sandbox: &Sandbox) {
    let add_two = |pattern: &str, text: &str| {
        let replace = |found: &regex::Captures| {
            format!("{}{}{}", &found[1], found[2].parse::<i32>().unwrap() + 2, &found[3])
        };
        regex::Regex::new(pattern).unwrap().replace_all(text, replace).into_owned()
    };
    let names = |text: &str| {
        let flat = regex::Regex::new(r"phase-?\d/").unwrap().replace_all(text, "");
        add_two(r"()(-?\d)(-\d-[a-z])", &flat.replace("../../", "../"))
    };
    let files = texts(sandbox);
    std::fs::remove_dir_all(sandbox.path("skills")).unwrap();
    for (path, text) in files {
        let mut text = if path == "README.md" {
            text
        } else {
            let text = add_two(r"([Pp]hase:? |\| )(-?\d)(\b[^.]|\.\s)", &names(&text));
            add_two(r"()(-?\d)(\.\d)", &text)
        };
        if path.contains("kiln-loader") {
            text = add_two(r"(again in Phase )(-?\d)()", &text);
        }
        sandbox.write(&names(&path), text);
    }
}

#[test]
fn repairs_a_careless_renumbering_to_what_migrate_would_have_given() {
    let edit_later = |sandbox: &Sandbox| {
        let path = "skills/3-1-wheel-planner/SKILL.md";
        let text = sandbox.read(path).replace("x the estimate", "x the first estimate, in writing");
        sandbox.write(path, text.replace("## Steps", "Allow 2.5 days for this.\n\n## Steps"));
    };
    let careful = Library::nested(-1).sandbox();
    careful.run(&["migrate", "--shift", "2", "--flatten", "--unsafe-fixes"]).exits(0);
    edit_later(&careful);

    let careless = Library::nested(-1).sandbox();
    careless.commit("v3");
    renumber_carelessly(&careless);
    careless.commit("v4");
    edit_later(&careless);
    careless.commit("later work");
    assert!(careless.read("skills/3-1-wheel-planner/SKILL.md").contains("3.5x the first"));

    careless.run(&["--since", "HEAD~2", "--fix"]).exits(0);
    for ((path, repaired), expected) in texts(&careless).into_iter().zip(texts(&careful)) {
        assert_eq!((path, repaired), expected);
    }
    assert_eq!(texts(&careless).len(), texts(&careful).len());
}
