//! `table`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use serde_json::json;

use crate::project;
use crate::run::{GUARD, rulec, stdout};

const FILES: [(&str, &str); 2] = [
    (
        "rules/toy.rules",
        r#"sheet Toy
        enum Colour { Red, Green }
        enum Guard { Fixed(Int, Int), Open }
        input a: Int = 1
        input rank: Int in 1..=3 = 1
        input share: Num = 0
        input lit: Bool = false
        input colour: Colour? = none
        input guard: Guard = Open
        input name: Text = ""
        input die: Dice = 0
        input bag: List<Int> = []
        input marks: Map<Colour, Int> = {Red: 1}
        output square = a * a
        output inverse = 12 / a
        output pair = [rank, rank + 1]
        let error = a + 1
        "#,
    ),
    ("toy.ron", "Toy()"),
];

fn toy(args: &[&str]) -> Output {
    let folder = project(&FILES);
    rulec(&["table", "toy.ron"]).args(args).current_dir(&folder).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// The CSV cells that one `--vary` goes through.
fn swept(vary: &str) -> Vec<String> {
    let output = toy(&["--vary", vary, "--show", "square", "--format", "csv"]);
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout).split_once('\n').unwrap().1.split_terminator(",1\n").map(str::to_owned).collect()
}

#[test]
fn the_guard_gains_a_level_a_row() {
    let table = stdout(&mut rulec(&["table", GUARD, "--vary", "level=1..=20", "--show", "hp,pb", "--format", "csv"]));
    // Each level is a d8 and +1: five and a half.
    let rows: String = (1..=20).map(|level| format!("{level},{},{}\n", 11 * level / 2, 2 + (level - 1) / 4)).collect();
    assert_eq!(table, format!("level,hp,pb\n{rows}"));
    assert!(table.ends_with("\n20,110,6\n"));
}

#[test]
fn values_are_ranges_lists_or_all() {
    for (vary, values) in [
        ("rank", &["1", "2", "3"][..]),
        ("rank=2..", &["2", "3"]),
        ("rank=..=2", &["1", "2"]),
        ("rank=1..3", &["1", "2"]),
        (" Rank = [3, 1..=2,] ", &["3", "1", "2"]),
        ("share=-1..=0,-1/2,0.25", &["-1", "0", "-1/2", "1/4"]),
        ("lit", &["false", "true"]),
        ("colour", &["", "Red", "Green"]),
        ("colour=green,None", &["Green", ""]),
        ("guard=Fixed(1, 2),Open", &["\"Fixed(1, 2)\"", "Open"]),
        ("bag=[1, 2]", &["\"[1, 2]\""]),
        ("bag=[1],[]", &["[1]", "[]"]),
        ("bag=[[1], []]", &["[1]", "[]"]),
        ("marks.Green=4..=5", &["4", "5"]),
        ("name=Ann's 1..2,\"a\\\",b\"", &["Ann's 1..2", "\"a\"\",b\""]),
    ] {
        assert_eq!(swept(vary), values, "{vary}");
    }
}

