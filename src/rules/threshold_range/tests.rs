use crate::check::testing::{fixed, flagged, messages, skill};

const PATH: &str = "skills/grade/SKILL.md";
const SHIFT: (&str, &str) = ("caf-lint.toml", "[migration]\nshift = 2\n");

#[test]
fn damaged_values_are_restored_wherever_they_stand() {
    for right in [
        "Regrade when confidence is below 0.7.",
        "Regrade when **confidence** drops under **0.70**, and tell the buyer.",
        "A lot is accepted only if the grader's own stated and recorded confidence\nstays above 0.8.",
        "Coverage of the sampled sacks must reach 0.9 before grading.",
        "Keep lots whose similarity is between 0.6 and 0.8.",
        "Cap a lone opinion at 0.5 confidence.",
        "Set `minConfidence = 0.6` or `--confidence-threshold 0.6`.",
        "Rate ripeness (0-1). Reject when ripeness falls below 0.4.",
        "| Grade | Min. confidence |\n|---|---|\n| A | ≥ 0.9 |\n| B | 0.6–0.8 |",
        "| Measure | Threshold |\n|---|---|\n| Recall | 0.85 |",
        "```json\n{\"lot\": 4, \"match_probability\": 0.35}\n```",
        "```yaml\nconfidence:\n  min: 0.7\n```",
        "Confidence bands:\n\n- High: 0.8 or more\n- Low: below 0.5",
        "Treat confidence above 0.8 as high and below 0.5 as low.",
        "The probability that a sack is damp must exceed 0.6.",
        "When confidence, averaged over cups, is under 0.6, stop.",
        "- Flag a sack when the grader's confidence\n  falls below 0.6.",
        "The confidence cut-off is 0.75. If confidence is low (below 0.4), ask.",
        "Confidence levels: high (≥ 0.8), medium (0.5-0.8), low (< 0.5).",
        "Stop when confidence that the lot is dry drops below 0.7.",
        "Completeness (filled fields divided by required fields) has not reached 0.8.",
        "Confidence ceiling for hearsay: 0.4. Stop if confidence ends up below 0.5.",
        "On a 0-1 scale, bitterness above 0.7 fails.",
        "Rate the aroma from 1 to 5. Regrade when confidence is below 0.7.",
        "Stop when confidence that the lot is dry is no more than 0.6.",
        "The probability of mould is put at 0.2.",
        "Taste again at a confidence from 0.4 through 0.6.",
        "Confidence floor\n: 0.9",
        "| Lot | Lowest confidence we take |\n|---|---|\n| A | 0.9 |",
        "Hearsay earns a confidence of _0.4_ at most.",
        "| Term | Provision |\n|---|---|\n| Least completeness | 0.9 |",
        "```json\n{\n  \"confidence\": { \"type\": \"number\", \"maximum\": 1, \"default\": 0.5 }\n}\n```",
        "| Grade | Coverage of sacks | Mould probability from |\n|---|---|---|\n| A | 0.9 | 0.2 |",
    ] {
        let wrong = skill("grade", &right.replace("0.", "2."));
        assert_eq!(
            fixed("threshold-range", &[(PATH, &wrong), SHIFT], false),
            skill("grade", right)
        );
    }
}

#[test]
fn numbers_on_other_scales_are_left_alone_even_after_a_shift() {
    for text in [
        "Buyer confidence is 2.7 out of 5.",
        "A confidence of 2.7 of 5 is poor, as is a confidence of 2.4 from a possible 10.",
        "Have tasters rate themselves from 1 to 5. A confidence of 2.5 is usual.",
        "Ask how sure they are, from one to five. An average confidence of 2.5 is usual.",
        "A novice wrote \"confidence: 2.4\", which is impossible.",
        "```json\n{ \"confidence\": { \"maximum\": 5, \"default\": 2.5 } }\n```",
        "```yaml\nconfidence:\n  maximum: 5\n  default: 2.5\n```",
        "A confidence of 2.5 on a scale of ten is poor.",
        "Note the share of tasters holding a 2.1 or better.",
        "Buyers mark our grades from 1 to 5. Their mean confidence is 2.5.",
        "A confidence of 2.5/10 is poor.",
        "Report confidence above 80%, or a confidence of 92.5.",
        "Use a 95% confidence interval (z = 1.96) and a confidence multiplier of 2.5.",
        "Confidence in Python 2.7 is low, as is confidence in skill 2.7.",
        "Take the confidence from 2.7 Moisture Reader.",
        "### 2.7 Confidence checks",
        "Confidence: high, 2.5 sacks checked.",
        "Regain confidence within 2.5 days.",
        "Rate confidence from 1 to 5.\n\n## Later\n\nRegrade when confidence is below 2.5.",
        "Score each from 1 to 5:\n\n- completeness: 2.5\n- confidence: 2.5",
        "| Lot | Confidence (1-5) |\n|---|---|\n| A | 2.5 |",
        "| Lot | Confidence |\n|---|---|\n| A | 2.5 |\n| B | 4.5 |\n| C | 3.5 |",
        "| Criterion | Weight |\n|---|---|\n| Completeness | 2.5 |",
        "A score under 2.5 or a threshold of 2.5 means a regrade.",
        "Its confidence comes from 2.1 and 2.2, so trust the confidence in 2.2.",
        "Coverage of 2.5 tasters a shift, at an accuracy of 2.5 microseconds.",
        "The likelihood ratio is 2.5 and the log probability is -2.3.",
        "Recall 2.1 first. Share 2.2 with the buyer.",
        "Lower the confidence when moisture exceeds 2.5.",
    ] {
        assert_eq!(
            flagged("threshold-range", &[(PATH, &skill("grade", text)), SHIFT]),
            [""; 0],
            "{text}"
        );
    }
}

