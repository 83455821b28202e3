use super::*;

fn with_ends(text: &str) -> [String; 2] {
    [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
}

#[test]
fn a_broken_fence_is_one_finding() {
    for text in
        ["# Glaze\n", "---\rname: glaze\r---\n", "---\nname: glaze\n", "---\nname:glaze\n---\n", ""]
    {
        let findings = found(&[(SKILL, text)]);
        assert!(findings.len() == 1 && findings[0].starts_with("invalid-frontmatter"), "{text:?}");
    }
}

#[test]
fn safe_fixes_keep_the_meaning_and_the_line_ends() {
    let cases = [
        (
            "---\ndescription: a\nmodel: b\ndescription: a\n---\n",
            "---\ndescription: a\nmodel: b\n---\n",
        ),
        ("\n---\ndescription: a\n---\n", "---\ndescription: a\n---\n"),
        (
            "---\ndescription: Say: \"é\\\"\nargument-hint: [a] [b]\npaths: *.md\n---\n",
            "---\ndescription: \"Say: \\\"é\\\\\\\"\"\nargument-hint: \"[a] [b]\"\npaths: \"*.md\"\n---\n",
        ),
        (
            "---\ndescription: For\n  kiln #2 \n---\n",
            "---\ndescription: \"For\n  kiln #2\" \n---\n",
        ),
    ];
    for (before, after) in cases {
        for (before, after) in with_ends(before).iter().zip(with_ends(after)) {
            assert_eq!(repaired(&[(SKILL, before)], false), after);
        }
    }
}

#[test]
fn a_guess_waits_for_unsafe_fixes() {
    let cases = [
        ("description: a\n  model: opus", "description: \"a\n  model: opus\""),
        ("description: 'It's wet'", "description: \"It's wet\""),
        ("description: \"a\0\"", "description: \"a\0\""),
        ("description: Posts to #kiln", "description: \"Posts to #kiln\""),
        ("description: a\nallowed_tools: bash", "description: a\nallowed-tools: Bash"),
        ("description: a\nname: Pick Glaze", "description: a\nname: glaze"),
    ];
    for (before, after) in cases {
        let [before, after] = [before, after].map(|fields| format!("---\n{fields}\n---\n"));
        assert_eq!(repaired(&[(SKILL, &before)], false), before);
        assert_eq!(repaired(&[(SKILL, &before)], true), after);
    }
}

#[test]
fn stricter_targets_refuse_more() {
    let text = "---\ndescription: For <b>\nmodel: opus\nmetadata:\n  phase: 2\n---\n";
    let under =
        |target: &str| found(&[(SKILL, text), ("caf-lint.toml", &format!("target = '{target}'"))]);
    assert_eq!(under("claude-code"), NOTHING);
    assert_eq!(under("spec"), ["missing-field: ---", "invalid-field: model", "invalid-field: 2"]);
    assert_eq!(under("claude-ai")[1], "invalid-description: description");
    assert_eq!(
        repaired(&[(SKILL, text), ("caf-lint.toml", "target = 'spec'")], false),
        "---\nname: glaze\ndescription: For <b>\nmodel: opus\nmetadata:\n  phase: \"2\"\n---\n"
    );
}

#[test]
fn a_description_is_measured_in_characters() {
    let of =
        |length| found(&[(SKILL, &format!("---\ndescription: {}\n---\n", "𝄞".repeat(length)))]);
    assert_eq!(of(1024), NOTHING);
    assert_eq!(of(1025), ["invalid-description: description"]);
}

#[test]
fn our_own_keys_are_not_misread_in_silence() {
    let glaze = skill("1-1-glaze", "metadata:\n  role: synthesiser\n  keep: always\n  lane: [a]");
    let files = [
        ("skills/1-1-glaze/SKILL.md", &*glaze),
        ("skills/2-1-fire/SKILL.md", &skill("2-1-fire", "")),
    ];
    assert_eq!(
        found(&files),
        ["invalid-field: synthesiser", "invalid-field: always", "invalid-field: [a]"]
    );
}
