use crate::check::testing::{fixed, flagged, messages, skill};

const OWN: &str = "skills/1-1-soil-sampler/SKILL.md";
const TAXONOMY: &str = "| Phase | Name |\n|---|---|\n| 1 | Site Survey |\n| 2 | Planting & Staking |\n| 3 | Harvest |\n";

/// Runs the rule on an orchard library in which `path` holds `text`.
fn with<T>(path: &str, text: &str, run: impl Fn(&str, &[(&str, &str)]) -> T) -> T {
    let names = ["1-1-soil-sampler", "2a-4-row-planner", "3-1-yield-counter"];
    let skills = names.map(|name| (format!("skills/{name}/SKILL.md"), skill(name, "")));
    let mut files = vec![(path, text), ("docs/phases.md", TAXONOMY)];
    files.extend(
        skills
            .iter()
            .filter(|(other, _)| other != path)
            .map(|(path, text)| (path.as_str(), text.as_str())),
    );
    run("phase-drift", &files)
}

fn repaired(path: &str, text: &str) -> String {
    with(path, text, |rule, files| fixed(rule, files, false))
}

const SHIFT: (&str, &str) = ("caf-lint.toml", "migration.shift = 2");

fn repaired_after_shift(path: &str, text: &str) -> String {
    with(path, text, |rule, files| fixed(rule, &[files, &[SHIFT]].concat(), false))
}

#[test]
fn a_skill_that_misnumbers_itself_is_repaired() {
    for body in [
        "# N.1 Soil Sampler",
        "# Soil Sampler (Phase N)",
        "# Soil Sampler\n\nPhase N (N.1)",
        "# Soil Sampler\n\n**Phase:** N · **Skill ID:** N.1",
        "# Soil Sampler\n\n| Field | Value |\n|---|---|\n| Phase | Phase N |",
        "# Soil Sampler\n\n## Overview\n\nPhase N (N.1)\n\nDigs.",
        "## Role\n\n> You are the Phase N sampling agent.",
        "# A\n## B\n## C\n```yaml\noutput:\n  skill_id: \"N.1\"\n  phase: N\n```",
        "# A\n## Output\n```json\n{\n  \"phase\": N\n}\n```",
    ] {
        let text = |number| skill("1-1-soil-sampler", &body.replace('N', number));
        for wrong in ["3", "-1"] {
            assert_eq!(repaired(OWN, &text(wrong)), text("1"));
        }
    }
}

#[test]
fn a_number_follows_the_name_beside_it() {
    for text in [
        "## Phase N: Planting and Staking",
        "It ends in Phase N (Planting & Staking).",
        "It ends in Phase N / Planting & Staking.",
        "It ends in Planting & Staking (Ph. N).",
        "> PN · Planting & Staking · foreman",
        "Planting & Staking (Phase N) comes next.",
        "| Phase | Name |\n|---|---|\n| **N** | Planting & Staking |",
        "Ask NA.4 Row Planner, or [Row Planner](x.md) (NA.4).",
        "| ID | Skill |\n|---|---|\n| NA.4 | Row Planner |",
    ] {
        let text = |number| text.replace("Name", "name").replace('N', number);
        assert_eq!(repaired("README.md", &text("0")), text("2"));
    }
}

#[test]
fn other_phases_and_other_numbers_are_left_alone() {
    for body in [
        "# Soil Sampler\n\nPhase 3 (3.1) consumes this.",
        "# Soil Sampler\n\n## Check the Phase 2 output",
        "# Soil Sampler\n\n## Phase 1: Dig\n## Phase 2: Harvest\n## Phase 4: Label\n\nRepeat Phase 4.",
        "The grower's Phase 2 plan and the client's \"Phase 9 rollout\" differ from Phase 8 of their lease.",
        "This was Phase 0 (Site Survey), formerly -1.1 Soil Sampler.",
        "You are the check on the Phase 3 agents.",
        "Needs Python 3.1 and 3.1 litres.",
        "```yaml\ninput:\n  phase: 3\n  skill_id: \"3.1\"\noutput:\n  next_phase: 2\n  plan:\n    - phase: 3\n```",
    ] {
        assert_eq!(with(OWN, &skill("1-1-soil-sampler", body), flagged), [""; 0], "{body}");
    }
}

