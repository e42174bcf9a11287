//! Each limit of `docs/limits.md`: what reaches it works, and one more is refused by name.

use crate::pack::{MIB, Outcome, Pack, nested, numbered, padded};

/// `run` gives `value` at the limit, and one past it an error that says `words`.
#[track_caller]
fn limit(size: usize, value: impl ToString, words: &str, run: impl Fn(usize) -> Outcome) {
    run(size).gives(value);
    run(size + 1).refuses(words).refuses("rulec::limit");
}

#[test]
fn a_file() {
    let pack = || Pack::new("input x: Int = 1");
    let rules = |bytes| pack().file("rules/s.rules", padded("sheet S let x = 1", bytes)).x();
    limit(8 * MIB, 1, "8 MiB", rules);
    limit(8 * MIB, 2, "8 MiB", |bytes| pack().file("data/s.ron", padded("S(x: 2)", bytes)).x());
    let table = |bytes| Pack::new("let x: Int from \"t.ron\"").file("data/t.ron", padded("3", bytes)).x();
    limit(8 * MIB, 3, "8 MiB", table);
}

#[test]
fn a_file_in_memory() {
    let sheet =
        |bytes| rulec::Project::from_sources([("rules/s.rules", padded("sheet S input x: Text", bytes))]).sheet("S");
    let code = |error: rulec::Error| error.diagnostics()[0].code().to_owned();
    assert_eq!(code(sheet(8 * MIB + 1).unwrap_err()), "limit");
    let sheet = sheet(8 * MIB).unwrap();
    assert_eq!(code(sheet.instance_from_ron(&padded("S(x: \"\")", 8 * MIB + 1)).unwrap_err()), "limit");
    let mut instance = sheet.instance_from_ron(&padded("S(x: \"\")", 8 * MIB)).unwrap();
    instance.set_ron("x", &padded("a", 8 * MIB)).unwrap();
    assert_eq!(code(instance.set_ron("x", &padded("a", 8 * MIB + 1)).unwrap_err()), "limit");
}

#[test]
fn all_that_a_sheet_reads() {
    let rules = "let a: Int from \"a.ron\" let b: Int from \"b.ron\" let x = a + b";
    limit(16 * MIB, 3, "16 MiB of rules and tables", |bytes| {
        let rest = bytes - 8 * MIB - "sheet S\n".len() - rules.len();
        Pack::new(rules).file("data/a.ron", padded("1", 8 * MIB)).file("data/b.ron", padded("2", rest)).x()
    });
}

