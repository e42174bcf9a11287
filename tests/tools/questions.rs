//! `table` with expressions for columns, with a folder for rows, and with no data at all.

use crate::{project, run};

const RULES: &str = "sheet Hero
input name: Text
input level: Int in 1..=20
input arms: List<Int> = []
require level != 13 else \"{name} is unlucky\"
output hp = 5 * level
fn opposed(a: Int, b: Int) = a - b
fn weigh(x: Int) = x * level";

/// What the table prints as CSV, and what it says besides.
fn table(args: &[&str]) -> (String, String) {
    let folder = project(&[
        ("rules/hero.rules", RULES),
        ("rules/giant.rules", "sheet Giant extends Hero  override hp = 2 * base"),
        ("data/ann.ron", r#"Hero(name: "Ann", level: 2, arms: [7])"#),
        ("data/bo.ron", r#"Hero(name: "Bo", level: 5)"#),
        ("data/more/cy.ron", r#"Giant(name: "Cy", level: 4, arms: [9])"#),
        ("data/rows.ron", "{}"),
    ]);
    let output = run::rulec(&["table", "--format", "csv"]).args(args).current_dir(folder.path()).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn check(args: &[&str], wanted: &str) {
    assert_eq!(table(args), (wanted.to_owned(), String::new()));
}

#[track_caller]
fn refused(args: &[&str], wanted: &str) {
    let (_, said) = table(args);
    assert!(said.contains(wanted), "{said}");
}

#[test]
fn any_expression_is_a_column() {
    check(
        &["ann.ron", "--vary", "level=1,20", "--show", "opposed(hp, 50),-level"],
        "level,\"opposed(hp, 50)\",'-level\n1,-45,-1\n20,50,-20\n",
    );
    check(
        &["ann.ron", "--vary", "level=1", "--show", "arms[level - 1],arms[1]"],
        "level,arms[level - 1],arms[1]\n1,7,\n",
    );
    refused(&["ann.ron", "--show", "hp + levle"], "did you mean `level`?");
}

#[test]
fn a_folder_gives_a_row_a_file_whatever_its_sheet() {
    check(&["data", "--show", "name,hp"], "name,hp\nAnn,10\nBo,25\nCy,40\n");
    check(&["data", "--where", "hp > 30"], "file,hp\ndata/more/cy.ron,40\n");
    check(&["ann", "bo", "--vary", "level=1,2", "--show", "name"], "level,name\n1,Ann\n2,Ann\n1,Bo\n2,Bo\n");
}

#[test]
fn a_filter_drops_rows_before_they_can_fail() {
    check(&["data", "--show", "arms[0] + 1", "--where", "count(arms) > 0"], "arms[0] + 1\n8\n10\n");
    check(&["data", "--show", "name", "--where", "false"], "name\n");
    refused(&["data", "--show", "arms[0] + 1"], "1 of 3 rows failed");
    refused(&["data", "--where", "level"], "expected `Bool`, found `Int`");
}

#[test]
fn no_data_file_is_needed() {
    check(&["--sheet", "Hero", "--vary", "level=1,13", "--show", "hp"], "level,hp\n1,5\n13,65\n");
    refused(&["--sheet", "Hero", "--set", "name=Di", "--vary", "level=13", "--show", "hp"], "Di is unlucky");
    refused(&["--sheet", "Hero", "--vary", "name=Di", "--show", "hp"], "it reads `level`");
    refused(&["--vary", "level=1"], "nothing to show");
}

#[test]
fn a_name_of_ones_own_can_be_varied() {
    check(&["--vary", "x=2..=3", "--vary", "y=1/2", "--show", "x * y"], "x,y,x * y\n2,1/2,1\n3,1/2,3/2\n");
    check(&["--vary", "roll=2d6,1d12", "--show", "avg(roll)"], "roll,avg(roll)\n2d6,7\n1d12,13/2\n");
    check(&["bo.ron", "--vary", "x=1,2", "--show", "weigh(x)"], "x,weigh(x)\n1,5\n2,10\n");
    refused(&["bo.ron", "--vary", "levle=1,2", "--show", "hp"], "did you mean `level`?");
}
