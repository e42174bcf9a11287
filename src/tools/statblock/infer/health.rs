//! Finds the size and the level behind the hit dice, and checks the hit points.

use super::fit::Fit;
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{Dice, Printed, Unread};
use crate::tools::statblock::creature::Derived;
use crate::tools::statblock::finding::{Finding, Shown, Subject};
use crate::tools::statblock::rules::Topic;

/// How far from the printed count of dice the level is looked for. A house rule may fix a die or two.
const LEVEL_SLACK: i64 = 10;

impl Fit<'_> {
    pub(super) fn hit_points(&mut self) -> Result<()> {
        let block = self.block;
        if let Some(size) = block.kind.sizes.first() {
            self.core.size = size.clone();
        }
        let Some(printed) = &block.hit_dice else { return Ok(()) };
        let count: i64 = printed.value.terms.iter().map(|(count, _)| count).sum();
        let Some(usual) = self.health(&self.core.size, count) else {
            self.unread.push(Unread::new(
                "hp",
                format!("the rules allow no creature {count} hit dice"),
                printed.span.clone(),
            ));
            return Ok(());
        };
        self.core.level = count;
        self.checked += 1;
        let sizes = if block.kind.sizes.is_empty() { &self.rules.tables.sizes } else { &block.kind.sizes };
        let same_dice = |derived: &Derived| self.same_dice(&derived.hit_dice, &printed.value);
        let mut exact = match same_dice(&usual) {
            true => Some((self.core.size.clone(), count, usual.clone())),
            false => self.search(sizes, same_dice),
        };
        // A squad has its members' hit dice, whatever room it takes.
        if exact.is_none() && self.group().is_some() && self.search(&self.rules.tables.sizes, same_dice).is_some() {
            self.core.fixed_hit_dice = Some(printed.value.to_string());
            exact = self.health(&self.core.size, count).map(|derived| (self.core.size.clone(), count, derived));
        }
        let fits = exact.is_some();
        let derived = match exact.or_else(|| self.miscounted(printed, &usual)) {
            Some((size, level, derived)) => {
                (self.core.size, self.core.level) = (size, level);
                derived
            }
            None => usual,
        };
        let mut wrong_dice = (!fits).then(|| self.wrong_dice(printed, &derived));
        let hp = block.hp.as_ref().and_then(|hp| {
            self.compare(&Subject::number("hp", "HP"), hp, derived.hp, |_| format!("{} averages", derived.hit_dice))
        });
        match (&mut wrong_dice, hp) {
            (Some(cause), Some(hp)) if hp.printed == Shown::Number(self.average(&printed.value)?) => cause.explain(hp),
            (_, hp) => self.findings.extend(hp),
        }
        self.findings.extend(wrong_dice);
        Ok(())
    }

    /// The hit dice and points at a size and level, if the rules allow those.
    fn health(&self, size: &str, level: i64) -> Option<Derived> {
        let derived = self.derive(Topic::Health, |creature| (creature.size, creature.level) = (size.to_owned(), level));
        derived.ok().filter(|_| level > 0)
    }

    pub(super) fn same_dice(&self, derived: &str, printed: &Dice) -> bool {
        let printed = printed.to_string();
        derived == printed || (self.block.hit_dice_lack_bonus && derived.split(' ').next() == Some(&printed))
    }

    /// The size and the level, nearest the printed count first, whose results are `wanted`.
    fn search(&self, sizes: &[String], wanted: impl Fn(&Derived) -> bool) -> Option<(String, i64, Derived)> {
        let steps = std::iter::once(0).chain((1..=LEVEL_SLACK).flat_map(|step| [step, -step]));
        let mut candidates = steps.flat_map(|step| sizes.iter().map(move |size| (size, self.core.level + step)));
        candidates.find_map(|(size, level)| Some((size.clone(), level, self.health(size, level).filter(&wanted)?)))
    }

    /// The level that gives the printed hit points and bonus, if only the count of dice is wrong.
    fn miscounted(&self, printed: &Printed<Dice>, usual: &Derived) -> Option<(String, i64, Derived)> {
        let hp = self.block.hp.as_ref().filter(|hp| hp.value != usual.hp)?;
        let uncounted = |dice: &str| dice.split_once('d').map(|(_, rest)| rest.to_owned());
        let rest = uncounted(&printed.value.to_string());
        self.search(std::slice::from_ref(&self.core.size), |derived| {
            derived.hp == hp.value && uncounted(&derived.hit_dice) == rest
        })
    }

    fn wrong_dice(&self, printed: &Printed<Dice>, derived: &Derived) -> Finding {
        let (size, level) = (&self.core.size, self.core.level);
        let basis =
            format!("a {size} creature of level {level} and Con {} has", self.core.abilities.get("Con").unwrap_or(&0));
        let subject = Subject::number("hit_dice", "the roll for hit points");
        let (shown, wanted) = (Shown::Text(printed.value.to_string()), Shown::Text(derived.hit_dice.clone()));
        let fits = |size: &&String| {
            self.health(size, level).is_some_and(|other| self.same_dice(&other.hit_dice, &printed.value))
        };
        Finding {
            hint: self
                .rules
                .tables
                .sizes
                .iter()
                .find(fits)
                .map(|other| format!("fits a {other} creature, but this one is {size}")),
            ..Finding::new(&subject, &printed.span, shown, wanted, &basis)
        }
    }
}
