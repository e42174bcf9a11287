//! Users' own templates: finding them, what they are given, and their limits.

use std::fs;

use crate::{Folder, assert_has};

const TWO: &str = "eval guard.ron noble.ron --template mine.j2";

fn template(text: &str) -> Folder {
    Folder::with(&[("mine.j2", text)])
}

#[test]
fn a_template_runs_for_each_instance_unless_it_reads_them_all() {
    assert_eq!(template("{{ name }} {{ instance.ac }}\n").prints(TWO), "Guard 16\nNoble 15\n");
    assert_eq!(template("[{{ instances | map(attribute='hp') | join(' ') }}]").prints(TWO), "[11 9]");
    assert_eq!(template("{% extends 'markdown.md.j2' %}").prints(TWO).matches("## Guard").count(), 1);
}

#[test]
fn a_template_saved_on_windows_prints_the_same() {
    let text = include_str!("../../data/templates/obsidian.md.j2");
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(template(&saved).prints(TWO), template(text).prints(TWO));
}

#[test]
fn a_projects_template_or_part_replaces_the_built_in_one() {
    let book = include_str!("../../data/templates/parts/book.j2").replace("reach {{", "Reichweite {{");
    let folder = Folder::with(&[
        ("rules/.keep", ""),
        ("data/templates/html.html.j2", "mine"),
        ("data/templates/parts/book.j2", &book),
    ]);
    assert_eq!(folder.prints("eval guard.ron --template html"), "mine");
    assert_has(&folder.prints("eval guard.ron --template Markdown"), "Reichweite 5 ft.");
}

#[test]
fn a_file_does_not_hide_a_templates_name() {
    let folder = Folder::with(&[("markdown", "a file"), ("card", "{{ ac }}"), ("html/index.html", "")]);
    assert_has(&folder.prints("eval guard.ron --template markdown"), "## Guard");
    assert_has(&folder.prints("eval guard.ron --template html"), "<h2>Guard</h2>");
    assert_eq!(folder.prints("eval guard.ron --template ./markdown"), "a file");
    assert_eq!(folder.prints("eval guard.ron --template card"), "16");
}

#[test]
fn a_wrong_call_is_explained() {
    let folder = Folder::with(&[("rules/.keep", ""), ("data/templates/a.md.j2", ""), ("data/templates/a.html.j2", "")]);
    assert_has(&folder.refuses("eval guard.ron --template homebrewry"), "did you mean `homebrewery`?");
    assert_has(&folder.refuses("eval guard.ron --template pdf"), "choose from `5etools`");
    assert_has(&folder.refuses("eval guard.ron --template no/such.j2"), "there is no file `no/such.j2`");
    assert_has(&folder.refuses("eval guard.ron --template a"), "give its extension too");
    folder.prints("eval guard.ron --template a.md");
    folder.run("eval guard.ron --template html --format json", 2);
    folder.run("eval guard.ron --template html --only ac", 2);
}

#[test]
fn an_error_points_into_the_template() {
    let cases = [
        ("a\r\n{{ pasive_perception }}", "mine.j2:2:4", "did you mean `passive_perception`?"),
        ("{% for c in instances %}{{ c.hit_dic }}{% endfor %}", "mine.j2:1:", "did you mean `hit_dice`?"),
        ("\n\n{% if ac %}", "mine.j2:3:", "unexpected end of input"),
        ("{{ ac | nothing }}", "mine.j2:1:", "nothing"),
        ("{{ fail('no ' ~ name) }}", "mine.j2:1:", "no Guard"),
        ("{{ ac | first }}", "mine.j2:1:", "while printing `<built-in>/data/archetypes/guard.ron`"),
        ("{# escape: htlm #}", "mine.j2:1:12", "did you mean `html`?"),
        ("{% include '../../mine.j2' %}", "mine.j2:1:", "looked for under `data/templates/`"),
        ("{% import 'parts/block.j2' as block %}{{ block.kind({}) }}", "parts/block.j2:", "results lack"),
    ];
    for (text, place, wanted) in cases {
        let errors = template(text).refuses(TWO);
        assert_has(&errors, place);
        assert_has(&errors, wanted);
    }
}

#[test]
fn no_document_is_written_unless_all_is_well() {
    let folder = Folder::with(&[
        ("rules/.keep", ""),
        ("data/templates/part.j2", "{{ ac }}"),
        ("mine.j2", "{% include 'part.j2' %}"),
        ("bad.ron", "Creature("),
        ("out.md", "before"),
    ]);
    folder.refuses("eval guard.ron bad.ron --template markdown");
    folder.refuses("eval guard.ron bad.ron --template markdown -o out.md");
    assert_eq!(fs::read_to_string(folder.0.path().join("out.md")).unwrap(), "before");
    for input in ["mine.j2", "data/templates/part.j2"] {
        assert_has(&folder.refuses(&format!("{TWO} -o {input}")), "overwrites_input");
    }
}

