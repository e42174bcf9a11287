//! The few ways in which pieces of text are put together. Nothing here knows rules from data.
//!
//! Invariant: pieces are joined in the order of the source, and each join prints the comments between its two sides.

use std::ops::Range;

use pretty::{Arena, DocAllocator, DocBuilder};
use unicode_width::UnicodeWidthStr;

use super::gap::{Break, Gap};

pub(super) const WIDTH: usize = 120;
pub(super) const INDENT: isize = 4;
/// Nothing this short is broken up, as that would gain little.
const NARROW: usize = 40;

/// The place in the source of a comment that follows code. It takes no room until the page is printed.
pub(super) type TrailingComment = Range<usize>;
pub(super) type Doc<'a> = DocBuilder<'a, Arena<'a, TrailingComment>, TrailingComment>;

/// Some tokens, laid out.
pub(super) struct Piece<'a> {
    doc: Doc<'a>,
    range: Range<usize>,
    /// On one line.
    width: usize,
    form: Form,
    ends_in_brackets: bool,
    /// Its author ended a line after the operator that it starts with. The break goes before that.
    wants_line: bool,
}

/// A piece takes the last of these that any of its parts has, except that brackets make a ragged piece a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    Unbreakable,
    /// One line, if it fits.
    Breakable,
    /// Several lines, broken only inside its brackets. It can share its first and last with other pieces.
    Block,
    /// Several lines, which it cannot share.
    Ragged,
}

/// How the items of a line that is too long are spread out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    OneToALine,
    Filled,
}

#[derive(Clone, Copy)]
pub(super) struct ListStyle {
    /// For a list that was written on one line. The lines of any other are filled.
    pub(super) packing: Packing,
    /// Inside the brackets, when they are on one line.
    pub(super) padding: &'static str,
    /// After the last item, when the closing bracket has a line of its own.
    pub(super) last_comma: &'static str,
}

#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    arena: &'a Arena<'a, TrailingComment>,
    pub(super) text: &'a str,
}

impl<'a> Piece<'a> {
    pub(super) fn with_comma(self) -> Self {
        Self { doc: self.doc.append(","), width: self.width + 1, ..self }
    }

    pub(super) fn ends_in_brackets(&self) -> bool {
        self.ends_in_brackets
    }

    /// `doc` is given the next piece's own, and adds what goes before it.
    fn then(self, next: Self, space: usize, form: Form, doc: impl FnOnce(Doc<'a>) -> Doc<'a>) -> Self {
        Self {
            doc: self.doc.append(doc(next.doc)),
            range: self.range.start..next.range.end,
            width: self.width + space + next.width,
            form: form.max(self.form).max(next.form),
            ends_in_brackets: next.ends_in_brackets,
            wants_line: self.wants_line,
        }
    }

    /// Its own places to break are all used, or none.
    fn grouped(self) -> Self {
        if self.form == Form::Breakable { Self { doc: self.doc.group(), ..self } } else { self }
    }
}

impl<'a> Layout<'a> {
    pub(super) fn new(arena: &'a Arena<'a, TrailingComment>, text: &'a str) -> Self {
        Self { arena, text }
    }

    /// A stretch of the source, just as it is.
    pub(super) fn word(self, range: Range<usize>) -> Piece<'a> {
        let word = &self.text[range.clone()];
        let form = if word.contains('\n') { Form::Ragged } else { Form::Unbreakable };
        let width = if word.is_ascii() { word.len() } else { word.width() };
        Piece { doc: self.arena.text(word), range, width, form, ends_in_brackets: false, wants_line: false }
    }

