//! One attempt to find the primitives behind a block, given its scores and challenge rating.
//!
//! Each step offers the rules some candidate primitives, commonest first, keeps the first that gives
//! the printed figure, and records a finding if none does. No step holds a formula.

use super::slot::Slot;
use crate::language::diagnostic::Result;
use crate::tools::statblock::block::{ABILITIES, Block, Figure, Notes, Span, Unread};
use crate::tools::statblock::creature::{Case, Creature, Derived};
use crate::tools::statblock::finding::{Finding, Oddity, Subject};
use crate::tools::statblock::rules::{Rules, Topic};

/// What an attempt takes as given. The block's own figures come first; others test for a misprint.
#[derive(Clone)]
pub(super) struct Premises {
    pub(super) scores: [i64; 6],
    /// `None` if the block has no rating that the rules know.
    pub(super) cr: Option<String>,
    pub(super) by_level: bool,
}

pub(in crate::tools::statblock) struct Fit<'a> {
    pub(super) rules: &'a Rules,
    pub(super) block: &'a Block,
    pub(in crate::tools::statblock) rated: bool,
    /// The primitives that every figure may depend on. Candidates are laid over a copy of it.
    pub(super) core: Creature,
    /// The attacks, features, states and words, kept apart so that `core` stays cheap to copy.
    pub(super) rest: Creature,
    /// Where the entries print figures that the rules derive.
    pub(super) slots: Vec<Slot>,
    /// The modifiers and the proficiency bonus, for wording findings.
    pub(super) basics: Derived,
    /// What the rows say that the primitives do not hold.
    pub(in crate::tools::statblock) notes: Notes,
    /// Each skill that the rules know, with its printed bonus.
    pub(super) skills: Vec<(Case, Figure)>,
    /// Figures that differ from the derived ones, where that could be for want of a challenge rating.
    pub(super) unchecked: Vec<Finding>,
    pub(in crate::tools::statblock) findings: Vec<Finding>,
    pub(in crate::tools::statblock) oddities: Vec<Oddity>,
    pub(in crate::tools::statblock) unread: Vec<Unread>,
    pub(in crate::tools::statblock) checked: usize,
}

impl<'a> Fit<'a> {
    pub(super) fn attempt(rules: &'a Rules, block: &'a Block, premises: &Premises) -> Result<Self> {
        Self::start(rules, block, premises)?.finish()
    }

    /// Fits all but the entries and the challenge rating, which take most of the time. Later steps take back no finding.
    pub(super) fn start(rules: &'a Rules, block: &'a Block, premises: &Premises) -> Result<Self> {
        let core = Creature {
            abilities: ABILITIES.into_iter().zip(premises.scores).collect(),
            proficiency_by: if premises.by_level { "Level".to_owned() } else { String::new() },
            ..rules.blank(premises.cr.as_deref())
        };
        let mut fit = Fit {
            rules,
            block,
            rated: premises.cr.is_some(),
            core,
            rest: Creature::default(),
            slots: Vec::new(),
            basics: Derived::default(),
            notes: block.notes.clone(),
            skills: Vec::new(),
            unchecked: Vec::new(),
            findings: Vec::new(),
            oddities: Vec::new(),
            unread: Vec::new(),
            checked: 0,
        };
        fit.hit_points()?;
        fit.basics = fit.derive(Topic::Basics, |_| {})?;
        fit.armor()?;
        fit.bonuses()?;
        Ok(fit)
    }

    pub(super) fn finish(mut self) -> Result<Self> {
        self.entries()?;
        self.challenge()?;
        Ok(self)
    }

    /// What the rules give for the creature so far, once `change` has been made to it.
    pub(super) fn derive(&self, topic: Topic, change: impl FnOnce(&mut Creature)) -> Result<Derived> {
        let mut creature = self.core.clone();
        change(&mut creature);
        self.rules.derive_candidate(topic, &self.core, &creature)
    }

    /// Counts a figure as checked, and gives a finding if it is not `derived`.
    pub(super) fn compare(
        &mut self,
        subject: &Subject,
        printed: &Figure,
        derived: i64,
        basis: impl FnOnce(&Self) -> String,
    ) -> Option<Finding> {
        let shown = |value| subject.show(value);
        let finding = (printed.value != derived)
            .then(|| Finding::new(subject, &printed.span, shown(printed.value), shown(derived), &basis(self)));
        if subject.needs_rating && !self.rated {
            self.unchecked.extend(finding);
            return None;
        }
        self.checked += 1;
        finding
    }

    /// Records a finding, under that of the figure at `source` if it is off by just as much.
    pub(super) fn report_after(&mut self, source: Option<&Span>, finding: Option<Finding>) {
        let Some(finding) = finding else { return };
        let is_source = |earlier: &Finding| Some(&earlier.span) == source && earlier.excess() == finding.excess();
        match self.findings.iter().rposition(is_source).and_then(|index| self.findings.get_mut(index)) {
            Some(cause) => cause.explain(finding),
            None => self.findings.push(finding),
        }
    }

    pub(super) fn note_oddity(&mut self, subject: &Subject, printed: &Figure, explanation: &str) {
        if self.rated || !subject.needs_rating {
            let shown = subject.show(printed.value);
            let reason = format!("{} is {shown}, which fits {explanation}", subject.title);
            self.oddities.push(Oddity {
                field: subject.field.clone(),
                printed: shown,
                reason,
                span: printed.span.clone(),
            });
        }
    }

    pub(in crate::tools::statblock) fn has_natural_armor(&self) -> bool {
        self.core.natural_armor.is_some()
    }

    pub(in crate::tools::statblock) fn size(&self) -> &str {
        &self.core.size
    }

    pub(in crate::tools::statblock) fn score(&self, ability: &str) -> i64 {
        self.core.abilities.get(ability).copied().unwrap_or_default()
    }

    pub(super) fn modifier(&self, ability: &str) -> i64 {
        self.basics.modifiers.get(ability).copied().unwrap_or_default()
    }

    /// `Str +3`.
    pub(super) fn with_modifier(&self, ability: &str) -> String {
        format!("{ability} {:+}", self.modifier(ability))
    }

    /// `Str +3 and proficiency +2 give`.
    pub(super) fn with_proficiency(&self, ability: &str) -> String {
        format!("{} and proficiency {:+} give", self.with_modifier(ability), self.basics.pb)
    }
}
