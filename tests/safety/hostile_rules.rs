//! Rules that are written to crash, hang or exhaust the engine, and rules that are merely large.

use crate::pack::{MIB, Pack, nested, numbered};

/// How many there are of a thing, where its square would be felt.
pub(crate) const MANY: usize = if cfg!(debug_assertions) { 5_000 } else { 100_000 };

#[test]
fn deep_formulas() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("{1: ", "}"),
        ("{ let a = ", "; a }"),
        ("\"{", "}\""),
        ("f(", ")"),
        ("a[", "]"),
        ("R { a: ", "}"),
        ("-", ""),
        ("not ", ""),
        ("1 + ", ""),
        ("1 ^ ", ""),
        ("a ?? ", ""),
        ("", ".a"),
        ("", "(1)"),
        ("if a then 1 else ", ""),
        ("if a then ", " else 1"),
        ("if ", " then 1 else 1"),
        ("match ", " { _ => 1 }"),
        ("[1 for a in ", "]"),
    ] {
        Pack::new(&format!("let x = {}", nested(MANY, open, "1", close))).x().refuses("128 levels");
    }
    Pack::new(&format!("let x = [1 {}]", "for a in b ".repeat(MANY))).x().refuses("128 levels");
    Pack::new(&format!("let x = match a {{ {} => 1 }}", nested(MANY, "A(", "_", ")"))).x().refuses("128 levels");
    Pack::new(&format!("input x: {}", nested(MANY, "List<", "Int", ">"))).x().refuses("128 levels");
    // A capital, but no letter: the grammar once took it for a type where the nesting check did not.
    Pack::new(&format!("input x: {}", nested(MANY, "Ⓐ<", "Int", ">"))).x().refuses("rulec::syntax");
}

#[test]
fn huge_numbers() {
    let pack = Pack::new("");
    pack.run("rulec calc '9 ^ 9 ^ 9'").refuses("no finite value");
    pack.run("rulec calc '9 ^ floor(9 ^ 9)'").refuses("16,384 bits");
    pack.run("rulec calc '(1/9) ^ -9223372036854775807'").refuses("16,384 bits");
    pack.run("rulec calc '(-1) ^ 9223372036854775807'").gives(-1);
    pack.run("rulec calc 'count(-9223372036854775807..=9223372036854775807)'").refuses("64 MiB");
    Pack::new(&format!("let x = {}.0", "9".repeat(MANY))).x().refuses("bits");
}

#[test]
fn values_that_double_sixty_times() {
    for (first, step, words) in [
        ("\"ab\"", "a# + a#", "64 MiB"),
        ("\"ab\"", "\"{a#}{a#}\"", "64 MiB"),
        ("\"ab\"", "\"{[a#]}\"", "64 MiB"),
        ("[1]", "a# + a#", "64 MiB"),
        ("1", "[a#, a#]", "64 MiB"),
        ("1", "{1: a#, 2: a#}", "64 MiB"),
        ("3/2", "a# * a#", "16,384 bits"),
    ] {
        let pack =
            Pack::new(&format!("let a0 = {first} {} output x = a60", numbered(60, &format!("let a@ = {step}\n"))));
        pack.eval().refuses(words);
    }
    let shared = format!("let a0 = 1 {}", numbered(60, "let a@ = [a#, a#]\n"));
    for use_of_it in ["a60 == a60", "a59 in a60", "\"{a60}\"", "if true then a60 else [a59, a59]"] {
        Pack::new(&format!("{shared} let x = {use_of_it}")).eval().refuses("rulec::limit");
    }
    Pack::new(&format!("{shared} let x = count(a60)")).eval().gives(2);
}