#[test]
fn fuel_grows_with_the_document() {
    // Making a string costs a step for each 64 bytes: here, 2,100,000 in all.
    let folder =
        template("{% for _ in range(2100) %}{% set _ = 'a' * (64000 + 0 * ac) %}{% endfor %}{{ instances | length }}");
    assert_has(&folder.refuses("eval guard.ron --template mine.j2"), "limit of 2,000,000 steps");
    assert_eq!(folder.prints(TWO), "2");
}

#[test]
fn output_is_capped() {
    let folder = template(&format!("{{% for _ in range(65) %}}{}{{% endfor %}}", "a".repeat(1 << 20)));
    assert_has(&folder.refuses(TWO), "limit of 64 MiB");
}

#[test]
fn a_fraction_prints_as_one_and_calculates_as_a_number() {
    let sums =
        template("{{ cr }} {{ cr * 2 }} {{ cr >= 5 }} {{ cr < 1 }} {{ cr | round(1) }} {{ cr | float }} {{ cr }}");
    assert_eq!(sums.prints("eval ogre.ron --template mine.j2"), "2 4 false false 2 2.0 2");
    assert_eq!(sums.prints("eval guard.ron --template mine.j2"), "1/8 0.25 false true 0.1 0.125 1/8");
    assert_eq!(sums.prints("eval guard.ron --template mine.j2 --set cr=1/2"), "1/2 1.0 false true 0.5 0.5 1/2");

    let texts =
        template("{{ cr | signed }}|{{ cr | pad(-4) }}|{{ cr | bold }}|{{ cr | quoted }}|{{ cr | string ~ '!' }}");
    assert_eq!(texts.prints("eval guard.ron --template mine.j2"), "+1/8| 1/8|1/8|\"1/8\"|1/8!");

    let sorted = template("{% for c in instances | sort(attribute='cr') %}{{ c.cr }} {% endfor %}");
    assert_eq!(
        sorted.prints("eval lich.ron ogre.ron aboleth.ron guard.ron troll.ron --template mine.j2"),
        "1/8 2 5 10 21 "
    );
}

#[test]
fn numbers_are_numbers_wherever_they_lie() {
    let rules =
        "sheet Ship\nenum Load { Part(Num) }\noutput load = Part(1 / 3)\noutput rates = { 2: [2 / 3], 10: [7 / 2] }";
    let text =
        "{{ load.Part[0] }} {{ load.Part[0] * 3 }}{% for key in rates %} {{ key * 2 }}={{ rates[key][0] }}{% endfor %}";
    let folder = Folder::with(&[("rules/ship.rules", rules), ("ship.ron", "Ship()"), ("mine.j2", text)]);
    assert_eq!(folder.prints("eval ship.ron --template mine.j2"), "1/3 1.0 4=2/3 20=7/2");
}

#[test]
fn a_field_of_a_tables_row_is_refused_with_its_cause() {
    let errors = template("{{ armor.category }}").refuses(TWO);
    assert_has(&errors, "`armor.category` reads a name");
    assert_has(&errors, "a table's row is only its name here");
}

#[test]
fn a_number_equals_the_text_that_it_prints_as() {
    for (text, printed) in [
        (r#"{{ cr == "1/8" }} {{ cr != '1/8' }} {{ cr=="1/4" }} {{ hp == "11" -}}"#, "true false false true"),
        (r#"{% if cr in ["1/4", "1/8"] and cr not in ["1"] %}yes{% endif %}"#, "yes"),
        (r#"{{ instances | selectattr("cr", "eq", "1/8") | list | length }}"#, "1"),
        (r#"{{ cr | string == "1/8" }} {{ "1/80" == "1/8" ~ "0" }} {{ "2" == "4/2" }}"#, "true true false"),
        (r#"{% for x in ["1/8"] %}{{ x }}{% endfor %} a == "1" {{ 'a == "1"' }}"#, r#"1/8 a == "1" a == "1""#),
        (r#"{% raw %}{{ cr == "1/8" }}{% endraw %}"#, r#"{{ cr == "1/8" }}"#),
    ] {
        assert_eq!(template(text).prints("eval guard.ron --template mine.j2"), printed);
    }
    let error = template(r#"{{ cr == "1/8" }} {{ missing }}"#).refuses(TWO);
    assert_has(&error, "`missing` reads a name");
    assert_has(&error, r#"{{ cr == "1/8" }}"#);
}

#[test]
fn derivations_carry_the_terms_of_each_sum() {
    let folder = Folder::with(&[
        ("rules/s.rules", "sheet S  output guard = 10 + 2 as \"shield\"  output bare = 1 + 2"),
        ("s.ron", "S()"),
        (
            "mine.json.j2",
            "[{{ derivation(instance, 'bare') }}, {{ derivation(instance, 'guard') }}, {{ derivations() }}]",
        ),
    ]);
    let printed: serde_json::Value =
        serde_json::from_str(&folder.prints("eval s.ron --template mine.json.j2")).unwrap();
    let terms = serde_json::json!([{ "label": null, "value": 10 }, { "label": "shield", "value": 2 }]);
    assert_eq!(printed[2]["root_sums"], serde_json::json!([null, 0]));
    assert_eq!(
        printed[2]["sums"][0],
        serde_json::json!({ "title": "Guard", "terms": terms, "text": "Guard 12 = 10 + 2 shield" })
    );
}
