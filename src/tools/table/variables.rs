//! Names that a table varies and its expressions read, but that the sheet lacks: `x` in `--vary x=1..=20 --show 'x * x'`.

use super::sweep::Request;
use crate::language::data::path;
use crate::language::sheet::Sheet;
use crate::language::syntax::token;
use crate::language::value::Dice;

/// An `input` declaration for each. A name that no expression reads is left to be reported as a misspelling.
pub(crate) fn declarations(request: &Request, sheet: &Sheet) -> String {
    let is_read = |name: &str| {
        let reads =
            |text: &String| token::scan(text).any(|word| word.kind == token::Kind::Name && word.text(text) == name);
        request.show.iter().chain(&request.filter).any(reads)
    };
    let is_known =
        |name: &str| sheet.program().find(name).is_some() || sheet.program().inputs.find_as_typed(name).is_some();
    let mut declarations = String::new();
    for axis in &request.vary {
        let Some(equals) = path::equals_sign(axis) else { continue };
        let (name, values) = (axis[..equals].trim(), &axis[equals + 1..]);
        let start = format!("input {name}: ");
        if is_read(name) && !is_known(name) && !declarations.contains(&start) {
            declarations += &format!("{start}{}\n", type_and_default(values));
        }
    }
    declarations
}

/// The narrowest type that holds every value.
fn type_and_default(values: &str) -> &'static str {
    let values: Vec<&str> = values.split([',', '[', ']']).map(str::trim).filter(|value| !value.is_empty()).collect();
    let is_number = |value: &&str| !value.contains(char::is_alphabetic) && !value.contains('"');
    if values.iter().all(is_number) {
        let has_fraction = values.iter().any(|value| value.replace("..", "").contains(['/', '.']));
        if has_fraction { "Num = 0" } else { "Int = 0" }
    } else if values.iter().all(|value| matches!(*value, "true" | "false")) {
        "Bool = false"
    } else if values.iter().all(|value| Dice::parse(value).is_some()) {
        "Dice = 0"
    } else {
        "Text = \"\""
    }
}