#[test]
fn a_one_word_name_is_repaired_only_when_a_shift_confirms_it() {
    assert_eq!(with("README.md", "See Phase 1: Harvest.", flagged), ["1"]);
    assert_eq!(repaired("README.md", "See Phase 1: Harvest."), "See Phase 1: Harvest.");
    let confirmed =
        "See Phase 1: Harvest. Phase 3 (Site Survey) precedes Phase 0 (Planting & Staking).";
    assert_eq!(
        repaired("README.md", confirmed),
        "See Phase 3: Harvest. Phase 1 (Site Survey) precedes Phase 2 (Planting & Staking)."
    );
}

#[test]
fn a_bare_phase_that_does_not_exist_has_no_fix() {
    let text = skill("1-1-soil-sampler", "The map is read again in Phase 5.");
    assert_eq!(with(OWN, &text, messages), ["the library has no phase 5"]);
    assert_eq!(with(OWN, &text, |rule, files| fixed(rule, files, true)), text);
}

#[test]
fn frontmatter_against_its_folder_is_one_finding() {
    let text = "---\nname: 1-1-soil-sampler\nphase: 3\n---\n# 1.1 Soil Sampler\n\nYou are the Phase 1 agent.\n";
    assert_eq!(with(OWN, text, flagged), ["3"]);
    assert_eq!(repaired(OWN, text), text);
}

