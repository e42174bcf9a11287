//! Data that is written to crash, hang or exhaust the engine, and data that is merely large.

use crate::hostile_rules::MANY;
use crate::pack::{MIB, Pack, nested, numbered};

const FULL: usize = if cfg!(debug_assertions) { 50_000 } else { 8 * MIB - 100 };

fn filled(piece: &str) -> String {
    piece.repeat(FULL / piece.len())
}

#[test]
fn deep_data() {
    let x = |value: String| Pack::new("input x: Int").data(&format!("x: {value}")).x();
    for (open, close) in
        [("[", "]"), ("(", ")"), ("{1: ", "}"), ("{", ": 1}"), ("A(", ")"), ("Some(", ")"), ("(a: ", ")")]
    {
        x(nested(MANY, open, "1", close)).refuses("128 levels");
        x(open.repeat(MANY)).refuses("128 levels");
    }
    // Each of these once hid brackets from a count of them, or has the parser pass over a closing one.
    let deep = "A(".repeat(100);
    for trick in ["a:)", "]", "'\\u{\"}'", "r#r\"\\\"\"", "1r\"\\\"\"", "'\"", "r#########\"\"", "{a)}", "/*/"] {
        x(format!("{deep}{trick}{}", ",b:)".repeat(99)).repeat(MANY / 100)).refuses("rulec::");
        x(format!("{trick} {}", "A(".repeat(MANY))).refuses("rulec::");
    }
}

#[test]
fn a_full_file_is_ordinary() {
    let count = |ty: &str, piece: &str| {
        let rules = format!("enum E {{ A }} record R {{ a: Int = 1 }} input xs: List<{ty}> let x = count(xs)");
        Pack::new(&rules).data(&format!("xs: [{}]", filled(piece))).eval().gives(FULL / piece.len());
    };
    count("Int", "1,");
    count("E", "A,");
    count("R", "(a:1),");
    count("List<Int>", "[1],");
    count("Dice", "\"d6\",");
    count("Int", "1,/**/");
    count(&nested(100, "List<", "Int", ">"), &(nested(100, "[", "1", "]") + ","));
    Pack::new("input x: Int").data(&format!("x: {} 1", filled("/**/"))).x().gives(1);
    Pack::new("input t: Text let x = t == \"\"").data(&format!("t: \"{}\"", filled("\\n"))).x().gives(false);
}

#[test]
fn a_full_file_of_mistakes() {
    let rules = format!(
        "enum E {{ {} P({}) }} record R {{ {} }} input xs: List<Int in 0..=1> input es: List<E> input rs: List<R>",
        numbered(1000, "Case#, "),
        "Int, ".repeat(1000),
        numbered(100, "field#: Int = 1, ")
    );
    for (start, piece, words) in [
        ("xs: {", "a,", "rulec::data_syntax"),
        ("xs: [", "1 ", "comma is missing"),
        ("xs: [", "[]", "comma is missing"),
        ("xs: [", "1\n", "comma"),
        ("xs: [", ",", "rulec::data_syntax"),
        ("xs: [", "@", "rulec::data_syntax"),
        ("xs: [", "1-", "rulec::data_syntax"),
        ("xs: [", "1/2,", "needs quotes"),
        ("xs: [", "2,", "must be from 0 to 1"),
        ("xs: [", "a,", "expected a whole number"),
        ("es: [", "Csae,", "has no case"),
        ("es: [", "P,", "holds 1,000 values"),
        ("rs: [", "(zzzzzz:1),", "has no field"),
    ] {
        Pack::new(&rules).data(&format!("{start}{}]", filled(piece))).x().refuses(words);
    }
}

#[test]
fn a_mistake_is_found_wherever_it_lies_in_a_long_file() {
    let pack =
        |fields: String| Pack::new("record R { a: Int } input rs: List<R> input n: Int let x = n").data(&fields).x();
    let rows = |count: usize| "(a: 1),\n".repeat(count);
    for before in [0, 1, 6, 7, 8, 63, 500] {
        let with = |row: &str| pack(format!("rs: [\n{}{row}\n{}], n: 1", rows(before), rows(500)));
        let place = |column: usize| format!("s.ron:{}:{column}]", before + 2);
        with("(a: 1),").gives(1);
        with("(a: x),").refuses(&place(5));
        with("(a: 1)").refuses("comma is missing").refuses(&place(6));
        with("(a: 1],").refuses("never closed").refuses(&place(1));
        with("(a = 1),").refuses(&place(4));
    }
    pack(format!("n: 1 rs: [\n{}(a 1)]", rows(500))).refuses("s.ron:1:6]");
    pack(format!("n: 1, rs: Some({})", rows(500))).refuses("rulec::data_syntax");
    for before in 50..60 {
        pack(format!("{}1, 2", numbered(before, "a#: 1, "))).refuses("rulec::data_syntax");
    }
}

