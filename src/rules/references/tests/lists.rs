use super::{BAKERY, Setting};
use crate::check::testing::messages;

/// The findings for a README that lists the bakery's skills, with `entry` for the oven loader.
fn omitted(heading: &str, entry: &str) -> Vec<String> {
    let list: String = BAKERY.iter().map(|name| format!("- `{name}`\n")).collect();
    let text = format!("## {heading}\n\n{}", list.replace("`3-1-oven-loader`", entry));
    messages("unlisted-skill", &Setting::bakery().files("README.md", &text))
}

#[test]
fn the_omitted_skill_is_named() {
    assert_eq!(
        omitted("Skills", "more"),
        ["`3-1-oven-loader` is missing from a document that lists 11 of 12 skills"]
    );
}

#[test]
fn a_skill_under_its_title_or_a_name_being_corrected_is_not_omitted() {
    for entry in
        ["Oven Loader", "`1-1-oven-loader`", "[Ovens](skills/phase1/1-1-oven-loader/SKILL.md)"]
    {
        assert_eq!(omitted("Skills", entry), [""; 0], "{entry}");
    }
}

#[test]
fn highlights_and_short_lists_promise_nothing() {
    assert_eq!(omitted("Highlights", "more"), [""; 0]);
    let text =
        "- `1-1-flour-grader`\n- `2-1-dough-mixer`\n- `3-1-oven-loader`\n- `4-1-shelf-stocker`\n";
    assert_eq!(messages("unlisted-skill", &Setting::bakery().files("README.md", text)), [""; 0]);
}
