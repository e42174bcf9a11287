//! Checks the modifiers, and finds the training behind saves, skills and initiative.

use super::fit::Fit;
use crate::language::diagnostic::wording::folded;
use crate::language::diagnostic::{Result, wording};
use crate::tools::statblock::block::{ABILITIES, Figure, Unread};
use crate::tools::statblock::creature::Derived;
use crate::tools::statblock::finding::{Finding, Subject};
use crate::tools::statblock::read::dice;
use crate::tools::statblock::rules::{Row, Topic};
use crate::tools::statblock::spelling::is_slip_for;

/// The creature's bonuses with no training in anything, with proficiency in everything, and with expertise.
struct Trainings {
    untrained: Derived,
    proficient: Derived,
    expert: Derived,
}

#[derive(Clone, Copy, PartialEq)]
enum Training {
    Untrained,
    Proficient,
    Expert,
}

impl Trainings {
    /// The training that gives a bonus; failing that, the one that a second figure `bears_out`; else the nearest.
    fn likeliest(
        &self,
        printed: &Figure,
        bonus: impl Fn(&Derived) -> Option<i64>,
        bears_out: impl Fn(Training, &Derived) -> bool,
    ) -> Option<(Training, i64)> {
        let all = [
            (Training::Proficient, &self.proficient),
            (Training::Expert, &self.expert),
            (Training::Untrained, &self.untrained),
        ];
        let all = all.into_iter().filter_map(|(training, derived)| Some((training, bonus(derived)?, derived)));
        // A figure that is only the modifier says little, so a second figure outweighs it.
        let is_exact = |training: Training, bonus: i64| bonus == printed.value && training != Training::Untrained;
        let best = all.min_by_key(|&(training, bonus, derived)| {
            let is_borne_out = bears_out(training, derived);
            (!is_exact(training, bonus), !is_borne_out, bonus.abs_diff(printed.value))
        });
        best.map(|(training, bonus, _)| (training, bonus))
    }
}

