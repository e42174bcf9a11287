//! Writes an audited block as a data file of primitives, and names that file.

use std::collections::{HashMap, HashSet};

use super::report::Report;
use crate::language::diagnostic::wording::{brief, harmless};
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::limits::NAME_BYTES;

/// The longest stem of a file name, in bytes. With a number added it is still far below any file system's limit.
const STEM_BYTES: usize = 80;

impl Report<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.block.name.value
    }

    /// The text of the creature's data file. It fails rather than guess at a primitive.
    pub(crate) fn to_ron(&self) -> Result<String> {
        let refuse = |reason: &str| {
            let message = format!("{} is not imported: {reason}", self.title());
            Diagnostic::new(Code::NotImported, message)
                .label(&self.page.source.span(self.block.name.span.clone()), "this block")
        };
        let fit = self.fit.as_ref().ok_or_else(|| refuse("it could not be read"))?;
        if let Some(missing) = self.missing() {
            return Err(refuse(&format!("its {missing} could not be read")).into());
        }
        let body = self
            .rules
            .to_ron(&fit.creature())
            .map_err(|error| refuse(error.diagnostics().first().map_or("", Diagnostic::message)))?;
        let comments: String = self.notes().map(|note| format!("// {}\n", harmless(&note))).collect();
        Ok(comments + &body)
    }

    /// A primitive that the block does not settle, and that nothing can stand in for.
    fn missing(&self) -> Option<&'static str> {
        let block = self.block;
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
            (open_score, "scores"),
            (block.hit_dice.is_none() || unread("hp"), "hit dice"),
            (block.cr.is_none() || self.fit.as_ref().is_some_and(|fit| !fit.rated), "challenge rating"),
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
        let remarks = self.remarks().map(|(field, words)| format!("The block adds to its {field}: {words}"));
        findings.chain(unread).chain(remarks)
    }

    /// Tells the author of words that were read, and that only a comment can keep.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.remarks().map(|(field, words)| {
            let natural = || self.fit.as_ref().is_some_and(|fit| fit.creature().natural_armor.is_some());
            let stand_in = if field == "AC" && natural() { "; natural armor gives the figure" } else { "" };
            let words = brief(words, NAME_BYTES);
            format!("{}: `{words}`, beside its {field}, is kept only as a comment{stand_in}", self.title())
        })
    }

    /// Each field that says more than its primitives hold, and those words.
    fn remarks(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let block = self.block;
        let unlisted_armor = self.fit.as_ref().is_some_and(|fit| fit.unlisted_armor);
        let is_read = |field: &str| self.unread.iter().all(|unread| unread.field != field);
        let remarks = [
            ("AC", block.armor.first().map_or("", |armor| &armor.note), unlisted_armor),
            ("senses", &block.senses_note, is_read("senses")),
            ("speed", &block.speed_note, is_read("speed") && block.other_speeds.is_empty()),
        ];
        remarks
            .into_iter()
            .filter(|(_, words, loose)| *loose && !words.is_empty())
            .map(|(field, words, _)| (field, words))
    }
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
