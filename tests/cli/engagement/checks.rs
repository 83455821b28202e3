//! The checks that skills declare. caf-lint lists and grants them, and runs none.

use super::{FIRST, json, run, small_library, stand, submit};
use crate::support::Sandbox;

const EVIDENCE: &str = "engagements/oak/assets/phase-1/count.json";

fn with_check(command: &str) -> Sandbox {
    let sandbox = small_library();
    let facts = format!("metadata:\n  check: \"{command}\"\n  evidence: count.json");
    let skill = format!("---\nname: 1-1-framer\ndescription: Frames.\n{facts}\n---\n");
    sandbox.write("skills/1-1-framer/SKILL.md", skill);
    sandbox.write("skills/1-1-framer/scripts/count.sh", ". ./common.sh\n");
    sandbox.write("skills/1-1-framer/scripts/common.sh", "touch ran\n");
    sandbox
}

#[test]
fn submit_asks_for_evidence_and_approval_covers_it() {
    let sandbox = with_check("sh scripts/count.sh {extract} {evidence}");
    run(&sandbox, "init Oak").exits(0);
    run(&sandbox, "next oak")
        .says(&format!("1-1-framer/scripts/count.sh\" {{extract}} {EVIDENCE}"));
    submit(&sandbox, FIRST).exits(0).says("Warning: the check of 1-1-framer has left no evidence");
    run(&sandbox, "set oak --demand evidence").exits(0);
    submit(&sandbox, FIRST).exits(1).says("left no evidence");
    sandbox.write(EVIDENCE, r#"{"passed": false}"#);
    submit(&sandbox, FIRST).exits(1).says("the check of 1-1-framer failed");
    sandbox.write(EVIDENCE, r#"{"passed": true}"#);
    super::pass(&sandbox, FIRST);
    sandbox.write(EVIDENCE, "{}");
    assert_eq!(stand(&sandbox), "approve 1");
}

#[test]
fn the_package_grants_a_collapsed_skills_check_and_ships_its_files() {
    let sandbox = with_check("sh scripts/count.sh {extract} {evidence}");
    sandbox.run(&["package", "--name", "kit"]).exits(0);
    let script = "method/skills/1-1-framer/scripts/count.sh";
    let grant = format!(r#""Bash(sh \"${{CLAUDE_PLUGIN_ROOT}}/{script}\" *)""#);
    assert!(sandbox.read("dist/plugins/kit/commands/run-engagement.md").contains(&grant));
    assert!(
        sandbox.path(&format!("dist/plugins/kit/{}", script.replace("count", "common"))).exists()
    );
    run(&sandbox, "init Oak --library dist/plugins/kit").exits(0);
    let check = &json(&sandbox, "next oak")["steps"][0]["checks"][0];
    assert!(check["command"].as_str().unwrap().contains(&format!("dist/plugins/kit/{script}")));
}

#[test]
fn a_check_is_one_plain_command() {
    for (command, fault) in [
        ("sh a.sh; sh b.sh", "without `;`"),
        ("sh *", "without `*`"),
        ("{anything}", "start with a program"),
    ] {
        run(&with_check(command), "init Oak").exits(2).says(fault);
    }
}