impl Fit<'_> {
    pub(super) fn bonuses(&mut self) -> Result<()> {
        let skills = || self.rules.tables.skills.iter().map(|skill| skill.case.clone()).collect();
        let trainings = Trainings {
            untrained: self.derive(Topic::Bonuses, |_| {})?,
            proficient: self.derive(Topic::Bonuses, |creature| {
                (creature.saves, creature.skills) = (ABILITIES.to_vec(), skills());
                creature.initiative_training = Some("Proficient");
            })?,
            expert: self.derive(Topic::Bonuses, |creature| {
                creature.expertise = skills();
                creature.initiative_training = Some("Expert");
            })?,
        };
        self.modifiers();
        self.saves(&trainings);
        let perception = self.skills(&trainings);
        self.passive_perception(perception)?;
        self.initiative(&trainings)
    }

    fn basis(&self, ability: &str, training: Training) -> String {
        match training {
            Training::Untrained => format!("{} without proficiency gives", self.with_modifier(ability)),
            Training::Proficient => self.with_proficiency(ability),
            Training::Expert => {
                format!("{} and expertise at proficiency {:+} give", self.with_modifier(ability), self.basics.pb)
            }
        }
    }

    fn modifiers(&mut self) {
        for (name, ability) in ABILITIES.into_iter().zip(&self.block.abilities) {
            let Some(printed) = &ability.modifier else { continue };
            let subject = Subject::bonus(format!("modifiers.{name}"), format!("the {name} modifier"));
            let basis = |fit: &Self| format!("a score of {} gives", fit.core.abilities.get(name).unwrap_or(&0));
            let finding = self.compare(&subject, printed, self.modifier(name), basis);
            self.findings.extend(finding);
        }
    }

    fn saves(&mut self, trainings: &Trainings) {
        // Only the 2024 table prints the saves that a creature has no proficiency in.
        let all_printed = self.block.abilities.iter().all(|ability| ability.save.is_some());
        for (name, ability) in ABILITIES.into_iter().zip(&self.block.abilities) {
            let Some(printed) = &ability.save else { continue };
            let Some((training, derived)) =
                trainings.likeliest(printed, |derived| derived.save_bonuses.get(name).copied(), |_, _| false)
            else {
                continue;
            };
            // A table that repeats a wrong modifier as the save claims no proficiency.
            let copied = ability
                .modifier
                .as_ref()
                .is_some_and(|modifier| all_printed && modifier.value == printed.value && derived != printed.value);
            let untrained = trainings.untrained.save_bonuses.get(name).copied();
            let sign_lost = derived != printed.value && untrained == Some(-printed.value);
            let untrained = untrained.filter(|_| copied || sign_lost);
            let (training, derived) = untrained.map_or((training, derived), |derived| (Training::Untrained, derived));
            let training = if training == Training::Proficient { training } else { Training::Untrained };
            let subject = Subject::bonus(format!("saves.{name}"), format!("the {name} save")).rated();
            if training == Training::Proficient {
                self.core.saves.push(name);
            } else if derived == printed.value && !all_printed {
                self.note_oddity(&subject, printed, "the modifier alone, though it is listed");
            }
            let finding = self.compare(&subject, printed, derived, |fit| fit.basis(name, training));
            let hint = sign_lost.then(|| "the sign looks wrong".to_owned());
            let finding = finding.map(|finding| Finding { hint, ..finding });
            self.report_after(ability.modifier.as_ref().map(|modifier| &modifier.span), finding);
        }
    }

    /// Returns the printed Perception bonus.
    fn skills(&mut self, trainings: &Trainings) -> Option<Figure> {
        let known = &self.rules.tables.skills;
        let mut seen: Vec<(&str, &Figure)> = Vec::new();
        for (name, printed) in &self.block.skills {
            let wanted = folded(name);
            // Some copies keep only the first word, as in `sleight`.
            let is_it = |skill: &&Row| {
                folded(&skill.case) == wanted || (wanted.len() > 5 && folded(&skill.case).starts_with(&wanted))
            };
            let Some(skill) = known.iter().find(is_it) else {
                if let Some(meant) = known.iter().find(|skill| is_slip_for(name, &skill.case)) {
                    let reason = format!("the rules have no skill `{name}` (is it `{}`?)", meant.case);
                    self.unread.push(Unread::new("skills", reason, printed.span.clone()));
                }
                self.note_skill(name, printed);
                continue;
            };
            let case = skill.case.as_str();
            if seen.iter().any(|(earlier, _)| *earlier == case) {
                self.unread.push(Unread::new(
                    "skills",
                    format!("the block gives `{name}` twice"),
                    printed.span.clone(),
                ));
                continue;
            }
            seen.push((case, printed));
            self.skills.push((skill.case.clone(), printed.clone()));
            let passive =
                self.block.passive_perception.as_ref().filter(|_| case == "Perception").map(|passive| passive.value);
            let bears_out = |training, derived: &Derived| {
                training != Training::Untrained && Some(derived.passive_perception) == passive
            };
            let Some((training, derived)) =
                trainings.likeliest(printed, |derived| derived.skill_bonuses.get(case).copied(), bears_out)
            else {
                continue;
            };
            let subject =
                Subject::bonus(format!("skills.{case}"), format!("the {} bonus", wording::words(case))).rated();
            // To list a skill is to claim training, so a wrong figure is measured against that.
            let trained = trainings
                .proficient
                .skill_bonuses
                .get(case)
                .filter(|_| training == Training::Untrained && derived != printed.value);
            let (training, derived) = trained.map_or((training, derived), |derived| (Training::Proficient, *derived));
            match training {
                Training::Proficient => self.core.skills.push(skill.case.clone()),
                Training::Expert => self.core.expertise.push(skill.case.clone()),
                Training::Untrained => {
                    self.note_skill(name, printed);
                    self.note_oddity(&subject, printed, "the modifier alone, though it is listed");
                }
            }
            let finding = self.compare(&subject, printed, derived, |fit| fit.basis(&skill.name, training));
            self.findings.extend(finding);
        }
        seen.into_iter().find(|(case, _)| *case == "Perception").map(|(_, printed)| printed.clone())
    }

    /// Keeps a skill that the rules would not list in the author's words.
    fn note_skill(&mut self, name: &str, printed: &Figure) {
        let (first, rest) = name.split_at(name.ceil_char_boundary(1));
        let skill = format!("{}{rest} {:+}", first.to_uppercase(), printed.value);
        let notes = &mut self.notes.skills;
        *notes = if notes.is_empty() { skill } else { format!("{notes}, {skill}") };
    }

    fn passive_perception(&mut self, perception: Option<Figure>) -> Result<()> {
        let lost =
            perception.is_none() && self.block.unread.iter().chain(&self.unread).any(|unread| unread.field == "skills");
        let Some(printed) = self.block.passive_perception.as_ref().filter(|_| !lost) else { return Ok(()) };
        let derived = self.derive(Topic::Bonuses, |_| {})?;
        if self.block.modifiers_are_saves || self.skill_die() == Some(printed.value - derived.passive_perception) {
            // Nothing printed settles the score, or a die that is added to Perception counts at its average.
            return Ok(());
        }
        let subject = Subject {
            needs_rating: perception.is_some(),
            ..Subject::number("passive_perception", "passive Perception")
        };
        let basis = |_: &Self| format!("Perception {:+} gives", derived.skill_bonuses.get("Perception").unwrap_or(&0));
        let mut finding = self.compare(&subject, printed, derived.passive_perception, basis);
        if let Some(finding) = finding.as_mut().filter(|_| perception.is_none()) {
            let trained = self.derive(Topic::Bonuses, |creature| creature.skills.push("Perception".to_owned()))?;
            finding.hint = (trained.passive_perception == printed.value)
                .then(|| "fits proficiency in Perception, but the skills do not list it".to_owned());
        }
        self.report_after(perception.as_ref().map(|perception| &perception.span), finding);
        Ok(())
    }

    /// The average of the die in `Perception +3 (+1d4)`.
    fn skill_die(&self) -> Option<i64> {
        let (_, die) = self.block.notes.skills.split_once("(Perception: +")?;
        self.average(&dice::read(die.split(')').next()?)?).ok()
    }

    fn initiative(&mut self, trainings: &Trainings) -> Result<()> {
        let Some(printed) = &self.block.initiative else { return Ok(()) };
        let score = self.block.initiative_score.as_ref();
        let bears_out = |_, derived: &Derived| {
            derived.initiative == printed.value || score.is_some_and(|score| score.value == derived.initiative_score)
        };
        let Some((training, derived)) = trainings.likeliest(printed, |derived| Some(derived.initiative), bears_out)
        else {
            return Ok(());
        };
        self.core.initiative_training = match training {
            Training::Untrained => None,
            Training::Proficient => Some("Proficient"),
            Training::Expert => Some("Expert"),
        };
        let finding = self.compare(&Subject::bonus("initiative", "initiative").rated(), printed, derived, |fit| {
            fit.basis("Dex", training)
        });
        self.findings.extend(finding);
        let Some(score) = score else { return Ok(()) };
        let subject = Subject::number("initiative_score", "the initiative score").rated();
        let mut derived = self.derive(Topic::Bonuses, |_| {})?;
        let mut hint = None;
        if derived.initiative_score != score.value {
            let advantaged = self.derive(Topic::Bonuses, |creature| creature.initiative_advantage = true)?;
            if advantaged.initiative_score == score.value && self.grants_advantage() {
                (self.core.initiative_advantage, derived) = (true, advantaged);
                self.note_oddity(&subject, score, "advantage on initiative");
            } else if advantaged.initiative_score == score.value {
                hint = Some("fits advantage on initiative, but no trait grants it".to_owned());
            }
        }
        let finding = self.compare(&subject, score, derived.initiative_score, |_| {
            format!("initiative {:+} gives", derived.initiative)
        });
        self.report_after(Some(&printed.span), finding.map(|finding| Finding { hint, ..finding }));
        Ok(())
    }

    /// Whether a trait speaks of initiative, or of being invisible, which gives advantage on it.
    fn grants_advantage(&self) -> bool {
        let mut texts = self.block.entries.iter().map(|entry| entry.text.to_lowercase());
        texts.any(|text| text.contains("initiative") || text.contains("invisible"))
    }
}
