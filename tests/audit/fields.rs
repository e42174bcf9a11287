//! What a block states plainly is imported as fields, and the author's sentences follow a later edit of those.

use serde_json::json;

use crate::nothing_lost::Imported;
use crate::support::{NEWT, WARDEN, edited};

const CASTING: &str = "\
***Spellcasting.*** The warden is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 11).
Cantrips (at will): light, mending
1st level (4 slots): alarm, ward (gates only, once)
At will: knock
2/day each: hold person, zone of truth
1/day: fly, haste

### Actions";

const LEGENDARY: &str = "
### Legendary Actions
The warden can take 2 legendary actions.

***Glare.*** It looks up.
";

fn printed_with(imported: &Imported, settings: &[&str]) -> String {
    let flags = settings.iter().flat_map(|setting| ["--set", setting]);
    imported.eval(&flags.chain(["--template", "markdown"]).collect::<Vec<_>>()).out
}

#[test]
fn an_area_is_read_in_each_wording_unless_there_are_two() {
    let wordings = [
        ("in a 15-foot cone", json!({"Cone": [15]})),
        ("in a 10 ft. Cube", json!({"Cube": [10]})),
        ("in a 20-foot-radius sphere", json!({"Sphere": [20]})),
        ("in a 10-foot-radius, 40-foot-high cylinder", json!({"Cylinder": [10, 40]})),
        ("in a 60-foot-long, 5-foot-wide Line", json!({"Line": [60, 5]})),
        ("in a 30-foot line that is 10 feet wide", json!({"Line": [30, 10]})),
        ("in a line that is 90 feet long and 5 feet wide", json!({"Line": [90, 5]})),
        ("in a 15-foot cone or a 10-foot cube", json!(null)),
        ("in a 1,200-foot cone", json!(null)),
        ("in a 7.5-foot cone", json!(null)),
    ];
    let blocks = wordings.iter().enumerate().map(|(number, (words, _))| {
        edited(WARDEN, &[("under the gate", words), ("Toll Warden", &format!("Warden {number}"))])
    });
    let imported = Imported::new(&blocks.collect::<Vec<_>>().join("\n"), &[]);
    let (creatures, printed) = (imported.eval(&["--format", "json"]).lines(), imported.printed());
    assert_eq!(creatures.len(), wordings.len());
    for (creature, (words, area)) in creatures.iter().zip(wordings) {
        assert_eq!(creature["features"][0]["area"], area, "{words}");
        assert!(printed.contains(&format!("Anyone {words} makes")), "{words}");
    }
}

#[test]
fn spells_and_legendary_uses_become_fields() {
    let block = edited(WARDEN, &[("### Actions", CASTING)]) + LEGENDARY;
    let imported = Imported::new(&block, &[]);
    let creature = &imported.eval(&["--format", "json"]).lines()[0];
    let casting = &creature["spellcasting"][0];
    assert_eq!(casting["by_level"], json!({"0": ["light", "mending"], "1": ["alarm", "ward (gates only, once)"]}));
    assert_eq!([&casting["slots"], &casting["at_will"]], [&json!({"1": 4}), &json!(["knock"])]);
    // `fly` and `haste` share one use, which no field says.
    assert_eq!(casting["per_day"], json!({"2": ["hold person", "zone of truth"]}));
    assert_eq!([&casting["caster_level"], &creature["legendary_uses"]], [3, 2]);

    let settings = [r#"spellcasting[0].at_will+=["shield"]"#, "spellcasting[0].slots[1]=2", "legendary_uses=4"];
    let printed = printed_with(&imported, &settings);
    for words in ["At will: knock, shield", "1st level (2 slots): alarm", "1/day: fly, haste", "can take 4 legendary"] {
        assert!(printed.contains(words), "no `{words}` in\n{printed}");
    }
}

#[test]
fn a_sentence_follows_its_save_its_area_and_its_damage_type() {
    let old = Imported::new(&edited(WARDEN, &[("under the gate", "in a 15-foot cone")]), &[]);
    let printed =
        printed_with(&old, &["features[0].save=Dex", "features[0].area=Cone(30)", "features[0].rolls[0].type=cold"]);
    assert!(
        printed.contains("a 30-foot cone makes a DC 13 Dexterity saving throw or takes 10 (3d6) cold"),
        "{printed}"
    );

    let printed = printed_with(&Imported::new(NEWT, &[]), &["features[1].save=Con", "own_attacks[0].type=acid"]);
    assert!(printed.contains("Constitution Saving Throw:") && printed.contains("(2d8 + 4) Acid damage"), "{printed}");
}

#[test]
fn damage_that_an_authors_sentence_leaves_out_is_warned_of() {
    let imported = Imported::new(NEWT, &[]);
    assert_eq!(imported.eval(&[]).err, "");
    let warned = imported.eval(&["--set", r#"own_attacks[0].plus+=[(dice: "1d4", type: "cold")]"#]).err;
    assert!(warned.contains("leaves out its last `plus`"), "{warned}");
}
