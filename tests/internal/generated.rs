//! Properties of generated programs.
//!
//! `RULEC_PROGRAMS` sets how many the differential test writes, and `RULEC_SEED` the seed of the first.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::compare::{Subject, Tally};
use super::generator::{Generated, HOUSE_RULE, Random, SHEET, generate};
use super::shrink::shrink;
use crate::Project;
use crate::Results;
use crate::language::check::library::FUNCTIONS;
use crate::language::diagnostic::Result;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

fn compile(program: &Generated) -> Result<Subject> {
    Subject::new(&Project::from_sources(program.files.clone()).with_house_rule(HOUSE_RULE), SHEET)
}

fn listing(program: &Generated) -> String {
    program.files.iter().map(|(path, text)| format!("--- {path}\n{text}\n")).collect()
}

/// The programs that check, of the first `count`.
fn checked(count: u64, instances: usize) -> impl Iterator<Item = (Generated, Subject)> {
    (0..count)
        .map(move |seed| generate(seed, instances))
        .filter_map(|program| Some((program.clone(), compile(&program).ok()?)))
}

/// Whether the program checks, or else how the engine differs from the oracle.
fn differential(program: &Generated, tally: &mut Tally) -> Result<Result<()>, String> {
    catch_unwind(AssertUnwindSafe(|| compile(program)?.compare(&program.instances, &program.requests, tally)))
        .map_err(|panic| panic.downcast_ref::<String>().cloned().unwrap_or_default())
}

fn smallest_report(program: Generated) -> String {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let smallest = shrink(program, |program| differential(program, &mut Tally::default()).is_err());
    let difference = differential(&smallest, &mut Tally::default()).err().unwrap_or_default();
    std::panic::set_hook(hook);
    format!("{}{difference}", listing(&smallest))
}

/// The oracle has no internal error and its values know their kinds, so this also shows that what checks is well typed.
#[test]
fn every_path_agrees_with_the_oracle() {
    let (first, count) = (setting("RULEC_SEED", 0), setting("RULEC_PROGRAMS", 400));
    let (mut tally, mut refused, mut too_large) = (Tally::default(), 0, 0);
    for seed in first..first + count {
        // Now and then a batch fills its lanes and goes on to a second group.
        let program = generate(seed, if seed % 32 == 0 { 80 } else { 8 });
        match differential(&program, &mut tally) {
            Ok(Ok(())) => {}
            Ok(Err(_)) if program.has_slips => refused += 1,
            // Once in a great while, a literal of nested maps is too large to compile. A quick run may have none.
            Ok(Err(error)) if error.diagnostics()[0].code() == "limit" && too_large < count / 10_000 => too_large += 1,
            Ok(Err(error)) => panic!("seed {seed} is well typed, yet refused: {error}\n{}", listing(&program)),
            Err(_) => panic!("seed {seed} shows a fault. Cut down:\n{}", smallest_report(program)),
        }
    }
    let Tally { cases, abandoned, answered, optimised, in_lanes, on_32_bits, errors, forms } = &tally;
    println!(
        "{} programs ({refused} more refused for slips, {too_large} for size), {cases} cases ({abandoned} more too long)",
        count - refused - too_large
    );
    println!(
        "{answered} requests have values: {optimised} on the optimised tape, {in_lanes} in lanes ({on_32_bits} tapes on 32 bits). Errors: {errors:?}"
    );
    if count < 400 {
        return;
    }
    assert!(abandoned * 50 < *cases && errors.values().sum::<usize>() < *answered, "too few requests have values");
    assert!(optimised * 100 > answered * 97, "the optimised tape gives up too often");
    assert!(in_lanes * 100 > answered * 90, "batches leave their lanes too often");
    let codes = "overflow division_by_zero not_real missing_key repeated_key missing_item empty_list bad_argument bad_dice \
                 no_outcome out_of_domain requirement failed limit";
    assert_eq!(errors.keys().copied().collect::<BTreeSet<_>>(), codes.split(' ').collect());
    // Rare pairs, such as a call that gives a record, need more programs than a quick run writes.
    let is_thorough = count >= 10_000;
    let missed: Vec<_> = every_form()
        .filter(|&(form, kind)| {
            !forms.iter().any(|met| met.0 == form && (!is_thorough || kind == "any" || met.1 == kind))
        })
        .collect();
    assert!(missed.is_empty(), "never evaluated: {missed:?}");
}

