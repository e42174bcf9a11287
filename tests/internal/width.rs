//! Formulas on either side of the line between 32-bit and 64-bit words, which generated programs seldom come near.

use super::compare::{Subject, Tally};
use crate::Project;

/// Compares `x` with the oracle on each of `files`, and says whether a batch ran on 32 bits.
fn runs_on_32_bits(rules: &str, files: &[String]) -> bool {
    let project = Project::from_sources([("rules/s.rules", format!("sheet S {rules}"))]);
    let mut tally = Tally::default();
    Subject::new(&project, "S").unwrap().compare(files, &[vec!["x".to_owned()]], &mut tally).unwrap();
    assert_eq!(tally.answered, files.len(), "{rules}");
    tally.on_32_bits > 0
}

#[test]
fn numbers() {
    let formulas = [
        "a",
        "-a",
        "abs(a)",
        "a + b",
        "a - b",
        "a * b",
        "a * b + a",
        "floor((a + b) / 2)",
        "ceil(a / 3)",
        "round(a * b / 65536)",
        "floor(a / 65536 / 16384)",
        "a % 7",
        "a % 1073741824",
        "a % 2147483648",
        "min(a * b, 5)",
        "max(a + b, 0) - a",
        "a + b < a",
        "a * 65536 == b * 65536",
        "a / 3 < b / 5",
        "if a < b then a else -b",
        "[a, b][if a < b then 0 else 1]",
        "\"{a + b}\"",
    ];
    // 46,340 is the greatest number whose square fits.
    let ends: [i64; 8] = [9, 46_340, 46_341, (1 << 30) - 1, 1 << 30, (1 << 31) - 1, 1 << 31, (1 << 31) + 1];
    let mut on_32_bits = 0;
    for (formula, end) in formulas.into_iter().flat_map(|formula| ends.map(|end| (formula, end))) {
        for (low, high) in [(-end, end), (0, end), (-end, 0)] {
            let values = [low, high, low / 2, high - 1];
            let files = values.map(|a| values.map(|b| format!("S(a: {a}, b: {b})")));
            let rules = format!("input a: Int in {low}..={high} input b: Int in {low}..={high} output x = {formula}");
            on_32_bits += usize::from(runs_on_32_bits(&rules, files.as_flattened()));
        }
    }
    assert!(on_32_bits > formulas.len() * 6, "only {on_32_bits} ran on 32 bits");
}

#[test]
fn sets_of_cases() {
    for count in [2, 30, 31, 32, 33, 63] {
        let (cases, last) = ((0..count).map(|case| format!("C{case},")).collect::<String>(), count - 1);
        let declarations = format!(
            "enum E {{ {cases} }} input e: E input s: Set<E> input m: Map<E, Bool>
            let first: Set<E> = [C0] let second: Set<E> = [C1]"
        );
        let files = [0, last]
            .map(|case| [1, last].map(|member| format!("S(e: C{case}, s: [C{member}], m: {{C{member}: true}})")));
        for formula in [
            "s",
            "e in s",
            "s == first",
            "C{last} in m",
            "1 + (if C{last} in s then 2 else 0)",
            "e in (if e == C0 then second else first)",
            "C{last} in (if e == C0 then second else first)",
        ] {
            let rules = format!("{declarations} output x = {}", formula.replace("{last}", &last.to_string()));
            assert!(runs_on_32_bits(&rules, files.as_flattened()) || count > 30, "{rules}");
        }
    }
}
