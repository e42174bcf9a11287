//! Finds the blocks in a page of Markdown or pasted text.
//!
//! A block is known by its labels: it starts where Armor Class or Hit Points opens a line, or at a
//! table of scores, so a block that lacks either is still found and reported. Each line is looked at
//! a bounded number of times.

use std::ops::Range;

use super::labels::{self, Label};
use super::markup::{self, Line, Page};
use super::passage::Passage;
use super::pattern::{Pattern, one_line};
use super::rows::{is_aside, label_at};
use super::{Refusal, abilities, columns, entries, fields, kind, pdf, rows};
use crate::language::limits::{BLOCK_BYTES, PRINTED_BLOCKS, PRINTED_PIECES};
use crate::tools::statblock::block::{Block, Printed, Unread};

/// How many lines may stand between a name and the first label: art, a source, a role.
const LOOK_BACK: usize = 4;

/// How many lines the table of scores may take.
const TABLE_LINES: usize = 25;

/// How many lines of no known kind may stand among the fields.
const STRAY_LINES: usize = 3;

/// The lines of one block, as indices.
pub(super) struct Outline {
    title: Option<usize>,
    kind: Option<usize>,
    header: Range<usize>,
}

impl Outline {
    fn start(&self) -> usize {
        self.title.or(self.kind).unwrap_or(self.header.start)
    }
}

/// The file as plain lines, and where its blocks are among them.
pub(super) fn outline(source: &Passage) -> Result<(Page, Vec<Outline>), Refusal> {
    if opens_too_many_blocks(source.text()) {
        return Err(Refusal::TooManyBlocks);
    }
    let mut page = markup::strip(source);
    if page.plain.pieces() > PRINTED_PIECES {
        return Err(Refusal::TooManyPieces);
    }
    pdf::remove_footers(&mut page);
    pdf::join_broken_names(&mut page);
    pdf::join_broken_words(&mut page);
    kind::join_rows(&mut page);
    columns::unfold(&mut page);
    let outlines = outlines(&page);
    Ok((page, outlines))
}

/// A block has at most one line of each of these kinds. Counting them is far quicker than finding the blocks.
fn opens_too_many_blocks(source: &str) -> bool {
    static ANCHORS: [Pattern; 3] = [
        Pattern::new(r"(?i-u)(?:^|\n)[[:punct:] ]*(?:armou?r class|AC)[[:punct:] ]*\d"),
        Pattern::new(r"(?i-u)(?:^|\n)[[:punct:] ]*(?:hit points|HP)[[:punct:] ]*\d"),
        Pattern::new(r"(?i-u)(?:^|\n)[[:punct:] ]*str[[:punct:] ]*dex[[:punct:] ]*con"),
    ];
    ANCHORS.iter().any(|anchor| anchor.find_all(source).nth(PRINTED_BLOCKS).is_some())
}

fn text_at(page: &Page, index: usize) -> &str {
    page.lines.get(index).map_or("", |line| page.text(line))
}

/// Whether the line holds a field that only the top of a block has.
fn is_anchor(page: &Page, index: usize) -> bool {
    static TABLE: Pattern = Pattern::new(r"(?i)^str[^.,]*dex[^.,]*con");
    match label_at(page, index) {
        Some((Label::Armor | Label::HitPoints, value)) => {
            let value = if value.is_empty() { text_at(page, index + 1) } else { value };
            value.starts_with(|first: char| first.is_ascii_digit())
        }
        Some((Label::Abilities, _)) => TABLE.is_match(text_at(page, index)),
        _ => false,
    }
}

fn outlines(page: &Page) -> Vec<Outline> {
    let mut outlines: Vec<Outline> = Vec::new();
    let mut index = 0;
    while index < page.lines.len() && outlines.len() <= PRINTED_BLOCKS {
        if !is_anchor(page, index) {
            index += 1;
            continue;
        }
        let floor = outlines.last().map_or(0, |previous| previous.header.end);
        let (header, labels) = header(page, floor, index);
        let kind = (floor.max(header.start.saturating_sub(LOOK_BACK))..header.start)
            .rev()
            .find(|line| kind::is_kind(text_at(page, *line)));
        index = header.end;
        // A wrapped sentence can start `AC 15`, but no other labels follow it.
        if labels < 3 && (kind.is_none() || labels < 2) {
            continue;
        }
        let title = title(page, floor, kind.unwrap_or(header.start));
        outlines.push(Outline { title, kind, header });
    }
    outlines
}

