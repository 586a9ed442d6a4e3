//! The engine's modules import one another in one direction.

use std::fs;
use std::path::Path;

pub fn sources_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

/// The first name after each `prefix`. It is empty where a list in braces follows.
pub fn imports<'a>(source: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    source.split(prefix).skip(1).filter_map(move |path| path.split(|c| !is_in_name(c)).next())
}

#[test]
fn a_module_of_the_scenarios_imports_only_those_declared_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/scenario");
    let list = fs::read_to_string(root.join("mod.rs")).unwrap();
    let declared = list.lines().filter_map(|line| line.strip_circumfix("mod ", ";"));
    let modules: Vec<&str> = declared.filter(|&module| module != "tests").collect();
    assert!(modules.len() > 10);
    for (place, module) in modules.iter().enumerate() {
        let all = sources_under(&root.join(module));
        let own = fs::read_to_string(root.join(module).join("mod.rs")).unwrap_or(all.clone());
        for imported in imports(&all, "use crate::scenario::").chain(imports(&own, "use super::")) {
            assert!(modules[..=place].contains(&imported), "{module} imports “{imported}”");
        }
    }
}
