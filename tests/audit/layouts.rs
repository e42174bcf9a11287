//! One creature in many layouts gives one result.

use serde_json::json;

use crate::support::{NEWT, WARDEN, edited, fields, reports, run_in, summary};

const TABLE: &str = "| STR | DEX | CON | INT | WIS | CHA |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n| 16 (+3) | 12 (+1) | 14 (+2) | 9 (-1) | 13 (+1) | 10 (+0) |";

/// The warden with a slip near its top and another at its very end.
fn warden() -> String {
    edited(WARDEN, &[("39 (", "40 ("), ("10 (3d6)", "12 (3d6)")])
}

const SLIPS: [&str; 2] = ["hp 40 -> 39", "rolls.Drop the Bar.average 12 -> 10"];

#[track_caller]
fn check(layout: &str, text: impl AsRef<[u8]>, checked: usize) {
    check_all([(layout, text, checked)]);
}

/// Audits each text as a file of its own, in one run, since most of a run's time goes on compiling the rules.
#[track_caller]
fn check_all<'a>(cases: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>, usize)>) {
    let (folder, cases) = (tempfile::tempdir().unwrap(), Vec::from_iter(cases));
    let files = Vec::from_iter((0..cases.len()).map(|index| index.to_string()));
    let mut arguments = vec!["audit", "--format", "json"];
    for (file, (_, text, _)) in files.iter().zip(&cases) {
        std::fs::write(folder.path().join(file), text).unwrap();
        arguments.push(file);
    }
    let all = run_in(folder.path(), &arguments).lines();
    for (file, (layout, _, checked)) in files.iter().zip(cases) {
        let reports = Vec::from_iter(all.iter().filter(|report| report["file"] == *file));
        assert_eq!(reports.len(), 1, "{layout}");
        assert_eq!(reports[0]["name"], "Toll Warden", "{layout}");
        assert_eq!(fields(reports[0], "unread"), [""; 0], "{layout}");
        assert_eq!(summary(reports[0]), SLIPS, "{layout}");
        assert_eq!(reports[0]["checked"], checked, "{layout}");
    }
}

fn by_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn fields_as(change: impl Fn(&str, &str) -> String) -> String {
    by_line(&warden(), |line| match line.strip_prefix("**").and_then(|rest| rest.split_once("** ")) {
        Some((label, value)) if !label.starts_with('*') => change(label, value),
        _ => line.to_owned(),
    })
}

fn plain() -> String {
    warden().replace(['*', '#', '|'], "").replace(":-:", "")
}

