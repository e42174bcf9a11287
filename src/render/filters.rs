//! The filters that templates have beyond minijinja's own.

use minijinja::{Environment, Value};

use super::style::{self, Style};
use crate::limits::grouped;

/// No padding or indent is wider.
const WIDEST: usize = 1000;

pub(super) fn add(environment: &mut Environment<'_>) {
    environment.add_filter("signed", signed);
    environment.add_filter("words", words);
    environment.add_filter("thousands", |number: i64| grouped(number));
    environment.add_filter("pad", pad);
    environment.add_filter("wrap", wrap);
    for (name, style) in [("bold", Style::Bold), ("dim", Style::Dim), ("accent", Style::Accent)] {
        environment.add_filter(name, move |text: String| style.apply(&text));
    }
}

/// `+3`, `-1`, `+1/2`.
fn signed(number: &Value) -> String {
    let text = number.to_string();
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// `Sleight of Hand` from `SleightOfHand`.
fn words(name: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    for character in name.chars() {
        match words.last_mut() {
            Some(word)
                if !(character.is_uppercase()
                    && word.ends_with(|last: char| last.is_lowercase() || last.is_ascii_digit())) =>
            {
                word.push(character)
            }
            _ => words.push(character.into()),
        }
    }
    words
        .iter_mut()
        .skip(1)
        .filter(|word| ["Of", "Or", "And", "The"].contains(&word.as_str()))
        .for_each(|word| word.make_ascii_lowercase());
    words.join(" ")
}

/// Pads on the right, or for a negative width, on the left.
fn pad(text: String, width: i64) -> String {
    let columns = (width.unsigned_abs() as usize).min(WIDEST);
    if width < 0 { style::pad_left(&text, columns) } else { style::pad(&text, columns) }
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

/// Fills lines to `width`, indenting all but the first.
fn wrap(text: String, width: usize, indent: Option<usize>) -> String {
    let indent = indent.unwrap_or(0).min(WIDEST).min(width / 2);
    let (mut wrapped, mut column) = (String::new(), 0);
    for line in text.lines() {
        for (index, word) in unbroken_words(line).iter().enumerate() {
            if !wrapped.is_empty() {
                let fits = index > 0 && column + 1 + style::width(word) <= width;
                wrapped += &if fits { " ".to_owned() } else { format!("\n{:indent$}", "") };
                column = if fits { column + 1 } else { indent };
            }
            wrapped += word;
            column += style::width(word);
        }
    }
    wrapped
}
