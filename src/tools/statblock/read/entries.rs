//! Cuts the lines under a block's figures into sections, traits and actions, and finds their end.
//!
//! Markdown marks a name with bold or a heading. Pasted text marks nothing, so there a name is a few
//! capitalised words and a full stop at the start of a line.

use super::markup::{Line, Page};
use super::passage::Passage;
use super::pattern::{Pattern, is_minus};
use super::{kind, prose};
use crate::tools::statblock::block::{Block, Entry, Section, Unread};

/// `Fire Breath (Recharge 5-6).`
static PLAIN_NAME: Pattern = Pattern::new(concat!(
    r"^(?:Action \d: )?\p{Lu}(?:\L|['’/\m])*(?:,?\s(?:\p{Lu}(?:\L|['’/\m])*|\+\d|of|the|and|or|to|in|on|a|an|from|with|for|by|into|&)){0,6}",
    r"\s?(?:\([^()]{1,80}\))?[.!]",
));

/// Any name at all, if an attack follows.
static ATTACK_NAME: Pattern = Pattern::new(concat!(
    r"^([^.:]{1,60})(?:[.:]| \m) ?(?:(?i:melee|ranged)(?i: or ranged)? ?(?i:weapon|spell)? ?(?i:attack)",
    r"|(?:\+|\m)\d+ to hit)",
));

/// `Spark:`, which is a name only in a block that names its attacks so.
static COLON_NAME: Pattern = Pattern::new(r"^\p{Lu}[^.:]{1,40}:");

/// A dash after a name that is a minus sign.
static NEGATIVE: Pattern = Pattern::new(r"^\m\d");

/// Words that are often set in bold inside an entry.
static NOT_A_NAME: Pattern = Pattern::new(concat!(
    r"(?i)^(?:hit|miss|hit or miss|(?:first |second |subsequent )?failures?(?: or success| by \d.*)?|success|trigger|response",
    r"|at will|cantrips.*|\d.*(?:day|level).*|(?:melee|ranged).*attack.*|(?:weapon |spell )?attack(?: roll)?|[a-z]+ saving throw|[0-9\m]+)[.:]?$",
));

/// The heading of what a book says of a creature besides its rules.
static LORE: Pattern = Pattern::new(
    r"(?i)^(?:description|lore|appearance|behaviou?r|biography|background|history|personality|ecology|habitat|tactics|notes?):?$",
);

/// Whether a line leaves its sentence open.
pub(super) fn is_unfinished(text: &str) -> bool {
    static UNFINISHED: Pattern = Pattern::new(
        r"(?:[,(]|\b(?:the|an?|of|and|or|is|be|being|to|in|on|by|with|its|has|from|casts?|uses?|Hit|Saving|Opportunity))$",
    );
    UNFINISHED.is_match(text)
}

/// The section that a line opens, if it is such a heading.
pub(super) fn section(text: &str) -> Option<Section> {
    const LONGEST: usize = 40;
    let title = text.split('(').next().filter(|_| text.len() <= LONGEST)?;
    // A PDF may put a space anywhere in a heading.
    let letters: String = title.chars().filter(|letter| !" :".contains(*letter)).collect();
    let letters = letters.to_lowercase();
    Some(match letters.strip_suffix('s').unwrap_or(&letters) {
        "trait" | "specialtrait" | "feature" | "specialabilitie" => Section::Trait,
        "action" | "attack" => Section::Action,
        "bonusaction" => Section::BonusAction,
        "reaction" => Section::Reaction,
        "legendaryaction" | "villainaction" => Section::Legendary,
        "mythicaction" => Section::Mythic,
        "lairaction" | "regionaleffect" => Section::Lair,
        _ => return None,
    })
    .filter(|_| text.starts_with(char::is_uppercase) || letters.ends_with('s'))
}

/// A section's heading, unless it is the one that the books give that section.
fn own_heading(text: &str) -> String {
    let lower = text.to_lowercase();
    let is_own = lower.starts_with("villain") || lower.starts_with("regional");
    let words = lower.split([' ', ':']).filter(|word| is_own && !word.is_empty());
    words.map(kind::capitalised).collect::<Vec<_>>().join(" ")
}

