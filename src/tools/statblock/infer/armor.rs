//! Checks armor class against the armor, shield and spells that the block names.
//!
//! Natural armor can give any figure, so it is assumed only where the block allows it: in the 2014
//! layout when the brackets name it or something unknown, and in the 2024 layout when the gear has no armor.

use super::fit::Fit;
use crate::language::diagnostic::Result;
use crate::language::diagnostic::wording::folded;
use crate::tools::statblock::block::{ABILITIES, Armor, Unread};
use crate::tools::statblock::creature::{Creature, NamedBonus, State};
use crate::tools::statblock::finding::Subject;
use crate::tools::statblock::rules::{Row, Topic};
use crate::tools::statblock::spelling::{bare_name, is_slip_for, letters};

/// What the words beside an armor class name.
#[derive(Default)]
struct Sources<'t> {
    armor: Option<&'t Row>,
    shield: bool,
    effects: Vec<&'t Row>,
    natural: bool,
    /// Whether they name something that the rules' tables lack.
    unknown: bool,
    /// Why they are unread, if one looks like a slip for something known.
    slip: Option<String>,
    /// Whether they say more than the names that the rules would print.
    says_more: bool,
}

impl<'a> Fit<'a> {
    pub(super) fn armor(&mut self) -> Result<()> {
        let Some((usual, others)) = self.block.armor.split_first() else {
            if let Some(worn) = &self.block.worn {
                let sources = self.sources(&worn.names);
                self.wear(&sources);
                self.core.natural_armor = worn.natural_armor;
                let reason = format!("the rules have no `{}`", worn.names);
                self.unread.extend(sources.unknown.then(|| Unread::new("ac", reason, self.block.name.span.clone())));
            }
            // Of a formula such as `11 + the spell's level`, the first number is kept.
            let digits = self.notes.armor.split(|digit: char| !digit.is_ascii_digit()).next();
            if let Some(least) = digits.and_then(|digits| digits.parse().ok()) {
                self.core.natural_armor = self.hide(least, &[])?;
            }
            return Ok(());
        };
        let mut sources = self.sources(&usual.note);
        for item in &self.block.gear {
            let gear = self.sources(item);
            sources.armor = sources.armor.or(gear.armor);
            sources.shield |= gear.shield;
            sources.effects.extend(gear.effects);
            sources.slip = sources.slip.or(gear.slip);
        }
        sources.effects.extend(
            self.rules
                .tables
                .effects
                .iter()
                .filter(|effect| self.says(&format!("{}includedinac", folded(&effect.name)))),
        );
        sources.effects.sort_by_key(|effect| &effect.case);
        sources.effects.dedup_by_key(|effect| &effect.case);
        self.usual_armor(usual, &sources)?;
        others.iter().try_for_each(|other| self.other_armor(other))
    }