#[test]
fn the_files_that_a_sheet_names() {
    let uses = |count| Pack::new(&"use \"a.rules\"\n".repeat(count)).file("rules/a.rules", "let x = 1").x();
    limit(10_000, 1, "10,000 files", uses);
    limit(10_000, 2, "10,000 files", |count| {
        let rules = "use \"a.rules\"\n".repeat(count - 2) + "table T {} from \"t*.ron\" let x = count(T)";
        Pack::new(&rules).file("rules/a.rules", "").file("data/t1.ron", "{A: ()}").file("data/t2.ron", "{B: ()}").x()
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn all_of_a_projects_rules() {
    limit(64 * MIB, 1, "64 MiB", |bytes| {
        let pack = Pack::new("let x = 1").file("rules/0.rules", padded("", 8 * MIB));
        let pack = (1..7).fold(pack, |pack, copy| pack.link(&format!("rules/{copy}.rules"), "0.rules"));
        pack.file("rules/7.rules", padded("", bytes - 56 * MIB - "sheet S\nlet x = 1".len())).x()
    });
}

/// A declaration of `tokens` words and symbols, whose value is a list of zeros.
fn list_of_tokens(name: &str, tokens: usize) -> String {
    let (pairs, odd) = ((tokens - 5) / 2, (tokens - 5) % 2);
    format!("let {name} = [{}{}]\n", "0,".repeat(pairs), "0".repeat(odd))
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_words_of_a_declaration_and_of_a_sheet() {
    let one = |tokens| Pack::new(&(list_of_tokens("a", tokens) + "let x = count(a)")).x();
    limit(1_000_000, 499_998, "1,000,000 words and symbols", one);
    limit(3_000_000, 1, "3,000,000 words and symbols", |tokens| {
        // The header has 2, and `let x = 1` has 4.
        let lists = [("a", 1_000_000), ("b", 1_000_000), ("c", tokens - 2_000_006)];
        Pack::new(&(lists.map(|(name, tokens)| list_of_tokens(name, tokens)).concat() + "let x = 1")).x()
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_tape() {
    // Reading a name is one instruction, and so is building a list.
    limit(1_000_000, 999, "1,000,000 instructions", |instructions| {
        let lists = numbered(999, &format!("let a# = [{}]\n", "n,".repeat(999)));
        let last = "n,".repeat(instructions - 999_000 - 3);
        Pack::new(&format!("input n: Int = 1 {lists} let last = [{last}] let x = count(a0)")).eval()
    });
}

#[test]
fn nesting_in_rules() {
    let x = |formula: String| Pack::new(&format!("input n: Int = 1 let x = {formula}")).eval();
    limit(128, 1, "128 levels", |depth| x(nested(depth, "(", "n", ")")));
    limit(128, 1, "128 levels", |depth| x(nested(depth, "-", "n", "")));
    limit(128, 129, "128 levels", |depth| x(nested(depth, "n + ", "n", "")));
    limit(128, 1, "128 levels", |depth| x(nested(depth, "abs(", "n", ")")));
    limit(128, 1, "128 levels", |depth| x(nested(depth, "if false then 0 else ", "n", "")));
    limit(128, 1, "128 levels", |depth| x(nested(depth, "match n { _ => ", "n", " }")));
    limit(128, nested(128, "[", "1", "]"), "128 levels", |depth| x(nested(depth, "[", "n", "]")));
}

#[test]
fn nesting_in_types() {
    let written = |depth| Pack::new(&format!("input x: {} = []", nested(depth, "List<", "Int", ">"))).x();
    limit(128, "[]", "128 levels", written);
    let inferred = |depth| Pack::new(&format!("let a0 = 1 {} let x = a{depth}", numbered(depth, "let a@ = [a#] "))).x();
    limit(128, nested(128, "[", "1", "]"), "128 levels", inferred);
    let records =
        |depth| Pack::new(&format!("enum R0 {{ A }} let x = 1 {}", numbered(depth, "record R@ { a: R# } "))).x();
    limit(128, 1, "128 levels", records);
}

#[test]
fn nesting_in_data() {
    // The sheet's own bracket is the first level.
    let pack = || Pack::new(&format!("input x: {}", nested(127, "List<", "Int?", ">")));
    let lists = |depth: usize| pack().data(&format!("x: {}", nested(depth - 1, "[", "1", "]"))).x();
    limit(128, nested(127, "[", "1", "]"), "128 levels", lists);
    let optionals =
        |depth: usize| Pack::new("input x: Int?").data(&format!("x: {}", nested(depth - 1, "Some(", "1", ")"))).x();
    limit(128, 1, "128 levels", optionals);
}

#[test]
fn a_name() {
    limit(256, 1, "256 bytes", |bytes| Pack::new(&format!("let {0} = 1 let x = {0}", "a".repeat(bytes))).x());
}

#[test]
fn the_values_of_a_data_file() {
    // Each row is itself and its 999 defaults; the list of rows is one more, and so is each number.
    let rules =
        format!("record R {{ a: List<Int> = [{}] }} input rows: List<R> input pad: List<Int>", "0,".repeat(998));
    limit(8_000_000, 7_999, "8,000,000 values", |values| {
        let data = format!("rows: [{}], pad: [{}]", "(),".repeat(7_999), "0,".repeat(values - 7_999_000 - 2));
        Pack::new(&format!("{rules} let x = count(rows)")).data(&data).x()
    });
}

#[test]
fn a_fraction() {
    // 2 ^ 16383 has 16,384 bits.
    let x = |formula: &str, bits: usize| Pack::new(&format!("let big = 2 ^ {} let x = {formula} > 0", bits - 2)).x();
    limit(16_384, true, "16,384 bits", |bits| x("big * 2", bits));
    limit(16_384, true, "16,384 bits", |bits| x("1 / big / 2", bits));
    limit(16_384, true, "16,384 bits", |bits| Pack::new(&format!("let x = 2 ^ {} > 0", bits - 1)).x());
    // 10 ^ 4932 has 16,384 bits too.
    limit(4932, true, "bits", |zeros| Pack::new("input n: Num let x = n > 0").data(&format!("n: 1e{zeros}")).x());
}

#[test]
fn the_steps_of_an_evaluation() {
    // A range costs its length. Comparing costs the size: 100,000 here. The list of truths costs 98, and `all` 99.
    let comparisons = "xs == xs, ".repeat(98);
    limit(10_000_000, 99_804, "10,000,000 steps", |steps| {
        let rest = steps - 99_999 - 98 * 100_000 - 98 - 99;
        Pack::new(&format!("let xs = 1..=99_999 let x = if all([{comparisons}]) then count(1..={rest}) else 0")).eval()
    });
}

#[test]
fn the_memory_of_an_evaluation() {
    // A list takes 24 bytes for each item and 72 for itself, and the result 8.
    let most = (64 * MIB - 72 - 8) / 24;
    limit(most, most, "64 MiB", |items| Pack::new(&format!("let x = count(1..={items})")).eval());
}

#[test]
fn dice() {
    let pack = Pack::new("");
    let holds = |at: &str, past: &str, words: &str| {
        pack.run(&format!("rulec {at}")).succeeds();
        pack.run(&format!("rulec {past}")).refuses(words).refuses("rulec::limit");
    };
    holds("odds 1000d2", "odds 20000d2", "16,384 bits");
    holds("odds 1d100000", "odds 1d100001", "100,000 outcomes");
    holds("roll 1000000d6", "roll 1000001d6", "1,000,000 dice");
    pack.run("rulec odds 1000d1000").refuses("rulec::limit");
    pack.run("rulec roll 9223372036854775807d9223372036854775807").refuses("rulec::limit");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_rows_of_a_table() {
    let pack = Pack::new("input n: Int = 0 output x = 2 * n");
    let sweep = |rows: usize| format!("rulec table s.ron --vary n=1..={rows} --show x --format csv");
    pack.run(&format!("{} | tail -n 1", sweep(10_000_000))).gives("10000000,20000000");
    pack.run(&sweep(10_000_001)).refuses("10,000,000 rows");
}

#[test]
fn errors() {
    let unknown_names = |count| Pack::new(&numbered(count, "let a# = b#\n")).x();
    assert!(unknown_names(100).refuses("b99").stderr.ends_with("\n100 errors\n"));
    unknown_names(101).refuses("\n101 errors; the first 100 are shown");
    unknown_names(10_000).refuses("\n10,000 errors; the first 100 are shown");
    unknown_names(10_001).refuses("\nover 10,000 errors; the first 100 are shown");
}
