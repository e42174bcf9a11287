//! The pages on the shipped rules leave nothing out.

use std::fs;

use serde_json::Value;

use crate::run::{GUARD, eval, root, rulec, stdout};

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

#[test]
fn every_input_and_result_is_described() {
    for (file, page) in [(GUARD, "docs/srd.md"), ("data/d20/cleric.ron", "docs/d20.md")] {
        let text = read(page);
        for name in eval(&[file], &[]).as_object().unwrap().keys() {
            assert!(text.contains(&format!("`{name}`")), "{page} lacks `{name}`");
        }
    }
}

#[test]
fn every_erratum_is_listed() {
    let page = read("docs/errata.md");
    let (_, tables) = page.split_once("## SRD").unwrap();
    let rows = tables.lines().filter(|line| line.starts_with("| ") && !line.ends_with("| Why |"));
    let counts: Value = serde_json::from_str(&stdout(&mut rulec(&["lock", "--format", "json"]))).unwrap();
    assert_eq!(counts["errata"], rows.count());
}

#[test]
fn the_tutorials_monsters_are_those_that_are_tested() {
    let tutorial = fs::read_to_string(root().join("docs/tutorial.md")).unwrap();
    for file in fs::read_dir(root().join("tests/books/monsters")).unwrap().map(Result::unwrap) {
        assert!(tutorial.contains(&fs::read_to_string(file.path()).unwrap()), "{:?}", file.file_name());
    }
}
