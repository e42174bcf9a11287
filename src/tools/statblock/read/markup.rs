//! Turns Markdown, HTML, Homebrewery or pasted text into plain lines.
//!
//! What the markup said about structure survives as a few facts on each [`Line`]; nothing later
//! knows which kind of file it was. Blank lines and rules are dropped.

use std::ops::Range;

use super::passage::Passage;
use super::pattern::Pattern;
use crate::language::limits::PRINTED_PIECES;

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) range: Range<usize>,
    /// From 1 to 6 for a heading, else 0.
    pub(super) heading: usize,
    /// The length of the emphasised words that the line opens with.
    pub(super) lead: usize,
    /// Whether those words are bold, rather than only italic.
    pub(super) bold: bool,
    pub(super) quoted: bool,
    pub(super) after_gap: bool,
    pub(super) after_page_break: bool,
    /// Whether a Homebrewery `{{monster` frame closed just before this line.
    pub(super) after_frame: bool,
}

pub(super) struct Page {
    /// The lines, each ended by a newline.
    pub(super) plain: Passage,
    pub(super) lines: Vec<Line>,
}

impl Page {
    pub(super) fn text(&self, line: &Line) -> &str {
        self.plain.get(line.range.clone())
    }

    /// A line that stands where `like` stood, with other text.
    pub(super) fn rewritten(&mut self, like: &Line, text: &Passage) -> Line {
        let start = self.plain.len();
        self.plain.append(text);
        let range = start..self.plain.len();
        self.plain.add("\n");
        Line { range, lead: like.lead.min(text.len()), ..like.clone() }
    }
}

/// Quote marks, bullets, heading marks, callout names and a terminal's colour codes.
static PREFIX: Pattern = Pattern::new(
    r"^[ \t]*(?:>[ \t]*|\x1B\[[0-9;:]*m[ \t]*|\[![a-zA-Z-]+\][+-]?[ \t]*|[•●▪◦·][ \t]*|[-+*][ \t]+)*(?:#{1,6}[ \t]*)?",
);

static NUMBERED: Pattern = Pattern::new(r"^\d{1,2}\. +[*_]");

/// Everything that is not plain text. A single space is left alone, to keep runs long.
static MARKUP: Pattern = Pattern::new(concat!(
    r"\r\n?|[\n\x0C\u{2028}\u{2029}]",
    r"|<!--|</?[a-zA-Z][a-zA-Z0-9]*(?:[ \t\r\n/][^<>]*)?>",
    r"|!\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\]\([^()\n]*\)(?: ?\{[^{}\n]*\})?|\]\([^()\n]*\)|\[\[(?:[^\[\]|\n]*\|)?|[\[\]]",
    r"|&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-z]{2,6});",
    r"|\\(?:page|column)[a-zA-Z]*|\\[[:punct:]]|\{\{[^ \t\r\n{}]*|\}\}|::+|[*_]+|`+|~~~+",
    r"|[ \t|\u{A0}\u{2000}-\u{200A}\u{202F}]{2,}|[\t|\u{A0}\u{2000}-\u{200A}\u{202F}]",
    r"|[\u{AD}\u{200B}\u{200E}\u{200F}\u{202A}-\u{202E}\u{2060}\u{2066}-\u{2069}\u{FEFF}\u{FB00}-\u{FB04}]",
    r"|\x1B(?:\[[0-9;:]*[A-Za-z]|\(B)",
));

/// Stops short once the page holds more pieces than the limit.
pub(super) fn strip(source: &Passage) -> Page {
    let mut stripper = Stripper {
        source,
        page: Page { plain: Passage::default(), lines: Vec::new() },
        line: Line::default(),
        pending: Passage::default(),
        depth: 0,
        emphasised: false,
        has_open_star: false,
        bracket: None,
        in_cell_row: false,
        absent: Vec::new(),
    };
    let mut at = stripper.prefix(0);
    while let Some(found) = MARKUP.find(source.get(at..source.len())) {
        let range = at + found.start()..at + found.end();
        stripper.words(at..range.start);
        at = stripper.markup(found.as_str(), range);
        if stripper.page.plain.pieces() + stripper.pending.pieces() > PRINTED_PIECES {
            at = source.len();
        }
    }
    stripper.words(at..source.len());
    stripper.end_line();
    stripper.page
}

struct Stripper<'a> {
    source: &'a Passage,
    page: Page,
    line: Line,
    /// The text of `line` so far.
    pending: Passage,
    /// How many Homebrewery braces are open.
    depth: usize,
    /// Whether the emphasis that opened the line is still open.
    emphasised: bool,
    /// Whether a star that marks emphasis is still to be closed.
    has_open_star: bool,
    /// Set while inside square brackets: whether they were written out.
    bracket: Option<bool>,
    /// Whether a row of an HTML table is open, in which a newline before a tag is only a space.
    in_cell_row: bool,
    /// Closing marks that the rest of the file is known to lack, so that none is sought twice.
    absent: Vec<&'static str>,
}

