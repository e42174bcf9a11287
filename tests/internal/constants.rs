//! Work that reads no input is done once, when the tape is made.

use super::compare::{Subject, Tally};
use crate::Project;
use crate::language::tape::{Layout, Optimised};

/// The length of the optimised tape for `x`, after checking it against the oracle.
fn instructions(formula: &str) -> usize {
    let rows: String = (0..2000).map(|row| format!("R{row}: (cost: {row}),")).collect();
    let rules = format!(
        "sheet S table Ware {{ cost: Int }} from \"wares.ron\" input a: Int in 0..=9
        let tax = 3 fn taxed(cost: Int) = cost + tax fn marked_up(cost: Int) = cost + a
        output x = {formula}"
    );
    let project = Project::from_sources([("rules/s.rules", rules), ("data/wares.ron", format!("{{{rows}}}"))]);
    let (subject, mut tally) = (Subject::new(&project, "S").unwrap(), Tally::default());
    subject.compare(&["S(a: 1)".to_owned(), "S(a: 7)".to_owned()], &[vec!["x".to_owned()]], &mut tally).unwrap();
    assert_eq!(tally.optimised, 2, "{formula}");
    let program = subject.sheet.program();
    Optimised::new(program, &Layout::new(program), &[program.find("x").unwrap()]).tape.length()
}

#[test]
fn a_constant_loop_leaves_no_more_code_than_a_number() {
    for constant in [
        "sum([ware.cost for ware in Ware])",
        "max([taxed(ware.cost) for ware in Ware if ware.cost % 7 == 0])",
        "{ let least = 5; count([n for n in 1..=1000 if n > least]) }",
    ] {
        assert_eq!(instructions(&format!("a + {constant}")), instructions("a + 5"), "{constant}");
    }
}

#[test]
fn a_loop_that_reads_an_input_is_left_to_run() {
    for varying in [
        "sum([ware.cost * a for ware in Ware])",
        "sum([marked_up(ware.cost) for ware in Ware])",
        "count([n for n in 1..=1000 if given(a)])",
        "{ let least = a + 1; count([n for n in 1..=1000 if n > least]) }",
    ] {
        assert!(instructions(&format!("a + {varying}")) > instructions("a + 5"), "{varying}");
    }
}
