//! Writes an audited block as a data file of primitives, and names that file.

use std::collections::{HashMap, HashSet};

use super::block::{ABILITIES, Entry, Notes};
use super::finding::Finding;
use super::infer;
use super::report::Report;
use crate::language::diagnostic::wording::{brief, harmless};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::NAME_BYTES;

/// The longest stem of a file name, in bytes. With a number added it is still far below any file system's limit.
const STEM_BYTES: usize = 80;
use crate::language::source::Source;
use crate::tools::format;

impl Report<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.block.name.value
    }

    /// The text of the creature's data file. It fails rather than guess at a primitive. With `keep`, each finding's printed
    /// figure becomes a chosen one.
    pub(crate) fn to_ron(&self, keep: bool) -> Result<String> {
        let refuse = |reason: &str| {
            let message = format!("{} is not imported: {reason}", self.title());
            Diagnostic::new(Code::NotImported, message)
                .label(&self.page.source.span(self.block.name.span.clone()), "this block")
        };
        let fit = self.fit.as_ref().ok_or_else(|| refuse("it could not be read"))?;
        if let Some(missing) = self.missing() {
            return Err(refuse(&format!("its {missing} could not be read")).into());
        }
        let creature = match keep && self.findings().iter().any(doubts_a_primitive) {
            true => infer::as_printed(self.rules, self.block).and_then(|fit| fit.creature(true)),
            false => fit.creature(keep),
        };
        let body = creature
            .and_then(|creature| self.rules.to_ron(&creature))
            .map_err(|error| refuse(error.diagnostics().first().map_or("", Diagnostic::message)))?;
        let comments: String = self.notes().map(|note| format!("// {}\n", harmless(&note))).collect();
        format::data(&Source::new("import.ron", comments + &body))
    }

    /// A primitive that the block does not settle, and that nothing can stand in for.
    fn missing(&self) -> Option<&'static str> {
        let block = self.block;
        let has_scores = block.abilities.iter().any(|ability| ability.score.is_some());
        let has_hit_points = self.rules.takes_choices && block.hp.is_some();
        let unread = |field: &str| self.unread.iter().any(|unread| unread.field == field);
        let open_score =
            block.abilities.iter().enumerate().any(|(index, ability)| match (&ability.score, &ability.modifier) {
                (None, Some(modifier)) => {
                    self.rules.score_with(index, modifier.value, i64::MIN)
                        != self.rules.score_with(index, modifier.value, i64::MAX)
                }
                _ => false,
            });
        let needs = [
            (block.name.value.is_empty(), "name"),
            (open_score && has_scores, "scores"),
            (!has_hit_points && (block.hit_dice.is_none() || unread("hp")), "hit dice"),
            (!self.has_no_rating() && self.fit.as_ref().is_some_and(|fit| !fit.rated), "challenge rating"),
        ];
        needs.into_iter().find(|(missing, _)| *missing).map(|(_, name)| name)
    }

    /// What the file cannot hold as data.
    fn notes(&self) -> impl Iterator<Item = String> {
        let findings = self.findings().iter().flat_map(|finding| {
            let hint = finding.hint.iter().map(|hint| format!("  Hint: {hint}."));
            let effects = finding.consequences.iter().map(|effect| format!("  Likewise, {}.", effect.reason));
            [format!("{}.", finding.reason)].into_iter().chain(hint).chain(effects)
        });
        let unread = self.unread.iter().map(|unread| {
            let printed = self.page.source.span(unread.span.clone());
            let words: Vec<_> = printed.text().split_whitespace().take(40).collect();
            format!("`{}` is unread: {}. Printed: {}", unread.field, unread.reason, words.join(" "))
        });
        findings.chain(unread).chain(self.changes(false))
    }

    /// Whether the block says that it has no challenge rating, as a summoned creature's does.
    fn has_no_rating(&self) -> bool {
        let says_none = |entry: &Entry| entry.name == "Challenge" && entry.text.to_lowercase().starts_with("none");
        self.block.cr.is_none() && self.block.entries.iter().any(says_none)
    }

    /// Tells the author of each way in which the file will print otherwise than the block, besides its findings.
    pub(crate) fn warnings(&self, keep: bool) -> impl Iterator<Item = String> {
        self.changes(keep).map(|change| format!("{}: {}", self.title(), brief(&change, 2 * NAME_BYTES)))
    }

    fn changes(&self, keep: bool) -> impl Iterator<Item = String> {
        let (kind, mut changes) = (&self.block.kind, Vec::new());
        let Some(fit) = &self.fit else { return changes.into_iter() };
        match &kind.sizes[..] {
            [] if !kind.other_size.is_empty() => {
                changes.push(format!(
                    "the rules have no size `{}`, so its hit die gives it one: {}",
                    kind.other_size,
                    fit.size()
                ));
            }
            [] => changes.push(format!("the block gives no size, so its hit die gives it one: {}", fit.size())),
            [_] => {}
            sizes => changes.push(format!("of the sizes {}, it is imported as {}", sizes.join(" and "), fit.size())),
        }
        if self.has_no_rating() {
            changes.push("it has no challenge rating, and the rules need one, so 1 stands in".to_owned());
        }
        if self.block.modifiers_are_saves && !self.block.abilities.is_empty() {
            let abilities = ABILITIES.iter().zip(&self.block.abilities);
            let lowered = abilities
                .filter(|(name, printed)| printed.score.as_ref().is_some_and(|score| score.value != fit.score(name)));
            for (name, _) in lowered {
                changes.push(format!(
                    "its {name} holds the proficiency bonus, so it is imported as {} with a proficient save",
                    fit.score(name)
                ));
            }
        }
        if !self.rules.takes_choices {
            let Notes { armor, hp, speed, saves, skills, senses } = &fit.notes;
            let rows =
                [("AC", armor), ("HP", hp), ("speed", speed), ("saves", saves), ("skills", skills), ("senses", senses)];
            for (row, words) in rows.into_iter().filter(|(_, words)| !words.is_empty()) {
                changes.push(format!(
                    "`{words}`, beside its {row}, is kept only as a comment, since these rules have no `notes`"
                ));
            }
        }
        for finding in self.findings().iter().flat_map(Finding::with_consequences).filter(|_| keep) {
            let has_no_choice = ["modifiers.", "xp", "pb", "initiative_score", "ac_alt"]
                .iter()
                .any(|field| finding.field.starts_with(field));
            if has_no_choice || !self.rules.takes_choices {
                changes.push(format!(
                    "the rules have no way to choose `{}`, so {} is not kept",
                    finding.field, finding.printed
                ));
            }
        }
        changes.into_iter()
    }
}

fn doubts_a_primitive(finding: &Finding) -> bool {
    finding.field == "cr" || finding.field.starts_with("abilities.")
}

/// Gives each creature of a run a file name that is safe on any system and that no other has.
#[derive(Default)]
pub(crate) struct FileNames {
    taken: HashSet<String>,
    /// The last number tried for each stem.
    numbers: HashMap<String, usize>,
}

impl FileNames {
    pub(crate) fn next(&mut self, creature: &str) -> String {
        let stem = stem(creature);
        let number = self.numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let name = if *number == 1 { format!("{stem}.ron") } else { format!("{stem}_{number}.ron") };
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

fn stem(creature: &str) -> String {
    let lower = creature.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = words.join("_");
    let stem = stem.get(..stem.floor_char_boundary(STEM_BYTES)).unwrap_or_default().trim_end_matches('_');
    // Windows keeps these names for devices, whatever the extension.
    let port = matches!(stem.trim_end_matches(char::is_numeric), "com" | "lpt") && stem.chars().count() == 4;
    match stem {
        "" => "creature".to_owned(),
        _ if port || matches!(stem, "con" | "prn" | "aux" | "nul") => format!("{stem}_"),
        _ => stem.to_owned(),
    }
}
