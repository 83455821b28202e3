use super::Custom;
use crate::check::testing::{fixed, flagged, messages, skill};
use crate::graph::Library;

const SKILL: &str = "skills/a/SKILL.md";

fn config(keys: &str) -> String {
    format!("[[custom]]\nid = 'house'\nmessage = 'not our style'\n{keys}\n")
}

fn after_fix(keys: &str, body: &str) -> String {
    let files = [(SKILL, &*skill("a", body)), ("caf-lint.toml", &*config(keys))];
    fixed("house", &files, false).rsplit("---\n").next().unwrap().trim().to_owned()
}

#[test]
fn a_scope_limits_where_the_pattern_is_looked_for() {
    let text = "---\nname: a\ndescription: x1\n---\nx2 `x3` <!-- x4 -->\n\n```\nx5\n```\n\n<rules>\nx6\n</rules>\n";
    let found = |scope: &str| {
        flagged(
            "house",
            &[(SKILL, text), ("caf-lint.toml", &config(&format!("pattern = 'x\\d'\n{scope}")))],
        )
    };
    assert_eq!(found(""), ["x2", "x6"]);
    assert_eq!(found("scope = 'code'"), ["x3", "x5"]);
    assert_eq!(found("scope = ['frontmatter', 'code']"), ["x1", "x3", "x5"]);
}

#[test]
fn history_is_left_alone_unless_its_path_is_given() {
    let found = |keys| {
        flagged(
            "house",
            &[("README.md", "x1"), ("CHANGELOG.md", "x2"), ("caf-lint.toml", &config(keys))],
        )
    };
    assert_eq!(found("pattern = 'x.'"), ["x1"]);
    assert_eq!(found("pattern = 'x.'\npaths = ['CHANGE*']"), ["x2"]);
}

#[test]
fn anchors_hold_with_a_byte_order_mark_and_windows_line_ends() {
    let files = [
        ("README.md", "\u{feff}TBD\r\n\r\nTBD\r\n"),
        ("caf-lint.toml", &config("pattern = '^TBD$'\nreplacement = \"a\\nb\"")),
    ];
    assert_eq!(fixed("house", &files, false), "\u{feff}a\r\nb\r\n\r\na\r\nb\r\n");
}

#[test]
fn replacements_fill_in_groups_and_leave_right_text_alone() {
    assert_eq!(
        after_fix("pattern = '(\\d+) USD'\nreplacement = '$$${1}'", "Pay 40 USD."),
        "Pay $40."
    );
    assert_eq!(
        after_fix("pattern = '(?i)github'\nreplacement = 'GitHub'", "Github, GitHub"),
        "GitHub, GitHub"
    );
}

#[test]
fn doubtful_replacements_are_not_made() {
    assert_eq!(after_fix("pattern = 'Acme'\nreplacement = 'Acme Ltd'", "Acme"), "Acme");
    assert_eq!(after_fix("pattern = 'old'\nreplacement = 'new'\nunsafe-fix = true", "old"), "old");
    assert_eq!(after_fix("pattern = 'old'\nreplacement = 'new'", "[old](old.md)"), "[new](old.md)");
}

#[test]
fn a_replacement_that_breaks_the_frontmatter_holds_back_no_other() {
    let keys = "pattern = 'TBD'\nreplacement = 'ask: sales'\nscope = ['frontmatter', 'prose']";
    let text = "---\nname: a\ndescription: Costs TBD\nlicense: 'TBD'\n---\nTBD\n";
    assert_eq!(
        fixed("house", &[(SKILL, text), ("caf-lint.toml", &config(keys))], false),
        "---\nname: a\ndescription: Costs TBD\nlicense: 'ask: sales'\n---\nask: sales\n"
    );
}

#[test]
fn a_suppression_covers_the_rule_and_does_not_set_it_off() {
    let body = "<!-- caf-lint: ignore house -->\nA house.\n\nThe house.";
    assert_eq!(
        after_fix("pattern = 'house'\nreplacement = 'hut'", body),
        body.replace("The house", "The hut")
    );
}

#[test]
fn sections_are_required_of_one_kind_of_skill() {
    let files = [
        ("skills/1-1-a/SKILL.md", &*skill("1-1-a", "## 1. **overview**:\n\n```\n## Produces\n```")),
        ("skills/1-1-a/notes.md", "No headings."),
        ("skills/b-critic/SKILL.md", &*skill("b-critic", "No headings.")),
        (
            "caf-lint.toml",
            &*config("required-sections = ['Overview', 'Produces']\nroles = ['leaf']"),
        ),
    ];
    assert_eq!(messages("house", &files), ["this skill has no `Produces` section"]);
}

#[test]
fn a_rule_that_could_not_work_is_refused() {
    let cases = [
        (config("pattern = '(a'"), "bad pattern: unclosed group"),
        (config("pattern = 'a*'"), "matches empty text"),
        (config("pattern = \"\\bword\""), "backspace"),
        (config("pattern = '(a)'\nreplacement = '$1b'"), "no group `1b`"),
        (config("pattern = 'a'\nscope = []"), "applies to nothing"),
        (config(""), "either `pattern` or `required-sections`"),
        (config("pattern = 'a'").repeat(2), "id of another rule"),
        (config("pattern = 'a'").replace("house", "broken-link"), "id of another rule"),
        (config("pattern = 'a'").replace("house", "My Rule"), "unusable id"),
    ];
    for (text, expected) in cases {
        let error = Custom::new(&Library::of(&[("caf-lint.toml", &text)])).err().unwrap();
        assert!(error.message.contains(expected), "{}", error.message);
    }
}
