//! Users' text stays text.

use serde_json::Value;

use crate::{EXPORTS, Folder};

fn hostile_texts() -> Vec<String> {
    serde_json::from_str(include_str!("hostile.json")).unwrap()
}

fn creature(text: &str) -> String {
    let prose = text.replace('{', "{{").replace('}', "}}");
    include_str!("everywhere.ron").replace(": PROSE", &format!(": {prose:?}")).replace("TEXT", &format!("{text:?}"))
}

/// Each template's output for one creature for each text.
fn exports(texts: &[String], arguments: &str) -> String {
    let files: Vec<_> = texts.iter().enumerate().map(|(n, text)| (format!("all/{n:02}.ron"), creature(text))).collect();
    let files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
    let folder = Folder::with(&files);
    if arguments.ends_with("foundry") {
        // Its files hold one creature each.
        return files.iter().map(|(path, _)| folder.prints(&format!("eval {path} {arguments}"))).collect();
    }
    folder.prints(&format!("eval all {arguments}"))
}

#[test]
fn no_control_reaches_the_output() {
    let forms = EXPORTS.map(|name| format!("--template {name}"));
    for form in forms.iter().map(String::as_str).chain(["--format text", "--format json"]) {
        let is_control = |c: char| (c.is_control() && c != '\n') || "\u{202e}\u{2066}\u{2028}\u{10fff0}".contains(c);
        assert_eq!(exports(&hostile_texts(), form).chars().find(|&c| is_control(c)), None, "{form}");
    }
}

/// Obsidian's plugin shows these fields as plain text, so only a link, a tag or the fence's end could do harm there.
fn without_plain_fields(note: &str) -> String {
    let is_plain =
        |line: &str| ["name:", "size:", "type:", "subtype:", "alignment:"].iter().any(|key| line.starts_with(key));
    note.split_inclusive('\n').filter(|line| !is_plain(line)).collect()
}

/// Hostile text and harmless text of the same lines must give the same markup.
#[test]
fn hostile_text_adds_no_markup() {
    let hostile = hostile_texts();
    let tame = |text: &String| text.replace(|c: char| !c.is_whitespace(), "a");
    let harmless: Vec<String> = hostile.iter().map(tame).collect();
    let markdown = [
        "\n", "<", ">", "{", "}", "[", "]", "|", "`", "*", "_", "~", "$", "^", "::", "==", "%%", "\n-", "\n#", "\n1.",
        "\n:",
    ];
    for (template, marks) in
        [("markdown", &markdown[..]), ("obsidian", &markdown), ("homebrewery", &markdown), ("html", &["<", ">", "=\""])]
    {
        let [ours, theirs] = [&harmless, &hostile].map(|texts| exports(texts, &format!("--template {template}")));
        // The derivations are JSON, in which only `<` could do harm.
        let count = |text: &str, mark: &str| match text.split_once("id=\"derivations\"") {
            Some((page, _)) if mark != "<" => page.matches(mark).count(),
            _ if template == "obsidian" && !["\n", "<", "[", "]", "`"].contains(&mark) => {
                without_plain_fields(text).matches(mark).count()
            }
            _ => text.matches(mark).count(),
        };
        for mark in marks {
            assert_eq!(count(&theirs, mark), count(&ours, mark), "{mark:?} in {template}");
        }
    }
}

#[test]
fn a_5etools_file_holds_no_tag_of_the_users() {
    let file: Value = serde_json::from_str(&exports(&hostile_texts(), "--template 5etools")).unwrap();
    let monsters = file["monster"].as_array().unwrap();
    assert_eq!(monsters.len(), hostile_texts().len());
    for text in monsters.iter().flat_map(|monster| [&monster["name"], &monster["trait"][0]["entries"][0]]) {
        assert!(!text.as_str().unwrap().contains(['<', '>', '{', '}', '|']), "{text}");
    }
}

#[test]
fn a_name_cannot_forge_a_line_of_the_text_form() {
    let printed = exports(&["Imp\nAC 99".to_owned()], "");
    assert!(printed.starts_with("Imp AC 99\n"), "{printed}");
}

#[test]
fn a_users_template_escapes_by_its_kind() {
    let cases = [
        ("a.txt.j2", "{{ name }}", "<a>\u{1b}\n*", "<a>\\u{1b} *"),
        ("a.j2", "{{ name | bold }}", "\u{202e}", "\\u{202e}"),
        ("a.html", "{{ name | bold }}", "<a b='\"'>", "<b>&lt;a b=&#39;&#34;&#39;&gt;</b>"),
        ("A.HTML.J2", "{{ name | upper | pad(4) }}|{{ name | wrap(9) }}", "<a", "&lt;A  |&lt;a"),
        ("a.html.j2", "{{ name | safe }}", "<a>", "<a>"),
        ("a.html.j2", "{% autoescape false %}{{ name }}{% endautoescape %}", "<a>", "<a>"),
        ("a.md.j2", "{{ name | italic }} {{ -1 | signed }} {{ hit_dice }}", "a*b", "*a&#42;b* -1 2d8"),
        ("a.md.j2", "{{ name }}", "Will-o'-Wisp (1/Day): 50% & more.", "Will-o'-Wisp (1/Day): 50% & more."),
        ("a.md.j2", "{{ name | quoted }}", "\"[[a]]\"", r#""\"&#91;&#91;a&#93;&#93;\"""#),
        (
            "a.json.j2",
            "[{{ name }}, {{ ac }}, {{ race }}, {{ gear }}]",
            "\"\n\u{9b}",
            r#"["\"\n\u009b", 10, null, ["\"\n\u009b"]]"#,
        ),
        ("a.json.j2", "{{ name | tojson }} {{ name | quoted }}", "\u{202e}", r#""\u202e" "\u202e""#),
        ("a.yaml.j2", "name: {{ name }}", "a: b\nc: d", r#"name: "a: b\nc: d""#),
        ("a.csv.j2", "{{ name }},{{ -1 }},{{ pb | signed }},{{ race }}", "=A1,\"x\"", r#""'=A1,""x""",-1,+2,"#),
        ("a.csv.j2", "{{ name }}", "\t@SUM(A1)", "' @SUM(A1)"),
        ("a.csv.j2", "{{ name }},{{ '-1+1' }},{{ '-inf' }},{{ ac > 0 }}", "-1/2", "-1/2,'-1+1,'-inf,true"),
        (
            "a.txt.j2",
            "{{ ac < 0 }} {{ none }} {% autoescape false %}{{ ac > 0 }}{% endautoescape %}",
            "",
            "false none true",
        ),
        ("copy.txt", "{# escape: html -#}\n{{ name }}", "<", "&lt;"),
        ("copy.j2", "\u{feff}\r\n{#- Escape: HTML -#}\r\n{{ name }}", "<", "&lt;"),
        ("a.j2", "{# escape: tagged-json #}{{ name }}", "O'Neil & \"{@b <}\"", r#"O'Neil & \"&#123;@b &lt;&#125;\""#),
    ];
    for (file, template, name, wanted) in cases {
        let folder = Folder::with(&[(file, template), ("a.ron", &creature(name))]);
        assert_eq!(folder.prints(&format!("eval a.ron --template {file}")), wanted, "{file}: {template}");
    }
}

#[test]
fn an_included_file_escapes_as_its_template_does() {
    let folder = Folder::with(&[
        ("rules/.keep", ""),
        ("data/templates/page.html.j2", "{% include 'part.txt' %}"),
        ("data/templates/part.txt", "{{ name }}"),
        ("a.ron", &creature("<")),
    ]);
    assert_eq!(folder.prints("eval a.ron --template page"), "&lt;");
}
