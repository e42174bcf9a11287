//! The text stat block says each kind of thing that a creature can have.

use crate::run::{GUARD, stdout, with_sets};

/// The block as one line, so that where it wraps does not matter.
fn block(file: &str, sets: &[&str]) -> String {
    stdout(&mut with_sets(&["eval", file], sets)).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn printed_figures_appear_in_the_block() {
    for (file, phrase) in [
        ("archetypes/guard", "AC 16 (chain shirt, shield) HP 11 (2d8 + 2) Speed 30 ft."),
        ("archetypes/guard", "Spear. Melee or ranged +3 to hit, reach 5 ft. or range 20/60 ft. Hit: 4 (1d6 + 1)"),
        ("monsters/adult_red_dragon", "CR 17 (18,000 XP, or 20,000 in lair; PB +6)"),
        ("monsters/adult_red_dragon", "Cha: spell save DC 20, +12 to hit."),
        ("monsters/air_elemental", "fly 90 ft. (hover)"),
        ("monsters/swarm_of_bats", "Large swarm of Tiny beasts"),
        ("monsters/swarm_of_bats", "5 (2d4) piercing, or 2 (1d4) piercing if the swarm is Bloodied."),
        ("monsters/swarm_of_crawling_claws", "Medium swarm of Tiny undead,"),
        ("monsters/werewolf", "Medium or Small monstrosity"),
        ("monsters/ogre", "Gear Greatclub, Javelins (3) Senses"),
        ("monsters/mimic", "piercing—or 12 (2d8 + 3) piercing if the target is Grappled by it—plus 4 (1d8) acid."),
        ("monsters/kraken", "uses Fling, Lightning Strike, or Swallow."),
        ("monsters/cat", "Hit: 1 slashing."),
        ("srd51/archetypes/guard", "or 5 (1d8 + 1) piercing with two hands."),
        ("srd51/archetypes/mage", "AC 12; 15 with mage armor"),
        ("srd51/archetypes/assassin", "DC 15 Con save: 24 (7d6) poison. Success: Half damage."),
        ("srd51/monsters/werewolf", "Speed 30 ft.; 40 ft. in wolf form"),
        ("srd51/monsters/bulette", "DC 16 Str or Dex save"),
    ] {
        let block = block(&format!("data/{file}.ron"), &[]);
        assert!(block.contains(phrase), "{phrase}\n{block}");
    }
}

#[test]
fn an_entry_stands_in_for_the_attack_that_it_names() {
    let block = block(GUARD, &[r#"entries=[(name: "Spear", text: "A jab."), (text: "On duty only.")]"#]);
    assert!(block.ends_with("On duty only. Spear. A jab."), "{block}");
}

#[test]
fn written_entries_keep_the_books_order() {
    let entries = r#"entries=[(name: "Breath", text: "Hot."), (name: "Multiattack", text: "Two jabs.")]"#;
    let block = block(GUARD, &[entries]);
    let places = ["Multiattack.", "Spear.", "Breath."].map(|name| block.find(name).unwrap());
    assert!(places.is_sorted(), "{block}");
}

#[test]
fn the_tutorials_monsters_are_written_from_their_fields() {
    for (monster, phrase) in [
        ("ember_knight", "+8 to hit, reach 5 ft. Hit: 9 (1d8 + 5) slashing, plus 7 (2d6) fire."),
        ("ember_knight", "It regains 14 (2d10 + 3) Hit Points."),
        ("lamp_witch", "DC 13 Con save, each creature in a 10-foot-radius Sphere"),
        ("quarry_brute", "It heals 10 Hit Points"),
        ("salt_dragon", "Legendary Resistance (3/Day, or 4/Day in Lair)."),
        ("salt_dragon", "DC 18 Con save, each creature in a 60-foot Cone: 54 (12d8) necrotic."),
        ("salt_dragon", "Either way: The salt dragon can't do this again until its next turn starts."),
        ("swarm_of_moths", "blindsight 30 ft. (blind beyond this radius)"),
        ("wereheron", "DC 11 Con save, a Humanoid that it hits: The target is cursed"),
    ] {
        let block = block(&format!("tests/books/monsters/{monster}.ron"), &[]);
        assert!(block.contains(phrase), "{phrase}\n{block}");
    }
}
