//! Nothing is skipped, replaced or overwritten without a word.

use serde_json::json;

use crate::folder::{Folder, GUARD, Run};

const HERO: &str = "sheet Hero  input level: Int  output hp = 5 * level";

fn copy_of_the_built_in_project() -> Folder {
    let folder = Folder::empty();
    folder.run("init .").text();
    folder
}

#[test]
fn a_lock_never_passes_on_the_built_in_rules_in_place_of_the_projects() {
    let spoilers: [fn(Folder) -> Folder; 3] = [
        |folder| folder.edit("rules/srd.rules", "sheet Creature", "sheet Creatur"),
        |folder| folder.edit("rules/srd.rules", "sheet Creature", ""),
        |folder| {
            std::fs::remove_file(folder.path("rules/srd.rules")).unwrap();
            folder
        },
    ];
    let book = r#"Expected(sheet: "Creature", cases: [(file: "archetypes/guard.ron", printed: (ac: 16))])"#;
    for spoil in spoilers {
        let folder = spoil(copy_of_the_built_in_project().with("book.ron", book));
        let said = ["no file in `rules/` starts with `sheet Creature`", "the built-in `Creature` is used"];
        folder.run("lock book.ron").fails(&["unknown_sheet"], &said);
        assert!(folder.run("calc ac guard.ron").stderr.contains(said[1]));
        assert!(rulec::Project::open(folder.path("")).unwrap().lock().error.is_some());
    }
}

#[test]
fn a_table_that_no_rule_reads_is_pointed_out() {
    let folder = Folder::empty().with("data/tables/armor.srd.ron", "{}").with("guard.ron", GUARD);
    let wanted = "no rule reads `data/tables/armor.srd.ron`";
    assert!(folder.run("calc ac guard.ron").stderr.contains(wanted));
    let folder = folder.with("rules/tough.rules", "extends Creature  override hp = base + 1");
    assert!(folder.run("calc ac guard.ron").stderr.contains(wanted));
    assert!(folder.with("data/spare.ron", "{}").run("check").stderr.contains("no rule reads `data/spare.ron`"));
    assert_eq!(Folder::empty().with("guard.ron", GUARD).run("calc ac guard.ron").stderr, "");
}

#[cfg(unix)]
#[test]
fn an_unreadable_folder_is_an_error() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let folder = Folder::empty()
        .with("rules/hero.rules", HERO)
        .with("rules/tough.rules", "extends Hero  override hp = base + 1")
        .with("data/ann.ron", "Hero(level: 1)")
        .with("data/locked/bo.ron", "Hero(level: 2)")
        .with("expected/a.ron", r#"Expected(sheet: "Hero", cases: [(file: "ann.ron", printed: (hp: 5))])"#);
    let set_mode =
        |path: &str, mode: u32| fs::set_permissions(folder.path(path), Permissions::from_mode(mode)).unwrap();
    set_mode("", 0o755);
    // Nothing is unreadable to root, so the command runs as nobody, who must be able to reach it.
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    let mut binary = env!("CARGO_BIN_EXE_rulec").into();
    if is_root {
        assert!(std::process::Command::new("cp").arg(&binary).arg(folder.path("rulec")).status().unwrap().success());
        binary = folder.path("rulec");
    }
    let run = |line: &str| {
        let mut command = std::process::Command::new::<&std::path::PathBuf>(&binary);
        command.current_dir(folder.path("")).args(line.split(' '));
        if is_root {
            command.uid(65534);
        }
        Run::of(&mut command.into())
    };

    set_mode("data/locked", 0o000);
    for line in ["check", "check data", "diff --with rules/tough.rules", "eval data"] {
        run(line).fails(&["unreadable_file"], &["`data/locked` cannot be read"]);
    }
    set_mode("data/locked", 0o755);
    set_mode("rules", 0o000);
    run("lock").fails(&["unreadable_file"], &["`rules` cannot be read"]);
    set_mode("rules", 0o755);
}

