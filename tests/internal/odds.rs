//! Every operation on odds against the oracle's plain enumeration, on small dice: even, loaded, gapped and negative.

use super::compare::{Subject, Tally};
use super::generator::Random;
use crate::Project;

const FORMULAS: [&str; 20] = [
    "a + b",
    "a - b + 1d3",
    "-a",
    "sum([a, b, a])",
    "a + odds([r / 2 for r in b])",
    "repeat(count, a)",
    "repeat(count, odds([r / 3 for r in a]))",
    "keep_highest(count, a, keep)",
    "keep_lowest(count, a, keep)",
    "pool(count, a)",
    "explode(a, count)",
    "reroll(a, [keep, count, -1])",
    "chances(a)",
    "[avg(a), avg(odds([r / 3 for r in b])), lowest(a), highest(b)]",
    "chance([r > s for r in a for s in b])",
    "odds([if r > keep then b else dice(count, 2) for r in a])",
    "odds([[r, s] for r in a for s in dice(1, 1 + r % 3) if s >= 2 for t in b if t >= r])",
    "odds([r + s for r in a for s in 1..=r % 3])",
    "odds([a, b, 1d2])",
    "odds({ 1: count / 3, 2: keep })",
];

/// Odds as data gives them: a few faces, each with a weight.
fn loaded_die(random: &mut Random) -> String {
    let (mut face, gap) = (random.between(-4, 2), random.pick(&[1, 1, 3, 400]));
    let entries = (0..random.between(1, 4)).map(|_| {
        face += random.between(1, gap);
        format!("{face}: {}", random.pick(&[1, 1, 1, 2, 6, 255, 256, i64::MAX]))
    });
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}

#[test]
fn each_operation_agrees_with_enumeration() {
    let mut random = Random::new(1);
    for formula in FORMULAS {
        let rules = format!(
            "sheet S input a: Odds<Int> input b: Odds<Int> input count: Int input keep: Int output x = {formula}"
        );
        let file = |_| {
            let (a, b) = (loaded_die(&mut random), loaded_die(&mut random));
            format!("S(a: {a}, b: {b}, count: {}, keep: {})", random.between(0, 5), random.between(0, 4))
        };
        let (files, mut tally) = ((0..60).map(file).collect::<Vec<_>>(), Tally::default());
        let subject = Subject::new(&Project::from_sources([("rules/s.rules", rules)]), "S").unwrap();
        subject.compare(&files, &[vec!["x".to_owned()]], &mut tally).unwrap();
        assert!(tally.optimised >= 25, "only {} cases of `{formula}` have values", tally.optimised);
    }
}

#[test]
fn each_notation_agrees_with_enumeration() {
    let mut terms = vec!["1d%".to_owned(), "2d2!".to_owned(), "1d6!".to_owned(), "1dF!".to_owned(), "4dF".to_owned()];
    for (count, faces) in [(1, "6"), (3, "F"), (4, "4"), (5, "3")] {
        for modifier in ["kh", "kl", "dh", "dl"] {
            terms.extend((0..=count).map(|some| format!("{count}d{faces}{modifier}{some}")));
        }
    }
    for term in terms {
        let project = Project::from_sources([("rules/s.rules", format!("sheet S output x = {term}"))]);
        let mut tally = Tally::default();
        Subject::new(&project, "S").unwrap().compare(&["S()".to_owned()], &[vec!["x".to_owned()]], &mut tally).unwrap();
        assert_eq!(tally.optimised, 1, "{term}");
    }
}
