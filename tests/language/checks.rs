//! What a sheet says about itself and its data: `test`, `warn`, `hint` and the checker's warnings.

use rulec::{Diagnostic, Project, Sheet};

use crate::folder::Folder;

fn hero(rules: &str) -> Sheet {
    Project::from_sources([("rules/hero.rules", format!("sheet Hero\n{rules}"))]).sheet("Hero").unwrap()
}

/// Each label as the text that it underlines and what it says.
fn labels(diagnostic: &Diagnostic) -> Vec<String> {
    let source = miette::Diagnostic::source_code(diagnostic).unwrap();
    let describe = |label: miette::LabeledSpan| {
        let text = source.read_span(label.inner(), 0, 0).unwrap();
        format!("{}: {}", String::from_utf8_lossy(text.data()), label.label().unwrap())
    };
    miette::Diagnostic::labels(diagnostic).unwrap().map(describe).collect()
}

#[test]
fn a_failed_test_shows_both_sides() {
    let rules = "fn twice(x: Int) = x + 2  input rank: Int = 2\n";
    assert_eq!(
        hero(&format!(r#"{rules} test "two" = twice(rank) == 4  test "in" = 1 in [1]"#)).run_tests().unwrap(),
        2
    );
    for (test, expected) in [
        ("twice(21) == 42", &["twice(21): this is 23", "42: this is 42"][..]),
        ("{ let n = 3; twice(2) == 4 and twice(n) > 5 and false }", &["twice(n): this is 5", "5: this is 5"]),
        ("all(twice(n) == 2 * n for n in 1..=2)", &["all(twice(n) == 2 * n for n in 1..=2): this is false"]),
    ] {
        let error = hero(&format!("{rules} test \"doubling\" = {test}")).run_tests().unwrap_err();
        let [failure] = error.diagnostics() else { panic!("{error}") };
        assert_eq!((failure.code(), failure.message()), ("failed_test", "the test \"doubling\" fails"));
        assert_eq!(labels(failure), expected);
    }
}

#[test]
fn a_test_that_cannot_run_says_why_and_troubles_no_evaluation() {
    let sheet =
        hero(r#"input rank: Int  let next = rank + 1  test "a" = next > 0  test "b" = 1 / 0 == 1  test "c" = false"#);
    let error = sheet.run_tests().unwrap_err();
    let codes: Vec<&str> = error.diagnostics().iter().map(Diagnostic::code).collect();
    assert_eq!(codes, ["needs_data", "division_by_zero", "failed_test"]);
    assert!(sheet.evaluate(&sheet.instance_from_ron("Hero(rank: 1)").unwrap()).is_ok());
}

#[test]
fn tests_are_not_held_against_what_overrides_their_rules() {
    let project = Project::from_sources([
        ("rules/hero.rules", r#"sheet Hero  let bonus = 1  test "one" = bonus == 1"#),
        ("rules/a.rules", r#"extends Hero  override bonus = 2  test "two" = bonus == 2"#),
        ("rules/b.rules", r#"extends Hero  use "a.rules"  override bonus = 3  test "three" = bonus == 3"#),
    ]);
    for project in [project.clone(), project.clone().with_house_rule("a.rules"), project.with_house_rule("b.rules")] {
        assert_eq!(project.sheet("Hero").unwrap().run_tests().unwrap(), 1);
    }
}

#[test]
fn a_warning_points_at_the_data_that_it_read() {
    let sheet = hero(
        r#"record Strike { name: Text, type: Text }
        input strikes: List<Strike> = []
        input rank: Int = 1
        require rank >= 0 else "no rank"
        warn strike.type in ["cut", "fire"] else "there is no type {strike.type}" for strike in strikes
        warn 6 / rank > 1 else "rank {rank} is high"
        output fine = true"#,
    );
    let warnings = |data: &str| sheet.instance_from_ron(data).unwrap().warnings();
    let data =
        r#"Hero(rank: 7, strikes: [(name: "a", type: "fier"), (name: "b", type: "cut"), (name: "c", type: "ice")])"#;
    let found = warnings(data);
    let messages: Vec<&str> = found.iter().map(Diagnostic::message).collect();
    assert_eq!(messages, ["there is no type fier", "there is no type ice", "rank 7 is high"]);
    let places: Vec<String> = found.iter().map(|warning| labels(warning).remove(0)).collect();
    assert_eq!(places, [r#""fier": reads this `strikes`"#, r#""ice": reads this `strikes`"#, "7: reads this `rank`"]);
    assert!(found.iter().all(|warning| warning.is_warning() && warning.code() == "warning"));
    assert!(warnings("Hero()").is_empty() && warnings("Hero(rank: -1)").is_empty());

    // One that fails stops nothing either.
    let [failure] = &warnings("Hero(rank: 0)")[..] else { panic!() };
    assert_eq!((failure.code(), failure.is_warning()), ("division_by_zero", true));
    assert!(sheet.evaluate(&sheet.instance_from_ron("Hero(rank: 0)").unwrap()).is_ok());
}

#[test]
fn a_hint_takes_the_place_of_a_guess() {
    let sheet = hero(
        r#"record Strike { dice: Dice }
        input skills: List<Text> = []
        input strike: Strike? = none
        output vigor = 1
        hint spells, vigor = "write `skills: \{...\}`"
        hint Strike.damage = "write `dice`""#,
    );
    for (data, advice) in [
        ("Hero(spells: [])", "write `skills: {...}`"),
        ("Hero(Vigor: 3)", "write `skills: {...}`"),
        ("Hero(strike: (dice: 1, damage: 3))", "write `dice`"),
        ("Hero(skils: [])", "did you mean `skills`?"),
    ] {
        assert_eq!(sheet.instance_from_ron(data).unwrap_err().diagnostics()[0].advice(), Some(advice));
    }
    let error = sheet.instance_from_ron("Hero()").unwrap().set_ron("strike.damage", "3").unwrap_err();
    assert_eq!(error.diagnostics()[0].advice(), Some("write `dice`"));
}

#[test]
fn the_new_words_are_not_reserved() {
    let sheet = hero(
        r#"input warn: List<Int> = [1]  input hint: List<Int>
        warn count(hint) > 0 else "after a type"
        input test: Int in 0..
        warn test > 0 else "after a domain"
        fn fold(a: Int) = a  let as = 2
        output more = 3 >
warn[0] and fold(as) as "{as}" >
test
        warn (more) == false else "after a name""#,
    );
    assert_eq!(sheet.instance_from_ron("Hero(hint: [], test: 0)").unwrap().warnings().len(), 3);
}

#[test]
fn a_fraction_in_a_named_range_is_warned_of() {
    for rules in ["output a = { let r = 1..=2; 3/2 in r }", "let r = 1..=2  output a = 3/2 in r"] {
        let sheet = hero(rules);
        let [warning] = sheet.warnings() else { panic!("{rules}") };
        assert!(warning.code() == "fraction_in_range" && warning.advice().unwrap().ends_with("`3/2 in 1..=2`"));
    }
    assert!(hero("let r = 1..=2  output a = 1 in r and 3/2 in 1..=2 and 1/2 in [1, 2]").warnings().is_empty());
}

#[test]
fn check_runs_each_files_tests_and_shows_warnings() {
    let project = Folder::empty()
        .with("rules/hero.rules", "sheet Hero  use \"part.rules\"  input rank: Int  warn rank < 5 else \"too high\"")
        .with("rules/part.rules", "let bonus = 1  test \"one\" = bonus == 1")
        .with("rules/a.rules", "extends Hero  override bonus = 2  test \"two\" = bonus == 2")
        .with("rules/b.rules", "extends Hero  use \"a.rules\"  override bonus = 3")
        .with("data/odo.ron", "Hero(rank: 7)");
    for line in ["check", "eval odo.ron"] {
        let run = project.run(line);
        assert!(run.status == 0 && run.stderr.contains("⚠ too high") && run.stderr.contains("odo.ron:1:12"), "{run:?}");
    }
    assert!(project.run("check").stdout.ends_with("; 2 tests passed\n"));
    let project = project.edit("rules/a.rules", "== 2", "== 3").edit("rules/part.rules", "== 1", "== 0");
    project.run("check").fails(&["warning", "failed_test", "failed_test"], &["\"one\" fails", "\"two\" fails"]);
    assert!(project.run("check rules/part.rules").stderr.contains("\"one\" fails"));
    let run = project.run_with(&["calc", "{ let r = 1..=2; 3/2 in r }"]);
    assert!(run.stdout == "false\n" && run.stderr.contains("fraction_in_range"), "{run:?}");
}
