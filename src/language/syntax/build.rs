//! Builds declarations from pest's pairs.

use std::iter::Peekable;

use super::ast::{
    Case, Declaration, Expr, ExprKind, Field, Formula, Guess, Header, Item, Keyword, Parameter, TypeName,
};
use super::token::{self, Token};
use super::{Rule, nesting};
use crate::language::diagnostic::{Code, Diagnostic, too_many_digits};
use crate::language::limits::NESTING;
use crate::language::source::{Source, Span};
use crate::language::value::{Bounds, Fault, Num, Value};

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Built<T> = Result<T, Diagnostic>;

/// Knows where in its file the parsed stretch lies.
pub(super) struct Builder<'a> {
    pub(super) source: &'a Source,
    pub(super) tokens: &'a [Token],
    pub(super) offset: usize,
}

/// The children of a pair, taken in order by rule. Punctuation is passed over.
pub(super) struct Parts<'a>(Peekable<pest::iterators::Pairs<'a, Rule>>);

impl<'a> Parts<'a> {
    pub(super) fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().peekable())
    }

    pub(super) fn take(&mut self, rule: Rule) -> Option<Pair<'a>> {
        while self.0.next_if(|pair| is_punctuation(pair.as_rule())).is_some() {}
        self.0.next_if(|pair| pair.as_rule() == rule)
    }

    pub(super) fn all<T>(&mut self, rule: Rule, mut build: impl FnMut(Pair<'a>) -> Built<T>) -> Built<Vec<T>> {
        let mut built = Vec::new();
        while let Some(pair) = self.take(rule) {
            built.push(build(pair)?);
        }
        Ok(built)
    }
}

fn is_punctuation(rule: Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        comma
            | colon
            | equals
            | arrow
            | semicolon
            | dot
            | open_brace
            | open_paren
            | close_angle
            | close_brace
            | close_bracket
            | close_paren
    ) || matches!(
        rule,
        kw_domain | kw_else | kw_enum | kw_extend | kw_fail | kw_for | kw_from | kw_if | kw_in | kw_input | kw_let
    ) || matches!(
        rule,
        kw_match | kw_record | kw_require | kw_table | kw_then | kw_use | kw_as | kw_hint | kw_test | kw_warn
    )
}

