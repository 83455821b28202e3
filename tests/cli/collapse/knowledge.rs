//! What a collapsed skill keeps beside its constraints: pages, terms, shapes and its critic.

use super::{SOWING, edit, garden};
use crate::support::{Sandbox, skill};

const TESTER: &str = "skills/1-1-soil-tester/SKILL.md";
const LAUNDRY: &str = "collapsed/laundry/SKILL.md";
pub const MERGE: [&str; 5] = ["collapse", "--skills", "hand-wash,line-dry", "--name", "laundry"];

/// Two skills, each with more frontmatter and a body.
pub fn laundry(wash: (&str, &str), dry: (&str, &str)) -> Sandbox {
    let text = |name: &str, when: &str, (keys, body): (&str, &str)| {
        format!(
            "---\nname: {name}\ndescription: Tends linen. Use when {when}.\n{keys}---\n\n{body}\n"
        )
    };
    Sandbox::new(&[
        ("skills/hand-wash/SKILL.md", &text("hand-wash", "a shirt is stained", wash)),
        ("skills/line-dry/SKILL.md", &text("line-dry", "a sheet is wet", dry)),
    ])
}

#[test]
fn all_that_a_source_knew_is_on_its_page() {
    let body = "```sh\nsoak --minutes 20\n```\n\n| Cloth | Soap |\n|---|---|\n| Wool | Flakes |\n\n\
                Run `${CLAUDE_SKILL_DIR}/scripts/rinse.sh`.";
    let sandbox = laundry(("", body), ("", "Peg it out."));
    sandbox.write("skills/hand-wash/scripts/rinse.sh", "true\n");
    sandbox.run(&MERGE).exits(0).says("are on pages");
    let page = sandbox.read("collapsed/laundry/hand-wash/hand-wash.md");
    assert!(page.contains(&body.replace("}/scripts", "}/hand-wash/scripts")), "{page}");
    let text = sandbox.read(LAUNDRY);
    assert!(text.contains("(hand-wash/hand-wash.md)") && !text.contains("soak"), "{text}");
    assert!(text.contains("`CLAUDE_SKILL_DIR` is `${CLAUDE_SKILL_DIR}`"), "{text}");
    assert!(text.contains("a shirt is stained") && text.contains("a sheet is wet"), "{text}");
}

#[test]
fn a_library_in_another_language_loses_nothing_and_is_told_so() {
    let sandbox = laundry(("", "Wolle niemals heiß waschen."), ("", "Never wring."));
    sandbox.run(&MERGE).exits(0).says("Few constraints were recognised in hand-wash,");
    assert!(sandbox.read("collapsed/laundry/hand-wash/hand-wash.md").contains("niemals heiß"));
    assert!(sandbox.read(LAUNDRY).contains("Read its page first"));
}

