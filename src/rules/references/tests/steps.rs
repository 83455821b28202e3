use super::Setting;

const RULE: &str = "step-drift";
const PATH: &str = "skills/bake/SKILL.md";

#[test]
fn one_stray_heading_between_right_ones_is_repaired() {
    Setting::of(&[]).repairs(
        RULE,
        PATH,
        &[
            "## Step 1: Mix\n## Step «4|2»: Rest\n## Step 3: Bake",
            "## Step 1: Mix\n## Step «3|2»: Rest\n## Step 3: Bake\nCool after Step 3.",
            "## Step «3|1»: Mix\n## Step 2: Rest\n## Step 3: Bake",
            "## Step 1: Mix\n## Step «1|2»: Rest\n## Step 3: Bake",
            "### 1. Mix\n### 2. Rest\n### «5|3». Bake\n### 4. Cool",
        ],
    );
}

#[test]
fn a_gap_or_a_repeat_may_be_a_lost_step() {
    Setting::of(&[]).reports(
        RULE,
        PATH,
        &[
            "## Step 1: Mix\n## Step 2: Rest\n## Step «2|3»: Bake",
            "## Step 0: Mix\n## Step «2|1»: Rest",
            "## Step 1: Mix\n## Step «3»: Rest\n## Step 4: Bake\nIf flat, repeat Step 3.",
            "## Step 1: Mix\n## Step 2: Rest\nThen go to Step «5».",
            "1. Mix.\n2. Rest.\n3. If it is flat, repeat step «6».",
        ],
    );
}

#[test]
fn other_ways_to_number_are_left_alone() {
    Setting::of(&[]).repairs(RULE, PATH, &[
        "## Rye\n### Step 1\n### Step 2\n## Wheat\n### Step 1\n### Step 2",
        "## Rye\n### Step 1\n### Step 2\n## Later\n### Step 3\n### Step 4",
        "## Step 1\n## Step 2\n## Step 1\n## Step 2",
        "## Step 1\n## Step 2a\n## Step 2b\n## Step 2.5\n## Steps 3-4\n## Step 5\n## Step 5 (continued)",
        "## Step 1\n**Step 2:** Rest.\n## Step 3",
        "## Step 1\n## Step 2\nFollow `intake.md` Step 9, then step 7 of the manual.\n```\nStep 8\n```",
        "## Step 1\n## Step 2\n1. a\n1. b\n1. c\n\nRepeat step 3.",
        "## 200. Fine\n## 2024. A year\n## 3. Third of a series",
    ]);
}
