use super::scan;
use crate::syntax::Document;
use crate::wording::unwrap;

/// Each constraint as "lead > lead > text".
fn found(text: &str) -> Vec<String> {
    let doc = Document::new(text);
    let line = |spans: Vec<_>| {
        spans.iter().map(|span| unwrap(doc.slice(span))).collect::<Vec<_>>().join(" > ")
    };
    scan(&doc).into_iter().map(|it| line([it.leads, vec![it.span]].concat())).collect()
}

#[test]
fn rules_are_found_by_their_words() {
    for rule in [
        "Never water the seedlings at noon.",
        "Trays must be labelled.",
        "Do not reuse compost.",
        "Don’t reuse compost.",
        "Cuttings may not leave the house.",
        "Pruning in frost is forbidden.",
        "Under no circumstances prune in frost.",
        "No tray leaves without a label.",
        "Always wash the knife.",
        "Sow only when the soil is warm.",
        "Keep humidity above 60%.",
        "Order at most three varieties.",
        "A germination score of 0.8 passes.",
        "Vent when `temperature >= 28`.",
        "Maximum depth: 4 cm",
        "Test the soil before you sow.",
        "Burn blighted leaves the same day.",
        "Lift the bulbs no later than the first frost.",
        "Use 12 trays or fewer.",
        "The gardener never sprays in wind.",
    ] {
        assert_eq!(found(&format!("## Steps\n\nFill the can. {rule}\n")), [rule]);
    }
}

#[test]
fn description_is_left_behind() {
    for text in [
        "List the plants that never flowered.",
        "Must the trays be labelled?",
        "Allow 0.5 days for this.",
        "Hand over to Phase 3 after Step 2.",
        "Mark labels such as \"do not eat\" in red.",
        "## Overview\n\nA cold frame requires little and helps only in spring.",
        "| Criterion | Weight | Good |\n|---|---|---|\n| Tidy | 0.6 | No weeds |",
        "```yaml\noutput:\n  confidence: 0.8\n```",
        "<!--\nNever mind this.\n-->",
        "---\ndescription: Do not use for lawns.\n---\n",
    ] {
        assert_eq!(found(text), [""; 0], "{text}");
    }
}

#[test]
fn items_keep_what_negates_them() {
    for (text, lead) in [
        ("Never:\n- Burning leaves", "Never:"),
        ("Read on. You may not engage in:\n\n1. Burning leaves", "You may not engage in:"),
        ("**Off limits**\n\n* Burning leaves", "**Off limits**"),
        ("## Out of bounds\n\n- Burning leaves", "Out of bounds"),
        ("## What this skill won't do\n\n- Burning leaves", "What this skill won't do"),
        ("## Boundaries\n\n- Burning leaves", "Boundaries"),
        ("The following are banned.\n\n- Burning leaves", "The following are banned."),
        ("- In autumn:\n  - Avoid:\n    - Burning\n      leaves", "In autumn: > Avoid:"),
        ("> You never allow:\n> - Burning\n>   leaves", "You never allow:"),
        ("<forbidden>\n- Burning leaves\n</forbidden>", "forbidden"),
        ("<forbidden>\n\n- Burning leaves\n\n</forbidden>\n\n- Rake", "forbidden"),
        ("```yaml\nprohibited:\n  - Burning leaves\nnext: rake\n```", "prohibited"),
    ] {
        assert_eq!(found(text), [format!("{lead} > Burning leaves")], "{text}");
        assert_eq!(found(&text.replace('\n', "\r\n")), found(text), "{text}");
    }
}

#[test]
fn a_lead_in_that_says_when_to_stop_binds_its_whole_list() {
    let items =
        "- The hose is cracked\n- Frost is due\n- The pump must be primed\n- Nobody is home\n";
    for lead in ["STOP when:", "**Stop watering at once when:**", "## When to stop and ask"] {
        assert_eq!(found(&format!("{lead}\n\n{items}")).len(), 4, "{lead}");
    }
}

#[test]
fn a_threshold_in_a_plain_step_is_kept() {
    for step in
        ["Soak the seed for 12 hours.", "Resow a row when 3 plants fail.", "Pot up the top 5."]
    {
        assert_eq!(found(&format!("1. Fill the can.\n2. {step}\n")), [step]);
    }
}

#[test]
fn the_musings_of_a_role_are_no_rules() {
    let role = "You are a gardener. You regard water as a loan that has to be repaid. Never guess.";
    assert_eq!(found(role), ["Never guess."]);
    assert_eq!(found("## Role\n\nYou see soil as a thing that requires patience."), [""; 0]);
}

#[test]
fn a_list_of_deeds_is_kept_under_any_heading() {
    let deeds = "- Felling trees\n- Using sprays\n";
    assert_eq!(
        found(&format!("## Leave to the owner\n\n{deeds}")),
        ["Leave to the owner > Felling trees", "Leave to the owner > Using sprays"]
    );
    assert_eq!(found(&format!("## When to use\n\n{deeds}")), [""; 0]);
}

#[test]
fn a_scoring_table_gives_up_only_its_rules() {
    let table = "| Aspect | Weight | Good |\n|---|---|---|\n| Tidy | 0.5 | Paths must be clear |\n\
                 | Weeds | 0.5 | Under 5% cover |";
    assert_eq!(found(table), ["Paths must be clear", "Weeds > Under 5% cover"]);
}

#[test]
fn a_condition_stays_with_its_rule() {
    assert_eq!(found("## When it freezes\n\nNever prune."), ["When it freezes > Never prune."]);
    assert_eq!(found("## Steps\n\n### Step 2: Thin\n\nNever sow."), ["Thin > Never sow."]);
    assert_eq!(found("If it rains:\n- rest\n- never dig"), ["If it rains: > never dig"]);
    assert_eq!(
        found("Rake first. Soil must be dry. Otherwise, wait. Then sow.\n\nSweep up."),
        ["Soil must be dry. Otherwise, wait. Then sow."]
    );
    assert_eq!(found("Find the old stem. Never cut it."), ["Find the old stem. Never cut it."]);
}

#[test]
fn a_section_of_rules_is_taken_whole() {
    let text = "# Rule Keeper\n\nWelcome.\n\n## House rules\n\nWipe your boots. Shut the door.\n";
    assert_eq!(found(text), ["Wipe your boots.", "Shut the door."]);
}

#[test]
fn tables_prompts_and_headings_hold_rules_too() {
    let bands =
        "| Grade | Purity |\n|---|---|\n| A | above 0.9 |\n| B | 0.7 to 0.9 |\n| C | the rest |";
    assert_eq!(found(bands).len(), 3);
    assert_eq!(found("| Never | Instead |\n|---|---|\n| Dig | Mulch |"), ["| Dig | Mulch |"]);
    assert_eq!(found("> You are a gardener. Never\n> guess a name."), ["Never guess a name."]);
    assert_eq!(found("```\nYou are a gardener\nNever guess\n```"), ["Never guess"]);
    assert_eq!(found("<GATE>\nDo NOT sow yet.\n</GATE>"), ["Do NOT sow yet."]);
    assert_eq!(found("## Never sow in frost\n\nSeeds rot."), ["Never sow in frost"]);
    assert_eq!(found("```yaml\nmin_depth: 2\nrows: 3\n```"), ["min_depth: 2"]);
}
