//! A rules file as written. A name is its span.

use std::sync::Arc;

use crate::language::source::{Source, Span};
use crate::language::value::{Bounds, Value};

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) header: Option<Header>,
    pub(crate) declarations: Vec<Declaration>,
    /// The declarations that did not parse.
    pub(crate) broken: Vec<Span>,
}

/// `sheet A`, `sheet A extends B`, or a house rule's `extends B`.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) span: Span,
    #[cfg_attr(not(feature = "ide"), allow(dead_code))]
    pub(crate) doc: Option<Span>,
    pub(crate) sheet: Option<Span>,
    pub(crate) extends: Option<Span>,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub(crate) span: Span,
    pub(crate) doc: Option<Span>,
    pub(crate) item: Item,
}

#[derive(Debug)]
pub(crate) enum Item {
    Header(Header),
    Use {
        path: Span,
    },
    Enum {
        name: Span,
        cases: Vec<Case>,
    },
    Record {
        name: Span,
        fields: Vec<Field>,
    },
    Table {
        name: Span,
        fields: Vec<Field>,
        path: Span,
    },
    /// `let name: Type from "path"`.
    Constant {
        name: Span,
        ty: TypeName,
        path: Span,
    },
    Input {
        name: Span,
        ty: TypeName,
        default: Option<Expr>,
    },
    Formula(Formula),
    Require {
        condition: Expr,
        message: Expr,
    },
    /// Like a `require` that stops nothing, and with clauses, one for each of their turns.
    Warn {
        condition: Expr,
        message: Expr,
        clauses: Vec<Clause>,
    },
    Test {
        /// The text between the quotes.
        name: Span,
        condition: Expr,
    },
    /// Advice for data that gives one of these fields, which do not exist.
    Hint {
        guesses: Vec<Guess>,
        advice: String,
    },
    /// `extend name from "path"`, or `override name from "path"`, which replaces.
    Rows {
        name: Span,
        path: Span,
        replaces: bool,
    },
}

/// A field of a record, or without one, of the sheet.
#[derive(Debug)]
pub(crate) struct Guess {
    pub(crate) record: Option<Span>,
    pub(crate) field: Span,
}

#[derive(Debug)]
pub(crate) struct Formula {
    pub(crate) keyword: Keyword,
    pub(crate) name: Span,
    pub(crate) parameters: Option<Vec<Parameter>>,
    pub(crate) ty: Option<TypeName>,
    pub(crate) body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Let,
    Output,
    Fn,
    Override,
}

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) name: Span,
    pub(crate) doc: Option<Span>,
    pub(crate) payload: Vec<TypeName>,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) name: Span,
    pub(crate) doc: Option<Span>,
    pub(crate) ty: TypeName,
    pub(crate) default: Option<Expr>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Span,
    pub(crate) ty: Option<TypeName>,
}

