//! Finds the figures in a trait or an action: attacks, averages beside their dice, and DCs.
//!
//! Only what the rules derive is picked out. The DC of an ability check, or one that is a formula
//! (`DC 5 + the damage taken`), is the author's own choice and stays prose. So is a lair's, and that of a save which the
//! creature itself rolls.

use std::ops::Range;

use regex::{Captures, Match};

use super::dice;
use super::passage::Passage;
use super::pattern::{Pattern, feet, integer, one_line};
use crate::language::limits::NAME_BYTES;
use crate::tools::statblock::block::{
    Against, Attack, Block, Damage, Difficulty, Entry, Mention, Printed, Roll, Section, Unread, ability_named,
};

/// The label of an attack in either edition, or a bare `+4 to hit, reach`.
static ATTACK: Pattern = Pattern::new(concat!(
    r"(?i)(melee|ranged)(\s*(?:or|/|and)\s*(?:melee|ranged))?\s*(weapon|spell)?\s*attack\s*(roll)?\s*",
    r"(?:[:.,]?\s*((?:\+|\m+)\s?\d+)|:\s*(\d+\b)?)",
    r"|((?:\+|\m+)\s?\d+)\s*to\s*hit[,;]\s*(?:(reach)|range)",
    r"|(?:^|attack:\s*)((?:\+|\m+)\s?\d+)\s*to\s*hit",
));

/// `7 (2d6)` or `7 fire damage (2d6)`, whatever the brackets hold so long as it starts like dice, or `2d6 (7)`.
static ROLL: Pattern = Pattern::new(concat!(
    r"(\N)(?:\s(?:[a-z]+\s)?damage)?\s*[(\[]\s*(\d*\s?[dD]\s?\d[^()\[\]]{0,60}?)\s*[)\]]",
    r"|(\d+[dD]\d+(?:\s*(?:\+|\m)\s*\d+)?)\s*\((\d+)\)",
));

static DAMAGE_TYPE: Pattern = Pattern::new(concat!(
    r"(?i)^\s*(?:magical\s)?(?:([a-z]+)\s*damage",
    r"|(acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)\b)",
));

static DC: Pattern = Pattern::new(r"DC(?::| is| of)?\s*(\d+)");

/// What follows a figure that is only the start of a formula.
static FORMULA: Pattern = Pattern::new(r"^\s*(?:\+|plus)");

/// An attack with nothing to it but its figures, worded as either edition does.
static PLAIN_ATTACK: Pattern = Pattern::new(concat!(
    r"^(?:Melee|Ranged|Melee or Ranged) (?:(?:Weapon|Spell) Attack: \+\d+ to hit, ",
    r"(?:reach \d+ ft\.|range \d+(?:/\d+)? ft\.|reach \d+ ft\. or range \d+/\d+ ft\.), one target\.",
    r"|Attack Roll: \+\d+, (?:reach \d+ ft\.|range \d+(?:/\d+)? ft\.|reach \d+ ft\. or range \d+/\d+ ft\.))",
    r" Hit: \d+ \([0-9d +]+\) [A-Za-z]+ damage(?: plus \d+ \([0-9d]+\) [A-Za-z]+ damage)?\.$",
));
static POISON: Pattern = Pattern::new(r"(?i)poison");

/// How far before or after a figure its wording is looked for.
const NEARBY: usize = 80;

pub(super) fn read(block: &mut Block, name: &str, section: Section, text: &Passage) {
    // Every finding repeats the name, so words too many to be one are taken as text.
    if name.len() > NAME_BYTES {
        let mut whole = Passage::standing_for(&format!("{name}. "), text.span(0..0));
        whole.append(text);
        return read(block, "", section, &whole);
    }
    let entry = Entry {
        name: one_line(name),
        section,
        mentions_poison: POISON.is_match(text.text()),
        is_plain_attack: PLAIN_ATTACK.is_match(text.text()),
        text: text.text().to_owned(),
        ..Entry::default()
    };
    let mut reader = Reader { text, entry, creature: &block.name.value, unread: &mut block.unread };
    let rolls = reader.rolls();
    block.modern |= reader.attacks(rolls);
    reader.spellcasting();
    reader.difficulties();
    let entry = reader.entry;
    block.spell_ability = block.spell_ability.or(entry.spell_ability);
    block.entries.push(entry);
}

