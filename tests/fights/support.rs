//! Evaluates data with the repository's own project. Each sheet is compiled once for all the tests.

use std::sync::LazyLock;

use rulec::{Project, Sheet};
use serde_json::{Value, json};

pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub(crate) static DUEL: LazyLock<Sheet> = LazyLock::new(|| sheet("Duel"));
pub(crate) static ENCOUNTER: LazyLock<Sheet> = LazyLock::new(|| sheet("Encounter"));
pub(crate) static YARDSTICK: LazyLock<Sheet> = LazyLock::new(|| sheet("Yardstick"));

fn sheet(name: &str) -> Sheet {
    Project::built_in().sheet(name).unwrap()
}

pub(crate) fn results(sheet: &Sheet, fields: &str) -> Value {
    let instance = sheet.instance_from_ron(&format!("({fields})")).unwrap();
    json!(sheet.evaluate(&instance).unwrap())
}

/// A fraction's text as a float. Its two parts may be too long for one, so both lose the same number of digits.
pub(crate) fn number(fraction: &Value) -> f64 {
    let text = fraction.as_str().unwrap();
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let scaled = |digits: &str| format!("{digits}e-{}", bottom.len()).parse::<f64>().unwrap();
    scaled(top) / scaled(bottom)
}