#[test]
fn markup_does_not_matter() {
    let bulleted = fields_as(|label, value| format!("- **{label}** {value}"));
    let html = fields_as(|label, value| format!("<p><strong>{label}</strong>&nbsp;{value}</p>"));
    let layouts = [
        ("plain", plain()),
        ("colons inside", fields_as(|label, value| format!("**{label}:** {value}  "))),
        ("colons outside", fields_as(|label, value| format!("* __{label}__: {value}<br>"))),
        ("numbers", fields_as(|label, value| format!("1. **{label}** {value}"))),
        ("a row never closed", edited(&warden(), &[("**Speed", "<tr>**Speed")])),
        ("full stops", fields_as(|label, value| format!("**{label}.** {value}\\"))),
        ("dashes", fields_as(|label, value| format!("• {label} – {value}"))),
        ("capitals", fields_as(|label, value| format!("{}\t{value}", label.to_uppercase()))),
        ("lower case", fields_as(|label, value| format!("{}: {value}", label.to_lowercase()))),
        ("lost spaces", fields_as(|label, value| format!("{label}{value}")).replace(" + ", "+")),
        ("values below labels", fields_as(|label, value| format!("{label}\n{value}"))),
        ("table rows", fields_as(|label, value| format!("| **{label}** | {value} |"))),
        (
            "short labels",
            edited(
                &warden(),
                &[("Armor Class", "AC"), ("Hit Points", "HP"), ("Challenge", "CR"), ("Saving Throws", "Saves")],
            ),
        ),
        ("block quote", format!("___\n{}", by_line(&bulleted, |line| format!("> {line}")))),
        (
            "homebrewery",
            format!("{{{{monster,frame\n{}}}}}\n\\page\n", fields_as(|label, value| format!("**{label}** :: {value}"))),
        ),
        ("html", edited(&html, &[("## Toll Warden", "<h2>Toll Warden</h2>"), ("(-1)", "(&minus;1)")])),
        (
            "links and code",
            edited(
                &warden(),
                &[
                    ("chain shirt", "[chain shirt](gear.md#shirt)"),
                    ("6d8 + 12", "`6d8 + 12`"),
                    ("shield", "[[Gear|shield]]"),
                ],
            ),
        ),
        (
            "entries as headings",
            edited(
                &warden(),
                &[
                    ("***Longsword.*** ", "#### Longsword\n\n"),
                    ("***Drop the Bar (Recharge 5-6).*** ", "#### Drop the Bar\n\n"),
                ],
            ),
        ),
        (
            "broken lines",
            edited(
                &plain(),
                &[
                    ("Hit Points", "Hit\nPoints"),
                    ("1d8 + 3", "1d8 +\n3"),
                    ("Attack: ", "Attack:\n"),
                    ("DC 13", "DC\n13"),
                    ("Drop the Bar (", "Drop the Bar\n("),
                ],
            ),
        ),
        ("broken words", edited(&plain(), &[("Perception +3", "Percep-\ntion +3"), ("Attack:", "At-\ntack:")])),
        (
            "a form",
            edited(
                &plain(),
                &[
                    ("Toll Warden", "Name: Toll Warden"),
                    ("Medium humanoid (human), ", "Size: Medium\nType: humanoid\nAlignment: "),
                    ("Longsword.", "Longsword:"),
                    ("5-6).", "5-6):"),
                    ("passive Perception", "PP"),
                ],
            ),
        ),
        ("dice after the damage", edited(&warden(), &[("(3d6) bludgeoning damage", "bludgeoning damage (3d6)")])),
        ("a role by the rating", edited(&warden(), &[("2 (450", "2 Soldier (450")])),
        ("a page break", edited(&plain(), &[("Speed 30 ft.\n", "Speed 30 ft.\n\n12 Gates and Bridges\n\n\x0c")])),
        (
            "a chapter around it",
            format!("---\ntitle: Gates\n---\n# Chapter 1\n\nSome words.\n\n{}\n## Loot\nA trap: 99 (1d4).", warden()),
        ),
        (
            "hidden text",
            edited(
                &warden(),
                &[("**Speed", "<!-- was\n**Hit Points** <b>3</b> -->\n<style>\nHP 1\n</style>\n**Speed")],
            ),
        ),
        (
            "a callout with art",
            format!(
                "> [!monster] Toll Warden\n> ![[warden.png]]\n{}",
                by_line(&warden().replace("## Toll Warden\n", ""), |line| format!("> {line}"))
            ),
        ),
        (
            "rows of its own",
            edited(
                &warden(),
                &[
                    ("**Languages", "**Habitat** Roads\n**Treasure** Tolls\n**Languages"),
                    ("**Senses** passive Perception", "**Passive Perception:**"),
                ],
            ),
        ),
        ("hit dice apart", edited(&warden(), &[(" (6d8 + 12)", "\n**Hit Dice** 6d8 + 12")])),
        (
            "labels over values",
            edited(
                &warden(),
                &[(
                    "**Armor Class** 16 (chain shirt, shield)\n**Hit Points** 40 (6d8 + 12)\n**Speed** 30 ft.",
                    "| AC | Hit Points | Speed |\n|-|-|-|\n| 16 (chain shirt, shield) | 40 (6d8 + 12) | 30 ft., swim 10 ft. |",
                )],
            ),
        ),
        (
            "terse attacks",
            edited(
                &plain(),
                &[
                    ("Longsword. Melee Weapon Attack: +5 to hit, reach 5 ft., one target", "Longsword - +5 to hit"),
                    (" slashing damage,", " slashing,"),
                ],
            ),
        ),
        ("colours", by_line(&warden(), |line| format!("\x1b[1;31m{line}\x1b(B\x1b[m"))),
        ("a coloured name", edited(&plain(), &[("Drop the Bar", "\x1b[1mDrop the Bar\x1b[0m")])),
        ("a mark of direction", edited(&plain(), &[("Drop the Bar", "\u{200e}Drop the Bar")])),
        (
            "bonuses first",
            edited(&warden(), &[("Con +4", "+4 Con"), ("Athletics +5, Perception +3", "+5 Athletics, +3 Perception")]),
        ),
        ("one die uncounted", edited(&warden(), &[("(1d8 + 3)", "(d8+3)"), ("(1d10", "(d10")])),
        ("names on their own lines", edited(&plain(), &[("\n\nDrop the Bar (Recharge 5-6). ", "\nDrop the Bar\n")])),
        ("lore", format!("{}\n### Description\nIts cart deals 99 (1d4) damage.", warden())),
        ("dice before averages", edited(&warden(), &[("7 (1d8 + 3)", "1d8 + 3 (7)"), ("12 (3d6)", "12 [3d6]")])),
        (
            "XP by the type",
            edited(
                &warden(),
                &[
                    ("Toll Warden", "Toll Warden CHALLENGE 2"),
                    ("neutral*", "neutral* 450 XP"),
                    ("**Challenge** 2 (450 XP)", ""),
                ],
            ),
        ),
        (
            "rating by the name",
            edited(&warden(), &[("Toll Warden", "Toll Warden CR 2"), ("**Challenge** 2 (450 XP)", "**XP** 450")]),
        ),
    ];
    check_all(layouts.map(|(layout, text)| (layout, text, 22)));
}

