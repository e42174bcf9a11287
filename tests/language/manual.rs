//! The manual lists what the source has, no more and no less.

use std::collections::BTreeSet;
use std::fs;

use crate::folder::repository;

/// The word that starts each row of a page's tables.
fn row_names(page: &str) -> BTreeSet<&str> {
    page.lines().filter_map(|line| line.strip_prefix("| `")?.split(['`', '(']).next()).collect()
}

#[test]
fn the_page_of_diagnostics_lists_every_code() {
    let source = fs::read_to_string(repository("src/language/diagnostic/code.rs")).unwrap();
    let shown = source.split_once("codes! {\n    //").unwrap().1.split_once("// Never shown").unwrap().0;
    let codes: BTreeSet<&str> = shown.lines().filter_map(|line| line.split('"').nth(1)).collect();
    let page = fs::read_to_string(repository("docs/diagnostics.md")).unwrap();
    let odd: Vec<&str> = codes.symmetric_difference(&row_names(&page)).copied().collect();
    assert!(odd.is_empty(), "only one of src/ and docs/diagnostics.md has {odd:?}");
}
