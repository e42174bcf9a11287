//! A branch may write straight to the result of the one around it, but only if nothing else reads its own.

use super::compare::{Subject, Tally};
use crate::Project;

#[test]
fn a_choice_whose_other_arm_fails_can_be_read_by_a_later_choice() {
    for formula in [
        r#"(if n > 0 then first ?? second else fail "no") ?? "last""#,
        r#"{ let x = if n > 0 then (if n > 1 then 10 % n else 5 % n) else fail "no"; if n < 3 then x else 7 % n }"#,
        r#"{ let x = if n > 0 then (if n > 1 then "{n} men" else "{n} man") else fail "no"; if n < 3 then x else "many" }"#,
    ] {
        let rules = format!(
            "sheet S input n: Int input first: Text? = none input second: Text? = \"second\" output y = {formula}"
        );
        let project = Project::from_sources([("rules/s.rules", rules)]);
        let (subject, mut tally) = (Subject::new(&project, "S").unwrap(), Tally::default());
        let files = [1, 2, 3].map(|n| format!("S(n: {n})"));
        subject.compare(&files, &[vec!["y".to_owned()]], &mut tally).unwrap();
        assert_eq!(tally.optimised, 3, "{formula}");
    }
}