    fn sources(&self, note: &str) -> Sources<'a> {
        let tables = &self.rules.tables;
        let mut sources = Sources::default();
        for part in note.split([',', ';', '&']).flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" + "))
        {
            let part = part.trim().to_lowercase();
            let words = part.trim_start_matches("with ").trim_start_matches("a ");
            // `studded leather in humanoid form`.
            let (words, when) =
                words.split_once(" in ").filter(|(_, when)| when.ends_with("form")).unwrap_or((words, ""));
            sources.says_more |= !when.is_empty() || words.ends_with(" form");
            let name = bare_name(words);
            let row = |rows: &'a [Row]| rows.iter().find(|row| row.bare_name == name);
            match (row(&tables.armor), row(&tables.effects)) {
                _ if name == "shield" => sources.shield = true,
                _ if name.starts_with("natural") => sources.natural = true,
                (Some(armor), _) => sources.armor = Some(armor),
                (_, Some(effect)) => sources.effects.push(effect),
                _ if matches!(name.as_str(), "" | "none" | "unarmored") || words.ends_with(" form") => {}
                _ => {
                    (sources.unknown, sources.says_more) = (true, true);
                    let slip = |meant| format!("the rules have no `{words}` (is it `{meant}`?)");
                    sources.slip = sources.slip.or_else(|| self.meant_by(words).map(slip));
                }
            }
        }
        sources
    }

    /// The armor or spell that `words` are a slip for.
    fn meant_by(&self, words: &str) -> Option<&'a str> {
        let (tables, name) = (&self.rules.tables, bare_name(words));
        // One short word is always near another: a `Mace` is no slip for `Mage Armor`.
        let telling = name.len() > "mace".len() || words.ends_with("armor");
        let rows = tables.armor.iter().chain(&tables.effects).map(|row| (row.name.as_str(), row.bare_name.as_str()));
        let mut known = rows.chain([("natural armor", "natural")]).filter(|_| telling);
        known.find(|(whole, bare)| is_slip_for(&name, whole) || is_slip_for(&name, bare)).map(|(whole, _)| whole)
    }

    /// Whether any trait or action holds these words, written as `folded` gives them.
    fn says(&self, words: &str) -> bool {
        let mut mentioning_ac = self.block.entries.iter().filter(|entry| entry.text.contains("AC"));
        mentioning_ac.any(|entry| letters(&entry.text).contains(words))
    }

    fn class(&self, change: impl FnOnce(&mut Creature)) -> Result<i64> {
        Ok(self.derive(Topic::Armor, change)?.ac)
    }

    fn wear(&mut self, sources: &Sources<'_>) {
        self.core.armor = sources.armor.map(|armor| armor.case.clone());
        self.core.shield = sources.shield;
        self.core.effects = sources.effects.iter().map(|effect| effect.case.clone()).collect();
    }

    fn usual_armor(&mut self, printed: &Armor, sources: &Sources<'_>) -> Result<()> {
        self.wear(sources);
        let subject = Subject::number("ac", "AC");
        let derived = self.class(|_| {})?;
        let wanted = printed.class.value;
        if sources.says_more {
            self.notes.armor.clone_from(&printed.note);
        }
        if let Some(reason) = &sources.slip {
            self.unread.push(Unread::new("ac", reason, printed.class.span.clone()));
            self.core.natural_armor = if derived == wanted { None } else { self.hide(wanted, &[])? };
            return Ok(());
        }
        if sources.armor.is_some_and(|armor| derived != wanted && self.rules.is_makeshift(armor)) {
            self.notes.armor.clone_from(&printed.note);
            return self.usual_armor(
                printed,
                &Sources { armor: None, unknown: true, slip: None, effects: sources.effects.clone(), ..*sources },
            );
        }
        let is_bare = sources.armor.is_none() && sources.effects.is_empty();
        let unstated = is_bare && (self.block.modern || (self.block.armor_is_unstated && wanted > derived));
        if derived != wanted {
            let defended =
                folded(&printed.note).contains("unarmoreddefen") || self.says("acincludes") || self.says("acequals");
            let person = self.block.kind.is_humanoid();
            if let Some(ability) = self.second_ability(wanted, defended || (unstated && person && self.block.modern))? {
                self.core.unarmored_defense = Some(ability);
                self.note_oddity(
                    &subject,
                    &printed.class,
                    &format!("an unarmored defense with {}", self.with_modifier(ability)),
                );
                self.checked += 1;
                return Ok(());
            }
            if let Some(name) = self.trait_adding_to_ac(wanted - derived) {
                self.core.bonuses.push(NamedBonus { name, ac: wanted - derived, ..NamedBonus::default() });
                self.notes.armor.clone_from(&printed.note);
                self.checked += 1;
                return Ok(());
            }
        }
        if sources.natural || (derived != wanted && (sources.unknown || unstated)) {
            self.core.natural_armor = self.hide(wanted, &[])?;
            if self.core.natural_armor.is_some() {
                if sources.unknown || wanted < derived {
                    self.note_oddity(&subject, &printed.class, "only natural armor chosen to match");
                }
                return Ok(());
            }
        }
        let mut finding = self.compare(&subject, &printed.class, derived, |fit| fit.armor_basis(sources));
        if let Some(finding) = &mut finding {
            let (shield, bare) = (sources.shield, sources.armor.is_none() && sources.effects.is_empty());
            finding.hint = match self.class(|creature| creature.shield = !shield)? == wanted {
                _ if bare && wanted > derived => {
                    Some("the block names no armor: add `(natural armor)` if it has some".to_owned())
                }
                true if shield => Some("fits without the shield".to_owned()),
                true => Some("fits with a shield, but the block names none".to_owned()),
                false => None,
            };
        }
        self.findings.extend(finding);
        Ok(())
    }

    fn second_ability(&self, wanted: i64, allowed: bool) -> Result<Option<&'static str>> {
        for ability in ABILITIES.into_iter().rev().filter(|ability| allowed && *ability != "Dex") {
            if self.class(|creature| creature.unarmored_defense = Some(ability))? == wanted {
                return Ok(Some(ability));
            }
        }
        Ok(None)
    }

    /// The natural armor that gives `wanted`: a guess, corrected by how far it falls short, and tried again.
    fn hide(&self, wanted: i64, effects: &[String]) -> Result<Option<i64>> {
        const THICK: i64 = 100;
        let class = |hide| {
            self.class(|creature| {
                creature.natural_armor = Some(hide);
                creature.effects.extend_from_slice(effects);
            })
        };
        let hide = THICK.saturating_add(wanted).saturating_sub(class(THICK)?);
        Ok((class(hide).ok() == Some(wanted)).then_some(hide))
    }

    fn armor_basis(&self, sources: &Sources<'_>) -> String {
        let rows = sources.armor.iter().chain(&sources.effects).map(|row| row.name.to_lowercase());
        let mut parts: Vec<String> = rows.chain(sources.shield.then(|| "a shield".to_owned())).collect();
        if parts.is_empty() {
            parts.push("no armor".to_owned());
        }
        format!("{} and {} give", parts.join(", "), self.with_modifier("Dex"))
    }

    /// A second figure, such as `15 with mage armor` or `11 while prone`.
    fn other_armor(&mut self, printed: &Armor) -> Result<()> {
        let sources = self.sources(&printed.note);
        self.unread.extend(sources.slip.iter().map(|reason| Unread::new("ac", reason, printed.class.span.clone())));
        let mut effects: Vec<_> = sources.effects.iter().map(|effect| effect.case.clone()).collect();
        effects.retain(|effect| !self.core.effects.contains(effect));
        effects.sort();
        effects.dedup();
        let when = printed.note.trim().replacen("natural armor", "(natural armor)", 1);
        let mut state = State { when: Some(when), effects, ..State::default() };
        if state.effects.is_empty() || sources.unknown {
            state.natural_armor = self.hide(printed.class.value, &state.effects)?;
        } else {
            let derived = self.class(|creature| creature.effects.extend_from_slice(&state.effects))?;
            let subject = Subject::number("ac_alt", format!("AC {}", printed.note));
            let finding = self.compare(&subject, &printed.class, derived, |fit| fit.armor_basis(&sources));
            self.findings.extend(finding);
        }
        self.rest.states.push(state);
        Ok(())
    }
}
