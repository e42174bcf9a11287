//! `init`.

use std::fs;
use std::path::Path;

use crate::project;
use crate::run::{refusal, root, rulec, stdout};

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn assert_same(copy: &Path, original: &Path) {
    if original.is_dir() {
        assert_eq!(names(copy), names(original));
        names(original).iter().for_each(|name| assert_same(&copy.join(name), &original.join(name)));
    } else {
        assert!(fs::read(copy).unwrap() == fs::read(original).unwrap(), "{}", copy.display());
    }
}

#[test]
fn the_copy_is_whole_and_its_edits_count() {
    let folder = project(&[]);
    rulec(&["init", "games/mine"]).current_dir(&folder).assert().success();
    let copy = folder.path().join("games/mine");
    assert_eq!(names(folder.path()), ["games"]);
    assert_eq!(names(&copy), ["NOTICE.md", "data", "expected", "rules"]);
    names(&copy).iter().for_each(|name| assert_same(&copy.join(name), &root().join(name)));

    let rules = copy.join("rules/srd.rules");
    fs::write(&rules, fs::read_to_string(&rules).unwrap() + "output double_hp = 2 * hp\n").unwrap();
    assert_eq!(stdout(rulec(&["calc", "double_hp", "guard.ron"]).current_dir(&copy)), "22\n");
}

#[test]
fn nothing_is_overwritten() {
    let folder = project(&[("expected/mine.ron", "mine"), ("notes/a.txt", "mine")]);
    for target in [".", "notes/a.txt", "notes/a.txt/inner", "new/../notes/.."] {
        refusal(rulec(&["init", target]).current_dir(&folder));
        assert_eq!(names(folder.path()), ["expected", "notes"], "{target}");
    }
    rulec(&["init", "notes"]).current_dir(&folder).assert().success();
    assert_eq!(names(&folder.path().join("notes")), ["NOTICE.md", "a.txt", "data", "expected", "rules"]);
    assert_eq!(fs::read_to_string(folder.path().join("notes/a.txt")).unwrap(), "mine");
}
