//! Deliverables in each format.

use super::{FIRST, advance_to, declaring, json, run, submit};

const SHEET: &str = "deliverables:\n  sheet:\n    title: Sheet\n    sections:\n      \
    - {title: Goal, show: goal}\n      - {title: Lines, show: scope, total: [days]}\n      \
    - {title: Plan, show: plan}\n";

#[test]
fn the_reference_method_delivers_four_documents() {
    let sandbox = advance_to(7);
    for (name, content) in [
        ("handover", "**Verdict:** Proceed on conditions"),
        ("solution-approach", "| Stage | Weeks | Result |"),
        ("estimate-sheet", "| **63** | **96** | **70,100** | **106,600** |"),
        ("build-manifest", "## Results Nothing has been measured yet."),
    ] {
        let report = run(&sandbox, &format!("report oak {name}")).exits(0).says(content);
        assert!(
            !report.stdout.contains("Draft.") && report.stdout.contains("approved by Account Lead")
        );
    }
    run(&sandbox, "report oak estimate").exits(2).says("Did you mean `estimate-sheet`?");
    run(&sandbox, "next oak --format html").exits(2).says("only `report`");
}

#[test]
fn unapproved_content_is_a_draft_in_every_format() {
    let sandbox = declaring(SHEET);
    submit(&sandbox, FIRST).exits(0);
    let marked = |format| {
        let report = run(&sandbox, &format!("report oak sheet --format {format}")).exits(0);
        assert!(report.stdout.contains("Fewer refunds") && !report.stdout.contains("Plan"));
        report.stdout.contains("Draft.")
    };
    assert_eq!(["markdown", "html", "csv"].map(marked), [true; 3]);
    run(&sandbox, "approve oak --by Lead").exits(0);
    assert_eq!(["markdown", "html", "csv"].map(marked), [false; 3]);
    assert_eq!(json(&sandbox, "report oak sheet")["parts"][0]["draft"], false);
}

#[test]
fn a_clients_text_stays_text() {
    let sandbox = declaring(SHEET);
    let lines = "[{'=work': '=1+1', days: -1500.5}, {'=work': 'a | [b](c);@d', days: 2}]";
    let contract = FIRST.replace("Returns", lines).replace("Fewer refunds", "'# <b>\"A\" & B</b>'");
    submit(&sandbox, &contract).exits(0);
    let report = |format| run(&sandbox, &format!("report oak sheet --format {format}")).exits(0);
    report("markdown").says(r#"\# \<b>"A" & B\</b>"#).says(r"| a \| \[b\](c);@d | 2 |");
    report("html").says("<p># &lt;b&gt;\"A\" &amp; B&lt;/b&gt;</p>").says("-1,498.5");
    let sheet = report("csv").stdout;
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes());
    let rows: Vec<csv::StringRecord> = rows.into_records().map(Result::unwrap).collect();
    for row in
        [["'=work", "Days"], ["'=1+1", "-1500.5"], ["a | [b](c);'@d", "2"], ["Total", "-1498.5"]]
    {
        assert!(rows.iter().any(|found| found.iter().eq(row)), "{row:?} in {sheet}");
    }
}

#[test]
fn a_misspelt_declaration_is_refused() {
    let sandbox = declaring(SHEET);
    sandbox.write("engagement.yaml", SHEET.replace("show: goal", "show: gaol.text"));
    run(&sandbox, "next oak --library .").exits(2).says("Did you mean `goal`?");
    sandbox.write("engagement.yaml", SHEET.replace("show: goal", "shows: goal"));
    run(&sandbox, "next oak --library .").exits(2).says("engagement.yaml:5");
}
