//! Generated programs and data, with comments and line breaks in random places. `RULEC_PROGRAMS` sets how many.

use rulec::Project;

use crate::generator::{HOUSE_RULE, Random, SHEET, generate};
use crate::layout::format;

/// The tokens and comments of a text. It shares nothing with rulec's own lexers.
fn tokens(text: &str, is_rules: bool) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let signs = ["..=", "..", "==", "!=", "<=", ">=", "=>", "->", "??", "?."];
        let length = match first {
            '"' => text_length(rest, is_rules),
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/").unwrap() + 2,
            _ if !is_rules && !"()[]{},:".contains(first) => {
                rest.find(|c| "()[]{},:/ \t\r\n".contains(c)).unwrap_or(rest.len())
            }
            _ if first.is_alphanumeric() || first == '_' => word_length(rest),
            _ => signs.iter().find(|sign| rest.starts_with(**sign)).map_or(first.len_utf8(), |sign| sign.len()),
        };
        tokens.push(rest[..length].trim_end());
        rest = rest[length..].trim_start();
    }
    tokens
}

fn word_length(text: &str) -> usize {
    let is_number = text.starts_with(|first: char| first.is_ascii_digit());
    let goes_on = |at: usize, character: char| match character {
        '.' => is_number && text[at + 1..].starts_with(|next: char| next.is_ascii_digit()),
        '%' => is_number && text[..at].ends_with('d'),
        '!' => is_number && !text[at..].starts_with("!="),
        _ => character.is_alphanumeric() || character == '_',
    };
    text.char_indices().find(|&(at, character)| !goes_on(at, character)).map_or(text.len(), |(at, _)| at)
}

fn text_length(text: &str, has_holes: bool) -> usize {
    let (mut at, mut braces) = (1, 0);
    loop {
        match text.as_bytes()[at] {
            b'"' if braces == 0 => return at + 1,
            b'"' => at += text_length(&text[at..], true) - 1,
            b'\\' => at += 1,
            b'{' if has_holes => braces += 1,
            b'}' if braces > 0 => braces -= 1,
            _ => {}
        }
        at += 1;
    }
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

/// The same tokens, with other things between them.
fn scatter(text: &str, is_rules: bool, random: &mut Random) -> String {
    let mut gaps = vec!["\n ", "\n\n\n\t", "   ", " // @\n ", "\n // @ \"{\n\n ", " /// @\n // and, )\n "];
    if !is_rules {
        gaps.extend(["/* @ */", " /* @ */\n", "\n/* @\n */ ", "/* @ */ /* and */ // so\n"]);
    }
    let (often, mut scattered, mut end) = (random.pick(&[0, 1, 5, 30]), String::new(), 0);
    for (number, token) in tokens(text, is_rules).into_iter().enumerate() {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        let (before, written) = (&text[..start], &text[end..start]);
        // `-1` and `1/2` are one token in a pattern or a domain, and a keyword after `.` must stand against it.
        let is_fixed = before.trim_end().ends_with(['-', '/', '.']) || token == "/";
        if !is_fixed && random.percent(often) {
            scattered += &random.pick(&gaps).replace('@', &format!("note {number}"));
        }
        scattered += written;
        scattered += token;
        end = start + token.len();
    }
    scattered
}

/// Without the comma at the end of each list.
fn code(text: &str, is_rules: bool) -> Vec<&str> {
    let mut code = Vec::new();
    for token in tokens(text, is_rules).into_iter().filter(|token| !is_comment(token)) {
        code.pop_if(|last| *last == "," && ")]}".contains(token));
        code.push(token);
    }
    code
}

/// A comment may pass a comma, and nothing else.
fn without_commas(text: &str, is_rules: bool) -> Vec<&str> {
    tokens(text, is_rules).into_iter().filter(|token| *token != ",").collect()
}

fn format_faithfully(path: &str, text: &str) -> String {
    let is_rules = path.ends_with(".rules");
    let formatted = format(path, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let story = format!("\n--- {path}\n{text}\n--- became\n{formatted}");
    assert!(code(text, is_rules) == code(&formatted, is_rules), "a token has changed{story}");
    assert!(
        without_commas(text, is_rules) == without_commas(&formatted, is_rules),
        "a comment is lost or moved{story}"
    );
    assert!(format(path, &formatted).unwrap() == formatted, "it changes the second time{story}");
    assert!(formatted.lines().all(|line| line == line.trim_end()), "a line ends in a space{story}");
    let line_ends = if text.contains('\r') { formatted.lines().count() } else { 0 };
    assert_eq!(formatted.matches("\r\n").count(), line_ends, "{story}");
    formatted
}

/// What each instance gives, or the code of its error.
fn results(files: &[(String, String)]) -> Option<Vec<Result<String, String>>> {
    let sheet = Project::from_sources(files.to_vec()).with_house_rule(HOUSE_RULE).sheet(SHEET).ok()?;
    let result = |text: &str| Ok(serde_json::to_string(&sheet.evaluate(&sheet.instance_from_ron(text)?)?).unwrap());
    let code = |error: rulec::Error| error.diagnostics()[0].code().to_owned();
    Some(
        files
            .iter()
            .filter(|(path, _)| path.starts_with("instances"))
            .map(|(_, text)| result(text).map_err(code))
            .collect(),
    )
}

#[test]
fn formatting_keeps_every_token_and_comment_and_then_changes_nothing() {
    let count = std::env::var("RULEC_PROGRAMS").map_or(60, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..count {
        let (program, mut random) = (generate(seed, 3), Random::new(seed));
        let instances =
            program.instances.into_iter().enumerate().map(|(at, text)| (format!("instances/{at}.ron"), text));
        let files: Vec<_> = program.files.into_iter().chain(instances).collect();
        let Some(expected) = results(&files) else { continue };
        let mut formatted = Vec::new();
        for (path, text) in &files {
            let scattered = scatter(text, path.ends_with(".rules"), &mut random) + "\n";
            formatted
                .push((path.clone(), format_faithfully(path, &scattered.replace('\n', random.pick(&["\n", "\r\n"])))));
        }
        assert_eq!(results(&formatted), Some(expected), "seed {seed}");
        compared += 1;
    }
    assert!(compared * 2 > count, "only {compared} programs compile");
}

/// These have the forms that the generator lacks, such as `hint` and `warn`.
#[test]
fn so_it_does_in_the_shipped_files() {
    let mut random = Random::new(1);
    for folder in ["rules", "data/tables", "data/party"] {
        for entry in crate::run::root().join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            let Ok(text) = std::fs::read_to_string(&path) else { continue };
            let name = path.file_name().unwrap().to_str().unwrap();
            format_faithfully(name, &scatter(&text, name.ends_with(".rules"), &mut random));
        }
    }
}
