//! The oracle against the rules and data that ship with the crate.

use std::collections::BTreeSet;

use super::compare::{Subject, Tally};
use super::oracle::{Forms, Value};
use crate::Project;
use crate::language::check::Role;

const BESTIARY: [&str; 2] = ["data/archetypes", "data/monsters"];
const BESTIARY_51: [&str; 2] = ["data/srd51/archetypes", "data/srd51/monsters"];

fn texts(folders: &[&str]) -> Vec<String> {
    let project = Project::built_in();
    let paths = folders.iter().flat_map(|folder| project.files().list(folder, false).unwrap());
    paths.map(|path| project.files().read(&path).unwrap().text().to_owned()).collect()
}

fn guard() -> String {
    Project::built_in().files().read("data/archetypes/guard.ron").unwrap().text().to_owned()
}

/// Every input and output of every file must have the oracle's value, on each tape and in lanes.
fn agrees(project: &Project, sheet: &str, files: &[String]) {
    let (subject, mut tally) = (Subject::new(project, sheet).unwrap(), Tally::default());
    let names = subject.sheet.inputs().chain(subject.sheet.outputs()).map(str::to_owned).collect();
    subject.compare(files, &[names], &mut tally).unwrap();
    assert!(!files.is_empty());
    assert_eq!([tally.answered, tally.optimised, tally.in_lanes], [files.len(); 3], "{:?}", tally.errors);
}

#[test]
fn the_bestiary_agrees_with_the_oracle() {
    agrees(&Project::built_in(), "Creature", &texts(&BESTIARY));
}

#[test]
fn the_older_bestiary_agrees_with_the_oracle() {
    agrees(&Project::built_in(), "Creature51", &texts(&BESTIARY_51));
}

#[test]
fn each_house_rule_agrees_with_the_oracle() {
    let project = Project::built_in();
    let is_house_rule = |path: &String| project.files().read(path).unwrap().text().contains("\nextends Creature");
    let house_rules: Vec<String> =
        project.files().list("rules", false).unwrap().into_iter().filter(is_house_rule).collect();
    assert!(house_rules.len() >= 3);
    let mut files = texts(&BESTIARY[..1]);
    files.extend(["Dwarf", "Gnome", "Halfling"].map(|race| guard().replace("Human", race)));
    for path in house_rules {
        agrees(&project.clone().with_house_rule(&path["rules/".len()..]), "Creature", &files);
    }
}

#[test]
fn the_d20_rules_agree_with_the_oracle() {
    agrees(&Project::built_in(), "D20", &texts(&["data/d20"]));

    // Most of that book is functions, which its one character calls with few arguments.
    let subject = Subject::new(&Project::built_in(), "D20").unwrap();
    let (oracle, program, mut calls) = (subject.oracle(), subject.sheet.program(), 0);
    let (cleric, given) = subject.read(&texts(&["data/d20"])[0]).unwrap();
    for name in program.public_names() {
        let (function, mut forms) = (program.find(name).unwrap(), Forms::new());
        let parameters = &program[function].parameters;
        for number in (0..=45).filter(|_| program[function].role == Role::Function) {
            let argument = |parameter: &crate::language::check::Parameter| {
                let ty = &program[parameter.local].ty;
                let value = match program.types.plain_cases(ty) {
                    Some(cases) => crate::language::value::Value::Case(number % cases as u32),
                    None if *ty == crate::language::value::Type::Int => {
                        crate::language::value::Value::Int(number.into())
                    }
                    None => return None,
                };
                parameter.domain.breach(&value).is_none().then(|| (Value::import(&value, ty, &program.types), value))
            };
            let Some((ours, theirs)) = parameters.iter().map(argument).collect::<Option<(Vec<_>, Vec<_>)>>() else {
                continue;
            };
            let expected =
                oracle.evaluation(given.clone(), &mut forms).function(name, ours).map_err(|failure| failure.code);
            let found = subject.sheet.call(&cleric, function, Some(theirs));
            let found = found.as_ref().map(|value| Value::import(value, &program[function].ty, &program.types));
            assert_eq!(found.map_err(|error| error.diagnostics()[0].code()), expected, "{name} of {number}");
            calls += 1;
        }
    }
    assert!(calls > 400, "only {calls} calls");
}

#[test]
fn asking_for_ac_runs_only_its_rules_and_the_requires() {
    let subject = Subject::new(&Project::built_in(), "Creature").unwrap();
    let (program, (instance, given)) = (subject.sheet.program(), subject.read(&guard()).unwrap());
    let (oracle, mut forms) = (subject.oracle(), Forms::new());
    let mut evaluation = oracle.evaluation(given, &mut forms);
    assert_eq!(evaluation.request(&["ac".to_owned()]).unwrap(), [Value::Int(16)]);

    let trace = subject.sheet.evaluator(["ac"]).unwrap().on_plain_tape(&instance).unwrap().trace;
    let run = program.order.iter().filter(|&&rule| trace.formula(rule).is_some()).map(|&rule| &program[rule]);
    let (requires, values): (Vec<_>, Vec<_>) = run.partition(|rule| rule.role == Role::Require);
    assert_eq!(requires.len(), program.requires.len());
    assert_eq!(values.iter().map(|rule| rule.name.text()).collect::<BTreeSet<_>>(), evaluation.demanded());

    // The optimised tape keeps no record, so every output that is not needed is made to fail.
    let unneeded: Vec<&str> =
        subject.sheet.outputs().filter(|output| !evaluation.demanded().contains(output)).collect();
    assert!(["hp", "attacks", "skill_bonuses", "xp"].iter().all(|output| unneeded.contains(output)));
    let traps: String = unneeded.iter().map(|output| format!("override {output} = fail \"not needed\"\n")).collect();
    let project = Project::built_in().with_source("rules/traps.rules", format!("extends Creature\n{traps}"));
    let sheet = project.with_house_rule("traps.rules").sheet("Creature").unwrap();
    let instance = sheet.instance_from_ron(&guard()).unwrap();
    let mut evaluator = sheet.evaluator(["ac"]).unwrap();
    assert_eq!(evaluator.on_optimised_tape(&instance).unwrap().0.values(), [crate::language::value::Value::Int(16)]);
    assert!(sheet.evaluate(&instance).is_err());
    let unrated = sheet.instance_from_ron(&guard().replace("1/8", "1/7")).unwrap();
    assert_eq!(evaluator.evaluate(&unrated).unwrap_err().diagnostics()[0].code(), "requirement");
}
