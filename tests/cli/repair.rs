//! Whole libraries, damaged as a careless renumbering damages them, and repaired.

use regex::{Captures, Regex};

use crate::support::{Sandbox, contents, repository};

#[test]
fn the_damaged_fixture_becomes_the_repaired_one_and_stays_so() {
    let sandbox = Sandbox::copy_of("fixtures/caf-v3");
    sandbox.run(&["skills"]).exits(1);
    sandbox.run(&["skills", "--fix", "--strict"]).exits(0);
    for (path, bytes) in contents(&repository("fixtures/caf-v3-repaired")) {
        assert_eq!(sandbox.read(&path), String::from_utf8(bytes).unwrap(), "{path}");
    }
    assert_eq!(sandbox.run(&["--diff", "--unsafe-fixes"]).exits(0).stdout, "");
}

#[test]
fn a_no_break_space_or_a_tab_beside_a_number_hides_nothing() {
    let gap = Regex::new(
        r#"(?i)(\b(?:phase|contract|below)|_phase:|  phase:|_id:) ("?\d)|(\d) (skills)"#,
    )
    .unwrap();
    for blank in ["\u{a0}", "\t"] {
        let spaced = |bytes| {
            let text = String::from_utf8(bytes).unwrap();
            gap.replace_all(&text, format!("${{1}}${{3}}{blank}${{2}}${{4}}")).into_owned()
        };
        let sandbox = Sandbox::copy_of("fixtures/caf-v3");
        for (path, bytes) in sandbox.contents() {
            sandbox.write(&path, spaced(bytes));
        }
        sandbox.run(&["--fix", "--strict"]).exits(0);
        for (path, bytes) in contents(&repository("fixtures/caf-v3-repaired")) {
            assert_eq!(sandbox.read(&path), spaced(bytes), "{path}");
        }
    }
}

#[test]
fn the_diff_applies_with_git_and_equals_the_fix() {
    let [patched, fixed] = [(); 2].map(|()| Sandbox::copy_of("fixtures/caf-v3"));
    for sandbox in [&patched, &fixed] {
        let readme = sandbox.read("README.md");
        sandbox.write("README.md", format!("\u{feff}{}", readme.trim_end().replace('\n', "\r\n")));
    }
    let before = patched.contents();
    let patch = patched.run(&["--diff"]).exits(1).stdout;
    assert_eq!(patched.contents(), before);
    let elsewhere = Sandbox::new(&[("repair.patch", &patch)]);
    patched.git(&["apply", elsewhere.path("repair.patch").to_str().unwrap()]);
    fixed.run(&["--fix"]).exits(0);
    assert_eq!(patched.contents(), fixed.contents());
}

#[test]
fn fixing_this_repository_changes_nothing() {
    let root = repository("");
    let run = Sandbox::new(&[]).run(&[root.to_str().unwrap(), "--diff", "--unsafe-fixes"]);
    assert_eq!(run.exits(0).stdout, "");
}

/// Adds 2 to each decimal and phase number below the frontmatter.
fn careless_shift(text: &str) -> String {
    let number = Regex::new(r#"(\b[Pp]hase:? |\bS?)(\d)([A-G]?\.(?:\d+|M)\b)?"#).unwrap();
    let (frontmatter, body) = text.split_at(text[3..].find("\n---\n").unwrap());
    let body =
        number.replace_all(body, |found: &Captures| match (found[1].len() > 1, found.get(3)) {
            (false, None) => found[0].to_owned(),
            (_, rest) => format!(
                "{}{}{}",
                &found[1],
                found[2].parse::<u8>().unwrap() + 2,
                rest.map_or("", |rest| rest.as_str())
            ),
        });
    format!("{frontmatter}{body}")
}

#[test]
fn the_reference_library_recovers_from_the_original_accident() {
    let sandbox = Sandbox::reference_library();
    let skills: Vec<_> = sandbox
        .contents()
        .into_keys()
        .filter(|path| path.ends_with("/SKILL.md"))
        .map(|path| (sandbox.read(&path), path))
        .collect();
    assert_eq!(skills.len(), 108);
    skills.iter().for_each(|(text, path)| sandbox.write(path, careless_shift(text)));
    sandbox.run(&["--fix"]);

    let self_reference = r"^# |^Phase \d \(|You are the Phase|^  (skill_id|phase):";
    let weight = r"^\| [^|]+ \| 0\.\d+ \|";
    let quantity = r"(?i)(confidence|coverage|completeness|precision|recall|similarity|agreement|accuracy|probability)[^.]*\b(0\.\d|1\.0)";
    let provable = Regex::new(&[self_reference, weight, quantity].join("|")).unwrap();
    let (mut restored, mut wrong) = (0, Vec::new());
    for (text, path) in &skills {
        let (damaged, now) = (careless_shift(text), sandbox.read(path));
        let mut section = "";
        for ((right, damaged), now) in text.lines().zip(damaged.lines()).zip(now.lines()) {
            section = right.strip_prefix("## ").unwrap_or(section);
            let is_threshold = section == "Hard Constraint" && right.contains("0.");
            // The ends of an interval name no quantity, so only history could restore them.
            let is_provable = provable.is_match(right) && !right.contains("interval: [");
            let must_be_right = right == damaged || is_threshold || is_provable;
            restored += usize::from(right != damaged && now == right);
            if must_be_right && now != right {
                wrong.push(format!("{path}: {now}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(restored > 106 * 8, "only {restored} lines were restored");
}
