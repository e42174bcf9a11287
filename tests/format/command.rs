//! `rulec fmt`, on files on a disk.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::run::{refusal, rulec, stdout};

const FILES: [(&str, &str); 5] = [
    ("rules/a.rules", "sheet  A"),
    ("data/npc/b.ron", "A( )"),
    ("expected/c.ron", "Expected()\n"),
    ("data/d.json", "{ }"),
    ("other/e.ron", "A( )"),
];

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in FILES {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

fn fmt(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = rulec(&["fmt"]);
    command.current_dir(folder).args(arguments);
    command
}

fn texts(folder: &TempDir) -> [String; 5] {
    FILES.map(|(path, _)| fs::read_to_string(folder.path().join(path)).unwrap())
}

#[test]
fn it_formats_the_project_and_anything_else_that_is_named() {
    let folder = project();
    assert_eq!(stdout(&mut fmt(&folder, &[])), "changed 2 of 3 files\n");
    assert_eq!(texts(&folder), ["sheet A\n", "A()\n", "Expected()\n", "{ }", "A( )"]);
    assert_eq!(stdout(&mut fmt(&folder, &["other", "data/d.json", "b"])), "changed 2 of 3 files\n");
    assert_eq!(texts(&folder)[3..], ["{}\n", "A()\n"]);
    assert_eq!(stdout(&mut fmt(&folder, &["--check"])), "nothing to change in 3 files\n");
}

#[test]
fn check_points_at_each_first_change_and_writes_nothing() {
    let folder = project();
    let told = refusal(&mut fmt(&folder, &["--check"]));
    assert!(told.contains("a.rules:1:7") && told.contains("b.ron:1:3") && told.ends_with("2 errors"), "{told}");
    assert_eq!(texts(&folder), FILES.map(|(_, text)| text));
}

#[test]
fn a_file_that_fails_is_left_alone_and_stops_no_other() {
    let folder = project();
    let broken: [(&str, &[u8]); 3] =
        [("rules/a.rules", b"let a  = (1"), ("expected/c.ron", b"A(cr:  1/8)"), ("data/latin.ron", b"A( a: \"\xe9\")")];
    for (path, bytes) in broken {
        fs::write(folder.path().join(path), bytes).unwrap();
    }
    let told = refusal(&mut fmt(&folder, &[]));
    assert!(["::syntax", "::needs_quotes", "::not_text"].iter().all(|code| told.contains(code)), "{told}");
    assert!(broken.iter().all(|(path, bytes)| fs::read(folder.path().join(path)).unwrap() == *bytes));
    assert_eq!(texts(&folder)[1], "A()\n");
}

#[test]
fn what_cannot_be_written_is_refused() {
    let folder = project();
    let file = folder.path().join("rules/a.rules");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert!(refusal(&mut fmt(&folder, &[])).contains("permission denied"));
    assert_eq!(texts(&folder)[0], "sheet  A");

    let empty = tempfile::tempdir().unwrap();
    assert!(refusal(&mut fmt(&empty, &["guard.ron"])).contains("is built in"));
    assert!(refusal(&mut fmt(&empty, &[])).contains("nothing here to format"));
    assert!(refusal(&mut fmt(&empty, &["."])).contains("nothing here to format"));
}

#[test]
fn standard_input_is_told_by_its_first_word() {
    let folder = project();
    for (text, expected) in [
        ("// a\ntest \"b\"=1==1", "// a\ntest \"b\" = 1 == 1\n"),
        ("A(\na:1)", "A(\n    a: 1,\n)\n"),
        ("{\n\"a\":1}", "{\n    \"a\": 1\n}\n"),
        ("A()\n", "A()\n"),
    ] {
        assert_eq!(stdout(fmt(&folder, &["-"]).write_stdin(text)), expected);
    }
}

#[test]
fn utf_16_becomes_utf_8_with_its_mark() {
    let folder = project();
    let bytes: Vec<u8> = "\u{feff}A( a: \"é\")\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("data/npc/b.ron"), bytes).unwrap();
    stdout(&mut fmt(&folder, &[]));
    assert_eq!(texts(&folder)[1], "\u{feff}A(a: \"é\")\r\n");
}

#[test]
fn an_imported_file_is_formatted_already() {
    let folder = tempfile::tempdir().unwrap();
    stdout(rulec(&["import", "tests/fuzz/seeds/pdf_2024.txt", "-o"]).arg(folder.path()));
    stdout(&mut fmt(&folder, &["--check", "."]));
}
