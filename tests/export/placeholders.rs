//! Prose that follows the stats.

use crate::{EXPORTS, Folder, assert_has};

/// Strength 16 gives +3, and CR 2 a proficiency bonus of +2. `prose` is RON, on line 6.
fn brute(prose: &str) -> Folder {
    let brute = format!(
        r#"Creature(
    name: "Bog Brute", size: Large, level: 4, cr: 5, proficiency_by: Level, tags: ["{{ac}}"],
    abilities: {{Str: 16, Dex: 8, Con: 14, Int: 5, Wis: 10, Cha: 6}},
    own_attacks: [(name: "Tail Slap", dice: "2d6"), (name: "Claw", dice: "1d4"), (name: "Claw", dice: "1d6"), (name: "Mr. |", dice: "1")],
    entries: [(name: "Tail Slap", text:
{prose}
    )],
)"#
    );
    Folder::with(&[("brute.ron", &brute), ("text.j2", "{{ entries[0].text }}")])
}

#[test]
fn raising_strength_updates_the_sentence_in_every_form() {
    let folder = brute(r#""Swings at {attacks[Tail Slap].to_hit|signed} for {attacks[0].average} wounds.""#);
    let forms = EXPORTS.map(|name| format!("--template {name}"));
    for form in forms.iter().map(String::as_str).chain(["", "--template text.j2"]) {
        // 2d6 averages 7.
        for (strength, to_hit, average) in [(16, 5, 10), (20, 7, 12)] {
            let printed = folder.prints(&format!("eval brute.ron --set abilities.Str={strength} {form}"));
            let sentence = printed.split_once("Swings at ").unwrap().1.split_once(" wounds.").unwrap().0;
            let words: String = sentence.split('<').map(|part| part.rsplit('>').next().unwrap()).collect();
            let to_hit = if form.contains("5etools") { format!("{{@hit {to_hit}}}") } else { format!("+{to_hit}") };
            assert_eq!(words, format!("{to_hit} for {average}"), "{form}");
        }
    }
}

#[test]
fn placeholders_are_read_as_people_type_them() {
    let cases = [
        ("{attacks[Tail Slap].damage}", "2d6 + 3"),
        ("{ Attacks[ tail slap ].To_Hit | Signed }", "+5"),
        (r#"{attacks["Tail Slap"].to_hit}"#, "5"),
        ("{attacks.tail_slap.to_hit} {attacks.2.damage}", "5 1d6 + 3"),
        ("{attacks[Mr. |].average}", "1"),
        ("{modifiers.Dex|signed} {modifiers[wis]|signed}", "-1 +0"),
        ("{skill_bonuses[Sleight of Hand]}", "-1"),
        (
            "{xp|thousands} {name|lower} {size|upper} {attacks[0].kind|words} {shield}",
            "1,800 bog brute LARGE Melee false",
        ),
        ("{{hp}} {{{level}}} }}{{", "{hp} {4} }{"),
        ("é{level}é", "é4é"),
        ("", ""),
        // Neither the prose nor what it brings in is a template.
        ("{{{{ 7 * 7 }}}} {{% if %}} {tags[0]}", "{{ 7 * 7 }} {% if %} {ac}"),
    ];
    for (prose, filled) in cases {
        assert_eq!(brute(&format!("{prose:?}")).prints("eval brute.ron --template text.j2"), filled, "{prose}");
    }
}

#[test]
fn a_wrong_placeholder_is_pointed_out_in_the_data_file() {
    let cases = [
        ("{atacks[0].to_hit}", 3, "there is no value `atacks`", "did you mean `attacks`?"),
        ("{attacks[Tail Slam].to_hit}", 11, "`attacks` has no `Tail Slam`", "did you mean `Tail Slap`?"),
        ("{attacks[0].averge}", 14, "`attacks[0]` has no `averge`", "did you mean `average`?"),
        ("{attacks[4].to_hit}", 11, "`attacks` has 4 items", "positions count from 0"),
        ("{attacks[Claw].to_hit}", 11, "has 2 items called `Claw`", "by its position"),
        ("{attacks}", 3, "`attacks` is a list", "choose an item"),
        ("{modifiers}", 3, "`modifiers` has several parts", "choose from `Str`"),
        ("{attacks[0].range}", 3, "`attacks[0].range` has no value here", "give it one"),
        ("{attacks[0].versatile.damage}", 24, "`attacks[0].versatile` has no value here", "give it one"),
        ("{ac.total}", 6, "`ac` has no parts", "end the placeholder"),
        ("{ac|singed}", 6, "there is no filter `singed`", "did you mean `signed`?"),
        ("{name|signed}", 8, "`signed` cannot be applied to `Bog Brute`", "is for numbers"),
        ("{attacks[0}", 10, "is not a placeholder", "`{{` and `}}`"),
        ("{}", 3, "is not a placeholder", "`{{` and `}}`"),
        ("a { b", 4, "this `{` is never closed", "write `{{` or `}}`"),
        ("{ac} b } c", 9, "this `}` closes nothing", "write `{{` or `}}`"),
        (r"\n\u{e9} {{hq}} {hq}", 19, "there is no value `hq`", "did you mean `hp`?"),
    ];
    for (prose, column, message, help) in cases {
        let errors = brute(&format!("\"{prose}\"")).refuses("eval brute.ron");
        for wanted in ["rulec::bad_placeholder", message, help, &format!("brute.ron:6:{column}]")] {
            assert_has(&errors, wanted);
        }
    }
}

#[test]
fn check_reports_every_wrong_placeholder() {
    assert_has(&brute(r#""{one} {two} {ac} {three}""#).refuses("check brute.ron"), "3 errors");
}

#[test]
fn data_formats_keep_the_placeholders() {
    for format in ["json", "ron"] {
        assert_has(&brute(r#""AC {ac}""#).prints(&format!("eval brute.ron --format {format}")), "AC {ac}");
    }
}

#[test]
fn any_sheet_can_have_prose() {
    let rules =
        "sheet Ship record Entry { text: Text } input entries: List<Entry> input masts: Int output sails = 3 * masts";
    let folder = Folder::with(&[
        ("rules/ship.rules", rules),
        ("data/templates/ship.txt.j2", "{{ entries[0].text }}"),
        ("brig.ron", r#"Ship(masts: 2, entries: [(text: "{sails} sails")])"#),
    ]);
    assert_eq!(folder.prints("eval brig.ron"), "6 sails");
}

#[test]
fn what_placeholders_fill_in_is_limited() {
    // A name of 64 KiB, 128 times, is 8 MiB.
    let rules = "sheet Ship record Entry { text: Text } input entries: List<Entry> input name: Text";
    let ship = |more: &str| {
        let data =
            format!(r#"Ship(name: "{}", entries: [(text: "{}{more}")])"#, "a".repeat(1 << 16), "{name}".repeat(128));
        Folder::with(&[("rules/ship.rules", rules), ("brig.ron", &data)])
    };
    ship("").prints("check brig.ron");
    assert_has(&ship("{name}").refuses("check brig.ron"), "past the limit of 8 MiB");
}