/// The lines of fields around an anchor, and how many kinds of label they hold.
fn header(page: &Page, floor: usize, anchor: usize) -> (Range<usize>, usize) {
    let is_field = |index: &usize| {
        matches!(
            label_at(page, *index),
            Some((Label::Challenge | Label::Initiative | Label::Proficiency | Label::Armor | Label::Speed, _))
        )
    };
    let start =
        (floor.max(anchor.saturating_sub(LOOK_BACK))..anchor).rev().take_while(is_field).last().unwrap_or(anchor);
    // The scores may come first, a cell to a line.
    let cells = (floor.max(start.saturating_sub(TABLE_LINES))..start).rev();
    let cells = cells.take_while(|index| abilities::is_row(text_at(page, *index)));
    let start =
        cells.filter(|index| matches!(label_at(page, *index), Some((Label::Abilities, _)))).last().unwrap_or(start);
    let mut seen: Vec<Label> = Vec::new();
    let mut end = anchor + 1;
    for (index, line) in page.lines.iter().enumerate().skip(start) {
        let text = page.text(line);
        let opening = label_at(page, index).map(|(label, _)| label);
        let repeats = matches!(opening, Some(label @ (Label::Armor | Label::HitPoints)) if seen.contains(&label));
        let finished = matches!(seen.last(), Some(Label::Challenge | Label::Proficiency | Label::Experience));
        let in_table = seen.last() == Some(&Label::Abilities) && abilities::is_row(text);
        let fields_resume = || {
            let next = (index..=index + STRAY_LINES).find(|index| !is_aside(page, *index)).filter(|next| *next > index);
            next.and_then(|next| label_at(page, next)).is_some_and(|(label, _)| !seen.contains(&label))
        };
        let is_misspelt = || labels::misspelt(text).is_some();
        let is_prose = || {
            // The last word of `from nonmagical attacks` may have a line to itself.
            let ends_field = text.starts_with(char::is_lowercase) && label_at(page, index + 1).is_some();
            (entries::section(text).is_some() && !ends_field)
                || (entries::name_length(page, line).is_some_and(|name| name < text.len())
                    && !fields_resume()
                    && !is_misspelt())
        };
        let next_block = || kind::is_kind(text) && is_anchor(page, index + 1);
        if index > anchor
            && (repeats
                || index > end + STRAY_LINES
                || line.after_frame
                || (opening.is_none() && !in_table && (is_prose() || next_block())))
        {
            break;
        }
        let held = labels::all(text);
        let wrapped = index == end
            && line.heading == 0
            && ((!line.after_gap && !finished)
                || !text.contains(char::is_lowercase) && text.contains(|digit: char| digit.is_ascii_digit()));
        let run_together = !finished && held.contains(&Label::Challenge);
        if opening.is_some() || in_table || wrapped || run_together || is_misspelt() {
            end = end.max(index + 1);
            for label in opening.into_iter().chain(held) {
                seen.retain(|earlier| *earlier != label);
                seen.push(label);
            }
        }
    }
    (start..end, seen.len())
}

/// The line that names the block whose kind or first field is at `below`.
fn title(page: &Page, floor: usize, below: usize) -> Option<usize> {
    static NO_NAME: Pattern =
        Pattern::new(r"(?i)^(?:stat ?block|statistics|stats|(?:source|size|type|alignment):.*)$|[a-z]{4}\.$|^.{80}");
    let nearby = || {
        (floor.max(below.saturating_sub(LOOK_BACK))..below)
            .rev()
            .filter(|index| !NO_NAME.is_match(text_at(page, *index)))
    };
    let heading = nearby().take(2).find(|index| {
        page.lines.get(*index).is_some_and(|line| line.heading > 0) && entries::section(text_at(page, *index)).is_none()
    });
    let distant_heading = || {
        let mut earlier =
            (floor..below).rev().filter(|index| page.lines.get(*index).is_some_and(|line| line.heading > 0));
        earlier.find(|index| !NO_NAME.is_match(text_at(page, *index)))
    };
    let adjacent = nearby().next().filter(|index| index + 1 == below);
    let set_apart = adjacent.filter(|index| page.lines.get(*index).is_some_and(|line| line.bold));
    set_apart.or(heading).or(adjacent).or_else(distant_heading).or_else(|| nearby().next())
}

