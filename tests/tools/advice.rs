//! A call or a house rule that is nearly right is told what to write.

use std::path::Path;

use crate::project;
use crate::run::{GUARD, refusal, rulec};

/// The standard error of a run in `folder` that ends with `status`.
fn told(folder: &Path, args: &[&str], status: i32) -> String {
    let run = rulec(args).current_dir(folder).assert().code(status);
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn a_slip_in_a_call_is_named() {
    for (args, wanted) in [
        (&["roll", "d20+initiative", GUARD][..], "write `1d20`"),
        (&["roll", "max(1d20,1d20)"], "write `odds(max(a,b) for a in 1d20 for b in 1d20)`"),
        (&["odds", "min([1d20,1d20])"], "write `keep_lowest(count, die, 1)`"),
        (&["calc", "max(hit_dice)", GUARD], "write `highest(...)`"),
        (&["odds", "attacks[Claw].damage", GUARD], "`attacks[0]`"),
        (&["odds", "attacks[\"Claw\"].damage", GUARD], "`attacks[0]`"),
        (&["calc", "modifiers[con]", GUARD], "did you mean `Con`?"),
        (&["explain", "ac", GUARD], "the data file comes first"),
        (&["calc", GUARD, "ac"], "the expression comes first"),
        (&["roll", "guard.ron", "hit_dice"], "the expression comes first"),
    ] {
        let errors = refusal(&mut rulec(args));
        assert!(errors.contains(wanted), "{args:?}: {errors}");
    }
}

#[test]
fn a_slip_in_a_house_rule_is_named() {
    for (rule, wanted) in [
        ("override hp = base + con", "`modifiers[Con]`"),
        ("override abilities.Str = base + 2", "`override abilities = { ..base, Str: base[Str] + 1 }`"),
        ("override abilities[Str] = 18", "{ ..base, Str:"),
        ("override Armor.Plate = 3", "`extend Armor from"),
    ] {
        let folder = project(&[("a.rules", &format!("extends Creature\n{rule}"))]);
        let errors = told(folder.path(), &["check", "a.rules"], 1);
        assert!(errors.contains(wanted), "{errors}");
    }
}

#[test]
fn a_result_that_may_not_be_the_one_meant_has_one_note() {
    let folder = project(&[("half.rules", "extends Creature\noverride hp = base // 2")]);
    for (call, status, wanted) in [
        ("roll initiative guard.ron", 0, "holds no dice; to add it to a roll, write `1d20 + initiative`"),
        ("odds initiative guard.ron", 0, "holds no dice"),
        ("eval guard.ron -o g.html", 0, "add `--template html`"),
        ("table guard.ron --vary shield -o g.csv", 0, "add `--format csv`"),
        ("eval guard.ron --format markdown", 2, "--template markdown"),
        ("calc 7//2", 0, "`//2` is a comment"),
        ("calc hp guard.ron --with half.rules", 0, "`// 2` is a comment"),
        ("eval guard.ron srd51/archetypes/guard.ron --with half.rules", 0, "`// 2` is a comment"),
        ("diff guard.ron --with half.rules", 0, "`// 2` is a comment"),
        ("check half.rules guard.ron --with half.rules", 0, "`// 2` is a comment"),
    ] {
        let notes = told(folder.path(), &call.split(' ').collect::<Vec<_>>(), status);
        assert_eq!(notes.matches(wanted).count(), 1, "{call}: {notes}");
    }
    assert!(!told(folder.path(), &["eval", "guard.ron", "--template", "html", "-o", "g.html"], 0).contains("plain"));
}
