//! A sheet as audit uses it: the rows of its tables, and an evaluator for each group of figures.
//!
//! This is audit's only door to the engine, and so the only source of any derived number.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::block::ABILITIES;
use super::creature::{Case, Changes, Creature, Derived};
use super::spelling::bare_name;
use crate::language::check::Fills;
use crate::language::diagnostic::{Code, Diagnostic, Result};
use crate::language::sheet::{Evaluator, Expression, Instance, Sheet};
use crate::language::source::Source;

/// Outputs that are asked for together. An evaluator does the work of its own outputs alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Basics,
    Health,
    Armor,
    Bonuses,
    Attacks,
    Features,
    Challenge,
}

const OUTPUTS: [(Topic, &[&str]); 7] = [
    (Topic::Basics, &["modifiers", "pb"]),
    (Topic::Health, &["hit_dice", "hp"]),
    (Topic::Armor, &["ac"]),
    (Topic::Bonuses, &["save_bonuses", "skill_bonuses", "passive_perception", "initiative", "initiative_score"]),
    (Topic::Attacks, &["attacks"]),
    (Topic::Features, &["feature_stats", "spellcasting_stats"]),
    (Topic::Challenge, &["xp", "xp_lair", "pb"]),
];

/// Lists each table's rows, as a case and a word about it.
const ROWS: &str = r#"[
    [["{row}", row.name] for row in Armor],
    [["{row}", row.name] for row in Effect],
    [["{row}", row.name] for row in Weapon],
    [["{row}", "{row.ability}"] for row in Skill],
    [["{row}", ""] for row in Poison],
    [["{row}", ""] for row in Size],
    [["{rating}", ""] for rating in cr_xp],
]"#;

/// The scores tried when one is sought from its modifier.
pub(super) const SCORES: std::ops::RangeInclusive<i64> = 1..=30;

pub(super) struct Row {
    pub(super) case: Case,
    /// Its printed name; for a skill, its ability.
    pub(super) name: String,
    pub(super) bare_name: String,
}

pub(super) struct Rating {
    pub(super) cr: String,
    pub(super) xp: i64,
    pub(super) pb: i64,
}

#[derive(Default)]
pub(super) struct Tables {
    pub(super) armor: Vec<Row>,
    pub(super) effects: Vec<Row>,
    pub(super) weapons: Vec<Row>,
    pub(super) skills: Vec<Row>,
    pub(super) poisons: Vec<Case>,
    pub(super) sizes: Vec<Case>,
    /// In rising order.
    pub(super) ratings: Vec<Rating>,
}

pub(super) struct Rules {
    sheet: Sheet,
    evaluators: RefCell<BTreeMap<Topic, Evaluator>>,
    /// The last creature that candidates were laid over, as it was read.
    core: RefCell<Option<(Creature, Instance)>>,
    pub(super) tables: Tables,
    /// Whether the sheet has chosen figures and notes. A project may hold its own copy of older rules.
    pub(super) takes_choices: bool,
}

impl Rules {
    pub(super) fn new(sheet: Sheet) -> Result<Self> {
        if !sheet.is_or_extends("Creature") {
            let error =
                Diagnostic::new(Code::WrongSheet, format!("the sheet `{}` cannot audit a stat block", sheet.name()));
            return Err(error.help("name `Creature`, `Creature51` or a sheet that extends one of them").into());
        }
        let evaluators = OUTPUTS.into_iter().map(|(topic, outputs)| Ok((topic, sheet.evaluator(outputs)?)));
        let evaluators = RefCell::new(evaluators.collect::<Result<_>>()?);
        let takes_choices =
            ["bonuses", "notes", "fixed_hit_dice"].iter().all(|name| sheet.inputs().any(|input| input == *name));
        let mut rules = Rules { sheet, evaluators, core: RefCell::default(), takes_choices, tables: Tables::default() };
        rules.tables = rules.read_tables()?;
        Ok(rules)
    }

    fn read_tables(&self) -> Result<Tables> {
        let expression = Expression::new(Some(&self.sheet), &Source::new("<audit>", ROWS))?;
        let rows = serde_json::json!(expression.typed(&expression.evaluate(None)?));
        let tables: [Vec<(Case, String)>; 7] = serde_json::from_value(rows).unwrap_or_default();
        let [armor, effects, weapons, skills, poisons, sizes, ratings] = tables.map(|rows| {
            rows.into_iter().map(|(case, name)| Row { case, bare_name: bare_name(&name), name }).collect::<Vec<_>>()
        });
        let cases = |rows: Vec<Row>| rows.into_iter().map(|row| row.case).collect();
        let rating = |row: Row| {
            let Derived { xp, pb, .. } = self.derive(Topic::Challenge, &self.blank(Some(&row.case)))?;
            Ok(Rating { cr: row.case, xp, pb })
        };
        let ratings = ratings.into_iter().map(rating).collect::<Result<_>>()?;
        Ok(Tables { armor, effects, weapons, skills, poisons: cases(poisons), sizes: cases(sizes), ratings })
    }

