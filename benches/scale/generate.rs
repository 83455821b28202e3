//! Libraries of any size for the benchmark.

use std::fs;
use std::io::Result;
use std::path::Path;

/// Writes an input of the given size into a folder.
pub type Generator = fn(&Path, usize) -> Result<()>;

const PHASES: usize = 7;
const SENTENCE: &str = "Phase 1 (Stage One Work) reads `1-1-task-a`, see [it](SKILL.md), at a confidence of 0.5 or more. ";

pub fn sound(folder: &Path, skills: usize) -> Result<()> {
    library(folder, skills, false)
}

/// One skill in ten has been through a careless +2.
pub fn damaged(folder: &Path, skills: usize) -> Result<()> {
    library(folder, skills, true)
}

pub fn huge_file(folder: &Path, bytes: usize) -> Result<()> {
    let section = format!(
        "## Notes\n\n{SENTENCE}\n\n| Part | Weight |\n|---|---|\n| One | 0.6 |\n| Two | 0.4 |\n\n"
    );
    with_appendix(folder, &section.repeat(bytes / section.len()))
}

/// With a finding in each ten thousand bytes.
pub fn huge_line(folder: &Path, bytes: usize) -> Result<()> {
    let stretch = SENTENCE.repeat(100) + "Stop when confidence is below 2.7. ";
    with_appendix(folder, &stretch.repeat(bytes / stretch.len()))
}

pub fn many_findings(folder: &Path, findings: usize) -> Result<()> {
    with_appendix(folder, &"- Stop when confidence is below 2.7.\n".repeat(findings))
}

pub fn dead_names(folder: &Path, skills: usize) -> Result<()> {
    (0..skills).try_for_each(|index| {
        let name = format!("task-{}", letters(index));
        let text = short_skill(&name, &format!("Then use the `{name}-next` skill."));
        write(folder, &format!("skills/{name}/SKILL.md"), &text)
    })
}

pub fn namesakes(folder: &Path, plugins: usize) -> Result<()> {
    (0..plugins).try_for_each(|index| {
        let (folder, manifest) =
            (folder.join(format!("plugins/p{index}")), format!(r#"{{"name": "p{index}"}}"#));
        write(&folder, ".claude-plugin/plugin.json", &manifest)?;
        write(&folder, "README.md", "# Skills\n\n- `audit`\n")?;
        write(&folder, "skills/audit/SKILL.md", &short_skill("audit", "Read the batch."))
    })
}

pub fn ignore_comments(folder: &Path, comments: usize) -> Result<()> {
    let stack = "<!-- caf-lint: ignore broken-link -->\n".repeat(comments);
    with_appendix(folder, &format!("{stack}[It](gone.md)"))
}

fn short_skill(name: &str, body: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: Reviews a batch. Use when it is ready.\n---\n\n{body}\n"
    )
}

fn with_appendix(folder: &Path, text: &str) -> Result<()> {
    sound(folder, PHASES)?;
    write(folder, &format!("skills/{}/SKILL.md", name(0)), &format!("{}\n{text}\n", skill(0, 0, 0)))
}

fn library(folder: &Path, skills: usize, is_damaged: bool) -> Result<()> {
    write(folder, "caf-lint.toml", "[migration]\nshift = 2\n")?;
    let ordinals = ["One", "Two", "Three", "Four", "Five", "Six", "Seven"].iter().zip(1..);
    let rows: String =
        ordinals.map(|(word, phase)| format!("| {phase} | Stage {word} Work |\n")).collect();
    write(folder, "docs/phases.md", &format!("| Phase | Name |\n|---|---|\n{rows}"))?;
    let list: String =
        (0..skills).map(|index| format!("- [{0}](skills/{0}/SKILL.md)\n", name(index))).collect();
    write(folder, "README.md", &format!("# Tasks\n\nThis library has {skills} skills.\n\n{list}"))?;
    (0..skills).try_for_each(|index| {
        let shift = if is_damaged && index % 10 == 0 { 2 } else { 0 };
        write(
            folder,
            &format!("skills/{}/SKILL.md", name(index)),
            &skill(index, (index + 1) % skills, shift),
        )
    })
}

fn letters(index: usize) -> String {
    index.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

fn name(index: usize) -> String {
    format!("{}-{}-task-{}", index % PHASES + 1, index / PHASES % 99 + 1, letters(index))
}

fn skill(index: usize, next: usize, shift: usize) -> String {
    let (own, next, phase) = (name(index), name(next), index % PHASES + 1 + shift);
    let overview = "The analyst reads what was collected, compares it with the plan and writes down each difference. ".repeat(12);
    format!(
        "---\nname: {own}\ndescription: Reviews batch {index}. Use when that batch is ready.\n---\n\n# Task\n\nPhase {phase}\n\n\
         ## Overview\n\n{overview}\nThe result goes to [the next task](../{next}/SKILL.md), `{next}`.\n\n\
         ## Hard Constraint\n\nBatch {index} must be returned when confidence is below {shift}.7.\n\n\
         This skill is PROHIBITED from:\n- Guessing a missing value in batch {index}\n\n\
         ## Produces\n\n- A review of batch {index}\n\n## Role Prompt\n\n> You are the Phase {phase} analyst.\n\n\
         ## Evaluation Criteria\n\n| Criterion | Weight |\n|---|---|\n| Care | {shift}.5 |\n| Speed | 0.3 |\n| Style | 0.2 |\n\n\
         ## Output\n\n```yaml\noutput:\n  phase: {phase}\n  confidence: {shift}.9\n```\n"
    )
}

fn write(folder: &Path, path: &str, text: &str) -> Result<()> {
    let path = folder.join(path);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}