struct Reader<'a> {
    text: &'a Passage,
    entry: Entry,
    /// The creature's name.
    creature: &'a str,
    unread: &'a mut Vec<Unread>,
}

/// A roll, and its range in the text.
type Placed = (Range<usize>, Roll);

impl<'a> Reader<'a> {
    fn before(&self, at: usize) -> &'a str {
        self.text.get(self.text.text().ceil_char_boundary(at.saturating_sub(NEARBY))..at)
    }

    fn after(&self, at: usize) -> &'a str {
        self.text.get(at..self.text.text().floor_char_boundary(at + NEARBY))
    }

    fn mention<T>(&self, value: T, within: Range<usize>) -> Mention<T> {
        Mention { printed: Printed { value, span: self.text.span(within.clone()) }, within }
    }

    fn number(&self, found: Option<Match<'_>>, offset: usize) -> Option<Mention<i64>> {
        let found = found?;
        Some(self.mention(integer(found.as_str())?, offset + found.start()..offset + found.end()))
    }

    fn give_up(&mut self, reason: &str, range: Range<usize>) {
        self.unread.push(Unread::new(self.entry.name.clone(), reason, self.text.span(range)));
    }

    fn damage_type(&self, at: usize) -> Option<String> {
        let found = DAMAGE_TYPE.captures(self.after(at))?;
        Some(found.get(1).or(found.get(2))?.as_str().to_lowercase())
    }

    fn rolls(&mut self) -> Vec<Placed> {
        let mut rolls = Vec::new();
        for found in printed_rolls(self.text.text()) {
            let range = found.get_match().range();
            let dice = found
                .get(2)
                .or(found.get(3))
                .and_then(|text| Some(self.mention(dice::read(text.as_str())?, text.range())));
            match (self.number(found.get(1).or(found.get(4)), 0), dice) {
                (average @ Some(_), dice @ Some(_)) => {
                    let damage_type = self.damage_type(range.end).or_else(|| self.damage_type(found.get(1)?.end()));
                    rolls.push((range, Roll { average, dice, damage_type }));
                }
                _ => self.give_up("these are not dice such as `7 (1d8 + 3)`", range),
            }
        }
        rolls
    }

    /// Shares the rolls out among the attacks, and says whether any is worded as in 2024.
    fn attacks(&mut self, rolls: Vec<Placed>) -> bool {
        let labels: Vec<_> = ATTACK.captures_all(self.text.text()).collect();
        let ends = labels.iter().skip(1).map(|next| next.get_match().start()).chain([self.text.len()]);
        let mut rolls = rolls.into_iter().peekable();
        for (label, end) in labels.iter().zip(ends) {
            let Some(mut attack) = self.attack(label, end) else { continue };
            let mut at = label.get_match().end();
            if let Some(start) = self.hit(at..end) {
                while let Some((_, earlier)) = rolls.next_if(|(range, _)| range.start < start) {
                    self.entry.rolls.push(earlier);
                }
                let first = rolls.next_if(|(range, _)| range.start == start).or_else(|| self.bare_damage(start));
                if first.is_none() {
                    self.report_odd_damage(start);
                }
                let mut next = first.map(|first| (first, false));
                while let Some(((range, roll), instead)) = next {
                    at = range.end;
                    attack.damage.push(Damage { roll, instead, when: self.condition(at) });
                    let instead = rolls
                        .peek()
                        .filter(|(next, _)| next.start < end)
                        .and_then(|(next, _)| joins(self.text.get(at..next.start)));
                    next =
                        self.flat_addition(at).or_else(|| instead.and_then(|instead| Some((rolls.next()?, instead))));
                }
            }
            self.entry.attacks.push(attack);
        }
        self.entry.rolls.extend(rolls.map(|(_, roll)| roll));
        labels.iter().any(|label| label.get(4).is_some() && label.get(5).is_some())
    }

    fn attack(&mut self, label: &Captures<'_>, end: usize) -> Option<Attack> {
        static REACH: Pattern = Pattern::new(r"(?i)reach:?\s*(\F)\s*(\U)?|(\F)[ -]?(\U) reach");
        static RANGE: Pattern = Pattern::new(r"(?i)ranged?:?\s*(\F)\s*(\U)?\s*(?:/\s*(\F)\s*(\U)?)?");
        static OWN_NAME: Pattern = Pattern::new(r"[.\n]\s*([A-Z][A-Za-z' ]{1,30}(?:\([^()]*\))?)\.\s*$");
        let whole = label.get_match().range();
        let to_hit = self.number([5, 6, 7, 9].into_iter().find_map(|group| label.get(group)), 0);
        let Some(to_hit) = to_hit.filter(|_| !FORMULA.is_match(self.after(whole.end))) else {
            self.give_up("the attack has no plain bonus such as `+4`", whole);
            return None;
        };
        let is = |group: usize, word: &str| label.get(group).map(|found| found.as_str().eq_ignore_ascii_case(word));
        let both = label.get(2).is_some();
        let details = self.text.get(whole.start..self.hit(whole.end..end).unwrap_or(end));
        let melee =
            is(1, "melee").unwrap_or(label.get(8).is_some() || (label.get(9).is_some() && !RANGE.is_match(details)));
        let (reach, range, mut distances) = (REACH.captures(details), RANGE.captures(details), Vec::new());
        // The first of `units` that is there counts: in `9/36 m`, the last serves for both.
        let mut distance = |name, found: &Option<Captures<'_>>, numbers: &[usize], units: &[usize]| {
            let first = |groups: &[usize]| groups.iter().find_map(|&group| found.as_ref()?.get(group));
            let number = first(numbers)?;
            let within = whole.start + number.start()..whole.start + number.end();
            let Some(feet) = feet(number.as_str(), first(units).map_or("", |unit| unit.as_str())) else {
                self.give_up("the distance is no whole number of feet", within);
                return None;
            };
            if number.as_str() == feet.to_string() {
                distances.push((name, self.mention(feet, within)));
            }
            Some(feet)
        };
        let reach = distance("reach", &reach, &[1, 3], &[2, 4]);
        let long_range = distance("long_range", &range, &[3], &[4, 2]);
        let range = distance("range", &range, &[1], &[2, 4]).map(|normal| (normal, long_range));
        let own_name = OWN_NAME.captures(self.before(whole.start)).and_then(|found| found.get(1));
        Some(Attack {
            name: own_name.map_or_else(|| self.entry.name.clone(), |name| one_line(name.as_str())),
            melee: melee || both,
            ranged: !melee || both,
            spell: is(3, "spell"),
            to_hit,
            reach,
            range,
            distances,
            damage: Vec::new(),
        })
    }

    /// Where the words after `Hit:` start.
    fn hit(&self, within: Range<usize>) -> Option<usize> {
        static HIT: Pattern = Pattern::new(r"(?:Hit\s*[:.]|HIT\s*:|[.,]\s*hit\s*:)\s*(?:The target takes\s*)?");
        let text = self.text.get(within.clone());
        // Without the label, the first roll is the damage unless a saving throw comes before it.
        let unlabelled = || {
            let start = printed_rolls(text).next().map(|roll| roll.get_match().start());
            start.filter(|start| DC.find(text).is_none_or(|dc| dc.start() > *start))
        };
        Some(within.start + HIT.find(text).map(|hit| hit.end()).or_else(unlabelled)?)
    }

    /// A hit that opens with a figure deals damage, so one that was not read must be reported.
    fn report_odd_damage(&mut self, at: usize) {
        let words = self.after(at);
        if words.starts_with(|first: char| first.is_ascii_digit())
            && ROLL.find(words).is_none_or(|roll| roll.start() > 0)
        {
            self.give_up("the damage is not such as `7 (1d8 + 3) slashing damage`", at..at + 1);
        }
    }

    /// Damage printed as a flat number, or as dice with no average.
    fn bare_damage(&self, at: usize) -> Option<Placed> {
        static BARE: Pattern = Pattern::new(
            r"^(?:\(?(\d*[dD]\d+(?:\s*(?:\+|\m)\s*\d+(?:[dD]\d+)?)*)\)?|(\d+)(?: \(\d+(?: ?(?:\+|\m) ?\d+)?\))?)",
        );
        let found = BARE.captures(self.after(at))?;
        let end = at + found.get_match().end();
        let dice = found
            .get(1)
            .and_then(|text| Some(self.mention(dice::read(text.as_str())?, at + text.start()..at + text.end())));
        let roll = Roll { average: self.number(found.get(2), at), dice, damage_type: self.damage_type(end) };
        let is_damage = roll.damage_type.is_some() || self.after(end).trim_start().starts_with("damage");
        (is_damage && (roll.average.is_some() || roll.dice.is_some())).then_some((at..end, roll))
    }

    /// `plus 1 fire damage`, or `plus 1d6 fire damage`.
    fn flat_addition(&self, at: usize) -> Option<(Placed, bool)> {
        static PLUS: Pattern = Pattern::new(r"^\s*[A-Za-z]+\s+damage,?\s+plus\s+");
        Some((self.bare_damage(at + PLUS.find(self.after(at))?.end())?, false))
    }

    /// The words that say when a part of the damage applies.
    fn condition(&self, at: usize) -> String {
        static WHEN: Pattern = Pattern::new(
            r"^[A-Za-z\s]{0,30}?damage\s+((?:if|while|when|with|in|at)\s[^.,;(]*?)(?:[.,;]|\m{2}|[–—]|\s+or\s+\d|$)",
        );
        let found = WHEN.captures(self.after(at)).and_then(|found| found.get(1));
        found.map(|when| one_line(when.as_str())).unwrap_or_default()
    }

    fn difficulties(&mut self) {
        static SPELLS: Pattern = Pattern::new(r"(?i)spell\s*(?:save\s*)?$");
        static BARE_SAVE: Pattern = Pattern::new(r"(?i)\(\s*save\s*$");
        static ESCAPE: Pattern = Pattern::new(r"(?i)escape\s*$");
        static SAVE_BEFORE: Pattern = Pattern::new(r"(?i)([a-z]+)\s+sav(?:ing\s*throw|e)\s*[:(,]?\s*$");
        static NAMED_BEFORE: Pattern = Pattern::new(r"(?i)([a-z]+)\s*\(?$");
        static ANY_SAVE: Pattern = Pattern::new(r"(?i)^\)?\s*sav(?:ing|e)\b");
        static SAVE_AFTER: Pattern = Pattern::new(r"(?i)^\)?\s*([a-z]+?)\.?\s*(?:or\s+[a-z]+\s+)?sav(?:ing|e)");
        static SOMEONE_ELSE: Pattern = Pattern::new(
            r"(?i)creature|target|attacker|victim|enem|\b(?:an?|any\L*|some\L+|each|every\L*|who\L*|one)\s+(?:(?:\L|\d)+\s){0,3}(?:that|who|within|in range)\b|\b(?:if|when|whenever) an?\b",
        );
        let is_trait = self.entry.section == Section::Trait && self.entry.attacks.is_empty();
        let others_from =
            if is_trait { SOMEONE_ELSE.find(self.text.text()).map_or(usize::MAX, |who| who.start()) } else { 0 };
        for found in DC.captures_all(self.text.text()) {
            let range = found.get_match().range();
            let (before, after) = (self.before(range.start), self.after(range.end));
            let save = |pattern: &Pattern, text| ability_named(pattern.captures(text)?.get(1)?.as_str());
            let against = if SPELLS.is_match(before)
                || (before.contains("pell") && BARE_SAVE.is_match(before))
                || (self.entry.spell_ability.is_some() && BARE_SAVE.is_match(before))
            {
                Some(Against::Spells)
            } else if ESCAPE.is_match(before) {
                Some(Against::Escape)
            } else {
                let is_save = ANY_SAVE.is_match(after);
                let ability = save(&SAVE_AFTER, after).or_else(|| save(&SAVE_BEFORE, before));
                let ability = ability.or_else(|| save(&NAMED_BEFORE, before).filter(|_| is_save));
                ability.map(Against::Save).or(is_save.then_some(Against::SomeSave))
            };
            if self.entry.section == Section::Lair || self.rolls_itself(before, range.start < others_from) {
                continue;
            }
            let Some(against) = against.filter(|_| !FORMULA.is_match(after)) else { continue };
            match self.number(found.get(1), 0) {
                Some(dc) => self.entry.difficulties.push(Difficulty { dc, against }),
                None => self.give_up("the DC is too large", range),
            }
        }
    }

    /// Whether the words before a DC have the creature itself make the save, as a swallower does to keep its meal down.
    /// With `is_alone`, the entry has spoken of no one else, so `it` is the creature.
    fn rolls_itself(&self, before: &str, is_alone: bool) -> bool {
        static IT: Pattern = Pattern::new(r"(?i)\bit (?:must (?:succeed on|make)|makes|succeeds on) an? $");
        // It must open its clause: in `each creature near the dragon must succeed`, the dragon rolls nothing.
        static SAVER: Pattern = Pattern::new(concat!(
            r"(?i)(?:^|[.,;:]\s|\b(?:and|but|then|or|unless|if) )",
            r"the ((?:(?:\L|['’-])+ ){1,3})(?:must (?:succeed on|make)|makes|succeeds on) an? $",
        ));
        if is_alone && IT.is_match(before) {
            return true;
        }
        let saver = SAVER.captures(before).and_then(|found| found.get(1)).map_or("", |saver| saver.as_str());
        let is_in_name = |word: &str| self.creature.split([' ', ',']).any(|part| part.eq_ignore_ascii_case(word));
        !saver.is_empty() && saver.split_whitespace().all(is_in_name)
    }

    fn spellcasting(&mut self) {
        static BONUS: Pattern = Pattern::new(concat!(
            r"(?i)((?:\+|\m)\s?\d+)\s*to\s*hit\s*with\s*spell",
            r"|(?:save DC \d+[,;]|spell attack (?:bonus|modifier)(?: is|:)?) ((?:\+|\m)\d+)",
        ));
        static ABILITY: Pattern = Pattern::new(
            r"(?i)casting\s*ability\s*is\s*([a-z]{3})|(?:using|uses|with)\s*([a-z]+?)\s*as\s*(?:the|its|his|her|their)\s*spell",
        );
        let text = self.text.text();
        self.entry.spell_attack = BONUS.captures(text).and_then(|found| self.number(found.get(1).or(found.get(2)), 0));
        self.entry.spell_ability =
            ABILITY.captures(text).and_then(|found| ability_named(found.get(1).or(found.get(2))?.as_str()));
    }
}

