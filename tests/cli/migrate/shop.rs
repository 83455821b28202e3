//! A marketplace of two plugins, written out with any skills in each.

use serde_json::json;

use crate::support::{Sandbox, skill};

pub const BREAD: &[&str] = &["knead-dough", "proof-dough", "shape-loaf", "score-crust"];
pub const CAKE: &[&str] = &["whip-cream", "fold-batter", "pipe-icing"];

pub fn without<'a>(names: &[&'a str], gone: &str) -> Vec<&'a str> {
    names.iter().copied().filter(|name| *name != gone).collect()
}

pub fn shop(bread: &[&str], cake: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    let mut readme = format!("# Bakery\n\nThis library has {} skills.\n", bread.len() + cake.len());
    for (plugin, names) in [("bread", bread), ("cake", cake)] {
        readme += &format!("\n## {plugin}\n\n| Skill | Does |\n|---|---|\n");
        let mut list = format!("# {plugin}\n\n");
        for name in names {
            let folder = format!("plugins/{plugin}/skills/{name}");
            sandbox.write(&format!("{folder}/SKILL.md"), skill(name, "Work with care."));
            readme += &format!("| [{name}]({folder}/SKILL.md) | One job |\n");
            list += &format!("- [`{name}`](skills/{name}/SKILL.md): one job\n");
        }
        let paths: Vec<String> = names.iter().map(|name| format!("./skills/{name}")).collect();
        let manifest = json!({"name": plugin, "version": "1.2.0", "skills": paths});
        sandbox.write(
            &format!("plugins/{plugin}/.claude-plugin/plugin.json"),
            format!("{manifest:#}\n"),
        );
        sandbox.write(&format!("plugins/{plugin}/README.md"), list);
    }
    let entry = |name| json!({"name": name, "source": format!("./plugins/{name}")});
    let market = json!({"name": "bakery", "owner": {"name": "Bakery"}, "plugins": [entry("bread"), entry("cake")]});
    sandbox.write(".claude-plugin/marketplace.json", format!("{market:#}\n"));
    sandbox.write("README.md", readme);
    sandbox
}
