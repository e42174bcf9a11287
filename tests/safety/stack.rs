//! The library on a thread with 2 MiB of stack, at the greatest depth that it accepts. An overflow aborts the tests.

use rulec::{Error, Project};

use crate::hostile_rules::MANY;
use crate::pack::{nested, numbered};

/// The JSON of `x`, after doing to it all that a game can.
fn x(rules: String, data: String) -> Result<String, Error> {
    let job = move || {
        let sheet = Project::from_sources([("rules/s.rules", format!("sheet S {rules}"))]).sheet("S")?;
        let instance = sheet.instance_from_ron(&format!("S({data})"))?;
        assert_eq!(sheet.adopt(&instance)?, instance);
        let (mut evaluator, mut batch) = (sheet.evaluator(["x"])?, sheet.batch());
        batch.push(instance.clone())?;
        let json = serde_json::to_string(&evaluator.evaluate_batch(&batch)?.row(0)?).unwrap();
        let results = evaluator.evaluate(&instance)?;
        let copy: serde_json::Value = results.deserialize()?;
        assert!(format!("{results:?}").starts_with("S(") && json.len() == copy.to_string().len());
        Ok(json["{\"x\":".len()..json.len() - 1].to_owned())
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(job).unwrap().join().unwrap()
}

#[test]
fn the_deepest_formula_of_each_kind() {
    let declarations = "enum E { A(Int) } record R { a: Int } input n: Int input o: Int? = none fn f(a: Int) = a";
    // With the levels that each adds, and the value for an `n` of 1.
    for (open, close, levels, value) in [
        ("(", ")", 1, 1),
        ("-", "", 1, 1),
        ("", " + n", 1, 127),
        ("o ?? ", "", 1, 1),
        ("f(", ")", 1, 1),
        ("max(0, 0, ", ")", 1, 1),
        ("{ let a = ", "; a }", 1, 1),
        ("if true then ", " else 0", 1, 1),
        ("match n { 0 => 0, m => ", " }", 1, 1),
        ("match ", " { 0 => 0, m => m }", 1, 1),
        ("if 0 < ", " then 1 else 0", 2, 1),
        ("match A(", ") { A(a) => a }", 2, 1),
        ("R { a: ", " }.a", 2, 1),
        ("[", "][0]", 2, 1),
        ("{1: ", "}[1]", 2, 1),
        ("sum([", " for a in 1..=n])", 2, 1),
        ("lowest(odds(", " for a in dice(n, 1)))", 3, 1),
    ] {
        let formula = nested(126 / levels, open, "floor(1 / n)", close);
        let run = |n: i64| x(format!("{declarations} let x = {formula}"), format!("n: {n}"));
        assert_eq!(run(1).unwrap(), value.to_string(), "{open}");
        // The plain tape runs only to word an error.
        let failed =
            x(format!("{declarations} let x = [{}, 1 / 0]", nested(124 / levels, open, "n", close)), "n: 1".into());
        assert_eq!(failed.unwrap_err().diagnostics()[0].code(), "division_by_zero", "{open}");
    }
    assert_eq!(x(format!("let x = {}", nested(128, "\"{", "1", "}\"")), String::new()).unwrap(), "\"1\"");
    assert_eq!(x(format!("input n: Int let x = [n {}]", "for a in [n] ".repeat(127)), "n: 1".into()).unwrap(), "[1]");
    // Each `for` of odds is three levels of the checked program.
    let draws = format!("input n: Int let x = odds(floor(1 / n) {})", "for a in dice(1, 1) ".repeat(124));
    assert_eq!(x(draws.clone(), "n: 1".into()).unwrap(), "{\"1\":\"1\"}");
    assert_eq!(x(draws, "n: 0".into()).unwrap_err().diagnostics()[0].code(), "division_by_zero");
}

#[test]
fn deep_formulas_that_call_each_other() {
    let body = nested(120, "if a > 0 then ", "f#(a)", " else 0");
    let functions = numbered(20, &format!("fn f@(a: Int) = {body}\n"));
    let small = numbered(200, "fn g@(a: Int) = (g#(a) + 1) - 1\n");
    let rules = format!("input n: Int fn f0(a: Int) = g200(a) fn g0(a: Int) = a {functions} {small} let x = f20(n)");
    assert_eq!(x(rules, "n: 7".into()).unwrap(), "7");
}

#[test]
fn the_deepest_values_and_patterns() {
    let enums = format!("enum E0 {{ Z }} {}", numbered(126, "enum E@ { A(E#?), B }\n"));
    let value = nested(126, "A(", "Z", ")");
    let rules = format!("{enums} input e: E126 input x: E126 = e");
    assert_eq!(x(rules, format!("e: {value}")).unwrap(), nested(126, "{\"A\":[", "\"Z\"", "]}"));
    let rules = format!("{enums} input e: E126 let x = match e {{ {value} => e == {value}, _ => false }}");
    assert_eq!(x(rules, format!("e: {value}")).unwrap(), "true");
    let rules = format!("{enums} input e: E126 let x = match e {{ {value} => 1 }}");
    assert!(x(rules, String::new()).unwrap_err().to_string().contains("does not cover"));

    let records = format!("record R0 {{}} {}", numbered(126, "record R@ { a: R# }\n"));
    let json = nested(126, "{\"a\":", "{}", "}");
    assert_eq!(x(format!("{records} input x: R126"), format!("x: {}", nested(126, "(a: ", "()", ")"))).unwrap(), json);
    let maps = format!("input x: {}", nested(127, "Map<Int, ", "Int", ">?"));
    assert_eq!(x(maps, format!("x: {}", nested(127, "{1: ", "1", "}"))).unwrap(), nested(127, "{\"1\":", "1", "}"));
}

#[test]
fn data_that_misleads_the_parser() {
    for value in
        ["A(".repeat(MANY), format!("{}a:){}", "A(".repeat(100), ",b:)".repeat(99)).repeat(100), "(a:)".repeat(MANY)]
    {
        assert!(x("input x: Int".into(), format!("x: {value}")).is_err());
    }
}

#[test]
fn a_long_chain_of_rules_and_calls() {
    let chain = numbered(MANY / 2, "let a@ = if n == 0 then 0 else f@(1) fn f@(a: Int) = a# + a\n");
    let rules = |first: &str| format!("input n: Int let a0 = {first} {chain} let x = a{}", MANY / 2);
    assert_eq!(x(rules("0"), "n: 1".into()).unwrap(), (MANY / 2).to_string());
    assert_eq!(x(rules("fail \"deep\""), "n: 1".into()).unwrap_err().diagnostics()[0].message(), "deep");
}