/// Each form of the language, with each kind of value that it must have given.
fn every_form() -> impl Iterator<Item = (&'static str, &'static str)> {
    let forms = [
        ("name,if,match,block,call,index,.,??,first,get", "Bool Int Num Real Text Dice case record List Set Map"),
        ("literal", "none Bool Int Num Text Dice"),
        ("+,-,negate,sum", "Int Num Real Dice"),
        ("+", "Text List"),
        ("*,%,abs,min,max,clamp,pattern range", "Int Num Real"),
        ("/,^", "Num Real"),
        ("items,for", "List Set Map"),
        ("?.,first,get,pattern _", "none Int"),
        ("pattern literal", "none Bool Text"),
        ("or,and,not,==,!=,<,<=,>,>=,in,in a range,..=,hole,case,qualified,payload,record,every case", "any"),
        ("pattern |,pattern name,pattern case,pattern payload,default,from,override", "any"),
        ("fold,as,record update,map update,for an optional,notation", "any"),
    ];
    let pairs = |(forms, kinds): (&'static str, &'static str)| {
        forms.split(',').flat_map(move |form| kinds.split(' ').map(move |kind| (form, kind)))
    };
    forms.into_iter().flat_map(pairs).chain(FUNCTIONS.iter().map(|function| (function.name, "any")))
}

/// The values as RON, or the errors' codes and messages in no particular order.
fn outcome(results: Result<Results<'_>>) -> Result<String, BTreeSet<String>> {
    results.map(|results| format!("{results:?}")).map_err(|error| {
        error.diagnostics().iter().map(|error| format!("{}: {}", error.code(), error.message())).collect()
    })
}

#[test]
fn the_order_of_declarations_and_files_changes_nothing() {
    let mut random = Random::new(0);
    for seed in 0..setting("RULEC_PROGRAMS", 400) / 5 {
        let program = generate(seed, 4);
        let shuffled = program.shuffled(&mut random);
        let [before, after] = [&program, &shuffled].map(|program| {
            let sheet = compile(program).ok()?.sheet;
            let mut evaluator = sheet.evaluator(&program.requests[0]).unwrap();
            let evaluate = |text: &String| outcome(evaluator.evaluate(&sheet.instance_from_ron(text).unwrap()));
            Some(program.instances.iter().map(evaluate).collect::<Vec<_>>())
        });
        assert!(before.is_some() || program.has_slips, "seed {seed} does not check");
        assert_eq!(before, after, "seed {seed}:\n{}\nshuffled:\n{}", listing(&program), listing(&shuffled));
    }
}

#[test]
fn a_saved_instance_loads_equal() {
    for (program, subject) in checked(setting("RULEC_PROGRAMS", 400) / 5, 8) {
        for text in &program.instances {
            let (instance, given) = subject.read(text).unwrap();
            let (loaded, loaded_given) = subject.read(&instance.to_ron()).unwrap();
            assert_eq!((loaded, loaded_given), (instance, given), "from {text}");
        }
    }
}

#[test]
fn a_threaded_batch_equals_an_unthreaded_one() {
    let (mut random, mut failures) = (Random::new(0), 0);
    for (program, Subject { sheet, .. }) in checked(4, 40) {
        let mut evaluator = sheet.evaluator(&program.requests[2]).unwrap();
        let instances = program.instances.iter().map(|text| sheet.instance_from_ron(text).unwrap());
        let (good, bad): (Vec<_>, Vec<_>) = instances.partition(|instance| evaluator.evaluate(instance).is_ok());
        if good.is_empty() {
            continue;
        }
        // Enough for three threads, with a last group that is not full, and a few failures in each thread's share.
        let mut batch = sheet.batch();
        for row in 0..3 * 2048 + 37 {
            batch.push(random.pick(if row % 1000 == 999 && !bad.is_empty() { &bad } else { &good })).unwrap();
        }
        let [alone, threaded, alone_again] = [1, 3, 1].map(|threads| {
            evaluator.set_threads(threads.try_into().unwrap());
            evaluator.evaluate_batch(&batch).unwrap().rows().map(outcome).collect::<Vec<_>>()
        });
        assert!(alone == threaded && alone == alone_again, "{}", listing(&program));
        failures += alone.iter().filter(|row| row.is_err()).count();
    }
    assert!(failures > 0, "no batch had a row that fails");
}