impl Stripper<'_> {
    /// Skips the marks that open a line, and returns where its text starts.
    fn prefix(&mut self, at: usize) -> usize {
        let rest = self.source.get(at..self.source.len());
        // Most lines have none, which is quicker to see than to search for.
        let unindented = rest.trim_start_matches([' ', '\t']);
        if unindented.starts_with(|first: char| first.is_ascii_alphabetic() || first == '<') {
            (self.line.quoted, self.line.heading) = (false, 0);
            return at + rest.len() - unindented.len();
        }
        let mut marks = PREFIX.find(rest).map_or("", |found| found.as_str());
        // In `+ 2 to its AC`, the sign is no bullet.
        if rest[marks.len()..].starts_with(|first: char| first.is_ascii_digit()) {
            marks = marks.trim_end().strip_suffix('+').unwrap_or(marks);
        }
        self.line.quoted = marks.contains('>');
        self.line.heading = marks.matches('#').count();
        // A number is a list's only before emphasis: a wrapped sentence may start `13. The`.
        let number = NUMBERED.find(rest.get(marks.len()..).unwrap_or_default()).map_or(0, |found| found.end() - 1);
        at + marks.len() + number
    }

    fn words(&mut self, mut range: Range<usize>) {
        if self.at_word_start() {
            range.start = range.end - self.source.get(range.clone()).trim_start().len();
        }
        self.pending.copy(self.source, range);
    }

    fn at_word_start(&self) -> bool {
        self.pending.len() == 0 || self.pending.text().ends_with(' ')
    }

    fn put(&mut self, text: &str, range: Range<usize>) {
        if text != " " || !self.at_word_start() {
            self.pending.put(text, self.source.span(range));
        }
    }

    /// Handles one piece of markup, and returns where to go on.
    fn markup(&mut self, mark: &str, range: Range<usize>) -> usize {
        let end = range.end;
        match mark.chars().next().unwrap_or(' ') {
            '\r' | '\n' if self.in_cell_row && self.tag_follows(end) => {
                self.put(" ", range);
                return self.prefix(end);
            }
            '\r' | '\n' | '\x0C' | '\u{2028}' | '\u{2029}' => {
                let after_tag = self.source.get(0..range.start).trim_end_matches(' ').ends_with('>');
                // A newline after `<br>` makes no blank line.
                if self.pending.len() > 0 || !after_tag || self.line.quoted {
                    self.end_line();
                }
                self.line.after_page_break |= mark == "\x0C";
                return self.prefix(end);
            }
            '<' if mark == "<!--" => return self.skip_to("-->", end),
            '<' if mark.starts_with("<style") => return self.skip_to("</style>", end),
            '<' if mark.starts_with("<script") => return self.skip_to("</script>", end),
            '<' if is_html(mark) => self.tag(mark, range),
            '<' => self.pending.copy(self.source, range),
            '&' => self.put(&entity(mark), range),
            '\\' if mark.len() == 2 => self.pending.copy(self.source, end - 1..end),
            '*' | '_' => self.emphasis_mark(mark, range),
            '{' => self.depth += 1,
            '}' => {
                self.line.after_frame |= self.depth == 1 && self.pending.len() == 0;
                self.depth = self.depth.saturating_sub(1);
            }
            '[' | ']' => self.square_bracket(mark, range),
            '\u{AD}' if !self.pending.text().ends_with(char::is_alphabetic) => self.put("-", range),
            ligature @ '\u{FB00}'..='\u{FB04}' => {
                let letters = ["ff", "fi", "fl", "ffi", "ffl"].get(ligature as usize - 0xFB00);
                self.put(letters.unwrap_or(&""), range);
            }
            space if space.is_whitespace() || space == '|' || space == ':' => self.put(" ", range),
            _ => {}
        }
        end
    }

    fn tag_follows(&self, at: usize) -> bool {
        self.source.get(at..self.source.len()).trim_start_matches([' ', '\t', '>']).starts_with('<')
    }

    /// Passes over what no reader sees, if it is ever closed.
    fn skip_to(&mut self, closer: &'static str, at: usize) -> usize {
        if !self.absent.contains(&closer) {
            match self.source.get(at..self.source.len()).find(closer) {
                Some(length) => return at + length + closer.len(),
                None => self.absent.push(closer),
            }
        }
        at
    }

    /// Drops the brackets of a link, and keeps any others.
    fn square_bracket(&mut self, mark: &str, range: Range<usize>) {
        static LINK: Pattern = Pattern::new(r"^[^\[\]\n]*\](?:\([^()\n]*\)|\])");
        let written = if mark.starts_with('[') {
            let written = !LINK.is_match(self.source.get(range.end..self.source.len()));
            *self.bracket.insert(written)
        } else {
            self.bracket.take() == Some(true)
        };
        if written {
            self.pending.copy(self.source, range);
        }
    }

    fn emphasis_mark(&mut self, mark: &str, range: Range<usize>) {
        let after = self.source.get(range.end..self.source.len());
        let before = self.source.get(0..range.start);
        let in_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let alone = before.ends_with(' ') && after.starts_with(' ') && !self.emphasised;
        let multiplies = before.ends_with(|last: char| last.is_ascii_digit())
            && after.starts_with(|first: char| first.is_ascii_digit());
        // A star after a word, with none before it to close, marks a footnote.
        let is_footnote =
            !self.has_open_star && before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        if (mark == "_" && in_word) || (mark == "*" && (alone || multiplies || is_footnote)) {
            self.pending.copy(self.source, range);
        } else {
            self.has_open_star ^= mark.matches('*').count() % 2 == 1;
            self.emphasis(mark.len() > 1);
        }
    }

    fn emphasis(&mut self, bold: bool) {
        if self.pending.len() == 0 {
            self.emphasised = true;
            self.line.bold |= bold;
        } else if std::mem::take(&mut self.emphasised) {
            self.line.lead = self.pending.text().trim_end().len();
        }
    }

    fn tag(&mut self, mark: &str, range: Range<usize>) {
        let name = mark.trim_start_matches(['<', '/']);
        let name = name.split(|letter: char| !letter.is_ascii_alphanumeric()).next();
        match name.unwrap_or_default().to_ascii_lowercase().as_str() {
            "b" | "strong" | "dt" => self.emphasis(true),
            "i" | "em" => self.emphasis(false),
            "td" | "th" | "dd" => self.put(" ", range),
            "br" | "p" | "div" | "li" | "hr" | "dl" => self.break_line(),
            "tr" | "table" => {
                self.break_line();
                self.in_cell_row = mark.to_ascii_lowercase().starts_with("<tr");
            }
            heading @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                self.break_line();
                if !mark.starts_with("</") {
                    self.line.heading = heading.trim_start_matches('h').parse().unwrap_or(1);
                }
            }
            _ => {}
        }
    }

    fn break_line(&mut self) {
        if self.pending.len() > 0 {
            let quoted = self.line.quoted;
            self.end_line();
            self.line.quoted = quoted;
        }
    }

    fn end_line(&mut self) {
        let pending = std::mem::take(&mut self.pending);
        let text = pending.text().trim_end_matches([' ', '\\']);
        let text = if self.line.heading > 0 { text.trim_end_matches([' ', '#']) } else { text };
        (self.emphasised, self.bracket) = (false, None);
        if !text.contains(char::is_alphanumeric) {
            self.has_open_star = false;
            self.line = Line { after_gap: true, heading: 0, lead: 0, bold: false, ..self.line.clone() };
            return;
        }
        let mut line = std::mem::take(&mut self.line);
        let start = self.page.plain.len();
        line.range = start..start + text.len();
        line.lead = line.lead.min(text.len());
        self.page.plain.copy(&pending, 0..text.len());
        self.page.plain.add("\n");
        self.page.lines.push(line);
    }
}

