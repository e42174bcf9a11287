//! Compiles and evaluates a project. Form feeds divide the input into a sheet, its data, a table and a house rule.

#![no_main]

use rulec::Project;
use rulec_fuzz::{accepted, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.splitn(4, '\x0c');
    let [rules, data, table, house_rule] = std::array::from_fn(|_| parts.next());
    let mut project = Project::from_sources([
        ("rules/s.rules", format!("sheet S\n{}", rules.unwrap_or_default())),
        ("rules/house.rules", format!("extends S\n{}", house_rule.unwrap_or_default())),
        ("data/t.ron", table.unwrap_or("{A: (x: 1), B: (x: 2)}").to_owned()),
    ]);
    if house_rule.is_some() {
        project = project.with_house_rule("house.rules");
    }
    if let Some(sheet) = accepted(project.sheet("S"))
        && let Some(instance) = accepted(sheet.instance_from_ron(data.unwrap_or("S()")))
    {
        exercise(&sheet, &instance);
    }
});
