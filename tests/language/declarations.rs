//! The declarations that reach other files: `sheet`, `use`, `table` and `let ... from`.

use crate::cases::outcome;
use crate::folder::Folder;

const KIN: &str =
    r#"sheet Hero  table Kin { stride: Int in 5.., die: Int = 8 } from "kin/*.ron"  input kin: Kin = Mole"#;

fn with_kin(files: &[(&str, &str)], formula: &str) -> String {
    outcome(&[&[("rules/hero.rules", KIN)], files].concat(), "Hero()", formula)
}

#[test]
fn a_data_file_picks_its_sheet_by_name() {
    let project = Folder::empty()
        .with("rules/a.rules", "sheet Hero  output vigor = 1")
        .with("rules/b.rules", "sheet Villain  output vigor = 2")
        .with("hero.ron", "Hero()")
        .with("villain.ron", "Villain()");
    assert_eq!(project.run("eval villain.ron hero.ron --format json").text(), "{\"vigor\":2}\n{\"vigor\":1}");
    project.with("rules/c.rules", "sheet Hero").run("eval hero.ron").fails(&["repeated_name"], &["a.rules", "c.rules"]);
}

#[test]
fn used_files_share_one_sheet_in_any_order() {
    for uses in [r#"use "a.rules"  use "parts/b.rules""#, r#"use "parts/b.rules"  use "a.rules""#, r#"use "a.rules""#] {
        let sheet = format!("{uses}  sheet Hero  let one = 1");
        let files = [
            ("rules/hero.rules", &*sheet),
            ("rules/a.rules", r#"use "parts/b.rules"  let tens = 10 * units"#),
            // The path starts in `rules/`, wherever the file is.
            ("rules/parts/b.rules", r#"use "a.rules"  let units = one + 1  let total = tens + units"#),
        ];
        assert_eq!(outcome(&files, "Hero()", "total"), "22", "{uses}");
    }
}

#[test]
fn a_file_that_is_not_used_adds_nothing() {
    let files = [("rules/hero.rules", "sheet Hero"), ("rules/spare.rules", "let spare = 1")];
    assert_eq!(outcome(&files, "Hero()", "spare"), "error unknown_name");
}

#[test]
fn a_table_merges_its_files_and_goes_by_name() {
    let files = [
        ("data/kin/a.ron", "{Newt: (stride: 30, die: 4), Mole: (stride: 25, die: 10)}"),
        ("data/kin/b.ron", "{Ant: (stride: 10)}"),
        ("data/kin/notes.txt", "not matched"),
        ("data/kin/old/c.ron", "{Moth: (stride: 35)}"),
    ];
    assert_eq!(with_kin(&files, "{ k: k.die for k in Kin }"), "{Ant: 8, Mole: 10, Newt: 4}");
    assert_eq!(with_kin(&files, "kin.stride + Newt.stride"), "55");
    assert_eq!(with_kin(&files, "match kin { Mole => 1, _ => 2 }"), "1");
    assert_eq!(with_kin(&files, "match kin { Ant | Mole | Newt => 1 }"), "error incomplete_match");
}

#[test]
fn a_table_refuses_bad_rows() {
    let mole = "{Mole: (stride: 25)}";
    assert_eq!(with_kin(&[("data/kin/a.ron", mole), ("data/kin/b.ron", mole)], "1"), "error repeated_name");
    assert_eq!(with_kin(&[("data/kin/a.ron", "{Mole: (stride: 0)}")], "1"), "error out_of_domain");
    assert_eq!(with_kin(&[("data/kin.ron", mole)], "1"), "error missing_file");
}

#[test]
fn a_new_row_needs_no_edit_to_the_rules() {
    let project = Folder::lantern().edit("data/tables/kin.ron", "{", "{ Toad: (stride: 15, die: 12),");
    assert_eq!(project.run_with(&["calc", "vigor_dice", "odo.ron", "--set", "kin = Toad"]).text(), "5d12 + 10");
}

#[test]
fn a_constant_of_any_type_is_read_from_a_file() {
    let rules = r#"sheet Hero
        let awards: Map<Num, Int> from "awards/*.ron"
        let pools: List<Dice> from "pools.ron"
        let most: Int from "../data/./most.ron""#;
    let files = [
        ("rules/hero.rules", rules),
        ("data/awards/low.ron", r#"{"1/8": 25, 0.5: 100}"#),
        ("data/awards/high.ron", "{2: 450}"),
        ("data/pools.ron", r#"["1d4", "2d6 + 1", 3]"#),
        ("data/most.ron", "20"),
    ];
    assert_eq!(
        outcome(&files, "Hero()", r#""{awards} {pools} {most}""#),
        "{1/8: 25, 1/2: 100, 2: 450} [1d4, 2d6 + 1, 3] 20"
    );
}

#[test]
fn only_inputs_and_outputs_are_results() {
    let rules = "sheet Hero  input rank: Int = 2  let step = 3  fn f() = 4  output vigor: Num = rank * step";
    let project = Folder::empty().with("rules/hero.rules", rules).with("hero.ron", "Hero()");
    assert_eq!(project.run("eval hero.ron --format json").text(), r#"{"rank":2,"vigor":"6"}"#);
}

#[test]
fn only_the_outputs_asked_for_are_evaluated() {
    let rules = "sheet Hero  input party: Int  output share = 90 / party  output seats = party + 1";
    let project = Folder::empty().with("rules/hero.rules", rules).with("hero.ron", "Hero(party: 0)");
    assert_eq!(project.run("eval hero.ron --only seats --format json").text(), r#"{"seats":1}"#);
    project.run("eval hero.ron").fails(&["division_by_zero"], &["90 / party", "party: 0"]);
}

#[cfg(unix)]
#[test]
fn a_link_inside_the_project_is_followed() {
    let project = Folder::lantern();
    std::fs::rename(project.path("data/tables/kin.ron"), project.path("kin.ron")).unwrap();
    std::os::unix::fs::symlink("../../kin.ron", project.path("data/tables/kin.ron")).unwrap();
    assert_eq!(project.run("calc kin.die odo.ron").text(), "10");
}

#[test]
fn a_domain_that_an_override_writes_holds() {
    let sheet =
        "sheet Hero extends Base  override rank: Int in ..=5 = base + 1  override twice(x: Int in ..=5) = base(x)";
    let base = "sheet Base  input rank: Int = 1  fn twice(x: Int) = 2 * x";
    let files = [("rules/hero.rules", sheet), ("rules/base.rules", base)];
    assert_eq!(outcome(&files, "Hero(rank: 4)", "twice(rank)"), "10");
    assert_eq!(outcome(&files, "Hero(rank: 5)", "rank"), "error out_of_domain");
    assert_eq!(outcome(&files, "Hero()", "twice(6)"), "error out_of_domain");
}

#[test]
fn an_override_that_writes_its_type_may_turn_a_dependency_round() {
    let with = |overrides: &str| {
        let sheet = format!("sheet Hero extends Base  {overrides}");
        let base = "sheet Base  let total = part + 1  let part = 1";
        outcome(&[("rules/hero.rules", &sheet), ("rules/base.rules", base)], "Hero()", "part")
    };
    assert_eq!(with("override total: Int = 10  override part = total - 1"), "9");
    assert_eq!(with("override total = 10  override part = total - 1"), "error cycle");
    assert_eq!(with("override total: Num = 1 / 2"), "error changed_type");
}
