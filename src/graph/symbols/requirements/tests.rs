use super::Requirements;
use crate::syntax::Document;

fn read(opening: &str, section: &str) -> Requirements {
    let text = format!("# Contracts\n\n{opening}\n\n## Contract 1: Phase 2 → Phase 3\n\n{section}");
    let doc = Document::new(text);
    Requirements::read(&doc, &doc.markdown().headings[1].section)
}

/// The keys, with `!` after those that pass unchanged.
fn keys(found: &Requirements) -> String {
    let kinds = found.information.iter();
    let keys = kinds.map(|kind| format!("{}{}", kind.key, if kind.unchanged { "!" } else { "" }));
    keys.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_form_gives_the_same_information() {
    let forms = [
        "| Information | Holds | Passes unchanged |\n|-|-|-|\n| `site_list` | Sites | no |\n| Tariff rules | Rules | yes |\n",
        "| # | Field | Required | Notes |\n|-|-|-|-|\n| 1 | Site list | yes | |\n| 2 | Photos | no | |\n| 3 | Tariff rules | yes | Immutable |\n",
        "| Key | Value |\n|-|-|\n| From | Phase 2 |\n| Carries | site list, tariff rules |\n\nTariff rules go on unchanged.\n",
        "- **From:** Phase 2\n- **To:** Phase 3\n- **Site list**: every depot\n  - by region\n- `tariff_rules` (unchanged)\n",
        "Checks:\n\n- Somebody has read it\n\nRequired:\n\n1. The site list\n\nPassed on unchanged:\n\n- Tariff rules\n\nOptional:\n\n- Photos\n",
        "- From: Phase 2\n- Carries:\n  - site list\n  - tariff rules - copied verbatim\n",
        "Carries the site list (depots, yards), tariff\nrules and provenance. The tariff rules stay untouched.\n\n- Read it aloud\n",
        "It must contain a site list and tariff rules, old ones included. Tariff rules are immutable.\n",
        "```yaml\ncontract: 1\nfrom_phase: 2\nrequired_fields: [site_list, tariff_rules]\nunchanged: [tariff_rules]\n```\n",
        "```yaml\ncontract_1:\n  site_list: []\n  tariff-rules: passed on unchanged\n  confidence: 0.82\n```\n",
    ];
    for form in forms {
        assert_eq!(keys(&read("", form)), "site_list tariff_rules!", "{form}");
        assert_eq!(keys(&read("", &form.replace('\n', "\r\n"))), "site_list tariff_rules!");
    }
}

#[test]
fn the_opening_may_say_what_passes_unchanged() {
    let found = read("Tariff rules pass downstream unchanged.", "Carries sites and tariff rules.");
    assert_eq!(keys(&found), "sites tariff_rules!");
}

#[test]
fn a_section_about_the_contract_itself_asks_for_nothing() {
    let found = read("", "```yaml\ncontract: 1\nto_phase: 3\nmin_completeness: 0.85\n```\n");
    assert_eq!((keys(&found).as_str(), found.min_completeness), ("", Some(0.85)));
}

#[test]
fn gate_rules_are_read_in_any_letter_case() {
    use super::Clause::{Covers, OneOf, Required, Unread};
    let rule = "Required.; Covers `Site list`; `state` is one of `open` or `shut`; be nice";
    let found = read("", &format!("| Information | GATE RULES |\n|-|-|\n| Depots | {rule} |\n"));
    let states = OneOf { fields: vec!["state".into()], values: vec!["open".into(), "shut".into()] };
    let expected = [Required, Covers("site_list".into()), states, Unread("be nice".into())];
    assert_eq!(found.information[0].rules.clauses, expected);
    assert_eq!(found.information[0].description, "");
}

#[test]
fn a_sample_value_is_not_a_floor() {
    let found = read("", "Completeness of at least 80%.\n\n```yaml\nconfidence: 0.82\n```\n");
    assert_eq!((found.min_completeness, found.min_confidence), (Some(0.8), None));
}
