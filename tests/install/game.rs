//! A game outside the checkout, which `.ci/install` builds against the packaged library.

const GUARD: &str = r#"Creature(
    name: "Guard", race: Human, level: 2, cr: "1/8", armor: ChainShirt, shield: true,
    abilities: {Str: 13, Dex: 12, Con: 12, Int: 10, Wis: 11, Cha: 10},
)"#;

fn main() -> Result<(), rulec::Error> {
    let project = rulec::Project::from_sources([("rules/tough.rules", "extends Creature override hp = base + level")]);
    let sheet = project.with_house_rule("tough.rules").sheet("Creature")?;
    let mut evaluator = sheet.evaluator(["ac", "hp"])?;
    let (ac, hp) = (evaluator.output::<i64>("ac")?, evaluator.output::<i64>("hp")?);
    let results = evaluator.evaluate(&sheet.instance_from_ron(GUARD)?)?;
    assert_eq!((results.get(&ac)?, results.get(&hp)?), (16, 11 + 2));
    Ok(())
}