#[test]
fn a_merged_skill_neither_calls_itself_nor_fills_in_its_description() {
    let sandbox =
        laundry(("", "You must then use the `line-dry` skill."), ("", "Never skip `/hand-wash`."));
    edit(&sandbox, "skills/line-dry/SKILL.md", "Tends linen", "Costs $1 a load");
    sandbox.run(&MERGE).exits(0);
    let text = sandbox.read(LAUNDRY);
    for wanted in
        ["use the Line Dry sub-objective.", "Never skip Hand Wash.", "**: Costs \\$1 a load."]
    {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
}

#[test]
fn each_scale_of_a_result_is_explained_though_two_share_their_words() {
    let sandbox = Sandbox::new(&[]);
    let meanings = ["Low is dry; high is sodden.", "Low is sheltered; high is a gale."];
    for (name, meaning) in ["damp", "wind"].into_iter().zip(meanings) {
        let text = format!(
            "---\nname: {name}\ndescription: Rates the {name}. Use when siting a bed.\n---\n\n\
             Grade the {name} as low, medium or high. {meaning}\n\n\
             ```yaml\noutput:\n  {name}: low\n```\n"
        );
        sandbox.write(&format!("skills/{name}/SKILL.md"), &text);
    }
    sandbox.run(&["collapse", "--skills", "damp,wind", "--name", "site"]).exits(0);
    let text = sandbox.read("collapsed/site/SKILL.md");
    assert!(meanings.iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn terms_reads_and_shapes_are_stated_and_traced() {
    let sandbox = garden();
    let more = "## Overview\n\nSoil is old. In Loam roots run free. In Clay they drown. Tilth is the \
                crumb of the surface. Humus is a dark matter.\n\n## Method\n\n1. Grade each bed as Loam, \
                Clay or Chalk.\n2. Never sow in Clay before the tilth is fine.\n\n```yaml\ninput:\n  \
                plot_map: [north]\noutput:\n  soil_report:\n    - {bed: 1, grade: Loam}\n```\n\n## Role";
    edit(&sandbox, TESTER, "## Role", more);
    sandbox.run(&["collapse", "--all"]).exits(0);
    let text = sandbox.read(SOWING);
    let traced = [
        "In Clay they drown.",
        "Tilth is the crumb of the surface.",
        "Grade each bed as Loam, Clay or Chalk.",
    ];
    for guide in ["before you work out a figure", "Shapes are samples", "under its folder's name"] {
        assert!(text.contains(guide), "{guide}\n{text}");
    }
    for wanted in traced.iter().chain(&["given: `plot_map`", "`{soil_report: [{bed, grade}]}`"]) {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
    assert!(!text.contains("Humus") && !text.contains("Soil is old"), "{text}");
    for row in traced.iter().chain(&["Contract 0 is written for Phase 2 and covers `bed_plan`."]) {
        sandbox.write(SOWING, text.replace(row, ""));
        sandbox.run(&["collapse", "--check"]).exits(1).says(row);
    }
}

#[test]
fn a_critic_keeps_a_page_of_its_own() {
    let sandbox = garden();
    sandbox.write("skills/1-m-old-hand/SKILL.md", skill("1-m-old-hand", "Never praise a plan."));
    sandbox.run(&["collapse", "--all"]).exits(0);
    let (text, page) =
        (sandbox.read(SOWING), "collapsed/phase-1-sowing/1-m-old-hand/1-m-old-hand.md");
    assert!(text.contains("critics: \"1-m-old-hand/1-m-old-hand.md\""), "{text}");
    assert!(text.contains("## Critics") && text.contains("### Old Hand"), "{text}");
    edit(&sandbox, page, "Never praise", "Praise");
    sandbox.run(&["collapse", "--check"]).exits(1).says("Never praise a plan.");
}

#[test]
fn a_source_that_is_mostly_rules_keeps_them_on_its_page() {
    let rules: String = (0..80).map(|peg| format!("- Never reuse peg number {peg}.\n")).collect();
    let sandbox = laundry(("", "Never boil wool."), ("", &rules));
    sandbox.run(&MERGE).exits(0).says("81 constraints");
    let text = sandbox.read(LAUNDRY);
    assert!(
        text.contains("Never boil wool.")
            && text.contains("80 constraints")
            && !text.contains("peg")
    );
    edit(&sandbox, "collapsed/laundry/line-dry/line-dry.md", "- Never reuse peg number 7.\n", "");
    sandbox.run(&["collapse", "--check"]).exits(1).says("number 7.");
}

#[test]
fn a_waiver_is_on_record_and_survives_moved_lines() {
    let sandbox = garden();
    sandbox.run(&["collapse", "--all"]).exits(0);
    edit(&sandbox, SOWING, "- Naming a brand\n", "");
    let line =
        sandbox.read(TESTER).lines().position(|line| line == "- Naming a brand").unwrap() + 1;
    let waive =
        |place: &str| sandbox.run(&["collapse", "--waive", place, "--reason", "We sell one"]);
    waive(&format!("{TESTER}:5")).exits(2).says("traces nothing");
    waive("skills/1-2-bed-planner/SKILL.md:12").exits(2).says("SKILL.md:12:24: A plan needs");
    waive(&format!("{TESTER}:{line}")).exits(0).says("1 waiver");
    assert!(sandbox.read("collapsed/CATALOG.md").contains("We sell one"));

    edit(&sandbox, TESTER, "## Role", "Good morning.\n\n## Role");
    sandbox.run(&["collapse", "--check"]).exits(0);
    sandbox.run(&["collapse", "--all", "--force"]).exits(0);
    let page = sandbox.read("collapsed/phase-1-sowing/1-1-soil-tester/1-1-soil-tester.md");
    assert!(
        page.contains("from:\n\n- Digging in frost") && !sandbox.read(SOWING).contains("brand")
    );

    edit(&sandbox, TESTER, "- Naming a brand\n", "");
    sandbox.run(&["collapse", "--all"]).exits(0).says("Dropped the waiver");
}

#[test]
fn the_frontmatter_names_no_command_that_is_gone() {
    let wash = "argument-hint: e.g. /hand-wash wool\nwhen_to_use: For sheets use `/line-dry`. See /line-dry/pegs.\n";
    let sandbox =
        laundry((wash, "```\n/hand-wash wool\n/line-dry sheet\n```"), ("", "Peg it out."));
    sandbox.run(&MERGE).exits(0);
    let text = sandbox.read(LAUNDRY);
    for wanted in ["e.g. /laundry wool", "use Line Dry. See /line-dry/pegs.", "a slash command"] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
    let page = sandbox.read("collapsed/laundry/hand-wash/hand-wash.md");
    assert!(page.contains("/laundry hand-wash wool\n/line-dry sheet"), "{page}");
}

#[test]
fn each_source_keeps_a_share_of_what_the_client_lists() {
    let key =
        |cloth: &str| format!("when_to_use: For {}and last of all lace.\n", cloth.repeat(150));
    let sandbox = laundry((&key("wool, "), "Soak it."), (&key("sheets, "), "Peg it out."));
    sandbox.run(&MERGE).exits(0);
    assert!(sandbox.read(LAUNDRY).contains("wool. For sheets, "));
    assert!(sandbox.read("collapsed/laundry/line-dry/line-dry.md").contains("lace"));
    sandbox.run(&["collapsed", "--strict"]).exits(0);
}

#[test]
fn a_link_follows_a_heading_that_names_a_merged_skill() {
    let sandbox = laundry(("", "Soak it."), ("", "Peg it out."));
    let guide = "See [drying](#the-line-dry-skill).\n\n## The `line-dry` skill";
    sandbox.write("skills/fold/SKILL.md", skill("fold", guide));
    sandbox.run(&MERGE).exits(0);
    sandbox.run(&["package", "--name", "linen"]).exits(0);
    let text = sandbox.read("dist/plugins/linen/skills/fold/SKILL.md");
    assert!(text.contains("(#the-line-dry-part-of-the-laundry-skill)"), "{text}");
}

#[test]
fn a_closed_set_is_kept_whole_and_a_short_order_with_what_it_speaks_of() {
    let wash = "The heat is one of:\n\n- cold, which never fades\n- warm\n\n\
                Soak it in the tub. Do not empty the tub.";
    let sandbox = laundry(("", wash), ("", "Peg it out."));
    sandbox.run(&MERGE).exits(0);
    let text = sandbox.read(LAUNDRY);
    assert!(text.contains("- warm") && text.contains("Soak it in the tub."), "{text}");
}

#[test]
fn a_synthesizer_still_says_what_goes_into_a_row() {
    let sandbox = garden();
    let steps = "1. Read the notes.\n2. Join soil and light as `bed_plan`.";
    sandbox.write("skills/1-9-synthesizer/SKILL.md", skill("1-9-synthesizer", steps));
    sandbox.run(&["collapse", "--all"]).exits(0);
    let text = sandbox.read(SOWING);
    assert!(
        text.contains("Join soil and light as `bed_plan`.") && !text.contains("Read the notes")
    );
}