#[test]
fn a_spreadsheet_gets_text_as_text() {
    let names = swept(r#"name==1+1,+1,-1,@a," =1","\t=1","a;=1","a\nb","\u{1b}[2J""#);
    assert_eq!(names, ["'=1+1", "'+1", "'-1", "'@a", "' =1", "\"'\t=1\"", "\"a;=1\"", "\"a\nb\"", r"\u{1b}[2J"]);
    assert_eq!(swept("die=-1d4,-1,2d6+1"), ["'-1d4", "-1", "2d6 + 1"]);
}

#[test]
fn the_last_input_varies_fastest_and_columns_line_up() {
    let output = toy(&["--vary", "name=龍,\"a\\nb\"", "--vary", "a=3,100"]);
    let lines = [
        "name    a  square  inverse",
        "龍      3       9        4",
        "龍    100   10000     3/25",
        r"a\nb    3       9        4",
        r"a\nb  100   10000     3/25",
    ];
    assert_eq!(text(&output.stdout).lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_failing_row_says_why_and_hides_no_other() {
    // Several batches, with rows that fail before they are evaluated, and rows that fail while they are.
    let output = toy(&[
        "--vary",
        "a=-40..=40",
        "--vary",
        "rank=3,4",
        "--show",
        "square,inverse,pair[1],pair[2]",
        "--format",
        "json",
    ]);
    let rows: Vec<serde_json::Value> = text(&output.stdout).lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(rows.len(), 162);
    for (a, [sound, unsound]) in (-40..=40).zip(rows.as_chunks().0) {
        assert_eq!(*unsound, json!({ "a": a, "rank": 4, "error": "`rank`: this must be from 1 to 3, but is 4" }));
        match a {
            0 => assert_eq!(sound["error"], "this divides by zero (rules/toy.rules:15)"),
            _ => assert_eq!(
                [&sound["square"], &sound["pair[1]"], &sound["pair[2]"]],
                [&json!(a * a), &json!(4), &json!(null)]
            ),
        }
    }
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("82 of 162 rows failed"));

    let csv = toy(&["--vary", "a=0,1", "--format", "csv"]);
    assert_eq!(text(&csv.stdout), "a,square,inverse\n0,error: this divides by zero (rules/toy.rules:15),\n1,1,12\n");
    let shadowed = toy(&["--vary", "a=0", "--show", "error,inverse", "--format", "json"]);
    assert!(text(&shadowed.stdout).starts_with(r#"{"a":0,"_error":"#));
}

#[test]
fn a_mistaken_sweep_prints_no_row() {
    for (args, message) in [
        (&["--vary", "a"][..], "cannot all be listed"),
        (&["--vary", "a="], "no value to try"),
        (&["--vary", "a=1.."], "both its ends"),
        (&["--vary", "a=3..=1"], "holds no number"),
        (&["--vary", "a=1-20"], "1..=20"),
        (&["--vary", "share=0..=1/2"], "whole numbers"),
        (&["--vary", "colour=Gren"], "did you mean `Green`?"),
        (&["--vary", "square=1"], "is derived"),
        (&["--vary", "a=1", "--vary", "A=2"], "varied twice"),
        (&["--vary", "a=1", "--show", "invrse"], "did you mean `inverse`?"),
        (&["--vary", "a=0..=10000000"], "limit of 10,000,000"),
        (&["--vary", "a=1..=4000000", "--vary", "rank"], "4,000,000 × 3 rows"),
        (&["--vary", "a=-9223372036854775808..=9223372036854775807"], "limit of 10,000,000"),
        (&["--vary", "a=1", "-o", "toy.ron"], "cannot be its output"),
    ] {
        let output = toy(args);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""), "{args:?}");
        assert!(text(&output.stderr).contains(message), "{}", text(&output.stderr));
    }
}

#[test]
fn a_long_table_is_written_whole_and_shows_a_pipe_no_progress() {
    let folder = project(&FILES);
    let args = ["table", "toy.ron", "--vary", "a=1..=60000", "--show", "square", "-o", "out.txt"];
    rulec(&args).current_dir(&folder).assert().success().stdout("").stderr("");
    let table = fs::read_to_string(folder.path().join("out.txt")).unwrap();
    let numbers = table.split_whitespace().skip(2).map(|word| word.parse::<i64>().unwrap());
    assert!(numbers.eq((1..=60_000).flat_map(|a| [a, a * a])));
}

#[test]
fn rows_at_the_limit_stream_until_the_reader_goes() {
    let folder = project(&FILES);
    for format in ["text", "csv", "json"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_rulec"))
            .args(["table", "toy.ron", "--vary", "a=1..=10000000", "--format", format])
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().contains("square"));
        assert!(child.wait().unwrap().success());
    }
}
