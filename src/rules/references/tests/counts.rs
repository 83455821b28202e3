use super::Setting;

pub const RULE: &str = "stale-count";

#[test]
fn totals_are_repaired_however_they_are_written() {
    Setting::bakery().repairs(RULE, "README.md", &[
        "A library of «9|12» skills.",
        "«Nine|Twelve» skills for bakers.",
        "«Nine|Twelve» skills make up this library.",
        "The kit ships **«9|12»** skills in «three|four» phases.",
        "«9|12» skills, «3|4» phases, one oven.",
        "There are «ten|twelve» skills, grouped into «3|4» phases.",
        "Install all «9|12» skills.",
        "This «9|12»-skill library follows a «three|four»-phase method.",
        "A toolkit of «9|12» kitchen skills.",
        "It has «9|12» skills in total.",
        "Each of the «9|12» skills does one job.",
        "Each of the «three|four» phases ends with a tasting.",
        "The work is divided into «3|4» phases.",
        "Bakehouse is «9|12» skills spread over «3|4» phases.",
        "![skills](https://img.shields.io/badge/skills-«9|12»-blue) ![p](https://img.shields.io/badge/phases-«3|4»-red)",
        "![«9|12» skills](https://img.shields.io/badge/«9|12»_skills-blue)",
        "**Total skills:** «9|12»",
        "- Skills: «9|12»\n- Phases: «3|4»",
        "**Skills:** «9|12» · **Phases:** «3|4»",
        "Number of skills: «9|12»",
        "Skills in this library: «9|12». Ask for more.",
        "---\nskill_count: «9|12»\ntotal_phases: «3|4»\n---",
        "| What | How many |\n|---|---|\n| Skills | «9|12» |\n| Phases | «3|4» |",
        "## Skills («9|12»)",
        "## The «three|four» phases",
        "## All «9|12» skills",
        "# Bakehouse («9|12» skills)",
        "```\nbakehouse/\n├── skills/   # «9|12» skills\n└── docs/\n```",
        "Version 4 of the library has «9|12» skills.",
        "The library holds «9|12» skills. You can read 9 pages a day, and «9|12» skills fit in a week.",
    ]);
}

#[test]
fn a_phase_or_the_council_is_counted_by_itself() {
    Setting::bakery().repairs(RULE, "README.md", &[
        "## Phase 1: Ingredient Checks («2|4» skills)",
        "## Ingredient Checks — «two|four» skills",
        "## Mixing & Proofing («2|3»)",
        "Mixing & Proofing, once we reach Phase 1, has «2|3» skills.",
        "## Phase 3: Baking («1 skill|2 skills»)",
        "## Council («2 skills|1 skill»)",
        "- **Phase 2, Mixing and Proofing** («5|3» skills): from flour to dough",
        "- Baking: «3|2» skills\n- Shop Floor: 2 skills",
        "1. Ingredient Checks («3|4» skills)\n2. Mixing and Proofing (3 skills)",
        "Phase 1 has «three|four» skills and Phase 2 has «two|three» skills.",
        "Run the «3|4» skills of Phase 1 together.",
        "Run all «three|four» Phase 1 skills.",
        "Run the «three|two» Baking skills.",
        "## Phase 1: Ingredient Checks\n\nThis phase has «3|4» skills.",
        "## Phase 1: Ingredient Checks\n\n**Skills:** «3|4»",
        "## Phase 1: Ingredient Checks\n\n«Three|Four» skills. They run side by side.",
        "| Phase | Skill count |\n|---|---|\n| 1 | «3|4» |\n| 2 | 3 |\n| **Total** | **«9|12»** |",
        "| Stage | # Skills | Lead |\n|---|---|---|\n| Baking | «5|2» | Baker |",
        "| Skills | Phase |\n|---|---|\n| «5|2» | Baking |",
        "| Phase | Size |\n|---|---|\n| Shop Floor | «3|2» skills |",
        "```mermaid\ngraph LR\n  A[\"Phase 1: Ingredient Checks<br/>«2|4» skills\"]\n```",
    ]);
}

