use super::Setting;

const RULE: &str = "broken-link";
const MIXER: &str = "skills/2-1-dough-mixer/SKILL.md";

fn bakery() -> Setting {
    Setting::bakery()
        .with(
            "skills/2-1-dough-mixer/references/wet doughs.md",
            "# Wet\n\n## Phase 2: Rest & fold\n",
        )
        .with("skills/2-1-dough-mixer/scripts/weigh.sh", "")
        .with("skills/3-1-oven-loader/references/heat.md", "")
        .with("docs/a/notes.md", "")
        .with("docs/b/notes.md", "")
}

#[test]
fn a_link_with_one_possible_target_is_repaired_in_its_own_style() {
    bakery().repairs(
        RULE,
        MIXER,
        &[
            "[Oven](«../../phase1/1-1-oven-loader|../3-1-oven-loader»/SKILL.md#top \"title\")",
            "[Notes](«../../../|../../»docs/a/notes.md)",
            "[Oven](«../../../phase-1/-1-1-flour-grader|../1-1-flour-grader»/)",
            "[Oven](../«1a|3a»-2-steam-setter)",
            "[oven]: ../«5|3»-1-oven-loader/references/heat.md",
            "<a href=\"../«5|3»-1-oven-loader/SKILL.md\">Oven</a>",
            "[Wet](./«References|references»/wet%20doughs.md)",
            "[«|../../»docs/PHASE_TAXONOMY.md](«|../../»docs/PHASE_TAXONOMY.md)",
            "[Rest](references/wet%20doughs.md#phase-«0|2»-rest--fold)",
            "Read `skills/«phase1/1|3»-1-oven-loader/SKILL.md`.",
            "Read skills/«phase1/1|3»-1-oven-loader/SKILL.md.",
            "Read `«1|3»-1-oven-loader/SKILL.md`.",
            "Read `../«1|3»-1-oven-loader/references/heat.md`.",
            "```sh\ncat ${CLAUDE_PLUGIN_ROOT}/skills/«1|3»-1-oven-loader/SKILL.md\n```",
        ],
    );
    bakery().repairs(RULE, "CHANGELOG.md", &[
        "Added [it](skills/«1|3»-1-oven-loader/SKILL.md), once at `skills/1-1-oven-loader/SKILL.md`.",
    ]);
    bakery().repairs(
        RULE,
        "README.md",
        &[
            "```\nskills/\n├── «1|3»-1-oven-loader/SKILL.md\n```",
            "Copy `skills/«phase1/1|3»-1-oven-loader/` first.",
        ],
    );
}

#[test]
fn a_link_with_no_target_or_two_is_only_reported() {
    bakery().reports(RULE, MIXER, &[
        "[Notes](«../../docs/notes.md»)",
        "[Heat](«references/heat.md»)",
        "![Loaf](«assets/loaf.png»)",
        "[Gone](«../9-9-cake-icer/SKILL.md»)",
        "See `«references/salt.md»` and `«scripts/knead.sh»`.",
        "[Up](#«nowhere»)",
        "[Wet](<«docs/wet doughs.md|references/wet doughs.md»>)",
        "[Phases](«../../PHASE_TAXONOMY.md|../../docs/PHASE_TAXONOMY.md»)",
        "Run `«scripts/old/weigh.sh|scripts/weigh.sh»`.",
        "Ask 3-1-oven-loader about [heat](«references/heat.md|../3-1-oven-loader/references/heat.md»).",
    ]);
}

#[test]
fn samples_outputs_and_other_places_are_left_alone() {
    bakery().repairs(RULE, MIXER, &[
        "[a](https://example.com/a.md) [b](mailto:a@example.com) [c](~/notes.md) [d](/pricing) [e](url)",
        "[a](path/to/page.md) [b]({{link}}) [c](../../../../issues) [d](wiki/ovens)",
        "Write `[title](missing.md)`, edit `src/cart.ts` and save the log to `references/log.md`.",
        "Fill in `templates/order.md` or `references/<topic>.md`.",
        "````md\n```\n[a](missing.md)\n```\n````",
        "```md\n```sh\nls\n```\n[a](missing.md)\n```",
        "<!-- <img src=\"missing.png\"> -->",
        "[a]({baseDir}/scripts/weigh.sh) and `${OUT}/report.md`",
        "## 🔥 Hot `oven`\n\n<a id=\"door\"></a>[a](#-hot-oven) [b](#hot-oven) [c](#door)",
        "See `references/heat.md` of 3-1-oven-loader.",
        "${NAME} is licensed as [here](LICENSE.md).",
"Results go to `out/1-1-oven-loader/result.json`.",
    ]);
    bakery().repairs(RULE, "skills/2-1-dough-mixer/assets/report.md", &["[Summary](summary.md)"]);
    bakery().repairs(RULE, "docs/archive/old.md", &["[Summary](summary.md)"]);
}