#[derive(Debug)]
pub(crate) struct TypeName {
    pub(crate) span: Span,
    pub(crate) name: Span,
    pub(crate) arguments: Vec<TypeName>,
    pub(crate) optional: bool,
    pub(crate) bounds: Option<Bounds>,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: ExprKind,
    /// The levels beneath this one.
    pub(super) depth: usize,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Literal(Value),
    /// Text with holes: its literal pieces and its expressions, in order.
    Text(Vec<Expr>),
    Name,
    /// A case, or a type before `.` or after `in`.
    Capitalised,
    /// Dice that are more than a count and faces, such as `4d6kh3`.
    Notation,
    Group(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary {
        operator: Operator,
        at: Span,
        operands: Box<[Expr; 2]>,
    },
    /// The condition, then both branches.
    If(Box<[Expr; 3]>),
    Match {
        subject: Box<Expr>,
        arms: Vec<Arm>,
    },
    Block {
        bindings: Vec<Binding>,
        body: Box<Expr>,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    /// `owner.name`, or `owner?.name`, which is safe.
    Member {
        owner: Box<Expr>,
        name: Span,
        safe: bool,
    },
    /// The collection, then the index.
    Index(Box<[Expr; 2]>),
    /// With clauses, a comprehension of its one item.
    List {
        items: Vec<Expr>,
        clauses: Vec<Clause>,
    },
    /// Keys and values in turn. With clauses, a comprehension of its one entry.
    Map {
        items: Vec<Expr>,
        clauses: Vec<Clause>,
    },
    Record {
        name: Span,
        /// `..original`, which gives the fields that are left out.
        original: Option<Box<Expr>>,
        fields: Vec<(Span, Expr)>,
    },
    /// `{ ..original, key: value }`: the original, then a map of the changes.
    MapUpdate(Box<[Expr; 2]>),
    /// `fold(name = start, step for ...)`.
    Fold {
        start: Box<Binding>,
        step: Box<Expr>,
        clauses: Vec<Clause>,
    },
    /// `value as "text"`. The text is shared, as it is checked after every formula.
    Labelled {
        value: Box<Expr>,
        text: Arc<Expr>,
    },
    Fail(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Compare(crate::language::value::ops::Comparison),
    In,
    Range,
    /// `??`.
    Otherwise,
    Arithmetic(crate::language::value::ops::NumberOp),
}

#[derive(Debug)]
pub(crate) struct Binding {
    pub(crate) name: Span,
    pub(crate) ty: Option<TypeName>,
    pub(crate) value: Expr,
}

/// `for name in expr`, or without a name, `if expr`. `let name = expr` is read as `for name in [expr]`.
#[derive(Debug)]
pub(crate) struct Clause {
    pub(crate) name: Option<Span>,
    pub(crate) expr: Expr,
}

#[derive(Debug)]
pub(crate) struct Arm {
    pub(crate) pattern: Pattern,
    pub(crate) body: Expr,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub(crate) span: Span,
    pub(crate) kind: PatternKind,
}

#[derive(Debug)]
pub(crate) enum PatternKind {
    /// A name to bind, or `_`.
    Name,
    /// `none`, a truth, text or dice.
    Literal(Value),
    /// A range, or one number as both its ends.
    Numbers(Bounds),
    Case {
        qualifier: Option<Span>,
        name: Span,
        payload: Vec<Pattern>,
    },
    Either(Vec<Pattern>),
}

impl Expr {
    /// The expression without its parentheses.
    pub(crate) fn ungrouped(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Group(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }
}

impl ExprKind {
    pub(crate) fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        match self {
            Self::Literal(_) | Self::Name | Self::Capitalised | Self::Notation => {}
            Self::Text(parts) => parts.iter().for_each(visit),
            Self::Group(inner)
            | Self::Negate(inner)
            | Self::Not(inner)
            | Self::Fail(inner)
            | Self::Member { owner: inner, .. } => visit(inner),
            Self::Binary { operands, .. } | Self::Index(operands) | Self::MapUpdate(operands) => {
                operands.iter().for_each(visit)
            }
            Self::If(parts) => parts.iter().for_each(visit),
            Self::Match { subject, arms } => {
                [&**subject].into_iter().chain(arms.iter().map(|arm| &arm.body)).for_each(visit)
            }
            Self::Block { bindings, body } => {
                bindings.iter().map(|binding| &binding.value).chain([&**body]).for_each(visit)
            }
            Self::Call { callee, arguments } => [&**callee].into_iter().chain(arguments).for_each(visit),
            Self::List { items, clauses } | Self::Map { items, clauses } => {
                clauses.iter().map(|clause| &clause.expr).chain(items).for_each(visit)
            }
            Self::Record { original, fields, .. } => {
                original.as_deref().into_iter().chain(fields.iter().map(|(_, value)| value)).for_each(visit)
            }
            Self::Fold { start, step, clauses } => {
                let clauses = clauses.iter().map(|clause| &clause.expr);
                [&start.value].into_iter().chain(clauses).chain([&**step]).for_each(visit)
            }
            Self::Labelled { value, text } => [&**value, &**text].into_iter().for_each(visit),
        }
    }
}

impl Pattern {
    /// Adds the names that the pattern binds.
    pub(crate) fn bound_names<'a>(&'a self, names: &mut Vec<&'a Span>) {
        match &self.kind {
            PatternKind::Name if self.span.text() != "_" => names.push(&self.span),
            PatternKind::Case { payload: parts, .. } | PatternKind::Either(parts) => {
                parts.iter().for_each(|part| part.bound_names(names))
            }
            _ => {}
        }
    }
}

/// The text of a `///` comment, as one line for each of its own.
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
pub(crate) fn doc_text(doc: &Span) -> String {
    let lines = doc.text().lines().filter_map(|line| line.trim().strip_prefix("///"));
    lines.map(str::trim).collect::<Vec<_>>().join("\n")
}