    /// Side by side, unless a comment comes between.
    pub(super) fn join(self, left: Piece<'a>, space: &'static str, right: Piece<'a>) -> Piece<'a> {
        let gap = self.gap(&left, &right);
        if gap.comments.is_empty() {
            left.then(right, space.len(), Form::Unbreakable, |right| self.arena.text(space).append(right))
        } else {
            self.stack(left, gap.without_first_blank_line(), right, INDENT)
        }
    }

    /// An operator and what follows it, as an item of [`lines`](Self::lines).
    pub(super) fn link(self, operator: Piece<'a>, operand: Piece<'a>) -> Piece<'a> {
        let gap = self.gap(&operator, &operand);
        Piece { wants_line: gap.ends_line() && gap.comments.is_empty(), ..self.join(operator, " ", operand) }
    }

    /// A body that goes beside its head or else under it, as after `=`.
    pub(super) fn hang(self, head: Piece<'a>, body: Piece<'a>) -> Piece<'a> {
        let gap = self.gap(&head, &body);
        let must_open_up =
            body.form == Form::Breakable && body.ends_in_brackets && body.width + INDENT as usize > WIDTH;
        if (gap.ends_line() && !must_open_up) || body.form == Form::Ragged {
            self.stack(head, gap.without_first_blank_line(), body, INDENT)
        } else if body.form == Form::Block || must_open_up || head.width + body.width < NARROW {
            self.join(head, " ", body)
        } else {
            head.then(body, 1, Form::Breakable, |body| self.arena.line().append(body).nest(INDENT).group())
        }
    }

    /// Items with a space or a line break between each two. The lines after the first are indented.
    pub(super) fn lines(self, items: Vec<Piece<'a>>, packing: Packing, indent: isize) -> Piece<'a> {
        if items.len() == 1 {
            return self.row(items, packing, indent);
        }
        let rows = self.rows(items).into_iter().map(|row| self.row(row, packing, indent).grouped());
        Piece { ends_in_brackets: false, ..self.stack_all(rows, indent) }
    }

    /// Items between brackets. Each but the last has its comma already, if it needs one.
    pub(super) fn list(self, open: Piece<'a>, items: Vec<Piece<'a>>, close: Piece<'a>, style: ListStyle) -> Piece<'a> {
        let arena = self.arena;
        let (Some(first), Some(last)) = (items.first(), items.last()) else { return self.empty_list(open, close) };
        let (before, after) = (self.gap(&open, first), self.gap(last, &close));
        let is_tall = before.ends_line()
            || after.ends_line()
            || first.form == Form::Ragged
            || is_crowded(&items)
            || items.windows(2).any(|pair| self.starts_line(&pair[0], &pair[1]));
        if is_tall {
            let rows = self.rows(items).into_iter().map(|row| self.row(row, Packing::Filled, 0).grouped());
            let mut body = self.stack_all(rows, 0);
            body.doc = body.doc.append(style.last_comma).append(self.comments(&after));
            let opened = self.stack(open, before.without_first_blank_line(), body, INDENT);
            let whole = opened.then(close, 0, Form::Block, |close| arena.hardline().append(close));
            return Piece { form: Form::Block, ends_in_brackets: true, ..whole };
        }
        let (body, padding) = (self.row(items, style.packing, 0), style.padding);
        let whole = if body.form == Form::Block || (body.form == Form::Unbreakable && body.width <= NARROW) {
            self.join(self.join(open, padding, body), padding, close)
        } else {
            let edge = |comma: &'static str| arena.text(comma).append(arena.hardline()).flat_alt(padding);
            open.then(body, padding.len(), Form::Breakable, |body| edge("").append(body).nest(INDENT))
                .then(close, padding.len(), Form::Breakable, |close| edge(style.last_comma).append(close))
                .grouped()
        };
        Piece { ends_in_brackets: true, ..whole }
    }

    /// Each piece on a line of its own, with the comments before, between and after them.
    pub(super) fn file(self, pieces: Vec<Piece<'a>>) -> Doc<'a> {
        let [start, end] = [0, self.text.len()].map(|edge| self.word(edge..edge));
        self.stack_all([start].into_iter().chain(pieces).chain([end]), 0).doc
    }

    fn empty_list(self, open: Piece<'a>, close: Piece<'a>) -> Piece<'a> {
        let gap = self.gap(&open, &close).without_first_blank_line();
        if gap.comments.is_empty() {
            return self.join(open, "", close);
        }
        let comments = self.comments(&gap).nest(INDENT).append(self.arena.hardline());
        open.then(close, 0, Form::Block, |close| comments.append(close))
    }

    /// The items that stand on each line.
    fn rows(self, items: Vec<Piece<'a>>) -> Vec<Vec<Piece<'a>>> {
        let mut rows: Vec<Vec<Piece<'a>>> = Vec::new();
        for item in items {
            match rows.last_mut() {
                Some(row) if row.last().is_some_and(|last| !self.starts_line(last, &item)) => row.push(item),
                _ => rows.push(vec![item]),
            }
        }
        rows
    }

    fn starts_line(self, previous: &Piece<'a>, item: &Piece<'a>) -> bool {
        item.wants_line || previous.form.max(item.form) == Form::Ragged || self.gap(previous, item).ends_line()
    }

    /// Items that their author put on one line. They break apart if the group around them does not fit.
    fn row(self, items: Vec<Piece<'a>>, packing: Packing, indent: isize) -> Piece<'a> {
        let width: usize = items.iter().map(|item| item.width + 1).sum();
        let (stays_together, form) = match has_block(&items) {
            true => (!is_crowded(&items), Form::Ragged),
            false => (width <= NARROW, Form::Breakable),
        };
        let mut previous_form = items.first().map(|first| first.form);
        let row = items.into_iter().reduce(|row, item| {
            // What follows an item that may be broken up must not end up beside its closing bracket.
            let may_follow = previous_form.replace(item.form) == Some(Form::Unbreakable);
            if stays_together {
                return self.join(row, " ", item);
            }
            row.then(item, 1, form, |item| {
                let item = self.arena.line().append(item).nest(indent);
                if packing == Packing::Filled && may_follow { item.group() } else { item }
            })
        });
        row.unwrap_or_else(|| self.word(0..0))
    }

    fn stack_all(self, pieces: impl Iterator<Item = Piece<'a>>, indent: isize) -> Piece<'a> {
        let stack = |upper: Piece<'a>, lower: Piece<'a>| {
            let gap = self.gap(&upper, &lower);
            self.stack(upper, gap, lower, indent)
        };
        pieces.reduce(stack).unwrap_or_else(|| self.word(0..0))
    }

    fn stack(self, upper: Piece<'a>, gap: Gap, lower: Piece<'a>, indent: isize) -> Piece<'a> {
        let between = self.comments(&gap).append(self.new_line(gap.last));
        upper.then(lower, 1, Form::Ragged, |lower| between.append(lower).nest(indent))
    }

    /// A line break must follow them.
    fn comments(self, gap: &Gap) -> Doc<'a> {
        self.arena.concat(gap.comments.iter().enumerate().map(|(position, (before, range))| match before {
            Break::None if position == 0 => self.arena.nil().annotate(range.clone()),
            _ => self.new_line(*before).append(&self.text[range.clone()]),
        }))
    }

    fn new_line(self, written: Break) -> Doc<'a> {
        let line = self.arena.hardline();
        if written == Break::BlankLine { line.append(self.arena.hardline()) } else { line }
    }

    fn gap(self, left: &Piece<'a>, right: &Piece<'a>) -> Gap {
        Gap::at(self.text, left.range.end..right.range.start)
    }

    pub(super) fn is_line_between(self, left: &Piece<'a>, right: &Piece<'a>) -> bool {
        self.gap(left, right).ends_line()
    }
}

fn has_block(items: &[Piece<'_>]) -> bool {
    items.iter().any(|item| item.form == Form::Block)
}

/// Whether there is a block, and more than a line's worth beside it.
fn is_crowded(items: &[Piece<'_>]) -> bool {
    let beside = items.iter().filter(|item| item.form < Form::Block);
    has_block(items) && beside.map(|item| item.width + 1).sum::<usize>() > WIDTH
}
