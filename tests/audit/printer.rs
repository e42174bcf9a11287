//! Prints evaluated creatures as stat blocks, in layouts unlike those of the export templates.

use serde_json::{Value, json};

pub(crate) const ABILITIES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Layout {
    Quoted2014,
    Pasted2014,
    Database,
    Html2024,
    Pasted2024,
}

impl Layout {
    pub(crate) fn is_modern(self) -> bool {
        matches!(self, Layout::Html2024 | Layout::Pasted2024)
    }
}

pub(crate) fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(crate) fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub(crate) fn trained_skills(creature: &Value) -> Vec<&str> {
    items(&creature["skills"]).iter().chain(items(&creature["expertise"])).map(text).collect()
}

pub(crate) fn file(creatures: &[Value], layout: Layout) -> String {
    match layout {
        Layout::Database => Value::from_iter(creatures.iter().map(database)).to_string(),
        _ => creatures.iter().map(|creature| block(creature, layout)).collect(),
    }
}

fn roll(part: &Value) -> String {
    let dice = text(&part["damage"]);
    let dice = if dice.contains('d') { format!(" ({dice})") } else { String::new() };
    format!("{}{dice} {} damage", part["average"], part["type"].as_str().unwrap_or("extra"))
}

/// Each action's name and text.
fn actions(creature: &Value, modern: bool) -> Vec<(String, String)> {
    let mut actions = Vec::new();
    for attack in items(&creature["attacks"]) {
        let (kind, distance) = match attack["reach"].as_i64() {
            Some(reach) => ("Melee", format!("reach {reach} ft.")),
            None => ("Ranged", format!("range {} ft.", attack["range"])),
        };
        let (to_hit, source) = (number(&attack["to_hit"]), if attack["spell"] == true { "Spell" } else { "Weapon" });
        let label = if modern {
            format!("{kind} Attack Roll: {to_hit:+}")
        } else {
            format!("{kind} {source} Attack: {to_hit:+} to hit")
        };
        let first = if attack["damage"].is_null() { "it sticks".to_owned() } else { roll(attack) };
        let plus: String = items(&attack["plus"]).iter().map(|part| format!(" plus {}", roll(part))).collect();
        actions.push((text(&attack["name"]).to_owned(), format!("{label}, {distance} Hit: {first}{plus}.")));
    }
    for feature in items(&creature["feature_stats"]).iter().filter(|feature| feature["dc"].is_i64()) {
        let (save, dc) = (text(&feature["save"]), &feature["dc"]);
        let rolls: String = items(&feature["rolls"]).iter().map(|part| format!(" It deals {}.", roll(part))).collect();
        let poison = if save == "Con" { " against poison" } else { "" };
        let words = if modern {
            format!("{save} Saving Throw: DC {dc}{poison}.{rolls}")
        } else {
            format!("Make a DC {dc} {save} saving throw{poison}.{rolls}")
        };
        actions.push((text(&feature["name"]).to_owned(), words));
    }
    actions
}

fn armor(creature: &Value) -> String {
    let second = creature["unarmored_defense"].is_string().then_some("Unarmored Defense");
    items(&creature["ac_sources"]).iter().map(text).chain(second).collect::<Vec<_>>().join(", ")
}

