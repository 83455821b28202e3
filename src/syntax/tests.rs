use super::*;

#[test]
fn frontmatter_values_keep_their_ranges_behind_a_mark_and_crlf() {
    let doc = Document::new(
        "\u{feff}---  \r\nname: \"café\"\r\nmetadata:\r\n  phase: 2.70\r\n---\r\nBody",
    );
    assert_eq!(doc.slice(&doc.field("name").unwrap().inner_span()), "café");
    assert_eq!(doc.slice(&doc.field("metadata").unwrap().get("phase").unwrap().span), "2.70");
    assert_eq!(doc.body(), "Body");
}

#[test]
fn broken_yaml_keeps_the_lines_that_can_be_read() {
    let doc = Document::new("---\nname: kiln\ndescription: Use when: firing\n---\n");
    assert_eq!(doc.line_number(doc.frontmatter().error.as_ref().unwrap().offset), 3);
    assert_eq!(doc.field("description").unwrap().text(), Some("Use when: firing"));
}

#[test]
fn link_targets_exclude_labels_titles_and_brackets() {
    let doc =
        Document::new("[![a](x.png)](<b c.md> \"t\") [`](`](d.md) [](e.md)\n\n[f]: g.md 'h'\n");
    let targets: Vec<_> = doc.markdown().links.iter().map(|link| doc.slice(&link.target)).collect();
    assert_eq!(targets, ["x.png", "b c.md", "d.md", "e.md", "g.md"]);
}

#[test]
fn sections_items_and_cells_are_found_by_offset() {
    let doc =
        Document::new("# A\n## *B*\n- one\n  - two\n\n| x | y |\n|--|--|\n| 1 | `2` |\n# C\n");
    let markdown = doc.markdown();
    let two = doc.text.find("two").unwrap();
    let over: Vec<_> =
        markdown.headings_over(two).map(|heading| doc.slice(&heading.text)).collect();
    assert_eq!(over, ["*B*", "A"]);
    assert_eq!(markdown.items[markdown.paragraph_at(two).unwrap().item.unwrap()].parent, Some(0));
    let digit = doc.text.find('2').unwrap();
    assert_eq!(markdown.cell_at(digit).unwrap().2, 1);
    assert_eq!(doc.context(digit), Context::CodeSpan);
}

#[test]
fn json_has_ranges_and_error_positions() {
    let doc = Document::new("\u{feff}{\n\t\"a\": [1, \"é\"]}");
    assert_eq!(doc.slice(&doc.json().unwrap().get("a").unwrap().items()[1].span), "\"é\"");
    let doc = Document::new("{\n \"a\": 1,\n}");
    assert_eq!(doc.position(doc.json().unwrap_err().offset), (3, 1));
}

#[test]
fn the_splitter_agrees_with_an_independent_reader() {
    let mut random = fastrand::Rng::with_seed(7);
    let values = ["plain words", "\"quoted: --- here\"", "|\n  one\n  ---\n  two", "'naïve ''x'''"];
    for _ in 0..300 {
        let mut text = String::from("---\n");
        for key in 0..random.usize(1..5) {
            text += &format!("key{key}: {}\n", random.choice(values).unwrap());
        }
        text += random.choice(["---\nbody", "--- \nbody\n\n---\nkey9: x\n---"]).unwrap();
        if random.bool() {
            text = text.replace('\n', "\r\n");
        }
        let theirs = gray_matter::Matter::<gray_matter::engine::YAML>::new()
            .parse::<std::collections::BTreeMap<String, String>>(&text)
            .unwrap();
        let ours = Document::new(text);
        let fields = theirs.data.unwrap();
        assert_eq!(ours.frontmatter().root.entries().len(), fields.len());
        for (key, value) in fields {
            assert_eq!(ours.field(&key).unwrap().text().unwrap().trim_end(), value.trim_end());
        }
        assert_eq!(ours.body().replace('\r', "").trim(), theirs.content.trim());
    }
}
