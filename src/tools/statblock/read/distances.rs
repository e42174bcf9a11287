//! Reads the rows of speeds and of senses. One that the rules lack stays in the author's words.

use super::passage::Passage;
use super::pattern::{Pattern, feet, one_line};
use crate::language::diagnostic::wording::brief;
use crate::language::limits::NAME_BYTES;
use crate::tools::statblock::block::{Block, Distance, Unread};
use crate::tools::statblock::spelling::is_slip_for;

const MODES: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];
const SENSES: [&str; 5] = ["blindsight", "darkvision", "tremorsense", "truesight", "passive Perception"];

/// One speed as printed.
struct Speed<'t> {
    distance: Distance,
    is_named: bool,
    is_bracketed: bool,
    /// The words between it and the next.
    after: &'t str,
}

/// `30 ft., fly 60 ft. (hover)`, then perhaps `(40 ft. in wolf form)` or `40 ft. (wolf form only)`.
pub(super) fn speeds(block: &mut Block, value: &Passage) -> Result<(), &'static str> {
    static CONDITION: Pattern =
        Pattern::new(r"(?i)^[\s(]*(?:while|when|in|if|with|during|as)\b|^\s*\([^()]*\b(?:only|form)\)");
    static OTHERWISE: Pattern = Pattern::new(r"(?i)^\s*(?:otherwise|normally)\b");
    let (before, speeds) = printed_speeds(block, value.text());
    let (mut conditions, mut notes, mut outcome) = (Vec::new(), vec![before], Ok(()));
    let usual_walk = speeds.iter().position(|speed| !speed.is_named && OTHERWISE.is_match(speed.after)).unwrap_or(0);
    for (position, speed) in speeds.iter().enumerate() {
        let is_repeat = block.speeds.iter().any(|usual| usual.name == speed.distance.name);
        let is_in_state = speed.is_bracketed || CONDITION.is_match(speed.after);
        // In `40 ft., climb 30 ft. in bear form`, the last one's words serve for both.
        let shares_state = is_repeat && speeds[position..].iter().any(|later| CONDITION.is_match(later.after));
        if position == usual_walk || !(is_repeat || is_in_state) {
            block.speeds.push(speed.distance.clone());
            notes.extend((!OTHERWISE.is_match(speed.after)).then_some(speed.after));
        } else if is_in_state || shares_state || speed.after.contains(char::is_alphabetic) {
            block.other_speeds.push(speed.distance.clone());
            conditions.push(speed.after.trim_matches([' ', ',', ';', '\n', '(', ')']));
        } else {
            outcome = Err("a second speed has no name such as `fly`, and no words that say when it holds");
            block.notes.speed = format!("{} ft.", speed.distance.feet);
        }
    }
    block.other_speeds_hold = remarks(conditions);
    let flies = block.speeds.iter().chain(&block.other_speeds).any(|speed| speed.name == "fly");
    let (unnamed, mut notes) = (std::mem::take(&mut block.notes.speed), notes);
    notes.push(&unnamed);
    block.notes.speed = remarks(notes);
    if block.hover && !flies {
        block.notes.speed = format!("{} (hover)", block.notes.speed).trim_start().to_owned();
    }
    if block.speeds.is_empty() {
        return Err("it gives no speed such as `30 ft.`");
    }
    if lost_name(&block.notes.speed, &MODES).is_some() {
        return Err("a speed is not such as `fly 60 ft.`; the others are `burrow`, `climb` and `swim`");
    }
    outcome
}