#[test]
fn a_file_that_is_piped_in_is_not_overwritten() {
    let folder = Folder::empty().with("g.ron", GUARD);
    for line in ["eval - -o g.ron", "table - --vary level=1 -o g.ron"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulec"));
        command.current_dir(folder.path("")).args(line.split(' '));
        let output = command.stdin(std::fs::File::open(folder.path("g.ron")).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("overwrites_input"));
        assert_eq!(folder.read("g.ron"), GUARD);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_stopped_leaves_no_draft() {
    let folder = Folder::empty().with("rules/hero.rules", HERO).with("ann.ron", "Hero(level: 1)");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulec"));
    command.current_dir(folder.path("")).args("table ann.ron --vary level=1..=9999999 -o big.txt".split(' '));
    let mut child = command.spawn().unwrap();
    let is_writing = |open: std::fs::DirEntry| std::fs::metadata(open.path()).is_ok_and(|file| file.len() > 100_000);
    while !std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().skip(3).any(is_writing) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be stopped");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf_8_are_read() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::empty().with("rules/hero.rules", HERO);
    let place = |path: &[u8]| folder.path("").join(std::ffi::OsStr::from_bytes(path));
    std::fs::create_dir_all(place(b"data/h\xe9ros")).unwrap();
    std::fs::write(place(b"data/h\xe9ros/\xe8.ron"), "Hero(level: 1)").unwrap();
    std::fs::write(place(b"data/h\xe9ros/\xe9.ron"), "Hero(level: 2)").unwrap();
    assert_eq!(folder.run("eval data --only hp --format json").text(), "{\"hp\":5}\n{\"hp\":10}");
    assert_eq!(folder.run("check").text(), "no errors in 1 rules file and 2 data files");
}

#[test]
fn a_changed_instance_can_be_saved_and_loaded() {
    let folder = Folder::empty().with("guard.ron", GUARD);
    folder.run("eval guard.ron --set level=10 --format inputs -o v.ron").text();
    // Ten times 4.5 + 1.
    assert_eq!(folder.run("calc hp v.ron").text(), "55");
}

#[test]
fn an_extension_may_be_left_out() {
    assert_eq!(Folder::empty().run("eval troll --only hp --format json").json(), json!({"hp": 94}));
    // 8 + 4.5 + 2.
    assert_eq!(Folder::empty().with("g.ron", GUARD).run("calc hp g --with max_first_hit_die").text(), "14");
    Folder::empty().run("eval trol").fails(&["missing_file"], &["did you mean `troll.ron`?"]);
}

#[test]
fn a_diff_is_exact() {
    let folder = Folder::empty().with("rules/a.rules", "sheet A  input n: Int  output m = n").with("a.ron", "A(n: 0)");
    let run = folder.run("diff a.ron --set n=9007199254740993 --format json");
    assert_eq!(run.json()["change"], json!(9_007_199_254_740_993_i64));
    assert!(folder.run("diff a.ron --set n=9007199254740993").text().contains("+9007199254740993"));
}

#[test]
fn an_override_that_no_output_reads_is_pointed_out_and_can_be_shown() {
    let folder = Folder::empty()
        .with("rules/hero.rules", format!("{HERO}  fn reach(a: Int, b: Int) = a + b + level"))
        .with("rules/long.rules", "extends Hero  override reach(a: Int, b: Int) = base(a, b) + 5")
        .with("data/ann.ron", "Hero(level: 1)");
    assert!(folder.run("diff --with long.rules").stderr.contains("no output reads `reach`"));
    let shown = folder.run("diff --with long.rules --show hp,reach(1,2) --format json");
    assert_eq!(shown.stderr, "");
    assert_eq!(
        [&shown.json()["path"], &shown.json()["before"], &shown.json()["after"]],
        [&json!("reach(1,2)"), &json!(4), &json!(9)]
    );
}

#[test]
fn each_link_of_a_chain_of_house_rules_is_checked() {
    let mut folder = Folder::empty().with("rules/hero.rules", HERO).with("rules/h0.rules", "extends Hero  let x0 = 1");
    for link in 1..1000 {
        let text = format!("extends Hero  use \"h{}.rules\"  override hp = base + 1", link - 1);
        folder = folder.with(&format!("rules/h{link}.rules"), text);
    }
    assert_eq!(folder.run("check").text(), "no errors in 1,001 rules files and 0 data files");
    folder.edit("rules/h0.rules", "= 1", "= levle").run("check").fails(&["unknown_name"], &["h0.rules"]);
}

#[test]
fn a_range_is_not_taken_for_a_difference() {
    let rules = [("rules/trap.rules", "sheet Trap  input harm: Odds<Int>")];
    let sheet = rulec::Project::from_sources(rules).sheet("Trap").unwrap();
    let error = sheet.instance_from_ron(r#"Trap(harm: "2-12")"#).unwrap_err();
    assert!(error.to_string().contains("a range or a sum"), "{error}");
    assert!(sheet.instance_from_ron("Trap(harm: -10)").is_ok());
}
