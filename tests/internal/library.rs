//! The table of library functions, against the manual and against the engine.

use crate::Project;
use crate::language::check::library::FUNCTIONS;
use crate::language::sheet::Expression;
use crate::language::source::Source;

const MANUAL: &str = include_str!("../../docs/language.md");

#[test]
fn the_manual_has_a_row_for_each_function() {
    let section = MANUAL.split_once("## The library").unwrap().1;
    let rows: Vec<&str> = section.lines().filter(|line| line.starts_with("| `")).collect();
    let wanted: Vec<String> = FUNCTIONS
        .iter()
        .map(|function| {
            let ((first, rest), (formula, value)) = (function.summary.split_at(1), function.example);
            format!("| `{}` | {}{rest} | `{formula}` is `{value}` |", function.usage, first.to_uppercase())
        })
        .collect();
    assert!(rows == wanted, "the rows in docs/language.md should be:\n{}", wanted.join("\n"));
}

#[test]
fn each_example_gives_its_value() {
    let rules = "sheet Hero enum Stat { Might, Grace, Wits } input rank: Int = 1";
    let sheet = Project::from_sources([("rules/hero.rules", rules)]).sheet("Hero").unwrap();
    for function in FUNCTIONS {
        let (formula, wanted) = function.example;
        assert!(formula.contains(&format!("{}(", function.name)), "`{formula}` does not call `{}`", function.name);
        let expression = Expression::new(Some(&sheet), &Source::new("example", formula)).unwrap();
        let value = expression.evaluate(None).unwrap();
        assert_eq!(expression.typed(&value).to_string(), wanted, "{formula}");
    }
}