#[track_caller]
fn check_as_saved(text: &str, checked: usize) {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes));
    check_all([
        ("utf-16", utf16(u16::to_le_bytes), checked),
        ("utf-16, big end first", utf16(u16::to_be_bytes), checked),
        ("byte-order mark", format!("\u{feff}\n\n{text}").into(), checked),
        ("crlf", text.replace('\n', "\r\n").into(), checked),
        ("cr", text.replace('\n', "\r").into(), checked),
    ]);
}

#[test]
fn files_are_read_as_people_save_them() {
    check_as_saved(&warden(), 22);
    check_as_saved(&plain(), 22);
    check("double spacing", plain().replace('\n', "\n\n"), 22);
    check("hard spaces", warden().replace(' ', "\u{a0}").replace("#\u{a0}", "# "), 22);
    check_all(["−", "–", "—", "‑", "\\-"].map(|minus| (minus, warden().replace("(-1)", &format!("({minus}1)")), 22)));
}

#[test]
fn ability_tables_come_in_many_shapes() {
    let tables = [
        ("STR 16 (+3), DEX 12 (+1), CON 14 (+2), INT 9 (-1), WIS 13 (+1), CHA 10 (0)", 22),
        ("STR\n16 (+3)\nDEX\n12 (+1)\nCON\n14 (+2)\nINT\n9 (-1)\nWIS\n13 (+1)\nCHA\n10 (+0)", 22),
        ("Str Dex Con\n16 (+3) 12 (+1) 14 (+2)\nInt Wis Cha\n9 (-1) 13 (+1) 10 (+0)", 22),
        (
            "- **Strength:** 16\n- **Dexterity:** 12\n- **Constitution:** 14\n- **Intelligence:** 9\n- **Wisdom:** 13\n- **Charisma:** 10",
            16,
        ),
        ("|STR|DEX|CON|INT|WIS|CHA|\n|16|12|14|9|13|10|\n|+3|+1|+2|-1|+1|+0|", 22),
        ("||STR|DEX|CON|INT|WIS|CHA|\n|Score|16|12|14|9|13|10|\n|Mod|+3|+1|+2|-1|+1|+0|\n|Save|+3|+1|+4|-1|+1|+0|", 27),
        (
            "<table><tr>\n<th>STR</th>\n<th>DEX</th><th>CON</th><th>INT</th><th>WIS</th><th>CHA</th></tr>\n<tr><td>16</td>\n<td>12</td><td>14</td><td>9</td><td>13</td><td>10</td></tr></table>",
            16,
        ),
        // Columns that a PDF gives out of order, and cells that a converter repeated.
        ("MOD SAVE\nStr 16 +3 +3 Dex 12 +1 +1 Con 14\n\nInt 9 -1 -1 Wis 13 +1 +1 Cha 10\n\nMOD SAVE\n+2 +4 +0 +0", 27),
        ("STR 16 +3 +3 DEX DEX 12 +1 +1 CON 14 CON 14 +2 +4 INT\nINT 9 -1 -1 WIS 13 +1 +1 CHA 10 +0 +0 +0 +0", 27),
    ];
    check_all(tables.map(|(table, checked)| (table, edited(&warden(), &[(TABLE, table)]), checked)));
}