/// The matches of [`ROLL`], less those whose average is only the end of other dice, as in `1d8 + 3 damage (1d10 + 3)`,
/// those that end a range, as in `0-3 (1d4 - 1)`, and those that only name a die, as in `on a 6 (d6)`.
fn printed_rolls(text: &str) -> impl Iterator<Item = Captures<'_>> {
    static OPEN_DICE: Pattern = Pattern::new(r"\d[dD](?:\d+\s?(?:\+|\m)\s?)?$|\d\m$");
    static LONE_DIE: Pattern = Pattern::new(r"^[dD]\d+$");
    ROLL.captures_all(text).filter(|found| {
        let Range { start, end } = found.get_match().range();
        let names_die = found.get(2).is_some_and(|dice| LONE_DIE.is_match(dice.as_str()))
            && !DAMAGE_TYPE.is_match(text.get(end..).unwrap_or_default());
        !names_die
            && !OPEN_DICE
                .is_match(text.get(text.ceil_char_boundary(start.saturating_sub(NEARBY))..start).unwrap_or_default())
    })
}

/// Whether the words between two rolls make the second an alternative (`true`) or an addition
/// (`false`) to an attack's damage. Any other words make it a separate effect.
fn joins(between: &str) -> Option<bool> {
    static JOINER: Pattern = Pattern::new(r"(?i)^[^.:]{0,160}?(?:(\bor|damage,)|\bplus|damage,? and|\+)\s*$");
    let alternative = JOINER.captures(between)?.get(1).is_some();
    (!between.contains("DC")).then_some(alternative)
}
