use pulldown_cmark::{Event, Options, Parser, Tag};

use super::*;
use crate::check::testing::skill;

fn page_of(files: &[(&str, &str)]) -> String {
    page::render(&Library::of(files), "", 2)
}

#[test]
fn any_text_stays_text_in_its_cell() {
    let pieces = [
        "|", "\\", "`", "``", "*", "_", "[", "](x)", "<b>", "&amp;", "#", "\n", " ", "a", "é",
        "1.", "-", "~", "!", ">", END,
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let text: String = (0..random.usize(1..9)).filter_map(|_| random.choice(pieces)).collect();
        let escaped = escape::markdown(&text);
        let letters = |text: &str| text.replace(['`', ' ', '\n'], "");
        for (source, added) in [(format!("| {escaped} | z |\n|-|-|"), "z"), (escaped.clone(), "")] {
            let mut shown = String::new();
            for event in
                Parser::new_ext(&source, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
            {
                match event {
                    Event::Text(part) | Event::Code(part) => shown += &part,
                    Event::Start(
                        Tag::Paragraph | Tag::Table(_) | Tag::TableHead | Tag::TableCell,
                    )
                    | Event::End(_) => {}
                    other => panic!("{text:?} became {other:?}"),
                }
            }
            assert_eq!(letters(&shown), letters(&text) + added, "{source:?}");
        }
    }
}

#[test]
fn a_label_cannot_leave_its_quotes() {
    assert_eq!(escape::mermaid("a\"] --> b\n`#;<"), "a#34;#93; --#62; b #96;#35;#59;#60;");
    assert_eq!(escape::mermaid("Aim: direction LR"), "Aim: direction#32;LR");
}

#[test]
fn markers_in_code_are_samples() {
    let text = format!("`{START}`\n\n```\n{START}\n{END}\n```\n\n{START}\nold\n{END}\n");
    let doc = Document::new(text);
    let found = regions(&doc).unwrap();
    assert_eq!(found.iter().map(|span| doc.slice(span)).collect::<Vec<_>>(), ["\nold\n"]);
}

#[test]
fn a_marker_without_its_partner_is_refused() {
    for text in [START.to_owned(), END.to_owned(), format!("{START}\n{START}\n{END}")] {
        assert_eq!(regions(&Document::new(text)).unwrap_err().span.start, 0);
    }
}

#[test]
fn phases_come_in_order_with_their_contracts() {
    let any = skill("x", "");
    let page = page_of(&[
        ("CONTRACTS.md", "## Contract 0: Phase 1 → Phase 2\n\n## Contract 1: Phase 2 → Phase 3\n"),
        ("skills/1-10-fire/SKILL.md", &any),
        ("skills/1-9-glaze/SKILL.md", &any),
        ("skills/2-1-sell/SKILL.md", &any),
        ("skills/sweep/SKILL.md", &any),
    ]);
    let expected = [
        "4 skills, 2 phases.",
        "p1 -->|\"Contract 0\"| p2",
        "p2 -->|\"Contract 1\"| done",
        "## Phase 1",
        "[1-9-glaze](skills/1-9-glaze/SKILL.md)",
        "1-10-fire",
        "## Other skills",
    ];
    assert!(expected.map(|text| page.find(text).expect(text)).is_sorted(), "{page}");
}

#[test]
fn plugins_that_share_a_folder_get_the_skills_they_name() {
    let any = skill("x", "");
    let marketplace = r#"{"plugins": [
        {"name": "kiln", "description": "Hot work.", "source": "./", "skills": ["./skills/fire"]},
        {"name": "wheel", "source": "./", "skills": ["./skills/throw", "./skills/trim"]}]}"#;
    let page = page_of(&[
        (".claude-plugin/marketplace.json", marketplace),
        ("skills/fire/SKILL.md", &any),
        ("skills/throw/SKILL.md", &any),
        ("skills/trim/SKILL.md", &any),
    ]);
    let expected =
        ["3 skills in 2 plugins", "## kiln\n\nHot work.", "[fire]", "## wheel", "[throw]"];
    assert!(expected.map(|text| page.find(text).expect(text)).is_sorted(), "{page}");
}
