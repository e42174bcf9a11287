//! An explanation as text.

use crate::folder::{Folder, GUARD, assert_fits_a_screen, assert_has};

#[test]
fn the_guards_armor_class_comes_from_13_dexterity_and_the_shield() {
    let guard = Folder::of(&[("guard.ron", GUARD)]);
    let text = guard.text("explain guard.ron ac");
    assert!(text.starts_with("AC 16 = 13 chain shirt + 1 Dexterity + 2 shield\n\nac = max(14 + 2 + 0 + 0, 0) = 16 "));
    assert_fits_a_screen(&text);

    let text = guard.text("explain guard.ron ac --depth all");
    assert_has(&text, &["= max(base_ac + shield_bonus + magic_bonus + _chosen_ac, least_ac)", "= 13 + 1 = 14"]);
    assert_has(&text, &["min(1, 2)", "abilities[Dex] = 12 guard.ron:7", "shield = true guard.ron:10"]);
    assert_has(&text, &["armor = ChainShirt", "Medium armor caps", "rules/srd_armor.rules:"]);
    assert!(!text.contains('…'), "{text}");
}

#[test]
fn the_layout() {
    let lantern = Folder::lantern();
    let calls = ["defence", "best_average", "checks --depth 1", "vigor --with newts.rules --set kin=Newt"];
    let shown = calls.map(|call| format!("$ {call}\n{}", lantern.text(&format!("explain odo.ron {call}"))));
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn the_default_depth_fits_a_screen() {
    let repository = Folder::repository();
    for call in
        ["guard.ron attacks", "guard.ron skill_bonuses", "adult_red_dragon.ron attacks[0].damage", "cleric.ron travel"]
    {
        let text = repository.text(&format!("explain {call}"));
        assert_fits_a_screen(&text);
        assert_has(&text, &["--depth"]);
    }
    assert_fits_a_screen(&Folder::sheet("output wide = [n for n in 1..=200]", "").text("explain s.ron wide"));
}

#[test]
fn a_step_is_opened_once_where_it_is_nearest() {
    let rules = "input a: Int = 1\nlet shared = a * 3\nlet inner = shared + 1\noutput x = inner + shared";
    let text = Folder::sheet(rules, "").text("explain s.ron x");
    assert_has(&text, &["└─ shared = 3 see below", "\n└─ shared = 1 * 3 = 3"]);
    assert_eq!(text.matches("= a * 3").count(), 1);
}

#[test]
fn a_change_below_the_depth_shown_is_still_marked() {
    let text = Folder::lantern().text("explain odo.ron vigor --set stats.Might=19 --depth 1");
    assert_has(&text, &["5d10 + 15 … [--set within]"]);
}

#[test]
fn text_from_files_cannot_drive_the_terminal() {
    let folder =
        Folder::sheet("input name: Text\n/// \u{1b}[2J\noutput x = name + \"\u{1b}[1m\"", r#"name: "\u{1b}[31m\n""#);
    let text = folder.text("explain s.ron x");
    assert!(!text.contains('\u{1b}') && text.lines().count() == 4, "{text}");
}
