//! Unfolds a table that has labels along its top and their values beneath, into a line for each field.

use std::ops::Range;

use super::labels::{self, Label};
use super::markup::{Line, Page};
use super::pattern::Pattern;

/// The most text that a row of labels, or of their values, may hold.
const LONGEST_ROW: usize = 200;

pub(super) fn unfold(page: &mut Page) {
    let mut lines = std::mem::take(&mut page.lines).into_iter().peekable();
    while let Some(top) = lines.next() {
        let Some(fields) = lines.peek().and_then(|below| pairs(page, &top, below)) else {
            page.lines.push(top);
            continue;
        };
        lines.next();
        for (label, value) in fields {
            let mut text = page.plain.slice(label);
            text.add(" ");
            text.copy(&page.plain, value);
            let line = page.rewritten(&Line { lead: 0, bold: false, ..top.clone() }, &text);
            page.lines.push(line);
        }
    }
}

/// Where each label and its value stand in the page, if `top` holds nothing but labels.
fn pairs(page: &Page, top: &Line, below: &Line) -> Option<Vec<(Range<usize>, Range<usize>)>> {
    /// A figure, with any remark in brackets.
    static VALUE: Pattern = Pattern::new(r"^(?:\+|\m)?\d[0-9/,]*(?: ?\([^()]*\))?(?: |$)");
    let (titles, values) = (page.text(top), page.text(below));
    if titles.len().max(values.len()) > LONGEST_ROW || titles.contains(|digit: char| digit.is_ascii_digit()) {
        return None;
    }
    VALUE.find(values)?;
    let (mut pairs, mut titles_left, mut at) = (Vec::new(), titles, below.range.start);
    while !titles_left.is_empty() {
        let (label, rest) = labels::opening(titles_left).filter(|(label, _)| *label != Label::Abilities)?;
        // Speeds hold several figures, so they can be told from their neighbours only in the last column.
        let end = match rest.is_empty() {
            true => below.range.end,
            false => at + VALUE.find(page.plain.get(at..below.range.end)).filter(|_| label != Label::Speed)?.end(),
        };
        pairs.push((top.range.end - titles_left.len()..top.range.end - rest.len(), at..end));
        (titles_left, at) = (rest, end);
    }
    (pairs.len() > 1).then_some(pairs)
}