/// Reads the block of `outline`, which ends where `next` starts if not before.
pub(super) fn block(page: &Page, outline: &Outline, next: Option<&Outline>) -> Block {
    static RATED_NAME: Pattern = Pattern::new(r"[ ,(\m]+(?:CR|Challenge|CHALLENGE):? \d");
    static STATISTICS: Pattern = Pattern::new(r"(?i)^(?:stat ?block|statistics|stats)$");
    static NAME_LABEL: Pattern = Pattern::new(r"(?i)^name: ?");
    let mut block = Block::default();
    let lines = |range: Range<usize>| page.lines.get(range).unwrap_or_default();
    let first = page.lines.get(outline.start()).cloned().unwrap_or_default();
    // Some books print the rating beside the name.
    let rating = RATED_NAME.find(page.text(&first)).map_or(first.range.end, |found| first.range.start + found.start());
    block.name.span = page.plain.span(first.range.clone());
    match outline.title {
        Some(_) => {
            let label = NAME_LABEL.find(page.text(&first)).map_or(0, |label| label.end());
            let name = (first.range.start + label).min(rating)..rating;
            block.name = Printed { value: one_line(page.plain.get(name.clone())), span: page.plain.span(name) };
        }
        None => block.unread.push(Unread::new("name", "no name stands above the block", block.name.span.clone())),
    }
    let Some(room) = BLOCK_BYTES.checked_sub(lines(outline.header.clone()).iter().map(|line| line.range.len()).sum())
    else {
        block.unread.push(Unread::too_long(block.name.span.clone()));
        return block;
    };
    let (mut header, asides) = rows::sort(page, outline.header.clone(), &mut block.unread);
    let mut body = lines(outline.header.end..next.map_or(page.lines.len(), Outline::start));
    if !labels::all(header.text()).contains(&Label::Challenge) {
        let closing;
        (body, closing) = body.split_at(closing_rating(page, body).unwrap_or(body.len()));
        closing.iter().for_each(|line| header.copy(&page.plain, line.range.start..line.range.end + 1));
    }
    let mut fields = labels::split(&header);
    if fields.iter().all(|(label, _)| *label != Label::Challenge) {
        fields.extend(labels::split(&page.plain.slice(rating..first.range.end.min(rating + kind::LONGEST))));
    }
    if let Some(line) = outline.kind.and_then(|index| page.lines.get(index)) {
        let xp = kind::split_xp(page.text(line)).1;
        fields.extend(xp.map(|xp| (Label::Experience, page.plain.slice(line.range.end - xp.len()..line.range.end))));
    }
    let opening =
        (outline.start()..outline.header.start).filter(|&index| ![outline.title, outline.kind].contains(&Some(index)));
    let opening: Vec<&str> =
        opening.map(|index| text_at(page, index)).filter(|text| !STATISTICS.is_match(text)).collect();
    let kind = outline.kind.and_then(|index| kind::read(text_at(page, index)));
    let opening = opening.join("\n");
    if opening.len() > room {
        block.unread.push(Unread::too_long(block.name.span.clone()));
    } else {
        block.keep_as_lore("", &opening);
    }
    match kind.or_else(|| kind::in_sentence(&opening)) {
        Some(kind) => block.kind = kind,
        None => block.unread.push(Unread::new(
            "size",
            "no line such as `Medium humanoid, neutral` follows the name",
            block.name.span.clone(),
        )),
    }
    fields::read(&mut block, fields);
    let frame = Line { quoted: lines(outline.header.clone()).iter().all(|line| line.quoted), ..first };
    entries::read(&mut block, page, &frame, &asides, BLOCK_BYTES);
    entries::read(&mut block, page, &frame, body, room);
    entries::restore_actions(&mut block.entries);
    block
}

/// Some books print the rating last, perhaps with its XP on a line of its own. Gives the position of its line.
fn closing_rating(page: &Page, body: &[Line]) -> Option<usize> {
    static RATING: Pattern = Pattern::new(r"^(?:CR|Challenge):? \d[^.]{0,40}$");
    (body.len().saturating_sub(2)..body.len()).find(|&index| RATING.is_match(page.text(&body[index])))
}
