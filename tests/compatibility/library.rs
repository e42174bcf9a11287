//! Uses each public item of the library, with the types that a game may have written down.

use std::fmt::Debug;
use std::num::NonZero;

use rulec::{
    Batch, BatchResults, Diagnostic, Dice, DiceGroup, Error, Evaluator, Input, Instance, Location, LockReport, Output,
    Project, Results, Roller, Scalar, Sheet,
};
use serde::{Deserialize, Serialize};

use crate::{assert_keeps, frozen, printed, text};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Rig {
    Oars,
    Sail(u8),
}

fn project() -> rulec::Result<Project> {
    Project::open(frozen("project"))
}

fn gull() -> Result<Instance, Error> {
    project()?.instance(&project()?.sheet("Ship")?, "gull.ron")
}

fn read<T: Scalar>(instance: &Instance, name: &str) -> Result<T, Error> {
    let mut evaluator: Evaluator = instance.sheet().evaluator([name])?;
    let output: Output<T> = evaluator.output(name)?;
    evaluator.evaluate(instance)?.get(&output)
}

#[test]
fn types_keep_their_traits() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn error<T: std::error::Error + miette::Diagnostic>() {}
    fn sendable<T: Debug + Send + Sync>() {}
    fn copied<T: Copy>() {}
    shared::<(Project, Sheet, Instance, Evaluator, Batch, Input<i64>, Output<i64>)>();
    shared::<(Dice, Roller, LockReport, Error, Diagnostic)>();
    sendable::<(Results<'static>, BatchResults<'static>)>();
    copied::<BatchResults<'static>>();
    error::<Error>();
    error::<Diagnostic>();
}

#[test]
fn projects_give_sheets() -> Result<(), Error> {
    let memory = Project::from_sources([("rules/a.rules", "sheet A input n: Int output x = n")]);
    let sheet: Sheet = memory.sheet("A")?;
    assert_eq!(sheet.name(), "A");
    assert_eq!(sheet.inputs().chain(sheet.outputs()).collect::<Vec<&str>>(), ["n", "x"]);
    let old = sheet.instance_from_ron("A(n: 3)")?;
    assert!(memory.reload(&sheet)?.is_none());
    let changed = memory.with_source("rules/b.rules", "extends A override x = 2 * base").with_house_rule("b.rules");
    let sheet: Sheet = changed.reload(&sheet)?.unwrap();
    assert_eq!(read::<i64>(&sheet.adopt(&old)?, "x")?, 6);

    let guard = Project::built_in().sheet("Creature")?.instance_from_ron(&text("built_in/guard.ron"))?;
    assert_eq!(read::<i64>(&guard, "ac")?, 16);
    let LockReport { checked, errata, failed, error, .. } = project()?.lock().into_result()?;
    assert_eq!((checked, errata, failed, error.is_none()), (9_usize, 1_usize, 0_usize, true));
    Ok(())
}

#[test]
fn a_saved_instance_loads() -> Result<(), Error> {
    let sheet = project()?.sheet("Ship")?;
    let saved = sheet.instance_from_ron(&text("project/data/saved.ron"))?;
    let results: Results<'static> = sheet.evaluate(&saved)?;
    assert_keeps(&serde_json::to_value(&results).unwrap(), &printed("saved"));
    assert_eq!(saved.to_ron(), text("project/data/saved.ron").replace("\r\n", "\n"));
    assert_eq!(sheet.instance_from_ron(&saved.to_ron())?, saved);
    Ok(())
}

#[test]
fn handles_carry_each_scalar() -> Result<(), Error> {
    let mut gull = gull()?;
    let sheet = gull.sheet().clone();
    let main_deck: Input<i64> = sheet.input("crew.Main")?;
    gull.set(&main_deck, 10)?;
    gull.set(&sheet.input("docked")?, true)?;
    gull.set(&sheet.input("grade")?, 1.0)?;
    gull.set(&sheet.input("hull")?, "Dhow".to_owned())?;
    gull.set(&sheet.input("ballast")?, "2d6".parse::<Dice>()?)?;
    gull.set_ron("guns", "[]")?;
    gull.set_value("rig", &Rig::Oars)?;
    assert_eq!((read(&gull, "pay")?, read(&gull, "speed")?), (27 * 5_i64, 2_i64));
    assert!(!read::<bool>(&gull, "overloaded")?);
    assert_eq!((read(&gull, "share")?, read(&gull, "share")?), (0.5_f64, "1/2".to_owned()));
    assert_eq!(read::<Dice>(&gull, "trim")?, "2d6 - 1d4 - 2".parse()?);
    assert_eq!(read::<Option<String>>(&gull, "first_gun")?, None);
    assert_eq!(gull.get(&main_deck)?, Some(10));
    gull.unset("docked")?;
    assert_eq!(gull.get::<bool>(&sheet.input("docked")?)?, None);
    Ok(())
}