/// The length of the name that a line opens with, if it opens a trait or an action.
pub(super) fn name_length(page: &Page, line: &Line) -> Option<usize> {
    let text = page.text(line);
    let lead = text.get(..line.lead)?;
    let closed = lead.ends_with(['.', '!']) || text.get(line.lead..)?.starts_with('.');
    let length = if let Some(name) = ATTACK_NAME.captures(text).and_then(|found| found.get(1)) {
        name.end()
    } else if !lead.is_empty() && (line.bold || (closed && lead.len() < text.len())) {
        lead.len()
    } else {
        PLAIN_NAME.find(text)?.end()
    };
    (!NOT_A_NAME.is_match(text.get(..length)?)).then_some(length)
}

fn names_attack_with_colon(page: &Page, line: &Line) -> bool {
    name_length(page, line).and_then(|length| page.text(line).get(length..)).is_some_and(|rest| rest.starts_with(':'))
}

/// Reads the entries of the block whose name is on the line `title`, as far as `room` bytes.
pub(super) fn read(block: &mut Block, page: &Page, title: &Line, lines: &[Line], mut room: usize) {
    let mut open = Open {
        page,
        name: "",
        text: Passage::default(),
        section: Section::Trait,
        heading: String::new(),
        is_lore: false,
    };
    let mut section_level = 0;
    // Where names are bold, capitalised words that are not bold are no name.
    let marked = lines.iter().any(|line| line.bold && line.lead > 0 && line.lead < line.range.len());
    let colons = !marked && lines.iter().any(|line| names_attack_with_colon(page, line));
    for (index, line) in lines.iter().enumerate() {
        let text = page.text(line);
        let by_colon = || COLON_NAME.find(text).filter(|name| colons && !NOT_A_NAME.is_match(name.as_str()));
        let name = name_length(page, line).or_else(|| Some(by_colon()?.end())).filter(|_| {
            (line.lead > 0 || ATTACK_NAME.is_match(text)) || (!marked && !is_unfinished(open.last_words()))
        });
        let left_frame = line.after_frame || (title.quoted && !line.quoted && line.after_gap);
        let next = lines.get(index + 1);
        let subheading = match line.heading {
            0 => {
                LORE.is_match(text) && (line.after_gap || open.is_finished())
                    || name.is_none() && open.is_followed_by_name(line, next)
            }
            level => level > title.heading && (LORE.is_match(text) || section_level > 0 && level > section_level),
        };
        let ends = left_frame
            || (open.is_lore && ATTACK_NAME.is_match(text))
            || (!subheading && (line.heading > 0 || name.is_none() && is_title(page, line, next)));
        let section = section(text);
        if ends && section.is_none() {
            open.close(block);
            return report_strays(block, page, lines.get(index..).unwrap_or_default());
        }
        let Some(left) = room.checked_sub(text.len()) else {
            block.unread.push(Unread::too_long(page.plain.span(line.range.start..line.range.start + 1)));
            break;
        };
        room = left;
        if let Some(section) = section {
            open.close(block);
            (open.section, open.heading, section_level) = (section, own_heading(text), line.heading);
        } else if subheading {
            open.close(block);
            (open.name, open.is_lore) = (text, LORE.is_match(text));
        } else if let Some(length) = name.filter(|_| !open.is_lore) {
            open.close(block);
            open.name = text.get(..length).unwrap_or_default();
            let rest = text.get(length..).unwrap_or_default().trim_start_matches(['.', ':', ' ']);
            let signed = NEGATIVE.is_match(rest);
            let rest = rest.trim_start_matches(|dash| !signed && (is_minus(dash) || dash == ' '));
            open.text.copy(&page.plain, line.range.end - rest.len()..line.range.end);
        } else {
            open.extend(line);
        }
    }
    open.close(block);
}

/// Where the heading `Actions` was lost, the actions start at the first attack.
pub(super) fn restore_actions(entries: &mut [Entry]) {
    if entries.iter().all(|entry| entry.section != Section::Action) {
        let rules = entries.iter_mut().filter(|entry| entry.section != Section::Lore);
        let actions = rules.skip_while(|entry| entry.attacks.is_empty() && entry.name != "Multiattack");
        actions.take_while(|entry| entry.section == Section::Trait).for_each(|entry| entry.section = Section::Action);
    }
}

