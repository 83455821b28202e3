use super::{Library, assert_refused, texts};
use crate::support::{Sandbox, skill};

/// Three numbered skills among many others. `name` spells one from its number and its word.
fn library(name: fn(i32, &str) -> String, first: i32) -> Sandbox {
    let sandbox = Sandbox::new(&[("skills/5-whys/SKILL.md", &skill("5-whys", "Ask."))]);
    let mut readme = String::from("# Soap\n\n| No. | Skill |\n|---|---|\n");
    for (number, word) in (first..).zip(["melt", "pour", "cure"]) {
        let name = name(number, word);
        let digits: String = name.chars().filter(char::is_ascii_digit).collect();
        sandbox.write(
            &format!("skills/{name}/SKILL.md"),
            skill(&name, &format!("# Phase {digits}: {word}")),
        );
        readme += &format!("| {digits} | [{name}](skills/{name}/SKILL.md) |\n");
    }
    for other in
        ('a'..='z').flat_map(|letter| ["aid", "hint", "tip"].map(|word| format!("{word}-{letter}")))
    {
        sandbox.write(&format!("skills/{other}/SKILL.md"), skill(&other, "Help."));
    }
    sandbox.write("README.md", readme);
    sandbox
}

#[test]
fn numbers_in_names_shift_with_their_padding() {
    let styles: [fn(i32, &str) -> String; 3] = [
        |number, word| format!("{number:02}-{word}"),
        |number, word| format!("soap-{number:02}-{word}"),
        |number, word| format!("phase-{number}{}-{word}", if word == "pour" { "b" } else { "" }),
    ];
    for name in styles {
        let sandbox = library(name, 7);
        sandbox.run(&["migrate", "--shift", "2"]).exits(0);
        assert_eq!(texts(&sandbox), texts(&library(name, 9)));
        sandbox.run(&["migrate", "--map", "9=7,10=8,11=9"]).exits(0);
        assert_eq!(texts(&sandbox), texts(&library(name, 7)));
    }
}

#[test]
fn an_option_with_the_old_number_is_listed_and_two_series_need_a_choice() {
    let sandbox = library(|number, word| format!("{number:02}-{word}"), 1);
    sandbox.write("docs/use.md", "# Use\n\n```sh\nmake --phase 03\n```\n");
    for name in ["wrap-01-cut", "wrap-02-tie"] {
        sandbox.write(&format!("skills/{name}/SKILL.md"), skill(name, "Wrap."));
    }
    assert_refused(&sandbox, &["--shift=1"], "2 numbered series");
    assert_refused(&sandbox, &["--shift=-2", "--series=01-melt"], "cannot be numbered -1");
    sandbox
        .run(&["migrate", "--shift=1", "--series=01-melt"])
        .exits(0)
        .says("docs/use.md:4: 03 -> 04");
    assert!(sandbox.path("skills/04-cure").exists() && sandbox.path("skills/wrap-01-cut").exists());
}

#[test]
fn a_proven_item_proves_its_list() {
    let page = |first: i32| {
        let items = (first..).zip(["Clay Sourcing", "the dull part", "Form Making", "waiting"]);
        items.fold("# Guide\n\n".to_owned(), |page, (number, name)| {
            page + &format!("- Phase {number}: {name}\n")
        })
    };
    let sandbox = Library::flat(1).sandbox();
    sandbox.write("docs/guide.md", page(1));
    sandbox.run(&["migrate", "--shift", "1"]).exits(0);
    assert_eq!(sandbox.read("docs/guide.md"), page(2));
}

#[test]
fn a_phase_that_is_yet_to_be_done_is_not_the_past() {
    let page = |number: i32| format!("# Guide\n\nOnce Phase {number} is done, sweep up.\n");
    let sandbox = Library::flat(1).sandbox();
    sandbox.write("docs/guide.md", page(2));
    sandbox.run(&["migrate", "--shift", "1", "--unsafe-fixes"]).exits(0);
    assert_eq!(sandbox.read("docs/guide.md"), page(3));
}
