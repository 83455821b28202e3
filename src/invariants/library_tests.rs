//! Tests that need no labels: change a library in a known way, and its findings must change as they
//! should. Each runs on seeded libraries and on the damaged fixture.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::change::ChangeSet;
use crate::check::{self, Selection};
use crate::commands::gate::identity;
use crate::english::Stance;
use crate::graph::names::Form;
use crate::graph::{Certainty, Graph, Library, Noun};
use crate::rules::{Finding, Severity};
use crate::syntax::{Context, Document};
use crate::{history, paths};

type Files = BTreeMap<String, String>;

const SENTENCES: &str = include_str!("sentences.txt");
const LIVE: [&str; 6] =
    ["cut-planks", "steam-ribs", "caulk-seams", "rig-mast", "sand-deck", "bend-frames"];
const DEAD: [&str; 3] = ["paint-hull", "oil-oars", "sew-sails"];

fn paragraph(random: &mut Rng) -> String {
    let sentences: Vec<&str> = SENTENCES.lines().collect();
    let chosen = (0..random.usize(1..4)).map(|_| sentences[random.usize(..sentences.len())]);
    let mut text = chosen.collect::<Vec<_>>().join(" ");
    for (slot, names) in [("LIVE", &LIVE[..]), ("DEAD", &DEAD[..])] {
        while text.contains(slot) {
            text = text.replacen(slot, names[random.usize(..names.len())], 1);
        }
    }
    text + "\n"
}

fn seeded(seed: u64) -> Files {
    let random = &mut Rng::with_seed(seed);
    let mut files = Files::new();
    for name in LIVE {
        let body = [paragraph(random), paragraph(random)].join("\n");
        let text = format!("---\nname: {name}\ndescription: Does the {name} job.\n---\n\n{body}");
        files.insert(format!("skills/{name}/SKILL.md"), text);
    }
    let list: String = LIVE.iter().map(|name| format!("- `{name}`: a job\n")).collect();
    let prose = paragraph(random).replace("../", "skills/");
    files.insert("README.md".into(), format!("# Boatyard\n\n{prose}\n{list}"));
    files.insert(".claude-plugin/plugin.json".into(), r#"{"name": "boatyard"}"#.into());
    files
}

fn libraries() -> impl Iterator<Item = Files> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/caf-v3");
    let fixture = Library::load(&root.canonicalize().unwrap()).unwrap();
    let texts = fixture.files.iter().map(|file| (file.path.clone(), file.doc.text.clone()));
    (0..8).map(seeded).chain([texts.collect()])
}

fn load(files: &Files) -> Library {
    Library::in_memory("/library", files).unwrap()
}

fn findings(library: &Library) -> Vec<Finding> {
    check::check(library, &Selection::configured(library).unwrap())
}

/// Each finding's identity and severity, and whether it has a safe fix.
fn verdicts(files: &Files) -> BTreeMap<(String, String, String), (Severity, bool)> {
    let library = load(files);
    let found = findings(&library);
    assert!(!found.is_empty());
    let judged = found.iter().map(|it| (it.severity, it.fix.as_ref().is_some_and(|fix| fix.safe)));
    identity::of(&library, &found)
        .into_iter()
        .map(|it| (it.path, it.text, it.id))
        .zip(judged)
        .collect()
}

/// Breaks the lines of paragraphs before plain words.
fn wrapped(text: &str, random: &mut Rng) -> String {
    let doc = Document::new(text);
    let may_break = |at: usize| {
        let word = text[at + 1..].split([' ', '\n']).next().unwrap_or_default();
        doc.context(at) == Context::Prose
            && doc.markdown().paragraph_at(at).is_some_and(|paragraph| paragraph.item.is_none())
            && !text[..at].ends_with([' ', '>'])
            && !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let respaced = text.char_indices().map(|(at, c)| match c {
        ' ' if random.u8(..3) == 0 && may_break(at) => '\n',
        c => c,
    });
    respaced.collect()
}

#[test]
fn wrapping_and_other_bullets_change_no_finding() {
    let random = &mut Rng::with_seed(1);
    for files in libraries() {
        let mut twin = files.clone();
        for (_, text) in twin.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
            *text = wrapped(text, random).replace("\n- `", "\n* `");
        }
        assert_ne!(twin, files);
        assert_eq!(verdicts(&twin), verdicts(&files));
    }
}

#[test]
fn an_unrelated_sentence_page_or_image_hides_nothing() {
    for files in libraries() {
        let mut more = files.clone();
        for (_, text) in more.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
            text.push_str("\nIf it rains, an old tarpaulin is a good example of a roof.\n");
        }
        for name in DEAD {
            more.insert(format!("pictures/{name}.png"), String::new());
            more.insert(format!("docs/{name}.md"), "# Weather\n\nIt rains.\n".into());
        }
        assert_eq!(verdicts(&more), verdicts(&files));
    }
}

#[test]
fn the_gate_reports_each_sure_reference_to_a_deleted_skill() {
    let mut checked = 0;
    for files in libraries() {
        let old = load(&files);
        let graph = Graph::new(&old);
        for skill in &old.skills {
            let mut rest = files.clone();
            rest.retain(|path, _| paths::below(path, &skill.folder).is_none());
            let now = load(&rest);
            let mut selection = Selection::configured(&now).unwrap();
            selection.gone = history::gone_since(&old, &now, "earlier");
            let found = check::check(&now, &selection);
            for file in now.files.iter().filter(|file| file.is_current_markdown()) {
                let was = old.file_at(&file.path).unwrap();
                let sure = graph.names(was).iter().filter(|name| {
                    name.certainty > Certainty::Possible
                        && name.form != Form::Declaration
                        && Some(name.to) == old.symbol_of(old.file(skill.file))
                        && graph.stance(was, &name.span) == Stance::Asserted
                });
                for name in sure {
                    let covers = |it: &Finding| {
                        it.at.file == file.id && it.at.span.contains(&name.span.start)
                    };
                    assert!(found.iter().any(covers), "{} in {}: {name:?}", skill.id, file.path);
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 100);
}

#[test]
fn a_mirror_for_another_client_adds_no_skill_and_no_finding() {
    for files in (0..8).map(seeded) {
        let mut mirrored = files.clone();
        let skills = files.iter().filter(|(path, _)| path.starts_with("skills/"));
        mirrored.extend(skills.map(|(path, text)| (format!(".agents/{path}"), text.clone())));
        assert_eq!(load(&mirrored).count_of(Noun::Skill), LIVE.len());
        assert_eq!(verdicts(&mirrored), verdicts(&files));
    }
}

#[test]
fn edits_in_memory_give_what_a_fresh_load_does() {
    let random = &mut Rng::with_seed(2);
    let mut files = seeded(9);
    let mut library = load(&files);
    for _ in 0..40 {
        let names = [&LIVE[..], &DEAD[..]].concat();
        let path = format!("skills/{}/SKILL.md", names[random.usize(..names.len())]);
        let before = files.remove(&path);
        let after =
            (random.u8(..4) > 0).then(|| before.clone().unwrap_or_default() + &paragraph(random));
        let mut changes = ChangeSet::new(&library.root);
        changes.replace(
            &path,
            before.as_deref().map(str::as_bytes),
            after.as_deref().map(str::as_bytes),
        );
        files.extend(after.map(|text| (path, text)));
        library = library.after(&changes).unwrap();
        assert_eq!(format!("{:?}", findings(&library)), format!("{:?}", findings(&load(&files))));
    }
}
