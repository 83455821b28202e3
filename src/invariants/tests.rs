use super::*;
use crate::change::splice;

/// Pieces that the parsers and scanners react to.
const PIECES: &str = include_str!("pieces.txt");

fn texts(seed: u64, count: usize) -> impl Iterator<Item = String> {
    let pieces: Vec<String> =
        PIECES.lines().map(|piece| piece.replace("\\n", "\n").replace('␣', " ")).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| {
        let opening =
            ["", "\u{feff}", "---\nname: 1-1-soil-sampler\n", "---\ndescription: Digs.\n---\n"]
                [random.usize(..4)];
        let pieces = (0..random.usize(1..40)).map(|_| {
            pieces[random.usize(..pieces.len())].clone() + ["", " ", " ", "\n"][random.usize(..4)]
        });
        opening.to_owned() + &pieces.collect::<String>()
    })
}

/// Everything about the findings that does not depend on byte offsets.
fn described(text: &str) -> Vec<String> {
    let library = library_around(text);
    let describe = |finding: Finding| {
        let file = library.file(finding.at.file);
        let fix = finding.fix.map(|fix| fix.safe);
        format!(
            "{}:{} {} {fix:?}",
            file.path,
            file.doc.line_number(finding.at.span.start),
            finding.rule
        )
    };
    findings(&library).into_iter().map(describe).collect()
}

#[test]
fn any_text_parses_and_scans() {
    texts(1, 2000).for_each(|text| parses(&text));
    texts(2, 300).for_each(|text| scans(&text));
}

#[test]
fn fixes_settle() {
    texts(3, 100).for_each(|text| settles(&text));
}

#[test]
fn any_text_can_be_refactored() {
    texts(7, 120).for_each(|text| refactors(&text));
}

#[test]
fn a_fix_changes_only_its_ranges() {
    let mut fixed = 0;
    for text in texts(4, 150) {
        let library = library_around(&text);
        let selection = Selection::new(&library, &["threshold-range".into()], &[]).unwrap();
        let readme = library.file_at("README.md").unwrap().id;
        let fixes =
            check::check(&library, &selection).into_iter().filter_map(|finding| finding.fix);
        let edits: Vec<_> =
            fixes.flat_map(|fix| fix.edits).filter(|(at, _)| at.file == readme).collect();
        let result = check::fix(library, &selection, true).unwrap();
        if result.applied.iter().filter(|fix| fix.path == "README.md").count() == edits.len() {
            let expected =
                splice(&text, edits.iter().map(|(at, new)| (at.span.clone(), new.as_str())));
            assert_eq!(result.library.file(readme).doc.text, expected);
            fixed += edits.len();
        }
    }
    assert!(fixed > 10);
}

#[test]
fn line_ends_make_no_difference() {
    for text in texts(5, 150) {
        assert_eq!(described(&text.replace('\n', "\r\n")), described(&text), "{text:?}");
    }
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    let pools =
        [1, 7].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for text in texts(6, 50) {
        let [one, many] = pools
            .each_ref()
            .map(|pool| pool.install(|| format!("{:?}", findings(&library_around(&text)))));
        assert_eq!(one, many);
    }
}
