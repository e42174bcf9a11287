//! Reads what a Multiattack does, where its words are plain. Anything else stays words alone.

use super::fit::Fit;
use super::stated::small_number;
use super::words::split_usage;
use crate::tools::statblock::creature::MultiattackPart;
use crate::tools::statblock::read::pattern::Pattern;

/// A longer sentence is not plain.
const LONGEST: usize = 400;

impl Fit<'_> {
    /// `names` are those of the creature's attacks, as the rules have them.
    pub(super) fn multiattack(&self, names: &[String]) -> Option<Vec<MultiattackPart>> {
        static SENTENCE: Pattern = Pattern::new(r"(?:\bmakes?|\battacks) ([^.]*)");
        let entry = self.block.entries.iter().find(|entry| split_usage(&entry.name).0 == "Multiattack")?;
        let sentence = SENTENCE.captures(&entry.text)?.get(1)?.as_str().to_lowercase();
        if sentence.len() > LONGEST || names.len() > LONGEST {
            return None;
        }
        // `three attacks: one with its bite and two with its claws` gives the total first.
        let (total, sentence) = match sentence.split_once(':') {
            Some((opening, rest)) => (opening.split(' ').find_map(count), rest),
            None => (None, sentence.as_str()),
        };
        let parts = parts(sentence, names)?;
        let first_routine = parts.iter().filter(|part| part.routine.is_none());
        total
            .is_none_or(|total| total == first_routine.map(|part| part.count.unwrap_or(1)).sum::<i64>())
            .then_some(parts)
    }
}

fn count(word: &str) -> Option<i64> {
    match word {
        "once" | "a" | "an" => Some(1),
        "twice" => Some(2),
        _ => small_number(word).filter(|count| (1..=100).contains(count)),
    }
}

/// Each name takes the count before it. One with no count of its own, after `or`, is a choice.
fn parts(sentence: &str, names: &[String]) -> Option<Vec<MultiattackPart>> {
    let words: Vec<&str> = sentence.split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
    let (mut parts, mut waiting, mut after_or, mut routine) = (Vec::<MultiattackPart>::new(), None, false, 1);
    let mut at = 0;
    while let Some(&word) = words.get(at) {
        if matches!(word, "if" | "replace" | "can" | "uses" | "only") {
            break;
        }
        let Some((name, length)) = name_at(&words[at..], names) else {
            waiting = count(word).or(waiting);
            after_or |= word == "or";
            at += 1;
            continue;
        };
        at += length;
        match (waiting.take(), parts.last_mut()) {
            (Some(count), last) => {
                routine += i64::from(after_or && last.is_some());
                let (count, routine) = ((count > 1).then_some(count), (routine > 1).then_some(routine));
                parts.push(MultiattackPart { attack: name.clone(), count, or: Vec::new(), routine });
            }
            (None, Some(last)) if after_or => last.or.push(name.clone()),
            (None, _) => return None,
        }
        after_or = false;
    }
    match (waiting, names.split_first()) {
        // `makes two attacks` leaves the choice open.
        (Some(count), Some((first, others)))
            if parts.is_empty() && matches!(words[1..], ["attacks"] | ["melee" | "weapon", "attacks"]) =>
        {
            Some(vec![MultiattackPart {
                attack: first.clone(),
                count: Some(count),
                or: others.to_vec(),
                routine: None,
            }])
        }
        (None, _) if !parts.is_empty() => Some(parts),
        _ => None,
    }
}

/// The longest name that `words` start with, singular or plural, and how many words it takes.
fn name_at<'n>(words: &[&str], names: &'n [String]) -> Option<(&'n String, usize)> {
    let matching = names.iter().filter_map(|name| {
        let length = name.split(' ').count();
        let written = words.get(..length)?.join(" ");
        (written.trim_end_matches('s') == name.to_lowercase().trim_end_matches('s')).then_some((name, length))
    });
    matching.max_by_key(|(_, length)| *length)
}