/// The words before the first speed, and each speed.
fn printed_speeds<'t>(block: &mut Block, text: &'t str) -> (&'t str, Vec<Speed<'t>>) {
    static SPEED: Pattern = Pattern::new(concat!(
        r"(?i)(?:(climb or fly|\b(?:walk|burrow|climb|fly|swim))(?:ing|ming)?(?: speed)?:?\s*)?",
        r"(\F)\s*(?:(\U)|[,;]|$)(\s*\(hover\))?",
    ));
    static OTHER_MODE: Pattern = Pattern::new(r"(?i)(?:^|[,;])\s*[a-z ]{3,}:?\s*$");
    // `25 ft. (7.5 m / 5 squares)` gives one speed twice.
    static OTHER_UNITS: Pattern = Pattern::new(r"(?i)^\F\s*(?:m|met(?:er|re)s?|sq[a-z]*)\b");
    let (mut first, mut speeds, mut at) = (text, Vec::<Speed<'_>>::new(), 0);
    let (mut depth, mut counted) = (0usize, 0);
    for found in SPEED.captures_all(text) {
        let whole = found.get_match();
        let passed = &text[counted..whole.start()];
        depth = (depth + passed.matches('(').count()).saturating_sub(passed.matches(')').count());
        counted = whole.start();
        let (before, part) = (&text[at..whole.start()], |group| found.get(group).map_or("", |part| part.as_str()));
        let is_own_mode = part(1).is_empty() && OTHER_MODE.is_match(passed) && !passed.trim_end().ends_with("and");
        if is_own_mode || (depth > 0 && OTHER_UNITS.is_match(&text[whole.start()..])) {
            continue;
        }
        let Some(feet) = feet(part(2), part(3)) else { continue };
        *speeds.last_mut().map_or(&mut first, |last| &mut last.after) = before;
        let name = if part(1).is_empty() { "walk".to_owned() } else { part(1).to_lowercase() };
        let (is_named, is_bracketed) = (!part(1).is_empty(), depth > 0);
        speeds.push(Speed { distance: Distance { name, feet }, is_named, is_bracketed, after: &text[whole.end()..] });
        block.hover |= !part(4).is_empty();
        at = whole.end();
    }
    speeds.iter_mut().filter(|speed| !speed.is_named).for_each(take_name_from_after);
    (first, speeds)
}

/// `60 ft. fly`, or `60 ft. (flying)`.
fn take_name_from_after(speed: &mut Speed<'_>) {
    static NAME: Pattern = Pattern::new(r"(?i)^[ (]*(burrow|climb|fly|swim)(?:ing|ming)?(?: speed)?\)?\s*(?:[,;]|$)");
    if let Some(found) = NAME.captures(speed.after) {
        (speed.distance.name, speed.is_named) = (found[1].to_lowercase(), true);
        speed.after = &speed.after[found.get_match().end()..];
    }
}

pub(super) fn senses(block: &mut Block, value: &Passage) {
    static SENSE: Pattern = Pattern::new(concat!(
        r"(?i)(blindsight|darkvision|tremorsense|truesight):?\s*(\F)\s*(?:(\U)|[,;]|$)",
        r"|(?:passive\s*(?:perception|wisdom \(perception\))|\bPP)[\s:]*(\d+)",
        r"|(?:^|[,;])\s*(\F)\s*(\U)\s*(?:of )?(blindsight|darkvision|tremorsense|truesight)",
    ));
    let (mut notes, mut at) = (Vec::new(), 0);
    for found in SENSE.captures_all(value.text()) {
        let either = |a, b| found.get(a).or(found.get(b)).map_or("", |part| part.as_str());
        if let Some(passive) = found.get(4) {
            // A second figure holds only at times, as the words around it say.
            if block.passive_perception.is_some() {
                continue;
            }
            block.passive_perception = value.figure(Some(passive));
        } else {
            let name = either(1, 7).to_lowercase();
            let is_repeat = block.senses.iter().any(|sense| sense.name == name);
            let Some(feet) = feet(either(2, 5), either(3, 6)).filter(|_| !is_repeat) else { continue };
            block.senses.push(Distance { name, feet });
        }
        notes.push(value.get(at..found.get_match().start()));
        at = found.get_match().end();
    }
    notes.push(value.get(at..value.len()));
    block.notes.senses = remarks(notes);
    if let Some((written, meant)) = lost_name(&block.notes.senses, &SENSES) {
        let reason = match written.eq_ignore_ascii_case(meant) {
            true => format!("`{}` lacks its figure, as in `darkvision 60 ft.`", brief(written, NAME_BYTES)),
            false => format!("the rules have no sense `{written}` (is it `{meant}`?)"),
        };
        block.unread.push(Unread::new("senses", reason, value.whole_span()));
    }
}

/// An item of a note that starts with one of `known`, or with a slip for one: its figure should have been read.
fn lost_name<'t>(note: &'t str, known: &[&'static str]) -> Option<(&'t str, &'static str)> {
    note.split([',', ';']).find_map(|item| {
        let name = item.split(|letter: char| !letter.is_alphabetic() && letter != ' ').next()?.trim();
        let meant = known.iter().find(|known| name.eq_ignore_ascii_case(known) || is_slip_for(name, known))?;
        Some((name, *meant))
    })
}

/// The words left between a row's figures.
pub(super) fn remarks(parts: Vec<&str>) -> String {
    let mut parts: Vec<_> = parts.into_iter().map(|part| one_line(part.trim_matches([' ', ',', ';', '\n']))).collect();
    parts.retain(|part| part.contains(char::is_alphanumeric) && part != "and");
    parts.dedup();
    let joined = parts.join(", ");
    // A bracket may have opened on a speed that was read.
    if joined.matches('(').count() > joined.matches(')').count() {
        joined.trim_end_matches([' ', '(']).to_owned()
    } else {
        joined
    }
}
