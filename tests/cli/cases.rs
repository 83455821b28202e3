//! Runs the cases in `tests/cases/*.txt`. `CASES=links` runs the files whose names hold `links`.
//!
//! ```text
//! rules: unknown-skill broken-link     The rules to run; before the first case, for the whole file.
//! skills: wash-wool mill/skills/dye    Plain skills, in `skills/` unless a folder is given.
//! --- README.md                        A file. Before the first case, every case has it.
//! === A title                          A case, which may have its own `rules:` and `skills:`.
//! --- skills/card-wool/SKILL.md        A SKILL.md without frontmatter is given some.
//! Use ⟦unknown-skill|spin⟧.            An error or warning starts here. No other may appear.
//! Use ⟦unknown-skill:info|spin⟧.       One of this severity. Unmarked advice is not compared.
//! Has ⟦stale-count|7|3⟧ skills.        `--fix` writes 3 here. It may change nothing else.
//! Has ⟦|7|3⟧ skills.                   An edit where no finding starts.
//! ```
//!
//! Each case runs as written, and again with CRLF and a line break in place of each `¶`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use regex::{Captures, Regex};

use crate::support::{Sandbox, contents, repository, skill};

#[derive(Clone, Default)]
struct Case {
    title: String,
    rules: String,
    files: BTreeMap<String, String>,
}

/// A finding's path, line, column and rule.
type Place = (String, u64, u64, String);

#[test]
fn cases() {
    let wanted = std::env::var("CASES").unwrap_or_default();
    let files = contents(&repository("tests/cases"));
    let chosen = files.iter().filter(|(name, _)| name.contains(&wanted));
    let cases: Vec<Case> =
        chosen.flat_map(|(name, text)| parse(name, str::from_utf8(text).unwrap())).collect();
    assert!(!cases.is_empty(), "no case is in a file called *{wanted}*");
    let mark = Regex::new(r"⟦([a-z-]*)(?::(\w+))?\|([^|⟧]*)(?:\|([^⟧]*))?⟧").unwrap();
    let failures: Vec<String> = (cases.par_iter())
        .filter_map(|case| {
            let plain = run(case, &mark, |text| text.replace('¶', " "));
            let wrapped = || run(case, &mark, |text| text.replace('¶', "\n").replace('\n', "\r\n"));
            let failure = plain.or_else(|| Some(format!("wrapped, with CRLF: {}", wrapped()?)))?;
            Some(format!("{}\n    {failure}", case.title))
        })
        .collect();
    assert!(failures.is_empty(), "{} cases fail:\n{}", failures.len(), failures.join("\n"));
}

fn parse(name: &str, text: &str) -> Vec<Case> {
    let mut cases = vec![Case::default()];
    let mut open: Option<String> = None;
    for line in text.lines() {
        if let Some(title) = line.strip_prefix("=== ") {
            cases.push(Case { title: format!("{name}: {title}"), ..cases[0].clone() });
            open = None;
            continue;
        }
        let case = cases.last_mut().unwrap();
        if let Some(path) = line.strip_prefix("--- ") {
            case.files.insert(path.to_owned(), String::new());
            open = Some(path.to_owned());
        } else if let Some(path) = &open {
            case.files.get_mut(path).unwrap().extend([line, "\n"]);
        } else if let Some(rules) = line.strip_prefix("rules: ") {
            case.rules = rules.replace(' ', ",");
        } else if let Some(skills) = line.strip_prefix("skills: ") {
            for folder in skills.split(' ') {
                let home = if folder.contains('/') { "" } else { "skills/" };
                case.files.insert(format!("{home}{folder}/SKILL.md"), String::new());
            }
        }
    }
    for (path, text) in cases.iter_mut().flat_map(|case| &mut case.files) {
        if let Some(folder) = path
            .strip_suffix("/SKILL.md")
            .filter(|_| !text.lines().next().is_some_and(|line| line.contains("---")))
        {
            *text = skill(folder.rsplit('/').next().unwrap(), text.trim_end());
        }
    }
    cases.split_off(1)
}

/// What went wrong, if anything.
fn run(case: &Case, mark: &Regex, save: impl Fn(&str) -> String) -> Option<String> {
    let (sandbox, mut fixed) = (Sandbox::new(&[]), BTreeMap::new());
    let mut expected: BTreeMap<Place, Option<String>> = BTreeMap::new();
    for (path, text) in &case.files {
        let text = save(text);
        for found in mark.captures_iter(&text).filter(|found| !found[1].is_empty()) {
            let before = mark.replace_all(&text[..found.get(0).unwrap().start()], "$3");
            let line = before.matches('\n').count() as u64 + 1;
            let column = before.rsplit('\n').next().unwrap().chars().count() as u64 + 1;
            let severity = found.get(2).map(|severity| severity.as_str().to_owned());
            expected.insert((path.clone(), line, column, found[1].to_owned()), severity);
        }
        sandbox.write(path, &*mark.replace_all(&text, "$3"));
        let repaired =
            |found: &Captures| found.get(4).or(found.get(3)).unwrap().as_str().to_owned();
        fixed.insert(path, mark.replace_all(&text, repaired).into_owned());
    }
    let run = sandbox.run(&[".", "--select", &case.rules, "--format", "json"]);
    if run.code > 1 {
        return Some(run.stderr);
    }
    let (report, mut met, mut problems) = (run.json(), BTreeSet::new(), Vec::new());
    let findings = report["findings"].as_array().unwrap();
    for finding in findings {
        let text = |key: &str| finding[key].as_str().unwrap().to_owned();
        let number = |key: &str| finding[key].as_u64().unwrap();
        let place = (text("path"), number("line"), number("column"), text("rule"));
        let is_advice = text("severity") == "info";
        match expected.get(&place) {
            Some(wanted) if wanted.as_ref().map_or(!is_advice, |it| *it == text("severity")) => {
                met.insert(place);
            }
            None if is_advice => {}
            _ => problems.push(format!(
                "unexpected {} {place:?}: {}",
                text("severity"),
                text("message")
            )),
        }
    }
    let missed = expected.keys().filter(|place| !met.contains(*place));
    problems.extend(missed.map(|place| format!("missed {place:?}")));
    if findings.iter().any(|finding| !finding["fix"].is_null()) {
        sandbox.run(&[".", "--select", &case.rules, "--fix"]);
    }
    let differing = fixed.iter().filter(|(path, text)| sandbox.read(path) != **text);
    problems.extend(
        differing.map(|(path, _)| format!("--fix left {path} as {:?}", sandbox.read(path))),
    );
    (!problems.is_empty()).then(|| problems.join("\n    "))
}
