//! The examples on the pages in `rules/` behave as they are shown.
//!
//! A fence marked `path=FILE` is a file. Those under "Wrong" are written first, and those under
//! "Right" over them. Any under "Before" are committed beforehand and checked with `--since`. On a
//! fence, `encoding=latin1` saves it that way and `replaces=FILE` removes another file.
//! `<32 random characters>` stands for a credential.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::support::{Sandbox, contents, random_token, repository};

/// Writes the files under a heading and returns how many there were.
fn write_examples(page: &str, heading: &str, sandbox: &Sandbox) -> usize {
    let (mut section, mut info, mut text, mut written) =
        (String::new(), String::new(), String::new(), 0);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::End(TagEnd::Heading(_)) => section = text.clone(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) => {
                (info, text) = (fence.to_string(), String::new())
            }
            Event::Text(more) => text += &more,
            Event::End(TagEnd::CodeBlock) if section == heading => {
                let setting = |key: &str| info.split(' ').find_map(|word| word.strip_prefix(key));
                let Some(path) = setting("path=") else { continue };
                if let Some(old) = setting("replaces=") {
                    std::fs::remove_file(sandbox.path(old)).unwrap();
                }
                match setting("encoding=") {
                    Some(_) => {
                        sandbox.write(path, text.chars().map(|c| c as u8).collect::<Vec<_>>())
                    }
                    None => sandbox
                        .write(path, text.replace("<32 random characters>", &random_token(32))),
                }
                written += 1;
            }
            _ => {}
        }
    }
    written
}

fn check_page(id: &str, page: &str) {
    assert!(page.starts_with(&format!("# {id}\n\n")), "{id}: no title");
    for heading in ["Why it matters", "Wrong", "Right", "Fix", "Options"] {
        assert!(page.contains(&format!("\n## {heading}\n")), "{id}: no section {heading}");
    }
    let sandbox = Sandbox::new(&[]);
    let mut args = vec!["--show-info", "--format", "json"];
    if write_examples(page, "Before", &sandbox) > 0 {
        sandbox.commit("before");
        let needs_branch = page.contains("Only runs with `--changed`");
        args.extend([if needs_branch { "--changed" } else { "--since" }, "HEAD"]);
    }
    let found = |sandbox: &Sandbox| {
        let report = sandbox.run(&args).json();
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|finding| finding["rule"] == id)
            .cloned()
            .collect::<Vec<_>>()
    };
    write_examples(page, "Wrong", &sandbox);
    let findings = found(&sandbox);
    assert!(!findings.is_empty(), "{id}: the wrong example passes");
    let listed = sandbox.run(&["explain"]).stdout;
    let line = listed.lines().find(|line| line.starts_with(&format!("  {id} "))).unwrap();
    for fix in findings.iter().map(|finding| &finding["fix"]).filter(|fix| !fix.is_null()) {
        let wanted = if fix["safe"] == true { " safe fix" } else { "safe fix" };
        assert!(line.contains(wanted), "{id}: its page understates its fix");
    }
    if findings.iter().all(|finding| !finding["fix"].is_null()) {
        sandbox.run(&[&args[..], &["--fix", "--unsafe-fixes"]].concat());
        assert_eq!(
            found(&sandbox),
            [] as [serde_json::Value; 0],
            "{id}: the fix leaves the finding"
        );
        write_examples(page, "Wrong", &sandbox);
    }
    assert!(write_examples(page, "Right", &sandbox) > 0, "{id}: no right example");
    assert_eq!(found(&sandbox), [] as [serde_json::Value; 0], "{id}: the right example fails");
}

#[test]
fn every_rule_has_a_page_whose_examples_hold() {
    let sandbox = Sandbox::new(&[]);
    let list = sandbox.run(&["explain"]).exits(0).stdout;
    let rules = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut pages: Vec<String> = rules.map(|id| format!("{id}.md")).collect();
    pages.sort();
    assert_eq!(pages, contents(&repository("rules")).into_keys().collect::<Vec<_>>());
    for id in pages.iter().map(|name| name.trim_end_matches(".md")) {
        let page = sandbox.run(&["explain", id]).exits(0).stdout;
        check_page(id, &page);
    }
}

#[test]
fn the_list_of_rules_is_current() {
    let page = Sandbox::new(&[]).run(&["explain", "--markdown"]).exits(0).stdout;
    let stored = std::fs::read_to_string(repository("docs/rules.md")).unwrap();
    assert!(page == stored, "run `caf-lint explain --markdown > docs/rules.md`");
}
