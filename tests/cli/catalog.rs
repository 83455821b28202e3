//! `caf-lint catalog` and the rule that keeps its page current.

use crate::support::{Sandbox, skill};

const START: &str = "<!-- caf-lint:catalog:start -->";
const END: &str = "<!-- caf-lint:catalog:end -->";

fn library() -> Sandbox {
    Sandbox::new(&[("skills/glaze/SKILL.md", &skill("glaze", ""))])
}

#[test]
fn check_and_diff_write_nothing_and_pass_once_it_is_written() {
    let sandbox = library();
    sandbox.run(&["catalog", "--check"]).exits(1).says("CATALOG.md is missing");
    sandbox.run(&["catalog", "--diff"]).exits(1).says("+| [glaze](skills/glaze/SKILL.md) |");
    assert!(!sandbox.path("CATALOG.md").exists());
    sandbox.run(&["catalog"]).exits(0).says("Wrote 1 skill to CATALOG.md");
    sandbox.run(&["catalog", "--check"]).exits(0);
    sandbox.run(&["--strict"]).exits(0);
}

#[test]
fn only_the_text_between_the_markers_changes() {
    let sandbox = library();
    let (head, tail) = (format!("\u{feff}## Ours\r\n\r\n{START}"), format!("{END}\r\nKept"));
    sandbox.write("docs/index.md", format!("{head}\r\nold\r\n{tail}"));
    sandbox.run(&["catalog", "--file", "./docs/index.md"]).exits(0);
    let text = sandbox.read("docs/index.md");
    assert!(text.starts_with(&head) && text.ends_with(&tail), "{text}");
    assert!(text.contains("(../skills/glaze/SKILL.md)") && !text.contains("old"));
    assert!(!text.replace("\r\n", "").contains('\n'));
}

#[test]
fn a_page_without_a_pair_of_markers_is_left_alone() {
    let sandbox = library();
    let sample = format!("# By hand\n\n```\n{START}\n{END}\n```\n");
    for (text, cause) in [(&*sample, "has no markers"), (START, "never ends")] {
        sandbox.write("CATALOG.md", text);
        sandbox.run(&["catalog"]).exits(2).says(cause);
        assert_eq!(sandbox.read("CATALOG.md"), text);
    }
}

#[test]
fn the_file_must_be_markdown_inside_the_library() {
    let sandbox = library();
    sandbox.run(&["catalog", "--file", "../CATALOG.md"]).exits(2).says("outside the library");
    sandbox.run(&["catalog", "--file", "list.txt"]).exits(2).says("not a Markdown file");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_carry_the_catalog_outside() {
    let (sandbox, markers) = (library(), format!("{START}\n{END}\n"));
    let outside = Sandbox::new(&[("page.md", &markers)]);
    std::os::unix::fs::symlink(outside.path("page.md"), sandbox.path("CATALOG.md")).unwrap();
    sandbox.run(&["catalog"]).exits(2);
    assert_eq!(outside.read("page.md"), markers);
}

#[test]
fn a_renamed_skill_is_one_finding_that_fix_repairs() {
    let sandbox = library();
    sandbox.run(&["catalog"]).exits(0);
    std::fs::remove_dir_all(sandbox.path("skills/glaze")).unwrap();
    sandbox.write("skills/fire/SKILL.md", skill("fire", ""));
    let report = sandbox.run(&["--format", "json"]).exits(1).json();
    assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report}");
    assert_eq!(report["findings"][0]["rule"], "stale-catalog");
    sandbox.run(&["--fix"]).exits(0);
    sandbox.run(&["catalog", "--check"]).exits(0);
}

#[test]
fn a_formatter_may_align_the_table() {
    let sandbox = library();
    sandbox.run(&["catalog"]).exits(0);
    let aligned = sandbox.read("CATALOG.md").replace(" --- ", " ------- ").replace(" |", "    |");
    sandbox.write("CATALOG.md", aligned);
    sandbox.run(&["catalog", "--check"]).exits(0);
}
