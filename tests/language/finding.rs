//! Which project a run uses, and which file a bare name means.

use crate::folder::{Folder, GUARD};

fn hero(vigor: u32) -> String {
    format!("sheet Hero  input rank: Int = 0  output vigor = {vigor} + rank")
}

#[test]
fn the_binary_alone_prints_the_guard() {
    let run = Folder::empty().run("eval guard.ron");
    for figure in ["Guard", "16", "11 (2d8 + 2)", "30 ft.", "Perception 12", "+3", "4 (1d6 + 1)", "25"] {
        assert!(run.text().contains(figure), "no {figure} in {run:?}");
    }
    assert!(run.stderr.lines().count() == 1 && run.stderr.contains("built-in"), "{run:?}");
}

#[test]
fn a_file_here_comes_before_the_built_in_one() {
    let run =
        Folder::empty().with("guard.ron", GUARD.replace("shield: true", "shield: false")).run("calc ac guard.ron");
    assert_eq!((run.text(), &*run.stderr), ("14", ""));
}

#[test]
fn the_project_is_the_root_named_then_the_files_then_the_current_one() {
    let folder = Folder::empty()
        .with("one/rules/hero.rules", hero(100))
        .with("one/data/deep/a.ron", "Hero()")
        .with("one/inner/rules/hero.rules", hero(200))
        .with("one/inner/b.ron", "Hero()")
        .with("two/rules/hero.rules", hero(300))
        .with("two/notes/empty.txt", "")
        .with("loose.ron", "Hero()");
    for (within, line, vigor) in [
        ("", "calc vigor one/data/deep/a.ron", "100"),
        ("one", "calc vigor inner/b.ron", "200"),
        ("two", "calc vigor ../one/data/deep/a.ron", "100"),
        ("two/notes", "calc vigor ../../loose.ron", "300"),
        ("two/notes", "calc vigor --sheet Hero", "300"),
        ("one", "calc vigor inner/b.ron --root ../two", "300"),
        ("", "calc vigor a.ron --root one", "100"),
    ] {
        assert_eq!(folder.run_in(within, line).text(), vigor, "{line}");
    }
    let each = folder.run_in("two", "eval ../one/inner/b.ron ../loose.ron ../one/data --only vigor --format json");
    assert_eq!(each.text(), "{\"vigor\":200}\n{\"vigor\":300}\n{\"vigor\":100}");
    folder.run("eval loose.ron").fails(&["unknown_sheet"], &["no sheet `Hero`"]);
    folder.run("eval loose.ron --root three").fails(&["missing_file"], &["no folder `three`"]);
}

#[test]
fn the_shallowest_bare_name_wins_and_a_tie_is_an_error() {
    let project = Folder::empty()
        .with("rules/hero.rules", hero(0))
        .with("data/a/b/ann.ron", "Hero(rank: 3)")
        .with("data/y/ann.ron", "Hero(rank: 2)");
    assert_eq!(project.run("calc vigor ann.ron").text(), "2");
    let project = project.with("data/z/ann.ron", "Hero(rank: 4)");
    project.run("calc vigor ann.ron").fails(&["ambiguous_file"], &["data/y/ann.ron", "data/z/ann.ron"]);
    assert_eq!(project.run("calc vigor z/ann.ron").text(), "4");
    project.run("calc vigor anne.ron").fails(&["missing_file"], &["did you mean `ann.ron`?"]);
    assert_eq!(project.with("ann.ron", "Hero(rank: 1)").run("calc vigor ann.ron").text(), "1");
}

#[test]
fn the_built_in_rules_serve_a_sheet_that_the_project_lacks() {
    assert_eq!(Folder::lantern().with("mine.ron", GUARD).run("calc ac mine.ron").text(), "16");
}

#[test]
fn a_broken_sheet_is_never_replaced_by_the_built_in_one() {
    for rules in ["sheet Creature  output ac =", "Sheet Creature", "sheet creature"] {
        let project = Folder::empty().with("rules/mine.rules", rules).with("mine.ron", GUARD);
        project.run("calc ac mine.ron").fails(&["syntax"], &["rules/mine.rules:1:"]);
    }
}
