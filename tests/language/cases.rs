//! Runs the cases in `cases/*.rules`, whose values are worked by hand.
//!
//! A line `//? FORMULA ==> VALUE` must print that value in the file's sheet; `==> error CODE` must fail with that one error.
//! A line `//= Hero(...)` gives the data for the cases after it.

use std::fs;

use rulec::{Error, Project};

use crate::folder::repository;

#[test]
fn every_formula_gives_its_value() {
    let (mut count, mut failures) = (0, Vec::new());
    for file in fs::read_dir(repository("tests/language/cases")).unwrap().map(|entry| entry.unwrap().path()) {
        let (rules, mut data) = (fs::read_to_string(&file).unwrap(), "Hero()");
        for (index, line) in rules.lines().enumerate() {
            data = line.strip_prefix("//= ").unwrap_or(data);
            let Some(case) = line.strip_prefix("//? ") else { continue };
            let (formula, wanted) = case.split_once(" ==> ").unwrap();
            let got = outcome(&[("rules/hero.rules", &rules)], data, formula);
            if got != wanted {
                failures.push(format!("{}:{}: {formula} gives {got}, not {wanted}", file.display(), index + 1));
            }
            count += 1;
        }
    }
    assert!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

/// How `formula` prints in the sheet `Hero`, which is the first of `files`; or `error` and the codes.
pub(crate) fn outcome(files: &[(&str, &str)], data: &str, formula: &str) -> String {
    let rules = format!("{}\nlet the_case = {formula}\noutput shown = \"{{the_case}}\"", files[0].1);
    let project = Project::from_sources(files.iter().copied()).with_source(files[0].0, rules);
    let shown = || -> Result<String, Error> {
        let sheet = project.sheet("Hero")?;
        let mut evaluator = sheet.evaluator(["shown"])?;
        let shown = evaluator.output::<String>("shown")?;
        evaluator.evaluate(&sheet.instance_from_ron(data)?)?.get(&shown)
    };
    shown().unwrap_or_else(|error| {
        error.diagnostics().iter().fold("error".to_owned(), |text, diagnostic| format!("{text} {}", diagnostic.code()))
    })
}
