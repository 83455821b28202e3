use super::*;

const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

fn marketplace(entries: &str) -> String {
    format!(r#"{{"name": "studio", "owner": {{"name": "Studio"}}, "plugins": [{entries}]}}"#)
}

#[test]
fn each_fault_of_a_plugin_gives_one_finding() {
    let cases = [
        (r#""version": 1.10"#, "1.10", r#""version": "1.10""#),
        (r#""author": "Studio""#, r#""Studio""#, r#""author": {"name": "Studio"}"#),
        (r#""skills": "skills/glaze""#, "skills/glaze", r#""skills": "./skills/glaze""#),
        (r#""skills": ["./glaze"]"#, "./glaze", r#""skills": ["./skills/glaze"]"#),
        (
            r#""skills": "./skills/glaze/SKILL.md""#,
            "./skills/glaze/SKILL.md",
            r#""skills": "./skills/glaze""#,
        ),
        (r#""skills": "../x""#, "../x", r#""skills": "../x""#),
        (r#""skills": "./gone""#, "./gone", r#""skills": "./gone""#),
        (r#""Version": "1""#, "Version", r#""Version": "1""#),
        (r#""keywords": [],"#, "", r#""keywords": [],"#),
    ];
    let glaze = skill("glaze", "");
    for (before, at, after) in cases {
        let [before, after] =
            [before, after].map(|keys| format!("\u{feff}{{\"name\": \"pottery\",\r\n{keys}}}"));
        let files = [(PLUGIN.0, &*before), (SKILL, &glaze)];
        assert_eq!(found(&files), [format!("invalid-manifest: {at}")]);
        assert_eq!(repaired(&files, false), after);
    }
}

#[test]
fn a_marketplace_s_entries_must_lead_to_their_plugins() {
    let with = |entries| {
        found(&[(MARKETPLACE, &marketplace(entries)), ("a/.claude-plugin/plugin.json", PLUGIN.1)])
    };
    assert_eq!(
        with(
            r#"{"name": "pottery", "source": "./a"}, {"name": "far", "source": {"source": "npm"}}"#
        ),
        NOTHING
    );
    assert_eq!(
        with(r#"{"name": "x", "source": "./b", "skills": ["./c"]}"#),
        ["invalid-manifest: ./b"]
    );
    assert_eq!(with(r#"{"name": "other", "source": "./a"}"#), ["invalid-manifest: other"]);
    assert_eq!(
        with(r#"{"name": "x", "source": "./"}, {"name": "x", "source": "./"}"#),
        ["invalid-manifest: x"]
    );
}

#[test]
fn the_earlier_version_is_the_one_to_change() {
    let cases =
        [("1.9.0", "1.10.0", true), ("2.0.0-rc.1", "2.0.0", true), ("1.10.0", "1.9.0", false)];
    for (listed, own, is_entry_behind) in cases {
        let entry = marketplace(&format!(
            r#"{{"name": "pottery", "source": "./", "version": "{listed}"}}"#
        ));
        let plugin = format!(r#"{{"name": "pottery", "version": "{own}"}}"#);
        let files = [(MARKETPLACE, &*entry), (PLUGIN.0, &plugin)];
        let earlier = if is_entry_behind { listed } else { own };
        assert_eq!(found(&files), [format!("version-mismatch: {earlier}")]);
        assert_eq!(repaired(&files, false), entry.replace(earlier, own));
        assert_eq!(repaired(&[files[1], files[0]], false), plugin);
    }
}

#[test]
fn hooks_that_would_not_run_are_found() {
    let in_file = |text: &str| found(&[PLUGIN, ("hooks/hooks.json", text), ("scripts/go.sh", "")]);
    let group = |group: &str| in_file(&format!(r#"{{"hooks": {{"PreToolUse": [{group}]}}}}"#));
    let running = |command: &str| {
        group(&format!(r#"{{"hooks": [{{"type": "command", "command": "{command}"}}]}}"#))
    };
    assert_eq!(in_file(r#"{"Stop": []}"#), ["invalid-hook: Stop"]);
    assert_eq!(group("{}"), ["invalid-hook: {}"]);
    assert_eq!(group(r#"{"matcher": "write|Edit|mcp__.*", "hooks": []}"#), ["invalid-hook: write"]);
    assert_eq!(running(r#"sh \"${CLAUDE_PLUGIN_ROOT}\"/go.sh"#), ["invalid-hook: go.sh"]);
    for fine in [
        r#"\"${CLAUDE_PLUGIN_ROOT}/scripts/go.sh\" ${CLAUDE_PLUGIN_ROOT}/log"#,
        "node ${CLAUDE_PLUGIN_ROOT}/dist/main.js",
        "${CLAUDE_PLUGIN_ROOT}/bin/$OS/go",
        "date > ${CLAUDE_PLUGIN_ROOT}/log",
    ] {
        assert_eq!(running(fine), NOTHING, "{fine}");
    }
}

#[test]
fn timeouts_in_milliseconds_are_one_finding() {
    let hook =
        |timeout| format!("    - hooks: [{{type: command, command: date, timeout: {timeout}}}]\n");
    let text = |timeouts: [u32; 3]| {
        skill("glaze", &format!("hooks:\n  Stop:\n{}", timeouts.map(hook).concat()))
    };
    assert_eq!(found(&[(SKILL, &text([5000, 3600, 30000]))]), ["invalid-hook: 5000"]);
    assert_eq!(repaired(&[(SKILL, &text([5000, 3600, 30000]))], true), text([5, 3600, 30]));
}

#[test]
fn a_skill_s_own_hooks_file_is_never_read() {
    let glaze = skill("glaze", "");
    let with = |manifest| {
        found(&[(PLUGIN.0, manifest), (SKILL, &glaze), ("skills/glaze/hooks/hooks.json", "{}")])
    };
    assert_eq!(with(PLUGIN.1), ["invalid-hook: {}"]);
    assert_eq!(with(r#"{"name": "pottery", "hooks": "./skills/glaze/hooks/hooks.json"}"#), NOTHING);
}
