//! Reads a text as a creature, as data of every type, as a setting, and as an expected file.

#![no_main]

use std::sync::LazyLock;

use rulec::{Project, Sheet};
use rulec_fuzz::{accepted, exercise};

const EVERY_TYPE: &str = "sheet S
    enum E { A, Some(Int), None, Pair(Num, Text?) }
    record R { a: Int in 1..=9 = 1, e: E = A, d: List<Dice> = [] }
    input int: Int = 0  input num: Num in ..=100 = 0  input real: Real = 0  input bool: Bool? = none
    input text: Text? = none  input dice: Dice = 0  input e: E = A  input r: R? = none
    input list: List<List<R>> = []  input set: Set<E> = []  input map: Map<R, Map<Num, Real>> = {}
    output total = int + num + avg(dice)
    fn twice(e: E) = [e, e]";

static PROJECT: LazyLock<Project> =
    LazyLock::new(|| Project::from_sources([("rules/s.rules", EVERY_TYPE), ("data/s.ron", "S(int: 1)")]));
static SHEETS: LazyLock<[Sheet; 2]> = LazyLock::new(|| ["S", "Creature"].map(|name| PROJECT.sheet(name).unwrap()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if text.starts_with("Expected(sheet: \"S\"") {
        accepted(PROJECT.clone().with_source("expected/e.ron", text).lock().error.map_or(Ok(()), Err));
    }
    let sheet = &SHEETS[usize::from(text.contains("Creature("))];
    if let Some(instance) = accepted(sheet.instance_from_ron(text)) {
        exercise(sheet, &instance);
    }
    if let Some((path, value)) = text.split_once('=') {
        let mut instance = SHEETS[0].instance_from_ron("S(r: (), list: [[()]], map: {(): {1: 2}})").unwrap();
        if accepted(instance.set_ron(path, value)).is_some() {
            exercise(&SHEETS[0], &instance);
        }
    }
});
