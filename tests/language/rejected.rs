//! Each file in `tests/rejected/` is put into the lantern project, and must be refused as its snapshot shows.
//!
//! To add a case, add a file, run with `INSTA_UPDATE=always`, and read the snapshot as a rule author would.

use std::fs;
use std::path::Path;

use crate::folder::{Folder, GUARD, repository};

#[test]
fn rules_with_bad_syntax() {
    for kind in ["syntax", "habits", "pasted"] {
        reject(kind, "rules/hero.rules", "check rules/hero.rules");
    }
}

#[test]
fn rules_with_bad_names_or_types() {
    for kind in ["names", "types", "matches"] {
        reject(kind, "rules/hero.rules", "check rules/hero.rules");
    }
}

#[test]
fn rules_that_fail_on_their_data() {
    reject("evaluation", "rules/hero.rules", "eval hero.ron");
}

#[test]
fn data_files() {
    reject("data", "data/hero.ron", "eval hero.ron");
}

#[test]
fn table_files() {
    reject("tables", "data/tables/arms.ron", "check");
}

#[test]
fn expected_files() {
    reject("expected", "expected/book.ron", "lock");
}

fn reject(kind: &str, place: &str, line: &str) {
    let cases = repository("tests/rejected").join(kind);
    let files = fs::read_dir(&cases).unwrap().map(|entry| entry.unwrap().path());
    let (mut project, mut count) = (Folder::lantern(), 0);
    for file in files.filter(|file| file.extension() == Path::new(place).extension()) {
        project = project.with(place, fs::read(&file).unwrap());
        if kind == "evaluation" {
            project = project.with("data/hero.ron", fs::read(file.with_extension("ron")).unwrap());
        }
        let (run, name) = (project.run(line), file.file_stem().unwrap().to_str().unwrap());
        assert!(run.status == 1 && run.stderr.contains("rulec::"), "{name}: {run:?}");
        for diagnostic in run.stderr.split("rulec::").skip(1) {
            assert!(diagnostic.contains("╭─[") && diagnostic.contains("help: "), "no place or no advice: {diagnostic}");
        }
        insta::with_settings!({snapshot_path => &cases, prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, run.stderr);
        });
        count += 1;
    }
    assert!(count > 0, "there are no cases of {kind}");
}

/// These show lines of the shipped rules, which a snapshot would pin.
#[test]
fn mistakes_in_a_creature_point_into_its_file() {
    for (old, new, code, words) in [
        ("level: 2,", "level: 2, hp: 11,", "derived_field", &["mine.ron:2:", "`hp` is derived", "`level`"][..]),
        ("Wis: 11, ", "", "missing_key", &["mine.ron:4:", "add an entry for `Wis`"]),
        ("armor: ChainShirt,", "level: 3,", "repeated_name", &["mine.ron:5:", "`level` is given twice"]),
        (r#""1/8""#, r#""1/3""#, "requirement", &["mine.ron:3:", "no challenge rating 1/3"]),
        (r#""1/8""#, "1/8", "needs_quotes", &["mine.ron:3:", r#"write `"1/8"`"#]),
        ("ChainShirt", "ChainShrit", "unknown_case", &["mine.ron:5:", "did you mean `ChainShirt`?"]),
        ("Str:", "Strength:", "unknown_case", &["mine.ron:4:", "did you mean `Str`?"]),
    ] {
        Folder::empty().with("mine.ron", GUARD.replace(old, new)).run("eval mine.ron").fails(&[code], words);
    }
}
