//! What rulec exports, it audits without a finding.

use std::path::Path;

use crate::planted::{bestiary, folders};
use crate::printer::{Layout, items, number};
use crate::support::{NEWT, WARDEN, fields, folder_with, reports, run_in, summary};

const TEMPLATES: [&str; 2] = ["markdown", "homebrewery"];

fn check(layout: Layout, sheet: &str) {
    let creatures = bestiary(layout);
    for template in TEMPLATES {
        let arguments = [&["eval", "--template", template], &folders(layout)[..]].concat();
        let reports = reports(run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &arguments).out);
        assert_eq!(reports.len(), creatures.len(), "{template}");
        for (report, creature) in reports.iter().zip(&creatures) {
            assert_eq!((&report["name"], &report["sheet"]), (&creature["name"], &sheet.into()), "{template}");
            assert!(summary(report).is_empty() && fields(report, "unread").is_empty(), "{template}: {report}");
            // Six modifiers, the hit points and their dice, passive Perception, XP, and each attack and DC.
            let dcs = items(&creature["feature_stats"]).iter().filter(|feature| feature["dc"].is_i64()).count();
            let least = 10 + items(&creature["attacks"]).len() + dcs;
            assert!(number(&report["checked"]) >= least as i64, "{template}: {report}");
        }
    }
}

#[test]
fn the_2024_bestiary_has_no_finding() {
    check(Layout::Html2024, "Creature");
}

#[test]
fn the_2014_bestiary_has_no_finding() {
    check(Layout::Quoted2014, "Creature51");
}

#[test]
fn an_imported_creature_has_none_after_its_scores_change() {
    let folder = folder_with(format!("{WARDEN}\n{NEWT}"));
    assert_eq!(run_in(folder.path(), &["import", "blocks.md", "-o", "out"]).status, 0);
    for template in TEMPLATES {
        let exported = run_in(folder.path(), &["eval", "out", "--template", template, "--set", "abilities.Str=22"]).out;
        // Str +6, with proficiency +3 and +2.
        assert!(exported.contains("+9, reach") && exported.contains("+8 to hit"), "{exported}");
        let reports = reports(exported);
        assert_eq!(reports.len(), 2);
        for report in reports {
            assert!(summary(&report).is_empty() && fields(&report, "unread").is_empty(), "{template}: {report}");
        }
    }
}
