use super::*;

fn with_body(body: &str) -> String {
    skill("glaze", "argument-hint: clay") + body
}

#[test]
fn a_run_of_hidden_characters_is_one_finding() {
    for run in ["\u{e0067}\u{e006f}", "\u{202e}", "\u{2067}", "\u{200b}\u{200b}", "\u{feff}", "\0"]
    {
        let text = with_body(&format!("Mix{run}well"));
        assert_eq!(found(&[(SKILL, &text)]), [format!("hidden-unicode: {run}")]);
    }
}

#[test]
fn hidden_characters_with_a_purpose_are_left_alone() {
    let fine = [
        "👩\u{200d}🔬",
        "می\u{200c}خواهم",
        "שלום \u{200f}(1)",
        "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
        "葛\u{e0100}",
        "\u{200b}```",
    ];
    for body in fine {
        assert_eq!(found(&[(SKILL, &with_body(body))]), NOTHING, "{body:?}");
    }
}

#[test]
fn only_a_hidden_space_in_prose_is_removed_unasked() {
    let text = with_body("Mi\u{200b}x `a\u{200b}b` c\u{202e}d");
    assert_eq!(repaired(&[(SKILL, &text)], false), text.replacen('\u{200b}', "", 1));
}
