//! What the formatter prints, case by case. Each expected text was written by hand.

use rulec::{Result, Workspace};

pub(crate) fn format(file: &str, text: &str) -> Result<String> {
    Workspace::from_sources([(file, text)])?.format(file)
}

#[track_caller]
fn check(file: &str, text: &str, expected: &str) {
    assert_eq!(format(file, text).unwrap(), expected);
    assert_eq!(format(file, expected).unwrap(), expected, "the second time");
}

#[test]
fn rules_get_their_spaces() {
    check(
        "a.rules",
        r#"

sheet  A extends B   use"b.rules"
enum E{X,Y ( Int,Text ? ),}


input m:Map < E,Int in 1 ..= 30 >={ }
input n:Int in 0 .. =2
table T{a:Int=1}from"t.ron"
fn f (a:Int,b)->Num=- a+b*1/2-(1/8)+g (a , ) [ 0 ] ?. c . d as"{ a }"
let r=R{..r,a:[x for x in 1 ..= 3 if not x>1]}
let s=fold(t:Int=0,t+x for x in xs)
let u={let v=1;match v{E . X|Y(_,1 ..)=>1,_=>fail"no"}}
hint a,R . b="c"
"#,
        r#"sheet A extends B
use "b.rules"
enum E { X, Y(Int, Text?) }

input m: Map<E, Int in 1..=30> = {}
input n: Int in 0.. = 2
table T { a: Int = 1 } from "t.ron"
fn f(a: Int, b) -> Num = -a + b * 1 / 2 - (1/8) + g(a)[0]?.c.d as "{ a }"
let r = R { ..r, a: [x for x in 1..=3 if not x > 1] }
let s = fold(t: Int = 0, t + x for x in xs)
let u = { let v = 1; match v { E.X | Y(_, 1..) => 1, _ => fail "no" } }
hint a, R.b = "c"
"#,
    );
}

#[test]
fn an_authors_breaks_stay_and_are_indented() {
    check(
        "a.rules",
        "let a = if b then 1\nelse if c then 2 else\n3\nlet d = e +\nf * g\nlet h = i ?? (match j {\n\nK => 1,\n\n\n_ => 2\n\n})",
        "let a =\n    if b then 1\n    else if c then 2\n    else 3\nlet d =\n    e\n    + f * g\n\
         let h = i ?? (match j {\n    K => 1,\n\n    _ => 2,\n})\n",
    );
    check(
        "a.ron",
        "A ( a : 1 , b : [ B , ( 1 ) ] ,\nc:[(\nd:Some ( {1:2,} )\n)],e:[\n])",
        "A(\n    a: 1, b: [B, (1)],\n    c: [(\n        d: Some({1: 2}),\n    )], e: [],\n)\n",
    );
}

#[test]
fn a_line_breaks_past_120_columns() {
    let name = |length: usize| "é".repeat(length);
    let fits = format!("let a = {} + {}\n", name(50), name(59));
    check("a.rules", &fits, &fits);
    let (a, b) = (name(50), name(60));
    check("a.rules", &format!("let a = {a} + {b}"), &format!("let a =\n    {a} + {b}\n"));
    check("a.rules", &format!("let a = {a} * 2 + {b} + {a}"), &format!("let a =\n    {a} * 2\n    + {b}\n    + {a}\n"));
    check("a.rules", &format!("let a = [{b} for x in {b}]"), &format!("let a = [\n    {b}\n    for x in {b}\n]\n"));
    check("a.rules", &format!("require {b} else \"{b}\""), &format!("require {b}\n    else \"{b}\"\n"));
    check(
        "a.ron",
        &format!("A(a: 1, b: [(c: 1, d: 2, e: \"{b}{a}\")])"),
        &format!(
            "A(\n    a: 1,\n    b: [\n        (\n            c: 1, d: 2,\n            e: \"{b}{a}\",\n        ),\n    ],\n)\n"
        ),
    );
}

#[test]
fn a_long_line_beside_an_authors_breaks_is_filled() {
    let long = "x".repeat(55);
    check(
        "a.ron",
        &format!("A(a: \"{long}\", b: \"{long}\", c: [\n(1), (2), {long}, {long}])"),
        &format!(
            "A(\n    a: \"{long}\",\n    b: \"{long}\",\n    c: [\n        (1), (2), {long},\n        {long},\n    ],\n)\n"
        ),
    );
}

#[test]
fn comments_keep_their_places() {
    check(
        "a.rules",
        "  // One\n\n\n/// Two  \nlet a = [ // three\n1 // four\n, 2\n\n// five\n]    // six\nlet b = // seven\n1\n// eight",
        "// One\n\n/// Two\nlet a = [ // three\n    1, // four\n    2,\n\n    // five\n] // six\nlet b = // seven\n    1\n// eight\n",
    );
    check("a.ron", "A(a: /* x */ 1 /* y */,b:[// z\n])", "A(a: /* x */ 1 /* y */, b: [ // z\n])\n");
    check("a.rules", " \n", "");
}

#[test]
fn aligned_comments_stay_aligned() {
    check(
        "a.rules",
        "record R {\na:Int,     // one\nb:Int,\nc:Int=100, // two\n\nd:Int,     // alone\n}",
        "record R {\n    a: Int,       // one\n    b: Int,\n    c: Int = 100, // two\n\n    d: Int, // alone\n}\n",
    );
}

#[test]
fn a_file_stays_as_it_was_saved() {
    check("a.ron", "\u{feff}A(\r\na:\"x \r\n y\" // b \r\n)", "\u{feff}A(\r\n    a: \"x \r\n y\", // b\r\n)\r\n");
    check("a.json", "{\n\"a\":[\n1]}", "{\n    \"a\": [\n        1\n    ]\n}\n");
    check("a.ron", "#![enable(implicit_some)] A(a:0x0E)", "#![enable(implicit_some)]\nA(a: 0x0E)\n");
}

#[test]
fn the_deepest_files_are_formatted_and_deeper_ones_refused() {
    let nested = |open: &str, close: &str, depth: usize| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in [("[", "]"), ("f(", ")"), ("{ let a = ", "; a }"), ("if a then 1 else ", ""), ("-", "")] {
        assert!(format("a.rules", &format!("let a = {}", nested(open, close, 126))).is_ok(), "{open}");
        let error = format("a.rules", &format!("let a = {}", nested(open, close, 10_000))).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "limit");
    }
    assert!(format("a.ron", &nested("A(a: ", ")", 128)).is_ok());
    assert_eq!(format("a.ron", &nested("A(a: ", ")", 129)).unwrap_err().diagnostics()[0].code(), "limit");
}

#[test]
fn a_file_that_would_outgrow_the_limit_is_refused() {
    // Each of 20,000 lines would get 480 spaces.
    let text = format!("{}{}{}", "[\n".repeat(120), "1,\n".repeat(20_000), "]".repeat(120));
    assert_eq!(format("a.ron", &text).unwrap_err().diagnostics()[0].code(), "limit");
}