#[test]
fn types_and_defaults_that_double_sixty_times() {
    let records =
        format!("record R0 {{ a: Int = 1 }} {}", numbered(60, "record R@ { a: R# = R# {}, b: R# = R# {} }\n"));
    Pack::new(&format!("{records} let x = 1")).x().refuses("rulec::limit");
    let wide = format!("enum E0 {{ A, B }} {}", numbered(60, "enum E@ { P(E#, E#) }\n"));
    Pack::new(&format!("{wide} fn f(e: E60) = match e {{ P(P(_, a), _) => 1 }} let x = 1")).x().gives(1);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn work_that_never_ends() {
    let calls = format!("fn f0(a: Int) = a {}", numbered(60, "fn f@(a: Int) = f#(a) + f#(a)\n"));
    Pack::new(&format!("input n: Int = 0 {calls} let x = f60(n)")).eval().refuses("10,000,000 steps");
    Pack::new(&format!("{calls} let x = f60(0)")).eval().refuses("10,000,000 steps");
    let never = |test: &str| format!("let xs = 1..=9999 let x = [1 for a in xs for b in xs for c in xs if {test}]");
    let dice = "let half = sum([dice(1, n) for n in 1..=200]) let many = half - half";
    for test in ["false", "many == 1d6", "[many] == [1d6]", "ln(a) > 99", "2 ^ 4000 / (a + b) < 0", "\"{a}\" == \"\""] {
        Pack::new(&format!("{dice} {}", never(test))).eval().refuses("rulec::limit");
    }
}

#[test]
fn a_match_that_takes_ages_to_prove() {
    // Each arm rules out one corner of 40 truths, as a clause of a satisfiability problem does.
    let arm = |arm: usize| {
        let part = |part: usize| match [arm * 7 % 40, arm * 11 % 39, arm * 13 % 37].contains(&part) {
            true => ["true", "false"][(arm >> (part % 5)) & 1],
            false => "_",
        };
        format!("A({}) => 1,\n", (0..40).map(part).collect::<Vec<_>>().join(", "))
    };
    let arms: std::collections::BTreeSet<String> = (0..300).map(arm).collect();
    let rules =
        format!("enum E {{ A({}) }} fn f(e: E) = match e {{ {} }}", "Bool, ".repeat(40), String::from_iter(arms));
    let outcome = Pack::new(&format!("{rules} let x = 1")).x();
    assert!(matches!(outcome.status, Some(0 | 1)), "{}", outcome.stderr);
}

#[test]
fn long_chains_are_ordinary() {
    let x = |rules: String| Pack::new(&format!("input a0: Int = 0 fn f0(a: Int) = a {rules}"));
    for pack in [
        x(format!("let x = a{MANY} {}", numbered(MANY, "let a@ = a# + 1\n"))),
        x(format!("let x = a{MANY} {}", numbered(MANY, "input a@: Int = a# + 1\n"))),
        x(format!("let x = f{MANY}(a0) {}", numbered(MANY, "fn f@(a: Int) = f#(a) + 1\n"))),
        x(format!("let x = {{ {} a{MANY} }}", numbered(MANY, "let a@ = a# + 1; "))),
    ] {
        pack.eval().gives(MANY);
        pack.x().gives(MANY);
    }
    let failing = x(format!("output x = a{MANY} {}", numbered(MANY, "output a@ = a# + floor(1 / a0)\n")));
    failing.run("rulec eval s.ron").refuses("divides by zero");
    Pack::new(&format!("let a0 = a{MANY} {}", numbered(MANY, "let a@ = a#\n"))).x().refuses("reads itself");
}

#[test]
fn wide_declarations_are_ordinary() {
    let (cases, last) = (numbered(MANY, "C#, "), MANY - 1);
    let arms = numbered(MANY, "C# => #, ");
    Pack::new(&format!("enum E {{ {cases} }} input e: E = C{last} let x = match e {{ {arms} }}")).eval().gives(last);
    let ranges = numbered(MANY, "# => @, ");
    Pack::new(&format!("input n: Int = {last} let x = match n {{ {ranges} ..=-1 | {MANY}.. => 0 }}"))
        .eval()
        .gives(MANY);
    let (fields, reads) = (numbered(MANY, "f#: Int = 1, "), numbered(MANY, "r.f#, "));
    Pack::new(&format!("record R {{ {fields} }} input r: R let x = sum([{reads}])")).data("r: ()").eval().gives(MANY);
    let (parameters, arguments) = (numbered(MANY, "p#: Int, "), numbered(MANY, "#, "));
    Pack::new(&format!("fn f({parameters}) = p{last} let x = f({arguments})")).eval().gives(last);
    Pack::new(&format!("{} let x = 1", numbered(MANY, "enum E# { A } let a#: E# = A\n"))).eval().gives(1);
    let inputs = Pack::new(&numbered(MANY, "input a#: Int output b# = a# require a# < @ else \"no\"\n"));
    let printed = inputs.data(&numbered(MANY, "a#: #, ")).run("rulec eval s.ron");
    assert_eq!(printed.succeeds().lines().count(), 2 * MANY);
}

#[test]
fn wide_declarations_used_many_times() {
    let record = format!("record R {{ {} }}", numbered(MANY, "f#: Int = 1, "));
    if !cfg!(debug_assertions) {
        Pack::new(&format!("{record} {}", numbered(MANY, "let a# = R {}\n"))).x().refuses("1,000,000 instructions");
    }
    let case = format!("enum E {{ A({}) }}", "Int, ".repeat(MANY));
    Pack::new(&format!("{case} {}", numbered(MANY, "let a# = A\n"))).x().refuses("rulec::wrong_arguments");
    let function = format!("fn f({}) = 1", numbered(MANY, "p#: Int, "));
    Pack::new(&format!("{function} {}", numbered(MANY, "let a# = f()\n"))).x().refuses("rulec::wrong_arguments");
    let cases = format!("enum E {{ {} }} input e: E", numbered(MANY, "C#, "));
    Pack::new(&format!("{cases} {}", numbered(MANY, "let a# = match e { C# => 1 }\n"))).x().refuses("does not cover");
}

#[test]
fn many_errors() {
    Pack::new(&numbered(1000, "let a# = (1 +\n")).x().refuses("1,000 errors; the first 100 are shown");
    Pack::new(&numbered(1000, "let a# = 1 + true\n")).x().refuses("1,000 errors; the first 100 are shown");
    Pack::new(&numbered(1000, "output a# = 1 / 0\n")).run("rulec eval s.ron").refuses("1,000 errors");
    let name = "a_long_name_that_differs_from_the_others_only_at_its_end";
    Pack::new(&numbered(MANY / 2, &format!("let {name}# = {name}x#\n"))).x().refuses("rulec::unknown_name");
    Pack::new(&numbered(MANY, "let name# = nmae#\n")).x().refuses("rulec::unknown_name");
    Pack::new(&numbered(MANY, "use \"missing#.rules\"\n")).x().refuses("rulec::missing_file");
    Pack::new(&numbered(MANY, "let a#: Int from \"missing#.ron\"\n")).x().refuses("rulec::missing_file");
}

#[test]
fn long_lines() {
    Pack::new(&format!("let x = {}y", " ".repeat(70_000))).x().refuses("s.rules:2:70009");
    Pack::new(&format!("let x: Int = \"{}\"", "語".repeat(70_000))).x().refuses("expected `Int`");
    Pack::new(&format!("let x = fail \"{}\"", "é".repeat(70_000))).x().refuses("rulec::failed");
    Pack::new(&format!("let x = \"{}", "a".repeat(70_000))).x().refuses("never closed");
    // Two sheets share these errors, so each is compared with each.
    let line = " ".repeat(40 * MANY) + &numbered(200, "let a# = b ");
    Pack::new(&line).file("rules/t.rules", "sheet T extends S").run("rulec check").refuses("rulec::unknown_name");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn a_full_file_of_anything() {
    let full = |start: &str, piece: &str| Pack::new(&(start.to_owned() + &piece.repeat((8 * MIB - 40) / piece.len())));
    for piece in ["(", "-", "1,", "1+", "\"\n", "{", "fn a ", "let a=1 ", "use\"\"", "\"{", "@"] {
        full("let x = [", piece).x().refuses("rulec::");
    }
    for piece in ["//\n", "///\n", "\r"] {
        full("let x = 1", piece).x().gives(1);
    }
    // Just within the count of words, and as many expressions to the word as the language allows.
    for (declaration, tokens) in [
        (format!("[{}]", format!("{}a,", "-".repeat(98)).repeat(100)), 10_005),
        (format!("[{}]", "r?.a,".repeat(2_500)), 10_005),
        (format!("[{}]", "t or t,".repeat(2_500)), 10_005),
        (format!("match a {{ {}0 => 1, _ => 0 }}", "1|".repeat(5_000)), 10_014),
    ] {
        let rules = numbered(2_990_000 / tokens, &format!("let a# = {declaration}\n"));
        let start = "record R { a: Int } input r: R? input a: Int input t: Bool";
        Pack::new(&format!("{start} {rules}")).x().refuses("1,000,000 instructions");
    }
}

#[test]
fn chains_of_files() {
    let count = MANY / 25;
    let chain = |pattern: &str| {
        let file = |number: usize| pattern.replace('#', &number.to_string()).replace('@', &(number + 1).to_string());
        (0..count).fold(Pack::new("output x = 0"), |pack, number| {
            pack.file(&format!("rules/{}.rules", number + 1), file(number))
        })
    };
    let house_rules = chain("extends S use \"#.rules\" override x = base + 1").file("rules/0.rules", "extends S");
    house_rules.run(&format!("rulec calc x s.ron --with {count}.rules")).gives(count);
    let sheets = chain("sheet S@ extends S# override x = base + 1").file("rules/0.rules", "sheet S0 extends S");
    sheets.run(&format!("rulec calc x --sheet S{count}")).gives(count);
    let circle = Pack::new("use \"a.rules\"").file("rules/a.rules", "use \"b.rules\"");
    circle.file("rules/b.rules", "use \"a.rules\" let x = 1").x().gives(1);
    for apart in ["let a# = 1", "sheet T# let a = 1"] {
        assert!(chain(apart).run("rulec check").succeeds().starts_with("no errors"));
    }
}