#[test]
fn blocks_in_one_file_keep_apart_and_each_has_its_edition() {
    let reports = reports(format!("{}\nElementals\n\n{NEWT}\n{NEWT}\n{WARDEN}", plain()));
    let read: Vec<_> = reports
        .iter()
        .map(|report| (report["name"].as_str().unwrap(), report["sheet"].as_str().unwrap(), summary(report).len()))
        .collect();
    let newt = ("Kiln Newt", "Creature", 0);
    assert_eq!(read, [("Toll Warden", "Creature51", 2), newt, newt, ("Toll Warden", "Creature51", 0)]);
}

#[test]
fn both_json_formats_are_read() {
    let actions = json!([
        {"name": "Longsword", "desc": "Melee Weapon Attack: +5 to hit, reach 5 ft., one target.\nHit: 7 (1d8 + 3) slashing damage.", "attack_bonus": 99},
        {"name": "Drop the Bar", "desc": "A \"gate\" — DC 13 Strength saving throw or 12 (3d6) bludgeoning damage."},
    ]);
    let common = json!({
        "name": "Toll Warden", "size": "Medium", "type": "humanoid", "alignment": "lawful neutral", "hit_points": 40,
        "strength": 16, "dexterity": 12, "constitution": 14, "intelligence": 9, "wisdom": 13, "charisma": 10,
    });
    let with = |more: serde_json::Value| {
        let mut creature = common.clone();
        creature.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        creature
    };
    let database = with(json!({
        "armor_class": [{"type": "armor", "value": 16, "armor": [{"name": "Chain Shirt"}, {"name": "Shield"}]}],
        "hit_dice": "6d8", "hit_points_roll": "6d8+12", "speed": {"walk": "30 ft."}, "senses": {"passive_perception": 13},
        "proficiencies": [{"value": 4, "proficiency": {"index": "saving-throw-con"}}, {"value": 3, "proficiency": {"index": "skill-perception"}}],
        "challenge_rating": 2, "proficiency_bonus": 2, "xp": 450, "actions": actions,
    }));
    check_as_saved(&serde_json::to_string_pretty(&json!([database])).unwrap(), 14);
    let floats = [(":16", ":16.0"), (":40", ":4e1"), (":450", ":450.0")];
    check("numbers with a point", edited(&database.to_string(), &floats), 14);
    check("one creature", database.to_string(), 14);
    check("dice alone", edited(&database.to_string(), &[("\"hit_points_roll\":\"6d8+12\",", "")]), 14);
    let open5e = |skills: &str, speed: &str, key: &str, nest: fn(serde_json::Value) -> serde_json::Value| {
        with(json!({
            "armor_class": 16, "armor_desc": "chain shirt, shield", "hit_dice": "6d8+12", "constitution_save": 4, "wisdom_save": null,
            "senses": "passive Perception 13", "challenge_rating": "2", skills: nest(json!({"perception": 3})),
            speed: nest(json!({"walk": 30})), key: nest(actions.clone()),
        }))
    };
    let fixture = open5e("skills_json", "speed_json", "actions_json", |value| value.to_string().into());
    check("Open5e fixture", json!([{"fields": fixture}]).to_string(), 12);
    check(
        "Open5e API",
        json!({"count": 1, "results": [open5e("skills", "speed", "actions", |value| value)]}).to_string(),
        12,
    );
}