#[test]
fn parts_limits_and_the_past_are_left_alone() {
    Setting::bakery().repairs(RULE, "README.md", &[
        "Stop after the first 3 phases, or the last 10 skills.",
        "At least 9 skills must report. Only 10 skills read files. About 11 skills are short.",
        "It copes with 10+ skills, 8-10 skills a day or ~10 skills an hour.",
        "Ten skills use Grep. Most people get through 9 skills.",
        "9 of the 12 skills are leaves, and the other 3 skills gather.",
        "The library has 11 skills plus the council.",
        "The library has 11 phase skills and 9 leaf skills.",
        "A pack of 10 skills fits in context.",
"Our sister library has 20 skills. Install a subset of 10 skills.",
        "There are 11 skills in the phases. All 11 skills outside the council write files.",
        "The 10 skills you use most are starred, as are the 9 skills of a good baker.",
        "It has «9|12» skills in «3|4» phases. Three phases need an oven.",
        "Breads (9 skills)",
        "A client may plan a three-phase rollout, or use a two-phase commit.",
        "The shop opens in three phases.",
        "Three phases need an oven.",
        "A rush order skips the three phases after planning.",
        "The three skills below share a timer.",
        "Version 3 had 9 skills in 3 phases.",
        "It holds «9|12» skills. It began with 9 skills, and is up from 9 skills.",
        "Phase 1 has three skills and a synthesizer.",
        "In v3 the library held 9 skills.",
        "The library grew from 9 skills to 12 skills.",
        "## 1.2.0\n\nThe library has 9 skills.",
        "Phase 1 needs 3 skills to agree. Phase 2 skills are slow.",
        "Phase 1 has 2 skills that weigh things.",
        "## Phase 1: Ingredient Checks\n\nStart with 2 skills. If all 3 skills above agree, go on.",
        "| Phase | Skills required |\n|---|---|\n| 1 | 2 |",
        "| Team | Skills |\n|---|---|\n| Night shift | 9 |",
        "<!-- caf-lint:catalog:start -->\nA library of 9 skills.\n<!-- caf-lint:catalog:end -->",
    ]);
    Setting::bakery().repairs(RULE, "CHANGELOG.md", &["A library of 9 skills."]);
}

#[test]
fn a_skill_is_judged_only_where_it_speaks_of_the_library() {
    Setting::bakery().repairs(
        RULE,
        "skills/2-1-dough-mixer/SKILL.md",
        &[
            "This is one of «9|12» skills in the library.",
            "This is one of the library's «9|12» skills.",
            "It is part of a «three|four»-phase framework.",
            "A new baker learns all 9 skills of the trade.",
            "Mix in three phases. The three phases are slow, fast and rest.",
            "Read the 2 skills in Phase 1 that weigh flour.",
        ],
    );
}

#[test]
fn plugins_are_counted_one_by_one() {
    let shop = Setting::of(&[
        "plugins/rye-bread/skills/a",
        "plugins/rye-bread/skills/b",
        "plugins/cakes/skills/c",
        "plugins/cakes/skills/d",
        "plugins/cakes/skills/e",
        ".claude/skills/release",
    ]);
    shop.repairs(
        RULE,
        "README.md",
        &[
            "A marketplace of «4|5» skills.",
            "A marketplace of 6 skills.",
            "### Rye Bread («3|2» skills)",
            "| Plugin | Skills |\n|---|---|\n| `cakes` | «2|3» |",
            "```\nplugins/\n├── cakes/\n│   ├── agents/\n│   └── skills/  # «2|3» skills\n```",
        ],
    );
    shop.repairs(
        RULE,
        "plugins/cakes/.claude-plugin/plugin.json",
        &[r#"{"name": "cakes", "description": "«2|3» skills for cakes"}"#],
    );
    shop.repairs(RULE, ".claude-plugin/marketplace.json", &[
        r#"{"plugins": [{"name": "cakes", "source": "./plugins/cakes", "description": "Cakes: «2|3» skills"}]}"#,
        r#"{"plugins": [{"name": "pies", "source": {"repo": "a/b"}, "description": "A pack of 4 skills"}]}"#,
    ]);
}

#[test]
fn a_heading_that_disagrees_with_its_own_list_is_only_likely_wrong() {
    let text = "## Night work («3» skills)\n\n- `2-2-fold-timer`\n- `3-1-oven-loader`\n";
    Setting::bakery().reports(RULE, "README.md", &[text]);
}
