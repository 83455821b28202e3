use super::*;

fn with_ends(text: &str) -> [String; 2] {
    [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
}

#[test]
fn each_fault_gives_one_finding() {
    let cases = [
        ("description: Use when: wet", "invalid-frontmatter: Use when: wet"),
        ("description: \"Never closed", "invalid-frontmatter: \"Never closed"),
        ("description: a\ndescription: b", "invalid-frontmatter: description"),
        ("description: a\nmetadata:\n  note: a: b", "invalid-frontmatter: a: b"),
        ("license: MIT", "missing-field: ---"),
        ("description: \" \"", "missing-field: description"),
        ("Description: a", "missing-field: Description"),
        ("descripton: a", "missing-field: descripton"),
        ("description: [a, b]", "invalid-description: [a, b]"),
        ("description:\n  Use when: wet", "invalid-description: description"),
        ("description: #1 glaze", "truncated-value: #1 glaze"),
        ("description: a --- b", "truncated-value: ---"),
        ("description: a\n# --- more\nmodel: opus", "truncated-value: ---"),
        ("description: a\nwhen-to-use: b", "invalid-field: when-to-use"),
        ("description: a\nallowed-tools: 5", "invalid-field: allowed-tools"),
        ("description: a\nuser-invocable: maybe", "invalid-field: user-invocable"),
        ("description: a\ncontext: frok", "invalid-field: frok"),
        ("description: a\nmetadata:\n  wait-for: x", "invalid-field: wait-for"),
        ("description: a\nallowed-tools: Bash(git add, x) read", "unknown-tool: read"),
    ];
    for (fields, expected) in cases {
        for text in with_ends(&format!("---\nname: glaze\n{fields}\n---\n")) {
            assert_eq!(found(&[(SKILL, &text)]), [expected], "{text:?}");
        }
    }
}

#[test]
fn what_the_client_accepts_is_left_alone() {
    let fine = [
        "argument-hint: [file]",
        "allowed-tools: Bash(git commit -m \"a (b)\":*), Skill(pottery:*) mcp__kiln__*",
        "allowed-tools: >-\n  Read\n  Grep",
        "allowed-tools:\n  - Read # and nothing else",
        "when_to_use: Before a firing # to be reworded",
        "user-invocable: No\neffort: 3\nmodel:",
        "agents: [a]\ntools: [other-client]\nrole: Head Potter\nkeep: the lid on",
        "license: &terms MIT\ncompatibility: *terms",
        "# --- the end",
    ];
    for text in fine.iter().flat_map(|more| with_ends(&skill("glaze", more))) {
        assert_eq!(found(&[(SKILL, &text)]), NOTHING, "{text:?}");
    }
    assert_eq!(found(&[("commands/fire.md", "# Fire\n"), ("agents/notes.md", "Notes")]), NOTHING);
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
fn an_agent_has_keys_of_its_own() {
    let agent = skill("Any Name", "allowed-tools: Read\ndisallowedTools: Wirte");
    assert_eq!(
        found(&[("agents/a.md", &agent)]),
        ["invalid-field: allowed-tools", "unknown-tool: Wirte"]
    );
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
