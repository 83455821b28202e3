use super::*;

const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

fn marketplace(entries: &str) -> String {
    format!(r#"{{"name": "studio", "owner": {{"name": "Studio"}}, "plugins": [{entries}]}}"#)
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
