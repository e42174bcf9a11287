//! `fold(total = start, step for item in items)`.

use super::coerce::{fits, join};
use super::{Checker, ExprId, ExprKind, Fold, Role};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Span;
use crate::language::syntax::{FOLD_ADVICE, ast};
use crate::language::value::{Declared, Type};

/// How often a start's type may be widened to take in its step's: `0` to a `Num`, and then to a `Num?`.
const WIDENINGS: usize = 2;

impl Checker<'_> {
    pub(super) fn fold(
        &mut self,
        start: &ast::Binding,
        step: &ast::Expr,
        clauses: &[ast::Clause],
        hint: Option<&Type>,
        span: &Span,
    ) -> ExprId {
        let written = start.ty.as_ref().map(|ty| self.declared(ty));
        let first = match &written {
            Some(declared) => self.check_declared(&start.value, declared),
            // The step reads the start, so what is expected of the whole must not widen its items.
            None if matches!(start.value.kind, ast::ExprKind::Capitalised) => self.infer(&start.value, hint),
            None => self.infer(&start.value, None),
        };
        let mut widenings = if written.is_some() { 0 } else { WIDENINGS };
        let mut declared = written.unwrap_or_else(|| self.type_of_start(first, hint));
        loop {
            let before = self.checkpoint();
            let mark = self.scope.mark();
            let carried = self.add_local(Some(&start.name), declared.ty.clone());
            self.scope.bind(start.name.text(), carried);
            let clauses = self.clauses(clauses);
            let next = self.infer(step, Some(&declared.ty));
            self.scope.leave(mark);

            let wider = join(&declared.ty, &self.ty(next)).filter(|wider| !fits(wider, &declared.ty));
            if let Some(wider) = wider
                && widenings > 0
                && self.errors.count() == before.errors
            {
                (declared.ty, widenings) = (wider, widenings - 1);
                self.roll_back(&before);
                continue;
            }
            let (start, next) = (self.coerce(first, &declared.ty), self.coerce(next, &declared.ty));
            let step = self.within(next, &declared.domain);
            return self.node(ExprKind::Fold(Box::new(Fold { carried, start, clauses, step })), declared.ty, span);
        }
    }

    /// `none` and `[]` say too little of their type, so they take the expected one.
    fn type_of_start(&self, start: ExprId, hint: Option<&Type>) -> Declared {
        let (ty, mut is_vague) = (self.ty(start), false);
        ty.for_each_leaf(0, &mut |leaf, _| is_vague |= *leaf == Type::Never);
        hint.filter(|hint| is_vague && fits(&ty, hint)).cloned().unwrap_or(ty).into()
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            errors: self.errors.count(),
            warnings: self.program.warnings.len(),
            references: self.program.references.len(),
            locals: self.program.locals.len(),
            labels: self.labels.count(),
        }
    }

    /// Takes back what an author could see of an attempt. Its nodes stay, and count towards the limit, which bounds all attempts.
    fn roll_back(&mut self, to: &Checkpoint) {
        self.program.warnings.truncate(to.warnings);
        self.program.references.truncate(to.references);
        for local in &mut self.program.locals[to.locals..] {
            local.name = None;
        }
        self.labels.abandon_after(to.labels);
    }

    pub(super) fn is_fold_without_start(&self, callee: &ast::Expr) -> bool {
        let is_own = || self.find_rule("fold").is_some_and(|rule| self.program[rule].role == Role::Function);
        callee.span.text() == "fold" && !is_own() && !self.excused.contains("fold")
    }

    pub(super) fn refuse_fold_without_start(&mut self, span: &Span) -> ExprId {
        let error = Diagnostic::new(Code::WrongArguments, "this fold has no start").label(span, "no `name = start`");
        self.reject(error.help(FOLD_ADVICE), span)
    }
}

/// The lengths of the checker's lists.
struct Checkpoint {
    errors: usize,
    warnings: usize,
    references: usize,
    locals: usize,
    labels: usize,
}