#[test]
fn serde_goes_both_ways() -> Result<(), Error> {
    #[derive(Serialize)]
    struct Inputs {
        name: &'static str,
        hull: &'static str,
        crew: std::collections::BTreeMap<&'static str, u8>,
        rig: Rig,
        ballast: Dice,
    }
    #[derive(Deserialize)]
    struct Outputs {
        rig: Rig,
        speed: u32,
        share: f32,
        trim: Dice,
    }
    let sheet = project()?.sheet("Ship")?;
    let crew = [("Fore", 1), ("Main", 2), ("Aft", 3)].into();
    let ship = sheet.instance(&Inputs { name: "Tern", hull: "Cog", crew, rig: Rig::Sail(5), ballast: "7".parse()? })?;
    let results: Results<'static> = sheet.evaluator_of_all().evaluate(&ship)?.into_owned();
    let Outputs { rig, speed, share, trim } = results.deserialize()?;
    assert_eq!((rig, speed, share, trim.to_string()), (Rig::Sail(5), 10, 0.05, "-1d4 + 5".to_owned()));
    Ok(())
}

#[test]
fn batches_give_rows_and_columns() -> Result<(), Error> {
    let (mut ship, sheet) = gull().map(|gull| (gull.clone(), gull.sheet().clone()))?;
    let mut batch: Batch = sheet.batch();
    batch.push(ship.clone())?;
    batch.push(ship.clone())?;
    ship.set_ron("size", "2")?;
    batch.replace(1, ship.clone())?;
    assert_eq!(batch.instances()[1], ship);

    let mut evaluator = sheet.evaluator(vec!["strength".to_owned()])?;
    evaluator.set_threads(NonZero::new(2).unwrap());
    let strength = evaluator.output("strength")?;
    let results: BatchResults<'_> = evaluator.evaluate_batch(&batch)?;
    let column: Vec<i64> = results.column(&strength)?.collect();
    assert_eq!((&*column, results.rows().len(), results.row(1)?.get(&strength)?), (&[39, 13][..], 2, 13));
    assert_eq!((batch.swap_remove(1)?, batch.len()), (ship, 1));
    batch.clear();
    assert!(batch.is_empty());
    Ok(())
}

#[test]
fn a_seed_rolls_as_it_did() -> Result<(), Error> {
    // SplitMix64's first three values for this seed end in 7, 3 and 3.
    let dice: Dice = "2d10 - 1d10 + 3".parse()?;
    let groups = dice.groups().map(|DiceGroup { count, faces, .. }| (count, faces));
    assert_eq!((groups.collect::<Vec<(i64, i64)>>(), dice.bonus()), (vec![(2, 10), (-1, 10)], 3));
    let mut faces: Vec<i64> = Vec::new();
    assert_eq!(Roller::new(1_234_567_u64).roll_each(&dice, |face| faces.push(face))?, 11);
    assert_eq!((faces, Roller::new(1_234_567).roll(&dice)?), (vec![8, 4, 4], 11));
    assert_eq!(serde_json::from_str::<Roller>(r#"{"state": 1234567}"#).unwrap(), Roller::new(1_234_567));
    Ok(())
}

#[test]
fn errors_have_codes_and_places() {
    let error: Error = Project::from_sources([("rules/a.rules", "sheet A\nlet x = y")]).sheet("A").unwrap_err();
    let [diagnostic]: &[Diagnostic] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((error.count(), diagnostic.code()), (1, "unknown_name"));
    let Location { file, line, column, .. } = diagnostic.location().unwrap();
    assert_eq!((file, line, column), ("rules/a.rules", 2_usize, 9_usize));
    assert_eq!(error.to_string(), format!("rules/a.rules:2:9: {}", diagnostic.message()));
    assert!(diagnostic.advice().is_some_and(|advice: &str| !advice.is_empty()));
}