#[test]
fn a_taxonomy_left_behind_follows_the_skills() {
    let stale =
        TAXONOMY.replace("| 1 |", "| -1 |").replace("| 2 |", "| 0 |").replace("| 3 |", "| 1 |");
    let skills = ["1-1-a", "2-1-b", "3-1-c"]
        .map(|name| (format!("skills/{name}/SKILL.md"), skill(name, "")));
    let mut files = vec![("docs/phases.md", stale.as_str())];
    files.extend(skills.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    assert_eq!(fixed("phase-drift", &files, false), TAXONOMY);
}

#[test]
fn a_loose_self_reference_counts_only_when_the_shift_explains_it() {
    let text = |number: &str| {
        skill(
            "1-1-soil-sampler",
            &format!("# A\n## B\n## C\nAct as the sampling lead for Phase {number}."),
        )
    };
    let shifted = |number| repaired_after_shift(OWN, &text(number));
    assert_eq!(shifted("3"), text("1"));
    assert_eq!(shifted("2"), text("2"));
    assert_eq!(repaired(OWN, &text("3")), text("3"));
}

#[test]
fn a_shift_confirms_the_many_ways_a_skill_places_itself() {
    for body in [
        "_Orchard skill @.1_",
        "## B\n## C\nAct as the survey team's Phase @ lead.",
        "## B\n## C\nYou are the Soil Sampler, a Phase @ agent.",
        "## B\n## C\nYour job in Phase @ is to dig. It is the first skill in Phase @.",
        "## B\n## C\nKeep in mind at all times that you are the\nPhase @ agent.",
        "## B\n## Schema\n```yaml\nsample:\n  skill_id: @.1\n  phase: @\n```",
    ] {
        let text =
            |number| skill("1-1-soil-sampler", &format!("# A\n\n{}", body.replace('@', number)));
        assert_eq!(repaired_after_shift(OWN, &text("3")), text("1"));
    }
}

#[test]
fn a_skill_that_speaks_of_another_phase_is_spared_even_by_the_shift() {
    for body in [
        "As a result Phase 3 waits. As a rule, Phase 3 wants one map. This is why Phase 3 matters. This is a Phase 3 concern.",
        "You are given the Phase 3 forecast. You are writing for Phase 3 readers.",
        "You are the Phase 3 team's only source. This skill is a Phase 3 prerequisite.",
        "Never act as the Phase 3 agent. If you are a Phase 3 skill, stop.",
        "Act as a Phase 3 picker would. This skill starts Phase 3 preparations.",
        "Phase 3 (3.1)\nconsumes the map.",
        "The vendor says \"Phase 9\". The mill's Phase 8 annex is late.",
        "## Hand-off\n```yaml\nmessage:\n  skill_id: \"3.1\"\n  phase: 3\n```",
    ] {
        let text = skill("1-1-soil-sampler", &format!("# A\n## B\n## C\n{body}"));
        let found = with(OWN, &text, |rule, files| flagged(rule, &[files, &[SHIFT]].concat()));
        assert_eq!(found, [""; 0], "{body}");
    }
}

#[test]
fn wrapped_names_and_members_show_which_phase_is_meant() {
    for text in [
        "It ends in Phase @\n(Planting and\nStaking).",
        "Ask the Row\nPlanner skill [@A.4].",
        "Phases 1 (Site Survey) and @ (Planting & Staking) overlap.",
        "Ask skill @A.4, Row Planner.",
        "Ask the Phase @ Row Planner.",
        "## Phase @\n\n- `2a-4-row-planner`",
        "| Phase | Skills |\n|---|---|\n| @ | Row Planner |",
        "```yaml\nnext:\n  phase: @\n  name: Planting & Staking\n```",
    ] {
        let text = |number| text.replace('@', number);
        assert_eq!(repaired_after_shift("README.md", &text("0")), text("2"));
    }
}

#[test]
fn a_list_of_the_phases_need_not_say_phase() {
    for layout in [
        "## <. Site Survey\n## =. Planting & Staking\n## >. Harvest\n",
        "| Stage | No. |\n|---|---|\n| Site Survey | < |\n| Planting & Staking | = |\n| Harvest | > |\n",
    ] {
        let text = |[a, b, c]: [&str; 3]| layout.replace('<', a).replace('=', b).replace('>', c);
        assert_eq!(
            repaired_after_shift("README.md", &text(["3", "4", "5"])),
            text(["1", "2", "3"])
        );
    }
}

#[test]
fn without_a_taxonomy_names_come_from_an_overview_or_from_the_skills() {
    let note = |number| skill("1-1-a", &format!("Ends in Phase {number} (Fruit Picking)."));
    let overview = "## Phase 1: Site Survey\n## Phase 2: Row Planting\n## Phase 3: Fruit Picking\n";
    let stale = overview.replace('1', "0").replace('2', "1").replace('3', "2");
    let roadmap = format!("# Roadmap\n{overview}");
    let named = "---\nname: 3-1-c\nphase_name: Fruit Picking\n---\n";
    for (source, expected) in [
        (("docs/year.md", overview), 3),
        (("README.md", &stale), 3),
        (("skills/3-2-d/SKILL.md", named), 3),
        (("README.md", &roadmap), 2),
    ] {
        let (wrong, b, c) = (note(2), skill("2-1-b", ""), skill("3-1-c", ""));
        let files = [
            ("skills/1-1-a/SKILL.md", wrong.as_str()),
            ("skills/2-1-b/SKILL.md", &b),
            ("skills/3-1-c/SKILL.md", &c),
            source,
        ];
        assert_eq!(fixed("phase-drift", &files, false), note(expected), "{source:?}");
    }
}

#[test]
fn a_priority_is_no_phase() {
    let text = "- P1: Harvest\n- P9 faults come first.\n- P1 Row Planner";
    assert_eq!(repaired_after_shift("README.md", text), text);
    assert_eq!(with("README.md", text, flagged), [""; 0]);
}

/// Runs `run` on skills called `names`, in phases 1, 1 and 2, of which the first is `text`.
fn among<T>(
    names: [&str; 3],
    page: impl Fn(&str, &str) -> String,
    text: &str,
    run: impl Fn(&[(&str, &str)]) -> T,
) -> T {
    let paths = names.map(|name| format!("skills/{name}/SKILL.md"));
    let others = [page("1", "2"), page("2", "1")];
    run(&[(&paths[0], text), (&paths[1], &others[0]), (&paths[2], &others[1])])
}

#[test]
fn ids_may_be_declared_in_frontmatter() {
    let names = ["1-soil-sampler", "1-wind-gauge", "2-row-planner"];
    let head =
        |phase: &str, index: &str| format!("---\nphase: {phase}\nref: '{phase}.{index}'\n---\n");
    let body =
        "# Soil Sampler [N.1]\n\nAsk Wind Gauge [N.2].\n\n## Output\n\n```yaml\nref: 'N.1'\n```\n";
    let text = |number| head("1", "1") + &body.replace('N', number);
    let after = among(names, head, &text("3"), |files| fixed("phase-drift", files, false));
    assert_eq!(after, text("1"));
}

#[test]
fn prefixes_that_only_order_the_folders_are_no_phases() {
    let head = |phase: &str, _: &str| format!("---\nphase: {phase}\n---\n");
    let found = |names| among(names, head, &head("1", ""), |files| flagged("phase-drift", files));
    assert_eq!(found(["01-soil-sampler", "02-wind-gauge", "03-row-planner"]), [""; 0]);
}

#[test]
fn lettered_ids_go_by_the_librarys_own_word_for_a_skill() {
    let names = ["1-a-soil-sampler", "1-b-wind-gauge", "2-a-row-planner"];
    let title = |phase: &str, index: &str| {
        format!("# Sheet {phase}{}: Notes\n", if index == "1" { 'a' } else { 'b' })
    };
    let body =
        "# Sheet Na: Soil Sampler\n\nAsk Wind Gauge (sheet Nb) about plot 3a and shed (3b).\n";
    let text =
        |number| body.replace("Na", &format!("{number}a")).replace("Nb", &format!("{number}b"));
    let after = among(names, title, &text(3), |files| {
        fixed("phase-drift", &[files, &[SHIFT]].concat(), false)
    });
    assert_eq!(after, text(1));
}

#[test]
fn tags_schemas_and_wrapped_records_can_be_a_skills_own() {
    for body in [
        "# A\n\n**Runs in:** Phase N",
        "# A\n## B\n<role phase=\"N\">\nDig.\n</role>",
        "# A\n## Output\n```json\n{\n  \"properties\": {\n    \"phase\": { \"const\": N },\n    \"skill\": { \"const\": \"N.1\" }\n  }\n}\n```",
        "# A\n## What goes on record\n```yaml\nentry:\n  skill: \"N.1\"\n  phase: N\n```",
    ] {
        let text = |number| skill("1-1-soil-sampler", &body.replace('N', number));
        assert_eq!(repaired_after_shift(OWN, &text("3")), text("1"));
    }
}

#[test]
fn nested_records_and_old_quotations_are_not() {
    for body in [
        "# A\n## Output\n```json\n{ \"estate\": { \"phase\": 3 }, \"depth\": 2 }\n```",
        "# A\n## Builds on\n```yaml\nentry:\n  skill: \"3.1\"\n  phase: 3\n```",
        "# A\n## B\nOlder offers say \"Phase 3: Site Survey\".",
        "# A\n## B\nCite the job as \"Hill Farm Phase 9\".",
    ] {
        assert_eq!(with(OWN, &skill("1-1-soil-sampler", body), flagged), [""; 0], "{body}");
        let text = skill("1-1-soil-sampler", body);
        assert_eq!(repaired_after_shift(OWN, &text), text);
    }
}

#[test]
fn an_emoji_may_open_a_heading_of_the_taxonomy() {
    let taxonomy =
        ("docs/phases.md", "## 🌱 Phase 1 · Site Survey\n\n## 🍎 Phase 2 · Late Harvest\n");
    let after = fixed("phase-drift", &[("README.md", "Late Harvest (Phase 1)"), taxonomy], false);
    assert_eq!(after, "Late Harvest (Phase 2)");
}

/// The first skill after a fix, when each of three, in phases 1, 2 and 3, has `wording` and a number.
fn repaired_by_habit(wording: &str, numbers: [i32; 3]) -> String {
    let names = ["1-1-soil-sampler", "2-1-row-planner", "3-1-yield-counter"];
    let paths = names.map(|name| format!("skills/{name}/SKILL.md"));
    let texts =
        numbers.map(|number| format!("# A\n## B\n## C\n{wording} phase {number}, as ever."));
    let files = paths.iter().zip(&texts).map(|(path, text)| (path.as_str(), text.as_str()));
    fixed("phase-drift", &files.chain([SHIFT]).collect::<Vec<_>>(), false)
}

#[test]
fn wording_that_gives_every_skills_own_phase_is_learned() {
    assert!(repaired_by_habit("My bench is in", [3, 2, 1]).contains("phase 1,"));
    for numbers in [[3, 4, 5], [3, 3, 3], [3, 2, 4]] {
        assert!(repaired_by_habit("My bench is in", numbers).contains("phase 3,"), "{numbers:?}");
    }
    assert!(repaired_by_habit("My notes go to", [3, 2, 3]).contains("phase 3,"));
}

#[test]
fn a_column_that_gives_every_rows_phase_is_learned() {
    let table = |[a, b, c]: [i32; 3]| {
        let rows = format!("| Soil Sampler | Phase {a} |\n| Row Planner | Phase {b} |");
        format!("| Who | When |\n|---|---|\n{rows}\n| Yield Counter | Phase {c} |")
    };
    assert_eq!(repaired_after_shift("README.md", &table([3, 2, 1])), table([1, 2, 3]));
    assert_eq!(repaired_after_shift("README.md", &table([3, 3, 1])), table([3, 3, 1]));
}
