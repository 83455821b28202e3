//! Clients' names, rosters and the portfolio table.

use super::{FIRST, json, run, small_library, started, submit};

#[test]
fn a_name_cannot_lead_outside() {
    let sandbox = small_library();
    assert_eq!(json(&sandbox, "init ../../Elm/Öl")["next"]["folder"], "engagements/elm-öl");
    for name in ["..", "''", "/", &"x".repeat(300)] {
        run(&sandbox, &format!("init {name}")).exits(2);
    }
    assert_eq!(sandbox.path("engagements").read_dir().unwrap().count(), 1);
}

#[test]
fn an_accent_stored_in_either_way_is_one_client() {
    let sandbox = small_library();
    run(&sandbox, "init Mo\u{308}we").exits(0);
    run(&sandbox, "init Möwe").exits(0).says("exists already");
    // The folder that the letter and its accent make when they are kept apart.
    std::fs::rename(sandbox.path("engagements/möwe"), sandbox.path("engagements/mo-we")).unwrap();
    for name in ["Möwe", "Mo\u{308}we"] {
        assert_eq!(json(&sandbox, &format!("init {name}"))["next"]["folder"], "engagements/mo-we");
    }
}

#[test]
fn two_names_do_not_share_a_folder() {
    let sandbox = small_library();
    run(&sandbox, "init 'A & B'").exits(0);
    let before = sandbox.contents();
    run(&sandbox, "init 'A & B'").exits(0).says("exists already");
    for line in ["init 'A + B'", "block 'A + B' --issue x --owner y"] {
        run(&sandbox, line).exits(2).says("would share engagements/a-b with \"A & B\"");
    }
    run(&sandbox, "next 'a & b'").exits(0);
    run(&sandbox, "next a-bb").exits(2).says("Did you mean `a-b`?");
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn one_bad_client_does_not_stop_a_batch() {
    let sandbox = started();
    submit(&sandbox, FIRST).exits(0);
    sandbox.write("engagements/ash/manifest.yaml", "engagement: [");
    sandbox.write("roster.csv", "\u{feff}Account Lead;Client\r\n;Ash\r\n;Oak\r\n;??\r\nNorth Lead;Elm, Ltd\r\n;Elm Ltd\r\n;Oak\r\n");
    let batch = run(&sandbox, "batch roster.csv --format json").exits(1).json();
    let rows = batch["engagements"].as_array().unwrap();
    let actions: Vec<&str> =
        rows.iter().map(|row| row["action"].as_str().unwrap_or("error")).collect();
    assert_eq!(actions, ["error", "approve", "error", "run", "error"]);
    assert_eq!(
        (&rows[3]["created"], &rows[3]["account_lead"]),
        (&true.into(), &"North Lead".into())
    );
    assert!(rows[4]["error"].as_str().unwrap().contains("\"Elm, Ltd\" on line 5"));
    run(&sandbox, "status")
        .exits(1)
        .says("ash error")
        .says("Elm, Ltd 1 run North Lead")
        .says("Oak 1 approve");
}

#[test]
fn the_status_page_hands_an_engagement_over() {
    let sandbox = started();
    super::pass(&sandbox, FIRST);
    run(&sandbox, "block oak --issue 'No figures' --owner Sponsor").exits(0);
    run(&sandbox, "status oak")
        .exits(0)
        .says("1 complete 0 passed 1 0.7 2 blocked")
        .says("Open blockers No figures (owner: Sponsor)")
        .says("phase-1-signoff Lead")
        .says("contract-0 contracts/contract-0.yaml")
        .says("$ caf-lint engagement unblock oak");
}
