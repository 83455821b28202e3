//! Imports point down the table in docs/architecture.md.

use regex::Regex;

use crate::support::{contents, repository};

#[test]
fn imports_point_one_way() {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rows: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next()).collect();
    let layer = |module: &str| {
        rows.iter().position(|row| row.split(['`', '/', '.']).any(|name| name == module))
    };
    let import = Regex::new(r"crate::(?:\{([^}]*)\}|(\w+))").unwrap();
    let mut checked = 0;
    for (path, bytes) in
        contents(&repository("src")).into_iter().filter(|(path, _)| !path.contains("test"))
    {
        let Some(own) =
            path.split_once('/').map(|(module, _)| module).filter(|module| *module != "invariants")
        else {
            continue;
        };
        let text = String::from_utf8(bytes).unwrap();
        for found in import.captures_iter(text.split("#[cfg(test)]\nmod tests {").next().unwrap()) {
            for module in found.get(1).or(found.get(2)).unwrap().as_str().split(',').map(str::trim)
            {
                assert!(
                    module == own || layer(module).unwrap() > layer(own).unwrap(),
                    "{path} imports {module}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

#[test]
fn only_the_workspace_reads_a_library() {
    for layer in ["summary", "graph", "rules"] {
        for (path, bytes) in contents(&repository("src").join(layer)) {
            let text = String::from_utf8(bytes).unwrap();
            assert!(!text.contains("std::fs"), "{layer}/{path} touches the disk");
        }
    }
}