fn block(creature: &Value, layout: Layout) -> String {
    let bonuses = |key: &str, names: Vec<&str>| {
        names.iter().map(|name| format!("{name} {:+}", number(&creature[key][name]))).collect::<Vec<_>>().join(", ")
    };
    let cells = ABILITIES.map(|ability| {
        [&creature["abilities"], &creature["modifiers"], &creature["save_bonuses"]].map(|map| number(&map[ability]))
    });
    let rows = ABILITIES.iter().zip(cells);
    let pairs = cells.map(|[score, modifier, _]| format!("{score} ({modifier:+})"));
    let table = match layout {
        Layout::Html2024 => {
            let rows = rows.map(|(name, [score, modifier, save])| {
                format!("<tr>\n<th>{name}</th><td>{score}</td>\n<td>{modifier:+}</td><td>{save:+}</td></tr>")
            });
            format!("<table>{}</table>", String::from_iter(rows).replace('-', "−"))
        }
        Layout::Pasted2024 => format!(
            "MOD SAVE\n{}",
            String::from_iter(
                rows.map(|(name, [score, modifier, save])| format!("{name} {score} {modifier:+} {save:+} "))
            )
        ),
        Layout::Quoted2014 => format!("|STR|DEX|CON|INT|WIS|CHA|\n|-|-|-|-|-|-|\n|{}|", pairs.join("|")),
        _ => format!("STR   DEX   CON   INT   WIS   CHA\n{}", pairs.join("  ").replace('-', "–")),
    };
    let (ac, cr, xp) = (&creature["ac"], text(&creature["cr"]), &creature["xp"]);
    let hp = format!("{} ({})", creature["hp"], text(&creature["hit_dice"]));
    let skills = ("Skills", bonuses("skill_bonuses", trained_skills(creature)));
    let senses = ("Senses", format!("passive Perception {}", creature["passive_perception"]));
    let (speed, table) = (("Speed", format!("{} ft.", creature["speed"])), ("", table));
    let fields = if layout.is_modern() {
        let initiative = format!("{:+} ({})", number(&creature["initiative"]), creature["initiative_score"]);
        let rating = format!("{cr} (XP {xp}; PB {:+})", number(&creature["pb"]));
        let gear = armor(creature).replace("Natural Armor", "").replace("Unarmored Defense", "");
        vec![
            ("AC", ac.to_string()),
            ("Initiative", initiative),
            ("HP", hp),
            speed,
            table,
            skills,
            ("Gear", gear),
            senses,
            ("CR", rating),
        ]
    } else {
        let saves = bonuses("save_bonuses", items(&creature["saves"]).iter().map(text).collect());
        let ac = format!("{ac} ({})", armor(creature)).replace(" ()", "");
        vec![
            ("Armor Class", ac),
            ("Hit Points", hp),
            speed,
            table,
            ("Saving Throws", saves),
            skills,
            senses,
            ("Challenge", format!("{cr} ({xp} XP)")),
        ]
    };
    let marked = matches!(layout, Layout::Quoted2014 | Layout::Html2024);
    let field = |(label, value): (&str, String)| match layout {
        _ if label.is_empty() => format!("\n{value}\n"),
        Layout::Quoted2014 => format!("- **{label}:** {value}\n"),
        Layout::Html2024 => format!("**{label}** {value} <br>\n"),
        Layout::Pasted2024 => format!("{label} {value} "),
        _ => format!("{label}{value}\n"),
    };
    let action = |(name, words): (String, String)| {
        if marked { format!("***{name}.*** {words}\n\n") } else { format!("{name}.{}\n", words.replace(" + ", " +\n")) }
    };
    let heading = if marked { "## " } else { "" };
    let mut block = format!(
        "{heading}{}\n{} {}, unaligned\n",
        text(&creature["name"]),
        text(&creature["size"]),
        text(&creature["type"])
    );
    block.extend(fields.into_iter().filter(|(_, value)| !value.is_empty()).map(field));
    block += if creature["initiative_advantage"] == true { "\nQuick. It has advantage on initiative.\n" } else { "" };
    block += &format!("\n{heading}Actions\n");
    block.extend(actions(creature, layout.is_modern()).into_iter().map(action));
    match layout {
        Layout::Quoted2014 => block.lines().map(|line| format!("> {line}\n")).chain(["\n".to_owned()]).collect(),
        _ => block + "\n",
    }
}

fn database(creature: &Value) -> Value {
    let proficiency = |prefix: &str, key: &str, name: &str| json!({"value": creature[key][name], "proficiency": {"index": format!("{prefix}-{}", name.to_lowercase())}});
    let saves = items(&creature["saves"]).iter().map(|save| proficiency("saving-throw", "save_bonuses", text(save)));
    let skills = trained_skills(creature).into_iter().map(|skill| proficiency("skill", "skill_bonuses", skill));
    let score = |ability: &str| &creature["abilities"][ability];
    json!({
        "name": creature["name"], "size": creature["size"], "type": creature["type"], "alignment": "unaligned",
        "armor_class": [{"type": "armor", "value": creature["ac"], "desc": armor(creature)}],
        "hit_points": creature["hp"], "hit_points_roll": creature["hit_dice"], "speed": {"walk": creature["speed"]},
        "strength": score("Str"), "dexterity": score("Dex"), "constitution": score("Con"),
        "intelligence": score("Int"), "wisdom": score("Wis"), "charisma": score("Cha"),
        "proficiencies": Value::from_iter(saves.chain(skills)), "senses": {"passive_perception": creature["passive_perception"]},
        "challenge_rating": creature["cr"], "proficiency_bonus": creature["pb"], "xp": creature["xp"],
        "actions": Value::from_iter(actions(creature, false).into_iter().map(|(name, desc)| json!({"name": name, "desc": desc}))),
    })
}
