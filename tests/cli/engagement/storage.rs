//! Client data is never lost.

use std::process::{Child, Stdio};
use std::time::Instant;

use super::{FIRST, LOG, MANIFEST, json, run, small_library, stand, started, submit};
use crate::support::{Sandbox, contents};

fn spawn(sandbox: &Sandbox, args: &[&str]) -> Child {
    sandbox.command(&[&["engagement"], args].concat()).stdout(Stdio::null()).spawn().unwrap()
}

fn spawn_block(sandbox: &Sandbox, number: usize) -> Child {
    spawn(sandbox, &["block", "oak", "--issue", &format!("Issue {number}"), "--owner", "Lead"])
}

/// The number of open blockers, which must be the number that the log knows of.
fn blockers(sandbox: &Sandbox) -> usize {
    let open = json(sandbox, "status oak")["blockers"].as_array().unwrap().len();
    let log = sandbox.read(LOG);
    let events = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    assert_eq!(events.filter(|line| line["event"] == "block").count(), open);
    open
}

#[test]
fn thirty_parallel_writers_all_land() {
    let sandbox = small_library();
    let all_succeed = |writers: Vec<Child>| {
        writers.into_iter().all(|mut writer| writer.wait().unwrap().success())
    };
    assert!(all_succeed((0..30).map(|_| spawn(&sandbox, &["init", "Oak"])).collect()));
    assert_eq!(sandbox.read(LOG).lines().count(), 1);
    assert!(all_succeed((0..30).map(|number| spawn_block(&sandbox, number)).collect()));
    assert_eq!(blockers(&sandbox), 30);
}

#[test]
fn a_killed_writer_leaves_a_valid_workspace() {
    let sandbox = started();
    let start = Instant::now();
    spawn_block(&sandbox, 0).wait().unwrap();
    let (lifetime, mut random, mut landed) = (start.elapsed(), fastrand::Rng::with_seed(5), 1);
    for number in 1..60 {
        let mut writer = spawn_block(&sandbox, number);
        std::thread::sleep(lifetime.mul_f64(random.f64() * 1.2));
        writer.kill().unwrap();
        let finished = writer.wait().unwrap().success();
        let now = blockers(&sandbox);
        assert!(now == landed + 1 || now == landed && !finished);
        landed = now;
    }
}

#[test]
fn a_newer_or_broken_manifest_is_refused_untouched() {
    let cases = [
        (
            "engagement: {client: Oak}\nversion: 2\n",
            "manifest.yaml:2: this workspace has format version 2",
        ),
        ("version: one\n", "manifest.yaml:1: `version` is not"),
        ("engagement: {client: Oak}\nstatus:\n  phase-1: soon\n", "manifest.yaml:3:"),
        ("engagement:\n  client: Oak\n bad: [\n", "manifest.yaml:3:"),
        ("engagement: {client: Oak}\nstatus: {phase-9: complete}\n", "has no phase 9"),
        ("- a list\n", "manifest.yaml:1:"),
        ("", "manifest.yaml:1:"),
    ];
    for (manifest, message) in cases {
        let sandbox = small_library();
        sandbox.write(MANIFEST, manifest);
        for line in ["next oak", "init Oak", "block oak --issue x --owner y"] {
            run(&sandbox, line).exits(2).says(message);
            assert_eq!(sandbox.read(MANIFEST), manifest);
        }
    }
}

#[test]
fn a_manifest_in_any_style_keeps_its_data() {
    let styles = [
        "\u{feff}engagement:\r\n    client: Oak\r\n    crm: A7 # ours\r\nopen_blockers:\r\nmeta_council: ~",
        r#"{"engagement": {"client": "Oak", "crm": "A7"}, "open_blockers": null} # ours"#,
        "base: &base {client: Oak, crm: A7} # ours\nengagement: *base\n",
    ];
    for manifest in styles {
        let sandbox = small_library();
        sandbox.write(MANIFEST, manifest);
        let issue = "a: \"b\" # [c] \\ é";
        sandbox.run(&["engagement", "block", "oak", "--issue", issue, "--owner", "no"]).exits(0);
        assert_eq!(json(&sandbox, "status oak")["blockers"][0]["issue"], issue);
        assert!(sandbox.read(MANIFEST).contains("A7"));
        let files = contents(&sandbox.path("engagements/oak"));
        assert!(files.values().any(|bytes| String::from_utf8_lossy(bytes).contains("# ours")));
    }
}

#[test]
fn whatever_is_replaced_is_kept() {
    let sandbox = started();
    let contract = |goal| format!("{}assets: [map.csv]\n", FIRST.replace("Fewer refunds", goal));
    for version in ["old", "new"] {
        sandbox.write("map.csv", version);
        submit(&sandbox, &contract(version)).exits(0);
    }
    assert_eq!(sandbox.read("engagements/oak/assets/map.csv"), "new");
    assert!(sandbox.read(MANIFEST).contains("map: assets/map.csv"));
    let kept: Vec<Vec<u8>> =
        contents(&sandbox.path("engagements/oak/history")).into_values().collect();
    assert!(kept.contains(&b"old".to_vec()) && kept.contains(&contract("old").into_bytes()));
}

#[test]
#[cfg(unix)]
fn links_do_not_lead_out_of_an_engagement() {
    use std::os::unix::fs::symlink;
    let (sandbox, outside) = (started(), Sandbox::new(&[("other.yaml", FIRST)]));
    symlink(outside.root(), sandbox.path("engagements/elm")).unwrap();
    run(&sandbox, "init Elm").exits(2).says("symbolic link");
    symlink(outside.path("other.yaml"), sandbox.path("engagements/oak/contracts/contract-0.yaml"))
        .unwrap();
    submit(&sandbox, &FIRST.replace("Returns", "Repairs"))
        .exits(2)
        .says("not a regular file inside");
    assert_eq!(outside.contents(), [("other.yaml".into(), FIRST.into())].into());
    assert_eq!(stand(&sandbox), "run 1");
}

#[test]
#[cfg(unix)]
fn the_folder_of_engagements_may_not_be_a_link() {
    let (sandbox, outside) = (super::small_library(), Sandbox::new(&[]));
    std::os::unix::fs::symlink(outside.root(), sandbox.path("engagements")).unwrap();
    run(&sandbox, "init Oak").exits(2).says("symbolic link");
    run(&sandbox, "status").exits(2).says("symbolic link");
    assert!(outside.contents().is_empty());
}

#[test]
fn yaml_past_a_limit_is_refused() {
    let doubling: String =
        (1..40).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (yaml, reason) in [
        (format!("k0: &a0 x\n{doubling}"), "limit of 1 MiB"),
        (format!("a: &a {}\nb: [{}]", "x".repeat(9000), "*a,".repeat(200)), "limit of 1 MiB"),
        ("a: &a [*a]".into(), "inside the value"),
        (format!("a: {}", "[".repeat(9000)), "limit of 64 levels"),
        (format!("a:\n{}x", "- ".repeat(80)), "limit of 64 levels"),
    ] {
        let sandbox = started();
        submit(&sandbox, &yaml).exits(2).says(reason);
        sandbox.write(MANIFEST, sandbox.read(MANIFEST) + &yaml);
        run(&sandbox, "status oak").exits(2).says(reason);
    }
    let ordinary = "notes: &notes [\n  one,\n]\nagain: *notes\nsaid: \"a\nb\"\n";
    submit(&started(), &format!("{FIRST}{ordinary}")).exits(0);
}