/// Whether a line of pasted text heads something that is no part of the block, such as a chapter.
fn is_title(page: &Page, line: &Line, next: Option<&Line>) -> bool {
    static TITLE: Pattern = Pattern::new(r"^(?:Variant:.{1,50}|\p{Lu}[^.:0-9]{1,40})$");
    let goes_on = next.is_some_and(|next| {
        let text = page.text(next);
        section(text).is_some()
            || name_length(page, next).is_some()
            || text.starts_with(|first: char| first.is_lowercase() || first == '(')
    });
    line.after_gap && !goes_on && TITLE.is_match(page.text(line))
}

/// An attack past the end of a block may be a variant's or may be the block's own, so say so. One past a second
/// heading belongs to whatever the first was about.
fn report_strays(block: &mut Block, page: &Page, lines: &[Line]) {
    let end = lines.iter().skip(1).position(|line| line.heading > 0 && section(page.text(line)).is_none());
    for line in &lines[..end.map_or(lines.len(), |end| end + 1)] {
        if let Some(name) = ATTACK_NAME.captures(page.text(line)).and_then(|found| found.get(1)) {
            let span = page.plain.span(line.range.start..line.range.start + name.end());
            block.unread.push(Unread::new(name.as_str(), "the attack stands after the end of the block", span));
        }
    }
}

/// The entry being gathered.
struct Open<'p> {
    page: &'p Page,
    name: &'p str,
    text: Passage,
    section: Section,
    heading: String,
    /// Lore is kept whole, and its figures are not the creature's.
    is_lore: bool,
}

impl Open<'_> {
    fn last_words(&self) -> &str {
        let text = self.text.text();
        self.text.get(text.ceil_char_boundary(text.len().saturating_sub(16))..text.len())
    }

    fn is_finished(&self) -> bool {
        self.text.len() == 0 || self.last_words().ends_with(['.', '!', ')'])
    }

    /// Whether `line` is a name that stands alone between this entry's last sentence and the first of another.
    fn is_followed_by_name(&self, line: &Line, next: Option<&Line>) -> bool {
        static NAME: Pattern = Pattern::new(r"^\p{Lu}(?:\L|['’])+(?: (?:\p{Lu}(?:\L|['’])+|of|the|and)){0,3}$");
        let opens_sentence = |next: &Line| {
            self.page.text(next).starts_with(char::is_uppercase)
                && section(self.page.text(next)).is_none()
                && name_length(self.page, next).is_none()
        };
        let text = self.page.text(line);
        !line.after_gap
            && self.is_finished()
            && NAME.is_match(text)
            && !is_unfinished(text)
            && next.is_some_and(opens_sentence)
    }

    /// Adds a line, as a new paragraph unless it carries on a sentence.
    fn extend(&mut self, line: &Line) {
        static LIST_ITEM: Pattern = Pattern::new(r"^(?i:at will|cantrips|\d[a-z]*[ /](?:level|day))");
        let text = self.page.text(line);
        let ended =
            self.last_words().ends_with(['.', ':']) && text.starts_with(char::is_uppercase) && !text.starts_with("Hit");
        if self.text.len() > 0 {
            self.text.add(if ended || LIST_ITEM.is_match(text) { "\n" } else { " " });
        }
        self.text.copy(&self.page.plain, line.range.clone());
    }

    fn close(&mut self, block: &mut Block) {
        let (name, text) = (std::mem::take(&mut self.name), std::mem::take(&mut self.text));
        let name = name.trim_end_matches(['.', ':', ' ']);
        if std::mem::take(&mut self.is_lore) {
            block.keep_as_lore(name, text.text());
        } else if !name.is_empty() || text.len() > 0 {
            prose::read(block, name, self.section, &text);
            if let Some(entry) = block.entries.last_mut() {
                entry.heading.clone_from(&self.heading);
            }
        }
    }
}