#[test]
fn the_message_says_what_the_value_does() {
    let text = skill(
        "grade",
        "Regrade when confidence is below 2.7. Ship at a probability of 1.5 or higher.",
    );
    let said = messages("threshold-range", &[(PATH, &text)]);
    assert!(said[0].contains("is always true") && said[1].contains("is never true"), "{said:?}");
}

#[test]
fn without_a_shift_the_fix_is_unsafe() {
    let text = skill("grade", "Regrade when confidence is below 2.7.");
    assert_eq!(fixed("threshold-range", &[(PATH, &text)], false), text);
    assert_eq!(fixed("threshold-range", &[(PATH, &text)], true), text.replace("2.7", "0.7"));
}

#[test]
fn configured_quantities_add_and_override_scales() {
    let config = ("caf-lint.toml", "[quantities]\n\"risk score\" = [1, 5]\nconfidence = [0, 10]\n");
    let text =
        skill("grade", "Stop at a risk score above 7, or a risk of 3, or confidence below 2.7.");
    assert_eq!(flagged("threshold-range", &[(PATH, &text), config]), ["7"]);
}

#[test]
fn after_a_shift_the_library_shows_the_scale_of_its_own_quantities() {
    let text = skill(
        "grade",
        "Reject when sweetness is below 2.4, or body is below 2.4, or aroma is below 2.4.",
    );
    let habit = "Note a body above 0.8 and an aroma above 0.5.";
    let readme = ("README.md", "Sweetness runs from 0 to 1. An aroma of 7.5 is strong.");
    let after = fixed(
        "threshold-range",
        &[(PATH, &text), readme, ("docs/a.md", habit), ("docs/b.md", habit), SHIFT],
        false,
    );
    assert_eq!(after, text.replacen("2.4", "0.4", 2));
    assert_eq!(flagged("threshold-range", &[(PATH, &text), readme]), [""; 0]);
}

#[test]
fn the_confidence_of_a_numbered_skill_is_no_value() {
    let text = skill("grade", "Average the confidence of 2.1, if it has a confidence of 2.1.");
    let others =
        ["1-1-a", "2-1-b"].map(|name| (format!("skills/{name}/SKILL.md"), skill(name, "")));
    let mut files = vec![(PATH, text.as_str()), SHIFT];
    files.extend(others.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    assert_eq!(fixed("threshold-range", &files, false), text.replace("of 2.1.", "of 0.1."));
}

#[test]
fn one_sentence_or_table_may_state_the_scale_of_several_quantities() {
    let right =
        skill("grade", "Reject when the body of a cup is below 0.4, or aroma is below 0.3.");
    let readme =
        ("README.md", "Body, sweetness and aroma run from 0 to 1 unless we say otherwise.");
    let table = ("README.md", "| Measure | Range |\n|---|---|\n| Body | 0–1 |\n| Aroma | 0–1 |");
    let wrong = right.replace("0.", "2.");
    for readme in [readme, table] {
        assert_eq!(fixed("threshold-range", &[(PATH, &wrong), readme, SHIFT], false), right);
    }
}

#[test]
fn the_top_of_a_scale_is_restored() {
    let text =
        |top| skill("grade", &format!("Note completeness, where 0 is empty and {top} is full."));
    assert_eq!(fixed("threshold-range", &[(PATH, &text("3.0")), SHIFT], false), text("1.0"));
}