    pub(super) fn name(&self) -> &str {
        self.sheet.name()
    }

    /// Whether a row of `Armor` was added for some creature of a book, and so says nothing of another's armor of that name.
    pub(super) fn is_makeshift(&self, armor: &Row) -> bool {
        let program = self.sheet.program();
        let Some(table) = program.feeds.iter().find(|feed| feed.name.text() == "Armor") else { return false };
        let Fills::Table(id) = table.fills else { return false };
        let layer = program.types[id].tag(&armor.case).and_then(|tag| table.origins.rows.get(tag as usize));
        layer.is_some_and(|&layer| layer > 0 && !table.layers[layer].in_house_rule)
    }

    /// The least that the rules accept as a creature.
    pub(super) fn blank(&self, cr: Option<&str>) -> Creature {
        Creature {
            name: "creature".to_owned(),
            size: "Medium".to_owned(),
            cr: cr.unwrap_or("1").to_owned(),
            abilities: ABILITIES.into_iter().map(|ability| (ability, 10)).collect(),
            ..Creature::default()
        }
    }

    pub(super) fn derive(&self, topic: Topic, creature: &Creature) -> Result<Derived> {
        self.evaluate(topic, &self.sheet.instance(creature)?)
    }

    /// The same for a candidate that differs little from `core`. Only the differences are read.
    pub(super) fn derive_candidate(&self, topic: Topic, core: &Creature, candidate: &Creature) -> Result<Derived> {
        let mut last = self.core.borrow_mut();
        let (_, instance) = match &mut *last {
            Some(known) if known.0 == *core => known,
            last => {
                let instance = self.instance(core, last.as_ref().map(|(creature, instance)| (creature, instance)))?;
                last.insert((core.clone(), instance))
            }
        };
        self.evaluate(topic, &self.instance(candidate, Some((core, instance)))?)
    }

    fn instance(&self, creature: &Creature, like: Option<(&Creature, &Instance)>) -> Result<Instance> {
        let Some((earlier, instance)) = like else { return self.sheet.instance(creature) };
        match creature.changes_from(earlier) {
            Some(changes) if changes == Creature::default() => Ok(instance.clone()),
            Some(changes) => instance.with_inputs(&changes),
            None => self.sheet.instance(creature),
        }
    }

    fn evaluate(&self, topic: Topic, instance: &Instance) -> Result<Derived> {
        match self.evaluators.borrow_mut().get_mut(&topic) {
            Some(evaluator) => evaluator.evaluate(instance)?.deserialize(),
            None => Ok(Derived::default()),
        }
    }

    /// Every input and output, as JSON has them.
    pub(super) fn all_values(&self, creature: &Creature) -> Result<serde_json::Value> {
        Ok(serde_json::json!(self.sheet.evaluate(&self.sheet.instance(creature)?)?))
    }

    /// The score nearest to `near` that gives an ability this modifier.
    pub(super) fn score_with(&self, ability: usize, modifier: i64, near: i64) -> Option<i64> {
        let ability = ABILITIES.get(ability)?;
        let mut creature = self.blank(None);
        let mut scores: Vec<i64> = SCORES.collect();
        scores.sort_by_key(|score| score.abs_diff(near));
        scores.into_iter().find(|score| {
            creature.abilities.insert(ability, *score);
            self.derive(Topic::Basics, &creature)
                .is_ok_and(|derived| derived.modifiers.get(*ability) == Some(&modifier))
        })
    }

    /// The creature as a data file, its fields in the order of [`Creature`]'s, once the rules have been seen to accept it whole.
    pub(super) fn to_ron(&self, creature: &Creature) -> Result<String> {
        let instance = self.sheet.instance(creature)?;
        self.sheet.evaluate(&instance)?;
        let fields = serde_json::json!(creature);
        let rank = |name: &str| fields.as_object().and_then(|fields| fields.keys().position(|field| field == name));
        Ok(instance.to_ron_as(self.name(), |name| rank(name).unwrap_or(usize::MAX)))
    }
}
