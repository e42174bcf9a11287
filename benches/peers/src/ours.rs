//! The workload as an ordinary rules file, through rulec's public interface.

use rulec::{Instance, Output, Project};

use crate::workload::{ABILITIES, ARMOR, Creature, HIT_DICE, SKILLS, SPEEDS, WEAPONS, XP};
use crate::{Contender, Result, plain};

pub fn contenders(creatures: &[Creature]) -> Result<[Contender; 2]> {
    let sheet = project().sheet("Core")?;
    let instances: Vec<Instance> =
        creatures.iter().map(|creature| sheet.instance_from_ron(&ron(creature))).collect::<Result<_, _>>()?;
    let mut batch = sheet.batch();
    instances.iter().try_for_each(|instance| batch.push(instance.clone()))?;

    let mut single = sheet.evaluator(sheet.outputs())?;
    let outputs: Vec<Output<i64>> = paths().iter().map(|path| single.output(path)).collect::<Result<_, _>>()?;
    for (creature, instance) in creatures.iter().zip(&instances) {
        let results = single.evaluate(instance)?;
        let values: Vec<i64> = outputs.iter().map(|output| results.get(output)).collect::<Result<_, _>>()?;
        assert_eq!(values, plain::derive(creature), "rulec and plain Rust disagree on {instance:?}");
    }

    let (mut wide, columns) = (single.clone(), outputs.clone());
    let singly = move || {
        let mut sum = 0;
        for instance in &instances {
            let results = single.evaluate(instance)?;
            for output in &outputs {
                sum += results.get(output)?;
            }
        }
        Ok(sum)
    };
    let together = move || {
        let results = wide.evaluate_batch(&batch)?;
        columns.iter().map(|output| Ok(results.column(output)?.sum::<i64>())).sum()
    };
    Ok([Contender::new("rulec, one call a block", singly), Contender::new("rulec, in a batch", together)])
}

/// The 41 results, in the order of [`plain::derive`].
fn paths() -> Vec<String> {
    let by_ability =
        ["modifiers", "save_bonuses"].into_iter().flat_map(|name| ABILITIES.map(|ability| format!("{name}.{ability}")));
    let rest = "pb hit_die hp ac attacks[0].to_hit attacks[0].average attacks[1].to_hit attacks[1].average passive_perception speed xp";
    by_ability
        .chain(SKILLS.map(|(skill, _)| format!("skill_bonuses.{skill}")))
        .chain(rest.split(' ').map(String::from))
        .collect()
}

fn project() -> Project {
    let table = |rows: &[String]| {
        format!(
            "{{{}}}",
            rows.iter().enumerate().map(|(row, fields)| format!("Row{row}: ({fields}),")).collect::<String>()
        )
    };
    let skills = SKILLS.map(|(skill, ability)| format!("{skill}: (ability: {})", ABILITIES[ability]));
    let weapons = WEAPONS.map(|weapon| {
        format!(
            r#"damage: "{}d{}", ranged: {}, finesse: {}"#,
            weapon.count, weapon.faces, weapon.ranged, weapon.finesse
        )
    });
    Project::from_sources([
        ("rules/core.rules", include_str!("../scripts/core.rules").to_owned()),
        ("data/sizes.ron", table(&HIT_DICE.map(|faces| format!(r#"hit_die: "1d{faces}""#)))),
        ("data/races.ron", table(&SPEEDS.map(|speed| format!("speed: {speed}")))),
        (
            "data/armor.ron",
            table(&ARMOR.map(|(base, least, most)| format!("base: {base}, least_dex: {least}, most_dex: {most}"))),
        ),
        ("data/weapons.ron", table(&weapons)),
        ("data/skills.ron", format!("{{{}}}", skills.join(", "))),
        ("data/cr.ron", table(&XP.map(|xp| format!("xp: {xp}")))),
    ])
}

fn ron(creature: &Creature) -> String {
    let Creature { level, size, race, armor, shield, weapons: [main_hand, off_hand], cr, .. } = creature;
    let members = |names: &[&str], set: u32| {
        names
            .iter()
            .enumerate()
            .filter(|(bit, _)| set >> bit & 1 == 1)
            .map(|(_, name)| format!("{name},"))
            .collect::<String>()
    };
    let scores: String =
        ABILITIES.iter().zip(creature.scores).map(|(ability, score)| format!("{ability}: {score},")).collect();
    let (saves, skills) =
        (members(&ABILITIES, creature.saves), members(&SKILLS.map(|(skill, _)| skill), creature.skills));
    format!(
        "Core(scores: {{{scores}}}, level: {level}, size: Row{size}, race: Row{race}, armor: Row{armor}, shield: {shield},
            main_hand: Row{main_hand}, off_hand: Row{off_hand}, saves: [{saves}], skills: [{skills}], cr: Row{cr})"
    )
}
