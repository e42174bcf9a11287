//! Text for a terminal: its emphasis, its width, and its layout in lines and columns.
//!
//! Text is styled with private-use marks, and [`finish`] turns them into escapes last, after masking every control
//! character. So neither data nor a template can drive the terminal.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::language::diagnostic::wording;

pub(crate) const SCREEN_COLUMNS: usize = 100;
/// A wider cell pushes its own row along, and no other.
const CELL_COLUMNS: usize = 40;
const PIECE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Bold,
    Dim,
    Accent,
    Good,
    Italic,
}

/// For each style, the mark and the escape that start it, then those that end it.
const MARKS: [(char, &str); 10] = [
    ('\u{10fff0}', "\x1b[1m"),
    ('\u{10fff1}', "\x1b[22m"),
    ('\u{10fff2}', "\x1b[2m"),
    ('\u{10fff3}', "\x1b[22m"),
    ('\u{10fff4}', "\x1b[31m"),
    ('\u{10fff5}', "\x1b[39m"),
    ('\u{10fff6}', "\x1b[32m"),
    ('\u{10fff7}', "\x1b[39m"),
    ('\u{10fff8}', "\x1b[3m"),
    ('\u{10fff9}', "\x1b[23m"),
];

impl Style {
    pub(crate) fn apply(self, text: &str) -> String {
        format!("{}{text}{}", MARKS[2 * self as usize].0, MARKS[2 * self as usize + 1].0)
    }
}

fn escape(character: char) -> Option<&'static str> {
    MARKS.iter().find(|(mark, _)| *mark == character).map(|(_, escape)| *escape)
}

pub(crate) fn is_mark(character: char) -> bool {
    character >= MARKS[0].0 && escape(character).is_some()
}

/// The columns that text takes.
pub(crate) fn width(text: &str) -> usize {
    text.chars().filter(|&character| escape(character).is_none()).map(|character| character.width().unwrap_or(0)).sum()
}

pub(crate) fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

pub(crate) fn pad_left(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

/// Rows under their titles. The columns in `numbers` are aligned to the right.
pub(crate) fn columns(titles: &[&str], mut rows: Vec<Vec<String>>, numbers: Range<usize>) -> String {
    rows.insert(0, titles.iter().map(|&title| title.to_owned()).collect());
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).filter(|&cell| cell <= CELL_COLUMNS).max();
    let widths: Vec<usize> = (0..titles.len()).map(|column| widest(column).unwrap_or(0)).collect();
    let line = |(position, row): (usize, &Vec<String>)| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let pad = if numbers.contains(&column) { pad_left } else { pad };
            pad(&wording::harmless(cell), widths[column])
        });
        let line = cells.collect::<Vec<_>>().join("  ").trim_end().to_owned();
        (if position == 0 { Style::Bold.apply(&line) } else { line }) + "\n"
    };
    rows.iter().enumerate().map(line).collect()
}

/// The words of a line. A short bracket stays with the word before it, so that `4 (1d6 + 1)` is never broken.
fn unbroken_words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        match words.last_mut() {
            Some(last) if last.len() < 20 && (word.starts_with('(') || last.rfind('(') > last.rfind(')')) => {
                *last += &format!(" {word}")
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// Fills lines to `columns`, indenting all but the first.
pub(crate) fn wrap(lines: &[impl AsRef<str>], columns: usize, indent: usize) -> String {
    let indent = indent.min(columns / 2);
    let (mut wrapped, mut column) = (String::new(), 0);
    for line in lines {
        for (index, word) in unbroken_words(line.as_ref()).iter().enumerate() {
            if !wrapped.is_empty() {
                let fits = index > 0 && column + 1 + width(word) <= columns;
                wrapped += &if fits { " ".to_owned() } else { format!("\n{:indent$}", "") };
                column = if fits { column + 1 } else { indent };
            }
            wrapped += word;
            column += width(word);
        }
    }
    wrapped
}

/// Text ready for a terminal, or without `colour`, for a file. It comes in pieces, so that a huge one is never held twice.
pub(crate) fn finish(text: &str, colour: bool) -> impl Iterator<Item = String> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let mut finished = String::new();
        while finished.len() < PIECE_BYTES
            && let Some(character) = characters.next()
        {
            match character {
                '\r' if characters.peek() == Some(&'\n') => {}
                ' '..='~' | '\n' | '\t' => finished.push(character),
                _ if let Some(escape) = escape(character) => finished.push_str(if colour { escape } else { "" }),
                _ if wording::is_control(character) => finished.extend(character.escape_default()),
                _ => finished.push(character),
            }
        }
        (!finished.is_empty()).then_some(finished)
    })
}