/// A tag has no bare words after its name, so `<half and AC >` is none.
fn is_html(mark: &str) -> bool {
    static TAG: Pattern = Pattern::new(r"^</?[a-zA-Z0-9]+(?:[\s\t\r/]*>|[^=]*=| (?:open|hidden|nowrap|markdown)>)");
    let is_bare = mark.trim_matches(['<', '/', '>']).bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_bare || TAG.is_match(mark)
}

/// The text of an HTML entity. One that stat blocks do not use is kept as written.
fn entity(mark: &str) -> String {
    let name = mark.trim_matches(['&', ';']);
    let code = match name.strip_prefix('#').map(|code| (code, code.strip_prefix(['x', 'X']))) {
        Some((_, Some(hexadecimal))) => u32::from_str_radix(hexadecimal, 16).ok(),
        Some((decimal, None)) => decimal.parse().ok(),
        None => None,
    };
    let character = match name {
        "nbsp" | "emsp" | "ensp" | "thinsp" => Some(' '),
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "rsquo" => Some('’'),
        "plus" => Some('+'),
        "minus" => Some('−'),
        "ndash" => Some('–'),
        "mdash" => Some('—'),
        "times" => Some('×'),
        _ => code.and_then(char::from_u32),
    };
    match character {
        Some(space) if space.is_whitespace() => " ".to_owned(),
        Some(character) => character.to_string(),
        None => mark.to_owned(),
    }
}
