//! Lays out rules, from the grammar's own tree. A form that is not named here is its words, with spaces between them.

use super::layout::{INDENT, Layout, ListStyle, Packing, Piece};
use crate::language::diagnostic::Result;
use crate::language::source::Source;
use crate::language::syntax::{Rule, Tree, concrete_trees, precedence};

pub(super) fn declarations<'a>(layout: Layout<'a>, source: &'a Source) -> Result<Vec<Piece<'a>>> {
    concrete_trees(source)?.map(|tree| Ok(Printer { layout }.piece(&tree?))).collect()
}

#[derive(Clone, Copy)]
struct Printer<'a> {
    layout: Layout<'a>,
}

impl<'a> Printer<'a> {
    fn text(self, tree: &Tree) -> &'a str {
        &self.layout.text[tree.range.clone()]
    }

    fn piece(self, tree: &Tree) -> Piece<'a> {
        let parts = &tree.children[..];
        match tree.rule {
            _ if parts.is_empty() => self.layout.word(tree.range.clone()),
            Some(Rule::expr) => self.body(tree, INDENT),
            Some(Rule::require | Rule::warn) => self.requirement(parts),
            Some(Rule::hint) => self.hint(parts),
            Some(Rule::pattern) => self.alternatives(parts),
            Some(Rule::entry | Rule::setting) => self.definition(tree, parts, Rule::colon),
            Some(Rule::arm) => self.definition(tree, parts, Rule::arrow),
            Some(Rule::fold) => self.words(tree, parts),
            _ => self.definition(tree, parts, Rule::equals),
        }
    }

    /// Words, and if they hold the `sign`, the body that hangs from it.
    fn definition(self, owner: &Tree, parts: &[Tree], sign: Rule) -> Piece<'a> {
        let Some(at) = parts.iter().position(|part| part.is(sign)) else { return self.words(owner, parts) };
        let whole = self.layout.hang(self.words(owner, &parts[..=at]), self.body(&parts[at + 1], 0));
        parts[at + 2..].iter().fold(whole, |whole, semicolon| self.layout.join(whole, "", self.piece(semicolon)))
    }

    fn words(self, owner: &Tree, parts: &[Tree]) -> Piece<'a> {
        let (mut whole, mut rest) = self.word_or_list(owner, parts);
        while let Some(next) = rest.first() {
            let space = self.space(owner, &parts[parts.len() - rest.len() - 1], next);
            let piece;
            (piece, rest) = self.word_or_list(owner, rest);
            whole = self.layout.join(whole, space, piece);
        }
        whole
    }

    fn space(self, owner: &Tree, previous: &Tree, next: &Tree) -> &'static str {
        let is_tight = owner.is(Rule::bounds)
            || next.is(Rule::parameters)
            || matches!(self.text(previous), "." | "?." | "<")
            || (owner.is(Rule::original) && previous.rule.is_none())
            || matches!(self.text(next), "(" | "." | "," | ":" | "?" | "<" | ">");
        if is_tight { "" } else { " " }
    }

    /// The first word, or if that opens brackets, all that is left: they close at the end of their form.
    fn word_or_list<'t>(self, owner: &Tree, parts: &'t [Tree]) -> (Piece<'a>, &'t [Tree]) {
        match parts {
            [open, inside @ .., close] if matches!(self.text(open), "(" | "[" | "{") => {
                (self.list(owner, open, inside, close), &[])
            }
            _ => (self.piece(&parts[0]), &parts[1..]),
        }
    }

    fn list(self, owner: &Tree, open: &Tree, inside: &[Tree], close: &Tree) -> Piece<'a> {
        let is_single = owner.is(Rule::group) || owner.is(Rule::index);
        let is_step = |part: &Tree| part.is(Rule::binding) || part.is(Rule::for_clause);
        let mut items = Vec::new();
        let mut stretches = inside.split(|part| part.is(Rule::comma)).filter(|parts| !parts.is_empty()).peekable();
        while let Some(parts) = stretches.next() {
            match parts {
                [only] if is_single => items.push(self.body(only, 0)),
                [only] if stretches.peek().is_some() => items.push(self.piece(only).with_comma()),
                // The start of a fold.
                _ if stretches.peek().is_some() => items.push(self.definition(owner, parts, Rule::equals).with_comma()),
                _ => items.extend(parts.iter().map(|part| self.piece(part))),
            }
        }
        let is_of_words = (owner.is(Rule::enum_type) || owner.is(Rule::list)) && inside.iter().all(is_one_token);
        let style = ListStyle {
            packing: if is_of_words { Packing::Filled } else { Packing::OneToALine },
            padding: if self.text(open) == "{" { " " } else { "" },
            last_comma: if is_single || inside.iter().any(is_step) { "" } else { "," },
        };
        self.layout.list(self.piece(open), items, self.piece(close), style)
    }

    /// `require` or `warn`, its condition, its `else`, and any clauses.
    fn requirement(self, parts: &[Tree]) -> Piece<'a> {
        let layout = self.layout;
        let condition = layout.join(self.piece(&parts[0]), " ", self.piece(&parts[1]));
        let mut items = vec![condition, layout.link(self.piece(&parts[2]), self.piece(&parts[3]))];
        items.extend(parts[4..].iter().map(|clause| self.piece(clause)));
        layout.lines(items, Packing::OneToALine, INDENT)
    }

    fn hint(self, parts: &[Tree]) -> Piece<'a> {
        let layout = self.layout;
        let (equals, text) = (&parts[parts.len() - 2], &parts[parts.len() - 1]);
        let guess = |pair: &[Tree]| match self.piece(&pair[0]) {
            guess if pair[1].is(Rule::comma) => guess.with_comma(),
            guess => layout.join(guess, " ", self.piece(equals)),
        };
        let guesses = layout.lines(parts[1..].chunks_exact(2).map(guess).collect(), Packing::Filled, INDENT);
        layout.hang(layout.join(self.piece(&parts[0]), " ", guesses), self.piece(text))
    }

    fn alternatives(self, parts: &[Tree]) -> Piece<'a> {
        let mut items = vec![self.piece(&parts[0])];
        items.extend(parts[1..].chunks(2).map(|pair| self.layout.link(self.piece(&pair[0]), self.piece(&pair[1]))));
        self.layout.lines(items, Packing::Filled, 0)
    }

    /// An expression whose later lines are indented so far. One that has its lines to itself needs no indent.
    fn body(self, expr: &Tree, indent: isize) -> Piece<'a> {
        if !expr.is(Rule::expr) {
            return self.piece(expr);
        }
        let mut parts = Vec::new();
        for child in &expr.children {
            if child.is(Rule::operand) { parts.extend(&child.children) } else { parts.push(child) }
        }
        self.formula(&parts, indent)
    }

    /// `parts` are a flat run of prefixes, operands, postfixes and operators. It breaks at the loosest operators first.
    fn formula(self, parts: &[&Tree], indent: isize) -> Piece<'a> {
        if parts[0].is(Rule::if_head) {
            return self.choice(parts);
        }
        // All that follows an `if` is its `else`.
        let before_if = parts.iter().take_while(|part| !part.is(Rule::if_head)).enumerate();
        let operators = before_if.filter(|(_, part)| part.is(Rule::infix));
        let Some(loosest) = operators.clone().map(|(_, part)| precedence(self.text(part))).min() else {
            return self.term(parts);
        };
        let mut places =
            operators.filter(|(_, part)| precedence(self.text(part)) == loosest).map(|(at, _)| at).peekable();
        let mut items = vec![self.formula(&parts[..places.peek().copied().unwrap_or(0)], INDENT)];
        while let Some(at) = places.next() {
            let end = places.peek().copied().unwrap_or(parts.len());
            let (operator, operand) = (self.piece(parts[at]), self.formula(&parts[at + 1..end], INDENT));
            let is_tight = self.text(parts[at]) == "..=" || self.is_fraction(&parts[..end]);
            let item = match items.pop_if(|_| is_tight) {
                Some(left) => self.layout.join(self.layout.join(left, "", operator), "", operand),
                None => self.layout.link(operator, operand),
            };
            items.push(item);
        }
        self.layout.lines(items, Packing::OneToALine, indent)
    }

    /// Whether it is written as `1/8`, which reads as one number.
    fn is_fraction(self, parts: &[&Tree]) -> bool {
        let [above, _, below] = parts else { return false };
        let is_unspaced = &self.layout.text[above.range.end..below.range.start] == "/";
        above.is(Rule::number) && below.is(Rule::number) && is_unspaced
    }

    /// An operand, with what stands before and after it.
    fn term(self, parts: &[&Tree]) -> Piece<'a> {
        let (first, mut whole) = (parts[0], self.piece(parts[0]));
        if first.is(Rule::negate) || first.is(Rule::kw_not) {
            let space = if first.is(Rule::kw_not) { " " } else { "" };
            return self.layout.join(whole, space, self.formula(&parts[1..], INDENT));
        }
        for postfix in &parts[1..] {
            whole = self.layout.join(whole, if postfix.is(Rule::label) { " " } else { "" }, self.piece(postfix));
        }
        whole
    }

    /// An `if` with each `else if`, which may break before each `else`.
    fn choice(self, parts: &[&Tree]) -> Piece<'a> {
        let layout = self.layout;
        let heads = parts.iter().take_while(|part| part.is(Rule::if_head));
        let mut arms: Vec<Piece<'a>> = heads.clone().map(|head| self.arm_of_choice(&head.children)).collect();
        arms.push(self.formula(&parts[arms.len()..], INDENT));
        let mut arms = arms.into_iter();
        let mut items = Vec::from_iter(arms.next());
        items.extend(heads.zip(arms).map(|(head, arm)| layout.link(self.piece(&head.children[4]), arm)));
        layout.lines(items, Packing::OneToALine, 0)
    }

    /// `if`, a condition, `then` and a value. Only its author breaks it before `then`.
    fn arm_of_choice(self, parts: &[Tree]) -> Piece<'a> {
        let layout = self.layout;
        let condition = layout.join(self.piece(&parts[0]), " ", self.piece(&parts[1]));
        let (then, value) = (self.piece(&parts[2]), self.body(&parts[3], 0));
        if layout.is_line_between(&condition, &then) {
            layout.lines(vec![condition, layout.hang(then, value)], Packing::OneToALine, 0)
        } else {
            layout.hang(layout.join(condition, " ", then), value)
        }
    }
}

fn is_one_token(tree: &Tree) -> bool {
    match &tree.children[..] {
        [only] => is_one_token(only),
        children => children.is_empty(),
    }
}