impl Builder<'_> {
    /// Ends at the pair's last token, since pest's own span may run on through white space and comments.
    pub(super) fn span(&self, pair: &Pair<'_>) -> Span {
        let (start, end) = (self.offset + pair.as_span().start(), self.offset + pair.as_span().end());
        let last = self.tokens[..self.tokens.partition_point(|token| token.range.start < end)].last();
        self.source.span(start..last.map_or(end, |last| last.range.end.min(end)))
    }

    fn doc(&self, span: &Span) -> Option<Span> {
        let first = self.tokens.binary_search_by_key(&span.range().start, |token| token.range.start).ok()?;
        Some(self.source.span(self.tokens[first].doc.clone()?))
    }

    /// For a tree that the grammar cannot produce.
    pub(super) fn malformed(&self) -> Diagnostic {
        Diagnostic::new(Code::Syntax, "this declaration cannot be read")
            .label(&self.source.span(token::extent(self.tokens)), "here")
    }

    pub(super) fn need<'p>(&self, parts: &mut Parts<'p>, rule: Rule) -> Built<Pair<'p>> {
        parts.take(rule).ok_or_else(|| self.malformed())
    }

    pub(super) fn word(&self, parts: &mut Parts<'_>, rule: Rule) -> Built<Span> {
        Ok(self.span(&self.need(parts, rule)?))
    }

    pub(super) fn next_expr(&self, parts: &mut Parts<'_>) -> Built<Expr> {
        self.expr(self.need(parts, Rule::expr)?)
    }

    pub(super) fn optional_type(&self, parts: &mut Parts<'_>) -> Built<Option<TypeName>> {
        parts.take(Rule::ty).map(|pair| self.type_name(pair)).transpose()
    }

    pub(super) fn declaration(&self, pair: Pair<'_>) -> Built<Declaration> {
        let (span, rule) = (self.span(&pair), pair.as_rule());
        let parts = &mut Parts::of(pair);
        let item = match rule {
            Rule::header => Item::Header(self.header(parts, &span)),
            Rule::use_file => Item::Use { path: self.path(parts)? },
            Rule::enum_type => Item::Enum {
                name: self.word(parts, Rule::capitalised)?,
                cases: parts.all(Rule::case, |pair| self.case(pair))?,
            },
            Rule::record_type => {
                Item::Record { name: self.word(parts, Rule::capitalised)?, fields: self.fields(parts)? }
            }
            Rule::table_type => Item::Table {
                name: self.word(parts, Rule::capitalised)?,
                fields: self.fields(parts)?,
                path: self.path(parts)?,
            },
            Rule::input => {
                let Field { name, ty, default, .. } = self.field(parts, Rule::name)?;
                Item::Input { name, ty, default }
            }
            Rule::require => Item::Require {
                condition: self.next_expr(parts)?,
                message: self.primary(self.need(parts, Rule::text)?)?,
            },
            Rule::warn => self.warn(parts)?,
            Rule::test => Item::Test { name: self.quoted(parts, Rule::text)?, condition: self.next_expr(parts)? },
            Rule::hint => self.hint(parts)?,
            _ => self.definition(parts, rule)?,
        };
        Ok(Declaration { doc: self.doc(&span), span, item })
    }

    fn warn(&self, parts: &mut Parts<'_>) -> Built<Item> {
        let (condition, message) = (self.next_expr(parts)?, self.primary(self.need(parts, Rule::text)?)?);
        let clauses = self.clauses(parts)?;
        // It is checked as a comprehension, in which each clause holds the next.
        let parts = clauses.iter().map(|clause| &clause.expr).chain([&condition, &message]);
        if let Some(deepest) = parts.max_by_key(|part| part.depth)
            && deepest.depth + clauses.len() > NESTING
        {
            return Err(nesting::too_deep(&deepest.span));
        }
        Ok(Item::Warn { condition, message, clauses })
    }

    fn hint(&self, parts: &mut Parts<'_>) -> Built<Item> {
        let guesses = parts.all(Rule::guess, |pair| {
            let parts = &mut Parts::of(pair);
            let record = parts.take(Rule::capitalised).map(|pair| self.span(&pair));
            Ok(Guess { record, field: self.word(parts, Rule::field_name)? })
        })?;
        let text = self.primary(self.need(parts, Rule::text)?)?;
        let ExprKind::Literal(Value::Text(advice)) = &text.kind else {
            return Err(Diagnostic::new(Code::Syntax, "a hint cannot have a hole in its text")
                .label(&text.span, "shown before any value is known")
                .help("write a brace as `\\{`"));
        };
        Ok(Item::Hint { guesses, advice: advice.to_string() })
    }

    fn header(&self, parts: &mut Parts<'_>, span: &Span) -> Header {
        let mut after = |word: Rule| parts.take(word).and_then(|_| self.word(parts, Rule::capitalised).ok());
        Header { span: span.clone(), doc: None, sheet: after(Rule::kw_sheet), extends: after(Rule::kw_extends) }
    }

    /// `let`, `output`, `fn`, `override` or `extend`: a name, given a formula or a file.
    fn definition(&self, parts: &mut Parts<'_>, rule: Rule) -> Built<Item> {
        let keywords =
            [(Rule::kw_output, Keyword::Output), (Rule::kw_fn, Keyword::Fn), (Rule::kw_override, Keyword::Override)];
        let keyword = keywords
            .into_iter()
            .find(|(rule, _)| parts.take(*rule).is_some())
            .map_or(Keyword::Let, |(_, keyword)| keyword);
        let name = self
            .span(&parts.take(Rule::name).or_else(|| parts.take(Rule::capitalised)).ok_or_else(|| self.malformed())?);
        let parameters = parts
            .take(Rule::parameters)
            .map(|pair| Parts::of(pair).all(Rule::parameter, |pair| self.parameter(pair)))
            .transpose()?;
        let ty = self.optional_type(parts)?;
        if let Some(body) = parts.take(Rule::expr) {
            return Ok(Item::Formula(Formula { keyword, name, parameters, ty, body: self.expr(body)? }));
        }
        let path = self.path(parts)?;
        match (rule, keyword, ty) {
            (Rule::let_rule, Keyword::Let, Some(ty)) => Ok(Item::Constant { name, ty, path }),
            (Rule::let_rule, ..) => {
                Err(Diagnostic::new(Code::Syntax, "a constant read from a file needs `let` and a type")
                    .label(&name, "read from a file")
                    .help(format!(
                        "write `let {}: Map<Text, Int> from \"{}\"`, with the type that the file holds",
                        name.text(),
                        path.text()
                    )))
            }
            _ => Ok(Item::Rows { name, path, replaces: keyword == Keyword::Override }),
        }
    }

    fn path(&self, parts: &mut Parts<'_>) -> Built<Span> {
        self.quoted(parts, Rule::path)
    }

    /// The span between the quotes.
    fn quoted(&self, parts: &mut Parts<'_>, rule: Rule) -> Built<Span> {
        let quoted = self.word(parts, rule)?.range();
        Ok(self.source.span(quoted.start + 1..quoted.end - 1))
    }

    fn case(&self, pair: Pair<'_>) -> Built<Case> {
        let parts = &mut Parts::of(pair);
        let name = self.word(parts, Rule::capitalised)?;
        Ok(Case { doc: self.doc(&name), name, payload: parts.all(Rule::ty, |pair| self.type_name(pair))? })
    }

    fn fields(&self, parts: &mut Parts<'_>) -> Built<Vec<Field>> {
        Parts::of(self.need(parts, Rule::fields)?)
            .all(Rule::field, |pair| self.field(&mut Parts::of(pair), Rule::field_name))
    }

    fn field(&self, parts: &mut Parts<'_>, named_by: Rule) -> Built<Field> {
        let name = self.word(parts, named_by)?;
        let ty = self.type_name(self.need(parts, Rule::ty)?)?;
        Ok(Field {
            doc: self.doc(&name),
            name,
            ty,
            default: parts.take(Rule::expr).map(|pair| self.expr(pair)).transpose()?,
        })
    }

    fn parameter(&self, pair: Pair<'_>) -> Built<Parameter> {
        let parts = &mut Parts::of(pair);
        Ok(Parameter { name: self.word(parts, Rule::name)?, ty: self.optional_type(parts)? })
    }

    fn type_name(&self, pair: Pair<'_>) -> Built<TypeName> {
        let span = self.span(&pair);
        let parts = &mut Parts::of(pair);
        let name = self.word(parts, Rule::capitalised)?;
        let arguments = parts.all(Rule::ty, |pair| self.type_name(pair))?;
        let optional = parts.take(Rule::optional).is_some();
        let bounds = parts.take(Rule::bounds).map(|pair| self.bounds(pair)).transpose()?;
        Ok(TypeName { span, name, arguments, bounds, optional: optional || parts.take(Rule::optional).is_some() })
    }

    pub(super) fn bounds(&self, pair: Pair<'_>) -> Built<Bounds> {
        let span = self.span(&pair);
        let parts = &mut Parts::of(pair);
        let bound =
            |parts: &mut Parts<'_>| parts.take(Rule::bound).map(|pair| self.number(&self.span(&pair))).transpose();
        let low = bound(parts)?;
        let high = match parts.take(Rule::up_to).or_else(|| parts.take(Rule::onward)) {
            Some(_) => bound(parts)?,
            None => low.clone(),
        };
        if low.as_ref().zip(high.as_ref()).is_some_and(|(low, high)| low > high) {
            return Err(Diagnostic::new(Code::EmptyRange, "this range holds no number")
                .label(&span, "starts above its end")
                .help("put the smaller number first"));
        }
        Ok(Bounds { low, high, span })
    }

    pub(super) fn number(&self, span: &Span) -> Built<Num> {
        Num::parse(span.text()).ok_or_else(|| self.malformed())?.map_err(|fault| match fault {
            Fault::DivisionByZero => Diagnostic::new(Code::DivisionByZero, "this fraction divides by zero")
                .label(span, "here")
                .help("give it another denominator"),
            _ => too_many_digits(span),
        })
    }
}
