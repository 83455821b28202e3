//! Each case is a text with its damage marked as `«damaged|right»`. Unmarked text must stay as it is.

mod counts;
mod lists;

use crate::check::testing::{fixed, flagged, skill};

/// A bakery's library: twelve skills, of which four, three, two and two are in phases 1 to 4.
const BAKERY: &[&str] = &[
    "1-1-flour-grader", "1-2-starter-keeper", "1-3-water-tester", "1-4-batch-planner",
    "2-1-dough-mixer", "2-2-fold-timer", "2-m-crumb-critic", "3-1-oven-loader",
    "3a-2-steam-setter", "4-1-shelf-stocker", "4-2-waste-counter", "m-1-head-baker",
];
const TAXONOMY: &str = "# Phases\n\n| Phase | Name |\n|---|---|\n| 1 | Ingredient Checks |\n| 2 | Mixing and Proofing |\n| 3 | Baking |\n| 4 | Shop Floor |\n";

/// The files around the one under test.
struct Setting(Vec<(String, String)>);

impl Setting {
    fn of(folders: &[&str]) -> Self {
        let file = |folder: &&str| {
            let path =
                if folder.contains('/') { folder.to_string() } else { format!("skills/{folder}") };
            (format!("{path}/SKILL.md"), skill(crate::paths::name(folder), ""))
        };
        Self(folders.iter().map(file).collect())
    }

    fn bakery() -> Self {
        Self::of(BAKERY).with("docs/PHASE_TAXONOMY.md", TAXONOMY)
    }

    fn with(mut self, path: &str, text: &str) -> Self {
        self.0.push((path.into(), text.into()));
        self
    }

    fn files<'a>(&'a self, path: &'a str, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let others = self.0.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        std::iter::once((path, text)).chain(others.filter(|(other, _)| *other != path)).collect()
    }

    /// Asserts that safe fixes repair each case, with either line end, and that the result is clean.
    fn repairs(&self, rule: &str, path: &str, cases: &[&str]) {
        let is_repaired = |case: &str| {
            let (damaged, right) = (render(case, 0), render(case, 1));
            fixed(rule, &self.files(path, &damaged), rule == counts::RULE) == right
                && flagged(rule, &self.files(path, &right)).is_empty()
        };
        let holds = |case: &str| {
            is_repaired(case) && is_repaired(&format!("\u{feff}{}\r\n", case.replace('\n', "\r\n")))
        };
        assert_eq!(cases.iter().filter(|case| !holds(case)).collect::<Vec<_>>(), [] as [&&str; 0]);
    }

    /// Asserts that exactly the marks are reported, and that no safe fix touches them.
    fn reports(&self, rule: &str, path: &str, cases: &[&str]) {
        for case in cases {
            let damaged = render(case, 0);
            let marks: Vec<&str> =
                case.split('«').skip(1).filter_map(|mark| mark.split(['|', '»']).next()).collect();
            assert_eq!(flagged(rule, &self.files(path, &damaged)), marks, "{case}");
            assert_eq!(fixed(rule, &self.files(path, &damaged), false), damaged);
            assert_eq!(fixed(rule, &self.files(path, &damaged), true), render(case, 1));
        }
    }
}

/// The text with the damaged (0) or the right (1) side of each mark. `«x»` has no right side.
fn render(case: &str, side: usize) -> String {
    let parts = case.split(['«', '»']).enumerate();
    parts
        .map(
            |(index, part)| {
                if index % 2 == 0 { part } else { part.split('|').nth(side).unwrap_or(part) }
            },
        )
        .collect()
}

#[test]
fn no_jumble_of_their_own_syntax_upsets_the_scanners() {
    let pieces = "skills| skill|skills/|Skill(\"|phases|Phase 2|Step |## |- |1. |\n|\n\n|\r\n| |`|```|**|[|](|)|<a href=\"|\"|../|/|.md|#|%|-|:|é|窓|🔥|9|twelve|1-1-oven-loader|3-1-oven-loader|${CLAUDE_PLUGIN_ROOT}/|badge/|all |. |(|_|p:";
    let pieces: Vec<&str> = pieces.split('|').chain(["|", "\n|---|---|\n"]).collect();
    let setting = Setting::bakery().with(".claude-plugin/plugin.json", r#"{"name": "p"}"#);
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..30 {
        let text: String = (0..400).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let path = ["README.md", "skills/2-1-dough-mixer/SKILL.md"][round % 2];
        for rule in ["broken-link", "unknown-skill", "unlisted-skill", "stale-count", "step-drift"]
        {
            let once = fixed(rule, &setting.files(path, &text), true);
            assert_eq!(fixed(rule, &setting.files(path, &once), true), once, "{rule}");
        }
    }
}