#[test]
fn short_data_that_stands_for_much() {
    let defaults = format!("record R {{ a: List<Int> = [{}] }}", "1,".repeat(10_000));
    let rows = format!("[{}]", "(),".repeat(10_000));
    Pack::new(&format!("{defaults} input x: List<R>")).data(&format!("x: {rows}")).x().refuses("8,000,000 values");
    let tables = format!("{defaults} {}", numbered(1000, "let a#: List<R> from \"t.ron\"\n"));
    Pack::new(&tables).file("data/t.ron", format!("[{}]", "(),".repeat(700))).x().refuses("8,000,000 values");
    let numbers = format!("x: [{}]", "1e1200,".repeat(FULL.max(500_000) / 7));
    Pack::new("input x: List<Num>").data(&numbers).x().refuses("8,000,000 values");
    Pack::new("input x: Num").data("x: 1e2000000000").x().refuses("bits");
}

#[test]
fn one_table_read_over_and_over() {
    let tables = numbered(5000, "table T# { a: List<Int> } from \"t.ron\"\n");
    let table = if cfg!(debug_assertions) { " ".repeat(7 * MIB) } else { "1,".repeat(4 * MIB - 100_000) };
    Pack::new(&tables).file("data/t.ron", format!("{{A: (a: [{table}])}}")).x().refuses("16 MiB");
}

#[test]
fn large_tables_are_ordinary() {
    let pack = Pack::new("table T { a: Int } from \"t.ron\" input t: T let x = t.a + sum([row.a for row in T])");
    let pack = pack.file("data/t.ron", format!("{{{}}}", numbered(MANY, "\"row #\": (a: #),\n"))).data("t: row_7");
    pack.eval().gives(7 + MANY * (MANY - 1) / 2);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn a_full_table_of_the_shortest_rows() {
    let names = (0..).map(|number: u32| format!("{}{:x}:(),", char::from(b'A' + (number % 26) as u8), number / 26));
    let rows: String = names.take(900_000).collect();
    let pack = Pack::new("table T {} from \"t.ron\" let x = count(T)");
    pack.file("data/t.ron", format!("{{{rows}}}")).x().gives(900_000);
}

#[test]
fn a_failure_is_traced_through_large_data() {
    let rules = "input m: Map<Int, Int> let total = sum([m[k] for k in m])";
    let pack = Pack::new(&format!("{rules} {}", numbered(200, "require total < # else \"past #\"\n")));
    pack.data(&format!("m: {{{}}}", numbered(MANY / 2, "#: #, "))).run("rulec eval s.ron").refuses("200 errors");
}

#[test]
fn failures_that_show_large_values() {
    let outputs = numbered(100, "output a# = xs[-@]\n");
    Pack::new(&format!("let xs = 1..={} {outputs}", 25 * MANY)).run("rulec eval s.ron").refuses("100 errors");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn many_small_files_with_large_results() {
    // Each result holds 8 MiB of text, so together they are past the cap.
    let pack = Pack::new(&format!("let a0 = \"a\" {} output x = a23", numbered(23, "let a@ = a# + a#\n")));
    let pack = (1..200).fold(pack, |pack, copy| pack.file(&format!("data/{copy}.ron"), "S()"));
    pack.run("rulec eval data --format json | wc -c").gives(200 * (8 * MIB + "{\"x\":\"\"}\n".len()));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_largest_result_in_every_form() {
    // Each escape character is spelt out in six.
    let text = format!("let a0 = \"\u{1b}\" {} output x = [a20 for n in 1..=55]", numbered(20, "let a@ = a# + a#\n"));
    let pack = Pack::new(&text);
    for command in
        ["eval s.ron", "eval s.ron --format json", "eval s.ron --format ron", "calc x s.ron", "explain s.ron x"]
    {
        let outcome = pack.run(&format!("rulec {command} >/dev/null"));
        assert!(matches!(outcome.status, Some(0 | 1)), "{command}: {:.500}", outcome.stderr);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn two_of_the_densest_files() {
    let (piece, ty) = (nested(120, "[", "1", "]") + ",", nested(121, "List<", "Int", ">"));
    let (list, count) = (format!("[{}]", filled(&piece)), FULL / piece.len());
    let pack = Pack::new(&format!("let a: {ty} from \"a.ron\" input b: {ty} let x = count(a) + count(b)"));
    pack.file("data/a.ron", &list).data(&format!("b: {list}")).x().gives(2 * count);

    // The rows take 8 and 9 bytes in turn, and the two tables share no name.
    let digits: Vec<char> = ('a'..='z').chain('0'..='9').collect();
    let name = |first: u8, n: usize| {
        let tail = [n, n / 36, n / 36 / 36].map(|n| digits[n % 36]);
        format!("{}{}", char::from(first + (n / 46_656 % 13) as u8), String::from_iter(tail))
    };
    let table = |first: u8| {
        let rows = (0..FULL / 17).map(|n| format!("{0}:(),{0}x:(),", name(first, n)));
        format!("{{{}}}", String::from_iter(rows))
    };
    let pack = Pack::new("table A {} from \"a.ron\" table B {} from \"b.ron\" let x = count(A) + count(B)");
    pack.file("data/a.ron", table(b'A')).file("data/b.ron", table(b'N')).x().gives(4 * (FULL / 17));
}
