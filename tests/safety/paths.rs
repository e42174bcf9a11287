//! A project's files cannot make rulec read outside it, nor wait on something that is no file.

use crate::pack::{Outcome, Pack};

const SECRET: &str = "swordfish";

/// Beside the project lie files that would be valid inside it.
fn beside_secrets(rules: &str) -> Pack {
    Pack::new(rules)
        .file("../outside/secret.ron", format!("\"{SECRET}\""))
        .file("../outside/secret.rules", format!("let x = \"{SECRET}\""))
        .file("../outside/secret.j2", SECRET)
        .file("../outside/creatures/s.ron", format!("S(x: \"{SECRET}\")"))
}

#[track_caller]
fn keeps_the_secret(outcome: Outcome, words: &str) {
    assert!(!format!("{}{}", outcome.stdout, outcome.stderr).contains(SECRET));
    outcome.refuses(words);
}

/// The ways to reach `../outside/NAME` from a folder of the project.
fn ways_out(pack: Pack, folder: &str, name: &str) -> (Pack, Vec<String>) {
    let absolute = pack.path("../outside").canonicalize().unwrap().join(name).display().to_string();
    let pack = pack
        .link(&format!("{folder}/link"), &absolute)
        .link(&format!("{folder}/relay"), "link")
        .link(&format!("{folder}/folder"), absolute.strip_suffix(name).unwrap());
    let up = "../".repeat(folder.split('/').count() + 1);
    let ways =
        [format!("{up}outside/{name}"), format!("a/./../{up}outside/{name}"), format!("folder/{name}"), absolute];
    (pack, ways.into_iter().chain(["link", "relay"].map(String::from)).collect())
}

#[test]
fn from_and_use() {
    for (folder, name, declaration) in [("data", "secret.ron", "let x: Text from"), ("rules", "secret.rules", "use")] {
        let (mut pack, ways) = ways_out(beside_secrets(""), folder, name);
        for way in ways.into_iter().chain([format!("..\\..\\outside\\{name}"), format!("C:/outside/{name}")]) {
            pack = pack.file("rules/s.rules", format!("sheet S {declaration} \"{way}\""));
            keeps_the_secret(pack.x(), "leads outside the project");
        }
    }
}

#[test]
fn globs() {
    let reading = |path: &str| beside_secrets(&format!("let x: Text from \"{path}\""));
    keeps_the_secret(reading("../../outside/*.ron").x(), "leads outside the project");
    keeps_the_secret(reading("t*.ron").link("data/t.ron", "../../outside/secret.ron").x(), "leads outside the project");
    keeps_the_secret(reading("out/*.ron").link("data/out", "../../outside").x(), "leads outside the project");
}

#[test]
fn expected_files() {
    let (mut pack, ways) = ways_out(beside_secrets("input x: Text"), "data", "creatures/s.ron");
    for way in ways {
        pack = pack
            .file("expected/e.ron", format!("Expected(sheet: \"S\", cases: [(file: \"{way}\", printed: (x: \"\"))])"));
        keeps_the_secret(pack.run("rulec lock"), "leads outside the project");
    }
    let linked = beside_secrets("").link("expected/e.ron", "../../outside/secret.ron");
    keeps_the_secret(linked.run("rulec lock"), "leads outside the project");
}

#[test]
fn templates() {
    let (mut pack, ways) = ways_out(beside_secrets(""), "data/templates", "secret.j2");
    for way in ways {
        pack = pack.file("data/templates/s.txt.j2", format!("{{% include \"{way}\" %}}"));
        keeps_the_secret(pack.run("rulec eval s.ron"), "rulec::");
    }
    let linked = beside_secrets("").link("data/templates/s.txt.j2", "../../../outside/secret.j2");
    keeps_the_secret(linked.run("rulec eval s.ron"), "leads outside the project");
}

#[test]
fn files_that_are_found_rather_than_named() {
    let pack = beside_secrets("input x: Text = \"\"").link("data/found.ron", "../../outside/creatures/s.ron");
    for command in ["eval data", "eval found.ron", "check", "explain found.ron x", "calc x found.ron"] {
        keeps_the_secret(pack.run(&format!("rulec {command}")), "leads outside the project");
    }
    let pack = beside_secrets("").link("rules/found.rules", "../../outside/secret.rules");
    keeps_the_secret(pack.run("rulec check"), "leads outside the project");
    keeps_the_secret(pack.run("rulec eval s.ron --with found.rules"), "leads outside the project");
}

#[test]
fn a_folder_of_the_project_that_is_a_link() {
    let pack = beside_secrets("input x: Text = \"\"");
    std::fs::remove_dir_all(pack.path("data")).unwrap();
    let pack = pack.link("data", "../outside/creatures");
    keeps_the_secret(pack.run("rulec eval s.ron"), "leads outside the project");
    keeps_the_secret(pack.run("rulec check"), "leads outside the project");
}

#[test]
fn links_inside_the_project_are_followed() {
    let pack =
        Pack::new("let x: Int from \"link.ron\"").file("shared/t.ron", "7").link("data/link.ron", "../shared/t.ron");
    pack.x().gives(7);
    pack.link("data/loop", ".").link("data/self.txt", "self.txt").run("rulec check").succeeds();
}

#[test]
fn what_is_no_file() {
    let pack = Pack::new("let x: Int from \"t.ron\"");
    pack.run("mkfifo data/t.ron rules/pipe.rules").succeeds();
    pack.x().refuses("not a regular file");
    pack.run("rulec check").refuses("not a regular file");
    pack.run("rulec eval data").refuses("not a regular file");
    Pack::new("let x: Int from \"t.ron\"").link("data/t.ron", "/dev/zero").x().refuses("leads outside the project");
    Pack::new("let x: Int from \"t.ron\"").link("data/t.ron", "t.ron").x().refuses("cannot be read");
    Pack::new("let x: Int from \"t\"").file("data/t/a.ron", "1").x().refuses("not a regular file");
    Pack::new("let x: Int from \"a\0b\"").x().refuses("rulec::");
}

#[test]
fn an_endless_input_that_the_user_names() {
    let pack = Pack::new("");
    pack.run("rulec eval /dev/zero").refuses("8 MiB");
    pack.run("yes | rulec eval -").refuses("8 MiB");
    pack.run("rulec audit /dev/zero").refuses("64 MiB");
}
